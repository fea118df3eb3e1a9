"""Finding the tool calls that an output makes."""

import re
from typing import Any

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.base.row import ToolCall
from aiqg_plus.check_api.output import Record
from aiqg_plus.readers.json.parse import parse_json, unwrap_json
from aiqg_plus.readers.providers.calls import is_call, read_call

_OPENING = re.compile(r"<(tool_call|function_call)s?(?:\s[^<>]{0,200})?>")
_WRAPPED = re.compile(rf"\s*{_OPENING.pattern}")
_ARGUMENT_KEYS = ("parameters", "args", "input")
_LOOKS_LIKE_A_CALL = re.compile(r"""["'](?:tool_calls|function_call|arguments)["']\s*:""")


def calls_made(record: Record) -> list[ToolCall]:
    """From the provider's response, then from tagged blocks in the text, or else from the output's JSON."""
    row = record.row
    if not row.is_text:
        return _tagged(row.output) if isinstance(row.output, str) else calls_in_json(row.output)
    native = row.reply.tool_calls if row.reply else []
    text = record.text
    if (tagged := _tagged(text)) or native:
        return [*native, *tagged]
    try:
        return calls_in_json(record.data)
    except UnreadableOutput as error:
        # Prose makes no call, but a call that is cut off or wrapped in prose is not thereby absent.
        return [ToolCall("", None, error.problem + _then(error.remedy))] if _LOOKS_LIKE_A_CALL.search(text) else []


def calls_in_json(value: Any) -> list[ToolCall]:
    """Every call at any depth, in order."""
    if isinstance(value, list):
        return [call for item in value for call in calls_in_json(item)]
    if isinstance(value, str):
        return _tagged(value)
    if not isinstance(value, dict):
        return []
    if is_call(value) or _is_bare_call(value):
        return [read_call(value)]
    calls: list[ToolCall] = []
    for key, item in value.items():
        if key == "tool_calls" and item is not None:
            calls += map(read_call, item if isinstance(item, list) else [item])
        elif key not in ("tools", "functions", "tool_choice"):  # Those offer tools, and call none.
            calls += calls_in_json(item)
    return calls


def _is_bare_call(value: dict[str, Any]) -> bool:
    """`{name, arguments}`, or as some models write it, `{name, parameters}` and nothing else."""
    return "name" in value and ("arguments" in value or any(value.keys() == {"name", key} for key in _ARGUMENT_KEYS))


def _tagged(text: str) -> list[ToolCall]:
    calls: list[ToolCall] = []
    position = 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if _WRAPPED.match(text, position):  # Such as <tool_calls> around the blocks themselves.
            continue
        end = text.find(f"</{opening[1]}", position)
        position = len(text) if end < 0 else end
        body = text[opening.end() : position].strip()
        try:
            value = (unwrap_json if body.startswith("```") else parse_json)(body)
            calls += map(read_call, value if isinstance(value, list) else [value])
        except UnreadableOutput as error:
            calls.append(ToolCall("", body, error.problem))
    return calls


def _then(remedy: str) -> str:
    return f" ({remedy})" if remedy else ""
