"""A number that follows in one step from two others, where no working is shown."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from aiqg_plus.values.matching import rounds_to
from aiqg_plus.values.units import needs_unit, units_agree
from aiqg_plus.values.value import NUMERIC, Value, is_year

ArithmeticStep = tuple[Value, str, Value]
"""Two values, and between them `+`, `-`, `×`, `/`, or `→` for the change from the first to the second."""

# Among many numbers some pair gives any rounded figure by chance, so only numbers this near each other make one.
_NEIGHBOURS = 12


def one_step(stated: Value, grounded: Sequence[Value]) -> ArithmeticStep | None:
    """The sum, difference, product, ratio or percentage change of two values that is the stated one."""
    if stated.kind not in NUMERIC:
        return None
    numbers = [value for value in grounded if value.kind in NUMERIC and not value.implied and value.content]
    numbers = [value for value in numbers if stated.unit == "year" or not is_year(value)]
    for first, second in _pairs(stated, numbers):
        for sign, result in _results(stated, first, second):
            if any(rounds_to(abs(result), reading) for reading in stated.readings):
                return first, sign, second
    return None


def _pairs(stated: Value, numbers: list[Value]) -> Iterator[tuple[Value, Value]]:
    """Those that give the stated value exactly, wherever they stand, and then all neighbours."""
    by_number = {value.content: value for value in numbers}
    wanted = abs(stated.content)
    for first in numbers:
        for number in (wanted - first.content, first.content - wanted, wanted / first.content):
            if (second := by_number.get(number)) and second is not first:
                yield first, second
    for at, first in enumerate(numbers):
        for second in numbers[at + 1 : at + _NEIGHBOURS]:
            yield from permutations((first, second))


def _results(stated: Value, first: Value, second: Value) -> Iterator[tuple[str, Decimal]]:
    """Each result that would have the stated value's unit."""
    one, other = first.content, second.content
    are_alike = units_agree(first.unit, second.unit) and (first.kind == "percent") == (second.kind == "percent")
    if are_alike and _may_be_in(stated, first) and _may_be_in(stated, second):
        yield from (("+", one + other), ("-", one - other))
    if stated.kind == "percent":
        if are_alike:
            yield from (("/", one / other * 100), ("→", (other - one) / one * 100))
    elif second.kind == "percent":
        if first.kind != "percent" and _may_be_in(stated, first):
            yield from (("×", one * other / 100), ("+", one * (1 + other / 100)), ("-", one * (1 - other / 100)))
    elif are_alike and first.unit and second.unit:
        yield from [("/", one / other)] * (stated.kind != "money")
    elif _may_be_in(stated, first) and second.kind != "money":
        yield from (("×", one * other), ("/", one / other))


def _may_be_in(stated: Value, operand: Value) -> bool:
    """Whether the two can have one unit."""
    if stated.kind == "percent" or operand.kind == "percent":
        return stated.kind == operand.kind or stated.kind == "number"
    if needs_unit(stated.unit) and operand.unitless:
        return any(reading.unit == stated.unit for reading in operand.also)
    return units_agree(stated.unit, operand.unit)
