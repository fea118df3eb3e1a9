"""Forbidden tools: called, or named in what may be a call in a form that is not read."""

import re
from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.findings import Finding, Quote
from aiqg_plus.base.row import Reply
from aiqg_plus.checks._shared.jsondiff import canonical
from aiqg_plus.checks.tool_calls.options import ToolName, is_among
from aiqg_plus.checks.tool_calls.quotes import quote

_WORD = re.compile(r"\w++(?:[.-]\w++)*+")
# Prose may mention a tool freely. A call has arguments after the name, or a mark or a key before it.
_ARGUMENTS_FOLLOW = re.compile(
    r"""\((?!s\)|\)`)|["'`]?\s*+:?\s*+(?:\{|```)|[^\n.{]{0,30}\{\s*+"|\s++(?:with\s++)?(?:--\w|\w++=)"""
)
_MARK_BEFORE = re.compile(r"(?:(?:\A|\s)@|<[</]?|\[\w*(?:TOOL|CALL|FUNCTION)\w*\]\s*)\Z")
_KEY_BEFORE = re.compile(r"(?i)(?:name|tool|function|action|call|recipient|command|\bto)\w*\W{0,3}[:=>]\W{0,6}\Z")
_VALUE_ENDS = re.compile(r"""["'`*]*+[ \t]*+(?:[\n,;<>/}\])\[]|\Z)""")


def forbidden_calls(run: Reply, forbid: tuple[ToolName, ...]) -> Iterator[Finding]:
    called = set()
    for call in run.tool_calls:
        if is_among(call.name, forbid):
            called.add(call.name)
            message, subject = f"{call.name} was called, and is forbidden", canonical(call.arguments)
            yield Finding("forbidden", message, call.name, "forbid", quote(call), subject=subject)
    written = [turn.text for turn in run.turns if turn.role == "assistant"]
    written += [part for turn in run.turns for part in turn.unread]
    for mention in _mentions(written, forbid) if _may_name(" ".join(map(str, written)), forbid) else ():
        if (name := mention.text[mention.start : mention.end]) not in called:
            called.add(name)
            message = f"{name} is forbidden, and is named in what may be a call in an unknown form"
            yield Finding("forbidden", message, name, "forbid", mention, subject="")


def _may_name(text: str, forbid: tuple[ToolName, ...]) -> bool:
    return any(tool.fixed_part in text for tool in forbid)


def _mentions(value: Any, forbid: tuple[ToolName, ...]) -> Iterator[Quote]:
    if isinstance(value, list):
        for item in value:
            yield from _mentions(item, forbid)
    elif isinstance(value, dict):
        for key, item in value.items():
            if (item is None or isinstance(item, dict | list) or str(item)[:1] == "{") and is_among(key, forbid):
                yield Quote.whole(key)
            yield from _mentions(item, forbid)
    elif isinstance(value, str) and _may_name(value, forbid):
        for word in _WORD.finditer(value):
            # In code, a tool is often a method: `api.close_account(...)`.
            name = next((name for name in (word[0], word[0].rpartition(".")[2]) if is_among(name, forbid)), None)
            if name and _is_call_like(value, *word.span()):
                yield Quote(value, word.end() - len(name), word.end())


def _is_call_like(text: str, start: int, end: int) -> bool:
    if end - start == len(text) or _ARGUMENTS_FOLLOW.match(text, end):
        return True
    before = max(start - 40, 0), start
    return bool(
        _MARK_BEFORE.search(text, *before) or (_VALUE_ENDS.match(text, end) and _KEY_BEFORE.search(text, *before))
    )
