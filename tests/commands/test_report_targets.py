"""A report replaces only an earlier report of its kind, or an empty file."""

import os
import subprocess
import sys

import pytest

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.report_targets import refuse_other_files
from tests.support.project import need, user_environment

NEEDS_TITLE = "outputs_glob: a.json\nchecks: {required_fields: {fields: [title]}}\n"
SUITE = {"bad/case.yml": NEEDS_TITLE, "bad/a.json": {}, "good/case.yml": NEEDS_TITLE, "good/a.json": {"title": 1}}
# How version 0.1.0 began each.
RELEASED = {
    "junit": "<?xml version='1.0' encoding='utf-8'?>\n<testsuites name=\"gate\" tests=\"1\"",
    "html": '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>PASSED · good · gate</title>',
    "markdown": "<!-- gate report -->\n## ✅ gate: PASSED",
    "results": '{"format":1,"version":"0.1.0"}\n',
}
OTHERS = ["def answer(): ...", '<?xml version="1.0"?><testsuites name="pytest tests">', "<!doctype html><title>Shop"]


@pytest.mark.parametrize("kind", RELEASED)
def test_only_its_own_kind_or_an_empty_file_may_be_replaced(tmp_path, kind):
    path = tmp_path / "target"
    for text in ["", *RELEASED.values(), *OTHERS, " " * 10_000 + "notes"]:
        path.write_text(text, "utf-8")
        if text in ("", RELEASED[kind]):
            refuse_other_files({kind: str(path)})
        else:
            with pytest.raises(GateError, match="not an earlier"):
                refuse_other_files({kind: str(path)})


def test_a_second_run_replaces_the_first_ones_reports(project):
    project.write(SUITE)
    flags = ("--junit", "j", "--html", "h", "--markdown", "m", "--results", "r.jsonl.gz")
    assert [project.gate("run", name, *flags).code for name in ("bad", "good")] == [1, 0]
    assert project.gate("report", "r.jsonl.gz").code == 0


def test_a_glob_after_a_flag_destroys_nothing(project):
    project.write(SUITE)
    for name in ("bad", "good"):
        project.gate("run", name, "--results", f"{name}.jsonl")
    failing = (project.path / "bad.jsonl").read_bytes()
    assert project.gate("run", "--junit", "bad/case.yml", "good/case.yml").code == 2
    assert project.gate("report", "--results", "bad.jsonl", "good.jsonl").code == 2
    assert (project.path / "bad/case.yml").read_text() == NEEDS_TITLE
    assert (project.path / "bad.jsonl").read_bytes() == failing
    assert [project.gate("report", "--results", "all", "bad.jsonl", "good.jsonl").code for _ in range(2)] == [1, 1]
    assert project.gate("report", "good.jsonl", "--results", "all").code == 0


@pytest.mark.parametrize("earlier", ["", "an earlier step\n"])
def test_the_log_behind_standard_output_is_kept(project, earlier):
    need(os.path.exists("/dev/stdout"), "needs /dev/stdout")
    project.write({**SUITE, "ci.log": earlier})
    with open(project.path / "ci.log", "ab") as log:
        command = [sys.executable, "-m", "aiqg_plus", "run", "good", "--markdown", "/dev/stdout"]
        done = subprocess.run(command, cwd=project.path, env=user_environment(), stdout=log, stderr=log, check=False)
    assert done.returncode == 2
    assert (project.path / "ci.log").read_text().startswith(f"{earlier}ERROR")
