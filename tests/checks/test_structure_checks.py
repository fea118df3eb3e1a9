"""required_fields, regex, json_schema, snapshot, stability and limits."""

import socket

import pytest

from tests.support.project import verdicts


def test_required_fields(project):
    table = [({"a": value}, "pass") for value in (0, False, "x", [0], {"k": None})]
    table += [({"a": value}, "fail") for value in (None, "", " \n", "\u200b", [], {})]
    run = verdicts(project, {"required_fields": {"fields": ["a"]}}, [*table, ({"A": 1}, "fail"), ([1], "fail")])
    assert 'the output has "A" there' in run.out


def test_regex(project):
    table = [({"a": value}, "pass") for value in ("T-1", ["T-1", "T-22"], True, "costs $5")]
    table += [({"a": value}, "fail") for value in ("T-1\n", "t-1", ["T-1", "x"], ["T-1", None], [], None, 1, "True")]
    verdicts(project, {"regex": {"fields": {"a": r"^(T-\d+|true|costs [$]5)$"}}}, table)


def test_regex_keeps_dollar_for_line_ends_under_the_multiline_flag(project):
    assert project.judge({"regex": {"fields": {"$": "(?m)^Done$"}}}, "Done\nBye").code == 0


def test_braces_in_a_regex_ask_for_a_fuzzy_match_only_with_a_bound(project):
    assert project.judge({"regex": {"fields": {"$": "^(?:Hello){e<=1}$"}}}, "Hallo", "Hullu").statuses == [
        "pass",
        "fail",
    ]
    table = [({"a": "Hi {e} Éé"}, "pass"), ({"a": "Ho there Éé"}, "fail")]
    verdicts(project, {"regex": {"fields": {"a": r"^(Hi) {e} \p{L}{1,2}$"}}}, table)


class TestJsonSchema:
    def test_a_long_message_keeps_its_complaint_and_shows_no_end_of_a_secret(self, project):
        checks = {
            "json_schema": {"schema": {"properties": {"t": {"maxLength": 5, "type": "string"}}}},
            "facts": {"expect": {"phone": {"extractor": "phone", "absent": True}}},
        }
        texts = [f"{'wörd ' * 60}call +1 415 555 0134 {'z' * n}" for n in range(55, 75)]
        values = [*texts, {"z": 1.5, "a": [texts[0], 1e30]}]
        run = project.judge_rows(checks, [{"output": {"t": value}} for value in values])
        assert "134" not in str(run.findings)
        messages = [check["findings"][0]["message"] for check in run.checks if check["check"] == "json_schema"]
        assert all(message.endswith(("longer than 5 characters", 'not of type "string"')) for message in messages)

    def test_each_refused_key_is_listed_unless_there_are_very_many(self, project):
        outputs = ({f"k{n}": n for n in range(count)} for count in (3, 20_000))
        run = project.judge({"json_schema": {"schema": {"propertyNames": {"pattern": "^x"}}}}, *outputs)
        assert [len(check["findings"]) for check in run.checks] == [3, 1]
        assert run.findings[0]["message"] == '"k0" does not match "^x"'

    def test_yaml_no_is_a_boolean_where_a_keyword_takes_one(self, project):
        schema = {"properties": {"a": {"const": {"uniqueItems": "no"}}}, "additionalProperties": "no"}
        table = [({"a": {"uniqueItems": "no"}}, "pass"), ({"b": 1}, "fail")]
        verdicts(project, {"json_schema": {"schema": schema}}, table)

    def test_formats_and_decimals(self, project):
        schema = {"properties": {"at": {"format": "date-time"}, "price": {"multipleOf": 0.01}}, "required": ["price"]}
        table = [({"price": 19.99, "at": "2027-01-02T10:00:00Z"}, "pass"), ({"price": 1, "at": "noon"}, "fail")]
        run = verdicts(project, {"json_schema": {"schema": schema}}, [*table, ({"prize": 1}, "fail")])
        assert [(found["code"], found["path"]) for found in run.findings] == [("format", "at"), ("required", "price")]

    @pytest.mark.parametrize("identity", [{}, {"$id": "https://example.org/s/order.json"}])
    def test_a_reference_reaches_the_files_beside_the_schema(self, project, identity):
        files = {"s/order.json": {**identity, "items": {"$ref": "part s/n.json"}}, "s/part s/n.json": {"minimum": 1}}
        files["s/order.json"]["items"]["$ref"] = "part%20s/n.json"
        run = project.judge({"json_schema": {"schema_file": "s/order.json"}}, [1], [0], files=files)
        assert run.statuses == ["pass", "fail"]

    @pytest.mark.parametrize("reference", ["../open.json", "file:///open.json", "../" * 30 + "open.json"])
    def test_a_reference_may_not_leave_the_case(self, project, reference):
        case = {"outputs_glob": "a.json", "checks": {"json_schema": {"schema": {"$ref": reference}}}}
        project.write({"c/case.yml": case, "c/a.json": {}, "open.json": {}})
        run = project.run()
        assert run.code == 2
        assert "outside the case's folder" in run.out

    @pytest.mark.parametrize("keyword", ["$ref", "$schema"])
    def test_nothing_is_fetched(self, project, keyword):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}/s.json"
            run = project.judge({"json_schema": {"schema": {keyword: address}}}, {})
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
        assert run.code == 2
        assert address in run.out

    def test_a_faulty_schema_is_explained_at_its_line(self, project):
        text = "outputs_glob: a.json\nchecks:\n  json_schema:\n    schema:\n      properties:\n        n: {type: int}\n"
        project.write({"case.yml": text, "a.json": {}})
        assert "case.yml:6:13: json_schema: the schema is not valid at properties.n.type" in project.run().out


class TestSnapshot:
    def test_a_long_unordered_list_is_paired_as_a_short_one_is(self, project):
        gold = [{"at": n, "cost": n % 7, "meta": {"ts": n}, "sku": f"s{n}", "tags": ["a", "b"]} for n in range(600)]
        made = [
            {**item, "at": n, "cost": item["cost"] + n % 3 / 10, "meta": {"ts": n}, "tags": ["b", "a"]}
            for n, item in enumerate(reversed(gold))
        ]
        options = {"expected": gold, "unordered": ["$", "*.tags"], "ignore": ["ts", "*.at"], "tolerance": 0.5}
        run = project.judge({"snapshot": options}, made, [*made[1:], {**made[0], "cost": 99}])
        assert run.statuses == ["pass", "fail"]
        assert [finding["path"] for finding in run.findings] == ["599.cost"]

    def test_an_ignored_key_need_not_be_a_path(self, project):
        assert project.judge({"snapshot": {"expected": {"a": 1}, "ignore": ["b[]"]}}, {"a": 1, "b[]": 2}).code == 0

    def test_equal_as_json(self, project):
        table = [({"b": [1.0, None], "a": True}, "pass"), ({"a": 1, "b": [1, None]}, "fail")]
        table += [({"a": True, "b": [True, None]}, "fail"), ({"a": True, "b": [1]}, "fail"), ([], "fail")]
        verdicts(project, {"snapshot": {"expected": {"a": True, "b": [1, None]}}}, table)

    def test_null_can_be_expected(self, project):
        assert project.judge({"snapshot": {"expected": None}}, None, 0).statuses == ["pass", "fail"]

    def test_ignored_keys_and_paths(self, project):
        options = {"expected": {"rows": [{"n": 1, "at": 1, "id": 1}], "id": 5}, "ignore": ["at", "rows.*.id"]}
        table = [({"rows": [{"n": 1}], "id": 5, "at": 9}, "pass"), ({"rows": [{"n": 1, "id": 7}], "id": 6}, "fail")]
        verdicts(project, {"snapshot": options}, table)

    def test_unordered_lists_pair_one_to_one_even_under_a_tolerance(self, project):
        options = {"expected": {"n": [1.0, 1.1, 5]}, "unordered": ["n"], "tolerance": 0.1}
        table = [({"n": [5, 1.0, 0.9]}, "pass"), ({"n": [5, 5, 1.0]}, "fail"), ({"n": [1.0, 1.1]}, "fail")]
        verdicts(project, {"snapshot": options}, table)

    def test_a_changed_item_of_an_unordered_list_is_named_by_its_field(self, project):
        options = {"expected": [{"sku": "A", "n": 1}, {"sku": "B", "n": 2}], "unordered": ["$"]}
        run = project.judge({"snapshot": options}, [{"sku": "B", "n": 3}, {"sku": "A", "n": 1}])
        assert [found["message"] for found in run.findings] == ["0.n is 3; the snapshot has 2"]

    def test_nested_unordered_lists(self, project):
        options = {"expected": [{"t": [1, 2]}, {"t": [3, 4]}], "unordered": ["$", "*.t"]}
        assert project.judge({"snapshot": options}, [{"t": [4, 3]}, {"t": [2, 1]}]).code == 0

    def test_compare_values(self, project):
        options = {"expected": {"day": "2027-03-09", "sum": 1250, "to": "Elm Yard"}, "compare": "values"}
        right = {"day": "9 March 2027", "sum": "$1,250.00", "to": "ELM  YARD"}
        verdicts(project, {"snapshot": options}, [(right, "pass"), ({**right, "sum": "125"}, "fail")])

    def test_accuracy_per_field_with_a_gold_answer_in_each_row(self, project):
        rows = [{"output": {"a": 1, "b": [n]}, "expected": {"a": 1, "b": [0]}} for n in (0, 0, 0, 1)]
        run = project.judge_rows({"snapshot": {}}, rows)
        assert run.checks[-1]["details"] == {"accuracy": {"a": 1.0, "b.*": 0.75}}
        assert "accuracy per field: b.* 75%, the rest 100%" in run.out

    def test_a_row_without_its_gold_answer_is_an_error(self, project):
        rows = [{"output": "yes", "expected": "yes"}, {"output": "yes"}, {"output": {}, "expected": "{oops"}]
        assert project.judge_rows({"snapshot": {}}, rows).statuses == ["pass", "error", "error"]


class TestStability:
    def run(self, project, values, groups=None, **options):
        rows = [{"output": {"v": value}} for value in values]
        rows = [{**row, "group": group} for row, group in zip(rows, groups, strict=True)] if groups else rows
        return project.judge_rows({"stability": {"fields": ["v"], **options}}, rows)

    @pytest.mark.parametrize(
        ("values", "code"),
        [([1, 1.0], 0), ([None, None], 0), ([{"a": 1, "b": 2}, {"b": 2, "a": 1}], 0), ([1, True], 1), ([1, "1"], 1)],
    )
    def test_values_compare_as_json(self, project, values, code):
        assert self.run(project, values).code == code

    def test_agreement_holds_in_each_group(self, project):
        assert self.run(project, "aaab", min_agreement=0.75).code == 0
        run = self.run(project, "aaaaab", "xxxxyy", min_agreement=0.75)
        assert run.code == 1
        assert "v varies in the group y: " in run.out

    def test_min_pass_rate_is_the_share_of_stable_groups(self, project):
        assert self.run(project, "aabbccde", "11223344", min_pass_rate=0.75).code == 0
        assert self.run(project, "aabbccde", "11223344", min_pass_rate=0.8).code == 1

    def test_nothing_to_compare_is_an_error(self, project):
        assert self.run(project, "a").code == 2
        assert self.run(project, "aa", "xy").code == 2
        assert project.judge({"stability": {"fields": ["v"]}}, {}).code == 2

    def test_rows_without_a_group_are_not_runs_of_one_input(self, project):
        run = self.run(project, "aabb", ["x", "x", None, ""])
        assert run.statuses == ["pass", "pass", "error", "error"]

    def test_the_rate_must_hold_for_a_value_with_one_group(self, project):
        rows = [
            {"output": {"v": v}, "group": g, "team": t} for v, g, t in zip("aabbcd", "112233", "xxxxyy", strict=True)
        ]
        run = project.judge_rows({"stability": {"fields": ["v"], "per": "team", "min_pass_rate": 0.5}}, rows)
        assert run.code == 1
        assert "where team is y: v varies" in run.out
        assert "6 passed; 1 case failing" in run.out

    def test_an_absent_field_and_an_unreadable_output_fail(self, project):
        assert project.judge({"stability": {"fields": ["v"]}}, {}, {}).failing == {"stability"}
        run = project.judge({"stability": {"fields": ["v"]}}, {"v": 1}, "oops")
        assert (run.code, run.failing) == (1, {"json_parse"})


class TestLimits:
    def test_a_header_need_not_be_a_path(self, project):
        files = {"log.csv": "reply,Cost [EUR]\nhi,0.5\nho,2\n"}
        checks = {"limits": {"max": {"Cost [EUR]": 1}}}
        run = project.judge(checks, files=files, outputs_glob="log.csv", columns={"output": "reply"})
        assert run.statuses == ["pass", "fail"]

    def test_max_reads_the_row(self, project):
        rows = [{"output": "ok", "t": {"ms": ms}} for ms in (500, 501, "480", None, "slow", True)]
        run = project.judge_rows({"limits": {"max": {"t.ms": 500}}}, rows)
        assert run.statuses == ["pass", "fail", "pass", "fail", "fail", "fail"]

    @pytest.mark.parametrize(("slow", "code"), [(2, 0), (3, 1)])
    def test_p95(self, project, slow, code):
        rows = [{"output": "ok", "ms": 900 if n < slow else 100} for n in range(40)]
        assert project.judge_rows({"limits": {"p95": {"ms": 500}}}, rows).code == code

    def test_p95_holds_for_each_value_of_per(self, project):
        rows = [{"output": "ok", "ms": 100 + 800 * (n == 0), "model": "small" if n < 5 else "big"} for n in range(40)]
        run = project.judge_rows({"limits": {"p95": {"ms": 500}, "per": "model"}}, rows)
        assert run.code == 1
        assert "where model is small" in run.out

    def test_words_are_counted_in_any_script(self, project):
        table = [("It's a well-known fact - truly", "pass"), ("a b c d e f", "fail"), ("今日は晴れです", "fail")]
        verdicts(project, {"limits": {"max_words": 5}}, table)
