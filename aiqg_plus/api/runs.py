"""Running cases from Python."""

import os
from collections.abc import Iterable
from typing import TypedDict, Unpack

from aiqg_plus.engine.plan import Selection
from aiqg_plus.errors import GateError
from aiqg_plus.report.render import plain
from aiqg_plus.report.terminal import case_lines, closing_lines
from aiqg_plus.results.verdict import RunVerdict
from aiqg_plus.runner import Reporting, Scale, run_gate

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
    baseline: AnyPath
    jobs: int
    scheduler: str


def run(*paths: AnyPath, **options: Unpack[RunOptions]) -> RunVerdict:
    """As `gate run`, printing nothing. Raises `GateError` only where there is nothing to run."""
    if unknown := options.keys() - RunOptions.__annotations__.keys():
        raise TypeError(f"run() got an unexpected keyword argument {min(unknown)!r}")

    def several(values: Iterable[str]) -> tuple[str, ...]:
        return (values,) if isinstance(values, str) else tuple(values)

    def file(path: AnyPath | None) -> str | None:
        return None if path is None else os.fspath(path)

    get = options.get
    selection = Selection(
        *map(several, (get("cases", ()), get("tags", ()), get("checks", ()), get("ids", ()), get("outputs", ())))
    )
    reporting = Reporting(
        junit=file(get("junit")),
        html=file(get("html")),
        markdown=file(get("markdown")),
        results=file(get("results")),
        history=file(get("history")),
        baseline=file(get("baseline")),
    )
    scale = Scale(jobs=get("jobs"), scheduler=get("scheduler"))
    return run_gate([os.fspath(path) for path in paths] or ["."], selection, reporting, scale)


def assert_passes(*paths: AnyPath, **options: Unpack[RunOptions]) -> RunVerdict:
    """As `run`, raising the terminal's report: in an `AssertionError` for exit 1, and a `GateError` for exit 2."""
    __tracebackhide__ = True
    verdict = run(*paths, **options)
    if verdict.exit_code:
        lines = [
            line for case in verdict.cases if case.status != "pass" for line in case_lines(case, verdict.selection)
        ]
        report = plain([*lines, *closing_lines(verdict)]).strip()
        raise AssertionError(report) if verdict.exit_code == 1 else GateError(report)
    return verdict
