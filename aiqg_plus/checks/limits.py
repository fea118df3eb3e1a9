from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Count, CountKey, Finding, Outcome, Quote, show
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import RowPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.text.normalize import has_unspaced, words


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
            f"{field.text} is over {bound:.15g} in {slow.times:,} of {measured[field.text]:,} outputs, "
            f"and at most 5% may be; the first is {slow.first_id}",
            field.text,
            "p95",
        )
        for field, bound in (options.p95 or {}).items()
        if (slow := over.get(field.text)) and slow.times * 20 > measured[field.text]
    ]
    return Outcome(findings) if options.p95 else None


@check(validate=_validate, conclude=_conclude)
def limits(
    record: Record,
    *,
    max: Annotated[dict[RowPath, float] | None, doc("For each column or path into the row, its bound.")] = None,
    p95: Annotated[dict[RowPath, float] | None, doc("Bounds that at least 95% of the rows must keep.")] = None,
    max_words: Annotated[Annotated[int, Meta(ge=0)] | None, doc("The most words in the output's text.")] = None,
) -> Outcome:
    """Latency, cost, tokens and length stay within bounds."""
    findings: list[Finding] = []
    counts: list[CountKey] = []
    for field, bound in (max or {}).items():
        for where, value in _measures(record, field, findings, "max"):
            if value > bound:
                message = f"{where} is {show(value)}, over the limit of {bound:.15g}"
                findings.append(Finding("over", message, where, "max"))
    for field, bound in (p95 or {}).items():
        if values := [value for _, value in _measures(record, field, findings, "p95")]:
            counts.append((field.text, "over" if any(value > bound for value in values) else "within"))
    if max_words is not None:
        texts = [text for _, text in record.texts(None, findings, "max_words")]
        if (length := sum(map(_word_count, texts))) > max_words:
            message = f"{length:,} words are over the limit of {max_words:,}"
            findings.append(Finding("too_long", message, "$", "max_words", Quote(texts[0])))
    return Outcome(findings, counts=counts)


def _measures(record: Record, field: RowPath, findings: list[Finding], option: str) -> list[tuple[str, float]]:
    name = field.text.removesuffix("?")
    matches = [(name, record.cell(name))] if field.path.is_singular else field.path.select(record.row.cells)
    measures = []
    for where, value in matches:
        if value is MISSING or value is None or value == "":
            if not field.path.optional:
                findings.append(Finding("missing", f"the row has no {where} to measure", where, option))
            continue
        record.setup.optional_paths_seen.add(field.text)
        number = value if type(value) in (int, float) else _typed_number(value, record)
        if number is None:
            findings.append(Finding("not_a_number", f"{where} is {show(value)}, which is no number", where, option))
        else:
            measures.append((where, float(number) if isinstance(number, Decimal) else number))
    return measures


def _typed_number(value: Any, record: Record) -> Decimal | None:
    """A spreadsheet's cells are all text."""
    from aiqg_plus.values.leaf import amount_of

    return amount_of(value, record.setup.locale) if isinstance(value, str) else None


def _word_count(text: str) -> int:
    """As a word processor counts: by spaces, and by character in scripts without them."""
    pieces = [piece for piece in text.split() if piece.isalnum() or any(map(str.isalnum, piece))]
    if not has_unspaced(text):
        return len(pieces)
    return sum(len(words(piece)) if has_unspaced(piece) else 1 for piece in pieces)
