"""`totals`: amounts add up in decimal arithmetic."""

import pytest

from tests.support.project import verdicts

OPTIONS = {"sum": ["lines.*", "discount?"], "equals": "total"}
TABLE = [
    ([0.1, 0.2], None, 0.3, []),
    (["$1,200.50", "USD 99.50"], None, "1.3k", []),
    (["1.234,56 €", 0.44], None, 1235, []),
    ([100], "(15.00)", 85, []),
    ([100], -15, "85.00", []),
    ([0], 0, 0, []),
    ([1e30, 1], None, 10**30 + 1, []),
    ([1e30, 1], None, 1e30, ["mismatch"]),
    ([0.1, 0.2], None, 0.31, ["mismatch"]),
    ([100], 15, 85, ["mismatch"]),
    (["$5", "€5"], None, 10, ["mixed_units"]),
    ([5, "n/a"], None, 5, ["not_amount"]),
    ([5, True], None, 6, ["not_amount"]),
    ([5, "2025-03-14"], None, 5, ["not_amount"]),
    ([5, None], None, 5, ["null"]),
    ([], None, 0, ["missing"]),
    ([5], None, None, ["null"]),
    ([5], None, [5], ["not_amount"]),
]


def test_amounts_of_every_spelling(project):
    rows = [{"output": {"lines": lines, "discount": discount, "total": total}} for lines, discount, total, _ in TABLE]
    run = project.judge_rows({"totals": OPTIONS}, rows)
    codes = [[found["code"] for check in line["checks"] for found in check["findings"]] for line in run.outputs]
    assert codes == [row[-1] for row in TABLE]


def test_the_tolerance_is_exact_and_a_list_is_added_item_by_item(project):
    outputs = [{"lines": [0.1, 0.2], "total": total} for total in (0.31, 0.29, 0.311)]
    run = project.judge({"totals": {"sum": "lines", "equals": "total", "tolerance": 0.01}}, *outputs)
    assert run.statuses == ["pass", "pass", "fail"]
    assert "0.311 is stated, but the amounts come to 0.3: 0.011 too high" in run.said
    assert "0.1 + 0.2 = 0.3" in run.said


def test_the_locale_reads_texts_and_leaves_json_numbers(project):
    run = project.judge({"totals": OPTIONS}, {"lines": ["1.250", 1.125], "total": 1251.125}, locale="de_DE")
    assert run.statuses == ["pass"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"sum": [], "equals": "t"}, "sum is empty"),
        ({"sum": ["a"], "equals": "t.*"}, "equals must lead to one amount"),
        ({"minus": ["a"], "equals": "t"}, "nothing to add or multiply"),
        ({"sum": ["t"], "equals": "t"}, "it always holds"),
        ({"sum": ["a"]}, 'the key "equals" is missing'),
    ],
)
def test_options_that_cannot_work_are_errors(project, options, says):
    run = project.judge({"totals": options}, {"a": 1, "t": 1})
    assert run.code == 2
    assert says in run.out


def test_a_balance_with_credit_and_debit_marks(project):
    options = {"sum": ["opening", "rows.*.in?"], "minus": ["rows.*.out?"], "equals": "closing"}
    table = [
        (100, [{"in": 20, "out": ""}, {"out": 5}], 115, "pass"),
        (100, [{"in": 20}, {"out": 5}], 125, "fail"),
        ("100.00 CR", [{"out": 150}], "50.00 DR", "pass"),
        ("100.00 CR", [{"out": 150}], "50.00 CR", "fail"),
        ("100.00CR", [{"in": 50}], "50.00 CR", "fail"),
        ("₹1,200.00 Cr", [{"out": "200.00 Dr."}], "₹1,000.00 Cr", "pass"),
        ("DR 20.00", [{"in": 50}], 30, "pass"),
        (200, [{"in": "$50.00 CR"}], 150, "pass"),
        (200, [{"in": "250.00 CR"}], "50.00 CR", "pass"),
        (200, [{"in": "50.00 CR"}], 200, "fail"),
        ("IDR 5", [], 5, "pass"),
    ]
    rows = [
        ({"opening": opening, "rows": rows, "closing": closing}, status) for opening, rows, closing, status in table
    ]
    assert "outputs where the sign of CR was assumed" in verdicts(project, {"totals": options}, rows).out
    verdicts(project, {"totals": options | {"credit": "positive"}}, [(rows[7][0], "fail"), rows[2]])


def test_each_item_is_a_product(project):
    options = {"each": "lines", "product": ["n", "price", "$.share"], "minus": ["off?"], "equals": "amount"}
    table = [
        ([{"n": "3 kg", "price": "$2.20", "amount": "$3.30"}, {"n": 2, "price": 5, "off": 1, "amount": 4}], "pass"),
        ([{"n": 3, "price": 3.33, "amount": 5.0}], "pass"),
        ([{"n": 3, "price": 3.33, "amount": 5.01}], "fail"),
        ([{"n": 1, "price": 2, "amount": 2}, {"n": 1, "price": 4, "amount": 1}], "fail"),
        ([{"n": 1, "price": "€2", "amount": "$1"}], "fail"),
        ([{"price": 2, "amount": 1}], "fail"),
        ([], "fail"),
    ]
    run = verdicts(
        project, {"totals": options}, [({"lines": lines, "share": "50%"}, status) for lines, status in table]
    )
    paths = [found["path"] for found in run.findings]
    assert paths == ["lines.0.amount", "lines.0.amount", "lines.1.amount", "lines.0.price", "lines.0.n", "lines"]
    assert "3 × 3.33 × 0.5 = 4.995" in run.out


def test_a_relative_tolerance(project):
    table = [({"lines": [150, 50], "total": total}, status) for total, status in [(202, "pass"), (197.9, "fail")]]
    verdicts(project, {"totals": {"sum": "lines", "equals": "total", "tolerance": "1%"}}, table)
