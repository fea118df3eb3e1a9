"""What a shown calculation comes to, in each way that its writer may have meant it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal, DecimalException
from functools import partial
from operator import add, mul, sub, truediv

from msgspec import Struct

from aiqg_plus.text.lazy import lazy
from aiqg_plus.values.conversions import convert
from aiqg_plus.values.expressions import Node
from aiqg_plus.values.units import HUNDREDTHS, units_agree
from aiqg_plus.values.value import Value

_OPERATIONS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {"+": add, "-": sub, "×": mul, "/": truediv, "^": pow}
_SHARES = {"%": 100, "bp": 10_000}
_STEPS_OF_SCALE = (10**3, 10**6, 10**9)
_LARGEST_EXPONENT = 1000
_LARGEST = Decimal("1e200")


class Operand(Struct, frozen=True):
    """What is known of a number in a calculation."""

    scale: int = 1
    """The scale that the source has it with, where the calculation leaves that out."""
    exact: Decimal | None = None
    """The earlier result that it is rounded from."""
    is_count: bool = False
    """It counts the terms of a sum, as an average's divisor does."""


class Calculation:
    """`operands` go by the start of their values."""

    def __init__(self, node: Node, operands: Mapping[int, Operand]) -> None:
        self.node = node
        self.values = [leaf.value for leaf in node.leaves if leaf.value]
        self._operands = {value.start: operands.get(value.start, Operand()) for value in self.values}
        self._by_unit: dict[tuple[str, int], list[Decimal]] = {}
        self._operators = {part.operator for part in node.walk()} - {""}

    @property
    def divides(self) -> bool:
        return "/" in self._operators or "^" in self._operators or any(value.terms for value in self.values)

    @lazy
    def scale(self) -> int:
        """The scale that a sum or a multiple of figures leaves out, as they do."""
        return max(operand.scale for operand in self._operands.values())

    def results_for(self, stated: Value) -> list[Decimal]:
        """What the `content` of a value would have to be for it to state the result."""
        key = (stated.unit, stated.scale)
        if key not in self._by_unit:
            self._by_unit[key] = list(self._in_unit_of(stated))
        return self._by_unit[key]

    def _in_unit_of(self, stated: Value) -> Iterator[Decimal]:
        if not self._may_give(stated):
            return
        for unit in {stated.unit, *(per for value in self.values for per in value.per)} - {"", *_SHARES}:
            if any(value.unit != unit and convert(value.content, value.unit, unit) for value in self.values):
                yield from self._evaluate(partial(_in_unit, unit))
        for factor in self._factors(stated):
            yield from (result * factor for result in self._results)
        if stated.scale > 1:
            yield from self._rescaled(stated.scale)

    def _rescaled(self, scale: int) -> list[Decimal]:
        """`$8,738 million / 1,000` is the same amount, in billions."""
        left, right = self.node.left, self.node.right
        if self.node.operator not in ("×", "/") or not (left and right and right.value):
            return []
        if right.value.unit or right.value.content not in _STEPS_OF_SCALE:
            return []
        amounts = Calculation(left, self._operands)._results
        # The source may have the scale that the figure leaves out.
        figures = self._evaluate(lambda value: _as_written(value) / value.scale)
        return [figure * scale for figure in figures if figure * scale in amounts]

    def _may_give(self, stated: Value) -> bool:
        """A sum of dollars is no number of days, nor of euros."""
        units = {value.unit for value in self.values} - {"", "%"}
        if not units or stated.kind in ("number", "percent") or not self._operators <= {"+", "-"}:
            return True
        return any(units_agree(unit, stated.unit) or convert(Decimal(1), unit, stated.unit) for unit in units) or bool(
            HUNDREDTHS.keys() & {*units, stated.unit}
        )

    def _factors(self, stated: Value) -> list[int]:
        of_shares = any(value.unit in _SHARES for value in self.values)
        if stated.unit in _SHARES:
            # The calculation may have made a percentage already, or have been of percentages without their signs.
            is_times_100 = any(_is_hundred(part.left) or _is_hundred(part.right) for part in self._products)
            is_ratio = any(map(self._is_ratio, self.node.walk()))
            in_points = [] if (of_shares or is_ratio) and not is_times_100 else [_SHARES[stated.unit] // 100]
            return [*in_points, *[_SHARES[stated.unit]] * (not is_times_100), *[1] * (stated.unit == "bp")]
        is_points = of_shares and not stated.unit and self._operators <= {"+", "-"}
        in_percent = not stated.unit and any(value.unit == "%" and value.content == 100 for value in self.values)
        return [1, 100] if is_points or in_percent or stated.unit in HUNDREDTHS else [1]

    def _is_ratio(self, node: Node) -> bool:
        """Whether it divides by more than the count of an average's terms."""
        if node.value:
            return "/" in node.value.text or bool(node.value.terms)
        divisor = node.right.value if node.right else None
        if node.operator != "/" or not (node.left and divisor):
            return node.operator == "/"
        return not (self._operands[divisor.start].is_count or divisor.content == len(node.left.leaves) > 1)

    @property
    def _products(self) -> Iterator[Node]:
        return (part for part in self.node.walk() if part.operator == "×")

    @lazy
    def _results(self) -> list[Decimal]:
        """As written; from unrounded results; with the source's scales; and in bare figures, at any of those scales."""
        scales = {max(value.scale, self._operands[value.start].scale) for value in self.values}
        results = [*self._evaluate(_as_written), *self._evaluate(self._unrounded), *self._evaluate(self._as_in_source)]
        figures = self._evaluate(lambda value: _as_written(value) / value.scale)
        if len(scales - {1}) == 1 or all(value.scale == 1 for value in self.values):
            results += (figure * scale for figure in figures for scale in sorted({1, *scales}))
        return list(dict.fromkeys(results))

    def _unrounded(self, value: Value) -> Decimal:
        exact = self._operands[value.start].exact
        return _as_written(value) * (abs(exact / value.content) if exact and value.content else 1)

    def _as_in_source(self, value: Value) -> Decimal:
        return _as_written(value) * self._operands[value.start].scale

    def _evaluate(self, number_of: Callable[[Value], Decimal]) -> list[Decimal]:
        """The result, and another where an amount in brackets may be negative."""

        def in_accounts(value: Value) -> Decimal:
            return -number_of(value) if "(" in value.text else number_of(value)

        ways = [in_accounts, number_of] if any("(" in value.text for value in self.values) else [number_of]
        results = []
        for way in ways:
            with suppress(DecimalException):
                results.append(_result(self.node, way))
        return [result for result in results if result.is_finite() and abs(result) < _LARGEST]


def _as_written(value: Value) -> Decimal:
    number: Decimal = value.content / _SHARES.get(value.unit, 100 if value.unit in HUNDREDTHS else 1)
    return number


def _in_unit(unit: str, value: Value) -> Decimal:
    return convert(value.content, value.unit, unit) or _as_written(value)


def _result(node: Node, number_of: Callable[[Value], Decimal]) -> Decimal:
    if node.value:
        return number_of(node.value)
    assert node.right is not None
    left, right = _result(node.left, number_of) if node.left else Decimal(0), _result(node.right, number_of)
    # "$80 - 15%" takes a share of the amount off it.
    if node.operator in "+-" and node.left and _is_share(node.right) and abs(left) > 1 and not _is_share(node.left):
        right *= left
    if node.operator == "^" and abs(right) > _LARGEST_EXPONENT:
        raise DecimalException
    return _OPERATIONS[node.operator](left, right)


def _is_share(node: Node) -> bool:
    return all(leaf.value and leaf.value.unit in _SHARES for leaf in node.leaves)


def _is_hundred(node: Node | None) -> bool:
    return bool(node and node.value and node.value.content == 100 and not node.value.unit)
