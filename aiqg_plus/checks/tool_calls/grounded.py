"""Arguments whose values the agent must have been given before it made the call."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, Finding, LazyQuote, Quote, show, spell
from aiqg_plus.base.paths import label
from aiqg_plus.base.row import Reply, ToolCall, Turn
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.checks.tool_calls.options import Argument
from aiqg_plus.checks.tool_calls.quotes import quote
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.values.locale import Locale

if TYPE_CHECKING:
    from aiqg_plus.source import Source

# Each takes a search of its own through the run up to the call, and the output has failed by then.
_WITH_EVIDENCE = 10
_LONGEST_SCANNED = 200_000
# A place that is not inside a word, a number, an id or an address.
_EDGE = re.compile(r"(?!(?<=[\w+-])\w|(?<=\w)[-.,:/@]\w|(?<=\w[.,:/@])\w)")


def ungrounded(record: Record, run: Reply, arguments: tuple[Argument, ...]) -> list[Finding]:
    places = [(call, keys, value) for call in run.tool_calls for keys, value in _values(call, arguments)]
    if not places:
        return []
    row = record.row
    texts = [
        "" if row.input is MISSING or row.input is None else _plain(spell(row.input)),
        *map(_text_given, run.turns),
    ]
    if not any(texts):
        problem = "grounded needs what the agent was given, and the output has no system, user or tool turn"
        raise GateError(problem, "record the whole conversation, or set columns.input", row.file, row.line)
    ends = list(accumulate(len(text) + 2 for text in texts))
    given = _Given("\n\n".join(texts), record.setup.locale, (row.file, row.line))
    findings: list[Finding] = []
    for call, keys, value in places:
        if value is MISSING:
            message = f"{call.name}: {label(keys)} is missing"
            findings.append(
                Finding("argument", message, label((call.name, *keys)), "grounded", quote(call), subject="")
            )
            continue
        end, first = ends[call.turn], given.end_of(value)
        if first is not None and first <= end:
            continue
        message = f"{call.name}: {label(keys)} is {show(value)}, which the agent had not been given"
        finding = Finding("ungrounded", message, label((call.name, *keys)), "grounded", subject=spell(value))
        if len(findings) < _WITH_EVIDENCE:
            before = replace(given, text=given.text[:end])
            # It may stand there in another spelling than the one that was found later.
            if first is not None and before.end_of(value) is not None:
                continue
            finding.output, finding.source = quote(call, keys), LazyQuote("", find=_nearest, wanted=(before, value))
        findings.append(finding)
    return findings


def _nearest(wanted: tuple["_Given", Any]) -> Quote | None:
    given, value = wanted
    return given.source.nearest(value)


class _Given(Struct, dict=True):
    """Equal ones give equal findings, by which `turns: all` tells that it has a finding already."""

    text: str
    locale: Locale
    place: tuple[str, int]

    @cached_property
    def source(self) -> "Source":
        from aiqg_plus.source import Source

        return Source(self.text, self.locale, self.place, False)

    def end_of(self, value: Any) -> int | None:
        """Where the value is found. It was given even by one who said no to it."""
        text = self.text
        # Most arguments are ids, copied letter for letter.
        start = text.find(value) if type(value) is str and len(text) < _LONGEST_SCANNED else -1
        if start >= 0 and _EDGE.match(text, start) and _EDGE.match(text, start + len(value)):
            return start + len(value)
        span = self.source.find(value) or self.source.lookup.find_denied(value)
        return span[1] if span else None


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


def _text_given(turn: Turn) -> str:
    return "" if turn.role == "assistant" else _plain(turn.text)


def _plain(text: str) -> str:
    """JSON without its escapes."""
    return "\n".join(spell(leaf) for _, leaf in leaves(embedded(text))) if "\\" in text else text
