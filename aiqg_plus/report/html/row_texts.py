"""What a row opens to besides its findings: its texts and turns, and the details that are drawn on them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.row import ToolCall
from aiqg_plus.checks._shared.jsondiff import canonical
from aiqg_plus.report.concerns import clip
from aiqg_plus.results.format import CheckResult, Preview

_LONGEST_ARGUMENTS = 2_000

_Marks = dict[str, list[tuple[int, int, Literal["supported", "doubtful", "unsupported", "contradicted"]]]]
"""By path, the span of each claim in that field's text."""


class _Call(Struct, omit_defaults=True):
    name: str
    status: str
    turn: int | None = None
    arguments: Any = None
    expected: Any = None


_DRAWN: dict[str, Any] = {"marks": _Marks, "calls": list[_Call]}


class RowTexts(Struct, omit_defaults=True, rename="camel"):
    answer_at: int = 0
    turns: list[tuple[str, list[ToolCall]]] = []
    """Each one's role and calls. Their texts are kept with the others, since runs share a system prompt."""
    turns_left_out: int = 0
    marks: list[_Marks] = []
    calls: dict[str, list[_Call]] = {}
    """By check."""


def row_texts(checks: Sequence[CheckResult], preview: Preview | None) -> tuple[RowTexts, list[str]]:
    row = RowTexts()
    for check in checks:
        drawn = dict(_drawn(check.details)) if check.details else {}
        if "marks" in drawn and preview:
            row.marks.append(drawn["marks"])
        if "calls" in drawn:
            row.calls[check.check] = list(map(_spelled, drawn["calls"]))
    if not preview:
        return row, []
    if preview.turns:
        # A result is shown with its call.
        results = {call.result for turn in preview.turns for call in turn.calls}
        turns = [replace(t, text="") if t.role == "tool" and t.text in results else t for t in preview.turns]
        preview = replace(preview, turns=turns)
    row.answer_at, row.turns_left_out = preview.answer_at, preview.turns_left_out
    row.turns = [(turn.role, turn.calls) for turn in preview.turns]
    return row, preview.texts()


def without_drawn(check: CheckResult) -> CheckResult:
    """The check with what its row lists: the other details, and the figures that are in no table."""
    drawn = dict(_drawn(check.details or {}))
    details = {key: value for key, value in (check.details or {}).items() if key not in drawn}
    counts = [figure for figure in check.figures if figure.value and figure.of is None and not figure.table]
    return replace(check, details=details or None, figures=counts or ())


def _drawn(details: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A user's check may have a detail of the same name in another shape."""
    for key in _DRAWN.keys() & details.keys():
        with suppress(msgspec.ValidationError):
            yield key, msgspec.convert(details[key], _DRAWN[key])


def _spelled(call: _Call) -> _Call:
    """Both sides with their keys in one order, and as text, because a script would round a long number."""
    made, expected = (
        None if value is None else clip(canonical(value) if value else "", _LONGEST_ARGUMENTS)
        for value in (call.arguments, call.expected)
    )
    return replace(call, name=clip(call.name, _LONGEST_ARGUMENTS), arguments=made, expected=expected)
