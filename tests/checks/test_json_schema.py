import socket

import pytest

from tests.support.project import verdicts


def test_a_long_message_keeps_its_complaint_and_shows_no_end_of_a_secret(project):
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


def test_each_refused_key_is_listed_unless_there_are_very_many(project):
    outputs = ({f"k{n}": n for n in range(count)} for count in (3, 20_000))
    run = project.judge({"json_schema": {"schema": {"propertyNames": {"pattern": "^x"}}}}, *outputs)
    assert [len(check["findings"]) for check in run.checks] == [3, 1]
    assert run.findings[0]["message"] == '"k0" does not match "^x"'


def test_yaml_no_is_a_boolean_where_a_keyword_takes_one(project):
    schema = {"properties": {"a": {"const": {"uniqueItems": "no"}}}, "additionalProperties": "no"}
    table = [({"a": {"uniqueItems": "no"}}, "pass"), ({"b": 1}, "fail")]
    verdicts(project, {"json_schema": {"schema": schema}}, table)


def test_formats_and_decimals(project):
    schema = {"properties": {"at": {"format": "date-time"}, "price": {"multipleOf": 0.01}}, "required": ["price"]}
    table = [({"price": 19.99, "at": "2027-01-02T10:00:00Z"}, "pass"), ({"price": 1, "at": "noon"}, "fail")]
    run = verdicts(project, {"json_schema": {"schema": schema}}, [*table, ({"prize": 1}, "fail")])
    assert [(found["code"], found["path"]) for found in run.findings] == [("format", "at"), ("required", "price")]


@pytest.mark.parametrize("identity", [{}, {"$id": "https://example.org/s/order.json"}])
def test_a_reference_reaches_the_files_beside_the_schema(project, identity):
    files = {"s/order.json": {**identity, "items": {"$ref": "part s/n.json"}}, "s/part s/n.json": {"minimum": 1}}
    files["s/order.json"]["items"]["$ref"] = "part%20s/n.json"
    run = project.judge({"json_schema": {"schema_file": "s/order.json"}}, [1], [0], files=files)
    assert run.statuses == ["pass", "fail"]


@pytest.mark.parametrize("reference", ["../open.json", "file:///open.json", "../" * 30 + "open.json"])
def test_a_reference_may_not_leave_the_case(project, reference):
    case = {"outputs_glob": "a.json", "checks": {"json_schema": {"schema": {"$ref": reference}}}}
    project.write({"c/case.yml": case, "c/a.json": {}, "open.json": {}})
    run = project.run()
    assert run.code == 2
    assert "outside the case's folder" in run.out


@pytest.mark.parametrize("keyword", ["$ref", "$schema"])
def test_nothing_is_fetched(project, keyword):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/s.json"
        run = project.judge({"json_schema": {"schema": {keyword: address}}}, {})
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert run.code == 2
    assert address in run.out


def test_a_faulty_schema_is_explained_at_its_line(project):
    text = "outputs_glob: a.json\nchecks:\n  json_schema:\n    schema:\n      properties:\n        n: {type: int}\n"
    project.write({"case.yml": text, "a.json": {}})
    assert "case.yml:6:13: json_schema: the schema is not valid at properties.n.type" in project.run().out


INNER = {"type": "object", "required": ["n"]}


@pytest.mark.parametrize(
    ("schema", "says"),
    [
        ({}, "no output could fail"),
        ({"$ref": "#/$defs/a", "$defs": {"a": {"title": "A"}}}, "no output could fail"),
        ({"name": "order", "strict": True, "schema": INNER}, "stands under schema"),
        ({"name": "order", "input_schema": INNER}, "stands under input_schema"),
        ({"type": "json_schema", "json_schema": {"name": "order", "schema": INNER}}, "under json_schema.schema"),
        ({"n": {"type": "number"}}, 'put "n" under properties'),
        ({"items": {"type": "object", "n": {"type": "number"}}}, "items.n is no keyword"),
        ({"type": "object", "requried": ["n"]}, 'did you mean "required"'),
        ({"properties": {"n": {"type": "string", "min_length": 1}}}, 'did you mean "minLength"'),
    ],
)
def test_a_schema_that_does_not_check_what_it_says_is_an_error(project, schema, says):
    run = project.judge({"json_schema": {"schema": schema}}, {"n": 1})
    assert run.code == 2
    assert says in run.out


def test_notes_in_a_schema_are_no_mistakes(project):
    notes = {"example": {"type": "string"}, "x-ui": {"type": "string"}, "nullable": True, "propertyOrdering": ["n"]}
    schema = {**INNER, **notes, "shared": {"type": "object"}, "$ref": "#/shared"}
    assert project.judge({"json_schema": {"schema": schema}}, {"n": 1}, {}).statuses == ["pass", "fail"]


@pytest.mark.parametrize("draft", [{}, {"$schema": "http://json-schema.org/draft-07/schema#"}])
def test_a_wrong_leaf_under_a_recursive_choice_is_one_finding(project, draft):
    nodes = [{"properties": {"op": {"const": op}, "of": {"$ref": "#"}}, "required": ["op"]} for op in "abcd"]
    leaf = {"properties": {"is": {"$ref": "#/anyOf/0/properties/op"}}, "required": ["is"]}
    trees = [{"is": "a"}, {"is": 1}]
    for _ in range(60):
        trees = [{"of": tree, "op": "d"} for tree in trees]
    run = project.judge({"json_schema": {"schema": {**draft, "anyOf": [*nodes, leaf]}}}, *trees)
    assert (run.statuses, [found["code"] for found in run.findings]) == (["pass", "fail"], ["anyOf"])


def test_a_list_of_every_type_asks_only_for_json(project):
    schema = {"type": ["object", "array", "string", "number", "boolean", "null"]}
    assert project.judge({"json_schema": {"schema": schema}}, "4", "four").statuses == ["pass", "fail"]


def test_cases_with_copies_of_a_schema_each_keep_their_own_references_and_types(project):
    schemas = {
        "a": {"title": "a", "properties": {"n": {"$ref": "part.json"}}},
        "b": {"title": "b", "properties": {"n": {"$ref": "part.json"}}},
        "c": {"title": "c", "properties": {"n": {"const": 1}}},
        "d": {"title": "d", "properties": {"n": {"const": True}}},
        "e": {"title": "e", "properties": {"n": {"const": 1}}},
    }
    for name, schema in schemas.items():
        files = {
            "case.yml": "outputs_glob: out.json\nchecks: {json_schema: {schema_file: schema.json}}",
            "schema.json": schema,
            "part.json": {"type": "integer" if name == "a" else "string"},
            "out.json": {"n": 1},
        }
        project.write({f"{name}/{file}": content for file, content in files.items()})
    assert project.run().statuses == ["pass", "fail", "pass", "fail", "pass"]
