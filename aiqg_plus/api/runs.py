"""Running cases from Python."""

import os
from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.deliver import Reporting
from aiqg_plus.commands.run import Scale, run_gate
from aiqg_plus.engine.plan import Selection
from aiqg_plus.report.base import Report
from aiqg_plus.report.render import plain
from aiqg_plus.report.terminal import case_lines, closing_lines
from aiqg_plus.results.format import Batch, Result
from aiqg_plus.results.verdict import RunVerdict

AnyPath = str | os.PathLike[str]


class RunOptions(TypedDict, total=False):
    """The flags of `gate run`."""

    cases: Iterable[str]
    tags: Iterable[str]
    checks: Iterable[str]
    ids: Iterable[str]
    outputs: Iterable[str]
    junit: AnyPath
    html: AnyPath
    markdown: AnyPath
    results: AnyPath
    history: AnyPath
    baseline: AnyPath | None
    jobs: int
    scheduler: str


def run(*paths: AnyPath, **options: Unpack[RunOptions]) -> RunVerdict:
    """As `gate run`, printing nothing. Raises `GateError` only where there is nothing to run."""
    if unknown := options.keys() - RunOptions.__annotations__.keys():
        raise TypeError(f"run() got an unexpected keyword argument {min(unknown)!r}")

    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    chosen = (given.pop(name, ()) for name in Selection.__struct_fields__)
    selection = Selection(*((values,) if isinstance(values, str) else tuple(values) for values in chosen))
    scale = Scale(jobs=given.pop("jobs", None), scheduler=given.pop("scheduler", None))
    reporting = Reporting(**{name: os.fspath(path) for name, path in given.items()})
    return run_gate([os.fspath(path) for path in paths] or ["."], selection, reporting, scale)


def assert_passes(*paths: AnyPath, **options: Unpack[RunOptions]) -> RunVerdict:
    """As `run`, raising the terminal's report: in an `AssertionError` for exit 1, and a `GateError` for exit 2."""
    __tracebackhide__ = True
    verdict = run(*paths, **options)
    raise_unless_passed(verdict)
    return verdict


def raise_unless_passed(verdict: RunVerdict) -> None:
    __tracebackhide__ = True
    if verdict.exit_code:
        raise (AssertionError if verdict.exit_code == 1 else GateError)(failure_report(verdict))


def failure_report(verdict: RunVerdict) -> str:
    """The terminal's report, less the cases that passed."""
    lines = [line for case in verdict.cases if case.status != "pass" for line in case_lines(case, verdict.selection)]
    return plain([*lines, *closing_lines(verdict)]).strip()


class Collected(Report):
    """Keeps every output's result."""

    def __init__(self) -> None:
        self.results: list[Result] = []

    def add(self, batch: Batch) -> None:
        self.results += [result for result in batch.results if result.id is not None]
