"""Collects cases as tests, with `pytest --gate`. This module loads in every pytest run, so it stays bare."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gate")
    group.addoption("--gate", action="store_true", help="Collect each case.yml as a test.")
    parser.addini("gate", "Collect each case.yml as a test.", type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name in ("case.yml", "case.yaml") and (
        parent.config.getoption("gate") or parent.config.getini("gate")
    ):
        return CaseFile.from_parent(parent, path=file_path)
    return None


class CaseFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return [CaseItem.from_parent(self, name=self.path.parent.name)]


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        from aiqg_plus.api.runs import assert_passes
        from aiqg_plus.base.errors import GateError

        here = Path.cwd()
        try:
            assert_passes(self.path.relative_to(here) if self.path.is_relative_to(here) else self.path)
        except (AssertionError, GateError) as failure:
            raise pytest.fail.Exception(str(failure), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"gate: {self.name}"
