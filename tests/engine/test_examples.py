"""Evidence is worked out only for findings that may become examples, and every example has it."""

import json
import random

import pytest


@pytest.mark.parametrize("padding", [0, 300_000], ids=["small case", "in pieces"])
def test_examples_have_excerpts_after_rows_refused_for_a_repeated_id(project, padding):
    rows = [{"id": "same", "output": "Fine."}]
    rows += [{"id": "same", "output": f"A fee of {number} is due."} for number in range(71, 75)]
    rows += [{"id": "last", "output": "A fee of 71 is due on Friday."}]
    rows += [{"id": f"long{number}", "output": "Fine.", "note": "x" * padding} for number in range(2)]
    (project.path / "log.jsonl").write_text("".join(json.dumps(row | {"source": "No fee."}) + "\n" for row in rows))
    (project.path / "case.yml").write_text(
        "outputs_glob: log.jsonl\ncolumns: {id: id, output: output, source: source}\n"
        "checks: {grounding: {numbers_in: [$]}}\n"
    )
    run = project.gate("run", ".")
    assert run.code == 2
    assert "| A fee of 71 is due on Friday." in run.out


def test_a_refused_row_does_not_take_the_place_of_an_example_in_a_later_piece(project):
    rows = [{"id": "same", "output": "Fine."}, {"id": "same", "output": "A fee of 71 is due."}]
    rows += [{"id": f"long{number}", "output": "Fine.", "note": "x" * 300_000} for number in range(4)]
    rows += [{"id": "last", "output": "A fee of 71 is due on Friday."}]
    (project.path / "log.jsonl").write_text("".join(json.dumps(row | {"source": "No fee."}) + "\n" for row in rows))
    (project.path / "case.yml").write_text(
        "outputs_glob: log.jsonl\ncolumns: {id: id, output: output, source: source}\n"
        "checks: {grounding: {numbers_in: [$]}}\n"
    )
    assert "| A fee of 71 is due on Friday." in project.gate("run", ".", "--jobs", "1").out


@pytest.mark.parametrize("more", [{}, {"leaks": {}}, {"regex": {"fields": {"name": "^A"}, "per": "team"}}])
def test_the_report_is_the_same_whether_or_not_every_finding_is_kept(project, more):
    draw = random.Random(1)
    checks = {
        "grounding": {"fields": ["name", "fees.*"], "min_pass_rate": 0.5},
        "forbidden_phrases": {"phrases": ["sorry", "later"], "severity": "warn"},
        "similarity": {"field": "name", "reference": "Ada"},
        "snapshot": {"expected": {"name": "Ada"}, "ignore": ["fees"], "fields": {"name": {"min_accuracy": 0.9}}},
    }
    names = ["Ada", "Bo", "Sorry", "later", "kim@example.org", "", None]
    with (project.path / "log.jsonl").open("w") as log:
        for number in range(300):
            output = {"name": draw.choice(names), "fees": draw.choices(range(10, 16), k=draw.randrange(4))}
            row = {"output": output, "source": "Ada owes 12." * bool(number % 50), "team": draw.choice("abc")}
            log.write(json.dumps(row | {"note": "x" * 5000}) + "\n")
    case = {"outputs_glob": "log.jsonl", "columns": {"output": "output", "source": "source"}, "checks": checks | more}
    (project.path / "case.yml").write_text(json.dumps(case))
    brief = project.gate("run", ".", "--jobs", "1").out
    assert "more like this" in brief
    assert brief == project.gate("run", ".", "--jobs", "1", "--results", "all.jsonl").out
