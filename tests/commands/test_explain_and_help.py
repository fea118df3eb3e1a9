"""`gate explain`, `checks`, `schema`, help and completion."""

import json
import subprocess
import sys

import jsonschema
import pytest
import yaml

from aiqg_plus.checks.index import BUILT_IN
from aiqg_plus.cli import COMMANDS
from tests.support.project import ROOT, UNMEASURED, user_environment


def test_explain_shows_what_held_too(project):
    checks = {"grounding": {"fields": ["day", "sum"]}, "stability": {"fields": ["day"]}}
    project.judge(
        checks, {"day": "2027-03-09", "sum": 40}, {"day": "2027-03-09", "sum": 41}, source="9 March 2027\n$40"
    )
    run = project.gate("explain", ".")
    assert run.code == 0
    assert all(text in run.out for text in ("outputs/0001.json", "41", "9 March 2027", "source.txt:1", "  ok "))
    assert project.gate("explain", ".", "--id", "outputs/0000.json").out.startswith("PASS")
    assert project.gate("explain", ".", "--id", "nope").code == 2


def test_explain_names_why_an_output_cannot_be_read(project):
    project.judge({"required_fields": {"fields": ["a"]}}, '```json\n{"a": 1}\n```')
    assert "unwrap" in project.gate("explain", ".").out


def test_checks_lists_each_check_and_its_options(project):
    listing = project.gate("checks").out
    assert all(name in listing for name in BUILT_IN)
    assert "min_agreement" in project.gate("checks", "stability").out
    assert 'did you mean "regex"' in project.gate("checks", "regexp").err


def test_the_editor_schema_accepts_our_cases_and_refuses_mistakes(project):
    validator = jsonschema.Draft7Validator(json.loads(project.gate("schema").out))
    validator.check_schema(validator.schema)
    cases = [path for folder in ("cases", "examples", "aiqg_plus") for path in (ROOT / folder).rglob("case.yml")]
    assert cases
    for path in cases:
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8")), default=str)))
    for mistake in ({"checks": {"regx": {}}}, {"checks": {"regex": {"fields": {}, "sevrity": "warn"}}}, {"tgs": []}):
        assert not validator.is_valid(mistake)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(project, name):
    run = project.gate(name, "--help")
    assert run.code == 0
    assert f"Usage: gate {name}" in run.out


def test_the_shell_completes_commands_and_flags(project):
    def completions(words):
        env = {"_GATE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return project.gate(env=env).out.split()

    assert completions("gate ex") == ["plain,explain"]
    assert completions("gate run --jun") == ["plain,--junit"]
    assert completions("gate checks sta") == ["plain,stability"]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], "yaml msgspec rich"),
        (["run"], "rich rapidfuzz jsonschema jsonschema_rs regex multiprocessing babel sqlite3 importlib.metadata"),
    ],
)
def test_only_what_is_needed_is_imported(project, arguments, unwanted):
    project.judge({"required_fields": {"fields": ["a"]}}, {"a": 1})
    command = [sys.executable, "-X", "importtime", "-m", "aiqg_plus", *arguments]
    log = subprocess.run(
        command, cwd=project.path, env=user_environment(**UNMEASURED), capture_output=True, text=True
    ).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint(unwanted.split())
