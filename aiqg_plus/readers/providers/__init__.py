"""Providers' responses as replies. `FORMATS` says how each format is known, and which function reads it."""

from collections.abc import Callable
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import show
from aiqg_plus.readers.json.parse import NOT_JSON, embedded, has_lines, parse_json, strict
from aiqg_plus.readers.providers import apis, exports
from aiqg_plus.readers.providers.messages import Entry, either, failure, is_message
from aiqg_plus.readers.providers.streams import events_of, is_event_stream, joiner_for

Reader = Callable[[Any], list[Entry]]

ROLES = ("system", "developer", "user", "assistant", "model", "tool", "function")
_OBSERVATIONS = (
    "GENERATION",
    "SPAN",
    "EVENT",
    "AGENT",
    "TOOL",
    "CHAIN",
    "RETRIEVER",
    "EVALUATOR",
    "EMBEDDING",
    "GUARDRAIL",
)
_ERROR_KEYS = {"error", "type", "request_id", "id", "status", "status_code", "user_id"}
# What reading raises where a response has the marks of a format, but not its shape.
_MISSHAPEN = (AttributeError, IndexError, KeyError, TypeError, ValueError)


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
    except _MISSHAPEN:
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


def is_turn(value: Any) -> bool:
    return isinstance(value, dict) and value.get("role") in ROLES and "stop_reason" not in value


def _saved_events(text: str) -> Any:
    if is_event_stream(text) or has_lines(text):
        return events_of(text)
    try:
        return parse_json(text) if text.lstrip()[:1] in ("{", "[", "/", "") else text
    except UnreadableOutput as fault:
        raise GateError(fault.about("the response"), "record it again") from None


def _format_of(value: Any) -> tuple[str, Reader | None]:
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
    return ("transcript", apis.transcript) if is_turn(value[0]) else ("list of responses", _each)


def _each(values: list[Any]) -> list[Entry]:
    return [entry for value in values for entry in read_response(value)]


def _batch_row(row: Any) -> list[Entry]:
    """A line of a batch result: OpenAI's has a `response`, Anthropic's a `result`."""
    response, result = row.get("response") or {}, row.get("result")
    body = result.get("message") if result else embedded(response.get("body"))
    if result and result["type"] != "succeeded":
        entries = [Entry(failure(result.get("error") or f"the request was {result['type']}"), row)]
    elif row.get("error") or response.get("status_code", 200) not in (200, "200") or not body:
        error = row.get("error") or body or f"status {response.get('status_code')}"
        entries = [Entry(failure(error), row)]
    else:
        entries = read_response(body)
    for entry in entries:
        entry.cells, entry.id = row, str(row["custom_id"] or "")
    return entries


def _first(value: Any) -> dict[str, Any]:
    return value[0] if isinstance(value, list) and value and isinstance(value[0], dict) else {}


def _has(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(keys)


def _is_batch_row(row: Any) -> bool:
    response = row.get("response")
    has_failed = response is None and bool(row.get("error"))
    return _has(response, "body", "status_code") or _has(row.get("result"), "type") or has_failed


def _is_chat(body: Any) -> bool:
    first = _first(body["choices"])
    return (
        "message" in first
        or body.get("object") in ("chat.completion", "text_completion")
        or ("text" in first and "finish_reason" in first)
    )


def _is_gemini(body: Any) -> bool:
    marks = ("promptFeedback", "prompt_feedback", "usageMetadata")
    first = _first(body.get("candidates"))
    return (
        bool(either(body, *marks))
        or _has(first.get("content"), "parts")
        or _has(first, "finishReason", "finish_reason")
    )


def _is_observation(row: Any) -> bool:
    return row.get("type") in _OBSERVATIONS and _has(row, "trace_id", "traceId", "start_time", "startTime", "level")


def _is_promptfoo_row(row: Any) -> bool:
    return _has(row, "testIdx", "testCase", "failureReason", "gradingResult") and _has(row, "response", "error")


def _results(body: Any) -> Any:
    results = body["results"]
    return results.get("results") if isinstance(results, dict) else results


# A format's name, keys of which it has at least one, a closer test, and its reader. The first to fit wins.
FORMATS: list[tuple[str, set[str], Callable[[Any], bool], Reader]] = [
    ("OpenAI chat response", {"choices"}, _is_chat, apis.openai_chat),
    ("batch result", {"custom_id"}, _is_batch_row, _batch_row),
    ("OpenAI response", {"object"}, lambda v: v["object"] == "response", apis.openai_response),
    ("Anthropic message", {"content"}, lambda v: v.get("type") == "message" or "stop_reason" in v, apis.anthropic),
    ("Gemini response", {"candidates", "promptFeedback", "prompt_feedback"}, _is_gemini, apis.gemini),
    ("Bedrock response", {"stopReason"}, lambda v: isinstance(v.get("output"), dict), apis.bedrock),
    ("Ollama response", {"done"}, lambda v: type(v["done"]) is bool and _has(v, "message", "response"), apis.ollama),
    ("Langfuse observation", {"type"}, _is_observation, exports.langfuse_observation),
    ("Langfuse page", {"data"}, lambda v: _is_observation(_first(v["data"])), lambda v: _each(v["data"])),
    ("promptfoo row", {"response", "error"}, _is_promptfoo_row, exports.promptfoo_row),
    ("promptfoo file", {"results"}, lambda v: _is_promptfoo_row(_first(_results(v))), lambda v: _each(_results(v))),
    ("OpenTelemetry export", {"resourceSpans", "resource_spans"}, bool, exports.otel_spans),
    (
        "transcript",
        {"messages", "contents"},
        lambda v: is_turn(_first(either(v, "messages", "contents"))),
        apis.transcript,
    ),
    ("message", {"role"}, is_message, apis.transcript),
    ("error body", {"error"}, lambda v: bool(v["error"]) and v.keys() <= _ERROR_KEYS, apis.error_body),
]
