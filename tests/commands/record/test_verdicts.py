"""Recording a judge's verdicts, and replaying them."""

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.record.ask_judge import read_verdict
from tests.support.standins import KEY, Service, completion, in_turn

KIND = {"id": "kind", "description": "Is kind", "correct_score": 1, "incorrect_score": 0}
RUBRIC = {"rubric": {"guidelines": [KIND], "min_score_to_pass": 1}}


def by_thanks(request):
    return completion("Yes. It gives thanks." if "Thanks" in request.prompt else "**No** - it is curt.")


def judged_case(recorder, judge=None, checks=RUBRIC, **settings):
    record = {"record": {"judge": judge}} if judge else {}
    recorder.write({"case.yml": {"outputs_glob": "**/*.txt", **record, "checks": checks, **settings}})
    recorder.service.answer = by_thanks


def test_verdicts_are_replayed_until_the_text_the_question_or_the_model_changes(recorder):
    judged_case(recorder, {"model": "judge-1"})
    recorder.write({"a.txt": "Thanks\nfor asking.", "b.txt": "Go away.", "c.txt": "Go away.", "d.txt": " "})
    run = recorder.run()
    assert run.code == 2
    assert "gate record" in run.out
    assert "2 calls would be made" in recorder.record("--dry-run").out
    assert recorder.record().code == 0
    header, *verdicts = recorder.lines("judge.verdicts")
    assert header == {"format": 1, "model": "judge-1"}
    assert [(v["output"], v["question"], v["answer"], v["reason"]) for v in verdicts] == [
        ("a.txt", "Is kind", "yes", "It gives thanks."),
        ("b.txt", "Is kind", "no", "it is curt."),
    ]
    recorder.write({"a.txt": b"Thanks\r\nfor asking.\r\n"})
    run = recorder.run()
    assert run.statuses == ["pass", "fail", "fail", "fail"]
    assert "it is curt." in run.out
    assert "0 recorded, 2 kept" in recorder.record().out

    recorder.write({"a.txt": "Thanks a lot."})
    assert "stale: the text has changed" in recorder.run().out
    assert "1 verdict no longer asked for" in recorder.record().out
    assert "removed 1 verdict" in recorder.record("--prune").out
    assert (len(recorder.service.requests), len(recorder.lines("judge.verdicts"))) == (3, 3)
    judged_case(recorder, {"model": "judge-2"})
    assert "it is by judge-1, not by judge-2" in recorder.run().out
    assert "would not use the verdicts of judge-1" in recorder.record("--judge-model", "judge-1").err
    reworded = {"rubric": {"guidelines": [KIND | {"description": "Is warm"}], "min_score_to_pass": 1}}
    judged_case(recorder, {"model": "judge-1"}, reworded)
    assert recorder.run().code == 2


def test_a_reply_that_cannot_be_read_is_an_error_and_never_a_no(recorder):
    judged_case(recorder)
    recorder.write({"a.txt": "Thanks.", "b.txt": "Thanks again."})
    assert "there is no judge" in recorder.record().err
    scripts = {True: [completion("No doubt it is kind.")]}
    recorder.service.answer = in_turn(scripts, by_thanks, key=lambda request: "again" in request.prompt)
    done = recorder.record("--judge-model", "judge-1")
    assert done.code == 2
    assert 'b.txt, guideline "Is kind": the judge\'s reply cannot be read' in done.err
    assert recorder.run().statuses == ["pass", "error"]
    assert "1 recorded, 1 kept" in recorder.record().out
    assert recorder.run().code == 0


def test_outputs_and_verdicts_in_one_go_with_a_judge_of_its_own(recorder):
    recorder.case({"model": "tiny", "inputs": ["Thanks"], "judge": {"model": "judge-1"}}, RUBRIC)
    assert "counted once the outputs stage is recorded" in recorder.record("--dry-run").out
    with Service() as judge:
        judge.answer = by_thanks
        assert recorder.record("--judge-base-url", judge.url, OPENAI_CUSTOM_HEADERS=f"api-key: {KEY}").code == 0
        assert recorder.record("--judge-base-url", judge.url, "--again").code == 0
    assert (len(recorder.service.requests), len(judge.requests)) == (2, 1)
    assert KEY not in str(judge.requests[0].headers)
    assert recorder.run().code == 0


def test_claims_are_judged_against_their_evidence_by_a_function(recorder):
    code = """
def judge(messages):
    evidence, claim = messages[-1]["content"].split("<claim")
    assert "lighthouse" in evidence
    return {"verdict": "contradicted" if "green" in claim else "supported", "reason": "The colour decides."}
"""
    judged_case(recorder, {"function": "judge.py:judge"}, {"claims": {"verifier": "judge"}}, source_file="source.md")
    recorder.write({"judge.py": code, "source.md": "The lighthouse is painted red. It stands on the north pier."})
    recorder.write({"a.txt": "The lighthouse has a crimson coat.", "b.txt": "The lighthouse is painted green."})
    assert recorder.run().code == 2
    done = recorder.record("--allow-code")
    assert done.code == 0, done.said
    run = recorder.run()
    assert run.statuses == ["pass", "fail"]
    assert "The colour decides." in run.out


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda text: text + "<<<<<<< HEAD\n", "judge.verdicts:3"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text.replace('"yes"', '"maybe"'), "write one of yes, no"),
        (lambda text: text + text.splitlines()[1].replace('"yes"', '"no"'), "another answer"),
    ],
)
def test_a_damaged_file_is_an_error_and_is_left_alone(recorder, edit, said):
    judged_case(recorder, {"function": "judge.py:judge"})
    recorder.write({"a.txt": "Thanks.", "judge.py": "def judge(messages):\n    return True\n"})
    recorder.record("--allow-code")
    damaged = edit(recorder.files()["judge.verdicts"].decode())
    recorder.write({"judge.verdicts": damaged})
    run = recorder.run()
    assert run.code == 2
    assert said in run.out
    recorder.record("--allow-code")
    assert recorder.files()["judge.verdicts"].decode() == damaged


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Yes", "yes"),
        ("YES.\nIt does.", "yes"),
        ("No, it does not.", "no"),
        ("No. No deadline is given.", "no"),
        ("Yes. No rudeness at all.", "yes"),
        ("**Yes.** It does.", "yes"),
        ("<think>No, wait.</think>\nYes: it does", "yes"),
        ("It names the fee.\n\n**Verdict:** Yes", "yes"),
        ("It is curt. Final answer: no.", "no"),
        ("It names the fee.\r\n\r\nYes", "yes"),
        ('```json\n{"reason": "Curt.", "verdict": false}\n```', "no"),
        ("No problems here.", None),
        ("No-one could call it rude.", None),
        ("Nothing is wrong.", None),
        ("Yes and no.", None),
        ("Yes, and no.", None),
        ("Yes/No", None),
        ("Yes. On reflection it is curt.\nVerdict: No", None),
        ("Yesterday's reply was better.", None),
        ("<think>Yes. But", None),
        ('{"verdict": "partly"}', None),
        ('{"verdict": "yes", "answer": "no"}', None),
        ("Supported.", None),
        ("", None),
        (None, None),
        (completion("No", "length").body, None),
        (completion("No. It is cu", "length").body, "no"),
        (completion("No.", "content_filter").body, None),
    ],
)
def test_reading_a_judges_reply(reply, answer):
    if answer:
        assert read_verdict(reply, "guideline")[0] == answer
    else:
        with pytest.raises(GateError, match=r"cannot be read as yes or no|gave no verdict \("):
            read_verdict(reply, "guideline")


def test_reading_a_verdict_on_a_claim():
    assert read_verdict("Unsupported. Reason: no date.", "claim") == ("unsupported", "no date.")
    with pytest.raises(GateError, match=r"cannot be read as .*Not supported"):
        read_verdict("Not supported.", "claim")
