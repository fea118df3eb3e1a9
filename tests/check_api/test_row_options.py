"""Options that come from the row, checks that apply to some rows, and a locale for each row."""

import json

import jsonschema
import pytest

BANNED = {"forbidden_phrases": {"phrases": {"$from": "banned"}}}


def test_each_row_is_judged_by_its_own_options_and_a_bad_one_is_placed(project):
    rows = [
        {"output": "A quiet flat.", "banned": ["cosy"]},
        {"output": "A cosy flat.", "banned": ["cosy"]},
        {"output": "A cosy flat.", "banned": "quiet"},
        {"output": "A cosy flat.", "baned": ["cosy"]},
        {"output": "A cosy flat.", "banned": {"word": "cosy"}},
        {"output": "A cosy flat.", "banned": "small, cosy"},
        {"output": "A cosy flat.", "banned": [" "]},
    ]
    run = project.judge_rows(BANNED, rows)
    assert run.statuses == ["pass", "fail", "pass", "error", "error", "error", "error"]
    assert [finding["at"]["line"] for finding in run.findings] == [2, 4, 5, 6, 7]
    assert 'did you mean "baned"?' in run.said
    assert "may be one item or several" in run.findings[3]["message"]


def test_a_spreadsheets_cells_are_read_as_the_option_wants(project):
    sheet = 'Reply,Most,Banned,Whole\nnew tyres fitted,3.0,"[""tyre""]",TRUE\nnew tyres fitted,2,tyre,false\n'
    checks = {
        "limits": {"max_words": {"$from": "most"}},
        "forbidden_phrases": {"phrases": {"$from": "banned"}, "whole_words": {"$from": "whole"}},
    }
    run = project.judge(checks, files={"log.csv": sheet}, outputs_glob="log.csv", columns={"output": "reply"})
    assert run.statuses == ["pass", "fail"]
    assert run.failing == set(checks)


def test_a_value_deep_in_an_option_and_a_users_own_option_come_from_the_row(project):
    own = "def short(record, *, most: int):\n    return len(record.text) <= most\n"
    checks = {
        "facts": {"expect": {"pin": {"extractor": "number", "expected": {"$from": "meta.pin"}, "absent": True}}},
        "python": {"function": "own.py:short", "most": {"$from": "most"}},
    }
    rows = [
        {"output": "Use 48213.", "meta": {"pin": 90417}, "most": 10},
        {"output": "Use 48213.", "meta": {"pin": 48213}, "most": 9},
        {"output": "Use 48213.", "meta": {}, "most": 9},
    ]
    run = project.judge_rows(checks, rows, files={"own.py": own})
    assert run.statuses == ["pass", "fail", "error"]
    assert run.failing == {"facts", "python"}
    assert "48213" not in run.said
    checks["facts"]["expect"]["code"] = {"extractor": "number", "expected": 77015, "absent": True}
    files = {"case.yml": json.dumps({"outputs_glob": "log.jsonl", "columns": {"output": "output"}, "checks": checks})}
    assert "77015" not in project.judge_rows(checks, rows, files=files).said


def test_a_check_inside_a_rubric_reads_and_masks_its_rows_value(project):
    fact = {"extractor": "number", "expected": {"$from": "pin"}, "absent": True}
    guideline = {"id": "safe", "description": "No PIN", "correct_score": 1, "incorrect_score": 0}
    rubric = {"guidelines": [guideline | {"checks": {"facts": {"expect": {"pin": fact}}}}], "min_score_to_pass": 1}
    run = project.judge_rows({"rubric": rubric}, [{"output": "Use 48213.", "pin": pin} for pin in (90417, 48213)])
    assert run.statuses == ["pass", "fail"]
    assert "48213" not in run.said


@pytest.mark.parametrize(
    ("checks", "said"),
    [
        ({"forbidden_phrases": {"phrases": {"$from": "banned"}, "feild": "a"}}, 'did you mean "field"?'),
        ({"forbidden_phrases": {"phrases": {"$from": "banned", "default": []}}}, "with no other key"),
        ({"expected_response": {"equals": {"$from": "output"}}}, "holds the output itself"),
        ({"limits": {"p95": {"ms": {"$from": "ms"}}}}, "p95 is needed for the whole case"),
        ({"forbidden_phrases": {"min_pass_rate": {"$from": "ms"}}}, "min_pass_rate is needed for the whole case"),
        ({"forbidden_phrases": {"when": {"ms": {"$from": "ms"}}}}, "when is needed for the whole case"),
        ({"snapshot": {"expected": "Hello.", "fields": {"$": {"tolerance": {"$from": "ms"}}}}}, "fields is needed"),
        ({"forbidden_phrases": {"when": {"queue": ["sales"]}}}, 'no row whose queue is ["sales"]'),
        ({"forbidden_phrases": {"when": {"queue": []}}}, "queue is empty"),
    ],
)
def test_what_cannot_work_is_an_error_in_the_case_file(project, checks, said):
    run = project.judge_rows(checks, [{"output": "Hello.", "banned": ["bye"], "ms": 3, "queue": "help"}])
    assert run.code == 2
    assert said in run.said
    assert "case.yml:" in run.said


def test_when_picks_rows_however_their_values_are_written(project):
    table = [
        ({"tier": "Gold. ", "open": True}, "fail"),
        ({"tier": 2.0, "open": "yes"}, "fail"),
        ({"tier": ["trial", "gold"], "open": "TRUE"}, "fail"),
        ({"tier": "gold", "open": False}, "pass"),
        ({"tier": "silver", "open": True}, "pass"),
        ({"open": True}, "pass"),
    ]
    checks = {"expected_response": {"contains": ["manager"], "when": {"tier": ["gold", 2], "open": True}}}
    run = project.judge_rows(checks, [{"output": "Noted.", **cells} for cells, _ in table])
    assert run.statuses == [status for _, status in table]
    assert "3 of 3 outputs" in run.said
    assert "SKIP expected_response" in project.gate("explain", ".", "--id", "log.jsonl:5").out


def test_an_unreadable_output_is_a_miss_only_where_the_check_may_apply(project):
    checks = {"required_fields": {"fields": ["vat"], "when": {"kind": "invoice"}}}
    rows = [{"output": '{"vat": 1}', "kind": "invoice"}, {"output": "Hello.", "kind": "chat"}]
    assert project.judge_rows(checks, [*rows, {"output": None, "kind": "chat"}]).code == 0
    checks["required_fields"]["when"] = {"output.kind": "invoice"}
    rows = [{"output": '{"kind": "invoice", "vat": 1}'}, {"output": '{"kind": "note"}'}, {"output": '{"kind": "invo'}]
    assert project.judge_rows(checks, rows).statuses == ["pass", "pass", "fail"]


def test_audit_takes_both(project):
    checks = {
        "regex": {"fields": {"$from": "patterns"}},
        "similarity": {"reference": "Room 12 is free.", "threshold": {"$from": "least"}, "when": {"kind": "room"}},
    }
    row = {"output": {"room": "Room 12 is free."}, "patterns": {"room": "free"}, "kind": "room", "least": 0.5, "ok": 1}
    rows = [row, row | {"kind": "desk"}, row | {"output": {"room": "Lunch is free."}, "ok": 0}]
    assert project.judge_rows(checks, rows, columns={"output": "output", "label": "ok"}).code == 1
    audit = project.gate("audit", ".")
    assert audit.code == 0, audit.said
    assert "similarity: 0 false passes of 1 bad, 0 false failures of 1 good" in audit.out


def test_each_row_is_read_in_its_own_locale(project):
    rows = [("en_GB", "2027-02-01"), ("en-US", "2027-02-01"), ("en_US", "2027-01-02"), ("", "2027-02-01"), ("qq", "")]
    run = project.judge_rows(
        {"grounding": {"fields": ["day"]}},
        [{"output": {"day": day}, "where": locale} for locale, day in rows],
        source="Collection on 01/02/2027.",
        columns={"output": "output", "locale": "where"},
        locale="fr_FR",
    )
    assert run.statuses == ["pass", "fail", "pass", "pass", "error"]
    assert "log.jsonl:5" in run.said


def test_editors_accept_both(project):
    validator = jsonschema.Draft7Validator(json.loads(project.gate("schema").out))
    fact = {"extractor": "number", "expected": {"$from": "n"}}
    assert validator.is_valid({"checks": BANNED | {"facts": {"expect": {"n": fact}, "when": {"kind": ["a", 1]}}}})
    assert not validator.is_valid({"checks": {"forbidden_phrases": {"phrases": {"from": "banned"}}}})
