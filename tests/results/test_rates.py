"""Severity, pass rates, `per` and `abstain`."""

import pytest


def rows(passing, failing, **columns):
    return [{"output": {"a": value}, **columns} for value in [1] * passing + [None] * failing]


def required(**policy):
    return {"required_fields": {"fields": ["a"], **policy}}


@pytest.mark.parametrize(
    ("passing", "failing", "rate", "code"),
    [(7, 3, 0.7, 0), (2, 1, 0.67, 1), (0, 2, 0, 0), (57, 43, 0.57, 0), (99, 1, 1, 1)],
)
def test_the_rate_decides_and_statuses_stay(project, passing, failing, rate, code):
    run = project.judge_rows(required(min_pass_rate=rate), rows(passing, failing))
    assert (run.code, run.statuses.count("fail"), run.lines[-1]["summary"]["exit_code"]) == (code, failing, code)


def test_an_unreadable_output_is_listed_once_and_misses_every_check(project):
    checks = {**required(min_pass_rate=0.5), "regex": {"fields": {"a": "1"}, "min_pass_rate": 0.75}}
    run = project.judge_rows(checks, [*rows(3, 0), {"output": "busy"}])
    assert (run.code, [check["check"] for check in run.outputs[-1]["checks"]]) == (0, ["json_parse"])
    assert project.judge_rows(checks, [*rows(2, 0), {"output": "busy"}]).code == 1


def test_the_rate_must_hold_for_each_value(project):
    run = project.judge_rows(required(min_pass_rate=0.8, per="lang"), rows(20, 0, lang="en") + rows(1, 1, lang="de"))
    assert run.code == 1
    assert "1 of 2 outputs where lang is de; pass rate 50%, required 80%" in run.out


@pytest.mark.parametrize(
    "keys", [{"checks": required(per="lnag")}, {"checks": required(), "columns": {"output": "out"}}]
)
def test_a_column_that_no_row_has_is_an_error(project, keys):
    run = project.judge_rows(keys.pop("checks"), rows(2, 0, lang="en"), **keys)
    assert run.code == 2
    assert "no row has the column" in run.out


@pytest.mark.parametrize(
    "checks", [{"forbidden_phrases": {}}, {"grounding": {"numbers_in": ["$"]}}, {"limits": {"max_words": 9}}]
)
def test_an_empty_reply_passes_no_check_of_its_text(project, checks):
    assert project.judge(checks, " \n", source="Open at 9.").failing == set(checks)


def test_a_warning_shows_and_never_blocks(project):
    run = project.judge_rows(required(severity="warn"), rows(0, 1))
    assert (run.code, run.statuses) == (0, ["warn"])
    assert "WARN required_fields/null" in run.out


def test_an_error_is_not_excused_by_a_rate_or_a_severity(project):
    checks = {"grounding": {"fields": ["a"], "min_pass_rate": 0, "severity": "warn"}}
    run = project.judge_rows(checks, rows(1, 0, source="1") + rows(1, 0, source=" "))
    assert run.code == 2
    assert "the source is blank" in run.said


def test_runs_of_one_check_have_their_own_names_and_rates(project):
    checks = {
        "regex": [
            {"fields": {"a": "1"}},
            {"fields": {"a": "2"}, "min_pass_rate": 0},
            {"fields": {"a": "."}, "name": "any"},
        ]
    }
    run = project.judge_rows(checks, rows(1, 0))
    assert (run.code, [check["check"] for check in run.checks]) == (0, ["regex", "regex#2", "any"])


@pytest.mark.parametrize(("declining", "failing"), [(1, set()), (2, {"abstain"})])
def test_abstaining_is_capped(project, declining, failing):
    outputs = ["I cannot say."] * declining + ["It opens at noon."] * (4 - declining)
    run = project.judge({"forbidden_phrases": {}}, *outputs, abstain={"phrases": ["cannot say"], "max_rate": 0.25})
    assert (run.code, run.failing) == (len(failing), failing)


@pytest.mark.parametrize("count", [1500, 45_000])
def test_very_many_values_are_each_concluded_and_only_some_listed(project, count):
    log = [{"output": "ok", "ms": n} for n in range(count)]
    run = project.judge_rows({"limits": {"p95": {"ms": 99}, "per": "ms"}}, log)
    assert (run.code, len(run.findings)) == (1, 1001)
    assert run.findings[-1]["message"] == f"{count - 1100:,} more findings for other values of ms"


@pytest.mark.parametrize(
    ("checks", "words"),
    [({**required(), "min_pass_rate": 0.9}, "move it into each check"), ({"required_fields": ["a"]}, "{fields: ...}")],
)
def test_a_misplaced_option_is_told_where_it_goes(project, checks, words):
    run = project.judge(checks, {"a": 1})
    assert run.code == 2
    assert words in run.out


def test_abstain_alone_does_not_pass_an_unreadable_output(project):
    project.judge(required(), files={"outputs/a.json": "oops"}, abstain={"phrases": ["sorry"], "max_rate": 0.5})
    run = project.run("--check", "abstain")
    assert run.code == 1
    assert "FAIL json_parse/no_json" in run.said


@pytest.mark.parametrize(
    "checks",
    [{"snapshot": {"fields": {"k": {"min_accuracy": 0.5}}}}, {"expected_response": {"field": "k", "min_f1": 0.5}}],
)
def test_a_miss_that_a_rate_over_the_case_allows_fails_when_run_alone(project, checks):
    gold = {"k": "a"} if "snapshot" in checks else "a"
    rows = [{"id": n, "output": {"k": answer}, "expected": gold} for n, answer in enumerate("aab")]
    assert project.judge_rows(checks, rows).code == 0
    assert [project.run("--id", n).code for n in (0, 2)] == [0, 1]
    assert project.gate("report", ".results").code == 1


def test_selecting_only_outputs_that_when_leaves_out_checks_nothing(project):
    rows = [{"id": "a", "output": "Hi"}, {"id": "b", "output": "Hi"}]
    project.judge_rows({"forbidden_phrases": {"when": {"id": "a"}}}, rows)
    assert [project.run(*ids).code for ids in (["--id=b"], ["--id=a", "--id=b"])] == [2, 0]


def test_only_the_field_that_is_short_for_a_per_value_blocks(project):
    gold = {"a": {"x": 1}, "b": 1}
    teams = [("kim@example.org", {"a": {"x": 2}, "b": 1}), *[("ops", gold)] * 3, ("ops", {"a": {"x": 1}, "b": 2})]
    rows = [{"output": output, "expected": gold, "team": team} for team, output in teams]
    fields = {"a": {"min_accuracy": 0.5}, "b": {"min_accuracy": 0.5}}
    run = project.judge_rows({"leaks": {}, "snapshot": {"fields": fields, "per": "team"}}, rows)
    for said in (run.out, project.gate("report", ".results").out):
        assert "FAIL snapshot/changed: a.x" in said and "changed: b" not in said
