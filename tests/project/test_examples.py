"""The cases that ship with the project give their verdicts, and would catch the faults that an audit plants."""

import pytest

from aiqg_plus.commands.audit.auditing import audit_cases
from aiqg_plus.commands.audit.summary import case_lines
from aiqg_plus.report.render import plain
from tests.support.project import ROOT

PASSING = sorted(path.parent for top in ("cases", "examples/passing") for path in (ROOT / top).rglob("case.yml"))
REGRESSIONS = sorted(path.parent for path in (ROOT / "examples/regressions").rglob("case.yml"))
TEMPLATES = sorted(path.parent for path in (ROOT / "aiqg_plus/draft/templates").rglob("case.yml"))


def name_of(folder):
    return "/".join(folder.parts[-2:])


def test_the_passing_cases_pass(project):
    run = project.run(ROOT / "cases", ROOT / "examples/passing")
    assert run.code == 0, run.said
    assert len({line["case"] for line in run.outputs}) == len(PASSING)


@pytest.mark.parametrize("folder", REGRESSIONS, ids=name_of)
def test_a_regression_fails(project, folder):
    run = project.run(folder)
    assert run.code == 1, run.said


@pytest.mark.parametrize("folder", [*PASSING, *REGRESSIONS, *TEMPLATES], ids=name_of)
def test_the_audit_score_is_at_least_90_percent(folder):
    (case,) = audit_cases([str(folder)]).cases
    assert case.score >= 0.9, plain(case_lines(case, every_survivor=True))


def test_the_index_lists_every_example():
    index = (ROOT / "examples/README.md").read_text(encoding="utf-8")
    examples = [folder for folder in (*PASSING, *REGRESSIONS) if "examples" in folder.relative_to(ROOT).parts]
    assert [name_of(folder) for folder in examples if f"({name_of(folder)})" not in index] == []
