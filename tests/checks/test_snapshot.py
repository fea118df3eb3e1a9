from tests.support.project import verdicts


def test_a_long_unordered_list_is_paired_as_a_short_one_is(project):
    gold = [{"at": n, "cost": n % 7, "meta": {"ts": n}, "sku": f"s{n}", "tags": ["a", "b"]} for n in range(600)]
    made = [
        {**item, "at": n, "cost": item["cost"] + n % 3 / 10, "meta": {"ts": n}, "tags": ["b", "a"]}
        for n, item in enumerate(reversed(gold))
    ]
    options = {"expected": gold, "unordered": ["$", "*.tags"], "ignore": ["ts", "*.at"], "tolerance": 0.5}
    run = project.judge({"snapshot": options}, made, [*made[1:], {**made[0], "cost": 99}])
    assert run.statuses == ["pass", "fail"]
    assert [finding["path"] for finding in run.findings] == ["599.cost"]


def test_an_ignored_key_need_not_be_a_path(project):
    assert project.judge({"snapshot": {"expected": {"a": 1}, "ignore": ["b[]"]}}, {"a": 1, "b[]": 2}).code == 0


def test_equal_as_json(project):
    table = [({"b": [1.0, None], "a": True}, "pass"), ({"a": 1, "b": [1, None]}, "fail")]
    table += [({"a": True, "b": [True, None]}, "fail"), ({"a": True, "b": [1]}, "fail"), ([], "fail")]
    verdicts(project, {"snapshot": {"expected": {"a": True, "b": [1, None]}}}, table)


def test_null_can_be_expected(project):
    assert project.judge({"snapshot": {"expected": None}}, None, 0).statuses == ["pass", "fail"]


def test_ignored_keys_and_paths(project):
    options = {"expected": {"rows": [{"n": 1, "at": 1, "id": 1}], "id": 5}, "ignore": ["at", "rows.*.id"]}
    table = [({"rows": [{"n": 1}], "id": 5, "at": 9}, "pass"), ({"rows": [{"n": 1, "id": 7}], "id": 6}, "fail")]
    verdicts(project, {"snapshot": options}, table)


def test_unordered_lists_pair_one_to_one_even_under_a_tolerance(project):
    options = {"expected": {"n": [1.0, 1.1, 5]}, "unordered": ["n"], "tolerance": 0.1}
    table = [({"n": [5, 1.0, 0.9]}, "pass"), ({"n": [5, 5, 1.0]}, "fail"), ({"n": [1.0, 1.1]}, "fail")]
    verdicts(project, {"snapshot": options}, table)


def test_a_changed_item_of_an_unordered_list_is_named_by_its_field(project):
    options = {"expected": [{"sku": "A", "n": 1}, {"sku": "B", "n": 2}], "unordered": ["$"]}
    run = project.judge({"snapshot": options}, [{"sku": "B", "n": 3}, {"sku": "A", "n": 1}])
    assert [found["message"] for found in run.findings] == ["0.n is 3; the snapshot has 2"]


def test_nested_unordered_lists(project):
    options = {"expected": [{"t": [1, 2]}, {"t": [3, 4]}], "unordered": ["$", "*.t"]}
    assert project.judge({"snapshot": options}, [{"t": [4, 3]}, {"t": [2, 1]}]).code == 0


def test_compare_values(project):
    options = {"expected": {"day": "2027-03-09", "sum": 1250, "to": "Elm Yard"}, "compare": "values"}
    right = {"day": "9 March 2027", "sum": "$1,250.00", "to": "ELM  YARD"}
    verdicts(project, {"snapshot": options}, [(right, "pass"), ({**right, "sum": "125"}, "fail")])


def test_accuracy_per_field_with_a_gold_answer_in_each_row(project):
    rows = [{"output": {"a": 1, "b": [n]}, "expected": {"a": 1, "b": [0]}} for n in (0, 0, 0, 1)]
    run = project.judge_rows({"snapshot": {}}, rows)
    assert run.checks[-1]["details"] == {"accuracy": {"a": 1.0, "b.*": 0.75}}
    assert "accuracy per field: b.* 75%, the rest 100%" in run.out


def test_a_row_without_its_gold_answer_is_an_error(project):
    rows = [{"output": "yes", "expected": "yes"}, {"output": "yes"}, {"output": {}, "expected": "{oops"}]
    assert project.judge_rows({"snapshot": {}}, rows).statuses == ["pass", "error", "error"]
