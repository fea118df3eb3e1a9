"""Collects cases as tests, with `pytest --gate`. This module loads in every pytest run, so it stays bare."""

from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gate")
    group.addoption("--gate", action="store_true", help="Collect each case.yml as a test.")
    group.addoption("--gate-rows", action="store_true", help="Collect each output of each case.yml as a test.")
    group.addoption("--gate-baseline", metavar="FILE", help="Fail only on findings that this baseline lacks.")
    parser.addini("gate", "Collect each case.yml as a test.", type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if file_path.name in ("case.yml", "case.yaml") and (
        config.getini("gate") or any(map(config.getoption, ("gate", "gate_rows", "gate_baseline")))
    ):
        return CaseFile.from_parent(parent, path=file_path)
    return None


class CaseFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        if not self.config.getoption("gate_rows"):
            return [CaseItem.from_parent(self, name=self.path.parent.name)]
        from aiqg_plus.api.row_tests import row_tests

        # Rates make one output's verdict depend on all the others, so the case runs now, as a whole.
        return [RowItem.from_parent(self, name=test.name, test=test) for test in row_tests(*_paths(self))]


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        from aiqg_plus.api.runs import assert_passes
        from aiqg_plus.base.errors import GateError

        case, baseline = _paths(self)
        try:
            assert_passes(case, baseline=baseline)
        except (AssertionError, GateError) as failure:
            raise pytest.fail.Exception(str(failure), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"gate: {self.name}"


class RowItem(CaseItem):
    def __init__(self, *, test: Any, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.test = test

    def runtest(self) -> None:
        if self.test.is_excused:
            pytest.xfail(self.test.failure.partition("\n")[0])
        if self.test.failure:
            pytest.fail(self.test.failure, pytrace=False)


def _paths(node: pytest.Item | pytest.Collector) -> tuple[str, str | None]:
    """The case's file and the baseline, from the working folder, which a test may have changed."""
    here = Path.cwd()

    def short(path: Path) -> str:
        return str(path.relative_to(here) if path.is_relative_to(here) else path)

    baseline = node.config.getoption("gate_baseline")
    return short(node.path), baseline and short(node.config.invocation_params.dir / baseline)
