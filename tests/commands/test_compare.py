"""`gate compare`."""

import re

import pytest

TOTALS = {"totals": {"sum": ["net", "tax"], "equals": "total"}}
POLITE = {"forbidden_phrases": {"phrases": ["sorry"]}}


def case(checks, **columns):
    return {"name": "c", "outputs_glob": "a.jsonl", "columns": {"output": "output", **columns}, "checks": checks}


def invoices(wrong, count=10):
    return [{"id": f"i{n}", "output": {"net": 100, "tax": 20, "total": wrong.get(n, 120)}} for n in range(count)]


def replies(rude, count=6, prefix=""):
    return [{"id": f"{prefix}{n}", "q": f"Why {n}?", "output": "Sorry." if n in rude else "Yes."} for n in range(count)]


def squeezed(text):
    return re.sub(" +", " ", text)


def test_it_shows_rates_and_the_old_and_new_values_in_every_report(project):
    logs = {"a.jsonl": invoices({0: 121, 1: 5}), "b.jsonl": invoices({1: 6, 2: 102, 3: 99})}
    project.write({"case.yml": case(TOTALS, id="id"), **logs})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl", "--html", "c.html", "--markdown", "c.md")
    assert run.code == 0
    markdown, html = ((project.path / name).read_text("utf-8") for name in ("c.md", "c.html"))
    for line in (
        "BROKE i2\n value total: 120 → 102",
        "FIXED i0\n value total: 121 → 120",
        "CHANGED i1\n value total: 5 → 6",
    ):
        assert line in squeezed(run.out)
        assert line in squeezed(markdown)
    assert " totals 80% 70% 2 1\n field total 80% 70%\n" in squeezed(run.out)
    assert "| `totals` | 80% | 70% | 2 | 1 |" in markdown
    assert "<td><code>total</code></td><td><code>120</code></td><td><code>102</code></td>" in html
    assert all("2 broke and 1 fixed (could be chance, p = 0.5) of 10 outputs" in t for t in (run.out, markdown, html))
    assert project.gate("compare", ".", "a.jsonl", "b.jsonl", "--html", "c.html", "--markdown", "c.md").out == run.out


@pytest.mark.parametrize(
    ("recordings", "code"), [("a four", 0), ("a five", 1), ("five a", 0), ("five five", 0), ("a four five", 1)]
)
def test_only_a_significant_drop_is_exit_1(project, recordings, code):
    logs = {"a.jsonl": replies(()), "four.jsonl": replies(range(4)), "five.jsonl": replies(range(5))}
    project.write({"case.yml": case(POLITE, id="id"), **logs})
    run = project.gate("compare", ".", *(f"{name}.jsonl" for name in recordings.split()))
    assert run.code == code
    assert ("WORSE  five.jsonl is significantly worse than a.jsonl" in run.out) == bool(code)


def test_a_warning_never_makes_it_worse(project):
    checks = {"forbidden_phrases": {"phrases": ["sorry"], "severity": "warn"}}
    project.write({"case.yml": case(checks, id="id"), "a.jsonl": replies(()), "b.jsonl": replies(range(6))})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl")
    assert run.code == 0
    assert "forbidden_phrases 100% 0% 6 0" in squeezed(run.out)


@pytest.mark.parametrize(
    ("columns", "later", "said"),
    [
        ({"id": "id"}, replies({1})[::-1], "of 6 outputs paired by id"),
        ({"id": "id"}, replies({1}, 9)[1:], "of 5 outputs paired by id; 1 only in A, not compared; 3 only in B"),
        ({"id": "id", "input": "q"}, replies({1}, prefix="b")[::-1], "of 6 outputs paired by input"),
        ({"group": "q"}, replies({1})[::-1], "of 6 outputs paired by group"),
        ({}, replies({1}), "of 6 outputs paired by order"),
    ],
)
def test_how_rows_pair(project, columns, later, said):
    project.write({"case.yml": case(POLITE, **columns), "a.jsonl": replies({4}), "b.jsonl": later})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl")
    assert f"1 broke and 1 fixed (no net change) {said}" in run.out
    assert re.search(r"BROKE .*\n(.*\n)*? A pass\n \| Yes.\n B fail\n \| Sorry.", squeezed(run.out))


def test_columns_of_one_table(project):
    table = "question,old,new\nWhy?,Yes.,Sorry.\nHow?,So.,So.\n"
    project.write({"case.yml": {**case(POLITE, input="question"), "outputs_glob": "t.csv"}, "t.csv": table})
    run = project.gate("compare", ".", "column:old", "column:new")
    assert "BROKE t.csv:2\n input\n | Why?\n A pass\n | Yes.\n B fail\n | Sorry." in squeezed(run.out)
    assert project.gate("compare", ".", "column:old", "column:nwe").code == 2


def test_folders_of_files_in_several_cases(project):
    for name in ("x", "y"):
        outputs = {"v1/one.txt": "Yes.", "v1/two.txt": "Yes.", "v2/one.md": "Sorry.", "v2/two.md": "Yes."}
        files = {"case.yml": {"outputs_glob": "v1/*", "checks": POLITE}, **outputs}
        project.write({f"{name}/{file}": content for file, content in files.items()})
    run = project.gate("compare", ".", "v1/*", "v2/*")
    assert run.out.count("BROKE v1/one.txt → v2/one.md") == run.out.count("2 outputs paired by file name") == 2
    assert "2 cases unchanged" in project.gate("compare", ".", "v1/*", "v1/*").out
    assert "BROKE v1/one.txt → v2/one.md" in project.gate("compare", "x", "v1", "x/v2").out
    project.write({"x/v3/one.txt": "Yes.", "x/v3/two.txt": "Yes."})
    expanded = project.gate("compare", "x", "v1/one.txt", "v1/two.txt", "v3/one.txt", "v3/two.txt")
    assert "put each glob in quotes" in expanded.said


@pytest.mark.parametrize(
    ("later", "flags", "said"),
    [
        (replies((), prefix="b"), (), "no output of b.jsonl pairs with one of a.jsonl"),
        ('{"id": "0", "outp', (), "b.jsonl:1"),
        (replies(()), ("c.jsonl",), "c.jsonl matches no outputs"),
        (replies(()), ("--html", "b.jsonl"), "would be overwritten"),
    ],
)
def test_what_cannot_be_compared_is_exit_2(project, later, flags, said):
    project.write({"case.yml": case(POLITE, id="id"), "a.jsonl": replies(()), "b.jsonl": later})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl", *flags)
    assert run.code == 2
    assert said in run.said


def test_recorded_text_stays_text_and_secrets_stay_masked(project):
    checks = {"facts": {"field": "to", "expect": {"mail": {"extractor": "email", "absent": True}}}}
    hostile = "<script>alert(1)</script> ``` \x1b[2J ann@example.org"
    logs = {"a.jsonl": [{"id": "<i>", "output": {"to": "x"}}], "b.jsonl": [{"id": "<i>", "output": {"to": hostile}}]}
    project.write({"case.yml": case(checks, id="id"), **logs})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl", "--html", "c.html", "--markdown", "c.md")
    markdown, html = ((project.path / name).read_text("utf-8") for name in ("c.md", "c.html"))
    assert "1 broke" in run.out
    assert not any(part in text for text in (run.out, markdown, html) for part in ("ann@", "\x1b"))
    assert html.count("<script") == 1 and "<script>alert" not in html
    assert "<i>" not in html
    assert "````text" in markdown


def test_a_log_of_many_pieces(project):
    rows = [{"id": n, "output": "Yes. " * 100} for n in range(3000)]
    later = [*rows[:-1], {"id": 2999, "output": "Sorry."}]
    project.write({"case.yml": case(POLITE, id="id"), "a.jsonl": rows, "b.jsonl": later})
    run = project.gate("compare", ".", "a.jsonl", "b.jsonl", "--jobs", "2")
    assert "BROKE 2999\n A pass\n | Yes. Yes." in squeezed(run.out)


def test_the_last_line_counts_the_outputs_that_were_lost(project):
    project.write({"case.yml": case(POLITE, id="id"), "a.jsonl": replies([]), "b.jsonl": replies([], count=2)})
    assert "4 outputs of a.jsonl not compared" in project.gate("compare", ".", "a.jsonl", "b.jsonl").out
