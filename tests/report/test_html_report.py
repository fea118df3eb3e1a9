"""The HTML report, driven in a real browser."""

import json
import shutil
import subprocess

import pytest

from tests.report.dashboard import HOSTILE, ids, log_case, opened, texts
from tests.support.project import Project, need

SOURCE = "Order 7 was paid on 3 March.\nShipping: 112.00\n12.00\nThe refund is $2,400 🎉 in all."


def refunds(wrong):
    texts = {n: f"🎉🎉 We refunded ${'4,200' if n in wrong else '2,400'} today." for n in range(1, 31)}
    return [{"id": f"r{n}", "source": SOURCE, "output": {"note": text}} for n, text in texts.items()]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """r2 is fixed, r3 known, r10 and r21 new; `orders` is new too, and the others pass by their rates."""
    project = Project(tmp_path_factory.mktemp("report"))
    gold = {"items": [{"qty": 5}, {"qty": 2}], "to": "12 Mill Lane, Leeds"}
    retention = {"retention": {"facts": {"pet": "Rex", "city": "Leeds"}, "min_pass_rate": 0.3}}
    replies = ["Rex is in Leeds.", "I forget.", "Rex is well."]
    labels = [("bug", "bug"), ("bug", "billing"), ("billing", "billing")]
    project.write(
        {
            "refund/case.yml": log_case({"grounding": {"numbers_in": ["note"]}}, "source"),
            "refund/log.jsonl": refunds({2, 3}),
            "orders/case.yml": log_case({"snapshot": {}}, "expected"),
            "orders/log.jsonl": [{"id": "o1", "output": gold, "expected": gold}],
            "memory/case.yml": log_case(retention),
            "memory/log.jsonl": [{"id": f"m{n}", "output": replies[0]} for n in range(3)],
            "triage/case.yml": log_case({"expected_response": {"min_pass_rate": 0.6}}, "expected"),
            "triage/log.jsonl": [{"id": f"t{n}", "expected": e, "output": o} for n, (e, o) in enumerate(labels)],
        }
    )
    project.gate("run", "--results", "base.jsonl", "--history", "history")
    changed = {"items": [{"qty": 5}, {"qty": 5}], "to": "12 Mill Road, Leeds"}
    project.write(
        {
            "refund/log.jsonl": refunds({3, 10, 21}),
            "orders/log.jsonl": [{"id": "o1", "output": changed, "expected": gold}],
            "memory/log.jsonl": [{"id": f"m{n}", "output": reply} for n, reply in enumerate(replies)],
        }
    )
    flags = ["--baseline", "base.jsonl", "--history", "history", "--results", "now.jsonl"]
    run = project.gate("run", *flags, "--html", "report.html")
    assert run.code == 1, run.said
    return project.path / "report.html"


def test_the_verdict_and_what_blocks_it_need_no_script(visit, report):
    page = visit(report, java_script_enabled=False)
    assert page.inner_text("h1") == "FAILED"
    assert "37 outputs: 30 passed, 7 failed" in page.inner_text("#verdict")
    assert page.locator("#blocking .name").all_inner_texts() == ["orders / snapshot", "refund / grounding"]
    assert "$4,200" in page.locator("#blocking mark.wrong").all_inner_texts()
    assert page.locator("#baseline .value").all_inner_texts() == ["7", "1", "2"]
    assert page.locator(".chart").count() == 2
    assert page.is_visible(".unscripted")
    assert not page.is_visible("#search")


def test_rates_by_case_check_and_field(visit, report):
    page = visit(report)
    assert "FAIL refund 30 outputs, 3 failed 2 new 1 fixed 1 known 90%" in texts(page, "#by-case summary")
    assert texts(page, "#by-check .rate")[:2] == ["FAIL snapshot 0%", "FAIL grounding 90%"]
    assert page.locator("#by-field code").all_inner_texts() == ["items.*.qty", "to", "note"]
    assert texts(page, "#by-field .share") == ["0%", "0%", "90%"]
    page.locator("#by-case summary", has_text="triage").click()
    assert texts(page, "[open] .matrix:has(td.pass) tr") == ["billing bug", "billing 1 –", "bug 1 1"]


def test_sorting(visit, report):
    page = visit(report)
    assert ids(page)[:8] == ["o1", "r10", "r21", "m1", "m2", "r3", "t1", "r2"]
    page.click("th.id button")
    assert ids(page)[:7] == ["m0", "m1", "m2", "o1", "r1", "r2", "r3"]
    page.click("th.id button")
    assert ids(page)[2:5] == ["t0", "r30", "r29"]
    assert page.get_attribute("th.id", "aria-sort") == "descending"
    page.click("th.facts button")
    assert page.locator("td.facts").all_inner_texts()[:4] == ["0/2", "1/2", "2/2", ""]
    page.click("th.score button")
    page.click("th.score button")
    assert page.locator("td.score").all_inner_texts()[:4] == ["1.00", "0.50", "0.00", ""]


def test_search_and_filters(visit, report):
    page = visit(report)
    page.fill("#search", "REFUND $4,200")
    assert ids(page) == ["r10", "r21", "r3"]
    page.select_option("#change", "known")
    assert ids(page) == ["r3"]
    page.fill("#search", "no such words")
    assert page.inner_text("#count") == "No output matches"
    for name, value, expected in [
        ("change", "fixed", ["r2"]),
        ("check", "retention", ["m1", "m2"]),
        ("case", "triage", ["t1", "t0", "t2"]),
        ("status", "fail", ["o1", "r10", "r21", "m1", "m2", "r3", "t1"]),
    ]:
        page.click("#clear")
        page.select_option(f"#{name}", value)
        assert ids(page) == expected
    assert page.locator(".tag.allowed").count() == 2
    page.get_by_role("button", name="Show these outputs").last.click()
    assert ids(page) == ["r10", "r21"]
    assert page.locator("#blocking .reason").last.inner_text().startswith("2 new and 1 known of 30 outputs")


def test_paging(visit, report):
    page = visit(report)
    assert page.inner_text("#count") == "1–25 of 37"
    page.select_option("#size", "10")
    seen = ids(page)
    for _ in range(3):
        page.click("#next")
        seen += ids(page)
    assert (len(set(seen)), page.inner_text("#count")) == (37, "31–37 of 37")
    page.fill("#page", "-4")
    page.press("#page", "Enter")
    assert page.inner_text("#count") == "1–10 of 37"


def test_the_focus_stays_in_sight_when_the_page_turns(visit, report):
    page = visit(report, viewport={"width": 900, "height": 300})
    page.click("#next")
    assert page.evaluate("0 <= (y = document.activeElement.getBoundingClientRect().top) && y < innerHeight")


def test_the_view_survives_a_reload_a_link_and_back(visit, report):
    def view(page):
        page.wait_for_selector(".detail")
        controls = page.eval_on_selector_all("input, select", "all => all.map(each => each.value)")
        drawn = page.get_attribute(".target", "y1"), page.locator("details[open]").count()
        return controls, drawn, ids(page), texts(page, "#theme, #count, .detail, [aria-sort=descending]")

    page = visit(report)
    page.click("#theme")
    page.locator(".chart input").first.fill("85")
    page.click(".runs summary")
    page.select_option("#status", "pass")
    page.select_option("#size", "10")
    page.fill("#search", "refunded $2,400")
    page.dblclick("th.id button")
    page.click("#next")
    page.locator(".opener").first.click()
    page.click("nav a")
    left = view(page)
    assert "11–20 of 27 that match, among 37" in left[-1]
    page.reload()
    assert view(page) == left
    address = page.url
    page.goto("about:blank")
    page.go_back()
    assert view(page) == left
    other = visit(report)
    other.goto(address)
    assert view(other) == left
    other.goto(report.as_uri() + "#status=none&sort=constructor&page=x&size=7&target1=x&theme=x&open=x")
    other.wait_for_selector(".detail", state="detached")
    assert other.inner_text("#count") == "1–25 of 37"


def test_a_row_opens_by_keyboard_to_both_sides_of_the_evidence(visit, report):
    page = visit(report)
    page.keyboard.press("/")
    page.keyboard.type("r21")
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(".opener:focus").count():
            break
    page.keyboard.press("Enter")
    assert page.get_attribute(".opener", "aria-expanded") == "true"
    # The emoji before the span are one code point each, and two units in a script.
    assert page.locator(".detail mark").all_inner_texts() == ["$4,200", "$2,400"] * 2
    output, source = (pane.bounding_box() for pane in page.locator(".panes pre").all())
    assert (output["y"], output["x"] < source["x"]) == (source["y"], True)
    assert page.inner_text(".command") == "gate run refund --id r21"
    page.keyboard.press("Space")
    assert page.locator(".detail").count() == 0


def test_a_snapshot_opens_to_its_diff(visit, report):
    detail = opened(visit(report), "o1")
    assert detail.locator(".diff mark").all_inner_texts() == ["2", "5", "Lane", "Road"]
    before_mark = detail.locator(".panes mark").first.evaluate("mark => mark.previousSibling.data")
    assert before_mark.count("qty") == 2


def test_a_passing_row_opens_to_its_text(visit, report):
    assert opened(visit(report), "m0").locator("pre").all_inner_texts() == ["Rex is in Leeds."]


def test_a_row_shows_scores_and_details(visit, report):
    assert opened(visit(report), "m2").locator(".chip").all_inner_texts() == [
        "score 0.5",
        "grade D",
        "kept 1",
        "total 2",
    ]


@pytest.mark.parametrize(
    ("text", "quote", "path", "before"),
    [
        ("Shipping: 112.00\n12.00", {"text": "12.00", "end": 5}, "", "Shipping: 112.00\n"),
        ('{"a":[{"n":7},{"n":7}]}', {"text": "7", "end": 1}, "a.1.n", '{"a":[{"n":7},{"n":'),
        ('{"a": "say \\"hi\\" 9"}', {"text": 'say "hi" 9', "start": 9, "end": 10}, "a", '{"a": "say \\"hi\\" '),
        ('Sure:\n{"a": {"b": [1]}, "c', None, "a.b", 'Sure:\n{"a": {"b": '),
        ("one 🎉 two three", {"text": "…🎉 two t…", "start": 3, "end": 6}, "$", "one 🎉 "),
        ("🎉\n7\n7\n7", {"text": "7", "end": 1, "offset": 4}, "", "🎉\n7\n"),
        ('{"a": "7\\n\\ud83c\\udf89\\n7"}', {"text": "7", "end": 1, "offset": 4}, "a", '{"a": "7\\n\\ud83c\\udf89\\n'),
        ("7\nand so on…", {"text": "7", "end": 1, "offset": 5000}, "", None),
        ("cut before it", {"text": "elsewhere", "end": 4}, "", None),
    ],
)
def test_evidence_is_found_in_the_longer_text(visit, report, text, quote, path, before):
    script = "([text, ...rest]) => { const span = findingSpan(text, ...rest); return span && text.slice(0, span[0]); }"
    assert visit(report).evaluate(script, [text, quote, path]) == before


def test_trends_have_a_target_that_can_be_moved(visit, report):
    page = visit(report)
    assert page.locator(".chart h3").all_inner_texts() == ["Pass rate 81%", "Facts retained 50%"]
    chart = page.locator(".chart").first
    assert chart.locator("input").input_value() == "30"

    def heights():
        boxes = [shape.bounding_box() for shape in chart.locator("circle, .target").all()]
        return [box["y"] + box["height"] / 2 for box in boxes]

    target, earlier, now = heights()
    assert earlier < now < target
    chart.locator("input").fill("85")
    target, earlier, now = heights()
    assert earlier < target < now
    chart.locator("input").fill("0")
    target, earlier, squeezed = heights()
    assert (chart.locator(".low").inner_text(), squeezed < now < target) == ("0%", True)


def test_themes_and_phone_width(visit, report):
    page = visit(report, color_scheme="dark", viewport={"width": 360, "height": 700})

    def brightness():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])

    assert brightness() < 50
    page.click("#theme")
    assert brightness() > 200
    page.click("#open-all")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_printing(visit, report, tmp_path):
    need(shutil.which("pdftotext"), "needs pdftotext (poppler-utils)")
    page = visit(report, color_scheme="dark")
    page.locator("#blocking summary").last.click()
    page.select_option("#status", "fail")
    opened(page, "m2")
    page.pdf(path=tmp_path / "report.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "report.pdf", "-"], capture_output=True, check=True).stdout.decode()
    for words in ("FAILED", "We refunded $4,200", "Facts retained", "Rex is well."):
        assert words in text
    assert "Any status" not in text
    assert "Filtered by status: fail; search: m2" in text
    assert page.locator("#blocking details[open]").count() == 1
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_gate_report_shows_the_excerpts_alone(visit, report):
    assert Project(report.parent).gate("report", "now.jsonl", "--html", "again.html").code == 1
    page = visit(report.parent / "again.html")
    assert page.inner_text("#verdict") == visit(report).inner_text("#verdict")
    assert opened(page, "r21").locator("mark").all_inner_texts() == ["$4,200", "$2,400"]
    assert "For 37 outputs" in page.inner_text("#left-out")


def test_recorded_text_stays_text(visit, project):
    checks = {"expected_response": {"name": HOSTILE, "per": "part"}, "snapshot": {"expected": {HOSTILE: 1}}}
    rows = [{"id": HOSTILE, "output": json.dumps({HOSTILE: HOSTILE}), "expected": HOSTILE, "part": HOSTILE}]
    rows += [{"id": "__proto__", "output": HOSTILE, "expected": "constructor", "part": "toString"}]
    project.write({"case.yml": {**log_case(checks, "expected"), "name": HOSTILE}, "log.jsonl": rows})
    assert project.gate("run", "--html", "report.html").code == 1
    # With the policy switched off, so that the escaping alone is on trial.
    page = visit(project.path / "report.html", bypass_csp=True)
    page.click("#open-all")
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]
    shown = HOSTILE.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e")
    assert ids(page) == [shown, "__proto__"]
    assert shown in page.inner_text("#blocking")
    assert shown in page.title()
    assert not {"\x1b", "\u202e"} & set(page.inner_text("body"))


def test_the_policy_stops_a_script_that_is_not_the_reports_own(browser, report):
    page = browser.new_page()
    page.goto(report.as_uri())
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None
    page.close()


def test_evidence_far_into_a_long_source_is_shown(visit, project):
    source = "Nothing of note here.\n" * 500 + "The fee is $75."
    project.judge({"grounding": {"numbers_in": ["$"]}}, "The fee is $57.", source=source)
    project.gate("run", "--html", "report.html")
    detail = opened(visit(project.path / "report.html"), "outputs/0000.txt")
    assert detail.locator(".panes mark").all_inner_texts() == ["$57", "$75"]


def test_what_a_check_concludes_of_the_case_is_shown(visit, project):
    abstain = {"phrases": ["cannot say"], "max_rate": 0.5}
    project.judge(
        {"claims": {}}, "I cannot say.", "The shop opens at nine.", source="The shop opens at nine.", abstain=abstain
    )
    project.gate("run", "--html", "report.html")
    assert "abstained 1 outputs 2" in visit(project.path / "report.html").inner_text("#by-case")


def test_errors_lead_the_page(visit, project):
    project.write({"broken/case.yml": "outputs_glob: '*.txt'\nchecks: {regexp: {}}\n", "broken/a.txt": "Hi"})
    assert project.gate("run", "--html", "report.html", "--history", "history").code == 2
    page = visit(project.path / "report.html")
    assert page.inner_text("h1") == "ERROR"
    assert page.inner_text("#count") == "1 whole case"
    assert 'did you mean "regex"?' in page.inner_text("#blocking")
    assert ids(page) == ["whole case"]


def test_a_hundred_thousand_outputs(visit, project):
    rows = [{"id": f"row-{n}", "output": f"{'As an AI, no' if n % 100 < 3 else 'Yes'}: {n}"} for n in range(100_000)]
    project.write({"case.yml": log_case({"forbidden_phrases": {"phrases": ["as an AI"]}}), "log.jsonl": rows})
    assert project.gate("run", "--html", "report.html").code == 1
    assert (project.path / "report.html").stat().st_size < 10_000_000
    page = visit(project.path / "report.html")
    assert page.inner_text("#count") == "1–25 of 100,000"
    page.select_option("#status", "fail")
    assert page.inner_text("#count") == "1–25 of 3,000 that match, among 100,000"
    assert "no: 99902" in opened(page, "row-99902").inner_text()
    page.click("#clear")
    assert opened(page, "row-20099").locator("pre").inner_text() == "Yes: 20099"
    assert "does not have the text" in opened(page, "row-99999").inner_text()
    assert "the table lacks the text" in page.inner_text("#left-out")
