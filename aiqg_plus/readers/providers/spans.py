"""Model calls in OpenTelemetry traces, by the GenAI conventions, OpenLLMetry's older ones, or OpenInference."""

from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers.conversation import role_of
from aiqg_plus.readers.providers.keys import either, listed
from aiqg_plus.readers.providers.messages import Entry, after_request, choices, decoded, failure, read_stored
from aiqg_plus.readers.providers.usage import tokens

Attributes = dict[str, Any]

_MODEL_CALLS = ("chat", "completion", "text_completion", "generate_content", "LLM")
_KINDS = ("openinference.span.kind", "gen_ai.operation.name", "llm.request.type", "traceloop.span.kind")
_MODELS = ("gen_ai.request.model", "llm.model_name")
_OUTPUTS = ("gen_ai.output.messages", "gen_ai.completion", "llm.output_messages", "llm.choices", "output.value")
_INPUTS = ("gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages")
# OpenInference puts each of these before the keys of the thing that it names.
_PREFIXES = ("message", "tool_call", "message_content", "completion")
_RENAMED = {"contents": "parts", "text": "content"}


def otlp_export(body: Any) -> list[Entry]:
    return [
        entry
        for resource in either(body, "resourceSpans", "resource_spans")
        for scope in either(resource, "scopeSpans", "scope_spans") or ()
        for span in scope.get("spans") or ()
        for entry in read_span(span)
    ]


def read_span(span: Any) -> list[Entry]:
    """A span as OTLP, Python's console exporter or Phoenix writes it. One that is no model call has no reply."""
    attributes = _attributes(span)
    output = _first_value(attributes, _OUTPUTS)
    kind = either(attributes, *_KINDS) or span.get("span_kind")
    is_unnamed_call = either(attributes, *_MODELS) or (
        output is not None and output is not attributes.get("output.value")
    )
    if not (kind in _MODEL_CALLS if kind else is_unnamed_call):
        return []
    name = str(either(span, "spanId", "span_id", "context.span_id") or (span.get("context") or {}).get("span_id") or "")
    cells = {**span, "attributes": attributes, **attributes}
    usage = tokens(_value(attributes, "gen_ai.usage") or _value(attributes, "llm.token_count"))
    status = span.get("status") or span
    if either(status, "code", "status_code") in (2, "STATUS_CODE_ERROR", "ERROR") or attributes.get("error.type"):
        error = either(status, "message", "description", "status_message") or attributes.get("error.type")
        return [Entry(failure(error or "failed", usage), cells, name)]
    if output is None:
        return [Entry(Reply("", [], usage), cells, name, unrecorded="turn on the capture of message content")]
    finishes = listed(embedded(either(attributes, "gen_ai.response.finish_reasons", "llm.finish_reason")))
    request = _first_value(attributes, _INPUTS)
    replies = [
        after_request(read_stored(message, finishes[number] if number < len(finishes) else None, usage), request)
        for number, message in enumerate(_choices(decoded(output)))
    ]
    return choices(replies, cells, name)


def _choices(output: Any) -> list[Any]:
    """Each message is one choice of the response, not a turn."""
    if not isinstance(output, list) or not output or not all(map(role_of, output)):
        return [output or None]
    return [{"content": "", **each} for each in output if role_of(each) == "assistant"]


def _attributes(span: Any) -> Attributes:
    given = span.get("attributes")
    if isinstance(given, list):
        return {pair["key"]: _plain(pair.get("value")) for pair in given}
    columns = {key.removeprefix("attributes."): value for key, value in span.items() if key.startswith("attributes.")}
    return dict(_flat(embedded(given) or columns, ""))


def _flat(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """Phoenix nests what OpenInference wrote as dotted keys."""
    if isinstance(value, dict) or (isinstance(value, list) and path.startswith("llm.")):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(item, f"{path}.{key}" if path else str(key))
    elif value is not None:
        yield path, value


def _first_value(attributes: Attributes, names: tuple[str, ...]) -> Any:
    return next((value for name in names if (value := _value(attributes, name)) is not None), None)


def _value(attributes: Attributes, name: str) -> Any:
    """An attribute, or what was flattened into `NAME.0.content` and the like."""
    if attributes.get(name) is not None:
        return attributes[name]
    tree: dict[str, Any] = {}
    for key, value in attributes.items():
        if key.startswith(f"{name}."):
            *steps, last = key[len(name) + 1 :].split(".")
            holder = tree
            for step in steps:
                holder = holder if step in _PREFIXES else holder.setdefault(_RENAMED.get(step, step), {})
                holder = holder if type(holder) is dict else {}
            holder[_RENAMED.get(last, last)] = value
    value = _with_lists(tree)
    return [{"role": "assistant", **each} for each in value] if isinstance(value, list) else value or None


def _with_lists(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if tree and all(map(str.isdecimal, tree)):
        return [_with_lists(tree[key]) for key in sorted(tree, key=int)]
    return {key: _with_lists(item) for key, item in tree.items()}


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
