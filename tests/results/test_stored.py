"""What a released gate stored still opens, whole. Never regenerate a folder of `stored/`: add one for a new format."""

import shutil

import pytest

from tests.support.project import ROOT


@pytest.fixture(params=sorted((ROOT / "tests/stored").glob("format-*")), ids=lambda folder: folder.name)
def stored(request, project):
    # Only the format of results has changed so far.
    shutil.copytree(ROOT / "tests/stored/format-1/capitals", project.path / "capitals")
    shutil.copytree(request.param, project.path, dirs_exist_ok=True)
    return project


def test_the_case_replays_its_recording_snapshot_and_verdicts(stored):
    run = stored.run()
    assert (run.statuses, run.failing) == (["pass", "pass", "fail", "fail"], {"required_fields"})
    assert "0 calls would be made" in stored.gate("record", "--dry-run", "--allow-code").out


def test_the_results_report_and_serve_as_a_baseline(stored):
    report = stored.gate("report", "results.jsonl")
    assert (report.code, report.out) == (1, stored.run().out)
    assert stored.run("--baseline", "results.jsonl").code == 0


def test_accepted_findings_keep_their_reasons(project):
    shutil.copytree(ROOT / "tests/stored/format-1/capitals", project.path / "capitals")
    run = project.run("--baseline", ROOT / "tests/stored/format-2/results.jsonl")
    assert [finding.get("reason") for finding in run.findings] == ["Not recorded yet", None]


def test_the_history_is_read(stored):
    (earlier,) = (stored.path / "history").iterdir()
    assert stored.gate("report", earlier).code == 1
    stored.run("--history", "history", "--html", "report.html")
    assert f"{earlier.name[:4]}-{earlier.name[4:6]}-{earlier.name[6:8]} {earlier.name[9:11]}:" in (
        stored.path / "report.html"
    ).read_text("utf-8")


def test_all_of_it_can_be_made_anew_from_the_case_alone(stored):
    for name in ("outputs.jsonl", "judge.verdicts", "shape.json"):
        (stored.path / "capitals" / name).unlink()
    assert stored.gate("record", "--allow-code").code == 0
    assert stored.gate("snapshot", "--update", ".", "--id", "peru").code == 0
    assert stored.run().failing == {"required_fields"}
