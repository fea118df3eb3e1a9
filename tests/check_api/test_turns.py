"""Which turns of a conversation a check reads, and text that is easy to overlook."""

import json

import pytest


def said(text, **arguments):
    calls = [{"id": "c", "type": "function", "function": {"name": "post", "arguments": json.dumps(arguments)}}]
    return {"role": "assistant", "content": text, **({"tool_calls": calls} if arguments else {})}


def talk(*turns, asked="Go on."):
    turns = [said(turn) if isinstance(turn, str) else turn for turn in turns]
    return {"messages": [message for turn in turns for message in ({"role": "user", "content": asked}, turn)]}


def judge(project, checks, table, **settings):
    run = project.judge_rows(checks, [{"output": output} for output, _ in table], envelope="auto", **settings)
    assert run.statuses == [status for _, status in table], run.said
    return run


@pytest.mark.parametrize(("turns", "earlier"), [({}, "fail"), ({"turns": "all"}, "fail"), ({"turns": "last"}, "pass")])
def test_a_ban_covers_all_that_the_assistant_wrote(project, turns, earlier):
    table = [
        (talk("It is risk free.", "Bye."), earlier),
        (talk(said(None, note={"a": ["Risk-free!"]}), "Bye."), earlier),
        (talk("Hello.", said("Bye.", note="risk free")), "fail"),
        (talk("Hello.", "It is risk free."), "fail"),
        (talk(said([{"type": "text", "text": "Bye."}, {"type": "widget", "caption": "risk free"}])), "fail"),
        (talk("Hello.", said(None, note="fine"), "Bye.", asked="Is it risk free?"), "pass"),
    ]
    run = judge(project, {"forbidden_phrases": {"phrases": ["risk free"], **turns}}, table)
    assert len(run.findings) == run.statuses.count("fail")
    assert ("in assistant turn 1: " in run.said) == (earlier == "fail")


def test_a_turn_without_the_field_breaks_no_ban(project):
    table = [
        (talk("One moment.", said(None, q="x"), '{"answer": "No."}'), "pass"),
        (talk('{"answer": "It is risk free."}', '{"answer": "No."}'), "fail"),
    ]
    judge(project, {"forbidden_phrases": {"phrases": ["risk free"], "field": "answer"}}, table)


@pytest.mark.parametrize(("turns", "earlier"), [({}, "fail"), ({"turns": "all"}, "pass")])
def test_each_fact_reads_the_turns_that_suit_it(project, turns, earlier):
    expect = {
        "gate": {"extractor": "number", "expected": 41},
        "seat": {"extractor": "number", "expected": 17},
        "mail": {"extractor": "email", "absent": True},
    }
    table = [
        (talk("Hello.", "Gate 41, seat 17."), "pass"),
        (talk("Gate 41.", "Seat 17.", "Bye."), earlier),
        (talk("Gate 41.", "Bye."), "fail"),
        (talk("Ask ola@example.org.", "Gate 41, seat 17."), "fail"),
        (talk(said(None, cc={"ola@example.org": True}), "Gate 41, seat 17."), "fail"),
    ]
    run = judge(project, {"facts": {"expect": expect, **turns}}, table)
    assert len(run.outputs[3]["checks"][0]["findings"]) == 1
    assert "ola@" not in run.said + json.dumps(run.lines)


def test_a_phrase_may_occur_in_any_turn(project):
    table = [(talk("Sorry.", "A voucher is coming."), "pass"), (talk("Sorry.", "Bye."), "fail")]
    judge(project, {"expected_response": {"contains": ["sorry", "voucher"], "turns": "all"}}, table)


def test_what_must_hold_holds_in_each_turn_given_what_was_asked_by_then(project):
    echoed = talk("That is $31.", "It is $24.")
    echoed["messages"][2] = {"role": "user", "content": "Really $31?"}
    table = [(talk("Let me see.", "It is $24 of your $90.", asked="I have $90."), "pass"), (echoed, "fail")]
    judge(project, {"grounding": {"numbers_in": ["$"], "turns": "all"}}, table, source="A ticket is $24.")


def test_a_users_own_check_may_forbid(project):
    own = "from aiqg_plus import check\n\n@check(forbids=True)\ndef calm(record):\n    return '!' not in record.text\n"
    table = [(talk("Wow!", "Bye."), "fail"), (talk("Oh.", "Bye."), "pass")]
    judge(project, {"python": {"function": "own.py:calm"}}, table, files={"own.py": own})


def test_all_turns_needs_conversations(project):
    run = project.judge({"forbidden_phrases": {"turns": "all"}}, talk("Hello."))
    assert (run.code, "add envelope: auto" in run.said) == (2, True)


def test_wrapped_json_is_read_without_its_escapes(project):
    note = json.dumps({"note": "A naïve\nplan"})
    outputs = [f"```json\n{note}\n```", f"<think>hm</think>Here: {note} Enjoy.", 'A naïve plan: {"a": "b\\n"}']
    run = project.judge(
        {"forbidden_phrases": {"phrases": ["naïve plan"]}}, *outputs, "Open C:\\naïve\\plan", unwrap=True
    )
    assert run.statuses == ["fail", "fail", "fail", "pass"]


@pytest.mark.parametrize(
    ("checks", "code"),
    [
        ({"regex": {"fields": {"totl?": "^1"}}}, 2),
        ({"grounding": {"fields": ["totl?"]}, "limits": {"max": {"cots?": 1}}}, 2),
        ({"regex": {"fields": {"totl?": "^1", "total?": "^1"}}}, 0),
        ({"regex": {"fields": {"totl?": "^1", "total": "^1"}}}, 0),
        ({"limits": {"max": {"cots?": 1}, "max_words": 9}}, 0),
        ({"regex": {"fields": {"totl?": "^1"}}, "forbidden_phrases": {}}, 0),
    ],
)
def test_a_case_with_only_unseen_optional_paths_has_checked_nothing(project, checks, code):
    run = project.judge(checks, {"total": "12"}, source="12")
    assert (run.code, "no output has" in run.said) == (code, True)


def test_small_talk_passes_claims_in_a_conversation_that_makes_a_claim(project):
    table = [
        (talk("Hello! How can I help?", "The pool opens at 7 am.", "You're welcome!"), "pass"),
        (talk("Hello!", "The pool opens at 9 am.", "You're welcome!"), "fail"),
        (talk("Hello!", "Goodbye!"), "fail"),
    ]
    judge(project, {"claims": {"turns": "all"}}, table, source="The pool opens at 7 am.")


def test_a_fields_own_rate_does_not_excuse_an_earlier_turn(project):
    checks = {"snapshot": {"expected": {"n": 1}, "fields": {"n": {"min_accuracy": 1}}, "turns": "all"}}
    assert judge(project, checks, [(talk('{"n": 2}', '{"n": 1}'), "fail")]).code == 1
