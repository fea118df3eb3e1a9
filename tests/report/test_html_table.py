"""The table of outputs finds what is asked for, and agrees with the rest of the page."""

import re

from tests.report.dashboard import html_of, ids, opened, texts

POLITE = {"forbidden_phrases": {"phrases": ["never"]}}


def test_search_sees_every_output_and_source_and_lists_the_exact_one_first(visit, project):
    rows = [{"id": f"n{n}", "output": {"v": [n, 1]}, "source": f"Shop{n}x on Kiln Road"} for n in range(1500, 0, -1)]
    page = visit(html_of(project, rows, POLITE))
    assert page.locator("#left-out").count() == 0
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d UTC", page.inner_text("header time"))
    for query, first in [('{"v":[77,1]}', "n77"), ('{"v": [7, 1]}', "n7"), ("shop9x kiln", "n9"), ("n1", "n1")]:
        page.fill("#search", query)
        assert ids(page)[0] == first


def test_what_blocks_leads_to_the_values_that_fall_short(visit, project):
    rows = [{"id": f"en{n}", "lang": "en", "output": "never" if n < 4 else "yes"} for n in range(40)]
    rows += [{"id": f"de{n}", "lang": "de", "output": "never" if n < 2 else "ja"} for n in range(4)]
    checks = {"forbidden_phrases": {"phrases": ["never"], "per": "lang", "min_pass_rate": 0.8}}
    page = visit(html_of(project, rows, checks))
    assert texts(page, "#blocking .where span")[1:] == ["id de0", "1 more like this"]
    assert "pass rate 50%, required 80% 95% interval 15.0–85.0%" in texts(page, ".inside .notes")[0]
    assert page.locator(".tag.allowed").count() == 4
    page.get_by_role("button", name="Show these outputs").click()
    assert ids(page) == ["de0", "de1"]


def test_an_unreadable_output_is_among_a_checks_misses(visit, project):
    outputs = {"lacking": "{}", "unreadable": "Sorry!", "good": '{"a": 1}'}
    rows = [{"id": name, "output": output} for name, output in outputs.items()]
    page = visit(html_of(project, rows, {"required_fields": {"fields": ["a"]}}))
    concern = page.locator(".concern", has_text="required_fields")
    assert concern.locator(".reason").inner_text().startswith("2 of 3 outputs")
    concern.get_by_role("button").click()
    assert ids(page) == ["lacking", "unreadable"]


def test_a_finding_of_the_whole_case_opens_to_the_outputs_that_it_names(visit, project):
    totals = {"a1": 5, "a2": 5, "b1": 7, "b2": 9}
    rows = [{"id": name, "group": name[0], "output": {"total": total}} for name, total in totals.items()]
    page = visit(html_of(project, rows, {"stability": {"fields": ["total"]}}))
    assert page.inner_text("#count") == "1–4 of 4, and 1 whole case"
    page.get_by_role("button", name="Show these outputs").click()
    assert ids(page) == ["whole case", "b1", "b2"]
    page.get_by_role("button", name="whole case").click()
    assert texts(page, ".detail :is(figcaption, mark)") == ["b1", "7", "b2", "9"]


def test_rows_with_one_id_keep_their_own_outputs(visit, project):
    page = visit(html_of(project, [{"id": "x", "output": text} for text in ("never first", "second")], POLITE))
    page.locator(".opener").first.click()
    page.reload()
    assert texts(page, ".panes pre") == ["second"]
    page.click("#open-all")
    assert texts(page, ".panes pre") == ["second", "never first"]


def test_text_that_a_ci_log_would_obey_is_unchanged_on_the_page(visit, project):
    said = "never std::io::read ##[group]"
    page = visit(html_of(project, [{"id": "a::b::c", "output": said}], POLITE))
    assert texts(page, "#blocking code") == [said]
    assert "\\" not in page.inner_text("#blocking") + opened(page, "a::b::c").locator(".panes").inner_text()


def test_the_page_is_the_same_for_any_number_of_workers_when_texts_are_left_out(project):
    project.write({"source.txt": "Nothing of note here. " * 200})
    rows = [{"id": f"n{n}", "output": f"Fine {n}", "unused": "x" * 900} for n in range(2500)]
    checks = {"facts": {"expect": {"mail": {"extractor": "email", "absent": True}}}}
    pages = [
        html_of(project, rows, checks, "--jobs", jobs, source_file="source.txt").read_text("utf-8") for jobs in "12"
    ]
    assert "the table lacks the text" in pages[0]
    assert len({re.sub("<time>.*</time>", "", page) for page in pages}) == 1
