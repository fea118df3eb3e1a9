"""The equations of a text, followed in order: the results that are right, and those that are wrong."""

from bisect import bisect_right
from decimal import Decimal
from itertools import pairwise, permutations

from msgspec.structs import replace

from aiqg_plus.text.languages import any_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import Edited
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.calculation import Calculation
from aiqg_plus.values.compare import matches
from aiqg_plus.values.conversions import convert
from aiqg_plus.values.expressions import Side, equations
from aiqg_plus.values.matching import rounds_to
from aiqg_plus.values.operands import Operands
from aiqg_plus.values.right_result import is_right, right_result
from aiqg_plus.values.value import Value

_MOST_RESTATED = 8

_operator = lazy_pattern(r"[+×x*÷−⁄⟮]| / |% [^\W\d]")
_before_parity = lazy_pattern(rf"(?:[0-9] ?: ?|\b{any_of('digits.ranges', 'units.each', 'units.per')} )\Z")


class Equations:
    """`numbers` are the values of `seen.text`. The methods take a value of the text as it is written."""

    def __init__(self, seen: Edited, numbers: list[Value], operands: Operands, may_derive: bool) -> None:
        self._seen = seen
        self._numbers = numbers
        self._operands = operands
        self._may_derive = may_derive
        self._right: dict[int, Value] = {}
        self._mistakes: dict[int, str] = {}
        """Both go by where a result begins when the markup is gone."""
        shown = list(filter(self._is_calculation, equations(seen.text, numbers)))
        # An answer may use a result before it shows where that comes from.
        for sides in shown * 2:
            self._follow(sides)

    def mistake(self, value: Value) -> str | None:
        return self._mistakes.get(self._start_of(value))

    def explain(self, value: Value) -> bool:
        """Whether a value is an operand, a constant or a right result."""
        start = self._start_of(value)
        if start in self._right or start in self._operands.values or self._repeats_operand(value):
            return True
        if not self._may_derive:
            return False
        # The formula in words, and remarks on it, have the calculation's constants too.
        is_bare = value.kind == "number" or (value.kind == "percent" and value.content == 100)
        if is_bare and self._operands.has_constant(value.content):
            return True
        # "The three-year average" follows a sum of three figures.
        counts_terms = value.unit == "year" and value.content in self._operands.term_counts
        if counts_terms or self._operands.result_for(value) is not None:
            return True
        return self._is_parity(value, start) or self._restates_result(value)

    def _is_parity(self, value: Value, start: int) -> bool:
        """The 1 that a ratio is compared with: `above 1`, `1.7 to 1`, `for every $1`."""
        if value.content != 1 or value.kind not in ("number", "money") or not self._operands.has_quotient:
            return False
        return bool(value.comparator or _before_parity().search(self._seen.text, max(0, start - 12), max(0, start)))

    def _restates_result(self, value: Value) -> bool:
        """A result again, as a bare figure, as a rate of change, or as the points between two percentages."""
        results = list(self._right.values())[-_MOST_RESTATED:]
        if any((result.content, result.unit) == (value.content, value.unit) for result in results):
            return True
        if value.kind == "number":
            return any(rounds_to(one.content / one.scale, value) for one in results)
        if value.unit not in ("%", "bp"):
            return False
        percentages = [convert(result.content, "%", value.unit) for result in results if result.unit == "%"]
        points = (one - other for one, other in permutations(filter(None, percentages), 2))
        return any(rounds_to(one, value) for one in points) or self._operands.is_rate_of_change(value)

    @lazy
    def _starts(self) -> list[int]:
        return [self._seen.span(value.start, value.end)[0] for value in self._numbers]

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
            elif before in grounded and ":" in side.node.written(self._seen.text):
                self._judge_ratio(before, side)
            elif before is sides[0] and before.node.value and side.node.is_compound:
                # What comes first is as often a name as a result, as in "Tier 1 = 5 + 3", unless it is an amount.
                is_result = before.node.value.kind == "money" and side.link != "→"
                self._judge(side, before, "(" if is_result else "→", side in grounded)

    def _judge_ratio(self, working: Side, ratio: Side) -> None:
        """`40:25 = 8:5`, or `1.6:1`."""
        terms = [leaf.value for leaf in ratio.node.leaves if leaf.value]
        if len(terms) != 2 or not terms[1].content or not self._may_derive:
            return
        stated = replace(terms[0], content=terms[0].content / terms[1].content)
        if is_right(self._seen.text, stated, Calculation(working.node, self._operands.known), "="):
            self._right |= {term.start: term for term in terms}

    def _judge(self, working: Side, result: Side, link: str, is_grounded: bool) -> None:
        stated = result.node.value
        assert stated is not None
        calculation = Calculation(working.node, self._operands.known)
        if is_right(self._seen.text, stated, calculation, link):
            self._mistakes.pop(stated.start, None)
            if is_grounded and self._may_derive:
                self._right[stated.start] = stated
            return
        is_proof = link != "→" and working.is_whole and result.is_whole
        if is_proof and (right := right_result(self._seen.text, stated, calculation)):
            self._mistakes[stated.start] = right
