"""Evidence as statements: sentences, list items after their lead-ins, and the records of tables and JSON."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from msgspec import Struct

from aiqg_plus.claims.excerpt import Excerpt
from aiqg_plus.claims.records import key_edits, record_spans
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.text_units import TextUnit, units
from aiqg_plus.text.languages import any_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import Edit, as_seen
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.sentences import sentences
from aiqg_plus.values.governing import source_values
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value

_WORDS_OF_LEAD = 15

_Cut = tuple[Excerpt, Literal["prose", "record", "row"], int]
"""A statement, its kind, and the length of its lead-in."""

_plain_no = lazy_pattern(rf"(?i)[\s*]{{1,8}}(?:\w+:[ *]{{1,4}})?{any_of('padding.no')}(?=[,.!]|\s*$|\r?\n)")
_member = lazy_pattern(r"(?m)^ *([^:\n]*):(?: |$)(.*)")


class EvidencePart(Struct, frozen=True, gc=False):
    """A stretch of evidence. It begins at `start` of the output's source, or at `line` of a corpus's `file`."""

    text: str
    start: int = 0
    file: str = ""
    line: int = 0
    in_row: bool = False
    origin: str = ""
    """Where the corpus says that the passage is from."""


class Member(NamedTuple):
    """A line of a record: where its key is, and its value."""

    key: Span
    value: Span


class _PartValues:
    """A part's values are read as a whole, since a header or a heading may give them their unit."""

    def __init__(self, text: str, locale: Locale) -> None:
        self._text, self._locale = text, locale

    @lazy
    def all(self) -> Sequence[Value]:
        return source_values(self._text, self._locale)


class Statement(Wording):
    """A record has a line of `key: value` for each member, whether it was JSON or a table's row."""

    part: EvidencePart
    excerpt: Excerpt
    is_record: bool = False
    is_row: bool = False
    lead_end: int = 0
    """Where in `text` a list's lead-in ends, and its item begins."""
    part_values: _PartValues

    @lazy
    def values(self) -> Sequence[Value]:
        return list(self.excerpt.values_of(self.part_values.all))

    @lazy
    def ordinals(self) -> dict[str, int]:
        """Where each term last occurs, counting from 1."""
        return dict(zip(self.terms, count(1)))

    @lazy
    def members(self) -> list[Member]:
        return [Member(line.span(1), line.span(2)) for line in _member().finditer(self.text)] if self.is_record else []

    def locate(self, span: Span | None = None) -> Span:
        """Where a span of the statement is in its part."""
        return self.excerpt.locate(span) if span else (self.excerpt.start, self.excerpt.end)


def statements_of(part: EvidencePart, language: str, locale: Locale) -> list[Statement]:
    values = _PartValues(part.text, locale)
    found = []
    for excerpt, kind, lead_end in _excerpts(part.text):
        statement = Statement(excerpt.text, language, locale)
        statement.part, statement.excerpt, statement.part_values = part, excerpt, values
        statement.is_record, statement.is_row, statement.lead_end = kind != "prose", kind == "row", lead_end
        found.append(statement)
    return found


def _excerpts(text: str) -> Iterator[_Cut]:
    position = 0
    for start, end in [*(record_spans(text) if ":" in text else ()), (len(text), len(text))]:
        prose = text[position:start]
        for unit in units(prose) if prose.strip() else ():
            yield from _of_unit(text, position, prose, unit)
        if end > start:
            yield Excerpt(text, start, end, key_edits(text[start:end])), "record", 0
        position = end


def _of_unit(text: str, offset: int, prose: str, unit: TextUnit) -> Iterator[_Cut]:
    start, end = offset + unit.start, offset + unit.end
    if unit.kind == "code":
        for first, last in sentences(text[start:end]):
            yield Excerpt(text, start + first, start + last), "prose", 0
    elif unit.kind == "row":
        yield Excerpt(text, start, end, _row_edits(prose, unit)), "row", 0
    else:
        # A question goes with a plain no that follows it, or else it would support what it asks.
        answer = _plain_no().match(text, end) if text[end - 1] == "?" else None
        lead = _lead_in(prose[slice(*unit.lead)]) if unit.lead else ""
        yield Excerpt(text, start, answer.end() if answer else end, [(0, 0, lead)] if lead else ()), "prose", len(lead)


def _lead_in(written: str) -> str:
    """The words that an item goes on from. Without the colon, a negation among them reaches the item."""
    words = as_seen(written).text.rstrip(":： ")
    is_open = not words.endswith((".", "!", "?"))
    return f"{words} " if is_open and words.count(" ") < _WORDS_OF_LEAD else ""


def _row_edits(text: str, row: TextUnit) -> Iterator[Edit]:
    """Each cell on a line of its own, after its column's header."""
    position = row.start
    for number, (header, (start, end)) in enumerate(row.cells):
        key = " ".join(as_seen(text[slice(*header)]).text.replace(":", " ").split())
        if start >= position:
            yield position - row.start, start - row.start, "\n" * bool(number) + f"{key}: "
            position = end
