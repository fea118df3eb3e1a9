"""The cases that ship with the project give their verdicts, and would catch the faults that an audit plants."""

import pytest

from aiqg_plus.commands.audit.auditing import audit_cases
from aiqg_plus.commands.audit.summary import case_lines
from aiqg_plus.engine.plan import Selection
from aiqg_plus.report.render import plain
from tests.support.project import ROOT

PASSING = sorted(path.parent for top in ("cases", "examples/passing") for path in (ROOT / top).rglob("case.yml"))
REGRESSIONS = sorted(path.parent for path in (ROOT / "examples/regressions").rglob("case.yml"))
TEMPLATES = sorted(path.parent for path in (ROOT / "aiqg_plus/commands/init/templates").rglob("case.yml"))
assert PASSING and REGRESSIONS and TEMPLATES

FAULTS = {
    "agent_tools": "tool_calls/forbidden tool_calls/missing tool_calls/unexpected",
    "batch_result": "json_parse/fence reply/error reply/truncated",
    "booking_agent": "forbidden_phrases/phrase grounding/number tool_calls/repeated tool_calls/ungrounded",
    "call_summary": "claims/contradicted facts/missing:delivery facts/present:no_phone facts/wrong:refund",
    "cited_answer": "claims/contradicted grounding/number grounding/unknown_citation retrieval/not_retrieved",
    "classifier_recall": "recall/mismatch",
    "faithful_summary": "claims/contradicted claims/unsupported",
    "invoice_extraction": "grounding/not_near grounding/value stability/unstable total_adds_up/mismatch",
    "memory": "retention/lost:budget retention/lost:cat similarity/score similarity/value",
    "receipts": "grounding/not_near grounding/value snapshot/changed",
    "reply_rubric": "rubric/under_minimum rubric/unmet:apology rubric/unmet:faithful rubric/unmet:terms",
    "support_chat": "facts/wrong:price leaks/email similarity/negation similarity/value",
    "ticket_classification": "json_parse/fence json_schema/enum right_labels/changed",
}


def name_of(folder):
    return "/".join(folder.parts[-2:])


def test_the_passing_cases_pass(project):
    run = project.run(ROOT / "cases", ROOT / "examples/passing")
    assert run.code == 0, run.said
    assert len({line["case"] for line in run.outputs}) == len(PASSING)


@pytest.mark.parametrize("folder", REGRESSIONS, ids=name_of)
def test_a_regression_fails_for_the_faults_put_in_it(project, folder):
    run = project.run(folder)
    assert run.code == 1, run.said
    assert run.faults >= set(FAULTS[folder.name].split()), run.said


@pytest.mark.parametrize("folder", [*PASSING, *REGRESSIONS, *TEMPLATES], ids=name_of)
def test_the_audit_score_is_at_least_90_percent(folder):
    (case,) = audit_cases([str(folder)], Selection())
    assert case.score >= 0.9, plain(case_lines(case, every_survivor=True))


def test_the_index_lists_every_example():
    index = (ROOT / "examples/README.md").read_text(encoding="utf-8")
    examples = [folder for folder in (*PASSING, *REGRESSIONS) if "examples" in folder.relative_to(ROOT).parts]
    assert [name_of(folder) for folder in examples if f"({name_of(folder)})" not in index] == []
