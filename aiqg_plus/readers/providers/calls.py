"""Tool calls, as each provider spells them."""

from typing import Any

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.base.findings import show
from aiqg_plus.base.row import ToolCall
from aiqg_plus.readers.json.parse import parse_json

_WRAPPERS = ("function", "functionCall", "function_call", "toolUse", "custom")
_ARGUMENTS = ("arguments", "input", "args", "parameters")
_CALL_TYPES = ("function_call", "tool_use", "tool_call", "custom_tool_call")


def is_call(value: Any) -> bool:
    """Whether a content block or an item is a tool call, by the marks that a provider gives one."""
    if not isinstance(value, dict):
        return False
    if value.get("type") in _CALL_TYPES or (value.get("type") == "function" and "name" in value):
        return True
    return any(isinstance(inner := value.get(key), dict) and "name" in inner for key in _WRAPPERS)


def read_call(value: Any) -> ToolCall:
    """One call: a provider's, or a bare `{name, arguments}`. One that cannot be read has a `problem`."""
    if isinstance(value, ToolCall):
        return value
    if not isinstance(value, dict):
        return ToolCall("", None, f"{show(value)} is not a tool call")
    call = next((value[key] for key in _WRAPPERS if isinstance(value.get(key), dict)), value)
    name = call.get("name")
    arguments: Any = next((call[key] for key in _ARGUMENTS if call.get(key) is not None), {})
    if not isinstance(name, str) or not name.strip():
        return ToolCall("", arguments, "the call has no name")
    if not isinstance(arguments, str) or value.get("type") in ("custom", "custom_tool_call"):
        return ToolCall(name, arguments)
    try:
        return ToolCall(name, parse_json(arguments) if arguments.strip() else {})
    except UnreadableOutput as fault:
        return ToolCall(name, arguments, f"its arguments are not JSON: {fault.cause or fault.problem}")


def calls_in(value: Any) -> list[ToolCall] | None:
    """The calls of a message, of a list of calls or content blocks, or of one call. None for any other value."""
    if isinstance(value, list):
        found = [calls for item in value if (calls := calls_in(item)) is not None]
        return [call for calls in found for call in calls] if found else None
    if not isinstance(value, dict):
        return None
    if listed := value.get("tool_calls"):
        return [read_call(call) for call in (listed if isinstance(listed, list) else [listed])]
    if is_call(value):
        return [read_call(value)]
    blocks = value.get("content") or value.get("parts")
    calls = [read_call(block) for block in blocks if is_call(block)] if isinstance(blocks, list) else []
    return calls if calls or value.get("role") in ("assistant", "model") or "tool_calls" in value else None
