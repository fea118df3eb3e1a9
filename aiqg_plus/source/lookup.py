"""The thorough search of a source, for what does not stand in it word for word. Each index is built on first need."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from unicodedata import category

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.source.absence import Absence
from aiqg_plus.source.phrase_search import most_alike, same_wording, with_typos
from aiqg_plus.source.value_index import ValueIndex
from aiqg_plus.source.word_index import LARGE, WordIndex
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.negators import may_negate
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.spellings import AnySpelling
from aiqg_plus.text.tables import without_cell_commas
from aiqg_plus.values.codes import emails
from aiqg_plus.values.compare import equal
from aiqg_plus.values.digits import matching_digits, significant_digits
from aiqg_plus.values.leaf import compact_code, is_padded, leaf_values, with_worded_comparator
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.rewording import Rewordings
from aiqg_plus.values.scales import has_scale
from aiqg_plus.values.units import kind_of, unit_of, units_agree
from aiqg_plus.values.value import NUMERIC, Value, number_at

_LONGEST_REWORDED = 300

_digit_groups = lazy_pattern(r"(?<![\w.,/-])[0-9]{2,}+(?:[ \xa0][0-9]{2,}+)*+(?!\w|[.,/-][0-9])")


class Lookup:
    def __init__(self, text: str, locale: Locale) -> None:
        self._text = text
        self._locale = locale
        # A large text is indexed anyway, and each look-up would scan it.
        self._absence = Absence(text) if len(text) <= LARGE else None
        self._last_absent: Any = MISSING

    @lazy
    def values(self) -> list[Value]:
        """With the units and scales that govern them."""
        from aiqg_plus.values.governing import govern

        return govern(self._text, self._as_written)

    @lazy
    def index(self) -> ValueIndex:
        """The values as they are written."""
        return ValueIndex(self._text, self._as_written)

    @lazy
    def _as_written(self) -> list[Value]:
        return read_values(without_cell_commas(self._text), self._locale)

    @lazy
    def _governed(self) -> ValueIndex:
        return ValueIndex(self._text, self.values)

    @lazy
    def _has_scale(self) -> bool:
        return has_scale(self._text)

    @lazy
    def _may_negate(self) -> bool:
        return may_negate(self._text)

    def _is_governed(self, stated: Value) -> bool:
        """Whether a header or a key could bear on it."""
        return stated.kind in NUMERIC and bool(stated.unit or stated.per or self._has_scale)

    def _index_for(self, stated: Value) -> ValueIndex:
        """The source's structure is read only where that may change the answer. It changes no number's digits."""
        if not self._is_governed(stated):
            return self.index
        digits = matching_digits(stated) if self._absence else None
        return self.index if digits and self._digits.isdisjoint(digits) else self._governed

    @lazy
    def _digits(self) -> set[str]:
        readings = (one for value in self._as_written for one in (value, *value.also, *value.parts))
        return {significant_digits(one.content) for one in readings if one.kind in NUMERIC}

    @lazy
    def words(self) -> WordIndex:
        return WordIndex(self._text)

    @lazy
    def spellings(self) -> AnySpelling:
        return AnySpelling(self.words, WordIndex)

    def find_leaf(self, leaf: Any, denied_too: bool = False) -> Span | None:
        return None if self._lacks(leaf) else next(self.places_of(leaf, denied_too), None)

    def _lacks(self, wanted: Any) -> bool:
        """Whether a leaf or a `Value` is surely absent. `find_denied` asks about the last one again."""
        if wanted is self._last_absent:
            return True
        if self._absence is None or (isinstance(wanted, str) and len(wanted) > _LONGEST_REWORDED):
            return False
        sought = wanted if isinstance(wanted, Value) else _sought(wanted, self._locale)
        if isinstance(sought, Value):
            is_absent = self._absence.lacks_value(sought) and not self._listed(sought)
        else:
            is_absent = self._absence.lacks_wording(sought)
        if is_absent:
            self._last_absent = wanted
        return is_absent

    def places_of(self, leaf: Any, denied_too: bool = False) -> Iterator[Span]:
        """Each place that holds a JSON scalar, the surest first."""
        values = _leaf_values(leaf, self._locale)
        if not values:
            yield from self._places_of_text(spell(leaf), denied_too)
        elif isinstance(leaf, str) and is_padded(values[0]):
            yield from self.wordings(leaf)
            yield from _spans(held for held in self.index.find_all(values[0]) if held.kind == "phone")
        else:
            yield from self._places_of_values(leaf, values, denied_too)
        if isinstance(leaf, str) and (code := compact_code(leaf)):
            yield from self._affirmed(self._grouped_codes.get(code, ()), denied_too)

    def _places_of_text(self, text: str, denied_too: bool) -> Iterator[Span]:
        # A dash or an ellipsis stands for no value, whereas a symbol such as € is one.
        if all(category(character)[0] in "PZC" and character not in "%#&@" for character in text):
            return
        yield from self._affirmed((span for span in self.wordings(text) if self._is_that_name(span, text)), denied_too)
        yield from self._currency(text)
        if bounded := with_worded_comparator(text, self._locale):
            yield from _spans(self._index_for(bounded).find_all(bounded, denied_too))
        yield from self._reworded(text)

    def _places_of_values(self, leaf: Any, values: list[Value], denied_too: bool) -> Iterator[Span]:
        first = values[0]
        # A date may have been padded to a timestamp.
        if len(values) == 1 or values[1].content in ((0, 0, 0), (0, 0, -1)) or self.index.find(values[1], denied_too):
            yield from _spans(self._index_for(first).find_all(first, denied_too))
        if first.kind == "email":
            yield from self._affirmed(self._linked_emails.get(first.content, ()), denied_too)
        # These may be read in another way among the source's words, and still stand there as they are.
        is_code = first.kind == "phone" or (first.kind == "id" and not first.unit)
        is_worded_date = first.kind == "date" and not first.utc and any(map(str.isalpha, leaf))
        if is_code or (first.spelled and not first.unit) or is_worded_date:
            yield from self._affirmed(self.wordings(leaf, is_id=is_code), denied_too)

    def find_stated(self, value: Value, denied_too: bool) -> Span | None:
        """As for a leaf, and also in the looser ways that prose names things."""
        if self._lacks(value):
            return None
        held = self._index_for(value).find_in_prose(value, denied_too)
        if held is None and value.kind in NUMERIC:
            pieces = [self._index_for(piece).find(piece, denied_too) for piece in self._pieces(value)]
            held = pieces[0] if pieces and all(pieces) else None
        if held is None and value.kind == "id" and value.parts and value.text[0].isdigit():
            held = self.index.find(value.parts[0], denied_too) if not self.index.has_sibling(value) else None
        if held is None and (value.kind == "phone" or (value.kind == "id" and not value.unit)):
            return next(self.wordings(value.text, is_id=True), None)
        return (held.start, held.end) if held else None

    def find_denied(self, wanted: Any) -> Span | None:
        """Where a leaf or a `Value` that was not found stands with a negation."""
        if self._lacks(wanted) or not self._may_negate:
            return None
        try:
            return self.find_stated(wanted, True) if isinstance(wanted, Value) else self.find_leaf(wanted, True)
        except GateError:
            # Negated, it fails whichever way its date is read.
            return None

    def find_with_typos(self, text: str, least: float) -> Span | None:
        return next(self.places_with_typos(text, least), None)

    def places_with_typos(self, text: str, least: float) -> Iterator[Span]:
        values = leaf_values(text, self._locale)
        if not values or values[0].spelled:
            yield from self._affirmed(with_typos(self.words, text, least, self._locale))

    def counts_of(self, nouns: list[str]) -> list[Value]:
        """The numbers that count the first of these stems, if there is one."""
        return self._counts.get(nouns[0], []) if nouns else []

    @lazy
    def _counts(self) -> dict[str, list[Value]]:
        from aiqg_plus.values.counts import counted

        counts: dict[str, list[Value]] = {}
        for value in self._as_written:
            for noun in filter(None, counted(value, self._text)):
                counts.setdefault(noun, []).append(value)
        return counts

    def wordings(self, text: str, is_id: bool = False) -> Iterator[Span]:
        return same_wording(self._text, self.spellings.find_all(text), text, self._locale, is_id)

    def nearest(self, wanted: Any) -> tuple[Span, str] | None:
        """The span of what is most like a leaf or a `Value`, and what kind of thing it is."""
        values = [wanted] if isinstance(wanted, Value) else _leaf_values(wanted, self._locale)
        for value in values:
            index = self._governed if self._is_governed(value) else self.index
            # Of a date and a time, show the one that is wrong.
            if (held := index.nearest(value)) and (value is values[-1] or held.content != value.content):
                return (held.start, held.end), "amount" if held.kind == "money" else held.family
        span = most_alike(self.words, wanted.text if isinstance(wanted, Value) else spell(wanted))
        return (span, "text") if span else None

    def _affirmed(self, spans: Iterable[Span], denied_too: bool = False) -> Iterator[Span]:
        return (span for span in spans if denied_too or not is_negated(self._text, *span, reach=0))

    def _is_that_name(self, span: Span, name: str) -> bool:
        from aiqg_plus.text.names import is_that_name

        # Capitals throughout, as on a receipt, tell nothing about names.
        return not self._text[slice(*span)].istitle() or is_that_name(self._text, span, name.title())

    @lazy
    def _grouped_codes(self) -> dict[str, list[Span]]:
        """Where each long run of digits stands, without the spaces that it may be printed with."""
        codes: dict[str, list[Span]] = {}
        for run in _digit_groups().finditer(self._text):
            codes.setdefault(compact_code(run[0]), []).append(run.span())
        return codes

    @lazy
    def _linked_emails(self) -> dict[str, list[Span]]:
        """A page may have an address only in a link."""
        return {email.content: [(email.start, email.end)] for email in emails(self._text)}

    def _listed(self, value: Value) -> tuple[Value, ...] | None:
        """The numbers of a list that is written `12,14`. None for a value that has another form."""
        if value.text.count(",") != 1 or not value.text.replace(",", "").isdecimal() or self._locale.decimal != ".":
            return None
        comma = value.text.find(",")
        is_list = comma > 0 and len(value.text) - comma != 4 and value.text[comma + 1] != "0"
        return (number_at(value.text, 0, comma), number_at(value.text, comma + 1, len(value.text))) if is_list else ()

    def _pieces(self, value: Value) -> tuple[Value, ...]:
        """The numbers of `4/5`, or of a list."""
        if (listed := self._listed(value)) is not None:
            return listed
        is_share = len(value.parts) == 2 and "/" in value.text
        if self.index.has_other_share(value) if is_share else self.index.has_other_power(value):
            return ()
        return value.parts

    def _currency(self, text: str) -> list[Span]:
        """`EUR`, in a source that only has `€40`."""
        unit = _currency_named(text)
        return [span for held, span in self._currencies.items() if units_agree(unit, held)] if unit else []

    @lazy
    def _currencies(self) -> dict[str, Span]:
        return {value.unit: (value.start, value.end) for value in reversed(self._as_written) if value.kind == "money"}

    def _reworded(self, text: str) -> Iterator[Span]:
        """A text whose values the source writes in another way: `2 boxes` for `two boxes`."""
        stated = [value for value in read_values(text[:_LONGEST_REWORDED], self._locale) if not value.implied]
        if stated and len(text) <= _LONGEST_REWORDED and self.index.find(stated[0]):
            yield from self._affirmed(self._rewordings.find_all(text, stated, _is_rewording))

    @lazy
    def _rewordings(self) -> Rewordings:
        return Rewordings(self._text, [value for value in self._as_written if not value.implied], WordIndex)


# A wrong leaf is sought, then sought with a negation, and then its like is.
_leaf_values = lru_cache(maxsize=256, typed=True)(leaf_values)


@lru_cache(maxsize=64, typed=True)
def _sought(leaf: Any, locale: Locale) -> Value | str:
    """The one value that a leaf is, or its text if only its words can match. Else blank."""
    values = _leaf_values(leaf, locale)
    if values:
        return values[0] if len(values) == 1 else ""
    is_words = isinstance(leaf, str) and not (_currency_named(leaf) or read_values(leaf, locale))
    return leaf if is_words else ""


def _currency_named(text: str) -> str:
    words = text.split()
    unit, count = unit_of(words) if 0 < len(words) <= 2 else ("", 0)
    return unit if count == len(words) and kind_of(unit) == "money" else ""


def _spans(values: Iterable[Value]) -> Iterator[Span]:
    return ((value.start, value.end) for value in values)


def _is_rewording(held: Value, stated: Value) -> bool:
    """In an address, `02` is not `2`."""
    return stated.text == held.text if (stated.text + held.text).isdigit() else equal(stated, held)
