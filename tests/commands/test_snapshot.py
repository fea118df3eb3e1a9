"""`gate snapshot --update` and `gate run --update-snapshots`."""

import json

import pytest

CHECKS = {"snapshot": {"file": "gold.json", "ignore": ["at"]}, "required_fields": {"fields": ["sum"]}}


def gold(project, name="gold.json"):
    return json.loads((project.path / name).read_text("utf-8"))


def test_a_snapshot_is_created_and_then_holds(project):
    assert project.judge(CHECKS, {"sum": 1, "at": 1}, {"sum": 1, "at": 2}).code == 2
    assert "Created gold.json" in project.gate("snapshot", "--update", ".").out
    assert (gold(project), project.run().code) == ({"sum": 1, "at": 1}, 0)
    assert "Unchanged gold.json" in project.gate("snapshot", "--update", ".").out


def test_an_update_shows_what_changed_and_the_run_follows(project):
    project.judge(CHECKS, {"sum": 2}, files={"gold.json": {"sum": 1}})
    run = project.run("--update-snapshots")
    assert (run.code, run.statuses) == (0, ["pass"])
    assert "sum is 2; it was 1" in run.out


@pytest.mark.parametrize("other", [{"sum": 3}, {"total": 2}, "not json"])
def test_outputs_that_disagree_or_fail_need_an_id(project, other):
    project.judge(CHECKS, {"sum": 2}, other, files={"gold.json": {"sum": 1}})
    run = project.gate("snapshot", "--update", ".")
    assert (run.code, gold(project)) == (2, {"sum": 1})
    assert "--id" in run.said
    assert project.run("--update-snapshots").code == 2
    assert project.gate("snapshot", "--update", ".", "--id", "outputs/0000.json").code == 0
    assert gold(project) == {"sum": 2}


def test_each_output_gets_its_own_file_by_stem(project):
    project.judge({"snapshot": {"file": "gold/{stem}.json"}}, {"sum": 1}, {"sum": 2})
    assert project.run("--update-snapshots").code == 0
    assert gold(project, "gold/0001.json") == {"sum": 2}


@pytest.mark.parametrize("env", [{"CI": "True"}, {"CI": "1"}, {"GITHUB_ACTIONS": "true"}, {"CI": "woodpecker"}])
def test_approval_is_refused_in_ci(project, env):
    project.judge(CHECKS, {"sum": 2}, files={"gold.json": {"sum": 1}})
    assert project.gate("snapshot", "--update", ".", env=env).code == 2
    assert project.run("--update-snapshots", env=env).code == 2
    assert gold(project) == {"sum": 1}


def test_with_nothing_to_update_the_checks_still_run(project):
    project.judge({"required_fields": {"fields": ["sum"]}}, {})
    run = project.run("--update-snapshots")
    assert run.code == 1
    assert "FAIL required_fields/missing" in run.said
    run = project.gate("snapshot", "--update", ".")
    assert run.code == 2
    assert "no selected case has a snapshot file" in run.said


@pytest.mark.parametrize("file", ["outputs/0000.json", "source.txt", "case.yml"])
def test_a_snapshot_may_not_replace_an_input(project, file):
    project.judge({"snapshot": {"file": file}}, {"sum": 1}, source="Sum 1")
    before = (project.path / file).read_bytes()
    assert project.gate("snapshot", "--update", ".").code == 2
    assert (project.path / file).read_bytes() == before


def test_outputs_that_fail_a_check_across_them_are_not_approved(project):
    checks = {"snapshot": {"file": "gold.json", "ignore": ["b"]}, "stability": {"fields": ["b"]}}
    project.judge(checks, {"a": 1, "b": 1}, {"a": 1, "b": 2})
    assert project.gate("snapshot", "--update", ".").code == 2
    assert not (project.path / "gold.json").exists()
    assert project.gate("snapshot", "--update", ".", "--id", "outputs/0000.json").code == 0
