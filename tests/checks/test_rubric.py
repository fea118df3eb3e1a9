"""The `rubric` check. Recorded verdicts are in test_record_verdicts.py."""

import json


def mentions(word, met=1, unmet=0, **more):
    checks = {"expected_response": {"contains": word}}
    scores = {"correct_score": met, "incorrect_score": unmet}
    return {"id": word, "description": f"Mentions {word}", **scores, "checks": checks, **more}


def rubric(minimum, *guidelines):
    return {"rubric": {"guidelines": list(guidelines), "min_score_to_pass": minimum}}


def test_points_add_up_in_decimals_with_penalties(project):
    checks = rubric(0.3, mentions("oars", 0.1), mentions("sails", 0.2), mentions("storm", -1, 0))
    run = project.judge(checks, "Oars and sails.", "Only sails.", "Oars and sails in a storm.", " \n", {"a": [None]})
    assert run.statuses == ["pass", "fail", "fail", "fail", "fail"]
    assert run.failing == {"rubric"}
    assert [[finding["code"] for finding in check["findings"]] for check in run.checks] == [
        [],
        ["under_minimum", "unmet:oars"],
        ["under_minimum", "met:storm"],
        ["blank"],
        ["blank"],
    ]
    assert run.checks[1]["details"] == {"points": 0.2, "max_points": 0.3, "unmet": ["oars", "storm"]}
    assert "the score -0.7 is under the minimum of 0.3" in run.out


def test_a_blank_output_fails_even_where_every_guideline_forbids_something(project):
    polite = mentions("polite", checks={"forbidden_phrases": {"phrases": ["idiot"]}})
    run = project.judge(rubric(1, polite), "", "<think>hm</think>", "Hello.", unwrap=True)
    assert run.statuses == ["fail", "fail", "pass"]


def test_an_output_that_is_not_json_loses_only_the_guideline_that_needs_json(project):
    fields = mentions("fields", checks={"required_fields": {"fields": ["total"]}})
    run = project.judge(rubric(1, fields, mentions("oars")), "Two oars.", "Two sails.", {"total": 0})
    assert (run.statuses, run.failing) == (["pass", "fail", "pass"], {"rubric"})


def test_a_guideline_that_cannot_be_judged_is_an_error_even_with_points_to_spare(project):
    rows = [{"output": "Two oars.", "source": " "}]
    grounded = mentions("grounded", checks={"grounding": {"numbers_in": ["$"]}})
    run = project.judge_rows(rubric(1, mentions("oars"), grounded), rows)
    assert run.code == 2
    assert 'the guideline "grounded" cannot be judged' in run.out
    run = project.judge(rubric(1, mentions("oars"), mentions("warm", checks=None)), "Two oars.")
    assert run.code == 2
    assert 'the guideline "warm" has no recorded verdict' in run.out


def test_what_a_nested_check_masks_stays_masked(project):
    private = mentions("private", checks={"facts": {"expect": {"mail": {"extractor": "email", "absent": True}}}})
    run = project.judge(rubric(2, private, mentions("oars")), "Write to ida@harbour.example about it.")
    assert run.code == 1
    assert "ida@harbour" not in run.said + json.dumps(run.lines)


def test_a_file_may_have_a_bom_notes_and_other_rubrics_that_this_case_could_not_load(project):
    other = {"name": "other", **rubric(1, mentions("x", checks={"grounding": {"fields": ["a"]}}))["rubric"]}
    ours = {"name": "ours", "owner": "support", **rubric(1, mentions("oars", note="since May"))["rubric"]}
    files = {"rubrics.json": "\ufeff" + json.dumps([other, ours])}
    run = project.judge({"rubric": {"file": "rubrics.json", "rubric": "ours"}}, "Oars.", "Sails.", files=files)
    assert run.statuses == ["pass", "fail"]


def test_explain_shows_every_guideline(project):
    project.judge(rubric(1, mentions("oars"), mentions("sails")), "Oars.")
    said = project.gate("explain", ".").out
    assert '"Mentions oars" is met' in said
    assert '"Mentions sails" is not met' in said
    assert 'oars: "oars" occurs' in said


def test_mistakes_are_errors_as_the_case_loads(project):
    oars = mentions("oars")
    sound = {"name": "r", **rubric(1, oars)["rubric"]}
    from_file = {"rubric": {"file": "rubrics.json"}}
    mistakes = {
        "it needs 2 and gives at most 1": (rubric(2, oars), None),
        "cannot be failed": (rubric(0, oars), None),
        "has no guidelines": (rubric(1), None),
        "needs guidelines and min_score_to_pass": ({"rubric": {"guidelines": [oars]}}, None),
        "two guidelines have the id": (rubric(1, oars, oars), None),
        'correct_score cannot be "3"': (rubric(1, mentions("oars", "3")), None),
        "correct_score cannot be true": (rubric(1, mentions("oars", True)), None),
        'unknown check "regexp"': (rubric(1, mentions("a", checks={"regexp": None})), None),
        "there are no checks": (rubric(1, mentions("a", checks={})), None),
        "stability judges the whole": (rubric(1, mentions("a", checks={"stability": {"fields": ["a"]}})), None),
        "limits judges the whole": (rubric(1, mentions("a", checks={"limits": {"p95": {"ms": 9}}})), None),
        "mean nothing inside": (rubric(1, mentions("a", checks={"forbidden_phrases": {"severity": "warn"}})), None),
        "two rubrics named": (from_file, [sound, sound]),
        "is not a list of rubrics": (from_file, sound),
        "say which rubric": (from_file, [sound, sound | {"name": "s"}]),
        "rubrics.json:17": (from_file, [sound | {"min_score_to_pass": 9}]),
        "cannot be used together": ({"rubric": {"file": "rubrics.json", "min_score_to_pass": 1}}, [sound]),
    }
    for number, (checks, content) in enumerate(mistakes.values()):
        case = {"outputs_glob": "a.txt", "checks": checks}
        project.write({f"{number}/case.yml": case, f"{number}/a.txt": "Oars.", f"{number}/rubrics.json": content})
    run = project.run()
    assert (run.code, run.outputs) == (2, [])
    assert [message for message in mistakes if message not in run.out] == []
    assert all(finding["at"]["line"] > 1 for finding in run.findings)


def test_audit_finds_the_minimum_that_agrees_with_the_labels(project):
    texts = {"Oars and sails.": 1, "Sails, then oars.": 1, "Only oars.": 0, "A motor.": 0}
    rows = [{"output": text, "label": label} for text, label in texts.items()]
    checks = rubric(1, mentions("oars"), mentions("sails"))
    project.judge_rows(checks, rows, columns={"output": "output", "label": "label"})
    assert "best threshold is min_score_to_pass: 1.5 with 0 false passes" in project.gate("audit").out
