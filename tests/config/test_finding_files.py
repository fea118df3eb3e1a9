"""No case or output is passed over in silence, and no odd file stops the run."""

import ntpath
import os
import subprocess
import sys
from unittest import mock

import pytest

from aiqg_plus.base import files
from tests.support.project import need, user_environment

CASE = "outputs_glob: '%s'\nchecks: {required_fields: {fields: [title]}}\n"
GOOD, BAD = {"title": "Oars"}, {"name": "Oars"}


def case(folder, output=GOOD, glob="*.json"):
    return {f"{folder}/case.yml": CASE % glob, f"{folder}/a.json": output}


def link(project, name, target):
    need(os.name != "nt", "needs symbolic links")
    (project.path / name).symlink_to(target)


def test_a_linked_case_is_run_once_and_a_link_upwards_adds_nothing(project):
    project.write(case("suite/own") | case("shared/linked", BAD) | case("apart"))
    for name, target in [("a", "own"), ("b", "../shared/linked"), ("c", "b"), ("up", ".."), ("loop", "loop")]:
        link(project, f"suite/{name}", target)
    link(project, "shared/linked/back", "../../suite")
    assert [(line["case"], line["status"]) for line in project.run("suite").outputs] == [("own", "pass"), ("b", "fail")]


def test_any_depth_follows_a_linked_folder_once(project):
    project.write({"case.yml": CASE % "runs/**/*.json", "runs/may/a.json": GOOD, "store/b.json": BAD})
    for name, target in [("latest", "may"), ("old", "../store"), ("up", ".."), ("may/self", ".")]:
        link(project, f"runs/{name}", target)
    assert [line["id"] for line in project.run().outputs] == ["runs/may/a.json", "runs/old/b.json"]


def test_a_misnamed_file_is_an_error_that_hides_no_other_case(project):
    names = ["Case.yml", "case.yml.txt", "case.YAML", "case.yml.yml"]
    project.write({f"{n}/{name}": CASE % "*.json" for n, name in enumerate(names)})
    need(not (project.path / "0/case.yml").exists(), "needs a file system that tells capitals apart")
    project.write(case("fine") | {"fine/case.yml.txt": "notes", "idle/case.yml.bak": "["})
    project.write(case("under/x") | {"under/Gate.yml": "tags: [a]"})
    project.write(case("two/x") | {"two/gate.yml": "", "two/gate.yaml": ""})
    run = project.run()
    assert (run.code, run.statuses, "6 cases with errors" in run.out) == (2, ["pass"], True)
    assert all(f'named "{name}"' in run.out for name in [*names, "Gate.yml"])
    assert "both gate.yml and gate.yaml" in run.out


def test_gate_yaml_is_read_like_gate_yml(project):
    project.write(case("c") | {"gate.yaml": "checks: {regex: {fields: {title: '^x'}}}"})
    assert project.run().failing == {"regex"}


def test_outputs_flag_names_the_file_that_was_meant(project):
    project.write(case("c") | {"c/o.json": GOOD, "o.json": BAD, "run1.json": GOOD, "run[1].json": BAD})
    codes = [project.run("c", "--outputs", name).code for name in ("./o.json", "./c/o.json", "run[1].json", "./a.json")]
    assert codes == [1, 0, 1, 0]
    both = project.run("c", "--outputs", "o.json")
    assert (both.code, "write ./o.json or ./c/o.json" in both.out) == (2, True)


def test_an_unmatched_id_is_an_error_in_a_shard_and_in_the_merge(project):
    project.write(case("a") | {"b/case.yml": CASE % "*.json", "b/b.json": GOOD})

    def codes(*ids):
        flags = [word for name in ids for word in ("--id", name)]
        shards = [project.gate("run", "--shard", f"{n}/2", "--results", f"{n}.jsonl", *flags).code for n in (1, 2)]
        return [*shards, project.gate("report", "1.jsonl", "2.jsonl").code]

    assert codes("a.json", "b.json") == [0, 0, 0]
    assert codes("a.json", "typo.json") == [2, 2, 2]


def test_the_merge_finds_an_unmatched_id_where_no_shard_could(project):
    project.write(case("a") | case("b"))
    for shard, away in ((1, "b"), (2, "a")):
        (project.path / away / "a.json").rename(project.path / "away")
        flags = ("--shard", f"{shard}/2", "--results", f"{shard}.jsonl", "--id", "a.json", "--id", "typo")
        assert project.gate("run", *flags).code == 0
        (project.path / "away").rename(project.path / away / "a.json")
    merged = project.gate("report", "1.jsonl", "2.jsonl")
    assert (merged.code, "--id typo matches no output" in merged.out) == (2, True)


def test_what_windows_and_spreadsheets_leave_in_a_folder_is_no_output(project):
    litter = ["desktop.ini", "Thumbs.db", "~$log.csv", ".~lock.log.csv#"]
    project.write({"case.yml": CASE % "out/*", "out/a.json": GOOD} | {f"out/{name}": "[" for name in litter})
    assert project.run().statuses == project.run("--outputs", "out/*").statuses == ["pass"]


def test_a_file_on_another_drive_keeps_its_whole_path():
    with mock.patch.object(files, "os", mock.Mock(path=ntpath, sep="\\")):
        name = files.relative(r"D:\runs\a.json", r"C:\cases\refund")
        assert (name, files.Folder(r"C:\cases\refund").join(name)) == ("D:/runs/a.json", r"D:\runs\a.json")


def test_a_named_pipe_is_refused_wherever_a_file_is_expected(project):
    need(hasattr(os, "mkfifo"), "needs named pipes")
    project.write(case("defaults") | case("output") | case("linked") | case("log", glob="*.jsonl") | {"case/a": ""})
    for name in ("case/case.yml", "defaults/gate.yml", "output/b.json", "linked/pipe", "log/b.jsonl", "base"):
        os.mkfifo(project.path / name)
    link(project, "linked/b.json", "pipe")
    run = project.run()
    assert (run.code, run.out.count("it is a pipe or a device")) == (2, 5)
    assert project.gate("run", "output", "--baseline", "base").code == 2


def test_a_folder_whose_name_is_not_unicode_has_a_baseline(project):
    need(sys.platform == "linux", "needs a file system that allows such names")
    project.write(case(os.fsdecode(b"caf\xe9"), BAD))
    assert project.gate("run", "--results", "base.jsonl").code == 1
    assert project.gate("run", "--baseline", "base.jsonl").code == 0


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_changes_no_verdict(project, closed):
    need(os.name != "nt", "needs a POSIX shell")
    project.write(case("c", BAD))
    command = ["sh", "-c", f'"$0" -m aiqg_plus run --junit j.xml {closed}', sys.executable]
    done = subprocess.run(command, cwd=project.path, env=user_environment(), capture_output=True, check=False)
    assert (done.returncode, done.stderr, (project.path / "j.xml").exists()) == (1, b"", True)


def test_what_pasting_does_to_a_case_file_is_named(project):
    good = "outputs_glob: a.json\nchecks:\n  required_fields:\n    fields: [title]\n"
    pasted = [
        (good.replace("    fields", "\tfields"), 4, "indented with a tab"),
        (good.replace("  required", "\xa0\xa0required"), 3, "no-break"),
        (good.replace("    fields", "\xa0 \xa0 fields"), 4, "no-break"),
        (good.replace("glob: ", "glob:\xa0"), 1, "no-break"),
        (good.replace("[title]", "[title,\xa0name]"), 4, "no-break"),
        (f"```yaml\n{good}```\n", 1, "code fence"),
        (f"{good}```\n", 5, "code fence"),
        (good.replace("title", "“title”"), 4, "curly quotes"),
    ]
    project.write({f"{n}/case.yml": text for n, (text, _, _) in enumerate(pasted)})
    project.write({"kept/case.yml": good + "name: 10\xa0000 l’an\ntags: ['\xa0', \"“a”\"]\n", "kept/a.json": GOOD})
    run = project.run()
    said = [(finding["at"]["line"], finding["message"]) for finding in run.findings]
    assert [(line, cause) for (line, message), (_, _, cause) in zip(said, pasted, strict=True) if cause in message] == [
        (line, cause) for _, line, cause in pasted
    ]
    assert run.statuses == ["pass"]


@pytest.mark.parametrize("function", ["match", "search"])
def test_a_regex_in_jsonpath_has_the_time_limit(project, function):
    path = f"$.codes[?{function}(@, '([a-z]|[a-z0-9])+!')]"
    run = project.judge({"required_fields": {"fields": [path]}}, {"codes": ["ab!"]}, {"codes": ["a" * 60 + "-!"]})
    assert (run.statuses, "past the limit of 1 second" in run.out) == (["pass", "error"], True)
