from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Count, CountKey, Finding, Outcome, Quote, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import OptionType, RowPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.text.normalize import has_unspaced, words


class Limit(OptionType):
    """A number, or an amount with its unit, such as `800 ms`."""

    schema: ClassVar[dict[str, Any]] = {"type": ["number", "string"]}

    def __init__(self, amount: float, unit: str = "", written: str = "") -> None:
        self.amount = amount
        self.unit = unit
        self.written = written or f"{amount:.15g}"

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        if type(value) in (int, float):
            return cls(value)
        if quantity := _quantity(value, setup):
            return cls(float(quantity[0]), quantity[1], value)
        raise GateError(f"a bound cannot be {show(value)}", "write a number, or an amount such as 800 ms")


def _validate(setup: Setup, options: Any) -> None:
    if not options.max and not options.p95 and options.max_words is None:
        raise GateError("limits has no bound, so nothing would be checked", "give it max, p95 or max_words")


def _conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    measured: Counter[str] = Counter()
    over: dict[str, Count] = {}
    for count in counts:
        path, side = count.key
        measured[path] += count.times
        if side == "over":
            over[path] = count
    findings = [
        Finding(
            "p95",
            f"{field.text} is over {bound.written} in {slow.times:,} of {measured[field.text]:,} outputs, "
            f"and at most 5% may be; the first is {slow.first_id}",
            field.text,
            "p95",
            measure=slow.times / measured[field.text],
        )
        for field, bound in (options.p95 or {}).items()
        if (slow := over.get(field.text)) and slow.times * 20 > measured[field.text]
    ]
    return Outcome(findings) if options.p95 else None


@check(validate=_validate, conclude=_conclude)
def limits(
    record: Record,
    *,
    max: Annotated[dict[RowPath, Limit] | None, doc("The maximum for each column or path.")] = None,
    p95: Annotated[dict[RowPath, Limit] | None, doc("Limits that 95% of the rows must meet.")] = None,
    max_words: Annotated[Annotated[int, Meta(ge=0)] | None, doc("The maximum number of words.")] = None,
) -> Outcome:
    """Latency, cost, tokens and length stay within bounds."""
    findings: list[Finding] = []
    counts: list[CountKey] = []
    for field, bound in (max or {}).items():
        for where, value, amount in _measures(record, field, bound, findings, "max"):
            if amount > bound.amount:
                written = show(value) if type(value) is not str else value.strip()
                message = f"{where} is {written}, over the limit of {bound.written}"
                findings.append(Finding("over", message, where, "max", measure=amount))
    for field, bound in (p95 or {}).items():
        if amounts := [amount for _, _, amount in _measures(record, field, bound, findings, "p95")]:
            counts.append((field.text, "over" if any(amount > bound.amount for amount in amounts) else "within"))
    if max_words is not None:
        texts = [text for _, text in record.texts(None, findings, "max_words")]
        if (length := sum(map(_word_count, texts))) > max_words:
            message = f"{length:,} words are over the limit of {max_words:,}"
            findings.append(Finding("too_long", message, "$", "max_words", Quote(texts[0]), measure=length))
    return Outcome(findings, counts=counts)


def _measures(
    record: Record, field: RowPath, bound: Limit, findings: list[Finding], option: str
) -> list[tuple[str, Any, float]]:
    """The place of each measure, what is written there, and its amount in the unit of the bound."""
    name = field.text.removesuffix("?")
    matches = [(name, record.cell(name))] if field.path.is_singular else field.path.select(record.row.cells)
    measures = []
    for where, value in matches:
        if value is MISSING or value is None or value == "":
            if not field.path.optional:
                findings.append(Finding("missing", f"the row has no {where} to measure", where, option, subject=""))
            continue
        record.setup.optional_paths_seen.add(field.text)
        if type(value) in (int, float) and not bound.unit:
            measures.append((where, value, value))
        elif quantity := _quantity(value, record.setup):
            measures.append((where, value, float(_converted(*quantity, name, bound, value))))
        else:
            message = f"{where} is {show(value)}, which is no number"
            findings.append(Finding("not_a_number", message, where, option, subject=spell(value)))
    return measures


def _quantity(value: Any, setup: Setup) -> tuple[Decimal, str] | None:
    """The amount and the unit of a cell. A spreadsheet's cells are all text."""
    from aiqg_plus.values.leaf import parse_value

    read = parse_value(value, setup.locale)
    # ">30 s" is only a least amount, which no bound can be shown to cover.
    if read is None or read.family != "number" or read.comparator in (">", "≥"):
        return None
    return read.content, read.unit


def _converted(amount: Decimal, unit: str, column: str, bound: Limit, written: Any) -> Decimal:
    """A cell or a bound that states no unit is in that of its column."""
    if not unit and not bound.unit:
        return amount
    from aiqg_plus.values.conversions import convert
    from aiqg_plus.values.units import HUNDREDTHS, kind_of, units_agree

    unit, target = unit or _unit_of_column(column), bound.unit or _unit_of_column(column)
    if unit and not target and (kind_of(unit) != "money" or unit in HUNDREDTHS):
        problem = f"{column} is {show(written)}, and its limit of {bound.written} has no unit"
        raise GateError(problem, "write the limit with its unit, such as 800 ms")
    if units_agree(unit, target):
        return amount
    if any(units_agree(target, whole) for whole in HUNDREDTHS.get(unit, ())):
        return amount / 100
    if any(units_agree(unit, whole) for whole in HUNDREDTHS.get(target, ())):
        return amount * 100
    if (converted := convert(amount, unit, target)) is None:
        problem = f"{column} is {show(written)}, which cannot be converted to {target}, the unit of its limit"
        raise GateError(problem, "record the column in one unit, or write the limit with the right one")
    return converted


@lru_cache(maxsize=64)
def _unit_of_column(column: str) -> str:
    """Only the last word counts: `min_latency` is not in minutes."""
    from aiqg_plus.values.units import units_in

    return next((unit for unit, (_, end) in units_in(column) if not any(map(str.isalpha, column[end:]))), "")


def _word_count(text: str) -> int:
    """As a word processor counts: by spaces, and by character in scripts without them."""
    pieces = [piece for piece in text.split() if piece.isalnum() or any(map(str.isalnum, piece))]
    if not has_unspaced(text):
        return len(pieces)
    return sum(len(words(piece)) if has_unspaced(piece) else 1 for piece in pieces)
