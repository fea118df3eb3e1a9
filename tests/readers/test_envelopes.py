import csv
import io
import json

import pytest

from aiqg_plus.readers.columns import cell
from aiqg_plus.readers.providers import is_response
from aiqg_plus.readers.providers.calls import read_call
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
    ollama,
    otel_message,
    promptfoo,
    response,
    said,
    spans,
    sse,
)


def block(index, start, *deltas):
    opening = {"type": "content_block_start", "index": index, "content_block": start}
    return [opening, *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)]


CHAT_EVENTS = [chunk(content="Pier"), chunk(content=" 4"), chunk("stop")]
CLAUDE_EVENTS = [
    {"type": "message_start", "message": claude(stop=None)},
    *block(0, {"type": "thinking"}, {"thinking": "hm"}),
    *block(1, {"type": "text", "text": ""}, {"text": "Pier"}, {"text": " 4"}),
    *block(2, {**TOOL_USE, "input": {}}, {"partial_json": '{"seats"'}, {"partial_json": ": 2}"}),
    {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 9}},
]
RESPONSE_EVENTS = [
    {"type": "response.created", "response": response(status="in_progress")},
    {"type": "response.output_text.delta", "delta": TEXT},
    {"type": "response.completed", "response": response(said())},
]
CALL_EVENTS = [
    chunk(tool_calls=[{"index": 0, "id": "c1", "function": {"name": "book", "arguments": '{"seats"'}}]),
    chunk(tool_calls=[{"index": 0, "function": {"arguments": ": 2}"}}]),
    chunk(tool_calls=[{**OPENAI_CALL, "index": 0, "id": "c2"}]),
    chunk("tool_calls"),
]
REPLIES = [
    (chat(reasoning_content="hm"), TEXT, [], None),
    (chat(content=[{"type": "text", "text": "Pier"}, {"type": "text", "text": " 4"}]), TEXT, [], None),
    (chat("tool_calls", content=None, tool_calls=[OPENAI_CALL]), "", [BOOK], None),
    (chat("function_call", content="", function_call=OPENAI_CALL["function"]), "", [BOOK], None),
    (
        chat(tool_calls=[{"type": "custom", "custom": {"name": "sh", "input": "ls"}}]),
        TEXT,
        [("sh", "ls")],
        None,
    ),
    (chat("length"), TEXT, [], "truncated"),
    (chat(None), TEXT, [], "truncated"),
    (chat("content_filter"), TEXT, [], "blocked"),
    (chat("out_of_coffee"), TEXT, [], "error"),
    (chat(content=None, refusal="No."), "", [], "refusal"),
    ({"object": "chat.completion", "choices": []}, "", [], "error"),
    ({"object": "text_completion", "choices": [{"text": TEXT, "finish_reason": "stop"}]}, TEXT, [], None),
    ({"error": {"message": "Slow down."}}, "", [], "error"),
    ({"type": "error", "error": {"type": "overloaded_error", "message": "Busy."}}, "", [], "error"),
    (response(said("Looking.", phase="commentary"), said(phase="final_answer")), TEXT, [], None),
    (response({"type": "function_call", **OPENAI_CALL["function"]}), "", [BOOK], None),
    (response(status="incomplete", incomplete_details={"reason": "max_output_tokens"}), "", [], "truncated"),
    (response(status="incomplete", incomplete_details={"reason": "content_filter"}), "", [], "blocked"),
    (response(status="failed", error={"message": "Lost."}), "", [], "error"),
    (response(said(content=[{"type": "refusal", "refusal": "No."}])), "", [], "refusal"),
    (claude({"type": "thinking", "thinking": "hm"}, {"type": "text", "text": TEXT}, TOOL_USE), TEXT, [BOOK], None),
    (claude(stop="refusal"), "", [], "refusal"),
    (claude(stop="pause_turn"), "", [], "truncated"),
    (claude(stop="schema_enforcement_failed"), "", [], "error"),
    (gemini({"text": "hm", "thought": True}, {"text": TEXT, "thoughtSignature": "x"}), TEXT, [], None),
    (gemini({"text": None, "function_call": {"name": "book", "args": {"seats": 2}}}), "", [BOOK], None),
    (gemini(finish="RECITATION"), "", [], "blocked"),
    (gemini(finish="MALFORMED_FUNCTION_CALL"), "", [], "error"),
    ({"candidates": None, "prompt_feedback": {"block_reason": "OTHER"}}, "", [], "blocked"),
    ([gemini({"text": "Pier"}, finish=None), gemini({"text": " 4"})], TEXT, [], None),
    (bedrock({"reasoningContent": {}}, {"citationsContent": {"content": [{"text": TEXT}]}}), TEXT, [], None),
    (bedrock({"toolUse": {"name": "book", "input": {"seats": 2}}}, stop="tool_use"), "", [BOOK], None),
    (bedrock({"text": "Stopped."}, stop="guardrail_intervened"), "Stopped.", [], "blocked"),
    (ollama("<think>hm</think>\nPier 4"), TEXT, [], None),
    ({"response": TEXT, "done": True, "done_reason": "length"}, TEXT, [], "truncated"),
    ([ollama("Pier", False), ollama(" 4")], TEXT, [], None),
    (promptfoo(1, output="Thinking: hm\n\nPier 4"), TEXT, [], None),
    (promptfoo(output='Thinking: hm\n\nso\n\n{"pier": 4}'), '{"pier": 4}', [], None),
    (promptfoo(output={"pier": "é"}), '{"pier":"é"}', [], None),
    (promptfoo(output={"type": "function", "pier": 4}), '{"type":"function","pier":4}', [], None),
    (promptfoo(output=[OPENAI_CALL]), "", [BOOK], None),
    (promptfoo(output={**ANSWERED, "tool_calls": [OPENAI_CALL]}), TEXT, [BOOK], None),
    (promptfoo(output="No.", isRefusal=True), "", [], "refusal"),
    (promptfoo(2), "", [], "error"),
    (observation(json.dumps(ANSWERED)), TEXT, [], None),
    (observation('{"role": "pilot", "content": 1}'), '{"role": "pilot", "content": 1}', [], None),
    ({"data": [observation(TEXT, type="SPAN"), observation(TEXT)], "meta": {}}, TEXT, [], None),
    (observation("", level="ERROR"), "", [], "error"),
    (
        spans(output__messages=otel_message({"type": "reasoning", "content": "hm"}, {"type": "text", "content": TEXT})),
        TEXT,
        [],
        None,
    ),
    (
        spans(output__messages=otel_message({**TOOL_USE, "type": "tool_call"}, finish_reason="length")),
        "",
        [BOOK],
        "truncated",
    ),
    (spans(completion=TEXT), TEXT, [], None),
    (
        spans(
            completion__0__content=TEXT,
            completion__0__tool_calls__0__name="book",
            completion__0__tool_calls__0__arguments='{"seats": 2}',
        ),
        TEXT,
        [BOOK],
        None,
    ),
    (spans({"code": 2}, operation__name="chat"), "", [], "error"),
    (
        [ASKED, {"role": "assistant", "content": [TOOL_USE]}, {"role": "tool", "content": "ok"}, ANSWERED],
        TEXT,
        [BOOK],
        None,
    ),
    ([ASKED, {"type": "function_call", **OPENAI_CALL["function"]}, said()], TEXT, [BOOK], None),
    ([ASKED, claude({"type": "text", "text": TEXT}, stop="max_tokens")], TEXT, [], "truncated"),
    ({"messages": [ASKED, ANSWERED, ASKED]}, TEXT, [], None),
    ({"messages": [ASKED]}, "", [], "error"),
    (": hello\r\n\r\n" + sse(*CHAT_EVENTS).replace("\n", "\r\n") + "data: [DONE]", TEXT, [], None),
    (sse(*CHAT_EVENTS).replace("\n\n", "\n"), TEXT, [], None),
    (sse(*CHAT_EVENTS).replace(', "choices"', ',\ndata: "choices"'), TEXT, [], None),
    (sse(*CHAT_EVENTS)[:-20], TEXT, [], "truncated"),
    (sse(*CHAT_EVENTS[:2], {"error": {"message": "Lost."}}), TEXT, [], "error"),
    (sse(*CALL_EVENTS), "", [BOOK, BOOK], None),
    (sse(*CLAUDE_EVENTS), TEXT, [BOOK], None),
    (sse(*CLAUDE_EVENTS[:6]), TEXT, [], "truncated"),
    (sse(*CLAUDE_EVENTS[:6], {"type": "error", "error": {"message": "Busy."}}), TEXT, [], "error"),
    (sse(*RESPONSE_EVENTS), TEXT, [], None),
    (sse(*RESPONSE_EVENTS[:2]), TEXT, [], "truncated"),
]


@pytest.mark.parametrize(("recorded", "text", "calls", "problem"), REPLIES, ids=range(len(REPLIES)))
def test_a_reply_reads_the_same_wherever_it_is_kept(tmp_path, recorded, text, calls, problem):
    saved = recorded if isinstance(recorded, str) else json.dumps(recorded, indent=1)
    table = io.StringIO()
    csv.writer(table).writerows([["n", "raw"], [1, saved]])
    places = [
        ("a.json", saved, None),
        ("a.txt", saved.encode("utf-16"), None),
        ("log.jsonl", [{"raw": recorded}], {"output": "raw"}),
        ("log.jsonl", [{"raw": saved}], {"output": "raw"}),
        ("log.csv", table.getvalue(), {"output": "raw"}),
        ("log.jsonl", recorded if isinstance(recorded, str) else [recorded], None),
    ]
    for name, content, columns in places:
        (row,) = rows_of(tmp_path, name, content, columns, envelope="auto")
        made = [(call.name, call.arguments) for call in row.reply.tool_calls]
        assert (row.output, made, row.reply.problem) == (text, calls, problem), name
        assert (row.problem and (row.problem.check, row.problem.code)) == (problem and ("reply", problem))
    assert is_response(recorded)


@pytest.mark.parametrize("lines", [CHAT_EVENTS, CLAUDE_EVENTS, RESPONSE_EVENTS, [ASKED, ANSWERED]])
def test_a_stream_or_a_conversation_saved_as_lines_is_one_reply(tmp_path, lines):
    assert list(map(verdict, rows_of(tmp_path, "a.jsonl", lines, envelope="auto"))) == [TEXT]


@pytest.mark.parametrize("events", [CHAT_EVENTS, CLAUDE_EVENTS, RESPONSE_EVENTS])
def test_streams_saved_end_to_end_stay_apart(tmp_path, events):
    rows = rows_of(tmp_path, "a.sse", sse(*events, *events), envelope="auto")
    assert [(row.id, verdict(row)) for row in rows] == [("a.sse#1", TEXT), ("a.sse#2", TEXT)]


def test_a_log_of_ollama_streams(tmp_path):
    lines = [
        ollama("Pier", False),
        ollama(" 4"),
        ollama("Dock"),
        ollama("Qu", False),
        {"error": "Lost."},
        ollama("Cut", False),
    ]
    rows = rows_of(tmp_path, "a.jsonl", lines, envelope="auto")
    assert [(row.line, verdict(row)) for row in rows] == [(1, TEXT), (3, "Dock"), (4, "error"), (6, "truncated")]


def test_batches_are_known_by_custom_id_and_failed_requests_fail(tmp_path):
    twice = {**chat(), "choices": chat()["choices"] + chat("length")["choices"]}
    lines = [
        {"custom_id": "b", "response": {"status_code": "200", "body": twice}, "error": None},
        {"custom_id": "a", "response": {"status_code": 429, "body": {"error": {"message": "Slow."}}}, "error": None},
        {"custom_id": "c", "response": None, "error": {"message": "Expired."}},
        {"custom_id": "d", "result": {"type": "succeeded", "message": claude({"type": "text", "text": TEXT})}},
        {"custom_id": "e", "result": {"type": "errored", "error": {"error": {"message": "Bad."}}}},
        {"custom_id": "f", "result": {"type": "canceled"}},
    ]
    rows = rows_of(tmp_path, "a.jsonl", lines, envelope="auto")
    failed = dict.fromkeys("acef", "error")
    assert {row.id: verdict(row) for row in rows} == {"b#1": TEXT, "b#2": "truncated", "d": TEXT, **failed}
    assert rows[2].problem.problem.endswith("Slow.")


def test_an_array_of_responses_is_a_log(tmp_path):
    rows = rows_of(tmp_path, "a.json", [chat(), claude(), {"pier": 4}, gemini({"text": TEXT})], envelope="auto")
    assert list(map(verdict, rows)) == [TEXT, "", "error at 1", TEXT]
    assert len({row.id for row in rows}) == 4


def test_columns_are_read_beside_each_reply_of_an_export(tmp_path):
    export = {"data": [observation(TEXT, input="Where?"), observation("Noon", input="When?", id="o2")]}
    rows = rows_of(tmp_path, "a.json", export, {"input": "input"}, envelope="auto")
    assert [(row.id, row.input, row.output) for row in rows] == [("o1", "Where?", TEXT), ("o2", "When?", "Noon")]


def test_usage_has_common_names_beside_the_providers_own(tmp_path):
    counts = {"promptTokenCount": 7, "candidatesTokenCount": 1, "thoughtsTokenCount": 2, "totalTokenCount": 10}
    rows = rows_of(tmp_path, "a.jsonl", [chat(), claude(), {**gemini(), "usageMetadata": counts}], envelope="auto")
    usage = [[cell(row, f"usage.{kind}_tokens") for kind in ("input", "output", "total")] for row in rows]
    assert usage == [[7, 3, 10], [7, 3, 100], [7, 3, 10]]
    assert cell(rows[0], "usage.prompt_tokens") == 7


def test_counts_of_tokens_are_whole_numbers(tmp_path):
    body = {**claude(), "usage": {"input_tokens": 7, "output_tokens": 3, "cache_read_input_tokens": 2.0}}
    (row,) = rows_of(tmp_path, "a.json", body, envelope="auto")
    assert repr(cell(row, "usage.total_tokens")) == "12"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"pier": 4}, "unknown response format"),
        ({"error": "none", "pier": 4}, "unknown response format"),
        ({"choices": ["a", "b"]}, "unknown response format"),
        ({"role": "pilot", "content": "x"}, "unknown response format"),
        ("Pier 4", "unknown response format"),
        ("", "the response is empty"),
        (chat(content=4), "malformed"),
        (json.dumps(chat())[:-9], "cut off"),
        (sse(chunk(content="a")) + "data: {oops}\n\n" + sse(chunk("stop")), "a.json:4"),
    ],
)
def test_what_is_no_response_is_an_error(tmp_path, content, cause):
    (row,) = rows_of(tmp_path, "a.json", content, envelope="auto")
    assert verdict(row).startswith("error at") and cause in str(row.problem)
    assert not is_response(content)


@pytest.mark.parametrize("export", [spans(operation__name="chat"), observation("")])
def test_a_reply_that_was_not_recorded_is_an_error_and_not_an_empty_text(tmp_path, export):
    (row,) = rows_of(tmp_path, "a.json", export, envelope="auto")
    assert "not recorded" in str(row.problem)


def test_half_an_emoji_fails_its_reply_alone(tmp_path):
    rows = rows_of(tmp_path, "a.jsonl", [chat(content="\ud83d"), chat()], envelope="auto")
    assert list(map(verdict, rows)) == ["lone_surrogate", TEXT]


def test_calls_that_cannot_be_read_say_why():
    assert "cut off" in read_call({"name": "book", "arguments": '{"seats":'}).problem
    assert "no name" in read_call({"arguments": {}}).problem
    assert read_call({"name": "book", "arguments": ""}).arguments == {}


def test_through_the_gate(project):
    outputs = chat(content='{"pier": 4}'), chat("length", content='{"pier": 4}'), chat(content="Pier 4")
    run = project.judge({"required_fields": {"fields": ["pier"]}}, *outputs, envelope="auto")
    assert (run.code, run.statuses, run.failing) == (1, ["pass", "fail", "fail"], {"reply", "json_parse"})
    run = project.judge({"required_fields": {"fields": ["pier"]}}, *outputs, envelope="openai")
    assert run.code == 2
    assert "envelope: auto" in run.said
