"""The texts of an output that reports show around its findings: masked, and of a bounded length."""

import json
from functools import lru_cache
from typing import Any

import msgspec

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Reply, ToolCall, Turn
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.check_api.output import Record
from aiqg_plus.results.format import Preview

_LONGEST_OUTPUT = 20_000
_LONGEST_TEXT = 4_000
_ROOM_FOR_A_RUN = 120_000
_MOST_STEPS = 600
"""Turns and calls."""


def preview_of(record: Record, mask: Mask) -> Preview:
    row = record.row
    try:
        source = record.source.text if record.setup.has_source else ""
    except GateError:
        source = ""
    output = _shown(row.raw if row.output is MISSING else row.output, mask, _LONGEST_OUTPUT)
    turns = _turns(row.reply, mask) if row.reply and (row.reply.tool_calls or len(row.reply.turns) > 1) else []
    return Preview(
        output,
        _shared(_shown(source, mask)),
        _shown(row.input, mask),
        _shown(row.expected, mask),
        max(row.output.rfind(record.text), 0) if row.is_text and record.setup.settings.unwrap else 0,
        turns or (),
        len(row.reply.turns) - len(turns) if row.reply and turns else 0,
        bool(record.setup.secret_finders),
    )


def pretty(value: Any) -> str:
    if value is MISSING:
        return ""
    if isinstance(value, bytes):
        return value.decode(json.detect_encoding(value), errors="replace")
    return value if isinstance(value, str) else msgspec.json.format(spell(value).encode(errors="replace")).decode()


def _turns(reply: Reply, mask: Mask) -> list[Turn]:
    """The longer the run, the shorter each of its texts."""
    steps = len(reply.turns) + len(reply.tool_calls)
    longest = min(_LONGEST_TEXT, _ROOM_FOR_A_RUN // min(steps, _MOST_STEPS))
    turns: list[Turn] = []
    room = _MOST_STEPS
    for turn in reply.turns:
        if room <= 0:
            break
        calls = [_call(call, mask, longest) for call in turn.calls[:room]]
        turns.append(Turn(turn.role, _shared(_shown(turn.text, mask, longest)), calls))
        room -= 1 + len(calls)
    return turns


def _call(call: ToolCall, mask: Mask, longest: int) -> ToolCall:
    name = _shown(call.name, mask, longest)
    arguments = _shown(spell(call.arguments or ""), mask, longest)
    return ToolCall(name, arguments, result=call.result and _shown(call.result, mask, longest), failed=call.failed)


def _shown(value: Any, mask: Mask, longest: int = _LONGEST_TEXT) -> str:
    # Cut with room to spare first, so that a secret at the edge is still whole when it is masked.
    text = mask.recorded(pretty(value)[: longest + _LONGEST_TEXT])
    return text if len(text) <= longest else text[:longest] + "…"


@lru_cache(maxsize=64)
def _shared(text: str) -> str:
    """One copy of a source or a system prompt, however many outputs have it."""
    return text
