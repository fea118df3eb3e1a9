"""`evaluate`: a whole run over rows that are in memory."""

import os
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from aiqg_plus.api.objects import each_item, made_rows, without_nan
from aiqg_plus.api.runs import Collected, raise_unless_passed
from aiqg_plus.api.spec import python_spec
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.row import Row
from aiqg_plus.commands.deliver import Reporting, check_targets, deliver
from aiqg_plus.config.case import Case
from aiqg_plus.engine.conclude import CaseRun
from aiqg_plus.engine.run_checks import CheckRunner
from aiqg_plus.readers.output_files import row_maker
from aiqg_plus.report.render import plain
from aiqg_plus.report.terminal import case_lines, closing_lines
from aiqg_plus.results.format import Batch, Result
from aiqg_plus.results.verdict import RunVerdict

_ROWS = "rows"
_ROWS_A_BATCH = 500
_USUAL_COLUMNS = ("id", "output", "source", "input", "expected", "group")
_REPORTS = ("junit", "html", "markdown", "results", "history", "baseline")


class Evaluation:
    """The verdict on some rows, after pass rates. It is true when `gate run` would exit 0."""

    def __init__(self, verdict: RunVerdict, results: list[Result]) -> None:
        self.verdict = verdict
        self.exit_code = verdict.exit_code
        self._results = results

    def __bool__(self) -> bool:
        return self.exit_code == 0

    def __repr__(self) -> str:
        """The terminal's report."""
        lines = [line for case in self.verdict.cases for line in case_lines(case, [])]
        return plain([*lines, *closing_lines(self.verdict)]).strip()

    def assert_passed(self) -> None:
        """Raises the terminal's report: in an `AssertionError` for exit 1, and a `GateError` for exit 2."""
        __tracebackhide__ = True
        raise_unless_passed(self.verdict)

    def to_records(self) -> list[dict[str, Any]]:
        """One mapping an output, in order. Its `status` comes before any pass rate."""
        return [
            {
                "id": result.id,
                "status": result.status,
                "checks": {check.check: check.status for check in result.checks},
                "scores": {check.check: check.score for check in result.checks if check.score is not None},
                "findings": [finding.message for check in result.checks for finding in check.findings],
            }
            for result in self._results
        ]


def evaluate(
    rows: Any,
    checks: Mapping[str, Any],
    columns: Mapping[str, str] | None = None,
    *,
    folder: str | os.PathLike[str] = ".",
    **keys: Any,
) -> Evaluation:
    """Judge mappings, a DataFrame or a Hugging Face dataset as `gate run` judges a log.

    `checks`, `columns` and `keys` are those of `case.yml`; `keys` may also name reports and a baseline, as for `run`.
    Without `columns`, a column that has the name of a part, such as `output`, is that part.
    """
    items = each_item(rows, "rows")
    if not (first := list(islice(items, 1))):
        raise GateError("there are no rows to check", "give at least one")
    paths: dict[str, Any] = {name: os.fspath(path) for name in _REPORTS if (path := keys.pop(name, None))}
    named = _usual_columns(first[0]) if columns is None else columns
    case = Case(python_spec(checks, {"name": _ROWS, "columns": named, **keys}, folder))
    reporting = Reporting(**paths, listener=(collected := Collected()))
    check_targets(reporting, list(case.folder.inputs))
    run = CaseRun(CheckRunner(case, case.spec.name, previews="html" in paths), has_logs=True, partial=False)
    batches = _batches(run, _rows(chain(first, items), case))
    verdict = deliver(batches, {case.spec.name: ""}, RunVerdict(baseline="baseline" in paths), reporting)
    return Evaluation(verdict, collected.results)


def _usual_columns(row: Any) -> dict[str, str]:
    names = row if isinstance(row, dict) else ()
    return {part: part for part in (_USUAL_COLUMNS if "output" in names else ["id"]) if part in names}


def _rows(items: Iterator[Any], case: Case) -> Iterator[Row]:
    settings = case.dataset.log_settings if case.dataset else case.settings
    columns = settings.columns
    if columns and not (columns.output or settings.envelope) and (columns.source or columns.input or columns.expected):
        raise GateError("columns does not say which column holds the output", 'add "output" to it')
    if columns and columns.output:
        items = map(without_nan, items)
    maker = row_maker(_ROWS, case.folder, settings)
    maker.file = _ROWS
    rows = (row for line, cells in enumerate(items, 1) for row in made_rows(maker, cells, line, f"{_ROWS}:{line}"))
    return case.dataset.join(rows) if case.dataset else rows


def _batches(run: CaseRun, rows: Iterator[Row]) -> Iterator[Batch]:
    while some := list(islice(rows, _ROWS_A_BATCH)):
        yield run.add(run.runner.judge_rows(some))
    last = run.close()
    assert last.info
    # There is no case file to point at, or to run again.
    last.info.file = ""
    for rule in last.info.rules:
        rule.places = {}
    yield last
