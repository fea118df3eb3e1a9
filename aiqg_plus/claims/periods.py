"""A time, a date or a duration that follows in one step from two others: "closes an hour before 8 pm"."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import combinations, product

from aiqg_plus.values.value import Value

_DAY = 24 * 60
_MINUTES = {"minute": 1, "hour": 60, "day": _DAY, "week": 7 * _DAY}
_IN_PERIOD = (4, 7, 12, 24, 52, 60, 365)
_ANY_YEAR = 2001


def follows_in_time(value: Value, given: Sequence[Value]) -> bool:
    """Whether it is a given moment moved by a given duration, the time between two, or a rate over another period."""
    moments = [(one.kind, moment) for one in given if (moment := _moment(one)) is not None]
    if (own := _moment(value)) is not None:
        durations = filter(None, map(_duration, given))
        return any(
            kind == value.kind and abs(own - moment) == span for (kind, moment), span in product(moments, durations)
        )
    if (span := _duration(value)) and any(
        one[0] == other[0] and abs(one[1] - other[1]) == span for one, other in combinations(moments, 2)
    ):
        return True
    return any(_is_for_other_period(value, rate) for rate in given)


def _moment(value: Value) -> int | None:
    """In minutes. A date's year is left out, since prose often leaves it out."""
    if value.kind == "time":
        return int(value.content[0] * 60 + max(0, value.content[1]))
    if value.kind == "date" and all(value.content[1:]):
        return (date(_ANY_YEAR, value.content[1], 1).toordinal() + int(value.content[2])) * _DAY
    return None


def _duration(value: Value) -> Decimal | None:
    return (
        Decimal(value.content * _MINUTES[value.unit]) if value.kind == "quantity" and value.unit in _MINUTES else None
    )


def _is_for_other_period(value: Value, rate: Value) -> bool:
    """`$120 a year` for `$10 a month`."""
    if rate.kind != value.kind or value.family != "number" or value.per == rate.per:
        return False
    return any(value.content == rate.content * times or rate.content == value.content * times for times in _IN_PERIOD)
