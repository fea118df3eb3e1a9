"""A source's values, filed so that finding one takes the same time in a source of any size."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice

from aiqg_plus.source.phrase_search import likeness_to
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.negators import may_negate
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.comparators import comparator_of, side
from aiqg_plus.values.compare import first_match
from aiqg_plus.values.conversions import dimension_of, in_base_unit, in_base_units
from aiqg_plus.values.matching import bounded_range, find_match, inner_numbers, mentions_year, without_bare_cents
from aiqg_plus.values.units import WITHOUT_CENTS
from aiqg_plus.values.value import NUMERIC, Value, plain_digits

_FEW = 40


class ValueIndex:
    def __init__(self, text: str, values: list[Value]) -> None:
        self._text = text
        self._filed: dict[Hashable, list[Value]] = defaultdict(list)
        self._distinct: list[Value] = []
        self._denied: set[int] = set()
        self._places: dict[int, list[Value]] = {}
        """By the start of each distinct value, all those that are the same."""
        seen: dict[Hashable, list[Value]] = {}
        negates = may_negate(text)
        for value in values:
            denied = negates and is_negated(text, value.start, value.end, reach=0)
            same = seen.setdefault((value.text, len(value.parts), denied, *map(_meaning, value.readings)), [])
            same.append(value)
            if len(same) > 1:
                continue
            self._places[value.start] = same
            self._distinct.append(value)
            if denied:
                self._denied.add(value.start)
            for reading in (value, *value.also, *value.parts):
                for key in _filed_under(reading):
                    self._filed[key].append(value)

    def find(self, stated: Value, denied_too: bool = False) -> Value | None:
        """A value that matches a field's."""
        return next(self.find_all(stated, denied_too), None)

    def find_all(self, stated: Value, denied_too: bool = False) -> Iterator[Value]:
        """Each place of a value that matches a field's."""
        candidates = self._affirmed(self._candidates(stated), denied_too)
        if stated.comparator:
            candidates = (place for held in candidates for place in self._places[held.start])
        if stated.per or stated.comparator or (stated.kind == "id" and stated.unit):
            candidates = (held for held in candidates if self._says_as_much(held, stated))
        if stated.kind == "money":
            candidates = map(without_bare_cents, candidates)
        while held := first_match(stated, candidates, self._has_year(stated)):
            yield from self._places.get(held.start, (held,))

    def find_in_prose(self, stated: Value, denied_too: bool) -> Value | None:
        """A value that matches one of some prose, with the allowances of `find_match`."""
        candidates = chain(self._candidates(stated), self._loose_candidates(stated))
        return find_match(stated, self._affirmed(candidates, denied_too), self._text, self._has_year(stated))

    def candidates(self, stated: Value) -> Iterator[Value]:
        """Each place of a value that may match one of some prose."""
        for held in dict.fromkeys(chain(self._candidates(stated), self._loose_candidates(stated))):
            yield from self._places[held.start]

    def _loose_candidates(self, stated: Value) -> Iterator[Value]:
        yield from self._inner_numbers.get(stated.content, ())
        if stated.bound:
            yield from islice(self._between(*bounded_range(stated)), 25 * _FEW)

    def _says_as_much(self, held: Value, stated: Value) -> bool:
        """A field's rate, comparator or sign must be in the source, where prose may add one that does not conflict."""
        if stated.kind == "id":
            return held.unit == stated.unit
        if stated.comparator and side(comparator_of(self._text, held)) != side(stated.comparator):
            return False
        return not stated.per or any(reading.per for reading in held.readings)

    def _affirmed(self, values: Iterable[Value], denied_too: bool) -> Iterator[Value]:
        return (held for held in values if denied_too or held.start not in self._denied)

    def _has_year(self, stated: Value) -> bool:
        return stated.kind == "date" and mentions_year(stated, self._filed.get(stated.content[0], ()))

    def has_other_share(self, fraction: Value) -> bool:
        """Whether the source has another number out of the same total: `2/5` for `4/5`."""
        above, below = fraction.parts
        return any(
            len(held.parts) == 2 and held.parts[1].content == below.content and held.parts[0].content != above.content
            for held in self._filed.get(below.content, ())
            if held.kind in NUMERIC
        )

    def has_other_power(self, count: Value) -> bool:
        """Whether the source has the figure with another power of ten: `6.8×10⁹/L` for `6.8×10⁶/L`."""
        return len(count.parts) == 1 and any(
            len(held.parts) == 1 and held.parts[0].content == count.parts[0].content and held.content != count.content
            for held in self._filed.get(count.parts[0].content, ())
            if held.kind in NUMERIC
        )

    def has_sibling(self, code: Value) -> bool:
        """Whether some id has the same letters as this one."""
        return _letters_of(code) in self._id_letters

    def nearest(self, stated: Value) -> Value | None:
        """The value of the same kind that was most likely meant."""
        values = self._families.get(stated.family, [])
        at = bisect_left(values, _order(stated), key=_order) if len(values) > _FEW else 0
        around = values[max(0, at - _FEW) : at + _FEW]
        if stated.kind in NUMERIC:
            around += [held for held in self._filed.get(-stated.content, ())[:1] if held.kind in NUMERIC]
        return max(around, key=_closeness_to(stated), default=None)

    def _candidates(self, stated: Value) -> Iterator[Value]:
        for reading in stated.readings:
            for key in _sought_under(reading):
                yield from self._filed.get(key, ())
            if reading.step:
                yield from self._between(reading.content - reading.step / 2, reading.content + reading.step / 2)

    def _between(self, low: Decimal, high: Decimal) -> Iterator[Value]:
        for at in range(bisect_left(self._numbers, low), bisect_right(self._numbers, high)):
            yield from self._filed[self._numbers[at]]

    @lazy
    def _numbers(self) -> list[Decimal]:
        return sorted(key for key in self._filed if isinstance(key, Decimal))

    @lazy
    def _families(self) -> dict[str, list[Value]]:
        """The values of each kind; sorted, where there are many."""
        families: dict[str, list[Value]] = defaultdict(list)
        for value in self._distinct:
            if not value.implied:
                families[value.family].append(value)
        return {
            family: sorted(values, key=_order) if len(values) > _FEW else values for family, values in families.items()
        }

    @lazy
    def _inner_numbers(self) -> dict[Decimal, list[Value]]:
        inner = defaultdict(list)
        for value in self._distinct:
            for number in inner_numbers(value):
                inner[number].append(value)
        return inner

    @lazy
    def _id_letters(self) -> set[str]:
        return {_letters_of(value) for value in self._distinct if value.kind == "id"}


def _meaning(value: Value) -> Hashable:
    return value.content, value.unit, value.per, value.utc, value.unscaled


def _letters_of(code: Value) -> str:
    return re.sub("[0-9]+", "0", code.content)


def _filed_under(value: Value) -> list[Hashable]:
    if value.kind == "date":
        return [
            key
            for year, month, day in _days(value)
            for key in ((year % 100, month, day), (year % 100, month, None), (None, month, day), (None, month, None))
        ]
    if value.kind == "time":
        return [("time", value.content[0] % 12, value.content[1]), *value.utc]
    if value.kind == "phone":
        return [("phone", value.content[-7:])]
    if len(value.text) > 6 and value.text.replace("-", "").isdigit():
        return [value.content, ("phone", phone_key(value.text)[1][-7:])]
    if value.per and (compound := in_base_units(value.content, value.unit, value.per)):
        return [value.content, compound, (dimension_of(value.unit), in_base_unit(value.content, value.unit))]
    if dimension := dimension_of(value.unit):
        return [value.content, (dimension, in_base_unit(value.content, value.unit))]
    return [value.content]


def _days(date: Value) -> list[tuple[int, ...]]:
    return [date.content, *([date.swapped] if date.swapped else ()), *date.utc]


def _sought_under(value: Value) -> Iterator[Hashable]:
    if value.kind == "date":
        for year, month, day in _days(value):
            yield (year % 100 if year else None, month, day or None)
            if year:
                yield (0, month, day or None)
        return
    yield from _filed_under(value)
    if value.kind in ("percent", "number"):
        yield value.content / 100 if value.kind == "percent" else value.content * 100
    if value.kind == "number" or value.unit in WITHOUT_CENTS:
        yield value.content / 1000 if value.unit else value.content * 1000


def _order(value: Value) -> tuple[Decimal, str]:
    return (value.content, "") if value.kind in NUMERIC else (Decimal(0), _spelling(value))


def _spelling(value: Value) -> str:
    if value.kind in NUMERIC:
        return plain_digits(value.content).replace(".", "").strip("-0")
    return "".join(f"{part:02}" for part in value.content) if value.kind in ("date", "time") else str(value.content)


def _closeness_to(stated: Value) -> Callable[[Value], float]:
    """Higher for the same digits, as a slip of the pen gives, and for numbers of the same size and unit."""
    spelling = _spelling(stated)
    likeness = likeness_to(spelling)
    size = abs(float(stated.content)) if stated.kind in NUMERIC else None

    def closeness(held: Value) -> float:
        other = _spelling(held)
        score = likeness(other) + (sorted(spelling) == sorted(other)) / 2
        if size is None:
            return score
        held_size = abs(float(held.content))
        score += 1 if size == held_size else min(size, held_size) / max(size, held_size)
        score += (stated.unit == held.unit) * (0.6 if stated.unit else 0.1)
        return score + ("." in stated.text and "." in held.text) / 4

    return closeness
