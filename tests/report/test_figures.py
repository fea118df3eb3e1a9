"""Any check's figures reach every report, from the results alone."""

import re

import aiqg_plus

CHECK = """
from aiqg_plus import Figure, Finding, Outcome

def measured(record):
    found, wanted = set(record.data), {"a", "b"}
    figures = [Figure("extras", len(found - wanted)), Figure("mean recall", len(found & wanted) / 2, of=1)]
    for item in sorted(wanted):
        figures += [Figure("recall", item in found, 1, "per <item>", item), Figure("seen", 1, None, "per <item>", item)]
    return Outcome([Finding("extra", "an extra", rated=True)] * len(found - wanted), figures=figures)
"""


def write(project, *names):
    case = {"outputs_glob": "*.json", "checks": {"python": {"function": "own.py:measured", "name": "items"}}}
    for name in names:
        files = {"case.yml": case, "own.py": CHECK, "1.json": ["a", "x", "y"], "2.json": ["a", "b", "z"]}
        project.write({f"{name}/{file}": content for file, content in files.items()})


def test_merged_shards_give_them_to_every_report(project):
    write(project, "one", "two")
    whole = project.gate("run")
    for shard in (1, 2):
        project.gate("run", "--shard", f"{shard}/2", "--results", f"{shard}.out")
    merged = project.gate("report", "1.out", "2.out", "--junit", "j.xml", "--markdown", "r.md", "--html", "r.html")
    assert (merged.code, merged.out) == (0, whole.out)
    junit, markdown, html = ((project.path / name).read_text("utf-8") for name in ("j.xml", "r.md", "r.html"))
    for text in (merged.out, junit, markdown):
        assert text.count("extras 3, mean recall 75%") == 2
        assert re.search(r"recall +seen\n +a +100% +2\n +b +50% +2\n", text)
    assert "<span>mean recall 75%</span>" in html
    assert "Per &lt;item&gt;" in html
    assert '<th scope="row">b</th><td>50%</td><td>2</td>' in html


def test_rated_findings_block_nothing_and_still_show_in_the_rates(project):
    write(project, "one")
    project.gate("run", "--results", "base.out")
    project.write({"one/1.json": ["a"]})
    run = project.gate("run", "--baseline", "base.out")
    assert run.code == 0
    assert re.search(r"0 outputs got worse and 1 better .* pass rate 50% .* was 0%", run.out)
    assert re.search(r"items +0% +100% +0 +1", project.gate("compare", "one", "2.json", "1.json").out)


def test_the_outputs_that_a_check_skips_are_counted(project):
    rows = [{"output": "Fine.", "kind": kind} for kind in "abb"]
    run = project.judge_rows({"forbidden_phrases": {"when": {"kind": ["a"]}}}, rows)
    assert "- forbidden_phrases: outputs skipped by when 2" in run.out


def test_the_api_has_them(project):
    write(project, "one")
    (check,) = aiqg_plus.run(project.path).cases[0].checks
    assert (check.figures["extras"].value, check.tables[0].rows["b"]["recall"].of) == (3, 2)
