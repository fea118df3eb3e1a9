"""`gate run`: selection, the terminal, JUnit, the results file, and `gate report`."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.project import need, user_environment

CASE = """\
outputs_glob: outputs/*.json
source_file: source.txt
tags: [money]
checks:
  required_fields: {fields: [note]}
  grounding:
    numbers_in: [note]
"""


@pytest.fixture
def suite(project):
    for name, amount in (("good", "310"), ("refund", "130")):
        output = {"id": 1, "note": f"We returned ${amount} today."}
        project.write({f"{name}/case.yml": CASE if name == "refund" else CASE.replace("money", "other")})
        project.write({f"{name}/source.txt": "Dear Sam,\nyour $310 is on its way.\n", f"{name}/outputs/a.json": output})
    project.write({"refund/outputs/b.json": {"note": "Done."}})
    return project


def test_a_failure_reads_like_a_compilers(suite):
    run = suite.run("refund")
    assert run.code == 1
    lines = run.out.replace("\\", "/").strip().splitlines()
    assert re.match(r"FAIL grounding/\w+: \$130 is not in the source", lines[0])
    assert lines[1:6] == [
        "  output  refund/outputs/a.json:3  $.note",
        "    | We returned $130 today.",
        "    |             ^^^^",
        "  source  refund/source.txt:2",
        "    | your $310 is on its way.",
    ]
    assert "  rule    refund/case.yml:7  numbers_in: [note]" in lines
    assert lines[-1] == "FAILED  1 case, 2 outputs: 1 passed, 1 failed; pass rate 50%"


def test_the_rerun_line_runs_just_that_failure(suite):
    command = re.search(r"rerun +gate run (.*)", suite.run().out)[1]
    run = suite.run(*command.split())
    assert (run.code, len(run.checks)) == (1, 1)


def test_repeats_are_grouped_and_all_lists_them(project):
    run = project.judge({"regex": {"fields": {"a": "^x"}}}, *({"a": n} for n in range(10)))
    assert run.out.count("FAIL regex/") == 3
    assert "7 more like this; --all lists them" in run.out
    assert project.run("--all").out.count("FAIL regex/") == 10


@pytest.mark.parametrize(
    ("flags", "code", "outputs"),
    [
        (["--case", "good"], 0, 1),
        (["--tag", "money"], 1, 2),
        (["--check", "required_fields"], 0, 3),
        (["--id", "outputs/b.json"], 0, 1),
        (["--case", "refund", "--outputs", "outputs/b*"], 0, 1),
        (["--case", "refund", "--outputs", "good/outputs/*.json"], 0, 1),
    ],
)
def test_selection(suite, flags, code, outputs):
    run = suite.run(*flags)
    assert (run.code, len(run.outputs)) == (code, outputs)


@pytest.mark.parametrize("flag", ["--case", "--tag", "--check", "--id", "--outputs"])
def test_a_selection_that_matches_nothing_is_an_error(suite, flag):
    run = suite.run(flag, "nothing")
    assert run.code == 2
    assert f"{flag} nothing matches no" in run.said


def test_one_output_alone_cannot_pass_a_check_across_outputs(project):
    project.judge({"stability": {"fields": ["a"]}}, {"a": 1}, {"a": 2})
    run = project.run("--id", "outputs/0000.json")
    assert run.code == 2
    assert "the selected checks compare outputs, and --id leaves them nothing" in run.said


@pytest.mark.parametrize(
    ("env", "flags", "coloured"),
    [
        ({}, [], False),
        ({"FORCE_COLOR": "0"}, [], True),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, [], False),
        ({"NO_COLOR": "1"}, ["--color"], True),
    ],
)
def test_colour(suite, env, flags, coloured):
    out = suite.run(*flags, env=env).out
    assert ("\x1b[" in out) == coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", out) == suite.run().out


def test_a_long_run_on_a_terminal_shows_progress(project):
    need(os.name == "posix", "needs a pseudo-terminal")
    import pty

    slow = "import time\ndef slow(record):\n    time.sleep(0.001)\n"
    project.write({"slow.py": slow, "log.jsonl": [{"pad": "x" * 4000}] * 900})
    project.write({"case.yml": {"outputs_glob": "log.jsonl", "checks": {"python": {"function": "slow.py:slow"}}}})
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "aiqg_plus", "run", "--jobs", "1"]
    done = subprocess.run(
        command, cwd=project.path, stderr=theirs, stdout=subprocess.PIPE, env=user_environment(TERM="xterm")
    )
    assert b"Checking" in os.read(ours, 65536)
    assert b"Checking" not in done.stdout


HOSTILE = "\x1b[2J\x00 [red]x[/] <b>&\r\n::error::owned ##[error]too \u202e \uffff"


@pytest.mark.parametrize("flags", [[], ["--all"], ["--color"]])
def test_recorded_text_stays_text(project, flags):
    project.judge_rows(
        {"snapshot": {"expected": {}}}, [{"id": HOSTILE, "output": {HOSTILE: HOSTILE}}], name=HOSTILE[2:]
    )
    run = project.run("--junit", "j.xml", *flags)
    assert run.code == 1
    assert "[red]x[/]" in run.out
    for text in (run.out, "".join(ElementTree.parse(project.path / "j.xml").getroot().itertext())):
        assert not re.search("\x1b\\[2J|\x00|\u202e|##\\[|::error", text)


def test_a_log_is_utf8_whatever_the_locale(project):
    project.judge({"regex": {"fields": {"a": "^x"}}}, {"a": "大阪"})
    run = project.run(env={"PYTHONIOENCODING": "cp1252"})
    assert run.code == 1
    assert "大阪" in run.out


def test_junit_has_a_named_timed_test_for_each_case_and_check(suite):
    suite.write({"broken/case.yml": "["})
    suite.run("--junit", "reports/junit.xml")
    root = ElementTree.parse(suite.path / "reports/junit.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["5", "1", "1"]
    assert all(node.get("name") and node.get("time") for node in [root, *root, *root.iter("testcase")])
    assert len({(test.get("classname"), test.get("name")) for test in root.iter("testcase")}) == 5
    failed = root.find(".//testcase[failure]")
    assert (failed.get("file"), failed.get("line")) == ("refund/outputs/a.json", "3")
    assert "$130" in failed[0].get("message")
    assert "your $310 is on its way." in failed[0].text


def test_the_results_file_holds_a_line_an_output_and_never_the_row(project):
    rows = [{"id": 7, "output": {"a": 1}, "private": "canary"}, {"id": 3, "output": {}, "private": "canary"}]
    header, first, second, last = project.judge_rows({"required_fields": {"fields": ["a"]}}, rows).lines
    assert header == {"format": 2, "version": "0.2.0"}
    assert first["checks"] == [{"check": "required_fields", "status": "pass", "findings": []}]
    assert (first["id"], second["id"], second["status"], last["summary"]["exit_code"]) == ("7", "3", "fail", 1)
    assert "canary" not in json.dumps([first, second, last])


def test_what_an_absent_fact_matched_is_masked_in_every_report_and_check(project):
    checks = {"facts": {"expect": {"leak": {"extractor": "email", "absent": True}}}, "regex": {"fields": {"a": "^x"}}}
    checks |= {"stability": {"fields": ["a"]}, "snapshot": {"expected": {}}}
    project.judge(
        checks,
        {"a": "Ask quill.fenn@example.org"},
        {"a": "." * 62 + " quill.fenn@example.org"},
        '{"a": quill.fenn@example.org',
    )
    for flags in ([], ["--check", "regex"]):
        run = project.run("--junit", "j", "--html", "h", "--markdown", "m", *flags)
        files = "".join((project.path / name).read_text("utf-8") for name in ("j", "h", "m", ".results"))
        assert run.code == 1
        assert "quill" not in run.said + files + project.gate("explain", ".").said


def test_a_secret_is_masked_in_the_source_of_another_output_too(project):
    checks = {"facts": {"expect": {"leak": {"extractor": "email", "absent": True}}}, "limits": {"max_words": 2}}
    project.judge(checks, "Too many words here.", source="Write to quill.fenn@example.org.")
    project.run("--html", "h")
    page = (project.path / "h").read_text("utf-8")
    assert "Write to" in page
    assert "quill" not in page


def test_masking_does_not_make_different_values_agree(project):
    checks = {"facts": {"expect": {"n": {"extractor": "number", "absent": True}}, "severity": "warn"}}
    assert project.judge({**checks, "stability": {"fields": ["a"]}}, {"a": "41"}, {"a": "14"}).failing == {"stability"}


@pytest.mark.parametrize(
    "target", ["refund/case.yml", "refund/source.txt", "refund/outputs/a.json", "good/../good/case.yml"]
)
@pytest.mark.parametrize("flag", ["--results", "--html"])
def test_a_report_may_not_replace_an_input(suite, flag, target):
    before = (suite.path / target).read_bytes()
    run = suite.gate("run", flag, target)
    assert (run.code, (suite.path / target).read_bytes()) == (2, before)
    assert "would be overwritten" in run.said


def test_a_report_that_cannot_be_written_is_exit_2_and_the_others_say_so(suite):
    run = suite.run("good", "--junit", "good")
    assert (run.code, run.lines[-1]["summary"]["exit_code"]) == (2, 2)


class TestReport:
    def test_it_gives_the_same_verdict_and_reports_as_the_run(self, suite):
        run = suite.gate("run", "--results", "r.out", "--junit", "run.xml")
        report = suite.gate("report", "r.out", "--junit", "report.xml", "--results", "again.out")
        assert (report.code, report.out) == (run.code, run.out)
        for one, other in (("run.xml", "report.xml"), ("r.out", "again.out")):
            assert (suite.path / one).read_bytes() == (suite.path / other).read_bytes()

    def test_shards_merge_into_the_unsharded_run(self, suite):
        suite.write({"third/case.yml": "["})
        suite.gate("run", "--results", "whole.out")
        codes = [suite.gate("run", "--shard", f"{n}/4", "--results", f"{n}.out").code for n in (1, 2, 3, 4)]
        assert codes == [0, 1, 2, 0]
        assert suite.gate("report", "3.out", "1.out", "4.out", "2.out", "--results", "merged.out").code == 2
        assert (suite.path / "merged.out").read_bytes() == (suite.path / "whole.out").read_bytes()

    @pytest.mark.parametrize(
        ("files", "words"),
        [
            (["1"], "2/2 is missing"),
            (["1", "1", "2"], "twice"),
            (["1", "other"], "same run"),
            (["1", "2", "all"], "same run"),
            (["all", "all"], "also in"),
        ],
    )
    def test_a_missing_doubled_or_foreign_shard_is_an_error(self, suite, files, words):
        for name, flags in (("1", "--shard 1/2"), ("2", "--shard 2/2"), ("other", "good --shard 2/2"), ("all", "")):
            suite.gate("run", *flags.split(), "--results", name)
        run = suite.gate("report", *files)
        assert run.code == 2
        assert words in run.said

    @pytest.mark.parametrize("command", [["report"], ["run", "--baseline"]])
    @pytest.mark.parametrize(
        ("damage", "words"),
        [
            (lambda lines: lines[:-1], "cut off"),
            (lambda lines: [*lines[:-1], lines[-1][:40]], "cut off"),
            (lambda lines: ['{"format": 3, "version": "9"}', *lines[1:]], "upgrade gate"),
            (lambda lines: ['{"results": []}'], "not a results file"),
            (lambda lines: [], "not a results file"),
            (lambda lines: [lines[0], "{oops", *lines[1:]], "r.out:2"),
        ],
    )
    def test_a_damaged_file_is_refused_by_name(self, suite, command, damage, words):
        suite.gate("run", "--results", "r.out")
        suite.write({"r.out": "\n".join(damage((suite.path / "r.out").read_text("utf-8").splitlines()))})
        run = suite.gate(*command, "r.out")
        assert run.code == 2
        assert words in run.said
        assert "r.out" in run.said

    def test_a_file_with_a_failure_cut_out_is_no_pass(self, suite):
        suite.gate("run", "--results", "r.out")
        lines = (suite.path / "r.out").read_text("utf-8").splitlines()
        suite.write({"r.out": "\n".join(line for line in lines if '"status":"fail"' not in line)})
        run = suite.gate("report", "r.out")
        assert run.code == 2
        assert "holds 2 outputs, and its summary counts 3" in run.said

    def test_a_summary_that_is_worse_than_its_lines_is_no_pass(self, project):
        line = {"case": "c", "id": "a", "status": "pass", "checks": []}
        project.write({"r.jsonl": [{"format": 1, "version": "0.1.0"}, line, {"summary": {"exit_code": 1}}]})
        run = project.gate("report", "r.jsonl")
        assert run.code == 2
        assert "the summary says exit 1" in run.said

    def test_a_compressed_file_serves_as_well(self, suite):
        suite.gate("run", "--results", "r.jsonl.gz")
        run = suite.gate("report", "r.jsonl.gz")
        assert run.code == 1
        assert "FAIL grounding/number: $130" in run.said
        assert suite.gate("run", "--baseline", "r.jsonl.gz").code == 0

    def test_a_file_with_only_the_required_keys_opens(self, project):
        found = {"code": "missing", "path": "a", "message": "a is missing"}
        check = {"check": "required_fields", "status": "fail", "findings": [found]}
        line = {"case": "c", "id": "outputs/0000.json", "status": "fail", "checks": [check]}
        project.write({"old.jsonl": [{"format": 1, "version": "0.1.0"}, line, {"summary": {"exit_code": 1}}]})
        run = project.gate("report", "old.jsonl")
        assert run.code == 1
        assert "FAIL required_fields/missing: a is missing" in run.said
        project.judge({"required_fields": {"fields": ["a"]}}, {}, name="c")
        assert project.run("--baseline", "old.jsonl").code == 0
