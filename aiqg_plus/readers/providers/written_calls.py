"""Tool calls that a model writes into its text, in the notation of its chat template."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jiter import to_json

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.base.row import ToolCall
from aiqg_plus.readers.json.parse import NOT_JSON, parse_json, strict
from aiqg_plus.readers.json.wrapping import closing
from aiqg_plus.readers.providers.calls import read_call
from aiqg_plus.readers.providers.keys import listed

_NAME = r"([\w.-]{1,200}+)"
# Where a call begins. A group is the tool's name; without one, the name is in what follows.
_OPENINGS = (
    rf"<function=\s*+{_NAME}\s*+>",  # Llama 3.1, Qwen3 Coder
    rf"<invoke name=\"{_NAME}\">",  # Claude, MiniMax
    rf"<tool_call>\s*+{_NAME}\s*+(?=<arg_key>|</tool_call>)",  # GLM
    r"<(?:tool_?call|TOOLCALL|function_call)s?(?:\s[^<>]{0,200})?>",  # Qwen, Hermes, Nemotron
    r"<\|(?:python_tag|python_start|tool_call|tool_call_start)\|>",  # Llama, Granite, Phi
    rf"\[TOOL_CALLS\]\s*+(?:{_NAME}(?:\[CALL_ID\]\w*+)?(?:\[ARGS\]|(?=\{{)))?",  # Mistral
    rf"to=(?:functions\.|(?=(?:browser|container|python)\b)){_NAME}(?:<\|\w++\|>|[ \w]){{0,60}}?"
    r"(?:<\|message\|>|(?=\{))",  # gpt-oss
    rf"<\|tool_call_begin\|>\s*+(?:functions\.)?{_NAME}(?::\d++)?\s*+<\|tool_call_argument_begin\|>",  # Kimi
    rf"<.tool\u2581call\u2581begin.>(?:function<[^<>]++>)?{_NAME}(?:<.tool\u2581sep.>)?",  # DeepSeek
    r"```tool_code\b",  # Gemma
    rf"\bAction: *+{_NAME}\s++Action Input:",  # ReAct prompts
    r'(?:\A|\n\n)(?=\{"type":"(?:\w+_)?tool_use")',  # Claude's blocks, as promptfoo joins them
)
_MARKS = ("<", "TOOL_CALLS", "to=", "```tool", "Action Input:", 'tool_use"')
_END = re.compile(r"</(?:function|invoke|tool_?call|TOOLCALL|function_call)s?>|<[|\uff5c]|</s>")
_FENCE = re.compile("```")
_PADDING = re.compile(r"\s*+```(?:json)?\s*+|\s++")
_NEXT_VALUE = re.compile(r"[\s;,]*+(?=\{)")
_PARAMETER = re.compile(r'<parameter(?:=| name=")([^<>"]++)"?>|<arg_key>([^<>]++)</arg_key>\s*+<arg_value>')
_PARAMETER_END = re.compile(r"</(?:parameter|arg_value)>")
_PYTHON = re.compile(r"\s*+(\[\s*+)?[A-Za-z_][\w.]*+\(\s*+(?:\w++\s*+=|\)\s*+[,\]])")
_LONGEST_PYTHON = 100_000


def written_calls(text: str) -> list[ToolCall]:
    """The calls in a text. One that begins as a call does and cannot be read has a `problem`."""
    if (python := _PYTHON.match(text)) and (python[1] or text.endswith(")")):
        return _python_calls(_END.split(text, 1)[0])
    if not any(map(text.__contains__, _MARKS)):
        return []
    calls: list[ToolCall] = []
    position = 0
    while opening := _opening().search(text, position):
        name = opening[opening.lastindex] if opening.lastindex else ""
        start = position = (_PADDING.match(text, opening.end()) or opening).end()
        if not name and text.startswith("<", start) and _opening().match(text, start):
            continue  # Such as <tool_calls> around the calls themselves.
        if text.startswith(("{", "["), start) and not _PYTHON.match(text, start):
            values, position = _json_values(text, start)
            calls += _json_calls(name, values)
        else:
            end = (_FENCE if opening[0].startswith("`") else _END).search(text, start)
            position = end.start() if end else len(text)
            body = text[start:position]
            calls += [_tagged_call(name, body, end is not None)] if name else _python_calls(body)
    return calls


@cache
def _opening() -> re.Pattern[str]:
    return re.compile("|".join(_OPENINGS))


def _json_values(text: str, start: int) -> tuple[list[str], int]:
    """The JSON values that follow each other from `start` on, and where they end."""
    values = []
    while True:
        end = closing(text, start, len(text)) or len(text)
        values.append(text[start:end])
        if not (gap := _NEXT_VALUE.match(text, end)):
            return values, end
        start = gap.end()


def _json_calls(name: str, values: list[str]) -> Iterator[ToolCall]:
    for value in values:
        try:
            parsed = {"name": name, "arguments": value} if name else parse_json(value)
        except UnreadableOutput as fault:
            yield ToolCall("", value, fault.problem)
        else:
            yield from map(read_call, listed(parsed))


def _tagged_call(name: str, body: str, is_closed: bool) -> ToolCall:
    """A call with a tag for each argument. A value that is not JSON is a text."""
    before, *parts = _PARAMETER.split(body)
    if before.strip() or not is_closed:
        return ToolCall(name, body, "its arguments are neither JSON nor tags" if before.strip() else "it is cut off")
    arguments = {}
    for key, other_key, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        written = _PARAMETER_END.split(value, 1)[0].strip()
        try:
            arguments[key or other_key] = strict(written.encode())
        except NOT_JSON:
            arguments[key or other_key] = written
    return ToolCall(name, arguments)


def _python_calls(code: str) -> list[ToolCall]:
    """`[find(city="Graz"), pay()]`. The code is parsed, never run."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            tree: Any = ast.parse(code.strip() if len(code) <= _LONGEST_PYTHON else "", mode="eval").body
        return [_python_call(node) for node in (tree.elts if isinstance(tree, ast.List) else [tree])]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return [ToolCall("", code, "it is neither JSON nor a Python call with named, literal arguments")]


def _python_call(node: Any) -> ToolCall:
    import ast

    if not isinstance(node, ast.Call) or any(keyword.arg is None for keyword in node.keywords):
        raise ValueError
    name = ast.unparse(node.func)
    if name == "print" and len(node.args) == 1:
        return _python_call(node.args[0])
    if node.args:
        raise ValueError
    arguments = {keyword.arg: _literal(keyword.value) for keyword in node.keywords}
    return ToolCall(name.removesuffix(".call").removeprefix("default_api."), strict(to_json(arguments)))


def _literal(node: Any) -> Any:
    """Models mix JSON's `true`, `false` and `null` into Python."""
    import ast

    return strict(node.id.encode()) if isinstance(node, ast.Name) else ast.literal_eval(node)
