"""The report on standard output."""

from aiqg_plus.base.findings import Finding, plural
from aiqg_plus.report.base import Report
from aiqg_plus.report.escape import printable
from aiqg_plus.report.figures import figure_lines
from aiqg_plus.report.render import STYLES, Line, finding_lines, group_lines, headed
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.summary_lines import VERDICTS, baseline_line, mention_line, mention_lines, totals_line
from aiqg_plus.results.format import Batch
from aiqg_plus.results.verdict import CaseVerdict, CheckVerdict, Example, Mention, RunVerdict

_GROUPS_A_CASE = 12
_MENTIONS_A_CASE = 5


class TerminalReport(Report):
    """Repeats are grouped; with `every_finding`, each is printed as it comes."""

    def __init__(self, screen: Screen, selection: list[str], every_finding: bool = False) -> None:
        self.screen = screen
        self.selection = selection
        self.every_finding = every_finding

    def add(self, batch: Batch) -> None:
        if not self.every_finding:
            return
        for result in batch.results:
            for check in result.checks:
                for finding in check.findings:
                    label = "KNOWN" if finding.known else check.status.upper()
                    self.screen.write([*finding_lines(label, check.check, Example(result.id, finding)), []])
            for fixed in result.fixed:
                mention = Mention(result.id, fixed.check, fixed.code, fixed.message)
                self.screen.write([headed("FIXED", mention_line(mention)), []])

    def case_done(self, case: CaseVerdict) -> None:
        self.screen.write(case_lines(case, self.selection, with_findings=not self.every_finding))

    def finish(self, run: RunVerdict) -> None:
        self.screen.write(closing_lines(run))
        self.screen.flush()

    def close(self) -> None:
        self.screen.hide_progress()


def case_lines(case: CaseVerdict, selection: list[str], with_findings: bool = True) -> list[Line]:
    lines: list[Line] = []
    if with_findings and case.groups:
        # What is allowed is shown only where nothing worse needs the room.
        groups = [group for group in case.groups if group.effect != "allowed" or case.status in ("pass", "warn")]
        lines.append([])
        for group in groups[:_GROUPS_A_CASE]:
            lines += group_lines(group, case.info, selection)
        if left := sum(group.count for group in case.groups) - sum(group.count for group in groups[:_GROUPS_A_CASE]):
            lines += [[(f"  {plural(left, 'more finding')} of other kinds; --all lists them", "dim")], []]
    label = case.status.upper()
    size = f"{plural(case.totals.outputs, 'output')}, {plural(len(case.info.rules), 'check')}"
    about = f"  {size}" if case.info.rules else "  did not run"
    about += f", {plural(case.change.known, 'known finding')}" if case.change.known else ""
    lines.append([(f"{label:<5} ", STYLES[label]), (printable(case.name), "bold"), (about, "dim")])
    checks = case.checks if case.info.rules else []
    for check in checks:
        if check.reason and (check.status != "pass" or check.change.new):
            lines.append(_check_line(check, check.reason))
        if check.figures or check.tables:
            lines += [
                [(" " * 8 + printable(line), "")] if line.startswith(" ") else _check_line(check, line)
                for line in figure_lines(check)
            ]
    if with_findings and (case.fixed or case.accepted):
        lines += [[(" " * 6, ""), *headed(*line)] for line in mention_lines(case, _MENTIONS_A_CASE)]
    return [*lines, []] if case.groups else lines


def closing_lines(run: RunVerdict) -> list[Line]:
    lines: list[Line] = [[]]
    for error in run.errors:
        lines += [*error_lines(error), []]
    if run.baseline:
        lines.append([("Against the baseline: ", "bold"), (baseline_line(run), "")])
    verdict = VERDICTS[run.exit_code]
    return [*lines, [(verdict, STYLES[verdict]), (f"  {totals_line(run)}", "")]]


def error_lines(error: Finding) -> list[Line]:
    return finding_lines("ERROR", "", Example(None, error))


def _check_line(check: CheckVerdict, text: str) -> Line:
    return [(printable(f"      - {check.rule.name}: "), STYLES[check.status.upper()]), (printable(text), "")]
