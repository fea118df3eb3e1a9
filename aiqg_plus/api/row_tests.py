"""A case's run as a test for each output, for `pytest --gate-rows`."""

from collections.abc import Iterator

from msgspec import Struct

from aiqg_plus.api.runs import Collected, failure_report
from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.deliver import Reporting
from aiqg_plus.commands.run import Scale, run_gate
from aiqg_plus.engine.plan import Selection
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import finding_lines, plain
from aiqg_plus.results.format import CheckResult, Result
from aiqg_plus.results.verdict import CaseVerdict, Example

_WHOLE_CASE = "(case)"


class RowTest(Struct):
    name: str
    failure: str = ""
    is_excused: bool = False
    """The output fails, but within its rate or as it did in the baseline."""


def row_tests(path: str, baseline: str | None) -> Iterator[RowTest]:
    """Some test fails exactly when `gate run` would. What blocks and is no one output's gets a test of its own."""
    collected = Collected()
    try:
        run = run_gate([path], Selection(), Reporting(baseline=baseline, listener=collected), Scale())
    except GateError as error:
        yield RowTest(_WHOLE_CASE, str(error))
        return
    cases = {case.name: case for case in run.cases}
    tests = [_test_of(result, cases[result.case]) for result in collected.results if result.case in cases]
    yield from tests
    has_own = run.errors or any(
        example.id is None
        for case in run.cases
        for group in case.groups
        if group.effect in ("blocks", "error")
        for example in group.examples
    )
    if has_own or (run.exit_code and all(test.is_excused or not test.failure for test in tests)):
        yield RowTest(_WHOLE_CASE, failure_report(run))


def _test_of(result: Result, case: CaseVerdict) -> RowTest:
    name = printable(result.id or "")
    faults = [check for check in result.checks if check.status in ("fail", "error")]
    if not faults:
        return RowTest(name)
    blocks = any(_blocks(result, check, case) for check in faults)
    lines = [
        line
        for check in faults
        for finding in check.findings
        for line in finding_lines(
            "KNOWN" if finding.known else check.status.upper(), check.check, Example(result.id, finding), case.info
        )
    ]
    return RowTest(name, plain(lines).strip(), is_excused=not blocks)


def _blocks(result: Result, check: CheckResult, case: CaseVerdict) -> bool:
    """A rated finding blocks only through its check's conclusion, which is the test of the whole case."""
    if check.status == "error":
        return True
    verdict = next(each for each in case.checks if each.rule.name == check.check)
    is_in_short_part = not verdict.short or (result.per or {}).get(verdict.rule.per or "") in verdict.short
    return verdict.status in ("fail", "error") and is_in_short_part and check.is_new_miss
