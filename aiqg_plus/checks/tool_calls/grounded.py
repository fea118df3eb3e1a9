"""Arguments whose values the agent must have been given before it made the call."""

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, Finding, show, spell
from aiqg_plus.base.paths import label
from aiqg_plus.base.row import Reply, ToolCall, Turn
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.checks.tool_calls.options import Argument
from aiqg_plus.checks.tool_calls.quotes import quote
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.source import Source

if TYPE_CHECKING:
    from aiqg_plus.text.normalize import Span

# Each takes a search of its own through the run up to the call, and the output has failed by then.
_WITH_EVIDENCE = 10


def ungrounded(record: Record, run: Reply, arguments: tuple[Argument, ...]) -> list[Finding]:
    places = [(call, keys, value) for call in run.tool_calls for keys, value in _values(call, arguments)]
    if not places:
        return []
    row, locale = record.row, record.setup.locale
    texts = ["" if row.input is MISSING or row.input is None else _plain(spell(row.input)), *map(_given, run.turns)]
    if not any(texts):
        problem = "grounded needs what the agent was given, and the output has no system, user or tool turn"
        raise GateError(problem, "record the whole conversation, or set columns.input", row.file, row.line)
    ends = list(accumulate(len(text) + 2 for text in texts))
    whole = Source("\n\n".join(texts), locale, (row.file, row.line), False)
    findings: list[Finding] = []
    for call, keys, value in places:
        where, end = label((call.name, *keys)), ends[call.turn]
        if value is MISSING:
            message = f"{call.name}: {label(keys)} is missing"
            findings.append(Finding("argument", message, where, "grounded", quote(call), subject=""))
            continue
        span = _find(whole, value)
        if span and span[1] <= end:
            continue
        message = f"{call.name}: {label(keys)} is {show(value)}, which the agent had not been given"
        finding = Finding("ungrounded", message, where, "grounded", subject=spell(value))
        if len(findings) < _WITH_EVIDENCE:
            before = Source(whole.text[:end], locale, whole.place, False)
            # It may stand there in another spelling than the one that was found later.
            if span and _find(before, value):
                continue
            finding.output, finding.source = quote(call, keys), before.nearest(value)
        findings.append(finding)
    return findings


def _values(call: ToolCall, arguments: tuple[Argument, ...]) -> Iterator[tuple[Keys, Any]]:
    for argument in () if call.problem else arguments:
        if path := argument.path_in(call.name):
            for keys, value in path.locate(call.arguments):
                if value is not MISSING or not (path.optional or keys[-1] == "*"):
                    yield from _scalars(keys, value)


def _scalars(keys: Keys, value: Any) -> Iterator[tuple[Keys, Any]]:
    """Null, a blank and a boolean are not copied from anywhere."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _scalars((*keys, key), item)
    elif value is not None and value != "" and not isinstance(value, bool):
        yield keys, value


def _find(given: Source, value: Any) -> "Span | None":
    """A value was given even by one who said no to it."""
    return given.find(value) or given.lookup.find_denied(value)


def _given(turn: Turn) -> str:
    return "" if turn.role == "assistant" else _plain(turn.text)


def _plain(text: str) -> str:
    """JSON without its escapes."""
    return "\n".join(spell(leaf) for _, leaf in leaves(embedded(text))) if "\\" in text else text
