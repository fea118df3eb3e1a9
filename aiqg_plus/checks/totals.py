"""`totals`: the amounts add up."""

import builtins
import re
from decimal import Decimal, localcontext
from math import prod
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, PASSED, Figure, Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.base.paths import Match
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.tolerance import Tolerance
from aiqg_plus.values.leaf import amount_of, parse_value
from aiqg_plus.values.units import kind_of, units_agree

Paths = Annotated[list[FieldPath], Meta(min_length=1)]

_SHOWN = 12
# Enough for the sum of any two floats to be exact.
_PRECISION = 700
# After a round number, `Cr` is a crore.
_SIDE = re.compile(r"(?<![^\W\d])(?:CR|DR|[Dd]r|(?<=[.,]\d\d) ?[Cc]r)\b\.?")


class Amount(Struct):
    where: str
    written: Any
    value: Decimal
    unit: str = ""
    side: str = ""
    """`CR` or `DR`, which gives it its sign."""

    def signed(self, positive_side: str, unmarked: int = 1) -> Decimal:
        if not self.side:
            return self.value * unmarked
        return abs(self.value) if self.side == positive_side else -abs(self.value)


class Formula(Struct):
    """The product of the factors, plus the terms, less the deductions."""

    factors: list[Amount]
    terms: list[Amount]
    deductions: list[Amount]
    stated: Amount

    def positive_sides(self) -> tuple[str, ...]:
        """A credit adds to a bank account and takes from a bill. Unless the amounts tell which, either may hold."""
        marked = [amount for amount in (*self.terms, *self.deductions, self.stated) if amount.side]
        is_in_credit = self.stated.side and self.terms and self.terms[0].side
        return ("CR",) if is_in_credit or all(amount.side == "DR" for amount in marked) else ("DR", "CR")

    def parts(self, positive_side: str) -> list[Decimal]:
        terms = [amount.signed(positive_side) for amount in self.terms]
        return terms + [amount.signed(positive_side, -1) for amount in self.deductions]

    def multiplied(self) -> list[Decimal]:
        return [amount.value / 100 if amount.unit == "%" else amount.value for amount in self.factors]

    def result(self, positive_side: str) -> Decimal:
        return builtins.sum(self.parts(positive_side), Decimal(prod(self.multiplied()) if self.factors else 0))

    def rounding(self) -> Decimal:
        """A product may be rounded to the decimals of the stated amount, if that leaves it at least two."""
        return (
            Decimal(5).scaleb(min(int(self.stated.value.as_tuple().exponent), -2) - 1) if self.factors else Decimal(0)
        )

    def shown(self, positive_side: str) -> str:
        parts = [" × ".join(f"{factor:f}" for factor in self.multiplied()[:_SHOWN])] if self.factors else []
        parts += [f"{part:f}" for part in self.parts(positive_side)]
        parts[_SHOWN:] = ["…"] * (len(parts) > _SHOWN)
        return f"{' + '.join(parts).replace('+ -', '- ') or '0'} = {self.result(positive_side):f}"


def _validate(setup: Setup, options: Any) -> None:
    if not (options.sum or options.product):
        raise GateError("totals has nothing to add or multiply", "give it sum or product")
    if not options.equals.path.is_singular:
        raise GateError("equals must lead to one amount", "use a path without a wildcard", keys=("equals",))
    operands = [*(options.sum or ()), *(options.minus or ()), *(options.product or ())]
    if [field.text for field in operands] == [options.equals.text]:
        raise GateError("equals is the only amount, so it always holds", "name the amounts that make it up")


@check(validate=_validate)
def totals(
    record: Record,
    *,
    sum: Annotated[Paths | None, doc("The amounts to add: numbers, or texts such as `$1,200`.")] = None,
    minus: Annotated[Paths | None, doc("The amounts to subtract.")] = None,
    product: Annotated[Paths | None, doc("The amounts to multiply, before `sum` and `minus` apply.")] = None,
    equals: Annotated[FieldPath, doc("The path of the total.")],
    each: Annotated[
        FieldPath | None, doc("A list whose items are checked one by one. Paths start at the item.")
    ] = None,
    tolerance: Annotated[Tolerance | None, doc("How far the total may be off: `0.01`, or `1%`.")] = None,
    credit: Annotated[Literal["positive", "negative"] | None, doc("The sign of an amount marked `CR`.")] = None,
) -> Outcome:
    """The amounts add up to the stated total."""
    findings: list[Finding] = []
    notes: list[Finding] = []
    is_assumed = False
    for item in record.items(each, findings, "each") if each else [None]:
        reader = _Reader(record, item)
        parts = reader.amounts(product, "product"), reader.amounts(sum, "sum"), reader.amounts(minus, "minus")
        stated = reader.amounts([equals], "equals")
        findings += reader.findings
        if stated and not reader.findings:
            formula = Formula(*parts, stated[0])
            sides = ("CR" if credit == "positive" else "DR",) if credit else formula.positive_sides()
            is_assumed |= len(sides) > 1
            with localcontext(prec=_PRECISION):
                _judge(formula, tolerance, sides, findings, notes if record.explain else None)
    if is_assumed and not findings:
        return Outcome(notes=notes, figures=[Figure("outputs where the sign of CR was assumed")])
    return Outcome(findings, notes=notes) if findings or notes else PASSED


def _judge(
    formula: Formula,
    tolerance: Tolerance | None,
    sides: tuple[str, ...],
    findings: list[Finding],
    notes: list[Finding] | None,
) -> None:
    stated = formula.stated
    if mixed := _mixed_units(formula):
        findings.append(mixed)
        return
    side = min(sides, key=lambda side: abs(stated.signed(side) - formula.result(side))) if sides[1:] else sides[0]
    result = formula.result(side)
    off = stated.signed(side) - result
    if abs(off) <= (tolerance.around(result) if tolerance else formula.rounding()):
        if notes is not None:
            notes.append(
                Finding("total", f"{show(stated.written)} agrees with {formula.shown(side)}", stated.where, "equals")
            )
        return
    message = f"{show(stated.written)} is stated, but the amounts come to {result:f}: "
    message += f"{abs(off):f} too {'high' if off > 0 else 'low'}"
    finding = Finding("mismatch", message, stated.where, "equals", Quote.whole(stated.written))
    finding.expected = Quote.whole(formula.shown(side), "the amounts")
    finding.subject, finding.measure = spell(stated.written), float(abs(off))
    findings.append(finding)


class _Reader:
    """Reads the amounts of the output, or of one item of it. Whatever is no amount is a finding."""

    def __init__(self, record: Record, item: Match | None) -> None:
        self.record = record
        self.item = item
        self.findings: list[Finding] = []

    def amounts(self, fields: list[FieldPath] | None, option: str) -> list[Amount]:
        amounts: list[Amount] = []
        if not fields:
            return amounts
        for where, value in (match for field in fields for match in self._present(field, option)):
            is_list = option != "equals" and isinstance(value, list) and value and not isinstance(value[0], dict)
            for at, leaf in leaves(value, where) if is_list else [(where, value)]:
                if amount := self._amount(at, leaf):
                    amounts.append(amount)
                else:
                    message = f"{show(leaf)} is not an amount"
                    self.findings.append(
                        Finding("not_amount", message, at, option, Quote.whole(leaf), subject=spell(leaf))
                    )
        return amounts

    def _present(self, field: FieldPath, option: str) -> list[Match]:
        """A path that begins with `$.` starts at the output, even within `each`. An optional cell may be blank."""
        if self.item is None or field.text.startswith("$."):
            matches = self.record.present(field, self.findings, option)
        else:
            prefix, item = self.item
            matches = []
            for where, value in field.path.select(item):
                at = prefix if where == "$" else f"{prefix}.{where}".removeprefix("$.")
                if value is not MISSING and value is not None:
                    matches.append((at, value))
                    self.record.setup.optional_paths_seen.add(field.text)
                elif not field.path.optional:
                    self.findings.append(self.record.absent(at, value, option))
        return [match for match in matches if match[1] != ""] if field.path.optional else matches

    def _amount(self, where: str, leaf: Any) -> Amount | None:
        locale = self.record.setup.locale
        if not isinstance(leaf, str):
            number = amount_of(leaf, locale)
            return None if number is None else Amount(where, leaf, number)
        mark = _SIDE.search(leaf)
        text = leaf[: mark.start()] + leaf[mark.end() :] if mark else leaf
        number, value = amount_of(text, locale), parse_value(text, locale)
        if number is None or value is None:
            return None
        return Amount(where, leaf, number, value.unit, mark[0].strip(" .").upper() if mark else "")


def _mixed_units(formula: Formula) -> Finding | None:
    """A finding if two amounts state different currencies or units. Of the factors, only prices count."""
    prices = [amount for amount in formula.factors if amount.unit and kind_of(amount.unit) == "money"]
    first_with: dict[str, Amount] = {}
    for amount in (formula.stated, *prices, *formula.terms, *formula.deductions):
        if amount.unit and amount.unit not in first_with:
            for unit, other in first_with.items():
                if not units_agree(unit, amount.unit):
                    message = f"{show(amount.written)} is in another currency or unit than {show(other.written)}"
                    quote = Quote.whole(amount.written)
                    return Finding("mixed_units", message, amount.where, "sum", quote, subject=amount.written)
            first_with[amount.unit] = amount
    return None
