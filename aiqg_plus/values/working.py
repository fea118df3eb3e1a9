"""The working that an output shows: which of its numbers that explains, and which results are wrong."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from itertools import islice, pairwise
from typing import Literal

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import as_seen
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.calculation import Calculation, Operand
from aiqg_plus.values.compare import matches
from aiqg_plus.values.expressions import Node, Side, equations
from aiqg_plus.values.governing import at_scale
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import last_place, rounding_range, rounds_to
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.rates import periods_in
from aiqg_plus.values.reader import read_plain
from aiqg_plus.values.scales import declared_scales
from aiqg_plus.values.steps import one_step
from aiqg_plus.values.value import NUMERIC, Value, is_year, values_in

Derived = Literal["none", "shown", "simple"]

_SCALES = (10**6, 10**3, 10**9)
_FACTORS = frozenset((100, 360, 365, 1000, 10**4, 10**6, 10**9))
_IN_PERIOD = {
    "year": (12, 52, 4), "quarter": (4, 3), "month": (12, 30), "week": (7, 52), "day": (7, 24, 30), "hour": (24, 60),
    "minute": (60,), "second": (60, 3600),
}  # fmt: skip
# A quotient that was worked out by hand is often off in its fifth figure.
_SLIP = Decimal("0.0002")
_MOST_RESULTS = 200
"""How many calculations back a result is still known, which keeps the time linear."""
_LONGEST_PART = 60
_LONGEST_SENTENCE = 300
_MOST_OPERANDS = 4

_OPERATOR_WORDS = alternatives(table_of("digits.operators").keys() - words_of("digits.of_words"))
_may_calculate = lazy_pattern(rf"[=≈+×*·⋅÷/^−–⁄√]|[0-9%] ?[-x]|% \w| {_OPERATOR_WORDS} ")
_operator = lazy_pattern(r"[+×x*÷−⁄⟮]| / |% [^\W\d]")
_sentence_end = lazy_pattern(r"[.!?]\s|\n")
_numeral = lazy_pattern(r"[0-9](?:[0-9.,]*[0-9])?")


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
        self._operands: dict[int, Operand] = {}
        self._explained: dict[int, Value] = {}
        self._results: dict[str, Calculation] = {}
        """The calculations over grounded values, by how they are written."""
        self._constants: set[Decimal] = set()
        self._counts: set[int] = set()
        """How many terms each sum has, which an average divides by."""
        self._mistakes: dict[int, str] = {}
        self._seen = as_seen(text)
        if _may_calculate().search(self._seen.text):
            self._follow()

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
        operand = self._figures.get(value.content)
        if self._start_of(value) in self._explained or (operand and matches(value, operand)):
            return True
        if self._derived == "none":
            return False
        if self._result_for(value) or self._counts_years(value):
            return True
        # The formula in words, and remarks on it, have the calculation's constants too.
        is_factor = bool(self._results) and value.content in _FACTORS
        is_bare = value.kind == "number" or (value.kind == "percent" and value.content == 100)
        if is_bare and (is_factor or value.content in self._constants):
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
        stated = [value for value in self.values if self._is_grounded(value) or self._result_for(value)]
        return stated, self._given()

    def _start_of(self, value: Value) -> int:
        """Where a value of the text begins when the markup is gone."""
        if not (self._explained or self._mistakes):
            return -1
        at = bisect_right(self._starts, value.end - 1) - 1
        return self._numbers[at].start if at >= 0 else -1

    @lazy
    def _figures(self) -> dict[Decimal, Value]:
        """The operands, which prose may repeat: `$4,820` under `in millions` is right wherever the working has it."""
        return {value.content: value for start, value in self._explained.items() if start in self._operands}

    def _operands_in_words(self, result: Value) -> list[Value]:
        """The grounded values of a sentence such as `Subtracting 4,300 from 4,820 gives 520`."""
        lead = _sentence_end().split(self._text[max(0, result.start - _LONGEST_SENTENCE) : result.start])[-1]
        if words_of("digits.operations").isdisjoint(phrase_key(lead).split()):
            return []
        before = values_in(self.values, (result.start - len(lead), result.start))
        return [value for value in before[-_MOST_OPERANDS:] if self._is_grounded(value) or self._result_for(value)]

    def _counts_years(self, value: Value) -> bool:
        """`the three years` of a text that adds up three figures, or that names 2023, 2024 and 2025, or their span."""
        if value.unit != "year":
            return False
        years = {one.content for one in self._numbers if is_year(one)}
        span = max(years) - min(years) if years else 0
        return value.content in self._counts or (span > 0 and value.content in (len(years), span, span + 1))

    def _follow(self) -> None:
        shown = [sides for sides in equations(self._seen.text, self._numbers) if self._is_calculation(sides)]
        # An answer may use a result before it shows where that comes from.
        for sides in shown * 2:
            self._follow_equation(sides)

    def _is_calculation(self, sides: list[Side]) -> bool:
        """By itself, `5-7` is a range, `4/5` a rating, and a number only a number."""
        node = sides[0].node
        if len(sides) > 1 or sides[0].link:
            return any(_is_compound(side.node) for side in sides)
        return _is_compound(node) and (len(node.leaves) > 2 or bool(_operator().search(self._written(node))))

    def _written(self, node: Node) -> str:
        return self._seen.text[node.start : node.end]

    def _follow_equation(self, sides: list[Side]) -> None:
        for side in sides:
            if _is_compound(side.node):
                self._ground(side.node, None)
        for before, side in pairwise(sides):
            if _is_compound(before.node) and side.node.value:
                self._judge(before, side, side.link)
            elif before is sides[0] and before.node.value and _is_compound(side.node):
                self._judge(side, before, "(" if before.node.value.kind == "money" and side.link != "→" else "→")

    def _ground(self, node: Node, parent: Node | None) -> bool:
        """Whether all its numbers are grounded. If so, what it comes to is too."""
        if node.value:
            if is_constant := self._is_constant(node, parent):
                self._constants.add(node.value.content)
            is_grounded = self._ground_operand(node.value) or is_constant
            if is_grounded:
                self._explained[node.value.start] = node.value
        else:
            sides = [self._ground(side, node) for side in (node.left, node.right) if side]
            is_grounded = all(sides)
            if node.operator == "+":
                self._counts.add(_terms(node))
        is_partial = parent and parent.operator == node.operator and node.end - node.start > _LONGEST_PART
        if is_grounded and _is_compound(node) and not is_partial:
            self._results.pop(self._written(node), None)
            self._results[self._written(node)] = Calculation(node, self._operands)
        return is_grounded

    def _ground_operand(self, value: Value) -> bool:
        """In a calculation a number may lack its sign or its scale, and 1.08 may stand for 8% more."""
        if inner := value.terms or (value.parts if "/" in value.text else ()):
            is_worked_out = all(self._ground_operand(term) or term.content in _FACTORS for term in inner)
            return (is_worked_out and self._derived != "none") or bool(self._is_grounded(value))
        earlier = self._result_for(value) if self._derived != "none" else None
        either = replace(value, comparator="", also=(*value.also, replace(value, content=-value.content, also=())))
        scale = next((scale for scale in _SCALES if value.scale == 1 and self._is_scaled(either, scale)), 1)
        change = replace(value, kind="percent", unit="%", content=abs(value.content - 1) * 100, text="%", also=())
        is_factor = value.kind == "number" and 0 < value.content < 2 and value.content != 1
        if earlier or scale > 1 or self._is_grounded(either) or (is_factor and self._is_grounded(change)):
            self._operands[value.start] = earlier if earlier and scale == 1 else Operand(scale)
            return True
        return False

    def _is_scaled(self, value: Value, scale: int) -> bool:
        if value.kind not in ("number", "money"):
            return False
        first, *others = (at_scale(one, scale) for one in value.readings if one.kind == value.kind)
        return bool(self._is_grounded(replace(first, text=f"{first.content:f}", also=tuple(others))))

    def _is_constant(self, node: Node, parent: Node | None) -> bool:
        """The 100 of a percentage, the 12 months of a year, the 2 of an average, the 1 of `1 + r`, an exponent."""
        assert node.value is not None
        if parent is None or node.value.kind == "money" or self._derived == "none":
            return False
        number, other = node.value.content, parent.left if node is parent.right else parent.right
        if parent.operator in "+-":
            return number == 1 or (number == 100 and node.value.kind == "percent")
        if parent.operator == "^":
            return node is parent.right
        terms = _terms(other) if other else 1
        if parent.operator == "/" and node is parent.right and number in self._counts:
            return True
        if terms > 1 and number in (terms, 1 / Decimal(terms)):
            return True
        return number in _FACTORS or any(number in _IN_PERIOD.get(period, ()) for period in self._periods)

    @lazy
    def _periods(self) -> set[str]:
        return periods_in(f"{self._seen.text} {self._asked}")

    def _result_for(self, value: Value) -> Operand | None:
        """The unrounded result that a value states. Prose may give a fall without its sign."""
        ranges = [rounding_range(reading) for reading in value.readings if reading.kind in NUMERIC]
        for calculation in islice(reversed(self._results.values()), _MOST_RESULTS):
            for result in calculation.results_for(value):
                is_stated = any(low <= result <= high or low <= abs(result) <= high for low, high in ranges)
                if is_stated and value not in calculation.values:
                    return Operand(calculation.scale if value.scale == 1 else 1, result)
        return None

    def _judge(self, working: Side, result: Side, link: str) -> None:
        stated = result.node.value
        assert stated is not None
        calculation = Calculation(working.node, self._operands)
        results = calculation.results_for(stated)
        is_named = bool(re.match(r" [^\W\d]", self._seen.text[stated.end : stated.end + 2])) or link == "("
        unsigned = map(abs, results if is_named else ())
        if any(_is_result(stated, one, calculation, link == "≈") for one in (*results, *unsigned)):
            if self._written(working.node) in self._results and self._derived != "none":
                self._explained[stated.start] = stated
        elif results and link != "→" and working.is_whole and result.is_whole and self._is_plain(working.node, stated):
            right = min(results, key=lambda one: abs(one - stated.content))
            self._mistakes[stated.start] = _written_like(stated, right)

    def _is_plain(self, node: Node, result: Value) -> bool:
        """Whether it is surely arithmetic, unlike `2 adults + 1 child = $45`, `18-25 = 40%` or `2025 - 2024 = $520`."""
        values = [leaf.value for leaf in node.leaves if leaf.value]
        if result.scale > 1 and all(one.scale == self._operands.get(one.start, Operand()).scale == 1 for one in values):
            return False
        if any(map(is_year, values)) or (node.value and "/" in node.value.text and result.unit not in ("", "%")):
            return False
        is_rising = len(values) == 2 and 0 <= values[0].content < values[1].content
        if node.operator == "-" and is_rising and "−" not in self._written(node) and result.content > 0:
            return False
        has_counts = any(leaf.has_words and leaf.value and not leaf.value.unit for leaf in node.leaves)
        if result.kind == "money" and all(value.kind != "money" for value in values):
            return not (has_counts or any(value.kind == "quantity" for value in values))
        return not (has_counts and node.operator in ("+", "-"))


def _terms(node: Node) -> int:
    return _terms(node.left) + 1 if node.left and node.operator in ("+", "-") else 1


def _is_compound(node: Node) -> bool:
    """Whether there is something to work out, which a fraction has too."""
    if node.value:
        return bool(node.value.terms) or (len(node.value.parts) == 2 and "/" in node.value.text)
    return node.left is not None or (node.right is not None and _is_compound(node.right))


def _is_result(stated: Value, result: Decimal, calculation: Calculation, is_rough: bool) -> bool:
    """Right after its calculation, a quotient may also be cut short, or rounded up to a whole number."""
    if any(rounds_to(result, replace(one, bound="about" if is_rough else ""), True) for one in stated.readings):
        return True
    if not calculation.divides:
        return False
    place = last_place(stated)
    roundings = (ROUND_DOWN, ROUND_UP) if place == 1 and stated.kind in ("number", "quantity") else (ROUND_DOWN,)
    is_cut = any((result / place).to_integral_value(rounding) * place == stated.content for rounding in roundings)
    return is_cut or (bool(result % place) and abs(result - stated.content) <= abs(result) * _SLIP)


def _written_like(stated: Value, result: Decimal) -> str:
    figure = result / stated.scale
    places = max(-int(stated.content.as_tuple().exponent), 0 if figure == round(figure, 0) else 2)
    digits = f"{abs(figure):,.{min(places, 6)}f}"
    return "-" * (figure < 0) + _numeral().sub(digits, stated.text.lstrip("-−–"), count=1)
