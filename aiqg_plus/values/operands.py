"""Which numbers of an output's calculations are grounded, and the results that are known from there on."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice

from msgspec.structs import replace

from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.calculation import Calculation, Operand
from aiqg_plus.values.expressions import Node
from aiqg_plus.values.matching import rounding_range, rounds_to
from aiqg_plus.values.rates import periods_in
from aiqg_plus.values.right_result import SLIP
from aiqg_plus.values.scales import at_scale
from aiqg_plus.values.value import NUMERIC, Value

_SCALES = (10**6, 10**3, 10**9)
_FACTORS = frozenset((100, 360, 365, 1000, 10**4, 10**6, 10**9))
_IN_PERIOD = {
    "year": (12, 52, 4), "quarter": (4, 3), "month": (12, 30), "week": (7, 52), "day": (7, 24, 30), "hour": (24, 60),
    "minute": (60,), "second": (60, 3600),
}  # fmt: skip
_MOST_RESULTS = 200
"""How many calculations back a result is still known, which keeps the time linear."""
_LONGEST_PART = 60

_year = lazy_pattern(r"(?<![\w$€£.,])(?:19|20)[0-9]{2}(?![0-9]|[.,][0-9])")


class Operands:
    """`text` has no markup. Unless `may_derive`, only the source's own numbers are grounded."""

    def __init__(self, text: str, asked: str, is_grounded: Callable[[Value], object], may_derive: bool) -> None:
        self._text = text
        self._asked = asked
        self._is_grounded = is_grounded
        self._may_derive = may_derive
        self.known: dict[int, Operand] = {}
        """By the start of its value, each operand that is the source's or an earlier result."""
        self.values: dict[int, Value] = {}
        """Likewise, those values and the constants."""
        self.term_counts: set[int] = set()
        """How many terms each sum has, which an average divides by."""
        self._constants: set[Decimal] = set()
        self._results: dict[str, Calculation] = {}
        """The calculations over grounded values, by how they are written."""

    def has_constant(self, number: Decimal) -> bool:
        return number in self._constants or (bool(self._results) and number in _FACTORS)

    def ground(self, node: Node, parent: Node | None = None) -> bool:
        """Whether all its numbers are grounded. If so, what it comes to is too."""
        if node.value:
            if is_constant := self._is_constant(node, parent):
                self._constants.update(one.content for one in (node.value, *node.value.terms))
            is_grounded = self._ground_operand(node.value) or is_constant
            if is_constant and node.value.content in self.term_counts:
                self.known[node.value.start] = Operand(is_count=True)
            if is_grounded:
                self.values[node.value.start] = node.value
        else:
            sides = [self.ground(side, node) for side in (node.left, node.right) if side]
            is_grounded = all(sides)
            if node.operator == "+":
                self.term_counts.add(_terms(node))
        is_partial = parent and parent.operator == node.operator and node.end - node.start > _LONGEST_PART
        if is_grounded and node.is_compound and not is_partial:
            self._results.pop(node.written(self._text), None)
            self._results[node.written(self._text)] = Calculation(node, self.known)
        return is_grounded

    def _ground_operand(self, value: Value) -> bool:
        """In a calculation a number may lack its sign or its scale, and 1.08 may stand for 8% more."""
        if inner := value.terms or (value.parts if "/" in value.text else ()):
            is_worked_out = all(self._ground_operand(term) or term.content in _FACTORS for term in inner)
            return (is_worked_out and self._may_derive) or bool(self._is_grounded(value))
        earlier = self.result_for(value, SLIP) if self._may_derive else None
        either = replace(value, comparator="", also=(*value.also, replace(value, content=-value.content, also=())))
        scale = next((scale for scale in _SCALES if value.scale == 1 and self._is_scaled(either, scale)), 1)
        change = replace(value, kind="percent", unit="%", content=abs(value.content - 1) * 100, text="%", also=())
        is_factor = value.kind == "number" and 0 < value.content < 2 and value.content != 1
        if earlier or scale > 1 or self._is_grounded(either) or (is_factor and self._is_grounded(change)):
            self.known[value.start] = earlier if earlier and scale == 1 else Operand(scale)
            return True
        return False

    def _is_scaled(self, value: Value, scale: int) -> bool:
        if value.kind not in ("number", "money"):
            return False
        first, *others = (at_scale(one, scale) for one in value.readings if one.kind == value.kind)
        # A factor of 0.2 is no rounding of the source's 177.
        first = first if len(value.content.as_tuple().digits) > 1 else replace(first, step=None)
        return bool(self._is_grounded(replace(first, text=f"{first.content:f}", also=tuple(others))))

    def _is_constant(self, node: Node, parent: Node | None) -> bool:
        """The 100 of a percentage, the 12 months of a year, the 2 of an average, the 1 of `1 + r`, an exponent."""
        assert node.value is not None
        if parent is None or node.value.kind == "money" or not self._may_derive or node.has_words:
            return False
        number, other = node.value.content, parent.left if node is parent.right else parent.right
        if parent.operator in "+-":
            return number == 1 or (number == 100 and node.value.kind == "percent")
        if parent.operator == "^":
            return node is parent.right
        terms = _terms(other) if other else 1
        is_half_year = number == 2 and "year" in self._periods
        if parent.operator == "/" and node is parent.right and (number in self.term_counts or is_half_year):
            return True
        if terms > 1 and number in (terms, 1 / Decimal(terms)):
            return True
        if number == self._year_count > 1:
            return True
        return number in _FACTORS or any(number in _IN_PERIOD.get(period, ()) for period in self._periods)

    @lazy
    def _year_count(self) -> int:
        """An amount for each of 2029, 2030 and 2031 is taken three times."""
        return len(set(_year().findall(self._text)))

    @lazy
    def _periods(self) -> set[str]:
        return periods_in(f"{self._text} {self._asked}")

    def result_for(self, value: Value, slip: Decimal = Decimal(0)) -> Operand | None:
        """The unrounded result that a value states, a quotient within `slip`. Prose may drop the sign of a fall."""
        ranges = [rounding_range(reading) for reading in value.readings if reading.kind in NUMERIC]
        for calculation in self._latest:
            for result in calculation.results_for(value):
                is_stated = any(low <= result <= high or low <= abs(result) <= high for low, high in ranges)
                is_near = slip and abs(result - value.content) <= abs(result) * slip and calculation.divides
                if (is_stated or is_near) and value not in calculation.values:
                    return Operand(calculation.scale if value.scale == 1 else 1, result)
        return None

    @property
    def has_quotient(self) -> bool:
        return any(calculation.divides for calculation in self._latest)

    def is_rate_of_change(self, percent: Value) -> bool:
        """A factor of 1.31 is 31% more. Where nothing is divided, a difference may be given as a share of a term."""
        if percent.unit != "%":
            return False
        may_be_share = not self.has_quotient
        for calculation in self._latest:
            node, values = calculation.node, calculation.values
            results = calculation.results_for(replace(percent, kind="number", unit=""))
            shares = [result - 1 for result in results if node.operator in ("/", "^") and 1 < result < 2]
            if may_be_share and node.operator == "-" and len(values) == 2:
                difference = values[0].content - values[1].content
                shares += (difference / abs(value.content) for value in values if value.content)
            if any(rounds_to(one * 100, percent) for share in shares for one in (share, abs(share))):
                return True
        return False

    @property
    def _latest(self) -> Iterator[Calculation]:
        return islice(reversed(self._results.values()), _MOST_RESULTS)


def _terms(node: Node) -> int:
    return _terms(node.left) + 1 if node.left and node.operator in ("+", "-") else 1
