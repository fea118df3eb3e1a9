"""Providers' responses as replies. `FORMATS` says how each format is known, and which function reads it."""

from collections.abc import Callable
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import show
from aiqg_plus.readers.json.parse import NOT_JSON, embedded, has_lines, parse_json, strict
from aiqg_plus.readers.providers import apis, batches, eval_logs, exports, spans
from aiqg_plus.readers.providers.batches import REPLY_KEYS, ResponseReader
from aiqg_plus.readers.providers.conversation import is_message, is_turn
from aiqg_plus.readers.providers.keys import either, first, has
from aiqg_plus.readers.providers.messages import FINISH_KEYS, MISSHAPEN, Entry, decoded, is_item, read_stored
from aiqg_plus.readers.providers.streams import events_of, is_event_stream, joiner_for

__all__ = ["EVAL_LOGS", "is_response", "is_turn", "read_response", "read_saved"]

_OBSERVATIONS = (
    *("GENERATION", "SPAN", "EVENT", "AGENT", "TOOL"),
    *("CHAIN", "RETRIEVER", "EVALUATOR", "EMBEDDING", "GUARDRAIL"),
)
_ERROR_KEYS = {"error", "type", "request_id", "id", "status", "status_code", "user_id"}
_TURN_KEYS = ("messages", "contents", "conversations")


def read_response(value: Any) -> list[Entry]:
    """The replies that a parsed response, stream or export holds. Any other value is an error."""
    name, reader = _format_of(value)
    if reader is None:
        found = f"an object with the keys {show(list(value))}" if isinstance(value, dict) else show(value)
        remedy = (
            "if a column holds the response, name it in columns.output; if this is the output itself, remove envelope"
        )
        raise GateError(f"unknown response format: {found}", remedy, code="unknown_format")
    try:
        return reader(value)
    except MISSHAPEN:
        raise GateError(f"the {name} is malformed", "record it as the provider sent it") from None


def read_saved(text: str) -> list[Entry]:
    """As `read_response`, for a response that is still text: JSON, server-sent events or a JSON value a line."""
    try:
        value = strict(text.encode())
    except NOT_JSON:
        value = _saved_events(text)
    return read_response(embedded(value))


def is_response(value: Any) -> bool:
    """Whether a JSON value, or a string that holds one, is a provider's response rather than an output itself."""
    try:
        read_saved(value) if isinstance(value, str) else read_response(value)
    except GateError:
        return False
    return True


def _saved_events(text: str) -> Any:
    if is_event_stream(text) or has_lines(text):
        return events_of(text)
    try:
        return parse_json(text) if text.lstrip()[:1] in ("{", "[", "/", "") else text
    except UnreadableOutput as fault:
        raise GateError(fault.about("the response"), "record it again") from None


def _format_of(value: Any) -> tuple[str, ResponseReader | None]:
    if isinstance(value, dict):
        present = value.keys()
        for name, keys, is_it, reader in FORMATS:
            if not present.isdisjoint(keys) and is_it(value):
                return name, reader
        value = [value] if joiner_for(value) else None
    if not isinstance(value, list) or not value:
        return "", None
    if join := joiner_for(value[0]):
        return "saved stream", lambda events: _each(join(events if isinstance(events, list) else [events]))
    if is_turn(value[0]) or (is_item(value[0]) and "stop_reason" not in value[0]):
        return "transcript", apis.transcript
    return "list of responses", _each


def _each(values: list[Any]) -> list[Entry]:
    return [entry for value in values for entry in read_response(value)]


def _is_batch_row(row: Any) -> bool:
    response = row.get("response")
    has_failed = response is None and bool(row.get("error"))
    return has(response, "body", "status_code") or has(row.get("result"), "type") or has_failed


def _is_gemini_batch_row(row: Any) -> bool:
    response = embedded(row.get("response"))
    has_failed = not response and (has(row.get("error"), "code") or has(row.get("request"), "contents"))
    return has_failed or (isinstance(response, dict) and _is_gemini(response))


def _is_chat(body: Any) -> bool:
    choice = first(body["choices"])
    is_whole = "message" in choice or body.get("object") in ("chat.completion", "text_completion")
    return is_whole or ("text" in choice and "finish_reason" in choice)


def _is_gemini(body: Any) -> bool:
    marks = ("promptFeedback", "prompt_feedback", "usageMetadata")
    candidate = first(body.get("candidates"))
    return bool(either(body, *marks)) or has(candidate.get("content"), "parts") or has(candidate, *FINISH_KEYS)


def _is_interaction(body: Any) -> bool:
    steps = either(body, "steps", "outputs")
    return body.get("object") == "interaction" or (has(body, "model", "agent") and "type" in first(steps))


def _is_cohere(body: Any) -> bool:
    return (is_message(body.get("message")) and "done" not in body) or "generation_id" in body


def _is_vercel(body: Any) -> bool:
    return "finishReason" in first(body.get("steps")) or {"finishReason", "toolCalls", "text"} <= body.keys()


def _is_langchain_result(body: Any) -> bool:
    generations = body["generations"]
    if not isinstance(generations, list) or not generations:
        return False
    return has(body, "llm_output", "llmOutput") or has(first(generations[0]), "text", "kwargs")


def _is_observation(row: Any) -> bool:
    return row.get("type") in _OBSERVATIONS and has(row, "trace_id", "traceId", "start_time", "startTime", "level")


def _is_span(row: Any) -> bool:
    return has(row, "spanId", "span_id", "context.span_id") or has(row.get("context"), "span_id")


def _is_promptfoo_row(row: Any) -> bool:
    return has(row, "testIdx", "testCase", "failureReason", "gradingResult") and has(row, "response", "error")


def _results(body: Any) -> Any:
    results = body["results"]
    return results.get("results") if isinstance(results, dict) else results


def _is_transcript(body: Any) -> bool:
    return is_turn(first(either(body, *_TURN_KEYS)))


def _transcript(body: Any) -> list[Entry]:
    """A row may have its request in `messages` and the reply beside them."""
    turns, key = apis.turns_of(body), next((key for key in REPLY_KEYS if body.get(key) is not None), None)
    if key and _format_of(embedded(body[key]))[0] not in ("", "list of responses"):
        return batches.request_row(body, [entry.reply for entry in read_response(embedded(body[key]))])
    if not is_message(turns[-1]) and body.get("error"):
        return apis.error_body(body)
    if not is_message(turns[-1]) and key:
        return batches.request_row(body, [read_stored(decoded(body[key]), either(body, *FINISH_KEYS), {})])
    return apis.transcript(body)


def _wrapping(reader: Callable[[Any, ResponseReader], list[Entry]]) -> ResponseReader:
    return lambda row: reader(row, read_response)


# A format's name, keys of which it has at least one, a closer test, and its reader. The first to fit wins.
Format = tuple[str, set[str], Callable[[Any], bool], ResponseReader]
EVAL_LOGS: list[Format] = [
    (
        "Inspect log",
        {"eval"},
        lambda v: has(v["eval"], "task", "model") and has(v, "plan", "samples"),
        eval_logs.inspect_log,
    ),
    (
        "Inspect sample",
        {"epoch"},
        lambda v: {"id", "input", "target", "messages"} <= v.keys(),
        eval_logs.inspect_sample,
    ),
    ("DeepEval run", {"testCases", "testRunData", "test_results"}, eval_logs.is_deepeval_run, eval_logs.deepeval_run),
    (
        "DeepEval test case",
        {"metricsData", "metrics_data", "actualOutput"},
        eval_logs.is_deepeval_case,
        eval_logs.deepeval_case,
    ),
    ("lm-evaluation-harness sample", {"filtered_resps"}, lambda v: "doc_id" in v, eval_logs.harness_sample),
    ("promptfoo file", {"results"}, lambda v: _is_promptfoo_row(first(_results(v))), lambda v: _each(_results(v))),
]
FORMATS: list[Format] = [
    ("OpenAI chat response", {"choices"}, _is_chat, apis.openai_chat),
    *EVAL_LOGS,
    ("batch result", {"custom_id"}, _is_batch_row, _wrapping(batches.batch_row)),
    ("Bedrock batch result", {"modelInput", "modelOutput"}, bool, _wrapping(batches.batch_row)),
    ("Gemini batch result", {"key", "request"}, _is_gemini_batch_row, _wrapping(batches.batch_row)),
    ("LiteLLM log", {"call_type"}, lambda v: has(v, "response", "messages"), _wrapping(batches.litellm_row)),
    ("OpenAI response", {"object"}, lambda v: v["object"] == "response", apis.openai_response),
    ("Gemini interaction", {"status"}, _is_interaction, apis.openai_response),
    (
        "Anthropic message",
        {"content"},
        lambda v: "stop_reason" in v or (v.get("type") == "message" and "status" not in v),
        apis.anthropic,
    ),
    ("Gemini response", {"candidates", "promptFeedback", "prompt_feedback"}, _is_gemini, apis.gemini),
    ("Bedrock response", {"stopReason"}, lambda v: isinstance(v.get("output"), dict), apis.bedrock),
    ("Bedrock Llama response", {"generation"}, lambda v: "stop_reason" in v, apis.bedrock_llama),
    ("Amazon Titan response", {"results"}, lambda v: "outputText" in first(v["results"]), apis.titan),
    ("LangChain result", {"generations"}, _is_langchain_result, apis.langchain_result),
    ("Ollama response", {"done"}, lambda v: type(v["done"]) is bool and has(v, "message", "response"), apis.ollama),
    ("Cohere response", {"finish_reason", "finishReason"}, _is_cohere, apis.cohere),
    ("Vercel AI SDK result", {"steps", "finishReason"}, _is_vercel, apis.vercel),
    ("Langfuse observation", {"type"}, _is_observation, exports.langfuse_observation),
    (
        "Langfuse trace",
        {"observations"},
        lambda v: _is_observation(first(v["observations"])),
        lambda v: _each(v["observations"]),
    ),
    ("Langfuse page", {"data"}, lambda v: _is_observation(first(v["data"])), lambda v: _each(v["data"])),
    ("promptfoo row", {"response", "error"}, _is_promptfoo_row, exports.promptfoo_row),
    ("OpenTelemetry export", {"resourceSpans", "resource_spans"}, bool, spans.otlp_export),
    ("OpenTelemetry span", {"attributes", "span_kind"}, _is_span, spans.read_span),
    ("transcript", set(_TURN_KEYS), _is_transcript, _transcript),
    ("message", {"role", "type", "kind"}, is_message, apis.transcript),
    ("error body", {"error"}, lambda v: bool(v["error"]) and v.keys() <= _ERROR_KEYS, apis.error_body),
    ("Bedrock error", {"Error", "__type"}, lambda v: has(v.get("Error") or v, "Message", "message"), apis.error_body),
]
