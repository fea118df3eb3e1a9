"""What a row of the dashboard opens to: marked texts, claims, and an agent's run."""

import json

from tests.report.dashboard import HOSTILE, html_of, opened, texts

FAMILY = "👨‍👩‍👧"


def test_only_the_difference_is_marked(visit, project):
    long = "The terms stay the same as before. " * 16
    pairs = {"long": (long + "Pay 41", long + "Pay 47"), "emoji": (f"Hi {FAMILY}", "Hi 👨‍👩‍👦"), "type": ("12", 12)}
    rows = [{"id": name, "expected": {"v": old}, "output": {"v": new}} for name, (old, new) in pairs.items()]
    page = visit(html_of(project, rows, {"snapshot": {}}))
    assert texts(opened(page, "long"), ".finding mark") == ["41", "47"]
    assert texts(opened(page, "emoji"), ".finding mark") == [FAMILY, "👨‍👩‍👦"]
    assert texts(opened(page, "type"), ".diff code") == ['"12"', "12"]
    assert page.evaluate("text => marked(text, [[1, 2]], 'wrong')[0].textContent", FAMILY) == FAMILY
    rows = [{"id": "answer", "expected": long + "Pay 41", "output": long + "Pay 47"}]
    page = visit(html_of(project, rows, {"expected_response": {}}))
    assert texts(page, "#blocking mark") == ["47", "41"]


def test_hebrew_with_a_latin_word_reads_from_the_right(visit, project):
    said = "iPhone הוא Apple טלפון חדש"
    rows = [
        {"id": "text", "output": said, "expected": "x"},
        {"id": "json", "output": {"v": said}, "expected": {"v": 1}},
    ]
    page = visit(html_of(project, rows, {"expected_response": {}}), viewport={"width": 1600, "height": 900})
    page.click("#open-all")
    lefts = """(nodes, words) => nodes.filter(node => node.textContent.includes(words[0])).map(node =>
        words.map(word => {
            const [range, at] = [new Range(), node.textContent.indexOf(word)];
            range.setStart(...boundary(node, at, false));
            range.setEnd(...boundary(node, at + 1, true));
            return range.getBoundingClientRect().left;
        }))"""
    places = page.eval_on_selector_all("pre, code, .text", lefts, said.split())
    assert len(places) >= 8
    assert places == [sorted(each, reverse=True) for each in places]
    project.write({"fixed.jsonl": [{**row, "output": row["expected"]} for row in rows]})
    project.gate("compare", ".", "fixed.jsonl", "log.jsonl", "--html", "compare.html")
    page = visit(project.path / "compare.html")
    page.eval_on_selector_all("details", "folds => folds.forEach(fold => fold.open = true)")
    places = page.eval_on_selector_all("pre, code, .text", lefts, said.split())
    assert len(places) >= 4
    assert places == [sorted(each, reverse=True) for each in places]


def test_the_cited_line_is_marked_and_a_passage_is_shown_once(visit, project):
    near = {"numbers_in": ["$"]}
    filler = "Nothing of note here.\n" * 300
    rows = [
        {"id": "twice", "source": "The fee is $75.", "output": "It is $57.\nIt is $57."},
        {"id": "far", "source": filler + "The fee is $75, and the tax is 12%.", "output": "Pay $57 and 21%."},
    ]
    page = visit(html_of(project, rows, {"grounding": near}))
    source = opened(page, "far").locator(".panes pre").last
    assert (source.inner_text().count("The fee"), texts(source, "mark")) == (1, ["$75", "12%"])
    rows = [{"id": "label", "source": "Subtotal\n12.00\nTotal\n12.00\nCash\n20.00", "output": {"total": "20.00"}}]
    page = visit(html_of(project, rows, {"grounding": {"fields": ["total"], "near": {"total": ["Total"]}}}))
    mark = opened(page, "label").locator(".panes mark.right")
    assert mark.evaluate("mark => mark.previousSibling.data") == "Subtotal\n12.00\nTotal\n"


def test_a_long_rule_is_shown_at_the_entry_that_failed(visit, project):
    facts = {f"fact{n}": f"word{n}x" for n in range(40)}
    said = " ".join(value for name, value in facts.items() if name != "fact33")
    detail = opened(visit(html_of(project, [{"id": "m", "output": said}], {"retention": {"facts": facts}})), "m")
    rule = detail.locator(".quote", has_text="Rule").locator("code").inner_text()
    assert ("word33x" in rule, "word3x" in rule) == (True, False)


def test_every_claim_is_marked_in_passing_outputs_too(visit, project):
    source = "The museum opens at nine. Tickets are sold at the north door."
    sure, unsure = "The museum opens at nine.", "Visitors usually enjoy browsing leisurely."
    said = f"🎉\n\n{sure} {unsure}"
    outputs = {"text": said, "json": json.dumps({"a": [said]}), "thought": f"<think>{sure}</think> {said}"}
    outputs["many"] = f"{sure}\n\n" * 300 + "The museum opens at 11."
    rows = [{"id": name, "source": source, "output": output} for name, output in outputs.items()]
    page = visit(html_of(project, rows, {"claims": {"accept": 0.99}}, unwrap=True))
    for name in ("text", "json", "thought"):
        detail = opened(page, name)
        assert (texts(detail, "mark.supported"), texts(detail, "mark.doubtful")) == ([sure], [unsure])
        assert texts(detail, ".key") == ["1 supported", "1 doubtful"]
    detail = opened(page, "many")
    counted = int(detail.locator(".chip", has_text="claims").inner_text().split()[-1])
    assert detail.locator(".panes pre").first.locator("mark").count() == counted
    page.click("#clear")
    page.select_option("#figure", "outputs in doubt")
    assert texts(page, "td.status") == ["PASS"] * 3


def agent_run(*calls, asked="Move my booking."):
    messages = [{"role": "user", "content": asked}]
    for number, (name, arguments, result) in enumerate(calls):
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"id": f"c{number}", "type": "function", "function": function}
        messages += [{"role": "assistant", "content": None, "tool_calls": [call]}]
        messages += [{"role": "tool", "tool_call_id": f"c{number}", "content": result}]
    return [*messages, {"role": "assistant", "content": "Done."}]


def test_an_agents_run_is_shown_with_its_calls_and_those_expected(visit, project):
    gold = [{"name": "move", "arguments": {"to": "Oban", "seats": 2}}, {"name": "notify", "arguments": {}}]
    look = ("get_booking", {"n": 9007199254740993}, "two seats")
    runs = {
        "bad": agent_run(look, ("move", {"seats": 3, "to": "Oban"}, "moved")),
        "good": agent_run(look, ("move", gold[0]["arguments"], "moved"), ("notify", {}, "sent")),
    }
    rows = [{"id": name, "output": run, "expected": gold} for name, run in runs.items()]
    report = html_of(project, rows, {"tool_calls": {"ignore": ["get_*"]}}, "--results", "r.jsonl", envelope="auto")
    page = visit(report)
    detail = opened(page, "bad")
    assert texts(detail, ".run li") == [
        "user Move my booking.",
        'call IGNORED get_booking({"n": 9007199254740993})',
        "result two seats",
        'call DIFFERS move({"seats": 3, "to": "Oban"})',
        "result moved",
        "assistant Done.",
    ]
    compared = ['DIFFERS move({"seats": 3, "to": "Oban"}) move({"seats": 2, "to": "Oban"})', "MISSING none notify()"]
    assert texts(detail, ".calls tr")[1:] == compared
    assert texts(detail, ".calls mark") == ["3", "2"]
    assert texts(opened(page, "good"), ".calls .pill") == ["MATCHED", "MATCHED"]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    project.gate("report", "r.jsonl", "--html", "again.html")
    assert texts(opened(visit(project.path / "again.html"), "bad"), ".calls tr")[2:] == compared


def test_a_run_stays_masked_and_stays_text(visit, project):
    card, address = 4111111111111111, "kim@example.org"
    rows = [
        {"id": "leaks", "output": agent_run(("pay", {"card": card, "to": address}, f"paid {card}")), "expected": []},
        {"id": "reads", "output": agent_run(("get", {}, f"It is {address}")), "expected": [{"name": "get"}]},
        {"id": "odd", "output": agent_run((HOSTILE, {HOSTILE: HOSTILE}, HOSTILE), asked=HOSTILE), "expected": []},
    ]
    banned = {
        "facts": {
            "expect": {
                "card": {"extractor": "regex", "pattern": "4\\d{15}", "absent": True},
                "to": {"extractor": "email", "absent": True},
            }
        }
    }
    report = html_of(project, rows, {"tool_calls": {}, **banned}, "--results", "r.jsonl", envelope="auto")
    written = report.read_text("utf-8") + (project.path / "r.jsonl").read_text("utf-8")
    assert (str(card) in written, address in written) == (False, False)
    page = visit(report, bypass_csp=True)
    page.click("#open-all")
    assert "result It is ***************" in texts(page, ".run li")
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]
    assert not {"\x1b", "\u202e"} & set(page.inner_text("body"))


def test_a_users_own_details_of_the_same_names_are_listed_as_they_are(visit, project):
    own = "from aiqg_plus import Outcome, check\n\n@check\ndef own(record):\n"
    project.write({"own.py": own + "    return Outcome(details={'calls': 3, 'marks': {'a': [1]}})\n"})
    page = visit(html_of(project, [{"id": "a", "output": "Hi"}], {"python": {"function": "own.py:own"}}))
    assert texts(opened(page, "a"), ".chip") == ["calls 3", "marks a: 1"]
