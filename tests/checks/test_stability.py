import pytest


def judge_runs(project, values, groups=None, **options):
    rows = [{"output": {"v": value}} for value in values]
    rows = [{**row, "group": group} for row, group in zip(rows, groups, strict=True)] if groups else rows
    return project.judge_rows({"stability": {"fields": ["v"], **options}}, rows)


@pytest.mark.parametrize(
    ("values", "code"),
    [([1, 1.0], 0), ([None, None], 0), ([{"a": 1, "b": 2}, {"b": 2, "a": 1}], 0), ([1, True], 1), ([1, "1"], 1)],
)
def test_values_compare_as_json(project, values, code):
    run = judge_runs(project, values)
    assert (run.code, run.faults) == (code, {"stability/unstable"} if code else set())


def test_agreement_holds_in_each_group(project):
    assert judge_runs(project, "aaab", min_agreement=0.75).code == 0
    run = judge_runs(project, "aaaaab", "xxxxyy", min_agreement=0.75)
    assert run.code == 1
    assert "v varies in the group y: " in run.out


def test_min_pass_rate_is_the_share_of_stable_groups(project):
    assert judge_runs(project, "aabbccde", "11223344", min_pass_rate=0.75).code == 0
    run = judge_runs(project, "aabbccde", "11223344", min_pass_rate=0.8)
    assert run.code == 1
    assert "FAIL stability/unstable: v varies in the group 4" in run.out


def test_nothing_to_compare_is_an_error(project):
    runs = [
        judge_runs(project, "a"),
        judge_runs(project, "aa", "xy"),
        project.judge({"stability": {"fields": ["v"]}}, {}),
    ]
    for run in runs:
        assert run.code == 2
        assert "stability has no two outputs to compare" in run.out


def test_rows_without_a_group_are_not_runs_of_one_input(project):
    run = judge_runs(project, "aabb", ["x", "x", None, ""])
    assert run.statuses == ["pass", "pass", "error", "error"]


def test_the_rate_must_hold_for_a_value_with_one_group(project):
    rows = [{"output": {"v": v}, "group": g, "team": t} for v, g, t in zip("aabbcd", "112233", "xxxxyy", strict=True)]
    run = project.judge_rows({"stability": {"fields": ["v"], "per": "team", "min_pass_rate": 0.5}}, rows)
    assert run.code == 1
    assert "where team is y: v varies" in run.out
    assert "6 passed; 1 case failing" in run.out


def test_an_absent_field_and_an_unreadable_output_fail(project):
    assert project.judge({"stability": {"fields": ["v"]}}, {}, {}).failing == {"stability"}
    run = project.judge({"stability": {"fields": ["v"]}}, {"v": 1}, "oops")
    assert (run.code, run.failing) == (1, {"json_parse"})
