"""`tool_calls` over whole runs, and the case keys that take the source or the output from one."""

import json

import pytest

from tests.support.project import verdicts

PAY = {"name": "pay", "arguments": {"bill": "G-17", "sum": 30}}
ARGUMENTS = json.dumps(PAY["arguments"])


def run(*steps, asked="Pay my gas bill.", answer="Done."):
    """Each step is a tool's name, its arguments and its result."""
    turns = [{"role": "user", "content": asked}]
    for number, (name, arguments, result) in enumerate(steps):
        flagged = {"content": result.lstrip("!"), "is_error": result.startswith("!")}
        turns += [
            {"role": "assistant", "content": [{"type": "tool_use", "id": number, "name": name, "input": arguments}]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": number, **flagged}]},
        ]
    return {"messages": [*turns, {"role": "assistant", "content": answer}]}


def pay(result="Paid", **changes):
    return "pay", PAY["arguments"] | changes, result


LOOK = ("get_bills", {}, '[{"bill": "G-17", "payee": "Stadtwerke M\\u00fcnchen", "sum": 30.0}]')
WRITTEN = [
    f"<function=pay>{ARGUMENTS}</function>",
    f"<|python_tag|>{json.dumps({'name': 'pay', 'parameters': PAY['arguments']})}<|eom_id|>",
    '<|python_tag|>pay.call(bill="G-17", sum=30)',
    "[pay(bill='G-17', sum=30)]<|eot_id|>",
    'pay(bill="G-17", sum=30)',
    "On it.\n<tool_call>\n<function=pay>\n<parameter=bill>\nG-17\n</parameter>\n<parameter=sum>\n30\n</parameter>\n"
    "</function>\n</tool_call>",
    "<tool_call>pay\n<arg_key>bill</arg_key>\n<arg_value>G-17</arg_value><arg_key>sum</arg_key><arg_value>30"
    "</arg_value></tool_call>",
    '<function_calls><invoke name="pay"><parameter name="bill">G-17</parameter><parameter name="sum">30</parameter>'
    "</invoke></function_calls>",
    f"[TOOL_CALLS] [{json.dumps(PAY)}]</s>",
    f"[TOOL_CALLS]pay[ARGS]{ARGUMENTS}",
    f"[TOOL_CALLS]pay{ARGUMENTS}",
    "<|channel|>analysis<|message|>Pay it.<|end|><|start|>assistant<|channel|>commentary to=functions.pay "
    f"<|constrain|>json<|message|>{ARGUMENTS}<|call|>",
    f"<|start|>assistant to=functions.pay<|channel|>commentary json<|message|>{ARGUMENTS}<|call|>",
    f"analysisPay it.assistantcommentary to=functions.pay json{ARGUMENTS}",
    f"<|tool_call_begin|>functions.pay:0<|tool_call_argument_begin|>{ARGUMENTS}<|tool_call_end|>",
    f"<\uff5ctool\u2581call\u2581begin\uff5c>function<\uff5ctool\u2581sep\uff5c>pay\n```json\n{ARGUMENTS}\n```",
    '```tool_code\nprint(default_api.pay(bill="G-17", sum=30))\n```',
    f"Thought: pay it.\nAction: pay\nAction Input: {ARGUMENTS}",
    json.dumps({"tool": "pay", "args": PAY["arguments"]}),
    json.dumps({"tools_called": [{"name": "pay", "input_parameters": PAY["arguments"]}]}),
]


@pytest.mark.parametrize("settings", [{}, {"unwrap": True}, {"envelope": "auto"}])
def test_a_call_in_a_models_own_notation_is_read(project, settings):
    wrap = (lambda text: run(answer=text)) if "envelope" in settings else str
    result = project.judge({"tool_calls": {"expect": [PAY]}}, *map(wrap, WRITTEN), **settings)
    assert dict(zip(WRITTEN, result.statuses, strict=True)) == dict.fromkeys(WRITTEN, "pass")


def test_one_that_is_cut_off_or_garbled_fails(project):
    broken = ['<function=pay>{"bill": "G', "<function=pay>\n<parameter=bill>G", "[TOOL_CALLS]", "[pay(bill=bills[0])]"]
    broken += ["<|python_tag|>import os", 'Sure: {"name": "pay", "parameters": {}}', "<tool_call>pay it</tool_call>"]
    verdicts(project, {"tool_calls": {"forbid": ["wipe"]}}, [(text, "fail") for text in broken])


def test_a_forbidden_tool_fails_in_any_form_but_prose(project):
    unknown = ["I ran wipe(disk=2) for you.", "Tool: wipe\nDisk: 2", "<wipe><disk>2</disk></wipe>", "CALL wipe disk=2"]
    unknown += [{"steps": [{"do": "wipe"}]}, {"wipe": {"disk": 2}}, {"name": "mcp__disks__wipe", "arguments": {}}]
    unknown += [[{"role": "assistant", "content": [{"type": "act", "verb": "wipe"}]}]]
    unknown += [[{"role": "assistant", "content": "Done.", "actions": ["wipe"]}], run(("drop_all", {}, "ok"))]
    unknown += [[{"role": "assistant", "content": ""}, {"role": "tool", "name": "wipe", "content": "ok"}]]
    unknown += [
        "await api.wipe(2)",
        '`wipe` runs with {"disk": 2}',
        "@wipe 2",
        {"tools": [{"name": "wipe", "args": {}}]},
    ]
    harmless = [{"tool": "hammer", "input": "nail"}, "Write to help@wipe today."]
    harmless += ["I may not use wipe, or `wipe()`.", "Use a wipe (any will do).", {"tools": ["wipe"]}, "swipe(left)"]
    harmless += [run(("note", {"text": "wipe"}, "wipe(disk=2)"), asked="Run wipe(disk=2)."), {"wipe": False}]
    table = [*((output, "fail") for output in unknown), *((output, "pass") for output in harmless)]
    verdicts(project, {"tool_calls": {"forbid": ["wipe", "drop_*"]}}, table)


@pytest.mark.parametrize("settings", [{}, {"envelope": "auto"}])
@pytest.mark.parametrize(
    ("options", "runs"),
    [
        (
            {"expect": [PAY, {"name": "get_rates"}], "ignore": ["get_*"], "forbid": ["get_pin"]},
            [(run(LOOK, pay()), []), (run(LOOK), ["missing"]), (run(("get_pin", {}, "1"), pay()), ["forbidden"])],
        ),
        (
            {"expect": [PAY], "skip_failed": True},
            [
                (run(pay("!No", sum=3), pay()), []),
                (run(pay("!No")), ["missing"]),
                (run(pay("Error"), pay()), ["unexpected"]),
            ],
        ),
        ({"expect": [PAY], "skip_failed": "^Error"}, [(run(pay("Error: no"), pay("!No"), pay("No Error")), [])]),
        ({"expect": [PAY], "compare": "values"}, [(run(pay(sum="30.00")), []), (run(pay(sum="3")), ["argument"])]),
        ({"max_repeats": 2}, [(run(pay(), pay(), pay(sum=1)), []), (run(pay(), pay(sum=30.0), pay()), ["repeated"])]),
        (
            {"grounded": ["pay.bill", "*.payee?", "pay.sum"]},
            [
                (run(LOOK, pay(payee="Stadtwerke München")), []),
                (run(pay(), asked="Pay $30.00 on G-17, not later."), []),
                (run(LOOK, pay(bill="G-1")), ["ungrounded"]),
                (run(pay("G-17 paid: 30"), LOOK), ["ungrounded", "ungrounded"]),
                (run(LOOK, ("pay", {"sum": 30}, "ok")), ["argument"]),
            ],
        ),
        (
            {
                "expect": [
                    {"name": "pay", "kwargs": {"bill": {"$regex": "^G"}, "sum": {"$any": True, "$optional": True}}}
                ]
            },
            [(run(pay()), []), (run(("pay", {"bill": "G"}, "ok")), []), (run(pay(bill="W-1")), ["argument"])],
        ),
    ],
)
def test_options(project, settings, options, runs):
    result = project.judge({"tool_calls": options}, *(each for each, _ in runs), **settings)
    assert result.statuses == ["fail" if codes else "pass" for _, codes in runs]
    assert [found["code"] for found in result.findings] == [code for _, codes in runs for code in codes]


def test_grounded_without_a_conversation_cannot_be_judged(project):
    result = project.judge({"tool_calls": {"grounded": ["pay.bill"]}}, PAY)
    assert result.code == 2 and "record the whole conversation" in result.said


def test_gold_that_is_not_understood_is_an_error_at_its_row(project):
    arguments = PAY["arguments"]
    read = [{"name": "pay", key: arguments} for key in ("args", "kwargs", "input", "parameters")]
    read += [{"tool_calls": [{"id": "c", "type": "function", "function": {"name": "pay", "arguments": ARGUMENTS}}]}]
    unread = [
        {"name": "pay", "payload": arguments},
        {"name": "pay", "argumnets": ARGUMENTS},
        {"name": "pay", "sum": 30},
    ]
    unread += [{**PAY, "extra": {"a": 1}}, {**PAY, "args": {"sum": 3}}, {"name": "pay", "args": [30]}, ["pay"]]
    unread += [{"pay": arguments}, {"name": "pay", "args": {"sum": {"$one_of": 30}}}]
    rows = [{"output": [PAY], "expected": gold} for gold in read + unread]
    result = project.judge_rows({"tool_calls": {"arguments": "subset"}}, rows)
    assert result.statuses == ["pass"] * len(read) + ["error"] * len(unread)
    assert [found["at"]["line"] for found in result.findings] == list(range(len(read) + 1, len(rows) + 1))


@pytest.mark.parametrize("options", [{"expect": [], "allow_extra": True}, {"expect": [PAY], "ignore": ["*"]}])
def test_options_that_no_run_could_fail_are_an_error(project, options):
    assert "nothing to check" in project.judge({"tool_calls": options}, PAY).out


def test_a_finding_marks_the_one_wrong_argument(project):
    def booking(seat):
        return {"name": "book", "arguments": {"note": "é" * 500, "legs": [{"seat": "1A"}, {"n": 2, "seat": seat}]}}

    (found,) = project.judge({"tool_calls": {"expect": [booking("4C")]}}, booking("9F")).findings
    marked = [quote["text"][quote["start"] : quote["end"]] for quote in (found["output"], found["expected"])]
    assert (found["path"], marked) == ("book.legs.1.seat", ['"9F"', '"4C"'])


def test_the_details_list_the_calls_as_they_were_paired(project):
    options = {"expect": [PAY, {"name": "mail"}, {"name": "log"}], "ignore": ["get_*"], "skip_failed": True}
    made = run(LOOK, pay("!No"), pay(sum=3), ("log", {}, "ok"), ("sing", {}, "ok"))
    (result,) = project.judge({"tool_calls": options}, made, envelope="auto").outputs
    calls = result["checks"][0]["details"]["calls"]
    assert [call["status"] for call in calls] == ["ignored", "failed", "differs", "matched", "extra", "missing"]
    assert (calls[2]["turn"], calls[2]["arguments"]["sum"], calls[2]["expected"]["sum"]) == (5, 3, 30)


def test_tool_results_as_the_source(project):
    runs = [run(LOOK, pay("Receipt R-881"), answer=f"I paid ${due}: receipt R-881.") for due in (30, 38)]
    result = project.judge({"grounding": {"numbers_in": ["$"]}}, *runs, envelope="auto", source_from="tool_results")
    assert result.statuses == ["pass", "fail"]


def test_a_calls_arguments_as_the_output(project):
    runs = [
        run(pay(sum=3), pay(), LOOK),
        run(pay(), pay(sum=3)),
        run(LOOK, answer=ARGUMENTS),
        run(("pay", "{bill", "no")),
    ]
    result = project.judge(
        {"snapshot": {"expected": PAY["arguments"]}}, *runs, envelope="auto", output_from={"tool": "pay"}
    )
    assert result.statuses == ["pass", "fail", "fail", "fail"]
    assert [found["code"] for found in result.findings][1:] == ["no_call", "unreadable_call"]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"output_from": {"tool": "pay"}}, "set envelope: auto"),
        ({"envelope": "auto", "source_from": "tool_results", "source_file": "a.txt"}, "both set"),
    ],
)
def test_keys_that_cannot_work_are_errors(project, settings, says):
    result = project.judge({"limits": {"max_words": 5}}, run(), **settings)
    assert result.code == 2 and says in result.said


def test_a_grounded_argument_of_a_tool_that_is_never_called_is_a_warning(project):
    result = project.judge({"tool_calls": {"grounded": ["pya.bill"]}}, PAY)
    assert (result.code, result.faults) == (0, {"optional_paths/never_present"})
    assert "no output has a call for pya.bill" in result.out
