"""`Source`: what outputs must agree with, as one text that can be searched for values and quoted."""

from bisect import bisect_right
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from functools import lru_cache
from itertools import accumulate, filterfalse
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from aiqg_plus.base.findings import Quote
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.source.layout import Layout, Passage, Stretch
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.fast_path import find_verbatim, has_price, plain_amounts
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value

if TYPE_CHECKING:
    from aiqg_plus.source.lookup import Lookup

__all__ = ["Passage", "Source"]

_MAX_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 200
# Looking for a value's own spelling reads the whole text each time, so a long text is indexed after this much.
_CHARACTERS_TO_SCAN = 20_000_000
_SHORT = 4000
_LONGEST_SHARED = 20_000
_CONTEXT = 1000
_NOTHING: frozenset[str] = frozenset()


class Source:
    """Build one with `from_value` or `from_files`. Nothing is parsed until a look-up needs it."""

    passages: Sequence[Passage] = ()
    """Empty unless the source is a list of passages."""
    records: Sequence[Span] = ()
    """See `Layout.records`."""
    _stretches: Sequence[Stretch] = ()
    _scanned = 0

    def __init__(self, text: str, locale: Locale, place: tuple[str, int], is_blank: bool) -> None:
        self.text = text
        self.locale = locale
        self.place = place
        self.is_blank = is_blank
        self.memo: dict[Any, Any] = {}
        """What look-ups and checks have worked out about this source. See `remember`."""
        self._held: dict[str, int] = {}
        """Where a short source is known to hold a spelling as written. Its length bounds their number."""

    @classmethod
    def from_value(cls, value: Any, locale: Locale, file: str, line: int) -> "Source":
        """A row's source: a text, a list of passages or any JSON, also inside a string."""
        if type(value) is str and value[:1] in "[{ ":
            layout = (_layout_in if len(value) > _LONGEST_SHARED else _shared_layout)(value, locale)
        else:
            layout = None if type(value) is str else _layout_of(value, locale)
        if layout is None:
            return cls(value, locale, (file, line), not value or value.isspace())
        source = cls.from_layout(layout, locale, (file, line))
        # All of it stands in this row, and the layout may be shared with others.
        source._stretches = ()
        return source

    @classmethod
    def from_files(cls, files: Sequence[tuple[str, str]], locale: Locale) -> "Source":
        """One source from each file's path and text. A `.json` file is a list of passages or any JSON."""
        layout = Layout(locale)
        for path, text in files:
            layout.add_file(path, text)
        return cls.from_layout(layout, locale, (files[0][0] if files else "", 0))

    @classmethod
    def from_layout(cls, layout: Layout, locale: Locale, place: tuple[str, int]) -> "Source":
        source = cls(layout.text, locale, place, not layout.has_content)
        source.passages = layout.passages
        source.records = layout.records
        source._stretches = layout.stretches
        return source

    @lazy
    def lookup(self) -> "Lookup":
        make = _lookup_of if len(self.text) > _LONGEST_SHARED else _shared_lookup
        return make(self.text, self.locale)

    @property
    def values(self) -> list[Value]:
        return self.lookup.values

    def find(self, leaf: Any) -> Span | None:
        """Where the source holds a JSON scalar, with the same boundaries, sign and negation."""
        key = leaf if type(leaf) is str else (type(leaf), leaf)
        span: Span | None = self.memo.get(key)
        if span is None and key not in self.memo:
            span = self._find_as_written(leaf) if type(leaf) is str else self._find_number(leaf)
            span = span or self.lookup.find_leaf(leaf)
            if key is not leaf or len(leaf) <= _LONGEST_REMEMBERED:
                self.remember(key, span)
        return span

    def find_value(self, value: Value, denied_too: bool = False) -> Span | None:
        """Where the source holds a value that some prose states. `denied_too` accepts `not $40` for $40."""
        key = (replace(value, start=0, end=0, also=(), parts=(), terms=()), *map(_amount, value.also), denied_too)
        if key not in self.memo:
            is_whole = not (value.spelled or value.per or value.comparator or (value.kind == "id" and value.unit))
            # The $3 of `$3-6 million` has its scale, and the 3 of `3-7 days` its unit, from the other end.
            is_shared = value.text[-1].isdigit() and (value.scale > 1 or value.kind in ("quantity", "percent"))
            is_as_printed = is_whole and not is_shared and not (value.kind == "money" and self._declares_scale)
            span = self._find_as_written(value.text) if is_as_printed else None
            if span:
                self.remember(value.text, span)
            self.remember(key, span or self.lookup.find_stated(value, denied_too))
        found: Span | None = self.memo[key]
        return found

    def doubtful(self, texts: list[str], proses: list[str]) -> AbstractSet[str]:
        """All but the texts that `find` would find, and the proses whose values it would, by a quick test."""
        spellings, amounts_in = set(texts), {}
        doubtful = _NOTHING
        for prose in proses:
            amounts = plain_amounts(prose)
            if amounts is None or (has_price(prose) and self._declares_scale):
                doubtful |= {prose}
            else:
                spellings.update(amounts)
                amounts_in[prose] = amounts
        if len(self.text) > _SHORT:
            missed = set(filterfalse(self.memo.get, spellings))
        else:
            missed = spellings.difference(self._held) if self._held else spellings
            found = find_verbatim(self.text, missed)
            self._held |= found
            if len(found) == len(missed):
                return doubtful
            missed.difference_update(found)
        if not missed:
            return doubtful
        return doubtful | missed | {prose for prose, amounts in amounts_in.items() if not missed.isdisjoint(amounts)}

    @lazy
    def _declares_scale(self) -> bool:
        from aiqg_plus.values.scales import has_scale

        return has_scale(self.text)

    def _find_as_written(self, wanted: str) -> Span | None:
        text = self.text
        if len(text) > _SHORT:
            if self._scanned > _CHARACTERS_TO_SCAN + 20 * len(text):
                return None
            self._scanned += len(text)
        at = (self._held if wanted in self._held else find_verbatim(text, (wanted,))).get(wanted)
        return None if at is None else (at, at + len(wanted))

    def _find_number(self, number: Any) -> Span | None:
        if type(number) not in (int, float) or not 0 <= number < 1e13 or round(number, 2) != number:
            return None
        spellings = (f"{number:.2f}", f"{number:,.2f}") if type(number) is float else (str(number), f"{number:,.2f}")
        return self._find_as_written(spellings[0]) or self._find_as_written(spellings[1])

    def remember(self, key: Any, answer: Any) -> None:
        """Keep an answer in `memo`, which starts afresh when it is full."""
        if len(self.memo) >= _MAX_REMEMBERED:
            self.memo.clear()
        self.memo[key] = answer

    def nearest(self, wanted: Any) -> Quote | None:
        """What is most like a JSON leaf or a `Value` that the source does not hold."""
        found = self.lookup.nearest(wanted)
        return self.quote(*found[0], f"nearest {found[1]}") if found else None

    def quote(self, start: int, end: int, note: str = "") -> Quote:
        """Evidence for a span of `text`, with the file and line that it came from."""
        text, stretches = self.text, self._stretches or (Stretch(0, *self.place, True),)
        at = bisect_right(stretches, start, key=lambda stretch: stretch.start) - 1
        stretch = stretches[at]
        first = max(stretch.start, start - _CONTEXT)
        last = min(end + _CONTEXT, max(end, stretches[at + 1].start) if at + 1 < len(stretches) else len(text))
        line = stretch.line
        if first > stretch.start and not stretch.in_row:
            line += self.line_at(first) - self.line_at(stretch.start)
        return Quote(text[first:last], start - first, end - first, note, stretch.file, line, stretch.in_row, first)

    def line_at(self, position: int) -> int:
        """The number of the line of `text` that a position is on, from 0."""
        return bisect_right(self.line_starts, position) - 1

    @lazy
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]


def _amount(value: Value) -> tuple[Any, str]:
    return value.content, value.unit


def _lookup_of(text: str, locale: Locale) -> "Lookup":
    from aiqg_plus.source.lookup import Lookup

    return Lookup(text, locale)


def _layout_of(value: Any, locale: Locale) -> Layout:
    layout = Layout(locale)
    layout.add_json(value, "", 0)
    return layout


def _layout_in(text: str, locale: Locale) -> Layout | None:
    """Of the JSON that a string spells, if it spells any."""
    value = embedded(text)
    return None if value is text else _layout_of(value, locale)


# Neighbouring rows of a log are often runs over one source, which is then laid out and indexed once.
_shared_layout = lru_cache(maxsize=128)(_layout_in)
_shared_lookup = lru_cache(maxsize=16)(_lookup_of)
