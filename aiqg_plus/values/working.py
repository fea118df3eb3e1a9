"""The working that an output shows: which of its numbers that explains, and which results are wrong."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING
from weakref import proxy

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import as_seen
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.reader import read_plain
from aiqg_plus.values.scales import at_scale, declared_scales
from aiqg_plus.values.value import NUMERIC, Derived, Value, is_year

if TYPE_CHECKING:
    from aiqg_plus.values.equations import Equations
    from aiqg_plus.values.told import Told


_OPERATOR_WORDS = alternatives(table_of("digits.operators").keys() - words_of("digits.of_words"))
_may_calculate = lazy_pattern(rf"[=≈+×*·⋅÷/^−–⁄√]|[0-9%] ?[-x]|[0-9] : |% \w| {_OPERATOR_WORDS} ")


class Working:
    """`is_grounded` says whether the source or the question has a value. `given` are their values, for `simple`.

    `stated` are the text's `stated_values`, where the caller has read them.
    """

    def __init__(
        self,
        text: str,
        locale: Locale,
        is_grounded: Callable[[Value], object],
        derived: Derived = "shown",
        asked: str = "",
        given: Callable[[], Sequence[Value]] = tuple,
        stated: Sequence[Value] | None = None,
    ) -> None:
        self._text = text
        self._locale = locale
        self._is_grounded = is_grounded
        self._derived = derived
        self._asked = asked
        self._given = given
        self._stated = stated
        self._seen = as_seen(text)

    @lazy
    def values(self) -> list[Value]:
        """The values that the text states. Where it or the question says `in millions`, a figure may be so meant."""
        stated = stated_values(self._text, self._locale) if self._stated is None else self._stated
        return list(map(self.as_declared, stated))

    def as_declared(self, value: Value) -> Value:
        if value.kind not in ("number", "money") or value.scale > 1 or not self._scales:
            return value
        scaled = (at_scale(one, scale) for one in value.readings if one.kind in NUMERIC for scale in self._scales)
        return replace(value, also=(*value.also, *scaled))

    def mistake(self, value: Value) -> str | None:
        """For the wrong result of a calculation, the right one, written like it."""
        return self._equations.mistake(value) if self._equations else None

    def explains(self, value: Value) -> bool:
        """Whether a value that the source lacks is a right result, or a part of the working."""
        if value.kind not in NUMERIC or self.mistake(value):
            return False
        if self._equations and self._equations.explain(value):
            return True
        if self._derived == "none":
            return False
        is_told = len(self.values) > 1 and self._told.explains(value)
        return is_told or self._counts_years(value) or self._follows_in_one_step(value)

    @lazy
    def _equations(self) -> "Equations | None":
        if not _may_calculate().search(self._seen.text):
            return None
        from aiqg_plus.values.equations import Equations
        from aiqg_plus.values.operands import Operands

        may_derive = self._derived != "none"
        operands = Operands(
            self._seen.text,
            self._asked,
            self._weak(Working._is_operand) if may_derive else self._is_grounded,
            may_derive,
        )
        return Equations(self._seen, self._numbers, operands, may_derive)

    @lazy
    def _told(self) -> "Told":
        return self._told_from(self._weak(Working._is_known))

    @lazy
    def _told_before_equations(self) -> "Told":
        return self._told_from(self._is_grounded)

    def _told_from(self, is_known: Callable[[Value], object]) -> "Told":
        from aiqg_plus.values.told import Told

        return Told(self._text, self.values, is_known)

    def _weak(self, method: Callable[["Working", Value], bool]) -> Callable[[Value], bool]:
        """A method for the parts of this to keep. A cycle would hold the whole row until the next collection."""
        return partial(method, proxy(self))

    def _is_operand(self, value: Value) -> bool:
        return bool(self._is_grounded(value)) or self._told_before_equations.has(value)

    def _is_known(self, value: Value) -> bool:
        return bool(self._is_grounded(value) or (self._equations and self._equations.explain(value)))

    def _follows_in_one_step(self, value: Value) -> bool:
        if self._derived != "simple":
            return False
        from aiqg_plus.values.steps import one_step

        return any(one_step(value, values) for values in self._grounded)

    @lazy
    def _scales(self) -> set[int]:
        return {declared.scale for text in (self._seen.text, self._asked) if text for declared in declared_scales(text)}

    @lazy
    def _numbers(self) -> list[Value]:
        return read_plain(self._seen.text, self._locale)

    @lazy
    def _grounded(self) -> tuple[Sequence[Value], ...]:
        stated = [value for value in self.values if self._is_known(value)]
        return stated, self._given()

    def _counts_years(self, value: Value) -> bool:
        """`the three years` of a text that names 2023, 2024 and 2025, or their span."""
        if value.unit != "year":
            return False
        years = {one.content for one in self._numbers if is_year(one)}
        span = max(years) - min(years) if years else 0
        return span > 0 and value.content in (len(years), span, span + 1)
