"""`totals`: amounts add up in decimal arithmetic."""

import pytest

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
        ({"sum": ["a"]}, 'the key "equals" is missing'),
    ],
)
def test_options_that_cannot_work_are_errors(project, options, says):
    run = project.judge({"totals": options}, {"a": 1, "t": 1})
    assert run.code == 2
    assert says in run.out
