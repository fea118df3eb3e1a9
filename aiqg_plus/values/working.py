"""The working that an output shows: which of its numbers that explains, and which results are wrong."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import as_seen
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.calculation import Calculation
from aiqg_plus.values.compare import matches
from aiqg_plus.values.expressions import Side, equations
from aiqg_plus.values.governing import at_scale
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.operands import Operands
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.reader import read_plain
from aiqg_plus.values.right_result import is_right, right_result
from aiqg_plus.values.scales import declared_scales
from aiqg_plus.values.steps import one_step
from aiqg_plus.values.value import NUMERIC, Value, is_year, values_in

Derived = Literal["none", "shown", "simple"]

_LONGEST_SENTENCE = 300
_MOST_OPERANDS = 4

_OPERATOR_WORDS = alternatives(table_of("digits.operators").keys() - words_of("digits.of_words"))
_may_calculate = lazy_pattern(rf"[=≈+×*·⋅÷/^−–⁄√]|[0-9%] ?[-x]|% \w| {_OPERATOR_WORDS} ")
_operator = lazy_pattern(r"[+×x*÷−⁄⟮]| / |% [^\W\d]")
_sentence_end = lazy_pattern(r"[.!?]\s|\n")


class Working:
    """`is_grounded` says whether the source or the question has a value. `given` are their values, for `simple`."""

    def __init__(
        self,
        text: str,
        locale: Locale,
        is_grounded: Callable[[Value], object],
        derived: Derived = "shown",
        asked: str = "",
        given: Callable[[], Sequence[Value]] = tuple,
    ) -> None:
        self._text = text
        self._locale = locale
        self._is_grounded = is_grounded
        self._derived = derived
        self._asked = asked
        self._given = given
        self._seen = as_seen(text)
        self._operands = Operands(self._seen.text, asked, is_grounded, derived != "none")
        self._right: set[int] = set()
        self._mistakes: dict[int, str] = {}
        """Both go by where a result begins when the markup is gone."""
        if _may_calculate().search(self._seen.text):
            shown = list(filter(self._is_calculation, equations(self._seen.text, self._numbers)))
            # An answer may use a result before it shows where that comes from.
            for sides in shown * 2:
                self._follow(sides)

    @lazy
    def values(self) -> list[Value]:
        """The values that the text states. Where it or the question says `in millions`, a figure may be so meant."""
        return list(map(self.as_declared, stated_values(self._text, self._locale)))

    def as_declared(self, value: Value) -> Value:
        if value.kind not in ("number", "money") or value.scale > 1 or not self._scales:
            return value
        scaled = (at_scale(one, scale) for one in value.readings if one.kind in NUMERIC for scale in self._scales)
        return replace(value, also=(*value.also, *scaled))

    def mistake(self, value: Value) -> str | None:
        """For the wrong result of a calculation, the right one, written like it."""
        return self._mistakes.get(self._start_of(value))

    def explains(self, value: Value) -> bool:
        """Whether a value that the source lacks is a right result, or a part of the working."""
        if value.kind not in NUMERIC or self.mistake(value):
            return False
        start = self._start_of(value)
        if start in self._right or start in self._operands.values or self._repeats_operand(value):
            return True
        if self._derived == "none":
            return False
        # The formula in words, and remarks on it, have the calculation's constants too.
        is_bare = value.kind == "number" or (value.kind == "percent" and value.content == 100)
        if is_bare and self._operands.has_constant(value.content):
            return True
        if self._operands.result_for(value) or self._counts_years(value):
            return True
        if one_step(value, self._operands_in_words(value)):
            return True
        return self._derived == "simple" and any(one_step(value, values) for values in self._grounded)

    @lazy
    def _scales(self) -> set[int]:
        return {declared.scale for text in (self._seen.text, self._asked) for declared in declared_scales(text)}

    @lazy
    def _numbers(self) -> list[Value]:
        return read_plain(self._seen.text, self._locale)

    @lazy
    def _starts(self) -> list[int]:
        return [self._seen.span(value.start, value.end)[0] for value in self._numbers]

    @lazy
    def _grounded(self) -> tuple[Sequence[Value], ...]:
        stated = [value for value in self.values if self._is_grounded(value) or self._operands.result_for(value)]
        return stated, self._given()

    def _start_of(self, value: Value) -> int:
        """Where a value of the text begins when the markup is gone."""
        if not (self._operands.values or self._mistakes):
            return -1
        at = bisect_right(self._starts, value.end - 1) - 1
        return self._numbers[at].start if at >= 0 else -1

    @lazy
    def _figures(self) -> dict[Decimal, Value]:
        return {value.content: value for start, value in self._operands.values.items() if start in self._operands.known}

    def _repeats_operand(self, value: Value) -> bool:
        """`$4,820` under `in millions` is right wherever the working has it."""
        operand = self._figures.get(value.content)
        return operand is not None and matches(value, replace(operand, unitless=not operand.unit))

    def _operands_in_words(self, result: Value) -> list[Value]:
        """The grounded values of a sentence such as `Subtracting 4,300 from 4,820 gives 520`."""
        lead = _sentence_end().split(self._text[max(0, result.start - _LONGEST_SENTENCE) : result.start])[-1]
        if words_of("digits.operations").isdisjoint(phrase_key(lead).split()):
            return []
        before = values_in(self.values, (result.start - len(lead), result.start))
        return [
            value for value in before[-_MOST_OPERANDS:] if self._is_grounded(value) or self._operands.result_for(value)
        ]

    def _counts_years(self, value: Value) -> bool:
        """`the three years` of a text that adds up three figures, or that names 2023, 2024 and 2025, or their span."""
        if value.unit != "year":
            return False
        years = {one.content for one in self._numbers if is_year(one)}
        span = max(years) - min(years) if years else 0
        return value.content in self._operands.term_counts or (
            span > 0 and value.content in (len(years), span, span + 1)
        )

    def _is_calculation(self, sides: list[Side]) -> bool:
        """By itself, `5-7` is a range, `4/5` a rating, and a number only a number."""
        node = sides[0].node
        if len(sides) > 1 or sides[0].link:
            return any(side.node.is_compound for side in sides)
        return node.is_compound and (len(node.leaves) > 2 or bool(_operator().search(node.written(self._seen.text))))

    def _follow(self, sides: list[Side]) -> None:
        grounded = [side for side in sides if side.node.is_compound and self._operands.ground(side.node)]
        for before, side in pairwise(sides):
            if before.node.is_compound and side.node.value:
                self._judge(before, side, side.link, before in grounded)
            elif before is sides[0] and before.node.value and side.node.is_compound:
                # What comes first is as often a name as a result, as in "Tier 1 = 5 + 3", unless it is an amount.
                is_result = before.node.value.kind == "money" and side.link != "→"
                self._judge(side, before, "(" if is_result else "→", side in grounded)

    def _judge(self, working: Side, result: Side, link: str, is_grounded: bool) -> None:
        stated = result.node.value
        assert stated is not None
        calculation = Calculation(working.node, self._operands.known)
        if is_right(self._seen.text, stated, calculation, link):
            self._mistakes.pop(stated.start, None)
            if is_grounded and self._derived != "none":
                self._right.add(stated.start)
            return
        is_proof = link != "→" and working.is_whole and result.is_whole
        if is_proof and (right := right_result(self._seen.text, stated, calculation)):
            self._mistakes[stated.start] = right
