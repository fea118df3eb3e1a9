"""Saved streams: each provider's events are put together into the response that it would have sent whole."""

import re
from collections.abc import Callable
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.readers.byte_stream import line_feeds
from aiqg_plus.readers.json.parse import NOT_JSON, parse_json, strict
from aiqg_plus.readers.providers.keys import either, first, has, listed

_FIELD = re.compile(r"\s*+(?::|(?:data|event|id|retry):)")
_TERMINAL = ("response.completed", "response.incomplete", "response.failed")

Joiner = Callable[[list[Any]], list[Any]]


def is_event_stream(text: str) -> bool:
    return _FIELD.match(text) is not None


def events_of(text: str) -> list[Any]:
    """The JSON of each server-sent event, or of each line. A last one that was cut off is left out."""
    if is_event_stream(text):
        payloads = _payloads(line_feeds(text).split("\n"))
    else:
        payloads = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    events = []
    for line, payload in payloads:
        try:
            events.append(parse_json(payload))
        except UnreadableOutput as fault:
            if line != payloads[-1][0] or fault.code != "cut_off" or not (events and joiner_for(events[0])):
                raise GateError(fault.about("the event"), "record it again", line=line) from None
    return events


def _payloads(lines: list[str]) -> list[tuple[int, str]]:
    events: list[tuple[int, list[str]]] = []
    is_open = False
    for number, line in enumerate(lines, 1):
        if not line.strip():
            is_open = False
        elif line.startswith("data:") and not "[DONE]".startswith(data := line[5:].strip()):
            # An event may have several lines of data, but scripts often save a stream without its empty lines.
            if is_open:
                events[-1][1].append(data)
            else:
                events.append((number, [data]))
                is_open = not _is_json(data)
    return [(number, "\n".join(data)) for number, data in events]


def _is_json(text: str) -> bool:
    try:
        strict(text.encode())
    except NOT_JSON:
        return False
    return True


def joiner_for(event: Any) -> Joiner | None:
    """What puts together the stream that begins with this event; None where it is no event."""
    if type(event) is not dict:
        return None
    kind, choice = event.get("type"), first(either(event, "choices", "candidates"))
    if event.get("object") == "chat.completion.chunk" or ("delta" in choice and "message" not in choice):
        return _join_chat
    if event.get("choices") == [] and "prompt_filter_results" in event:
        return _join_chat
    if "text" in choice and choice.get("finish_reason", "") is None:
        return _join_chat
    if kind in ("message_start", "ping"):
        return _join_anthropic
    if kind == "message-start":
        return lambda events: _join_chat(list(map(_from_cohere, events)))
    if has(event.get("messageStart"), "role"):
        return lambda events: _join_anthropic(list(map(_from_bedrock, events)))
    if type(kind) is str and kind.startswith("response."):
        return _join_responses
    if event.get("candidates") and not either(choice, "finishReason", "finish_reason"):
        return _join_gemini
    return _join_ollama if is_unfinished(event) else None


def is_unfinished(event: Any) -> bool:
    """Whether this is a line of an Ollama stream that more lines must follow."""
    return type(event) is dict and event.get("done") is False and ("message" in event or "response" in event)


def _join_chat(events: list[Any]) -> list[Any]:
    body: dict[str, Any] = {}
    every: list[dict[str, Any]] = []
    current: dict[int, dict[str, Any]] = {}
    for event in events:
        body |= {key: value for key, value in event.items() if value}
        for choice in event.get("choices") or ():
            index, delta = choice.get("index", 0), choice.get("delta") or {"content": choice.get("text")}
            older = delta.get("function_call") or {}
            calls = either(delta, "tool_calls", "toolCalls") or ([{"function": older}] if any(older.values()) else [])
            if index not in current or (current[index]["finish"] and (delta.get("content") or calls)):
                current[index] = {"content": [], "refusal": [], "calls": [], "open": {}, "finish": None}
                every.append(current[index])
            parts = current[index]
            parts["content"] += listed(delta.get("content") or (delta.get("audio") or {}).get("transcript"))
            parts["refusal"].append(delta.get("refusal") or "")
            finish = either(choice, "finish_reason", "finishReason")
            # Snowflake's is always empty, and only the usage shows that its stream came to an end.
            parts["finish"] = finish or parts["finish"] or ("" if finish == "" and event.get("usage") else None)
            for call in calls:
                _add_to_call(parts, call)
    whole = [
        {
            "message": {
                "content": parts["content"],
                "refusal": "".join(parts["refusal"]),
                "tool_calls": [{**call, "arguments": "".join(call["arguments"])} for call in parts["calls"]],
            },
            "finish_reason": parts["finish"],
        }
        for parts in every
    ]
    return [{**body, "object": "chat.completion", "choices": whole or [{"finish_reason": None}]}]


def _add_to_call(parts: dict[str, Any], delta: Any) -> None:
    index, function = delta.get("index", 0), either(delta, "function", "custom") or {}
    call = parts["open"].get(index)
    # Some servers give every call the index 0, and tell them apart by id alone.
    if call is None or (function.get("name") and call["name"] and delta.get("id") != call["id"] and delta.get("id")):
        call = parts["open"][index] = {"id": delta.get("id"), "type": delta.get("type"), "name": "", "arguments": []}
        parts["calls"].append(call)
    call["name"] = call["name"] or function.get("name")
    call["arguments"].append(either(function, "arguments", "input") or "")


def _from_cohere(event: Any) -> dict[str, Any]:
    """An event of Cohere's as OpenAI's."""
    delta = event.get("delta") or {}
    message = delta.get("message") or {}
    content, call = message.get("content"), message.get("tool_calls")
    calls = [{**call, "index": event.get("index") or 0}] if isinstance(call, dict) else []
    text = content.get("text") if isinstance(content, dict) else None
    choice = {"delta": {"content": text, "tool_calls": calls}, "finish_reason": delta.get("finish_reason")}
    return {"choices": [choice], "usage": (delta.get("usage") or {}).get("tokens"), "error": delta.get("error")}


def _from_bedrock(event: Any) -> dict[str, Any]:
    """An event of Bedrock's ConverseStream as Anthropic's."""
    kind, body = next(iter(event.items()))
    index, delta = body.get("contentBlockIndex"), body.get("delta") or {}
    if kind == "messageStart":
        return {"type": "message_start", "message": {}}
    if kind == "contentBlockStart" and (call := body["start"].get("toolUse")):
        return {"type": "content_block_start", "index": index, "content_block": {**call, "type": "tool_use"}}
    if kind == "contentBlockDelta":
        piece = {"text": delta.get("text"), "partial_json": (delta.get("toolUse") or {}).get("input")}
        return {"type": "content_block_delta", "index": index, "delta": piece}
    if kind == "messageStop":
        return {"type": "message_delta", "delta": {"stop_reason": body["stopReason"]}}
    if kind == "metadata":
        return {"type": "message_delta", "usage": body.get("usage")}
    return {"type": "error", "error": body or kind} if kind.endswith("Exception") else {}


def _join_anthropic(events: list[Any]) -> list[Any]:
    bodies = []
    for run in _runs(events, "message_start"):
        body: dict[str, Any] = {"type": "message", "role": "assistant", "stop_reason": None, "usage": {}}
        blocks: dict[int, tuple[dict[str, Any], list[str]]] = {}
        for event in run:
            kind, delta = event.get("type"), event.get("delta") or {}
            if kind == "message_start":
                body |= event["message"]
            elif kind == "content_block_start":
                blocks[event["index"]] = event["content_block"], [event["content_block"].get("text") or ""]
            elif kind == "content_block_delta":
                parts = blocks.setdefault(event["index"], ({"type": "text"}, []))[1]
                parts.append(either(delta, "text", "partial_json") or "")
            elif kind == "message_delta":
                counts = {key: count for key, count in (event.get("usage") or {}).items() if count is not None}
                body |= {**delta, "usage": {**body["usage"], **counts}}
            elif kind == "error":
                body["error"] = event["error"]
        content = [
            {**block, "text" if block["type"] == "text" else "input": "".join(parts)} if any(parts) else block
            for block, parts in blocks.values()
        ]
        bodies.append({**body, "content": content})
    return bodies


def _join_responses(events: list[Any]) -> list[Any]:
    bodies = []
    for run in _runs(events, "response.created"):
        ended = next((event["response"] for event in run if event.get("type") in _TERMINAL), None)
        text = "".join(event["delta"] for event in run if event.get("type") == "response.output_text.delta")
        error = next((event for event in run if event.get("type") == "error"), None)
        body = ended or {"status": "unfinished", "error": error}
        if not body.get("output"):
            items = [event["item"] for event in run if event.get("type") == "response.output_item.done"]
            partial = [{"type": "message", "content": [text]}]
            body = {**body, "output": items if ended and items else partial}
        bodies.append({**body, "object": "response"})
    return bodies


def _join_gemini(events: list[Any]) -> list[Any]:
    body: dict[str, Any] = {}
    every: list[dict[str, Any]] = []
    current: dict[int, dict[str, Any]] = {}
    for event in events:
        body |= {key: value for key, value in event.items() if value}
        for candidate in event.get("candidates") or ():
            index, parts = candidate.get("index") or 0, (candidate.get("content") or {}).get("parts") or []
            if index not in current or (current[index]["finishReason"] and parts):
                current[index] = {"content": {"parts": []}, "finishReason": None}
                every.append(current[index])
            whole = current[index]
            whole["content"]["parts"] += parts
            whole["finishReason"] = either(candidate, "finishReason", "finish_reason") or whole["finishReason"]
    return [{**body, "candidates": every}]


def _join_ollama(events: list[Any]) -> list[Any]:
    bodies = []
    texts: list[str] = []
    calls: list[Any] = []
    for number, event in enumerate(events, 1):
        message = event.get("message") or {"content": event.get("response")}
        texts.append(message.get("content") or "")
        calls += message.get("tool_calls") or ()
        if not is_unfinished(event) or number == len(events):
            bodies.append({"done": False, **event, "message": {"content": "".join(texts), "tool_calls": calls}})
            texts, calls = [], []
    return bodies


def _runs(events: list[Any], opening: str) -> list[list[Any]]:
    """The events of each stream, where several were saved end to end."""
    starts = [number for number, event in enumerate(events) if event.get("type") == opening][1:]
    return [events[start:end] for start, end in zip([0, *starts], [*starts, len(events)], strict=True)]
