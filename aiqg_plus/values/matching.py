"""The one answer to "does this text hold this value?", with all that prose is allowed to leave out."""

import re
from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from aiqg_plus.text.languages import table_of
from aiqg_plus.values.comparators import SIGNS, comparator_of, side
from aiqg_plus.values.compare import first_match, matches
from aiqg_plus.values.dates import DAY_ENDINGS
from aiqg_plus.values.lexicon import LeadingPhrases
from aiqg_plus.values.rates import goes_by_other_period
from aiqg_plus.values.units import HUNDREDTHS
from aiqg_plus.values.value import NUMERIC, Value
from aiqg_plus.values.value import is_year as is_year

_ROUNDING = Decimal("0.15")
_BOUNDS = LeadingPhrases(table_of("digits.bounds"), reach=20)


def find_match(stated: Value, values: Iterable[Value], text: str, year_known: bool = False) -> Value | None:
    """The first of `values`, which were read from `text`, that matches a value of some prose.

    Beyond `compare.first_match`, prose may name an id by its digits and a date by its day, and may give a bound.
    A date without a year matches one with a year only if `year_known`: see `mentions_year`. Negation is the caller's.
    """
    if stated.kind not in NUMERIC:
        return first_match(stated, values, year_known)
    for held in values:
        meant = _as_meant(held) if stated.kind == "money" and held.also else held
        if matches(stated, meant):
            if not (_is_other_side(stated, held, text) or (stated.per and goes_by_other_period(stated, held, text))):
                return held
        elif _names(stated, held) or (stated.bound and any(_is_within(stated, one, text) for one in meant.readings)):
            return held
    return None


def mentions_year(date: Value, values: Iterable[Value]) -> bool:
    """Whether the date's year is among the values: a letter dated 2025 that says "14 March" holds 2025-03-14."""
    return date.kind == "date" and any(
        part.content == date.content[0] for value in values for part in (value, *value.also, *value.parts)
    )


def bound_before(text: str, start: int) -> str:
    """`over`, `under` or `about`, if such words stand before this position."""
    leading = _BOUNDS.before(text, start)
    return leading[0] if leading else ""


def bounded_range(value: Value) -> tuple[Decimal, Decimal]:
    """The least and the most that a value with a bound may stand for."""
    margin = abs(value.content) * _ROUNDING if is_round(value) else last_place(value) / 2
    return value.content - margin * (value.bound != "over"), value.content + margin * (value.bound != "under")


def last_place(value: Value) -> Decimal:
    """What the last digit of a number is worth: 0.01 for `12.09`, 100,000 for `1.2M`."""
    return Decimal(value.scale).scaleb(value.content.as_tuple().exponent)


def rounds_to(result: Decimal, stated: Value, is_result: bool = False) -> bool:
    return stated.kind in NUMERIC and (span := rounding_range(stated, is_result))[0] <= result <= span[1]


def rounding_range(stated: Value, is_result: bool = False) -> tuple[Decimal, Decimal]:
    """The numbers that round to a stated one. A single figure is exact, unless it has a bound or `is_result`."""
    is_single = abs(stated.content) < 10 * stated.scale == 10 * last_place(stated) and stated.kind != "percent"
    margin = 0 if is_single and not is_result else last_place(stated) / 2
    low, high = bounded_range(stated) if stated.bound else (stated.content, stated.content)
    return min(low, stated.content - margin), max(high, stated.content + margin)


def is_round(value: Value) -> bool:
    """Whether it has at most two figures and then zeros, as a rounded number has."""
    _, figures, exponent = value.content.normalize().as_tuple()
    return bool(exponent > 0 and len(figures) <= 2)


def inner_numbers(value: Value) -> list[Decimal]:
    """The numbers by which prose may name an id or a date: `order 4821`, `the 14th`."""
    if value.kind == "date":
        return [Decimal(value.content[2])]
    runs = re.findall(r"[0-9]+(?:\.[0-9]+)*", value.text) if value.kind == "id" else []
    return [Decimal(digits) for digits in runs if digits.count(".") < 2]


def without_bare_cents(held: Value) -> Value:
    """A field may copy `$612` from under `in millions`, but `fee_cents: 1999` is never `$1,999`."""
    return _as_meant(held) if any(reading.unit in HUNDREDTHS for reading in held.also) else held


def _as_meant(held: Value) -> Value:
    """Without the figure as it is printed under `in millions`."""
    return replace(held, also=tuple(reading for reading in held.also if not reading.unscaled))


def _is_other_side(stated: Value, held: Value, text: str) -> bool:
    """`<90` for `over 90`. For words alone, see `misstated.turned_round`."""
    is_sign = stated.comparator and stated.text[0] in SIGNS
    return bool(is_sign) and side(stated.comparator) * side(comparator_of(text, held)) < 0


def _names(stated: Value, held: Value) -> bool:
    if stated.kind != "number" or held.kind not in ("date", "id"):
        return False
    is_ordinal = stated.text.endswith(DAY_ENDINGS)
    return is_ordinal == (held.kind == "date") and stated.content in inner_numbers(held)


def _is_within(stated: Value, held: Value, text: str) -> bool:
    """`over 1,800` for 1,821. A round number or one with a bound of its own is another limit, and no exact figure."""
    is_scaled_figure = stated.kind == "money" and held.kind == "number" and held.scale > 1
    if not (held.kind == stated.kind or is_scaled_figure) or not matches(stated, replace(held, content=stated.content)):
        return False
    low, high = bounded_range(stated)
    is_other_limit = is_round(held) and not (
        held.scale > 1 and rounds_to(held.content, replace(stated, bound=""), True)
    )
    return low <= held.content <= high and not (is_other_limit or is_year(held) or bound_before(text, held.start))
