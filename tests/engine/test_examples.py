"""Evidence is worked out only for findings that may become examples, and every example has it."""

import json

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
