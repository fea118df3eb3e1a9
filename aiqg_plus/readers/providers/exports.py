"""What the evaluation and tracing tools export: promptfoo, Langfuse and OpenTelemetry."""

import re
from typing import Any

from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers.calls import is_call
from aiqg_plus.readers.providers.messages import Entry, either, failure, is_message, read_message, read_stored, tokens

_PROVIDER_ERROR = 2
_SIGNATURE = re.compile(r"\nSignature: \S*\n\n")
_MODEL_CALLS = ("chat", "text_completion", "generate_content")
_OUTPUT_ATTRIBUTES = ("gen_ai.output.messages", "gen_ai.completion")


def promptfoo_row(row: Any) -> list[Entry]:
    response = row.get("response") or {}
    usage = tokens(response.get("tokenUsage"), "prompt", "completion", "total")
    output = response.get("output")
    # A row's own `error` is also set by a failed assertion, whose output is sound.
    if response.get("error") or (output is None and row.get("error")) or row.get("failureReason") == _PROVIDER_ERROR:
        return [Entry(failure(response.get("error") or row.get("error") or "promptfoo reports an error", usage), row)]
    if response.get("isRefusal"):
        return [Entry(read_message({"refusal": output or "-"}, None, usage), row)]
    if isinstance(output, str) and output.startswith("Thinking: "):
        output = _after_thinking(output)
    unrecorded = "run promptfoo without stripping the outputs" if output is None else ""
    return [Entry(read_stored(output, response.get("finishReason"), usage), row, unrecorded=unrecorded)]


def _after_thinking(output: str) -> str:
    """promptfoo marks no end to the reasoning but an empty line, which reasoning and answer may both hold too."""
    if signed := _SIGNATURE.search(output):
        return output[signed.end() :]
    last = output.rpartition("\n\n")[2]
    return last if embedded(last) is not last else output.partition("\n\n")[2]


def langfuse_observation(row: Any) -> list[Entry]:
    if row["type"] != "GENERATION":
        return []
    counts = embedded(either(row, "usage_details", "usageDetails", "usage"))
    usage = tokens(counts, "input", "output", "total")
    name, output = str(row.get("id") or ""), row.get("output")
    if row.get("level") == "ERROR":
        return [Entry(failure(either(row, "status_message", "statusMessage") or "level ERROR", usage), row, name)]
    unrecorded = "export the observations with their input and output" if output in (None, "") else ""
    return [Entry(read_stored(_decoded(output), None, usage), row, name, unrecorded=unrecorded)]


def _decoded(output: Any) -> Any:
    """The message that a string encodes. The model's own JSON stays as it was written."""
    value = embedded(output)
    items = value if isinstance(value, list) else [value]
    return value if items and all(is_message(item) or is_call(item) for item in items) else output


def otel_spans(body: Any) -> list[Entry]:
    return [
        entry
        for resource in either(body, "resourceSpans", "resource_spans")
        for scope in either(resource, "scopeSpans", "scope_spans") or ()
        for span in scope.get("spans") or ()
        for entry in _span(span)
    ]


def _span(span: Any) -> list[Entry]:
    attributes = _plain({"kvlistValue": {"values": span.get("attributes") or ()}})
    operation = attributes.get("gen_ai.operation.name")
    output = either(attributes, *_OUTPUT_ATTRIBUTES) or _indexed_completion(attributes)
    if operation not in _MODEL_CALLS and (operation or output is None):
        return []
    name, cells = str(either(span, "spanId", "span_id") or ""), {**span, "attributes": attributes, **attributes}
    usage = tokens(attributes, "gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens")
    usage = usage or tokens(attributes, "gen_ai.usage.prompt_tokens", "gen_ai.usage.completion_tokens")
    status = span.get("status") or {}
    if status.get("code") in (2, "STATUS_CODE_ERROR") or attributes.get("error.type"):
        return [Entry(failure(status.get("message") or attributes.get("error.type") or "failed", usage), cells, name)]
    if output is None:
        return [Entry(Reply("", [], usage), cells, name, unrecorded="turn on the capture of message content")]
    finishes = embedded(attributes.get("gen_ai.response.finish_reasons")) or []
    finishes = finishes if isinstance(finishes, list) else [finishes]
    output = embedded(output) if "gen_ai.output.messages" in attributes else _decoded(output)
    # Each message is one choice of the response, not a turn.
    messages: list[Any] = (
        output if isinstance(output, list) and output and all(map(is_message, output)) else [output or None]
    )
    entries = []
    for number, message in enumerate(messages):
        own = message.get("finish_reason") if is_message(message) else None
        reply = read_stored(message, finishes[number] if number < len(finishes) else own, usage)
        entries.append(Entry(reply, cells, name, number + 1 if len(messages) > 1 else 0))
    return entries


def _indexed_completion(attributes: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The messages that older instrumentation flattens into `gen_ai.completion.0.content` and the like."""
    messages: dict[str, dict[str, Any]] = {}
    for key, value in attributes.items():
        if key.startswith("gen_ai.completion."):
            number, field, *rest = [*key.split(".")[2:], ""]
            message = messages.setdefault(number, {"role": "assistant", "tool_calls": {}})
            if field == "tool_calls":
                message[field].setdefault(rest[0], {})[rest[-2]] = value
            else:
                message[field] = value
    return [{**each, "tool_calls": list(each["tool_calls"].values())} for each in messages.values()] or None


def _plain(value: Any) -> Any:
    """OTLP's tagged value as plain JSON."""
    if not value:
        return None
    kind, content = next(iter(value.items()))
    if kind in ("arrayValue", "array_value"):
        return [_plain(item) for item in content.get("values", ())]
    if kind in ("kvlistValue", "kvlist_value"):
        return {pair["key"]: _plain(pair.get("value")) for pair in content.get("values", ())}
    return int(content) if kind in ("intValue", "int_value") else content
