"""The extractors of `facts`: what counts as a mention of each kind, and which mentions are the expected one."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.findings import show, spell
from aiqg_plus.check_api.options import Pattern
from aiqg_plus.checks.facts.mentions import AnswerText, as_phone, looks_dialled, says
from aiqg_plus.checks.facts.names import is_that_name, names_in
from aiqg_plus.checks.facts.shortcuts import plainly_stated, usual_spellings
from aiqg_plus.text.normalize import Span, fold, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.codes import id_key
from aiqg_plus.values.compare import equal
from aiqg_plus.values.leaf import is_padded, leaf_values, parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import Value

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
}
_day_and_month = lazy_pattern(r"\d\d?[/.]\d\d?\.?")
_price_before = lazy_pattern(
    r"(?i)\b(?:costs?|prices?|priced|total|fees?|pay|paid|owes?|amount|balance|charged?|refund(?:ed)?|deposit"
    r"|fare|salary|cuesta|precio|importe|saldo|kostet|preis|betrag|summe|coûte|prix|montant)\b[^\d.!?\n]{0,20}$"
)
_noun_after = lazy_pattern(
    r"(?i)[ -](?!(?:a|an|per|each|in|for|and|or|but|plus|on|to|with|today|por|al|pro|par)\b)[^\W\d]"
)
_phone_before = lazy_pattern(
    r"(?i)(?:phone|\btel\b|mobile|\bcell\b|\bcall|\bring\b|\bdial\b|\btext\b|\breach\b|whatsapp|\bfax\b"
    r"|tel[eé]fon|llam[ae]|móvil|anrufen|rufnummer|appele)[^\d!?\n]{0,24}$"
)
_label_before = lazy_pattern(
    r"(?i)\b(?:order|invoice|ticket|case|account|reference|ref|id|booking|policy)\b[^\d]{0,12}$"
)


class Mention(Struct, gc=False):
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

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        raise NotImplementedError

    def likely(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        """Some of the mentions, found cheaply."""
        return ()

    def is_wanted(self, mention: Mention, wanted: Any) -> bool:
        return bool(mention.content == phrase_key(wanted))


class _Values(Extractor):
    def wanted(self, expected: Any, locale: Locale) -> Any:
        values = leaf_values(expected, locale)
        if self.name == "date" and isinstance(expected, str) and _day_and_month().fullmatch(expected):
            values = read_values(expected, locale)
        readings = (reading for value in values for reading in value.readings)
        return next((reading for reading in readings if reading.kind in _VALUE_KINDS[self.name]), None)

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        yield from self._among(passage, passage.values)
        if self.name in ("time", "hours") and wanted is not None:
            # "At noon" and "half an hour".
            implied = [value for value in read_values(passage.text, passage.locale) if value.implied]
            yield from (replace(mention, certain=False) for mention in self._among(passage, implied))

    def likely(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        found = plainly_stated(passage, wanted, usual_spellings(wanted))
        return self._among(passage, [replace(found[1], start=found[0][0], end=found[0][1])]) if found else ()

    def is_wanted(self, mention: Mention, wanted: Any) -> bool:
        return says(mention.content, wanted)

    def _among(self, passage: AnswerText, values: Iterable[Value]) -> Iterator[Mention]:
        kinds = _VALUE_KINDS[self.name]
        for value in values:
            span = value.start, value.end
            if self.name == "number":
                if value.kind in kinds:
                    yield Mention(span, value, value.kind in ("number", "quantity") and not _is_small_word(value))
            elif value.kind == kinds[0]:
                yield Mention(span, value)
            elif value.kind in kinds:
                if passage.is_only(value) or (self.name == "money" and _reads_as_price(passage, value)):
                    yield Mention(span, value, certain=False)
            else:
                yield from (Mention(span, other, certain=False) for other in value.also if other.kind == kinds[0])


def _is_small_word(value: Value) -> bool:
    return value.spelled and not value.unit and value.content <= 10


def _reads_as_price(passage: AnswerText, number: Value) -> bool:
    text, before = passage.text, passage.text[max(0, number.start - 32) : number.start]
    if _noun_after().match(text, number.end):
        return False
    has_cents = number.text[-3:-2] in (".", ",")
    is_the_only_figure = len(passage.values) == 1 and before.endswith((" is ", " was ", " be ", " comes to "))
    return has_cents or is_the_only_figure or _price_before().search(before) is not None


class _Hours(_Values):
    def wanted(self, expected: Any, locale: Locale) -> Any:
        value = super().wanted(expected, locale)
        return _in_hours(value) if value and value.unit in ("", "hour", "minute") else None

    def likely(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        return ()

    def _among(self, passage: AnswerText, values: Iterable[Value]) -> Iterator[Mention]:
        durations: list[Value] = []
        for value in values:
            last = durations[-1] if durations else None
            is_rest = last and last.unit == "hour" and value.unit == "minute" and value.start - last.end <= 5
            if last and is_rest and passage.text[last.end : value.start].strip(" ,") in ("", "and", "y", "und", "et"):
                durations[-1] = replace(last, end=value.end, content=last.content + _in_hours(value).content)
            elif value.unit in ("hour", "minute") or (value.kind == "number" and passage.is_only(value)):
                durations.append(value)
        return (Mention((value.start, value.end), _in_hours(value), value.unit == "hour") for value in durations)


def _in_hours(value: Value) -> Value:
    hours: Decimal = value.content / 60 if value.unit == "minute" else value.content
    return replace(value, kind="quantity", content=hours, unit="hour", also=(), parts=())


class _Email(_Values):
    reach = 1

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        # Not `values`, which leaves out what stands in a Markdown link's brackets.
        has_at = "@" in passage.text or "＠" in passage.text
        return self._among(passage, read_values(passage.text, passage.locale)) if has_at else ()


class _Phone(_Values):
    reach = 1

    def wanted(self, expected: Any, locale: Locale) -> Any:
        text = spell(expected).strip()
        value = parse_value(text, locale)
        if value and value.kind == "phone":
            return value
        return as_phone(text, 0, len(text)) if looks_dialled(text) and not (value and value.kind == "date") else None

    def _among(self, passage: AnswerText, values: Iterable[Value]) -> Iterator[Mention]:
        return (Mention((value.start, value.end), value) for value in values if value.kind == "phone")

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        runs = list(passage.dialled())
        if not runs and sum(map(str.isdigit, passage.text)) < 9:
            return []
        found = list(self._among(passage, passage.values))
        taken = {at for value in passage.values if value.kind in _NOT_DIALLED for at in range(value.start, value.end)}
        for run in runs:
            if run.end - 1 not in taken:
                before = passage.text[max(0, run.start - 36) : run.start] or passage.path
                is_phone = _phone_before().search(before) and not _label_before().search(before)
                found.append(Mention((run.start, run.end), run, bool(is_phone)))
        return sorted(found, key=lambda mention: mention.span)


_NOT_DIALLED = ("phone", "date", "time", "money", "percent", "email")


class _Id(Extractor):
    reach = 0

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        ids = {(value.start, value.end): value.content for value in passage.values if value.kind == "id"}
        if wanted:
            # An id of letters alone, or of digits alone, has no shape to be known by.
            for span in passage.find_all(wanted):
                if span not in ids and not passage.cuts_value(span):
                    ids[span] = id_key(wanted)
            if wanted.isdigit():
                runs = (value for value in passage.values if value.kind == "number" and value.text.isdigit())
                ids.update(((run.start, run.end), run.text) for run in runs if len(run.text) == len(wanted) > 3)
        return [Mention(span, key) for span, key in sorted(ids.items())]

    def is_wanted(self, mention: Mention, wanted: Any) -> bool:
        return bool(mention.content == id_key(wanted))


class _Name(Extractor):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.reach = 1 if name == "person" else 3

    def likely(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        spans = passage.find_all(wanted)
        return (Mention(span, phrase_key(wanted)) for span in spans if is_that_name(passage.text, span, wanted))

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        own = list(self.likely(passage, wanted)) if wanted else []
        taken = {at for mention in own for at in range(*mention.span)}
        own_words = set(phrase_key(wanted or "").split())
        for start, end in names_in(passage.text, self.name):
            key = phrase_key(passage.text[start:end])
            # "Ms Vale" is Nora Vale again, and no other person.
            if taken.isdisjoint(range(start, end)) and not own_words.issuperset(key.split()):
                own.append(Mention((start, end), key))
        return sorted(own, key=lambda mention: mention.span)


class _Category(Extractor):
    def __init__(self, patterns: tuple[tuple[str, ...], ...]) -> None:
        super().__init__("categorical")
        self.labels = {fold(phrase): fold(label) for label, *synonyms in patterns for phrase in synonyms}
        self.labels.update((fold(label), fold(label)) for label, *_ in patterns)

    def wanted(self, expected: Any, locale: Locale) -> Any:
        phrase = fold(spell(expected))
        return self.labels.get(phrase) if self.labels else phrase or None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        labels = self.labels or {wanted: wanted}
        found = [Mention(span, label) for phrase, label in labels.items() for span in passage.find_all(phrase)]
        # The longest wins: "partly paid" is no mention of "paid".
        longest: list[Mention] = []
        for mention in sorted(found, key=lambda mention: (mention.span[0], -mention.span[1])):
            if not longest or mention.span[1] > longest[-1].span[1]:
                longest.append(mention)
        return longest

    def is_wanted(self, mention: Mention, wanted: Any) -> bool:
        return bool(mention.content == wanted)


class _Regex(Extractor):
    def __init__(self, name: str, pattern: str) -> None:
        super().__init__(name)
        self.reach = 2 if name == "regex" else 0
        self.pattern = Pattern(pattern, ignore_case=name == "regex")

    def wanted(self, expected: Any, locale: Locale) -> Any:
        return self._content(expected, locale) if fold(spell(expected)) else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[Mention]:
        position = 0
        while position <= len(passage.text) and (match := self.pattern.search(passage.text, position)):
            start, end = match.span(next((group for group in range(1, match.re.groups + 1) if match[group]), 0))
            if end > start and (self.name == "regex" or not passage.cuts_value((start, end))):
                yield Mention((start, end), self._content(passage.text[start:end], passage.locale))
            position = max(match.end(), match.start() + 1)

    def _content(self, found: Any, locale: Locale) -> tuple[str, Value | None]:
        value = parse_value(found, locale) if self.name == "regex" else None
        return fold(spell(found)), None if value and is_padded(value) else value

    def is_wanted(self, mention: Mention, wanted: Any) -> bool:
        (text, value), (wanted_text, wanted_value) = mention.content, wanted
        return bool(text == wanted_text or (value and wanted_value and equal(value, wanted_value)))


_CLASSES = {"hours": _Hours, "email": _Email, "phone": _Phone, "id": _Id, "person": _Name, "location": _Name}


@lru_cache(maxsize=512)
def extractor_for(name: str, pattern: str | None, patterns: tuple[tuple[str, ...], ...]) -> Extractor:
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
