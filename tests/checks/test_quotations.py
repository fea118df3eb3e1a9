"""`quotes_in` on block quotes, code, and quotations that leave words out."""

RULES = (
    "Visitors are not allowed to feed the goats. The barn opens at dawn and, in summer, stays open until dusk. "
    "Boots are never lent to children. Tickets are sold at the gate."
)
CASES = {
    'It says "visitors are … allowed to feed the goats".': "fail",
    'It says "... allowed to feed the goats".': "fail",
    'It says "boots are [...] lent to children".': "fail",
    'It says "visitors are not … to feed the goats".': "pass",
    'It says "[Guests are not] allowed to feed the goats".': "pass",
    'It says "the barn opens at dawn and … stays open until dusk".': "pass",
    'It says "stays open until dusk … in summer".': "fail",
    'It says "tickets are sold [...] at dawn".': "fail",
    'It says "tickets … are sold".': "pass",
    'It says "stays open until dusk" and "opens at dawn".': "pass",
    "> Tickets are sold at the gate.\n>\n> Boots are never lent to children.": "pass",
    "The rules:\n\n> Tickets are sold at the gate. [1]": "pass",
    "The rules:\n\n> Tickets are sold\n> at the gate.\n> — Farm rules, page two": "pass",
    'The rules:\n\n> "Tickets are sold at the gate." (Farm rules)': "pass",
    "The rules:\n\n> Tickets are sold online.": "fail",
    "- The rules:\n  > Tickets are sold at the gate.\n  >\n  > Dogs go free.": "fail",
    "> **Tip:** Come early.": "pass",
    "> ⚠️ Come early.": "pass",
    'Run `print("hello")`:\n\n```python\nprint("goodbye")\n```': "pass",
}


def test_quotations(project):
    rows = [{"source": RULES, "output": output} for output in CASES]
    run = project.judge_rows({"grounding": {"quotes_in": ["$"]}}, rows)
    assert dict(zip(CASES, run.statuses, strict=True)) == CASES
    assert run.findings[0]["message"] == 'the quotation "allowed to feed the goats" leaves out the "not" before it'


def test_pieces_of_different_passages_have_no_order(project):
    row = {"source": ["It closes at dusk.", "It opens at dawn."], "output": '"It opens at dawn … closes at dusk".'}
    assert project.judge_rows({"grounding": {"quotes_in": ["$"]}}, [row]).statuses == ["pass"]


def test_citations_in_other_brackets_and_with_a_prefix(project):
    cases = {"Yes [citation:2].": "pass", "Yes［２］.": "pass", "Yes [1-2].": "pass", "Yes [1]［7］.": "fail"}
    rows = [{"source": ["Goats.", "Boots."], "output": output} for output in cases]
    assert project.judge_rows({"grounding": {"require_citations": "$"}}, rows).statuses == list(cases.values())
