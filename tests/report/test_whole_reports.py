"""The terminal and Markdown reports, whole, compared with the files in `expected/`.

After a change that is meant, run this file with GATE_REFRESH_EXPECTED=1, and read the diff.
"""

import os
from pathlib import Path

import pytest

EXPECTED = Path(__file__).with_name("expected")
CASE = """\
outputs_glob: log.jsonl
columns: {id: id, output: output}
checks:
  required_fields:
    fields: [ticket, queue]
  regex:
    fields: {ticket: '^T-\\d+$'}
    min_pass_rate: 0.75
    per: team
  limits:
    max: {ms: 500}
    severity: warn
"""
TOTALS = "outputs_glob: '*.json'\nchecks:\n  totals: {sum: [net, tax], equals: total}\n"


def tickets(**changes):
    rows = {f"t{n}": {"output": {"ticket": f"T-{n}", "queue": "billing"}, "ms": 100} for n in range(10)}
    log = [
        {"id": name, "team": "north" if number < 5 else "south", **row, **changes.get(name, {})}
        for number, (name, row) in enumerate(rows.items())
    ]
    return {"tickets/case.yml": CASE, "tickets/log.jsonl": log}


def invoices(total):
    return {"invoices/case.yml": TOTALS, "invoices/march.json": {"net": 100, "tax": 20, "total": total}}


def no_queue(number):
    return {"output": {"ticket": f"T-{number}"}}


def bad_ticket(text):
    return {"output": {"ticket": text, "queue": "billing"}}


PASSING = tickets() | invoices(120)
FAILING = invoices(102) | tickets(
    t0=no_queue(0), t1={"ms": 900}, t2={"output": "Sure!"}, **{f"t{n}": bad_ticket(f"#{n}") for n in range(5, 10)}
)
BROKEN = tickets(t3={"id": "t2"}) | invoices(120) | {"invoices/case.yml": TOTALS.replace("equals", "equal")}
BEFORE = tickets(t0=no_queue(0), t1=no_queue(1)) | invoices(120)
AFTER = tickets(t0=no_queue(0), t7=no_queue(7)) | invoices(120)


def assert_as_expected(name, text):
    file = EXPECTED / name
    if os.environ.get("GATE_REFRESH_EXPECTED"):
        file.write_text(text, "utf-8", newline="\n")
    assert text == file.read_text("utf-8"), "if the change is meant, run again with GATE_REFRESH_EXPECTED=1"


@pytest.mark.parametrize(
    ("name", "baseline", "files", "code"),
    [
        pytest.param("passing", None, PASSING, 0, id="passing"),
        pytest.param("failing", None, FAILING, 1, id="failing"),
        pytest.param("error", None, BROKEN, 2, id="error"),
        pytest.param("baseline_known", BEFORE, BEFORE, 0, id="baseline_known"),
        pytest.param("baseline_new", BEFORE, AFTER, 1, id="baseline_new"),
    ],
)
def test_the_whole_report(project, name, baseline, files, code):
    flags = []
    if baseline:
        project.write(baseline)
        project.gate("run", "--results", "main.jsonl")
        flags = ["--baseline", "main.jsonl"]
    project.write(files)
    run = project.gate("run", "--markdown", "report.md", *flags)
    assert (run.code, run.err) == (code, "")
    for suffix, text in (("txt", run.out), ("md", (project.path / "report.md").read_text("utf-8"))):
        for case in ("tickets", "invoices"):
            text = text.replace(case + os.sep, case + "/")
        assert_as_expected(f"{name}.{suffix}", text.replace(os.linesep, "\n"))
