"""The extractors of numbers, dates, contact details and ids."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.findings import spell
from aiqg_plus.checks._shared.extractors.base import Extractor, StatedFact
from aiqg_plus.checks._shared.mentions import AnswerText, as_phone, looks_dialled, says
from aiqg_plus.checks._shared.private import find_private
from aiqg_plus.text.languages import any_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.codes import id_key
from aiqg_plus.values.leaf import leaf_values, parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import Value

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


class ValueExtractor(Extractor):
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


class HoursExtractor(ValueExtractor):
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


class EmailExtractor(ValueExtractor):
    reach = 1

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        for one in find_private(passage.text, ["email"]):
            yield StatedFact(one.span, Value("email", *one.span, one.text, one.text.casefold()))


class PhoneExtractor(ValueExtractor):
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


class IdExtractor(Extractor):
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
