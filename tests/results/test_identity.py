"""A baseline knows a finding only while it is the same fault, for every check and in every stored format."""

import json
import shutil
from zlib import crc32

import pytest
import yaml

from aiqg_plus.checks.index import BUILT_IN
from tests.support.project import ROOT

STORED = ROOT / "tests/stored/findings"
CASES = yaml.safe_load((STORED / "cases.yml").read_text("utf-8"))
OWN_CHECK = "def shouts(record):\n    return [f'{w} is shouted' for w in record.text.strip('.').split() if w.isupper()]"


def record(project, outputs):
    """Write every case with its `was`, `same` or `worse` outputs."""
    for name, case in CASES.items():
        rows = [row if isinstance(row, dict) else {"output": row} for row in case.get(outputs, case["was"])]
        source = {"source": case["source"]} if "source" in case else {}
        settings = {key: value for key, value in case.items() if key not in ("was", "same", "worse", "source")}
        settings |= {"outputs_glob": "log.jsonl", "columns": {key: key for key in ("id", "output", *source)}}
        rows = [{"id": f"r{number}", **source, **row} for number, row in enumerate(rows)]
        project.write({f"{name}/case.yml": settings, f"{name}/log.jsonl": rows})
    project.write({"own check/own.py": OWN_CHECK})


def cases_with_new_findings(run):
    assert run.code != 2, run.said
    findings = ((line["case"], f) for line in run.lines for check in line.get("checks", []) for f in check["findings"])
    return {case for case, finding in findings if not finding.get("known")}


def test_every_check_has_a_case():
    assert {check for case in CASES.values() for check in case["checks"]} == set(BUILT_IN)


def test_the_same_fault_is_known_and_another_is_new(project):
    record(project, "was")
    assert cases_with_new_findings(project.run()) == set(CASES)
    shutil.copy(project.path / ".results", project.path / "base.out")
    record(project, "same")
    assert cases_with_new_findings(project.run("--baseline", "base.out")) == set()
    record(project, "worse")
    assert cases_with_new_findings(project.run("--baseline", "base.out")) == set(CASES)


@pytest.mark.parametrize("stored", sorted(STORED.glob("format-*.jsonl")), ids=lambda file: file.stem)
def test_a_stored_baseline_keeps_its_findings_known(project, stored):
    its_cases = {case["name"] for case in json.loads(stored.read_bytes().splitlines()[-1])["summary"]["cases"]}
    record(project, "was")
    assert cases_with_new_findings(project.run("--baseline", stored)) == set(CASES) - its_cases


def test_results_of_format_1_compare_with_a_newer_baseline(project):
    record(project, "was")
    project.run("number", "phrase")
    project.gate("report", STORED / "format-1.jsonl", "--baseline", ".results", "--markdown", "r.md")
    assert ", 0 fixed, 2 known" in (project.path / "r.md").read_text("utf-8")


def test_format_1_tells_another_value_by_its_excerpts(project):
    record(project, "worse")
    new = cases_with_new_findings(project.run("--baseline", STORED / "format-1.jsonl"))
    assert new >= {"number", "dose", "field", "phrase", "claim", "snapshot", "argument", "now readable"}


def test_a_measure_that_grew_is_not_fixed_and_not_pruned(project):
    def run(ms, *flags):
        project.judge_rows({"limits": {"max": {"ms": 800}}}, [{"id": "a", "output": "ok", "ms": ms}])
        return project.gate("run", *flags)

    run(900, "--results", "base.out")
    assert "1 new, 0 fixed" in run(5000, "--baseline", "base.out", "--prune-baseline").out
    assert run(900, "--baseline", "base.out").code == 0


@pytest.mark.parametrize(
    ("pattern", "secret", "other"), [(r"\d{3}-\d\d-\d{4}", "219-09-9999", "078-05-1120"), (r"\d{4}", "4821", "7390")]
)
def test_what_is_stored_of_a_secret_fits_many_others(project, pattern, secret, other):
    checks = {
        "facts": {"expect": {"id": {"extractor": "regex", "pattern": pattern, "absent": True}}},
        "grounding": {"numbers_in": ["$"]},
    }
    project.judge(checks, f"Yours is {secret}.", source="Nothing.")
    project.gate("run", "--results", "base.out")
    project.gate("accept", ".", "--baseline", "base.out", "--id", "outputs/0000.txt")
    stored = (project.path / "base.out").read_text()
    assert secret not in stored
    assert f"{crc32(secret.encode()):08x}"[:4] not in stored
    assert project.run("--baseline", "base.out").code == 0
    project.write({"outputs/0000.txt": f"Yours is {other}."})
    assert project.run("--baseline", "base.out").code == 1
