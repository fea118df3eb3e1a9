"""`gate accept`, and `gate review` in a real terminal."""

import difflib
import os
import select
import shutil
import subprocess
import sys

import pytest

from tests.support.project import ROOT, user_environment

CHECKS = {"grounding": {"numbers_in": ["$"]}, "forbidden_phrases": {"phrases": ["sorry"]}}
ACCEPT = ("accept", ".", "--baseline", "base.out")


def record(project, outputs, checks=CHECKS):
    rows = [{"id": name, "output": text, "source": "It is 5 km."} for name, text in outputs.items()]
    project.judge_rows(checks, rows, name="trips")


def new_findings(project):
    run = project.run("--baseline", "base.out")
    assert run.code != 2, run.said
    findings = ((line["id"], f) for line in run.outputs for check in line["checks"] for f in check["findings"])
    return [(name, finding["code"]) for name, finding in findings if not finding.get("known")]


def baseline(project):
    return (project.path / "base.out").read_text("utf-8")


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-"]


def test_one_finding_of_a_hundred_is_accepted_and_every_report_has_its_reason(project):
    record(project, {f"r{n}": f"It is {100 + n} km." for n in range(100)})
    assert project.gate(*ACCEPT, "--id", "r7", "--reason", "The map is <b>old</b>").code == 0
    assert new_findings(project) == [(f"r{n}", "number") for n in range(100) if n != 7]
    flags = ("--junit", "j.xml", "--markdown", "r.md", "--html", "r.html")
    run = project.gate("run", "--baseline", "base.out", *flags)
    assert "(reason: The map is <b>old</b>)" in run.out
    junit, markdown, html = ((project.path / name).read_text("utf-8") for name in flags[1::2])
    assert "The map is <b>old</b>" in markdown
    assert all("The map is &lt;b&gt;old" in text for text in (junit, html))


def test_accepting_adds_one_line_and_changes_no_other(project):
    record(project, {"a": "It is 5 km.", "b": "It is 6 km."})
    project.gate("run", "--results", "base.out")
    before = baseline(project)
    record(project, {"new": "Sorry.", "a": "It is 7 km.", "b": "It is 6 km."})
    project.gate(*ACCEPT, "--id", "a", "--reason", "first")
    project.gate(*ACCEPT, "--id", "a", "--reason", "second")
    (line,) = changed_lines(before, baseline(project))
    assert line.startswith("+ ")
    assert "second" in line
    assert new_findings(project) == [("new", "phrase")]
    assert project.gate("report", "base.out").code == 1


def test_the_order_of_accepting_leaves_no_trace(project):
    record(project, {"a": "It is 7 km.", "b": "It is 6 km."})
    project.gate(*ACCEPT, "--id", "b")
    project.gate(*ACCEPT, "--id", "a")
    one_by_one = baseline(project)
    project.write({"base.out": ""})
    project.gate(*ACCEPT, "--id", "a", "--id", "b")
    assert baseline(project) == one_by_one


@pytest.mark.parametrize(
    ("flags", "left"), [(("--check", "grounding"), ["phrase"]), (("--match", "9 KM"), ["number", "phrase"])]
)
def test_it_can_be_narrowed(project, flags, left):
    record(project, {"a": "Sorry, it is 7 km or 9 km."})
    project.gate(*ACCEPT, "--id", "a", *flags)
    assert [code for _, code in new_findings(project)] == left


def test_an_accepted_finding_excuses_no_other_and_is_pruned_once_fixed(project):
    record(project, {"a": "It is 7 km.", "b": "It is 8 km.", "c": "It is 9 km."})
    project.gate(*ACCEPT, "--id", "a", "--id", "b", "--id", "c")
    record(project, {"a": "It is 70 km.", "b": "It is 5 km."})
    assert "no longer has: c" in project.run("--baseline", "base.out").out
    run = project.run("--baseline", "base.out", "--prune-baseline")
    assert "FIXED b " in run.out
    assert "Pruned 1 fixed finding and 1 vanished output" in run.out
    record(project, {"a": "It is 7 km.", "b": "It is 8 km."})
    assert new_findings(project) == [("b", "number")]


def test_renewing_the_baseline_keeps_the_reasons_that_still_apply(project):
    record(project, {"a": "It is 7 km.", "b": "It is 8 km."})
    project.gate(*ACCEPT, "--id", "a", "--reason", "stays")
    project.gate(*ACCEPT, "--id", "b", "--reason", "goes")
    record(project, {"a": "It is 7 km."}, {"misspelt": {}})
    project.gate("run", "--results", "base.out")
    assert "goes" in baseline(project)
    record(project, {"a": "It is 7 km.", "b": "It is 5 km."})
    project.gate("run", "--results", "base.out")
    assert "(reason: stays)" in project.run("--baseline", "base.out").out
    assert "goes" not in baseline(project)


def test_a_finding_across_outputs(project):
    record(project, {"a": "red", "b": "blue"}, {"stability": {"fields": ["$"]}})
    assert project.gate(*ACCEPT, "--whole-case").code == 0
    assert project.run("--baseline", "base.out").code == 0


@pytest.mark.parametrize("has_run", [False, True])
def test_with_significance_an_accepted_output_is_no_worse(project, has_run):
    checks = {"forbidden_phrases": {"phrases": ["sorry"], "significance": 0.05}}
    record(project, dict.fromkeys("abcde", "Fine."), checks)
    if has_run:
        project.gate("run", "--results", "base.out")
    record(project, dict.fromkeys("abcde", "Sorry."), checks)
    assert project.gate(*ACCEPT, "--id=a").code == project.gate(*ACCEPT, *(f"--id={n}" for n in "bcde")).code == 0
    assert project.run("--baseline", "base.out").code == 0


def test_a_baseline_of_format_1_takes_it_and_loses_nothing(project):
    shutil.copytree(ROOT / "tests/stored/format-1", project.path, dirs_exist_ok=True)
    (project.path / "results.jsonl").rename(project.path / "base.out")
    before = baseline(project)
    project.gate(*ACCEPT, "--id", "chad", "--reason", "disputed")
    assert [line[:14] for line in changed_lines(before, baseline(project))] == [
        '- {"format":1,',
        '+ {"format":2,',
        '+ {"accepted":',
    ]
    assert new_findings(project) == []


@pytest.mark.parametrize(
    ("command", "env", "said"),
    [
        ((*ACCEPT, "--id", "a"), {"CI": "true"}, "not accepted in CI"),
        (("review", *ACCEPT[1:]), {"GITHUB_ACTIONS": "true"}, "not accepted in CI"),
        (("review", *ACCEPT[1:]), {}, "needs a terminal"),
        (ACCEPT, {}, "either --id or --whole-case"),
        ((*ACCEPT, "--id", "a", "--id", "typo"), {}, "--id typo matches no output"),
        ((*ACCEPT, "--id", "fine"), {}, "no finding to accept"),
        (("accept", ".", "--baseline", "log.jsonl", "--id", "a"), {}, "not a results file"),
    ],
)
def test_what_is_refused_writes_nothing(project, command, env, said):
    record(project, {"a": "It is 7 km.", "fine": "It is 5 km."})
    log = (project.path / "log.jsonl").read_bytes()
    run = project.gate(*command, env=env)
    assert run.code == 2
    assert said in run.said
    assert not (project.path / "base.out").exists()
    assert (project.path / "log.jsonl").read_bytes() == log


def test_rows_without_ids_and_an_id_of_two_cases_are_refused(project):
    project.judge_rows({"forbidden_phrases": {"phrases": ["sorry"]}}, [{"output": "Sorry."}])
    assert "set columns.id" in project.gate(*ACCEPT, "--id", "log.jsonl:1").said
    case = {"outputs_glob": "a.txt", "checks": {"forbidden_phrases": {"phrases": ["sorry"]}}}
    project.write({"x/case.yml": case, "x/a.txt": "Sorry.", "y/case.yml": case, "y/a.txt": "Sorry."})
    assert "add --case" in project.gate(*ACCEPT, "--id", "a.txt").said


def review(project, *turns):
    """Run `gate review` in a terminal. Each turn is a text to wait for, and the keys to type then."""
    import pty
    import termios

    ours, its = pty.openpty()
    command = [sys.executable, "-m", "aiqg_plus", "review", "--baseline", "base.out"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), its)
    with subprocess.Popen(command, cwd=project.path, env=user_environment(NO_COLOR="1"), **streams) as process:
        try:
            for awaited, keys in turns:
                screen = b""
                # A single key is read once the terminal has left its line mode.
                while awaited.encode() not in screen or (len(keys) == 1 and termios.tcgetattr(its)[3] & termios.ICANON):
                    assert process.poll() is None or select.select([ours], [], [], 0)[0], screen
                    screen += os.read(ours, 65536) if select.select([ours], [], [], 0.02)[0] else b""
                os.write(ours, keys.encode())
            return process.wait(60)
        finally:
            process.kill()
            os.close(ours)
            os.close(its)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_review_accepts_with_a_reason_or_leaves(project):
    record(project, {"a": "It is 7 km.", "b": "It is 8 km.", "c": "Sorry.", "d": "It is 9 km."})
    turns = [("[1/4]", "a"), ("Reason", "A detour\n"), ("It is 8 km.", "s"), ("[3/4]", "a"), ("[A detour]", " \n")]
    assert review(project, *turns, ("[4/4]", "q"), ("Accepted 2 findings into base.out; 2 left", "")) == 0
    assert new_findings(project) == [("b", "number"), ("d", "number")]
    assert review(project, ("[1/2]", "a"), ("Reason", "Later\n"), ("[2/2]", "\x03")) == 130
    assert new_findings(project) == [("d", "number")]
    assert "(reason: A detour)" in project.run("--baseline", "base.out").out
