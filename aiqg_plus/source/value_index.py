"""A source's values, filed so that finding one takes the same time in a source of any size."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from decimal import Decimal
from functools import cached_property

from aiqg_plus.source.likeness import likeness
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.compare import first_match, is_denied
from aiqg_plus.values.model import NUMERIC, Value, plain_digits
from aiqg_plus.values.units import WITHOUT_CENTS

_FEW = 40


class ValueIndex:
    def __init__(self, text: str, values: list[Value]) -> None:
        self._text = text
        self._filed: dict[Hashable, list[Value]] = defaultdict(list)
        self._distinct: list[Value] = []
        self._denied: set[int] = set()
        seen = set()
        for value in values:
            denied = is_denied(text, value)
            identity = (value.text, value.content, len(value.also), len(value.parts), denied)
            if identity in seen:
                continue
            seen.add(identity)
            self._distinct.append(value)
            if denied:
                self._denied.add(value.start)
            for key in {key for reading in (value, *value.also, *value.parts) for key in _filed_under(reading)}:
                self._filed[key].append(value)

    def find(self, stated: Value, denied_too: bool = False) -> Value | None:
        """A value that bears out `stated`."""
        candidates = (held for held in self._candidates(stated) if denied_too or held.start not in self._denied)
        # A letter dated 2025 that says "due on 14 March" bears out 2025-03-14.
        any_year = stated.kind == "date" and Decimal(stated.content[0]) in self._filed
        return first_match(stated, candidates, any_year)

    def find_inside(self, stated: Value) -> Value | None:
        """An id or a date that prose may name by one of its numbers: `order 4821`, `the 14th`."""
        is_ordinal = stated.text.endswith(("st", "nd", "rd", "th"))
        return self._inner_numbers.get(("date" if is_ordinal else "id", stated.content))

    def has_sibling(self, code: Value) -> bool:
        """Whether some id has the same letters as this one."""
        return _letters_of(code) in self._id_letters

    def nearest(self, stated: Value) -> Value | None:
        """The value of the same kind that was most likely meant."""
        keys, values = self._sorted.get(stated.family) or ([], [])
        at = bisect_left(keys, _order(stated))
        around = values[max(0, at - _FEW) : at + _FEW]
        if stated.kind in NUMERIC:
            around += self._filed.get(-stated.content, ())[:1]
        spelling = _spelling(stated)
        return max(around, key=lambda held: _closeness(stated, spelling, held), default=None)

    def _candidates(self, stated: Value) -> Iterator[Value]:
        for reading in stated.readings:
            for key in _sought_under(reading):
                yield from self._filed.get(key, ())
            if reading.step:
                numbers = self._numbers
                at = bisect_left(numbers, reading.content - reading.step / 2)
                while at < len(numbers) and numbers[at] <= reading.content + reading.step / 2:
                    yield from self._filed[numbers[at]]
                    at += 1

    @cached_property
    def _numbers(self) -> list[Decimal]:
        return sorted(key for key in self._filed if isinstance(key, Decimal))

    @cached_property
    def _sorted(self) -> dict[str, tuple[list[tuple[Decimal, str]], list[Value]]]:
        families: dict[str, tuple[list[tuple[Decimal, str]], list[Value]]] = defaultdict(lambda: ([], []))
        for value in sorted((value for value in self._distinct if not value.implied), key=_order):
            keys, values = families[value.family]
            keys.append(_order(value))
            values.append(value)
        return families

    @cached_property
    def _inner_numbers(self) -> dict[tuple[str, Decimal], Value]:
        inner: dict[tuple[str, Decimal], Value] = {}
        for value in self._distinct:
            if value.kind == "date":
                inner.setdefault(("date", Decimal(value.content[2])), value)
            elif value.kind == "id":
                for digits in re.findall(r"[0-9]+(?:\.[0-9]+)*", value.text):
                    if digits.count(".") < 2:
                        inner.setdefault(("id", Decimal(digits)), value)
        return inner

    @cached_property
    def _id_letters(self) -> set[str]:
        return {_letters_of(value) for value in self._distinct if value.kind == "id"}


def _letters_of(code: Value) -> str:
    return re.sub("[0-9]+", "0", code.content)


def _filed_under(value: Value) -> Iterator[Hashable]:
    if value.kind == "date":
        for year, month, day in (value.content, value.swapped or value.content):
            yield from ((year % 100, month, day), (year % 100, month, None), (None, month, day))
        return
    yield from _common_keys(value)


def _sought_under(value: Value) -> Iterator[Hashable]:
    if value.kind == "date":
        for year, month, day in (value.content, value.swapped) if value.swapped else (value.content,):
            yield (year % 100 if year else None, month, day or None)
            if year:
                yield (0, month, day or None)
        return
    yield from _common_keys(value)
    if value.kind in ("percent", "number"):
        yield value.content / 100 if value.kind == "percent" else value.content * 100
    if value.kind == "number" or value.unit in WITHOUT_CENTS:
        yield value.content / 1000 if value.unit else value.content * 1000


def _common_keys(value: Value) -> Iterator[Hashable]:
    if value.kind == "time":
        yield ("time", value.content[0] % 12, value.content[1])
    elif value.kind == "phone":
        yield ("phone", value.content[-7:])
    else:
        yield value.content
        if len(value.text) > 7 and value.text.replace("-", "").isdigit():
            yield ("phone", phone_key(value.text)[1][-7:])


def _order(value: Value) -> tuple[Decimal, str]:
    return (value.content, "") if value.kind in NUMERIC else (Decimal(0), _spelling(value))


def _spelling(value: Value) -> str:
    if value.kind in NUMERIC:
        return plain_digits(value.content).replace(".", "").strip("-0")
    return "".join(f"{part:02}" for part in value.content) if value.kind in ("date", "time") else str(value.content)


def _closeness(stated: Value, spelling: str, held: Value) -> float:
    """Higher for the same digits, such as a slip of the pen gives, and for numbers, the same size and unit."""
    other = _spelling(held)
    score = likeness(spelling, other) + (sorted(spelling) == sorted(other)) / 2
    if stated.kind in NUMERIC and held.kind in NUMERIC:
        small, large = sorted((abs(stated.content), abs(held.content)))
        score += float(small / large) if large else 1
        score += (stated.unit == held.unit) * (0.6 if stated.unit else 0.1) + (
            "." in stated.text and "." in held.text
        ) / 4
    return score
