"""`gate explain`: all that the checks saw in one output."""

from collections.abc import Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding, Outcome, Place, spell
from aiqg_plus.base.ids import ChosenIds, shown_id
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.conditions import SKIPPED
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.plan import Selection
from aiqg_plus.engine.run_checks import CheckRunner, Judged, check_result, outcomes_of, selected
from aiqg_plus.engine.tasks import open_case, selected_plans
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import STYLES, Line, evidence_lines, finding_lines, labelled, text_lines
from aiqg_plus.results.format import UNREADABLE
from aiqg_plus.results.verdict import Example

_LINES_SHOWN = 40
_SEARCHED_FOR_A_FAILURE = 1000


def explain(path: str, selection: Selection) -> list[Line]:
    runner, row = _chosen(path, selection)
    result = runner.judge(row, Judged())
    result.id = shown_id(result.id or "", row.line)
    label = result.status.upper()
    lines: list[Line] = [[(f"{label} ", STYLES[label]), (printable(f"{runner.name}  {result.id}"), "bold")]]
    unchecked = [check for check in result.checks if check.check in (*UNREADABLE, "row")]
    if unchecked and unchecked[0].status == "error":
        return [*lines, *finding_lines("ERROR", "row", Example(result.id, unchecked[0].findings[0]))]
    record = runner.case.record(row, explain=True)
    evidence = Excerpts(record)
    preview = evidence.preview()
    lines += text_lines("input", "", preview.input, _LINES_SHOWN)
    lines += text_lines("output", str(Place(row.file, row.line)), preview.output, _LINES_SHOWN)
    lines += text_lines("wanted", "", preview.expected, _LINES_SHOWN)
    if row.reply and row.reply.usage:
        lines.append(labelled("usage", spell(row.reply.usage)))
    lines.append(labelled("locale", record.setup.locale.name or "none: 1,234 is 1234 and 1.234 is a decimal"))
    if unchecked:
        return [*lines, [], *finding_lines("FAIL", unchecked[0].check, Example(result.id, unchecked[0].findings[0]))]
    for rule, outcome in zip(runner.rules, outcomes_of(runner.rules, record), strict=True):
        lines += [[], *_rule_lines(rule, outcome, evidence)]
    return lines


def _chosen(path: str, selection: Selection) -> tuple[CheckRunner, Row]:
    """The output with the id; without one, the first that does not pass, or else the first."""
    plans = selected_plans([path], selection)
    if len(plans) > 1:
        names = ", ".join(plan.name for plan in plans[:5]) + (", …" if len(plans) > 5 else "")
        raise GateError(f"there are {len(plans)} cases here: {names}", "name one case's folder, or add --case", path)
    case = open_case(plans[0])
    runner = CheckRunner(case, plans[0].name, selected(case.rules, selection.checks))
    first, chosen = None, ChosenIds(selection.ids)
    for number, row in enumerate(case.rows(plans[0].names)):
        first = first or row
        if selection.ids:
            if chosen.naming(row.id, row.line):
                return runner, row
        elif number >= _SEARCHED_FOR_A_FAILURE:
            break
        elif runner.judge(row, Judged()).status != "pass":
            return runner, row
    if first is None:
        raise GateError("the output files hold no outputs", "record some", case.spec.path)
    if selection.ids:
        remedy = f"the first output's id is {shown_id(runner.mask.name(first.id), first.line)}"
        raise GateError(f"--id {selection.ids[0]} matches no output", remedy)
    return runner, first


def _rule_lines(rule: Rule, outcome: Outcome | GateError, evidence: Excerpts) -> Iterator[Line]:
    if outcome is SKIPPED:
        yield [("SKIP ", "bold"), (printable(rule.name), "bold"), ("  its `when` leaves this output out", "dim")]
        return
    check = check_result(rule, outcome)
    if rule.declaration.whole_case and isinstance(outcome, Outcome):
        yield [
            ("ACROSS ", "bold"),
            (printable(rule.name), "bold"),
            ("  compares outputs; `gate run` has its verdict", "dim"),
        ]
        return
    label = check.status.upper()
    facts = ({} if check.score is None else {"score": check.score}) | (check.details or {})
    # Rows of a table do not fit on the line, and the notes below tell the same.
    facts = {name: value for name, value in facts.items() if not (isinstance(value, list) and dict in map(type, value))}
    about = ", ".join(f"{name} {spell(value)}" for name, value in facts.items()) or rule.declaration.summary
    yield [
        (f"{label} ", STYLES[label]),
        (printable(rule.name), "bold"),
        (printable(f"  {evidence.mask.text(about)}"), "dim"),
    ]
    notes = outcome.notes if isinstance(outcome, Outcome) else ()
    for mark, findings in ((label, check.findings), ("ok", notes)):
        for finding in evidence.finish(findings, quoted=1000):
            yield from _seen_lines(mark, finding)


def _seen_lines(mark: str, finding: Finding) -> Iterator[Line]:
    where = f"{finding.path}: " if finding.path not in ("", "$") else ""
    yield [(f"  {mark:<7} ", STYLES.get(mark, "green")), (printable(where + finding.message), "")]
    yield from evidence_lines(finding)
    yield from ([("    | ", "blue"), (printable(line), "")] for line in finding.trace.splitlines())
    if finding.help:
        yield labelled("help", finding.help)
