"""`totals`: the amounts add up."""

import builtins
from decimal import Decimal, localcontext
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import PASSED, Finding, Outcome, Quote, show
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.values.leaf import amount_of, parse_value
from aiqg_plus.values.units import units_agree

Amount = tuple[str, Any, Decimal]
"""A place in the output, what is written there, and its value."""

_SHOWN = 12
# Enough for the sum of any two floats to be exact.
_PRECISION = 700


def _validate(setup: Setup, options: Any) -> None:
    if not options.equals.path.is_singular:
        raise GateError("equals must lead to one amount", "use a path without a wildcard", keys=("equals",))


@check(validate=_validate)
def totals(
    record: Record,
    *,
    sum: Annotated[list[FieldPath], Meta(min_length=1), doc("The amounts to add: numbers, or texts such as `$1,200`.")],
    equals: Annotated[FieldPath, doc("Where the total stands.")],
    tolerance: Annotated[float, Meta(ge=0), doc("How far the total may be from the sum.")] = 0,
) -> Outcome:
    """The amounts add up to the stated total, in decimal arithmetic."""
    findings: list[Finding] = []
    amounts = [amount for field in sum for amount in _amounts(record, field, "sum", findings)]
    stated = _amounts(record, equals, "equals", findings)
    if findings or not stated:
        return Outcome(findings)
    where, written, total = stated[0]
    if mixed := _mixed_units(record, [*stated, *amounts]):
        return Outcome([mixed])
    with localcontext(prec=_PRECISION):
        added = builtins.sum((amount for _, _, amount in amounts), Decimal(0))
        off = total - added
    if off.copy_abs() <= Decimal(str(tolerance)):
        if not record.explain:
            return PASSED
        return Outcome(
            notes=[Finding("total", f"{show(written)} agrees with {_working(amounts, added)}", where, "equals")]
        )
    message = (
        f"{show(written)} is stated, but the amounts come to {added:f}: {abs(off):f} too {'high' if off > 0 else 'low'}"
    )
    working = Quote.whole(_working(amounts, added), "the amounts")
    return Outcome([Finding("mismatch", message, where, "equals", Quote.whole(written), expected=working)])


def _amounts(record: Record, field: FieldPath, option: str, findings: list[Finding]) -> list[Amount]:
    """The amounts at a path, each item of a list in `sum` too. Whatever is no amount is a finding."""
    amounts = []
    for where, value in record.present(field, findings, option):
        is_list = option == "sum" and isinstance(value, list) and value and not isinstance(value[0], dict)
        for at, leaf in leaves(value, where) if is_list else [(where, value)]:
            amount = amount_of(leaf, record.setup.locale)
            if amount is None:
                findings.append(Finding("not_amount", f"{show(leaf)} is not an amount", at, option, Quote.whole(leaf)))
            else:
                amounts.append((at, leaf, amount))
    return amounts


def _mixed_units(record: Record, amounts: list[Amount]) -> Finding | None:
    """A finding if two amounts state different currencies or units."""
    first_with: dict[str, str] = {}
    for where, written, _ in amounts:
        value = parse_value(written, record.setup.locale) if isinstance(written, str) else None
        if value and value.unit and value.unit not in first_with:
            for unit, other in first_with.items():
                if not units_agree(unit, value.unit):
                    message = f"{show(written)} is in another currency or unit than {show(other)}"
                    return Finding("mixed_units", message, where, "sum", Quote.whole(written))
            first_with[value.unit] = written
    return None


def _working(amounts: list[Amount], added: Decimal) -> str:
    terms = [f"{amount:f}" for _, _, amount in amounts[:_SHOWN]] + ["…"] * (len(amounts) > _SHOWN)
    return f"{' + '.join(terms).replace('+ -', '- ') or '0'} = {added:f}"
