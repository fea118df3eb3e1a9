import json

import pytest

from tests.support.project import verdicts


def call(name, **arguments):
    return {"name": name, "arguments": arguments}


FIND, PAY = call("find", city="Graz"), call("pay", card={"last": "4242"}, sum=30)


def test_calls_are_found_in_every_shape(project):
    as_text = json.dumps(FIND)
    shapes = [
        FIND,
        [FIND],
        {"tool_calls": [{"type": "function", "function": {"name": "find", "arguments": '{"city": "Graz"}'}}]},
        {
            "content": [
                {"type": "text", "text": "On it."},
                {"type": "tool_use", "name": "find", "input": {"city": "Graz"}},
            ]
        },
        {"name": "find", "parameters": {"city": "Graz"}},
        {"steps": [{"action": FIND}], "tools": [{"type": "function", "function": {"name": "pay"}}]},
        as_text,
        f"Looking.\n<tool_call>\n{as_text}\n</tool_call>",
        f"<function_calls><function_call>{as_text}</function_call></function_calls>",
        f"<tool_call>```json\n{as_text}\n```</tool_call>",
    ]
    verdicts(project, {"tool_calls": {"expect": [FIND]}}, [(shape, "pass") for shape in shapes])


def test_no_call_is_not_assumed_of_one_that_cannot_be_read(project):
    broken = ['<tool_call>{"name": "pay", "argu', '{"name": "pay", "arguments": {"sum"', {"tool_calls": ["pay"]}]
    broken += [f"```json\n{json.dumps(PAY)}\n```", {"name": "pay", "arguments": "{sum"}]
    table = [("Graz is lovely.", "pass"), ({"name": "Ada"}, "pass"), *((output, "fail") for output in broken)]
    verdicts(project, {"tool_calls": {"expect": []}}, table)


@pytest.mark.parametrize(
    ("options", "made", "codes"),
    [
        ({}, [PAY, FIND], []),
        ({"order": "strict"}, [PAY, FIND], ["order"]),
        ({"order": "strict", "allow_extra": True}, [PAY, FIND, call("log"), PAY], []),
        ({}, [FIND, PAY, FIND], ["unexpected"]),
        ({}, [FIND], ["missing"]),
        ({}, [FIND, call("pay", card={"last": "4242", "cvc": 1}, sum=30.0)], ["argument"]),
        ({"arguments": "subset"}, [FIND, call("pay", card={"last": "4242", "cvc": 1}, sum=30.0)], []),
        ({"arguments": "subset"}, [FIND, call("pay", card={}, sum=30)], ["argument"]),
        ({"arguments": "ignore"}, [call("find"), call("pay")], []),
        ({"allow_extra": True, "forbid": ["wipe"]}, [FIND, PAY, call("wipe")], ["forbidden"]),
    ],
)
def test_pairing(project, options, made, codes):
    run = project.judge({"tool_calls": {"expect": [FIND, PAY], **options}}, made)
    assert [found["code"] for found in run.findings] == codes


def test_a_finding_names_the_call_the_argument_and_both_values(project):
    run = project.judge({"tool_calls": {"expect": [PAY]}}, call("pay", card={"last": "1111"}, sum=30))
    assert 'pay: card.last is "1111"; expected "4242"' in run.out


def test_a_first_fit_is_given_up_for_a_full_pairing(project):
    expect = [call("f", a=1), call("f", a=1, b=2), call("f", a=1, b=2, c=3)]
    assert project.judge({"tool_calls": {"expect": expect, "arguments": "subset"}}, expect[::-1]).code == 0


def test_expected_calls_may_come_with_each_row(project):
    rows = [{"output": [FIND], "expected": wanted} for wanted in ([FIND], json.dumps(FIND), [], "{oops")]
    assert project.judge_rows({"tool_calls": {}}, rows).statuses == ["pass", "pass", "fail", "error"]


def test_arguments_are_held_to_the_tools_schemas(project):
    schema = {"type": "object", "required": ["city"], "properties": {"city": {"type": "string"}}}
    run = project.judge(
        {"tool_calls": {"schemas": [{"name": "find", "input_schema": schema}]}}, FIND, call("find", city=5), call("fnd")
    )
    assert [(found["code"], found["path"]) for found in run.findings] == [
        ("type", "find.city"),
        ("unknown_tool", "fnd"),
    ]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({}, "tool_calls has nothing to check"),
        ({"expect": [FIND], "forbid": ["find"]}, "find is both expected and forbidden"),
        ({"schemas": []}, "schemas holds no tools"),
        ({"expect": [{}]}, "the call has no name"),
    ],
)
def test_options_that_cannot_work_are_errors(project, options, says):
    run = project.judge({"tool_calls": options}, FIND)
    assert run.code == 2
    assert says in run.out


def test_a_reply_that_loops_on_an_opening_tag_is_one_unreadable_call(project):
    run = project.judge({"tool_calls": {"forbid": ["x"]}}, "<tool_call>\n" * 100_000)
    assert [finding["code"] for finding in run.findings] == ["unreadable"]
