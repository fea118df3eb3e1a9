"""The extractors of `facts` and `retention`: what counts as a mention of each kind, and which is the expected one."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.findings import show, spell
from aiqg_plus.check_api.options import Pattern
from aiqg_plus.checks._shared.mentions import AnswerText, as_phone, looks_dialled, says, stated_or_spelled
from aiqg_plus.checks._shared.private import find_private
from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.names import find_names, follows_title, is_that_name, names_of_kind
from aiqg_plus.text.normalize import Span, fold, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.stems import other_numbers, stem
from aiqg_plus.values.codes import id_key
from aiqg_plus.values.compare import equal
from aiqg_plus.values.leaf import amounts_differ, is_padded, leaf_values, parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.rewording import Rewordings
from aiqg_plus.values.value import Value, values_in

ExtractorName = Literal[
    "money", "number", "percentage", "date", "time", "hours", "email", "phone", "id", "person", "location",
    "categorical", "regex",
]  # fmt: skip

# For each extractor: what a message calls a mention, and an example of an `expected`.
KINDS = {
    "money": ("an amount", "40, $40 or EUR 39.90"),
    "number": ("a number", "1500"),
    "percentage": ("a percentage", "15%"),
    "date": ("a date", "2026-03-14"),
    "time": ("a time", "14:30 or 2:30 PM"),
    "hours": ("a number of hours", "4 or 1.5 hours"),
    "email": ("an email address", "desk@example.org"),
    "phone": ("a phone number", "+1 202 555 0117"),
    "id": ("an id", "ORD-4821"),
    "person": ("a person's name", "Nora Vale"),
    "location": ("a place", "Lisbon"),
    "categorical": ("a label", "gold"),
    "regex": ("a match of the pattern", "the text that the pattern must find"),
}
_VALUE_KINDS: dict[str, tuple[str, ...]] = {
    "money": ("money", "number"),
    "number": ("number", "quantity", "money", "percent"),
    "percentage": ("percent", "number"),
    "hours": ("quantity", "number"),
    "date": ("date",),
    "time": ("time",),
    "email": ("email",),
    "phone": ("phone",),
}
_day_and_month = lazy_pattern(r"\d\d?[/.]\d\d?\.?")
_price_before = lazy_pattern(rf"(?i)\b{any_of('cues.before_prices')}\b[^\d.!?\n]{{0,20}}$")
_amounts_to = lazy_pattern(rf" {any_of('cues.amounts_to')} $")
_noun_after = lazy_pattern(rf"(?i)[ -](?!{any_of('cues.after_prices')}\b)[^\W\d]")


class StatedFact(Struct, gc=False):
    """Something of a fact's kind. `content` is its `Value`, or the key that its text is compared by."""

    span: Span
    content: Any
    certain: bool = True
    """False where it counts only as the expected value, and never against the output: a bare `40` for money."""


class Extractor:
    """The base of all: compares by text."""

    reach = 3
    """How far from a mention a negation still denies it, in content words."""

    def __init__(self, name: str) -> None:
        self.name = name

    def wanted(self, expected: Any, locale: Locale) -> Any:
        """`expected` as mentions are compared with it, or None where it is not of the kind."""
        return spell(expected) if phrase_key(spell(expected)) else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        raise NotImplementedError

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        """The mentions in order, with all else that could be said to replace one."""
        return self.mentions(passage, wanted)

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return bool(mention.content == phrase_key(wanted))


class _Values(Extractor):
    def wanted(self, expected: Any, locale: Locale) -> Any:
        values = leaf_values(expected, locale)
        if self.name == "date" and isinstance(expected, str) and _day_and_month().fullmatch(expected):
            values = read_values(expected, locale)
        readings = (reading for value in values for reading in value.readings)
        return next((reading for reading in readings if reading.kind in _VALUE_KINDS[self.name]), None)

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        yield from self._among(passage, passage.values)
        if self.name in ("time", "hours") and wanted is not None:
            # "At noon" and "half an hour".
            implied = [value for value in read_values(passage.text, passage.locale) if value.implied]
            yield from (replace(mention, certain=False) for mention in self._among(passage, implied))

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return says(mention.content, wanted)

    def _among(self, passage: AnswerText, values: Iterable[Value]) -> Iterator[StatedFact]:
        kinds = _VALUE_KINDS[self.name]
        for value in values:
            span = value.start, value.end
            if self.name == "number" and value.kind in kinds:
                yield StatedFact(span, value, value.kind in ("number", "quantity") and not _is_small_word(value))
            elif value.kind == kinds[0]:
                yield StatedFact(span, value)
            elif value.kind in kinds and (passage.is_only(value) or self._reads_as_price(passage, value)):
                yield StatedFact(span, value, certain=False)
            for other in (*value.also, *value.parts):
                if other.kind == kinds[0]:
                    yield StatedFact(span, other, certain=False)

    def _reads_as_price(self, passage: AnswerText, number: Value) -> bool:
        if self.name != "money" or _noun_after().match(passage.text, number.end):
            return False
        before = passage.text[max(0, number.start - 32) : number.start]
        has_cents = number.text[-3:-2] in (".", ",")
        is_the_only_figure = len(passage.values) == 1 and _amounts_to().search(before)
        return bool(has_cents or is_the_only_figure or _price_before().search(before))


def _is_small_word(value: Value) -> bool:
    return value.spelled and not value.unit and value.content <= 10


class _Hours(_Values):
    def wanted(self, expected: Any, locale: Locale) -> Any:
        value = super().wanted(expected, locale)
        return _in_hours(value) if value and value.unit in ("", "hour", "minute") else None

    def _among(self, passage: AnswerText, values: Iterable[Value]) -> Iterator[StatedFact]:
        for value in values:
            if value.unit in ("hour", "minute") or (value.kind == "number" and passage.is_only(value)):
                is_in_hours = "hour" in (value.unit, *(part.unit for part in value.parts))
                yield StatedFact((value.start, value.end), _in_hours(value), is_in_hours)


def _in_hours(value: Value) -> Value:
    hours: Decimal = value.content / 60 if value.unit == "minute" else value.content
    return replace(value, kind="quantity", content=hours, unit="hour", also=(), parts=())


class _Email(_Values):
    reach = 1

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        for one in find_private(passage.text, ["email"]):
            yield StatedFact(one.span, Value("email", *one.span, one.text, one.text.casefold()))


class _Phone(_Values):
    reach = 1

    def wanted(self, expected: Any, locale: Locale) -> Any:
        text = spell(expected).strip()
        value = parse_value(text, locale)
        if value and value.kind == "phone":
            return value
        return as_phone(text, 0, len(text)) if looks_dialled(text) and not (value and value.kind == "date") else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        found = []
        for one in find_private(passage.text, ["phone"], passage.path):
            number = replace(as_phone(one.text, 0, len(one.text)), start=one.span[0], end=one.span[1])
            found.append(StatedFact(one.span, number))
        if wanted is None:
            return found
        # The expected digits count wherever they stand, unless they are a value of another kind.
        others = [(value.start, value.end) for value in passage.values if value.kind in _NOT_DIALLED]
        taken = {at for span in (*others, *(mention.span for mention in found)) for at in range(*span)}
        for run in (*(value for value in passage.values if value.kind == "phone"), *passage.dialled()):
            if run.end - 1 not in taken:
                taken.update(range(run.start, run.end))
                found.append(StatedFact((run.start, run.end), run, certain=False))
        return sorted(found, key=lambda mention: mention.span)


_NOT_DIALLED = ("date", "time", "money", "percent", "email")


class _Id(Extractor):
    reach = 0

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        ids = {(value.start, value.end): value.content for value in passage.values if value.kind == "id"}
        if wanted:
            # An id of letters alone, or of digits alone, has no shape to be known by.
            for span in passage.find_all(wanted):
                if span not in ids and not passage.cuts_value(span):
                    ids[span] = id_key(wanted)
            if wanted.isdigit():
                runs = (value for value in passage.values if value.kind == "number" and value.text.isdigit())
                ids.update(((run.start, run.end), run.text) for run in runs if len(run.text) == len(wanted) > 3)
        return [StatedFact(span, key) for span, key in sorted(ids.items())]

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return bool(mention.content == id_key(wanted))


class _Name(Extractor):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.reach = 1 if name == "person" else 3

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        names = names_of_kind(passage.text, self.name)
        if self.name == "person":
            names = (span for span in names if not _is_everyday(passage.text, span))
        return self._with_others(passage, wanted, names)

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        return self._with_others(passage, wanted, find_names(passage.text))

    def _places(self, passage: AnswerText, wanted: str) -> Iterator[Span]:
        is_place = self.name == "location"
        return (span for span in passage.find_all(wanted) if is_that_name(passage.text, span, wanted, is_place))

    def _with_others(self, passage: AnswerText, wanted: Any, names: Iterable[Span]) -> list[StatedFact]:
        own_key = phrase_key(wanted or "")
        found = [StatedFact(span, own_key) for span in self._places(passage, wanted or "")]
        taken = {at for mention in found for at in range(*mention.span)}
        for start, end in names:
            key = phrase_key(passage.text[start:end])
            # "Ms Vale" is Nora Vale again, and no other person.
            if taken.isdisjoint(range(start, end)) and not set(key.split()) <= set(own_key.split()):
                found.append(StatedFact((start, end), key))
        return sorted(found, key=lambda mention: mention.span)


def _is_everyday(text: str, span: Span) -> bool:
    """Several dictionary words, of which the first is too common to be a given name: a menu, a button or a team."""
    from aiqg_plus.claims.wordnet import WordKind, entries

    name = fold(text[slice(*span)]).split()
    if len(name) < 2 or name[0] in words_of("names.everyday") or follows_title(text, span[0]):
        return False
    known = [entries("english")[stem(word)] for word in name]
    screens = words_of("names.of_screens")
    if name[-1] in screens:
        return all(entry.kind > WordKind.NAME or word in screens for word, entry in zip(name, known, strict=True))
    if any(word.kind <= WordKind.NAME for word in known):
        return False
    return (
        known[0].commonness > 2
        or known[0].kind in (WordKind.ACTION, WordKind.STATE)
        or known[-1].kind is WordKind.ACTION
    )


class _Words(_Name):
    """A fact of no known kind. The values among its words may be respelt: `$1,500 a month` for `1500 a month`."""

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        return (StatedFact(span, phrase_key(wanted)) for span in self._places(passage, wanted))

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        """Only a name is replaced by a name."""
        return super().alternatives(passage, wanted) if wanted[:1].isupper() else ()

    def _places(self, passage: AnswerText, wanted: str) -> Iterator[Span]:
        inner = _values_of_fact(wanted, passage.locale)
        for span in super()._places(passage, wanted):
            if not (inner and amounts_differ(inner, values_in(passage.values, span))):
                yield span
        if inner:
            yield from Rewordings(passage.text, passage.values).find_all(wanted, inner, says)
        elif wanted.islower():
            yield from (span for form in other_numbers(wanted) for span in passage.find_all(form))


_values_of_fact = lru_cache(maxsize=1024)(stated_or_spelled)


class _Category(Extractor):
    def __init__(self, patterns: tuple[tuple[str, ...], ...]) -> None:
        super().__init__("categorical")
        self.labels = {fold(phrase): fold(label) for label, *synonyms in patterns for phrase in synonyms}
        self.labels.update((fold(label), fold(label)) for label, *_ in patterns)

    def wanted(self, expected: Any, locale: Locale) -> Any:
        phrase = fold(spell(expected))
        return self.labels.get(phrase) if self.labels else phrase or None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        labels = self.labels or {wanted: wanted}
        found = [StatedFact(span, label) for phrase, label in labels.items() for span in passage.find_all(phrase)]
        # The longest wins: "partly paid" is no mention of "paid".
        longest: list[StatedFact] = []
        for mention in sorted(found, key=lambda mention: (mention.span[0], -mention.span[1])):
            if not longest or mention.span[1] > longest[-1].span[1]:
                longest.append(mention)
        return longest

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return bool(mention.content == wanted)


class _Regex(Extractor):
    def __init__(self, name: str, pattern: str) -> None:
        super().__init__(name)
        self.reach = 2 if name == "regex" else 0
        self.pattern = Pattern(pattern, ignore_case=name == "regex")

    def wanted(self, expected: Any, locale: Locale) -> Any:
        return self._content(expected, locale) if fold(spell(expected)) else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        position = 0
        while position <= len(passage.text) and (match := self.pattern.search(passage.text, position)):
            start, end = match.span(next((group for group in range(1, match.re.groups + 1) if match[group]), 0))
            if end > start and (self.name == "regex" or not passage.cuts_value((start, end))):
                yield StatedFact((start, end), self._content(passage.text[start:end], passage.locale))
            position = max(match.end(), match.start() + 1)

    def _content(self, found: Any, locale: Locale) -> tuple[str, Value | None]:
        value = parse_value(found, locale) if self.name == "regex" else None
        return fold(spell(found)), None if value and is_padded(value) else value

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        (text, value), (wanted_text, wanted_value) = mention.content, wanted
        return bool(text == wanted_text or (value and wanted_value and equal(value, wanted_value)))


_CLASSES = {
    "hours": _Hours, "email": _Email, "phone": _Phone, "id": _Id, "person": _Name, "location": _Name, "words": _Words,
}  # fmt: skip


@lru_cache(maxsize=512)
def extractor_for(name: str, pattern: str | None = None, patterns: tuple[tuple[str, ...], ...] = ()) -> Extractor:
    """`patterns` has each label with its synonyms."""
    if pattern is not None:
        return _Regex(name, pattern)
    return _Category(patterns) if name == "categorical" else _CLASSES.get(name, _Values)(name)


@lru_cache(maxsize=1024, typed=True)
def read_expected(extractor: Extractor, expected: str | float, locale: Locale) -> Any:
    wanted = extractor.wanted(expected, locale)
    if wanted is not None:
        return wanted
    if isinstance(extractor, _Category) and extractor.labels:
        remedy = suggest(spell(expected), set(extractor.labels.values()))
        raise GateError(f"the expected {show(expected)} is not a label of patterns", remedy)
    noun, example = KINDS[extractor.name]
    raise GateError(f"the expected {show(expected)} is not {noun}", f"write it like {example}")
