"""However large the run, the HTML report stays under 10 MB, keeps what matters most, and says what it left out."""

import json
import re

from aiqg_plus.base.findings import Finding, Quote
from aiqg_plus.report.html import HtmlReport
from aiqg_plus.results.decide import decide
from aiqg_plus.results.format import Batch, CaseInfo, CheckResult, Preview, Result, RuleInfo
from aiqg_plus.results.tally import CaseTally
from aiqg_plus.results.verdict import RunVerdict


def failure(output_id, code="wrong", text="x" * 500, times=1, known=False):
    findings = [Finding(code, text, f"f{n}", output=Quote(text[:600], 0, 5), known=known) for n in range(times)]
    return Result("", output_id, "fail", [CheckResult("check", "fail", findings)])


def write_report(folder, cases, unfinished=()):
    """The page, its rows by case name, and its passing ids."""
    report, run = HtmlReport(str(folder / "report.html")), RunVerdict()
    for name, results in cases.items():
        info = CaseInfo(name, f"{name}/case.yml", [RuleInfo("check", "regex")])
        previews = {n: Preview(f"{name} {each.id} " + "o" * 900, "s" * 4000) for n, each in enumerate(results)}
        report.add(Batch(name, results, previews, info))
        (tally := CaseTally()).add(results)
        run.cases.append(decide(tally, info, baseline=False))
    report.add(Batch("unfinished", list(unfinished)))
    report.finish(run)
    content = (folder / "report.html").read_bytes()
    assert len(content) < 10_000_000
    page, data = re.split('<script id="data" type="application/json">(.*?)</script>', content.decode())[:2]
    data = json.loads(data)
    rows = {}
    for case, _, row in data["rows"]:
        rows.setdefault(data["cases"][str(case)]["name"], []).append(row)
    return " ".join(page.split()), rows, [name for _, _, (ids, *_) in data["passes"] for name in ids]


def test_a_flood_of_one_fault_hides_no_other(tmp_path):
    flood = [failure(f"a{n}") for n in range(20_000)]
    cases = {"flood": [*flood, failure("rare", code="other")], "late": [failure("last")]}
    page, rows, _ = write_report(tmp_path, cases)
    assert (rows["flood"][0]["id"], rows["flood"][-1]["id"], rows["late"][0]["id"]) == ("a0", "rare", "last")
    left_out = 20_002 - len(rows["flood"]) - 1
    assert f"Left out for size: {left_out:,} of 20,002 outputs with findings." in page


def test_new_findings_come_before_known_ones(tmp_path):
    results = [failure(f"old{n}", known=True) for n in range(8_000)] + [failure(f"new{n}") for n in range(500)]
    _, rows, _ = write_report(tmp_path, {"case": results})
    assert len(rows["case"]) < 8_500
    assert sum(row["id"].startswith("new") for row in rows["case"]) == 500


def test_each_of_many_cases_keeps_a_row(tmp_path):
    cases = {f"case{c}": [failure(f"r{n}") for n in range(10)] for c in range(1_200)}
    page, rows, _ = write_report(tmp_path, cases)
    assert len(rows) == 1_200
    assert "Left out for size: 200 more cases." in page


def test_passing_outputs_are_listed_while_there_is_room(tmp_path):
    passes = [Result("", f"{n:0100}", "pass", ()) for n in range(30_000)]
    page, _, listed = write_report(tmp_path, {"case": passes})
    assert listed == [result.id for result in passes[: len(listed)]]
    assert f"Left out for size: {30_000 - len(listed):,} of 30,000 passing outputs." in page


def test_huge_rows_are_shortened(tmp_path):
    markup = "<" * 5_000
    cases = {f"{c}{markup}": [failure(markup, text=markup, times=40)] for c in range(250)}
    _, rows, _ = write_report(tmp_path, cases)
    (row,) = rows[f"0{markup}"]
    assert row["omitted"] + len(row["checks"][0]["findings"]) == 40


def test_half_an_emoji_and_a_case_that_broke_off(tmp_path):
    _, rows, _ = write_report(tmp_path, {"caf\udce9": [failure("a\ud83d", text="\ud83d")]}, [failure("cut")])
    assert {name: [row["id"] for row in kept] for name, kept in rows.items()} == {"caf?": ["a?"]}
