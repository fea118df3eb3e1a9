"""`gate accept` and `gate review`: adding findings to a baseline, with a reason."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding, Place, plural
from aiqg_plus.base.ids import shown_id
from aiqg_plus.commands.deliver import Reporting
from aiqg_plus.commands.run import Scale, run_gate
from aiqg_plus.commands.shared.outside_ci import refuse_in_ci
from aiqg_plus.engine.plan import Selection
from aiqg_plus.report.base import Report
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import Line, finding_lines, headed, text_lines
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.summary_lines import mention_line
from aiqg_plus.results.accepted import acceptance, add_accepted, has_content
from aiqg_plus.results.baseline import has_positional_id, without_ids
from aiqg_plus.results.format import Accepted, Batch, CaseInfo, Preview, Result, Status
from aiqg_plus.results.identity import fault_of
from aiqg_plus.results.shown_ids import ShownIds
from aiqg_plus.results.verdict import Example, Mention

_MOST_TO_REVIEW = 1000
_LINES_SHOWN = 12
# These errors are about the baseline as a whole, and are no obstacle to accepting a finding.
_BESIDE_THE_POINT = ("vanished", "too_few_pairs")


class Candidate(Struct):
    """A finding that could be accepted, with any repeats of it on the same output."""

    result: Result
    check: str
    status: Status
    findings: list[Finding]
    preview: Preview | None
    case: CaseInfo = field(default_factory=lambda: CaseInfo(""))
    """Known only at the end of the case."""

    def accepted(self, reason: str) -> list[Accepted]:
        return [acceptance(self.case, self.result.id, self.check, f, reason or f.reason) for f in self.findings]

    def examples(self) -> list[Example]:
        """Its findings as reports show them."""
        shown_ids = ShownIds()
        output_id = self.result.id and shown_id(self.result.id, self.result.line)
        return [Example(output_id, shown_ids.finding(finding)) for finding in self.findings]


class _Collector(Report):
    stores_ids = True

    def __init__(self, is_wanted: Callable[[Candidate], bool], most: float) -> None:
        self._is_wanted, self._most = is_wanted, most
        self._of_case: list[Candidate] = []
        self.candidates: list[Candidate] = []
        self.count = 0
        self.errors: list[Finding] = []

    def add(self, batch: Batch) -> None:
        for candidate in filter(self._is_wanted, _candidates(batch)):
            self.count += 1
            if self.count <= self._most:
                self._of_case.append(candidate)
        if batch.info:
            self.candidates += [replace(candidate, case=batch.info) for candidate in self._of_case]
            self._of_case = []


def accept(path: str, selection: Selection, baseline: str, reason: str, match: str, screen: Screen) -> None:
    """Accept the findings of the selected outputs, or without ids those about the case as a whole."""

    def is_wanted(candidate: Candidate) -> bool:
        finding = candidate.findings[0]
        is_selected = bool(selection.ids) or candidate.result.id is None
        return is_selected and any(match.casefold() in text.casefold() for text in (finding.message, finding.path))

    found = _collect(path, selection, baseline, _Collector(is_wanted, float("inf")))
    _raise_first(found.errors, "nothing was accepted")
    if not (candidates := found.candidates):
        chosen = ", ".join(selection.ids) or "the case as a whole"
        problem = f"there is no finding{f' with {match!r}' if match else ''} to accept for {chosen}"
        raise GateError(problem, "`gate run --all` lists the findings with their ids")
    cases = list(dict.fromkeys(candidate.case.name for candidate in candidates))
    if len(cases) > 1 and not selection.cases:
        problem = f"{len(cases)} cases have such findings: {', '.join(cases[:5])}"
        raise GateError(problem, "name one case's folder, or add --case for each that you mean", path)
    accepted = [each for candidate in candidates for each in candidate.accepted(reason)]
    add_accepted(baseline, accepted)
    mentions = (
        Mention(each.id, candidate.check, each.finding.code, each.finding.message, reason or each.finding.reason)
        for candidate in candidates
        for each in candidate.examples()
    )
    screen.write([headed("ACCEPTED", mention_line(mention)) for mention in mentions])
    screen.write([[], headed("Accepted", f"{plural(len(accepted), 'finding')} into {baseline}")])


def review(path: str, selection: Selection, baseline: str, screen: Screen, ask: Callable[[], str | None]) -> None:
    """Show each new finding. `ask` gives the reason to accept it or None to leave it, and ends it with `EOFError`."""
    found = _collect(path, selection, baseline, _Collector(_is_new, _MOST_TO_REVIEW))
    accepted = 0
    with suppress(EOFError):
        for number, candidate in enumerate(found.candidates, 1):
            screen.write(
                [[], headed(f"[{number:,}/{found.count:,}]", candidate.case.name), *_candidate_lines(candidate), []]
            )
            screen.flush()
            if (reason := ask()) is not None:
                # Each is saved at once, so that closing the terminal loses nothing.
                add_accepted(baseline, candidate.accepted(reason))
                accepted += 1
    done = f"Accepted {plural(accepted, 'finding')} into {baseline}; {found.count - accepted:,} left as new"
    screen.write([[], [(printable(done) if found.count else "There are no new findings to review", "bold")]])
    screen.flush()
    _raise_first(found.errors, "not every output could be reviewed")


def _collect(path: str, selection: Selection, baseline: str, collector: _Collector) -> _Collector:
    refuse_in_ci("findings are not accepted", "accept them locally, and commit the baseline")
    reporting = Reporting(baseline=baseline if has_content(baseline) else None, listener=collector)
    run = run_gate([path], selection, reporting, Scale())
    groups = (group for case in run.cases for group in case.groups if group.status == "error")
    collector.errors = [*run.errors, *(g.examples[0].finding for g in groups if g.code not in _BESIDE_THE_POINT)]
    for candidate in collector.candidates:
        if has_positional_id(candidate.result):
            raise without_ids(candidate.result, candidate.case)
    return collector


def _raise_first(errors: list[Finding], consequence: str) -> None:
    if errors:
        at = errors[0].at or Place("")
        raise GateError(f"{errors[0].message}, so {consequence}", errors[0].help, at.file, at.line)


def _candidates(batch: Batch) -> Iterator[Candidate]:
    for index, result in enumerate(batch.results):
        for check in result.checks if result.status != "pass" else ():
            repeats: dict[tuple[str, ...], list[Finding]] = {}
            for finding in check.findings if check.status != "error" else ():
                repeats.setdefault(fault_of(check.check, finding), []).append(finding)
            preview = batch.previews.get(index)
            yield from (
                Candidate(result, check.check, check.status, findings, preview) for findings in repeats.values()
            )


def _is_new(candidate: Candidate) -> bool:
    return not all(finding.known or finding.rated for finding in candidate.findings)


def _candidate_lines(candidate: Candidate) -> list[Line]:
    lines = finding_lines(candidate.status.upper(), candidate.check, candidate.examples()[0], candidate.case)
    if candidate.preview:
        lines += text_lines("input", "", candidate.preview.input, _LINES_SHOWN)
        quote = candidate.findings[0].output
        if not quote or quote.text != candidate.preview.output.strip():
            lines += text_lines("whole", "", candidate.preview.output, _LINES_SHOWN)
    return lines
