"""`evaluate`, the objects that the API takes, and pytest by row."""

import subprocess
import sys
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from importlib import import_module
from importlib.util import find_spec

import pytest

import aiqg_plus as gate
from tests.support.project import UNMEASURED, need, user_environment

ROWS = [
    {"id": "a", "output": "tram", "expected": "tram"},
    {"id": "b", "output": "bus", "expected": "ferry"},
    {"id": "c", "output": "bus", "expected": "bus"},
]
ANSWERS = {"expected_response": {}}


def library(name):
    need(find_spec(name), f"install {name}")
    return import_module(name)


def statuses(evaluation):
    return [record["status"] for record in evaluation.to_records()]


def test_rates_apply_as_in_a_run():
    strict = gate.evaluate(ROWS, ANSWERS)
    assert (strict.exit_code, bool(strict)) == (1, False)
    assert [(record["id"], record["status"]) for record in strict.to_records()][1] == ("b", "fail")
    with pytest.raises(AssertionError, match=r"rows:2[\s\S]*1 of 3 outputs") as raised:
        strict.assert_passed()
    assert "<case>" not in str(raised.value)
    gate.evaluate(iter(ROWS), {"expected_response": {"min_pass_rate": 0.6}}).assert_passed()
    assert gate.evaluate(ROWS, {"expected_response": {"when": {"id": ["a", "c"]}}})
    assert not gate.evaluate(ROWS, {"stability": {"fields": ["$"]}})


def test_what_cannot_be_judged_is_never_a_pass():
    for rows in ([], "tram", {"output": ["tram"]}, None):
        with pytest.raises(gate.GateError, match="rows"):
            gate.evaluate(rows, {"forbidden_phrases": {}})
    with pytest.raises(gate.GateError, match="which column holds the output"):
        gate.evaluate(ROWS, ANSWERS, columns={"expected": "expected"})
    for rows in ([*ROWS, ROWS[0]], [ROWS[0], {"id": "d", "output": "bus"}], [ROWS[0], {"output": object()}]):
        with pytest.raises(gate.GateError):
            gate.evaluate(rows, ANSWERS).assert_passed()


def test_a_dataset_a_baseline_and_reports(project):
    project.write({"gold.csv": "id,mode\nc,bus\nb,ferry\na,tram\n"})
    keys = {"folder": project.path, "dataset": {"file": "gold.csv"}}
    columns = {"id": "id", "output": "output", "expected": "mode"}
    before, page = project.path / "before.jsonl", project.path / "report.html"
    assert statuses(gate.evaluate(ROWS, ANSWERS, columns, results=before, **keys)) == ["pass", "fail", "pass"]
    assert gate.evaluate(ROWS, ANSWERS, columns, baseline=before, html=page, **keys)
    assert page.exists()
    assert gate.evaluate(ROWS[:1], ANSWERS, columns, **keys).exit_code == 2


def test_a_function_is_a_check():
    def short(record, *, most: int = 3):
        return len(record.text) <= most

    checks = {"short": short, "lower": lambda record: record.text.islower(), "python": {"function": short, "most": 4}}
    assert gate.evaluate(ROWS, checks).to_records()[0]["checks"] == {"python": "pass", "short": "fail", "lower": "pass"}
    gate.check_output("tram", {"short": short}).assert_failed("short")


def test_standard_objects_are_read_as_their_json():
    class Size(Enum):
        LARGE = "large"

    @dataclass
    class Parcel:
        weight: Decimal
        sent: date
        size: Size
        tags: set

    parcel = Parcel(Decimal("1.500"), date(2027, 3, 4), Size.LARGE, {"b", "a"})
    gold = {"weight": 1.5, "sent": "2027-03-04", "size": "large", "tags": ["a", "b"]}
    assert gate.check_output(parcel, {"snapshot": {"expected": gold}})
    grounded = gate.Checker({"grounding": {"fields": ["weight"]}}, locale="de_DE")
    assert grounded.check(parcel, source="Gewicht: 1,5 kg")
    assert not grounded.check(parcel, source="Gewicht: 1.500 kg")
    assert not gate.check_output(b"a sure thing", {"forbidden_phrases": {"phrases": ["sure thing"]}})


def test_a_pydantic_model_fits_its_own_schema():
    pydantic = library("pydantic")

    class Line(pydantic.BaseModel):
        unit_price: Decimal = pydantic.Field(alias="unitPrice")
        link: pydantic.HttpUrl = pydantic.Field(validation_alias="href")

    class Order(pydantic.BaseModel, extra="forbid"):
        order_lines: list[Line] = pydantic.Field(alias="orderLines")

    written = {"orderLines": [{"unitPrice": 2.5, "href": "https://example.org/a"}]}
    for checks in ({"json_schema": Order}, {"json_schema": {"schema": Order}}, {"snapshot": {"expected": written}}):
        assert statuses(gate.evaluate([Order(**written), {"order_lines": []}], checks)) == ["pass", "fail"]


def test_tables_and_numpy_values():
    pandas, numpy = library("pandas"), library("numpy")
    table = pandas.DataFrame(
        {
            "key": [7, 8, 9],
            "reply": ["2027-03-04", "2027-03-05", None],
            "day": pandas.to_datetime(["2027-03-04"] * 3),
            "cost": numpy.array([0.1, 0.1, numpy.nan], dtype="float32"),
        }
    ).set_index("key")
    checks = {**ANSWERS, "limits": {"max": {"cost": numpy.float64(0.1)}}}
    records = gate.evaluate(table, checks, {"id": "key", "output": "reply", "expected": "day"}).to_records()
    assert [(record["id"], record["status"]) for record in records] == [("7", "pass"), ("8", "fail"), ("9", "fail")]
    banned = gate.Checker({"forbidden_phrases": {"phrases": ["03-05"]}})
    assert list(map(bool, banned.check_all(table))) == [True, False, True]
    for rows in (table.itertuples(), (row for _, row in table.iterrows())):
        assert statuses(gate.evaluate(rows, ANSWERS, {"output": "reply", "expected": "day"})) == [
            "pass",
            "fail",
            "fail",
        ]
    values = {"n": numpy.int64(3), "ok": numpy.True_, "all": numpy.arange(2), "on": numpy.datetime64("2027-03-04")}
    assert gate.check_output(
        values, {"snapshot": {"expected": {"n": 3, "ok": True, "all": [0, 1], "on": "2027-03-04"}}}
    )
    assert not gate.check_output("x", {"own": lambda record: numpy.int64(1) > 2})


def pytest_says(project, *flags):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *flags]
    return subprocess.run(command, cwd=project.path, env=user_environment(), capture_output=True, text=True).stdout


def test_pytest_makes_each_output_a_test(project):
    project.judge_rows(ANSWERS, ROWS)
    (project.path / ".results").rename(project.path / "before.jsonl")
    said = pytest_says(project, "--gate-rows")
    assert "1 failed, 2 passed" in said
    assert "case.yml::b" in said
    assert "1 passed" in pytest_says(project, "--gate", "--gate-baseline=before.jsonl")
    project.write({"log.jsonl": [*ROWS, {"id": "d", "output": "bus", "expected": "tram"}]})
    assert "1 failed, 2 passed, 1 xfailed" in pytest_says(project, "--gate-rows", "--gate-baseline", "before.jsonl")


def test_pytest_by_row_agrees_with_the_run(project):
    project.judge_rows({"expected_response": {"min_pass_rate": 0.5}, "stability": {"fields": ["$"]}}, ROWS)
    project.write({"broken/case.yml": "checks: ["})
    said = pytest_says(project, "--gate-rows")
    assert "2 failed, 2 passed, 1 xfailed" in said
    assert "broken/case.yml::(case)" in said


def test_the_plugin_imports_nothing_else():
    code = "import sys, aiqg_plus.pytest_plugin; print([name for name in sys.modules if name.startswith('aiqg_plus.')])"
    done = subprocess.run([sys.executable, "-c", code], env=user_environment(**UNMEASURED), capture_output=True)
    assert done.stdout.strip() == b"['aiqg_plus.pytest_plugin']"


def test_pytest_by_row_fails_only_the_outputs_that_block(project):
    answers = {"rated": {"n": 2, "unit": "g"}, "lenient": {"n": 1, "unit": "t"}, "blocks": {"n": 1, "unit": "t"}}
    answers["right"] = gold = {"n": 1, "unit": "g"}
    rows = [{"id": name, "output": answers[name], "expected": gold, "alone": name == "blocks"} for name in answers]
    project.judge_rows(
        {"snapshot": {"fields": {"n": {"min_accuracy": 0.5}}, "per": "alone", "min_pass_rate": 0.5}}, rows
    )
    said = pytest_says(project, "--gate-rows")
    assert "1 failed, 1 passed, 2 xfailed" in said
    assert "case.yml::blocks" in said
