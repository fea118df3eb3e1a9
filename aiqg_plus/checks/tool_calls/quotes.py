"""A call as it is shown in a finding."""

import json

from aiqg_plus.base.errors import Keys
from aiqg_plus.base.findings import Quote, show
from aiqg_plus.base.row import ToolCall
from aiqg_plus.checks._shared.matchers import Matcher
from aiqg_plus.checks.tool_calls.options import Expected

Call = ToolCall | Expected

_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def written(call: Call) -> str:
    return f"{call.name}({show(call.arguments) if call.arguments else ''})"


def quote(call: Call, keys: Keys = ()) -> Quote:
    """The call with one argument marked; with its name marked where it has no such argument."""
    text = f"{call.name}({_json(call.arguments) if call.arguments else ''})"
    start, value = len(call.name) + 1, call.arguments
    for key in keys:
        if type(value) is Matcher:
            break
        if isinstance(value, dict) and key in value:
            before = list(value.items())[: list(value).index(key)]
            start += len(_json({**dict(before), key: 0})) - len("0}")
        elif isinstance(value, list) and isinstance(key, int) and key < len(value):
            start += len(_json([*value[:key], 0])) - len("0]")
        else:
            return Quote(text, 0, len(call.name))
        value = value[key]
    return Quote(text, start, start + len(_json(value))) if keys else Quote(text, 0, len(call.name))
