"""The Python API, the pytest plugin, and users' own checks."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

import aiqg_plus as gate
from aiqg_plus.checks.index import find_check
from tests.support.project import user_environment

GROUNDED = {"grounding": {"numbers_in": ["$"]}}


def test_every_public_name_exists():
    assert all(getattr(gate, name) is not None for name in gate.__all__)
    with pytest.raises(AttributeError):
        _ = gate.no_such_name


def test_run_gives_the_verdict_and_writes_reports(project, capsys):
    project.judge(GROUNDED, "It is 12 km.", "It is 21 km.", source="12 km")
    verdict = gate.run(project.path, junit=project.path / "j.xml")
    assert (verdict.exit_code, verdict.totals.failed, (project.path / "j.xml").exists()) == (1, 1, True)
    assert gate.run(project.path, ids="outputs/0000.txt").exit_code == 0
    assert capsys.readouterr().out == ""


def test_assertions_carry_the_terminals_messages(project):
    project.judge(GROUNDED, "It is 21 km.", source="12 km")
    with pytest.raises(AssertionError, match=r"21 km is not in the source[\s\S]*FAILED"):
        gate.assert_passes(project.path)
    project.write({"source.txt": ""})
    with pytest.raises(gate.GateError, match="blank"):
        gate.assert_passes(project.path)


def test_a_prepared_case_checks_outputs_in_memory(project):
    project.judge({**GROUNDED, "stability": {"fields": ["$"]}}, "x", source="12 km")
    checker = gate.Checker.from_case(project.path)
    right, wrong = checker.check_all(["It is 12 km.", "It is 21 km."])
    assert (bool(right), bool(wrong), wrong["grounding"].status) == (True, False, "fail")
    assert checker.check("It is 21 km.", source="21 km")
    right.assert_passed()
    wrong.assert_failed("grounding")
    with pytest.raises(AssertionError, match=r"\^\^"):
        wrong.assert_passed()
    with pytest.raises(AssertionError, match="expected a check to fail"):
        right.assert_failed()


def test_what_cannot_be_judged_raises():
    with pytest.raises(gate.GateError, match="source"):
        gate.check_output("It is 12 km.", GROUNDED)
    with pytest.raises(gate.GateError, match='did you mean "fields"'):
        gate.Checker({"regex": {"feilds": {}}})
    with pytest.raises(gate.GateError, match="no outputs"):
        gate.Checker({"forbidden_phrases": {}}).check_all([])


def test_python_values_are_read_as_a_recording_would_be():
    @dataclass
    class Order:
        items: tuple
        total: float

    checker = gate.Checker({"required_fields": {"fields": ["items.1", "total"]}})
    assert checker.check(Order(("a", "b"), 2.5))
    assert checker.check('{"items": [1, 2], "total": 0}')
    checker.check(Order(("a", "b"), float("nan"))).assert_failed("json_parse")
    assert not checker.check(None)


def test_further_columns_and_provider_responses():
    checker = gate.Checker({"limits": {"max": {"ms": 50}}, "expected_response": {}}, envelope="auto")
    reply = {"object": "chat.completion", "choices": [{"message": {"content": "Graz"}, "finish_reason": "stop"}]}
    assert checker.check(reply, expected="Graz", ms=20)
    checker.check(reply, expected="Graz", ms=90).assert_failed("limits")


def test_scores():
    source = "The mill grinds rye. It opens at 9 AM."
    assert gate.score_claims("The mill grinds rye.", source).details["decision"] == "ACCEPT"
    assert gate.score_claims("It opens at 11 AM.", source).details["decision"] == "REFUSE"
    talk = [{"role": "user", "content": "Who am I?"}, {"role": "assistant", "content": "You are Noor."}]
    assert gate.score_retention(talk, {"name": "Noor", "city": "Graz"}).score == 0.5
    checked = gate.check_output("Noor", {"retention": {"facts": {"name": "Noor"}}})
    checked.assert_score("retention", 1)
    with pytest.raises(AssertionError, match=r"scored 1\.0, expected at least 2"):
        checked.assert_score("retention", at_least=2)


def test_pytest_collects_cases_on_request(project):
    for name, output in (("good", {"a": 1}), ("bad", {})):
        project.write({f"{name}/case.yml": "outputs_glob: a.json\nchecks: {required_fields: {fields: [a]}}"})
        project.write({f"{name}/a.json": output})

    def pytest_says(*flags):
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *flags]
        return subprocess.run(command, cwd=project.path, env=user_environment(), capture_output=True, text=True).stdout

    assert "no tests ran" in pytest_says()
    said = pytest_says("--gate")
    assert "1 failed, 1 passed" in said
    assert "FAIL required_fields/missing: a is missing" in said


OWN = """
import sys
from aiqg_plus import FieldPath, Finding, Outcome

def short(record, *, field: FieldPath, most: int = 3):
    for where, value in record.select(field):
        if len(value) > most:
            yield f"{where} is too long"

def scored(record):
    return Outcome([Finding("low", "too low")] if record.data["a"] == "long" else [], score=0.5)

def boolean(record):
    return record.data["a"] != "long"

def number(record):
    return 0.2

def raises(record):
    return record.data["nope"]

def exits(record):
    sys.exit(0)

def escapes(record):
    raise BaseException("as pytest.fail does")

def unscored(record):
    return Outcome(score=float("nan"))

def loose(record):
    return Outcome(["no Finding"])
"""


@pytest.mark.parametrize(
    ("name", "options", "statuses"),
    [
        ("short", {"field": "a"}, ["pass", "fail"]),
        ("short", {"field": "a", "most": 9}, ["pass", "pass"]),
        ("scored", {}, ["pass", "fail"]),
        ("boolean", {}, ["pass", "fail"]),
        ("number", {}, ["error", "error"]),
        ("exits", {}, ["error", "error"]),
        ("escapes", {}, ["error", "error"]),
        ("unscored", {}, ["error", "error"]),
        ("loose", {}, ["error", "error"]),
    ],
)
def test_a_users_function_is_a_check(project, name, options, statuses):
    checks = {"python": {"function": f"own.py:{name}", **options}}
    assert project.judge(checks, {"a": "ok"}, {"a": "long"}, files={"own.py": OWN}).statuses == statuses


def test_a_check_that_raises_is_an_error_with_its_own_traceback(project):
    run = project.judge({"python": {"function": "own.py:raises", "min_pass_rate": 0}}, {}, files={"own.py": OWN})
    assert run.code == 2
    assert 'own.py", line 20, in raises' in run.out
    assert "KeyError: 'nope'" in run.out
    assert "aiqg_plus" not in run.out.replace(str(project.path), "")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"function": "own.py:shrot"}, 'did you mean "short"'),
        ({"function": "own.py:short", "field": "a", "mots": 1}, 'did you mean "most"'),
        ({"function": "own.py:short"}, '"field" is missing'),
        ({"function": "own.py"}, "FILE.py:function"),
        ({"function": "bad.py:f"}, "SyntaxError"),
    ],
)
def test_a_users_check_is_validated_as_the_case_loads(project, options, words):
    run = project.judge({"python": options}, {}, files={"own.py": OWN, "bad.py": "def ("})
    assert run.code == 2
    assert words in run.out


def test_another_package_adds_a_check_by_entry_point(project):
    module = (
        'def shouting(record, *, most: int = 0):\n    """No shouting."""\n    return record.text.count("!") <= most\n'
    )
    project.write({"site/polite.py": module, "site/polite-1.dist-info/METADATA": "Name: polite\nVersion: 1\n"})
    project.write({"site/polite-1.dist-info/entry_points.txt": "[aiqg_plus.checks]\nshouting = polite:shouting\n"})
    env = {"PYTHONPATH": str(project.path / "site")}
    project.judge({"shouting": {"most": 1}}, "Hi!", "Hi!!")
    assert project.run(env=env).statuses == ["pass", "fail"]
    assert "No shouting." in project.gate("checks", env=env).out


def test_each_case_imports_the_modules_beside_its_own_check(project):
    for name, most in (("a", 9), ("b", 1)):
        case = {"outputs_glob": "o.json", "checks": {"python": {"function": "own.py:small"}}}
        own = "from bounds import MOST\ndef small(record):\n    return record.data <= MOST"
        files = {"case.yml": case, "o.json": 5, "own.py": own, "bounds.py": f"MOST = {most}"}
        project.write({f"{name}/{file}": content for file, content in files.items()})
    assert project.run().statuses == ["pass", "fail"]


@pytest.mark.parametrize("hook", ["validate", "conclude"])
def test_a_crashing_hook_does_not_hide_the_other_cases(project, monkeypatch, hook):
    monkeypatch.setattr(find_check("regex"), hook, lambda *_: 1 / 0)
    for name, checks in (("a", {"regex": {"fields": {"$": "5"}}}), ("b", {"forbidden_phrases": {}})):
        project.write({f"{name}/case.yml": {"outputs_glob": "o.json", "checks": checks}, f"{name}/o.json": 5})
    assert [case.status for case in gate.run(project.path).cases] == ["error", "pass"]
