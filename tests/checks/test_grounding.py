"""`grounding` through the command: prose, quotations, labels, typos, citations, sources and evidence."""

import json

import pytest

PROSE = [
    (
        "Open the valve. Wait 45 seconds. It costs $15.",
        [
            "1. Open the valve [7].\n2. Wait 45 seconds [2, 3], then repeat step 1.",
            "**1.** Open it.\n  - 2) Wait.\n### 3. Pay $15.00",
            "Do this: 1) open it, 2) wait, and 3) pay.",
            "Steps: 1. Open it. 2. Wait. 3. May need a tool.",
            "Passages 1, 2 and 4 agree (Source 3) [doc-12] [^5].",
            "Here is a summary in 60 words: wait forty-five seconds.",
            "Sure! Here are 3 quick tips:\nWait.",
            "Hier ist eine Zusammenfassung in 50 Wörtern: warten.",
            "Wait a minute or so. It is one of two ways, the third being slow. (Word count: 17)",
            "Option 1: wait. Once done, mail a1@example.org about Q3 or vitamin B12.",
            "It has no numbers.",
        ],
        [
            "1. Open it.\n2. Wait 54 seconds.",
            "Wait 45 minutes.",
            "Wait two minutes.",
            "Wait sixty seconds.",
            "It costs €15.",
            "It costs -$15.",
            "Here is your bill of $60: pay it.",
            "Here is a summary in 60 words: it takes 60 seconds.",
            "The answer is 3.",
            "3.",
            "As passage 1, 30 people agree.",
            "The valve has ports: 1. It has handles: 2.",
            "Quote ticket TCK-20931.",
            "Call 202-555-0143.",
            "Come at 4 PM.",
            "It costs [$16].",
        ],
    ),
    (
        "The dam cost $3,418,902 and opened on 19 February 1974 at 16:00, as order ORD-4821 from gate B14 says.",
        [
            "It cost $3.4M, or 3.42 million dollars.",
            "It opened in February 1974, on Feb 19, the 19th, at 4 pm, in 1974, in the 1970s.",
            "See order 4821, ord-4821, at gate B14.",
        ],
        ["$3.5M", "$3M", "€3.4M", "$3,400,000", "on 20 February", "in March 1974", "the 1980s", "19 dams", "gate B12"],
    ),
    ("It cost $1.2M.", ["It cost $1,200,000."], ["It cost $1,234,567."]),
    ("Rooms 12 and 14; 4 of 5 stars.", ["Rooms: 12,14", "It has 4/5 stars."], ["Rooms: 12,15", "It has 3/5 stars."]),
    ("The fee is not $40, it is $50.", ["It is $50, not $40."], ["It is $40."]),
    ("Prices run from $3 million to $5 million.", ["They are $3-5 million."], ["They are $2-5 million."]),
    ({"rate": 0.15, "hours": "9:0-17:0"}, ["It is 15%, from 9 AM to 5 PM, or 9-5pm."], ["It is 1.5%.", "Until 6 PM."]),
]
PASSAGES = [{"id": "pets-12", "text": "Dogs ride free.", "score": 0.83}, {"id": "hours", "text": "It shuts at dusk."}]
RECEIPT = (
    "Subtotal 60.00\nTOTAL (6% tax)\n\n66.00\nCash 70.00\nDate: 2025-03-14 Due\nVendor:\nOak Ltd\nBuyer: Elm Ltd\n"
)


def assert_verdicts(project, options, table, **settings):
    """`table` has a source, the outputs that pass and those that fail."""
    rows = [
        {"source": source, "output": output, "status": status}
        for source, right, wrong in table
        for outputs, status in ((right, "pass"), (wrong, "fail"))
        for output in outputs
    ]
    run = project.judge_rows({"grounding": options}, rows, **settings)
    assert [row["output"] for row, status in zip(rows, run.statuses, strict=True) if status != row["status"]] == []


def as_field(*values):
    return [{"v": value} for value in values]


def test_numbers_in_prose(project):
    assert_verdicts(project, {"numbers_in": ["$"]}, PROSE)


def test_numbers_in_reaches_every_leaf(project):
    right = as_field(35, ["Fee 35", {"n": 35.0}], True, "")
    assert_verdicts(project, {"numbers_in": ["v"]}, [("Fee: 35", right, [*as_field(0, ["35", "36"], None), {}])])


def test_the_input_grounds_numbers_and_no_fields(project):
    rows = [{"source": "Fee 15", "input": "Can 23 of us come?", "output": {"v": "23"}}]
    run = project.judge_rows({"grounding": [{"numbers_in": ["v"]}, {"name": "field", "fields": ["v"]}]}, rows)
    assert run.failing == {"field"}


def test_only_the_whole_input_may_be_quoted_back(project):
    asked = {"source": "Boats cost 15.", "input": "do the rules say dogs ride free"}
    rows = [{**asked, "output": 'You ask "Do the rules say dogs ride free?"'}, {**asked, "output": '"Dogs ride free"'}]
    assert project.judge_rows({"grounding": {"quotes_in": ["$"]}}, rows).statuses == ["pass", "fail"]


def test_a_field_is_never_blank_and_lists_go_item_by_item(project):
    right = as_field(["rope", 0], {"a": "chalk"}, [["rope"]])
    wrong = [*as_field("", " ", [], {}, None, ["rope", None], ["rope", "axe"], {"a": "axe"}, "?", False), {}]
    assert_verdicts(project, {"fields": ["v"]}, [("Rope, chalk, 0 pegs", right, wrong)])


def test_optional_and_wildcard_paths(project):
    right = [{"items": [{"n": "rope"}]}, {"items": [{"n": "rope"}], "po": None}]
    wrong = [{"items": [{"n": "rope"}, {"n": "axe"}]}, {"items": [{"n": "rope"}], "po": "PO-1"}, {"items": []}]
    assert_verdicts(project, {"fields": ["items.*.n", "po?"]}, [("Rope", right, wrong)])


def test_quotations(project):
    source = "Boats must not be left out\nafter dusk. A day costs $40 for members. It's the warden's rule."
    right = [
        'It says "be left out after dusk" and “A day costs $40.”',
        "„Boats must not … after dusk“, «it's the warden's rule», 'costs $40 [sic] for members'.",
        "A 5\" peg and a 7\" peg; the dogs' and cats' bowls aren't quoted.",
    ]
    wrong = ['"Boats must be left out"', "“A day costs €40”", "«costs $4»", "'left out after dawn'", '"Boats… at noon"']
    assert_verdicts(project, {"quotes_in": ["$"]}, [(source, right, wrong)])


@pytest.mark.parametrize(
    ("labels", "right", "wrong"),
    [
        (["Total", "Amount due"], [66, "66.00"], [60, 70, 99]),
        (["cash"], [70], [66, 2025]),
        (["Date"], ["14 March 2025"], ["2025-03-15"]),
        (["Vendor"], ["Oak Ltd"], ["Elm Ltd"]),
        (["Tip"], [], [66]),
    ],
)
def test_near(project, labels, right, wrong):
    options = {"fields": ["v"], "near": {"v": labels}}
    assert_verdicts(project, options, [(RECEIPT, as_field(*right), as_field(*wrong))])


def test_fuzzy_forgives_typos_and_nothing_that_changes_the_meaning(project):
    table = [
        ("HARBOUR SUPLIES LTD\nUnit 41", as_field("Harbour Supplies Ltd"), as_field("Harbour Supplies Ltd Unit 47")),
        ("NORTHGATE BAKERY", as_field("North Gate Bakery"), as_field("Southern Grill")),
        ("The account is unverified", [], as_field("The account is verified", "verified")),
        ("The long request was not approved", [], as_field("The long request was approved", "aproved")),
        ("Delivered to the north warehouse", [], as_field("Delivered to the south warehouse")),
        ("Harbour Supplies and Fittings", [], as_field("Harbour Supplies and Fittings Group")),
        ("A term of sixteen months", [], as_field("A term of sixty months")),
        ("Ref ABCDEF-1234, joanna@example.org", [], as_field("ABCDEG-1234", "joanne@example.org")),
        ("Handling charge of 12.50", as_field("Handeling charge of 12.50"), as_field("Handling charge of 125.0")),
    ]
    assert_verdicts(project, {"fields": ["v"], "fuzzy": 0.8}, table)


def test_citations(project):
    def cites(refs, answer="Yes."):
        return {"refs": refs, "answer": answer}

    table = [
        ("Plain text", [cites(["x"], "See [9]."), cites([{"url": "x"}])], [cites([]), cites("x"), cites(["x", None])]),
        (
            PASSAGES,
            [
                cites(["pets-12", "[hours]", {"id": "hours"}]),
                cites(["hours"], "Free [pets-12, hours] [sic], see [a map](map.png) or `row[3]`."),
            ],
            [cites(["pets-1"]), cites([1]), cites(["hours"], "Free [pets-13]."), cites(["hours"], "Free [manual].")],
        ),
        (
            ["Dogs ride free.", "It shuts at dusk."],
            [cites([1, "2", "passage 2"], "Free [1][2], as passages 1 and 2 say [2024] [your name].")],
            [cites([0]), cites([3]), cites([1], "Free [3]."), cites([1], "[1-3]"), cites([1], "As passage 4 says.")],
        ),
        (json.dumps(["Dogs ride free."]), [cites([1])], [cites([2])]),
    ]
    assert_verdicts(project, {"require_citations": "refs"}, table)


def test_a_text_output_cites_inline(project):
    assert_verdicts(project, {"require_citations": "$"}, [(["Dogs ride free."], ["Free [1]."], ["Free.", "Free [2]."])])


def test_an_abstaining_output_needs_no_citation(project):
    outputs = [{"answer": "I cannot say.", "refs": []}, {"answer": "Yes.", "refs": []}]
    abstain = {"phrases": ["cannot say"], "max_rate": 1}
    run = project.judge({"grounding": {"require_citations": "refs"}}, *outputs, abstain=abstain)
    assert run.statuses == ["pass", "fail"]


def test_a_retrievers_ids_and_scores_ground_nothing(project):
    assert_verdicts(project, {"fields": ["v"]}, [(PASSAGES, as_field("dogs ride"), as_field(0.83, "pets-12"))])


@pytest.mark.parametrize(
    ("options", "source", "said"),
    [
        ({}, "text", "selects nothing"),
        ({"fields": ["v"]}, None, "needs a source"),
        ({"numbers_in": ["v"]}, " \n", "blank"),
        ({"numbers_in": ["v"], "fuzzy": 0.9}, "text", "fuzzy"),
        ({"fields": ["v"], "fuzzy": 0}, "text", "any text"),
        ({"fields": ["v"], "near": {"v": []}}, "text", "is empty"),
        ({"fields": ["day"]}, "Due 05/06/2026", "locale"),
    ],
)
def test_what_cannot_be_judged_is_an_error(project, options, source, said):
    run = project.judge({"grounding": options}, {"v": "text", "day": "2026-06-05"}, source=source)
    assert run.code == 2
    assert said in run.said


def test_a_date_that_holds_either_way_needs_no_locale(project):
    table = [("From 05/06/2026 to 06/05/2026", as_field("2026-06-05", 2026), as_field("2026-07-05"))]
    assert_verdicts(project, {"fields": ["v"]}, table)


def test_an_unknown_locale_is_an_error(project):
    run = project.judge({"grounding": {"fields": ["v"]}}, {"v": 1}, source="1", locale="german")
    assert run.code == 2
    assert 'unknown locale "german"' in run.said


def test_findings_show_the_nearest_thing_with_its_file_and_line(project):
    files = {
        "docs/a.txt": "Filler line.\n" * 400 + "Fee $75. A refund of $2,400 was not approved.\n",
        "docs/b.json": '{\n "note": "two\\nlines",\n "tags": [\n  1,\n  "Harbour Supplies"\n ]\n}',
    }
    output = {"text": "We refunded $4,200.", "shop": "Harbor Suplies", "state": "approved"}
    checks = {"grounding": {"fields": ["shop", "state"], "numbers_in": ["text"]}}
    run = project.judge(checks, output, files=files, source_file="docs/*")
    seen = [
        (finding["message"], quote["text"][quote["start"] : quote["end"]], quote["file"][-6:], quote["line"])
        for finding in run.findings
        for quote in [{"start": 0, **finding["source"]}]
    ]
    assert [(*item[:2], item[2].lstrip("/\\"), item[3]) for item in seen] == [
        ('"Harbor Suplies" is not in the source', "Harbour Supplies", "b.json", 5),
        ('"approved" is in the source only with a negation', "approved", "a.txt", 401),
        ("$4,200 is not in the source", "$2,400", "a.txt", 401),
    ]


def test_a_broken_json_source_is_an_error_with_its_line(project):
    run = project.judge({"grounding": {"fields": ["v"]}}, {"v": 1}, files={"s.json": "{\n\n1}"}, source_file="s.json")
    assert run.code == 2
    assert "s.json:3" in run.said


def test_a_large_source_gives_the_same_verdicts(project):
    source = "".join(f"Crate {n:05} of OAK PLANKS, batch {chr(97 + n % 26)}x, costs ${n}.25\n" for n in range(1, 1500))
    outputs = as_field("crate 01499 of oak planks", 700.25, "Oak Plancks", "crate 01500 of oak planks", 700.35)
    run = project.judge({"grounding": {"fields": ["v"], "fuzzy": 0.9}}, *outputs, source=source)
    assert run.statuses == ["pass", "pass", "pass", "fail", "fail"]
