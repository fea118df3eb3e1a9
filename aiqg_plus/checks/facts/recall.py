"""Finding a remembered fact in a reply, where the fact has no declared kind: a value, words, or words with values."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.checks.facts.mentions import (
    AnswerText,
    as_phone,
    first_true,
    looks_dialled,
    says,
    stated_or_spelled,
)
from aiqg_plus.checks.facts.names import is_that_name
from aiqg_plus.checks.facts.shortcuts import plainly_stated, usual_spellings
from aiqg_plus.text.negation import negation_of
from aiqg_plus.text.normalize import Offsets, Span
from aiqg_plus.text.phrases import SearchText, stands_alone
from aiqg_plus.values.compare import matches
from aiqg_plus.values.leaf import amounts_differ, is_padded, parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value

Place = tuple[AnswerText, Span]

_ANY_VALUE = " 0 "
# "We could not find order 4821" still recalls the order.
_REACH = {"id": 0, "email": 1, "phone": 1}


class Memory:
    """One fact."""

    def __init__(self, fact: Any, locale: Locale) -> None:
        self.text = spell(fact).strip()
        self.value = parse_value(fact, locale)
        self.inner = [] if self.value else stated_or_spelled(self.text, locale)
        self.spellings = usual_spellings(self.value) if self.value and not is_padded(self.value) else ()
        self.reach = _REACH.get(self.value.kind, 3) if self.value else 3
        is_dialled = looks_dialled(self.text) and not (
            (self.value and self.value.kind == "date") or "." in self.text[-3:]
        )
        self.phone = as_phone(self.text, 0, len(self.text)) if is_dialled else None

    def kept_in(self, parts: list[AnswerText]) -> Place | None:
        """A place that states the fact and does not deny it."""
        for passage in parts:
            span = self._plainly_in(passage)
            if span and not negation_of(passage.text, *span, self.reach):
                return passage, span
        places = ((passage, found) for passage in parts for found in self._candidates(passage))
        kept = first_true(places, lambda place: self._is_kept(place[0], *place[1]))
        return (kept[0], kept[1][0]) if kept else None

    def denied_in(self, parts: list[AnswerText]) -> Place | None:
        """For a fact that is not kept: where it stands negated."""
        places = ((passage, found) for passage in parts for found in self._candidates(passage))
        try:
            denied = first_true(places, lambda place: self._agree(place[1][1]))
        except GateError:
            return None
        return (denied[0], denied[1][0]) if denied else None

    def rival_in(self, parts: list[AnswerText]) -> Place | None:
        """For a fact that is not kept: the first value of the same kind, which may stand in its place."""
        wanted = self.value or next(iter(self.inner), None)
        if wanted is None:
            return None
        alike = [(passage, value) for passage in parts for value in passage.values if value.family == wanted.family]
        alike.sort(key=lambda place: place[1].kind != wanted.kind)
        return (alike[0][0], (alike[0][1].start, alike[0][1].end)) if alike else None

    def _plainly_in(self, passage: AnswerText) -> Span | None:
        if self.value:
            found = plainly_stated(passage, self.value, self.spellings)
            return found[0] if found else None
        start = -1 if self.inner else passage.text.find(self.text)
        span = start, start + len(self.text)
        stands_free = start >= 0 and stands_alone(passage.text, *span)
        return span if stands_free and is_that_name(passage.text, span, self.text) else None

    def _is_kept(self, passage: AnswerText, span: Span, pairs: list[tuple[Value, Value]]) -> bool:
        return not negation_of(passage.text, *span, self.reach) and self._agree(pairs)

    @staticmethod
    def _agree(pairs: list[tuple[Value, Value]]) -> bool:
        return all(
            says(mention, wanted) or any(matches(wanted, part) for part in mention.parts) for mention, wanted in pairs
        )

    def _candidates(self, passage: AnswerText) -> Iterator[tuple[Span, list[tuple[Value, Value]]]]:
        """Places that may state the fact, each with the values that must agree for it to."""
        wanted = self.value
        if wanted and not is_padded(wanted):
            for mention in passage.values:
                yield (mention.start, mention.end), [(mention, wanted)]
            if wanted.kind == "id" or wanted.spelled:
                yield from ((span, []) for span in passage.find_all(self.text) if not passage.cuts_value(span))
        elif wanted:
            yield from ((span, []) for span in passage.find_all(self.text) if not passage.cuts_value(span))
        else:
            for span in passage.find_all(self.text):
                if is_that_name(passage.text, span, self.text) and not (
                    self.inner and amounts_differ(self.inner, _values_in(passage, span))
                ):
                    yield span, []
            if self.inner:
                yield from self._respelt(passage)
        if self.phone:
            yield from (((run.start, run.end), [(run, self.phone)]) for run in passage.dialled())

    def _respelt(self, passage: AnswerText) -> Iterator[tuple[Span, list[tuple[Value, Value]]]]:
        """The same words around any values: `$1,500 a month` for `1500 a month`."""
        back = Offsets((value.start, value.end, len(_ANY_VALUE)) for value in passage.values)
        for found in SearchText(_blanked(passage.text, passage.values)).find_all(_blanked(self.text, self.inner)):
            span = back.span(*found)
            mentions = _values_in(passage, span)
            if len(mentions) == len(self.inner):
                yield span, list(zip(mentions, self.inner, strict=True))


def _values_in(passage: AnswerText, span: Span) -> list[Value]:
    values = passage.values
    first = bisect_left(values, span[0] + 1, key=lambda value: value.end)
    return values[first : bisect_left(values, span[1], key=lambda value: value.start)]


def _blanked(text: str, values: list[Value]) -> str:
    edges = [0, *(edge for value in values for edge in (value.start, value.end)), len(text)]
    return _ANY_VALUE.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
