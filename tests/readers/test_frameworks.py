"""What frameworks, proxies and tracers record. The shapes are those that each library's own classes dump."""

import json

import pytest

from aiqg_plus.readers.columns import cell
from tests.support.reading import rows_of, verdict
from tests.support.responses import (
    ANSWERED,
    ASKED,
    BOOK,
    OPENAI_CALL,
    TEXT,
    TOOL_USE,
    bedrock,
    chat,
    chunk,
    claude,
    gemini,
    observation,
    promptfoo,
    response,
    said,
    sse,
)

SEATS = {"seats": 2}
SAID = {"type": "text", "text": TEXT}


def read(folder, recorded, name="a.json"):
    return rows_of(folder, name, recorded, envelope="auto")


LANGCHAIN = [
    {"type": "human", "content": "Where from?"},
    {
        "type": "ai",
        "content": [{**TOOL_USE, "id": "c1"}],
        "additional_kwargs": {"tool_calls": [OPENAI_CALL]},
        "tool_calls": [{"name": "book", "args": SEATS, "id": "c1", "type": "tool_call"}],
        "invalid_tool_calls": [],
    },
    {"type": "tool", "content": "full", "tool_call_id": "c1", "status": "error", "artifact": None},
    {"type": "ai", "content": TEXT, "response_metadata": {"finish_reason": "stop"}},
]
CLASSES = {"human": "HumanMessage", "ai": "AIMessage", "tool": "ToolMessage"}
PYDANTIC_CALL = {"part_kind": "tool-call", "tool_name": "book", "args": '{"seats": 2}', "tool_call_id": "c1"}


def pydantic(**answer):
    return [
        {"kind": "request", "parts": [{"part_kind": "user-prompt", "content": "Where from?"}]},
        {"kind": "response", "parts": [{"part_kind": "thinking", "content": "hm"}, PYDANTIC_CALL]},
        {"kind": "request", "parts": [{"tool_name": "book", "content": "full", "tool_call_id": "c1", **answer}]},
        {"kind": "response", "parts": [{"part_kind": "text", "content": TEXT}], "state": "complete"},
    ]


def between(made, *answers):
    return [ASKED, made, *answers, ANSWERED]


VERCEL = {"toolCallId": "c1", "toolName": "book"}
VERCEL_CALL = {"type": "tool-call", **VERCEL, "input": SEATS}
FAILED_BOOKINGS = [
    {"messages": LANGCHAIN},
    [{"type": each["type"], "data": each} for each in LANGCHAIN],
    [{"lc": 1, "type": "constructor", "id": ["messages", CLASSES[each["type"]]], "kwargs": each} for each in LANGCHAIN],
    pydantic(part_kind="retry-prompt"),
    pydantic(part_kind="tool-return", outcome="retried"),
    between(
        {"role": "assistant", "content": [TOOL_USE]},
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "t1", "content": "full", "is_error": True}],
        },
    ),
    between(
        {"role": "assistant", "content": [{"toolUse": {"toolUseId": "c1", "name": "book", "input": SEATS}}]},
        {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": "c1", "content": [{"text": "full"}], "status": "error"}}],
        },
    ),
    between(
        {"role": "model", "parts": [{"functionCall": {"name": "book", "args": SEATS}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "book", "response": {"error": "full"}}}]},
    ),
    between(
        {"role": "assistant", "content": [VERCEL_CALL]},
        {
            "role": "tool",
            "content": [{"type": "tool-result", **VERCEL, "output": {"type": "error-text", "value": "full"}}],
        },
    ),
    between(
        {"role": "Assistant", "content": "", "tool_calls": [{"id": "c1", "function": "book", "arguments": SEATS}]},
        {"role": "tool", "content": "", "tool_call_id": "c1", "error": {"type": "unknown", "message": "full"}},
    ),
    between(
        {"role": "assistant", "content": '<tool_call>{"name": "book", "arguments": {"seats": 2}}</tool_call>'},
        {"role": "ipython", "content": "full", "status": "error"},
    ),
    between({"type": "mcp_call", "id": "m", "name": "book", "arguments": '{"seats": 2}', "error": "full"}),
    between(
        {"type": "mcp_approval_request", "id": "r", "name": "book", "arguments": '{"seats": 2}'},
        {"type": "mcp_approval_response", "approval_request_id": "r", "approve": True},
        {"type": "mcp_call", "approval_request_id": "r", "name": "book", "arguments": '{"seats": 2}', "error": "full"},
    ),
    [
        ASKED,
        {
            "role": "assistant",
            "parts": [
                {"type": "tool-book", "toolCallId": "c1", "state": "output-error", "input": SEATS, "errorText": "full"},
                SAID,
            ],
        },
    ],
    claude(
        {**TOOL_USE, "type": "mcp_tool_use"},
        {
            "type": "mcp_tool_result",
            "tool_use_id": "t1",
            "is_error": True,
            "content": [{"type": "text", "text": "full"}],
        },
        SAID,
    ),
    {
        "steps": [
            {"content": [VERCEL_CALL, {"type": "tool-error", **VERCEL, "error": "full"}], "finishReason": "tool-calls"},
            {"content": [SAID], "finishReason": "stop"},
        ]
    },
    {
        "model": "m",
        "status": "completed",
        "steps": [
            {"type": "thought", "summary": []},
            {"type": "function_call", "id": "c1", "name": "book", "arguments": SEATS},
            {"type": "function_result", "call_id": "c1", "result": "full", "is_error": True},
            {"type": "model_output", "content": [SAID]},
        ],
    },
]


@pytest.mark.parametrize("recorded", FAILED_BOOKINGS, ids=range(len(FAILED_BOOKINGS)))
def test_a_call_is_found_once_with_its_result_and_its_flag(tmp_path, recorded):
    (row,) = read(tmp_path, recorded)
    (call,) = row.reply.tool_calls
    assert (verdict(row), call.name, call.arguments, call.failed) == (TEXT, *BOOK, True)
    assert "full" in call.result
    assert row.reply.turns[call.turn].calls == [call]
    assert [turn.text for turn in row.reply.turns if turn.role == "tool"] == [call.result]


def test_results_find_their_calls_in_any_order_and_where_ids_repeat(tmp_path):
    def made(*ids):
        return {"role": "assistant", "tool_calls": [{**OPENAI_CALL, "id": each} for each in ids]}

    def answer(name, text):
        return {"role": "tool", "tool_call_id": name, "content": text}

    turns = [made("a", "b"), answer("b", "2"), answer("a", "1"), made("a"), ASKED, made("a"), answer("a", "4")]
    (row,) = read(tmp_path, [ASKED, *turns])
    assert [call.result for call in row.reply.tool_calls] == ["1", "2", None, "4"]


def span(attributes, **rest):
    return {"name": "x", "context": {"span_id": "0x1"}, "attributes": attributes, **rest}


def litellm(**rest):
    history = [ASKED, {"role": "assistant", "content": "Dock 9", "tool_calls": [OPENAI_CALL]}, ASKED]
    return {"id": "r1", "call_type": "acompletion", "status": "success", "messages": history, **rest}


def cohere_event(kind, **message):
    return {"type": kind, "index": 0, "delta": {"message": message}}


OUTPUT = "llm.output_messages.0.message."
INFERENCE = {
    "openinference.span.kind": "LLM",
    OUTPUT + "role": "assistant",
    OUTPUT + "contents.0.message_content.type": "reasoning",
    OUTPUT + "contents.0.message_content.text": "hm",
    OUTPUT + "contents.1.message_content.type": "text",
    OUTPUT + "contents.1.message_content.text": TEXT,
    OUTPUT + "tool_calls.0.tool_call.function.name": "book",
    OUTPUT + "tool_calls.0.tool_call.function.arguments": '{"seats": 2}',
}
CONVERSE = [
    {"messageStart": {"role": "assistant"}},
    {"contentBlockDelta": {"delta": {"reasoningContent": {"text": "hm"}}, "contentBlockIndex": 0}},
    {"contentBlockDelta": {"delta": {"text": TEXT}, "contentBlockIndex": 1}},
    {"contentBlockStart": {"start": {"toolUse": {"toolUseId": "c1", "name": "book"}}, "contentBlockIndex": 2}},
    {"contentBlockDelta": {"delta": {"toolUse": {"input": '{"seats": 2}'}}, "contentBlockIndex": 2}},
    {"messageStop": {"stopReason": "tool_use"}},
    {"metadata": {"usage": {"inputTokens": 7, "outputTokens": 3, "totalTokens": 10}}},
]
COHERE = [
    cohere_event("message-start", role="assistant", content=[], tool_calls=[]),
    cohere_event("content-delta", content={"text": TEXT}),
    cohere_event("tool-call-start", tool_calls={"id": "c1", "function": {"name": "book", "arguments": ""}}),
    cohere_event("tool-call-delta", tool_calls={"function": {"arguments": '{"seats": 2}'}}),
    {"type": "message-end", "delta": {"finish_reason": "TOOL_CALL"}},
]
HISTORY = [{"role": "model", "parts": [{"function_call": {"name": "book", "args": SEATS}}]}]
PASTED = json.dumps(TOOL_USE, separators=(",", ":"))
COMPLETION = [{"object": "text_completion", "choices": [{"text": "Pier", "finish_reason": None}]}]
COMPLETION += [{"object": "text_completion", "choices": [{"text": " 4", "finish_reason": "stop"}]}]
CHANNELS = "<|channel|>analysis<|message|>Dock 9?<|end|><|start|>assistant<|channel|>final<|message|>Pier 4<|return|>"
REPLIES = [
    # Reasoning
    (chat(content="<think>Dock 9?</think>\n\nPier 4"), TEXT, []),
    (chat(content="Dock 9?\n</think>\nPier 4"), TEXT, []),
    (chat(content="Use <think> tags. Pier 4"), "Use <think> tags. Pier 4", []),
    (chat(content=CHANNELS), TEXT, []),
    (chat(content=CHANNELS.partition("<|end|>")[0]), "", []),
    (chat(content="analysisDock 9?assistantfinalPier 4"), TEXT, []),
    (chat(content="analysis shows Pier 4"), "analysis shows Pier 4", []),
    (bedrock({"text": "<thinking> Dock 9 </thinking>\nPier 4"}), TEXT, []),
    (promptfoo(output="Reasoning: Dock 9?\nPier 4"), TEXT, []),
    (promptfoo(output="Reasoning: Dock\n9?\nPier 4", raw=response(said())), TEXT, []),
    (promptfoo(output="<thinking>\nDock 9\n</thinking>\n\nSignature: x\n\nPier 4"), TEXT, []),
    (observation(response(said())["output"]), TEXT, []),
    (sse(chunk(content=[{"type": "thinking", "thinking": []}]), chunk("stop", content=TEXT)), TEXT, []),
    (span({"gen_ai.completion.0.role": "thinking", "gen_ai.completion.1.content": TEXT}), TEXT, []),
    # Hosted calls
    (response({"type": "shell_call", "action": {"commands": ["ls"]}}), "", [("shell", {"commands": ["ls"]})]),
    (response({"type": "file_search_call", "id": "f", "queries": ["a"]}), "", [("file_search", {"queries": ["a"]})]),
    (response({"type": "teleport_call", "status": "completed"}, said()), TEXT, [("teleport", {})]),
    (response({"type": "mcp_list_tools", "tools": [{"name": "book"}]}, said()), TEXT, []),
    (claude({**TOOL_USE, "type": "server_tool_use"}, SAID), TEXT, [BOOK]),
    (gemini({"executableCode": {"code": "1"}}, {"text": TEXT}), TEXT, [("code_execution", {"code": "1"})]),
    ({**gemini({"text": TEXT}), "automatic_function_calling_history": HISTORY}, TEXT, [BOOK]),
    (promptfoo(output=f"{PASTED}\n\n{PASTED}"), f"{PASTED}\n\n{PASTED}", [BOOK, BOOK]),
    # Servers' own habits
    (chat("", function_call={"name": "", "arguments": ""}, refusal=""), TEXT, []),
    (chat(content=None, audio={"data": "AA==", "transcript": TEXT}), TEXT, []),
    ({"choices": [{"message": {"toolCalls": [OPENAI_CALL]}, "finishReason": "tool_calls"}]}, "", [BOOK]),
    ({"choices": [{"message": ANSWERED, "finishReason": "length"}]}, "truncated", []),
    (sse(*COMPLETION), TEXT, []),
    (sse(*COMPLETION[:1]), "truncated", []),
    # Where the end of a reply is recorded
    (promptfoo(output=TEXT, metadata={"stopReason": "guardrail_intervened"}), "blocked", []),
    (promptfoo(output=TEXT, raw=response(status="incomplete")), "truncated", []),
    (observation(TEXT, metadata={"finish_reason": "length"}), "truncated", []),
    (observation(said(status="incomplete")), "truncated", []),
    ([ASKED, said(status="incomplete")], "truncated", []),
    ({**LANGCHAIN[-1], "response_metadata": {"stop_reason": "max_tokens"}}, "truncated", []),
    ({**pydantic()[-1], "finish_reason": "content_filter"}, "blocked", []),
    # A request beside its reply
    (litellm(response=chat()), TEXT, []),
    (litellm(response=chat("length")), "truncated", []),
    (litellm(response={}, status="failure", error_str="Busy."), "error", []),
    (litellm(response=chat(content="redacted-by-litellm")), "error at 0", []),
    ({"messages": litellm()["messages"], "response": chat("length")}, "truncated", [BOOK]),
    ({"messages": litellm()["messages"], "completion": TEXT}, TEXT, [BOOK]),
    ({"messages": litellm()["messages"], "response": None, "error": "Busy."}, "error", []),
    # Traces
    (span(INFERENCE), TEXT, [BOOK]),
    (span({"llm": {"output_messages": [{"message": ANSWERED}]}}, span_kind="LLM"), TEXT, []),
    (span(INFERENCE, status={"status_code": "ERROR", "description": "Busy."}), "error", []),
    (span({"gen_ai.request.model": "m"}, status={"code": 2}), "error", []),
    ({"id": "t", "observations": [observation("x", type="SPAN"), observation(TEXT)]}, TEXT, []),
    # Bedrock, Gemini and Cohere
    (CONVERSE, TEXT, [BOOK]),
    (CONVERSE[:3], "truncated", []),
    ([*CONVERSE[:3], {"throttlingException": {"message": "Slow."}}], "error", []),
    ({"recordId": "r", "modelInput": {"messages": [ASKED]}, "modelOutput": claude(SAID)}, TEXT, []),
    (
        {"recordId": "r", "modelInput": {}, "modelOutput": {"generation": TEXT, "stop_reason": "length"}},
        "truncated",
        [],
    ),
    ({"recordId": "r", "modelInput": {}, "error": {"errorCode": 400, "errorMessage": "Bad."}}, "error", []),
    ({"Error": {"Code": "ThrottlingException", "Message": "Slow."}, "ResponseMetadata": {}}, "error", []),
    ({"key": "r", "response": gemini({"text": TEXT})}, TEXT, []),
    ({"key": "r", "error": {"code": 3, "message": "Bad."}}, "error", []),
    ({"finish_reason": "TOOL_CALL", "message": {**ANSWERED, "tool_calls": [OPENAI_CALL]}}, TEXT, [BOOK]),
    ({"finish_reason": "MAX_TOKENS", "generation_id": "g", "text": TEXT}, "truncated", []),
    (sse(*COHERE), TEXT, [BOOK]),
    (sse(*COHERE[:2]), "truncated", []),
    ([{"from": "human", "value": "Where from?"}, {"from": "gpt", "value": TEXT}], TEXT, []),
    # A turn that is not understood is not passed over
    ([ASKED, {"role": "narrator", "content": "x"}, ANSWERED], "error at 0", []),
    ([ASKED, {"speaker": "bot", "content": "x"}, ANSWERED], "error at 0", []),
]


@pytest.mark.parametrize(("recorded", "result", "calls"), REPLIES, ids=range(len(REPLIES)))
def test_replies(tmp_path, recorded, result, calls):
    (row,) = read(tmp_path, recorded)
    assert verdict(row) == result
    assert [(call.name, call.arguments) for call in (row.reply.tool_calls if row.reply else ())] == calls


def test_a_console_export_has_one_output_for_each_model_call(tmp_path):
    printed = [span(INFERENCE), span({"openinference.span.kind": "AGENT", "output.value": TEXT})]
    rows = read(tmp_path, "".join(json.dumps(each, indent=4) + "\n" for each in printed))
    assert [(row.id, verdict(row)) for row in rows] == [("0x1", TEXT)]


@pytest.mark.parametrize("lines", [CONVERSE, COHERE, COMPLETION, LANGCHAIN, pydantic(part_kind="tool-return")])
def test_saved_a_line_each_they_are_one_reply(tmp_path, lines):
    assert list(map(verdict, read(tmp_path, lines, "a.jsonl"))) == [TEXT]


def test_tokens_that_are_counted_apart_are_added(tmp_path):
    steps = [{"input_tokens": 900, "output_tokens": 90}, {"input_tokens": 7, "output_tokens": 3}]
    reasoned = {"prompt_tokens": 7, "completion_tokens_details": {"reasoning_tokens": 90}, "total_tokens": 100}
    counted = {**LANGCHAIN[-1], "usage_metadata": {"input_tokens": 7, "output_tokens": 3, "total_tokens": 10}}
    recorded = [
        {**claude(), "usage": {**steps[1], "iterations": steps}},
        {**chat(), "usage": {**reasoned, "completion_tokens": 3}},
        {**chat(), "usage": {**reasoned, "completion_tokens": 93}},
        observation(TEXT, usageDetails={"input": 7, "output": 3, "output_reasoning": 90, "total": 100}),
        {"messages": [LANGCHAIN[0], counted, counted]},
    ]
    usage = [
        (cell(row, "usage.output_tokens"), cell(row, "usage.total_tokens"))
        for row in read(tmp_path, recorded, "a.jsonl")
    ]
    assert usage == [(93, 1000), (93, 100), (93, 100), (93, 100), (6, 20)]


def generation(finish, **message):
    message = {"content": TEXT, "additional_kwargs": {}, "response_metadata": {}, "type": "ai", **message}
    return {"text": TEXT, "generation_info": {"finish_reason": finish}, "type": "ChatGeneration", "message": message}


def titan(reason):
    return {"inputTextTokenCount": 7, "results": [{"tokenCount": 3, "outputText": TEXT, "completionReason": reason}]}


def test_langchain_results_and_titan_bodies(project):
    counted = {"llm_output": {"token_usage": {"prompt_tokens": 7, "completion_tokens": 3}}, "type": "LLMResult"}
    plain = {"text": TEXT, "generation_info": None, "type": "Generation"}
    call = {"name": "book", "args": SEATS, "id": "c1", "type": "tool_call"}
    table = [
        ({"generations": [[generation("stop")]], **counted}, ["pass"]),
        ({"generations": [[plain], [generation("length")]], **counted}, ["pass", "fail"]),
        ({"generations": [generation("stop")], **counted}, ["pass"]),
        ({"generations": [[{"text": TEXT}]], "llmOutput": {"tokenUsage": {"totalTokens": 10}}}, ["pass"]),
        ({"generations": [[generation("tool_calls", tool_calls=[call])]], **counted}, ["fail"]),
        ({"generations": [[generation("tool_calls")]], **counted}, ["error"]),
        *((titan(reason), ["pass"]) for reason in ("FINISH", "FINISHED", "STOP_CRITERIA_MET")),
        *((titan(reason), ["fail"]) for reason in ("LENGTH", "CONTENT_FILTERED", "RAG_QUERY_WHEN_RAG_DISABLED")),
        ({"recordId": "r1", "modelInput": {"inputText": "Where from?"}, "modelOutput": titan("FINISH")}, ["pass"]),
    ]
    checks = {
        "expected_response": {"equals": TEXT},
        "tool_calls": {"forbid": ["book"]},
        "limits": {"max": {"usage.total_tokens": 10}},
    }
    run = project.judge_rows(checks, [body for body, _ in table], envelope="auto", columns={})
    assert run.statuses == [status for _, statuses in table for status in statuses]
    assert "serialize_as_any=True" in run.said
