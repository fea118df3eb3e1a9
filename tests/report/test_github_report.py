import re
from urllib.parse import unquote

from tests.support.project import Project

LOG = {"outputs_glob": "log.jsonl", "columns": {"id": "id", "output": "output"}}
PHRASES = {"forbidden_phrases": {"phrases": ["sorry"]}}


def on_github(project, *flags, **environment):
    """The run, and each command in its log as the runner would read it."""
    run = project.gate("run", *flags, env={"GITHUB_ACTIONS": "true", **environment})
    assert "##[" not in run.said
    commands = []
    for line in re.split("[\r\n]", run.said):
        if match := re.fullmatch(r"\s*::(\S+?)(?: (.*?))?::(.*)", line):
            properties = dict(map(unquote, pair.split("=", 1)) for pair in match[2].split(","))
            commands.append({"level": match[1], "message": unquote(match[3]), **properties})
    return run, commands


def write_log(project, *outputs, folder="bot", checks=PHRASES):
    rows = [{"id": f"r{n}", "output": output} for n, output in enumerate(outputs)]
    project.write({f"{folder}/case.yml": {**LOG, "checks": checks}, f"{folder}/log.jsonl": rows})


def test_a_finding_is_annotated_at_its_line_in_the_repository(project):
    write_log(project, "Done.", "100%0A sorry.", folder="app/a,b")
    run, (command,) = on_github(Project(project.path / "app"), GITHUB_WORKSPACE=str(project.path))
    assert (run.code, command["level"], command["file"], command["line"]) == (1, "error", "app/a,b/log.jsonl", "2")
    assert command["title"].startswith("a,b: forbidden_phrases/")
    assert "\n    | 100%0A sorry.\n" in command["message"]


def test_nothing_is_annotated_elsewhere(project):
    write_log(project, "sorry")
    assert "::error" not in project.gate("run", env={"GITHUB_STEP_SUMMARY": "summary.md"}).said
    assert not (project.path / "summary.md").exists()


def test_warnings_are_warnings_and_what_does_not_block_is_left_alone(project):
    write_log(project, "sorry", folder="known")
    project.gate("run", "--results", "base.jsonl")
    write_log(
        project, "sorry", folder="warned", checks={"forbidden_phrases": {"phrases": ["sorry"], "severity": "warn"}}
    )
    write_log(project, "sorry", "ok", checks={"forbidden_phrases": {"phrases": ["sorry"], "min_pass_rate": 0.5}})
    run, commands = on_github(project, "--baseline", "base.jsonl")
    assert (run.code, [(c["level"], c["file"]) for c in commands]) == (0, [("warning", "warned/log.jsonl")])


def test_a_rate_that_known_findings_miss_is_annotated_at_its_rule(project):
    rule = {"phrases": ["sorry"], "significance": 0.05, "min_pass_rate": 0.9}
    write_log(project, *["sorry", "ok"] * 5, checks={"forbidden_phrases": rule})
    project.gate("run", "--results", "base.jsonl")
    run, (command,) = on_github(project, "--baseline", "base.jsonl")
    assert (run.code, command["file"]) == (1, "bot/case.yml")
    assert "pass rate 50%, required 90%" in command["message"]


def test_ten_annotations_are_shared_among_the_cases_and_the_rest_counted(project):
    for n in range(12):
        write_log(project, "sorry", "Sorry", "SORRY", folder=f"case{n:02}")
    project.write({"last/case.yml": "checks: ["})
    run, (*errors, notice) = on_github(project)
    assert (run.code, errors[0]["file"], len({error["file"] for error in errors})) == (2, "last/case.yml", 10)
    assert (notice["level"], len(errors)) == ("notice", 10)
    assert "27 more findings" in notice["message"]


def test_recorded_text_gives_no_command(project):
    hostile = "sorry\n::add-mask::a\r  ::stop-commands::x ##[error]b \x1b[2J"
    case = {**LOG, "name": "::warning::" + hostile, "checks": PHRASES}
    project.write({"case.yml": case, "log.jsonl": [{"id": hostile + "x" * 9000, "output": hostile}]})
    run, (command,) = on_github(project)
    assert (command["level"], "\x1b" in run.said) == ("error", False)
    assert len(command["message"]) <= 4096


def test_the_summary_is_appended_within_githubs_limit(project):
    write_log(project, "So sorry.")
    summary = project.path / "summary.md"
    for room, has_verdict, has_findings in ((10_000, True, True), (200, True, False), (10, False, False)):
        summary.write_bytes(earlier := b"x" * (2**20 - room))
        run, commands = on_github(project, GITHUB_STEP_SUMMARY=str(summary))
        text = summary.read_bytes()
        assert (run.code, text.startswith(earlier), len(text) <= 2**20) == (1, True, True)
        assert (b"gate: FAILED" in text, b"So sorry." in text) == (has_verdict, has_findings)
    assert "1 MiB" in commands[-1]["message"]


def test_a_summary_out_of_reach_is_said_and_changes_no_verdict(project):
    write_log(project, "Done.")
    run, (notice,) = on_github(project, GITHUB_STEP_SUMMARY="absent/summary.md")
    assert run.code == 0
    assert "The step summary was not written" in notice["message"]
