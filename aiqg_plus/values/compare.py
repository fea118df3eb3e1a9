"""When two values are the same."""

from collections.abc import Iterable
from decimal import Decimal

from aiqg_plus.base.errors import GateError
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.comparators import side
from aiqg_plus.values.conversions import convert, dimension_of, in_base_units, is_period
from aiqg_plus.values.units import WITHOUT_CENTS, needs_unit, units_agree
from aiqg_plus.values.value import NUMERIC, Day, Value

_EXACT = Decimal(0)


def matches(stated: Value, held: Value) -> bool:
    """Whether `held` bears out `stated`, which may be rounded (`$1.2M`) or leave out a date's year or day."""
    return first_match(stated, (held,)) is not None


def first_match(stated: Value, candidates: Iterable[Value], any_year: bool = False) -> Value | None:
    """The first candidate that bears out `stated`. With `any_year`, a date without a year bears out one with it.

    It is an error if that depends on whether dates have the day or the month first.
    """
    by_order: dict[bool, Value] = {}
    for held in candidates:
        if not (stated.swapped or _is_ambiguous(held)):
            if _bears_out(stated, held, False, any_year):
                return held
            continue
        for month_first in (False, True):
            if _bears_out(stated, held, month_first, any_year):
                by_order.setdefault(month_first, held)
        if len(by_order) == 2:
            return held
    if by_order:
        raise _needs_locale(stated if stated.swapped else next(iter(by_order.values())))
    return None


def equal(first: Value, second: Value, tolerance: Decimal = _EXACT) -> bool:
    """Whether the two are the same value, with nothing rounded or left out."""
    if not _has_same_marks(first, second):
        return False
    verdicts = {
        any(
            _same(one, other, month_first, tolerance) and _same(other, one, month_first, tolerance)
            for one in first.readings
            for other in second.readings
        )
        for month_first in (False, True)
    }
    if len(verdicts) == 2:
        raise _needs_locale(first if first.swapped else second)
    return verdicts.pop()


def _has_same_marks(first: Value, second: Value) -> bool:
    """A bare number may leave out a rate, as it may a unit."""
    if first.kind == "id":
        return first.unit == second.unit
    is_bare = any(value.kind == "number" and not value.per for value in (first, second))
    return first.comparator == second.comparator and (is_bare or _rate_of(first) == _rate_of(second))


def _rate_of(value: Value) -> list[str]:
    """Its periods, and the dimensions of what else it goes by."""
    return [unit if is_period(unit) else dimension_of(unit) or unit for unit in value.per]


def _is_ambiguous(value: Value) -> bool:
    return value.swapped is not None or (bool(value.parts) and any(part.swapped for part in value.parts))


def _needs_locale(date: Value) -> GateError:
    return GateError(
        f"the verdict depends on whether {date.text} has the day or the month first",
        "set locale in the case, such as locale: en_GB (day first) or locale: en_US (month first)",
    )


def _bears_out(stated: Value, held: Value, month_first: bool, any_year: bool) -> bool:
    if stated.comparator and side(stated.comparator) * side(held.comparator) < 0:
        return False
    for one in stated.readings:
        rounding = one.step / 2 if one.step else _EXACT
        for other in (held, *held.also, *held.parts):
            if _same(one, other, month_first, rounding):
                return True
            if one.utc and other.utc:
                if one.kind == other.kind == "time" and one.content[2] < 0 and not one.utc.isdisjoint(other.utc):
                    return True
            elif one.kind == other.kind == "date":
                if _has_day(_day(one, month_first), _day(other, month_first), any_year):
                    return True
            elif one.kind == other.kind == "time" and _has_time(one, other):
                return True
    return False


def _same(stated: Value, held: Value, month_first: bool, tolerance: Decimal) -> bool:
    if stated.kind in NUMERIC and held.kind in NUMERIC:
        return _same_number(stated, held, tolerance)
    if "phone" in (stated.kind, held.kind):
        return _same_phone(stated, held)
    if stated.kind != held.kind:
        return False
    if stated.utc and held.utc:
        return not stated.utc.isdisjoint(held.utc) and (stated.kind == "date" or _same_second(stated, held))
    if stated.kind == "date":
        first, second = _day(stated, month_first), _day(held, month_first)
        return first[1:] == second[1:] and _same_year(first[0], second[0])
    if stated.kind == "time":
        return stated.content[:2] == held.content[:2] and _same_second(stated, held)
    return bool(stated.content == held.content) and {stated.unit, held.unit} != {"+", "-"}


def _same_second(stated: Value, held: Value) -> bool:
    return bool(max(stated.content[2], 0) == max(held.content[2], 0))


def _same_number(stated: Value, held: Value, tolerance: Decimal) -> bool:
    if (stated.per or held.per) and not _rates_agree(stated, held):
        return _same_compound(stated, held)
    first, second = stated.content, held.content
    if not units_agree(stated.unit, held.unit):
        second = convert(second, held.unit, stated.unit)
        return second is not None and abs(first - second) <= tolerance
    if first == second or (tolerance and abs(first - second) <= tolerance):
        return not (held.unitless and needs_unit(stated.unit))
    if (stated.unit or held.unit) in WITHOUT_CENTS and not (stated.unit and held.unit):
        # A bare "25.000" is a decimal, and yet it is what "Rp 25.000" says.
        bare, priced = (held, stated) if stated.unit else (stated, held)
        return bool(
            bare.text in priced.text and bare.text[-4:-3] in (".", ",") and bare.content * 1000 == priced.content
        )
    if {stated.kind, held.kind} != {"percent", "number"}:
        return False
    share, percent = (first, second) if held.kind == "percent" else (second, first)
    # A whole number is a count: 2 is not 200%, though 1.0 is 100%.
    is_share = share != share.to_integral_value() or (share == 1 and share.as_tuple().exponent < 0)
    return bool(is_share and abs(share - percent / 100) <= tolerance)


def _rates_agree(stated: Value, held: Value) -> bool:
    """Either side may leave out the period. What else a measure goes by is part of its unit: `5 mg/kg` is no `5 mg`."""
    for of_time in (True, False):
        ones, others = ({unit for unit in value.per if is_period(unit) == of_time} for value in (stated, held))
        is_needed = not of_time and stated.kind == held.kind == "quantity"
        if ones != others and (is_needed or (ones and others)):
            return False
    return True


def _same_compound(stated: Value, held: Value) -> bool:
    """`132 g/L` and `13.2 g/dL`."""
    one, other = (in_base_units(value.content, value.unit, value.per) for value in (stated, held))
    periods, other_periods = (set(filter(is_period, value.per)) for value in (stated, held))
    return one is not None and one == other and (periods == other_periods or not (periods and other_periods))


def _same_phone(first: Value, second: Value) -> bool:
    keys = [
        (value.unit, value.content) if value.kind == "phone" else phone_key(value.text)
        for value in (first, second)
        if value.kind == "phone" or (value.kind in ("number", "id") and value.text.replace("-", "").isdigit())
    ]
    if len(keys) < 2:
        return False
    (country, digits), (other_country, other_digits) = keys
    if country and other_country:
        return keys[0] == keys[1]
    return digits == other_digits or country + digits == other_country + other_digits


def _day(date: Value, month_first: bool) -> Day:
    day: Day = date.swapped if month_first and date.swapped else date.content
    return day


def _same_year(first: int, second: int) -> bool:
    return first == second or (0 < min(first, second) < 100 and first % 100 == second % 100)


def _has_day(stated: Day, held: Day, any_year: bool) -> bool:
    has_year = not stated[0] or _same_year(stated[0], held[0]) or (any_year and not held[0])
    return has_year and stated[1] == held[1] and stated[2] in (0, held[2])


def _has_time(stated: Value, held: Value) -> bool:
    hour, minute, second = stated.content
    if minute != held.content[1] or second not in (-1, held.content[2]):
        return False
    if stated.unit == "open" and held.unit == "pm":
        return bool(hour % 12 + 12 == held.content[0])
    # Nobody who writes a bare 4:45 means the small hours.
    return bool(
        hour == held.content[0] or (stated.unit == "pm" and held.unit == "open" and hour - 12 == held.content[0] < 8)
    )
