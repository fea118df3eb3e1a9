"""What the arithmetic of an output's text makes of the values in its claims."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import combinations
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from aiqg_plus.claims.periods import follows_in_time
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import NUMERIC, Derived, Value

if TYPE_CHECKING:
    from aiqg_plus.values.working import Working


_NEIGHBOURS = 4
_ITEMS = 12

_operator = lazy_pattern(r"=|≈|×|÷|\+|−|\\(?:times|frac|div|cdot)|% [^\W\d]+ [$€£]")
_between_figures = lazy_pattern(r"[0-9%](?:(?<!%) [x*/] \W?[0-9]| ?[-x*/] ?\W?[0-9][0-9.,]*\))")


class Given(Struct, frozen=True):
    """What the evidence and the question have."""

    has: Callable[[Value], bool]
    values: Callable[[], Sequence[Value]]
    question: str


class Arithmetic:
    """The working is followed only where it can matter, since most texts have none."""

    def __init__(self, text: str, values: Sequence[Value], locale: Locale, given: Given, derived: Derived) -> None:
        self._text, self._values, self._locale, self._given, self._derived = text, values, locale, given, derived

    @lazy
    def _working(self) -> "Working":
        from aiqg_plus.values.working import Working

        given = self._given
        return Working(self._text, self._locale, given.has, self._derived, given.question, given.values, self._values)

    @lazy
    def _shows_working(self) -> bool:
        return bool(_operator().search(self._text) or _between_figures().search(self._text))

    def mistake(self, value: Value) -> str | None:
        """For the wrong result of a calculation, the right one."""
        return self._working.mistake(value) if self._shows_working else None

    def explains(self, value: Value, is_held: bool) -> bool:
        """Whether the value is a right result, a part of the working, or grounded at a declared scale."""
        if is_held:
            return self._shows_working and self._working.explains(value)
        declared = self._working.as_declared(value)
        return self._working.explains(value) or (declared is not value and self._given.has(declared))

    def step_to(self, value: Value, others: Sequence[Value]) -> str:
        """The sign of one step to it from these values, or the grounded ones around it in the text; else nothing."""
        from aiqg_plus.values.steps import one_step

        at = bisect_left(self._values, value.start, key=attrgetter("start"))
        near = [
            one for one in self._values[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1] if one.start != value.start
        ]
        grounded = [
            one
            for one in near
            if one.content != value.content and (self._given.has(one) or self._working.explains(one))
        ]
        if self._derived == "none":
            return ""
        if step := one_step(value, [*grounded, *(reading for other in others for reading in other.readings)]):
            return step[1]
        if value.kind in NUMERIC and (
            _is_total(value, self._values[max(0, at - _ITEMS) : at])
            or _is_total(value, self._values[at + 1 : at + _ITEMS])
        ):
            return "Σ"
        return "→" if follows_in_time(value, [*grounded, *others]) else ""


def _is_total(total: Value, values: Sequence[Value]) -> bool:
    """Whether a run of like values adds up to it, as they stand or each times the count before it."""
    places = [at for at, one in enumerate(values) if total.unit and (one.kind, one.unit) == (total.kind, total.unit)]
    plain = [values[at].content for at in places]
    counted = [
        values[at].content * (values[at - 1].content if at and values[at - 1].kind == "number" else 1) for at in places
    ]
    runs = combinations(range(len(places) + 1), 2)
    return any(
        last > first + 1 and total.content in (sum(plain[first:last]), sum(counted[first:last])) for first, last in runs
    )
