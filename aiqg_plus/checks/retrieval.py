"""The `retrieval` check."""

import re
from collections.abc import Iterable
from math import log2
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Count, Figure, Finding, Outcome, Quote, percent, plural, show, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.readers.json.parse import embedded

_JUDGED = [("judged",)]
_NONE_EXPECTED = Outcome(counts=[("none expected",)], figures=(Figure("with no passage expected"),))


def _validate(setup: Setup, options: Any) -> None:
    setup.need_source("retrieval")
    if options.expect is None and not setup.columns.expected:
        raise GateError("retrieval has no expected passages", "give it expect, or set columns.expected")


def _conclude(counts: Iterable[Count], options: Any) -> None:
    if [count.key for count in counts] == _NONE_EXPECTED.counts:
        raise GateError("no row expects a passage, so nothing was checked", "list the ids of the right passages")


@check(validate=_validate, conclude=_conclude, pass_mark=PassMark("min_recall"))
def retrieval(
    record: Record,
    *,
    expect: Annotated[
        list[str | int] | str | int | None, doc("The ids of the right passages. Default: `columns.expected`.")
    ] = None,
    k: Annotated[Annotated[int, Meta(ge=1)] | None, doc("Only the first `k` passages count. Default: all.")] = None,
    min_recall: Annotated[float, Meta(ge=0, le=1), doc("The share of those ids that must be retrieved.")] = 1,
) -> Outcome:
    """The expected passages were retrieved."""
    expected = record.expected if expect is None else expect
    if embedded(expected) == []:
        return _NONE_EXPECTED
    retrieved = _retrieved_ids(record, expected)
    wanted = _expected_ids(record, expected, retrieved)
    # Several chunks of one document may share its id. The first gives its rank.
    rank_of = {name: rank for rank, name in reversed(list(enumerate(retrieved, 1)))}
    missed = [name for name in wanted if name not in rank_of or (k and rank_of[name] > k)]
    ranks = [rank_of[name] for name in set(wanted).difference(missed)]
    recall = len(ranks) / len(wanted)
    at = f"@{k}" if k else ""
    figures = (
        Figure(f"recall{at}", recall, 1),
        Figure(f"MRR{at}", 1 / min(ranks) if ranks else 0, 1),
        Figure(f"nDCG{at}", _gain(sorted(ranks)) / _gain(range(1, len(wanted[:k]) + 1)), 1),
    )
    if recall < min_recall:
        finding = _finding(record, missed, retrieved, k, f"recall is {percent(recall)}, under {percent(min_recall)}")
        return Outcome([finding], recall, counts=_JUDGED, figures=figures)
    found = (name for name in wanted if name not in missed) if record.explain else ()
    notes = [Finding("retrieved", f"{show(name)} is at rank {rank_of[name]}") for name in found]
    return Outcome((), recall, counts=_JUDGED, notes=notes, figures=figures)


def _gain(ranks: Iterable[int]) -> float:
    return sum(1 / log2(rank + 1) for rank in ranks)


def _retrieved_ids(record: Record, expected: Any) -> list[str]:
    """In order. A passage without an id goes by its position, or by its text where that is what is expected."""
    items = embedded(record.row.source)
    if isinstance(items, list) and all(isinstance(item, dict) and item.get("id") not in (None, "") for item in items):
        return [spell(item["id"]).strip() for item in items]
    if isinstance(items, list) and all(type(item) is int or (type(item) is str and _is_id(item)) for item in items):
        return [spell(item) for item in items]
    source = record.source
    if not source.passages:
        remedy = 'record them in order, as [{"id": "kb-1", "text": "..."}]'
        raise GateError("the source is not a list of passages", remedy, *source.place)
    wanted = _expected_ids(record, expected, [passage.text.strip() for passage in source.passages])
    has_ids = any(passage.id != str(rank) for rank, passage in enumerate(source.passages, 1))
    if not has_ids and (name := next((name for name in wanted if _is_id(name) and not name.isdigit()), None)):
        raise GateError(f"{show(name)} is expected, and the passages have no ids", 'give each an "id"', *source.place)
    return [passage.text.strip() if passage.text.strip() in wanted else passage.id for passage in source.passages]


def _is_id(text: str) -> bool:
    return text.isascii() and len(text.split()) == 1


def _expected_ids(record: Record, expected: Any, retrieved: list[str]) -> list[str]:
    """A list, one id, or ids in a spreadsheet's cell with commas, semicolons, bars or line breaks between them."""
    value = embedded(expected)
    if isinstance(value, str) and value.strip() not in retrieved:
        value = [part for part in re.split(r"[,;|\n]", value) if part.strip()] or value
    items = value if isinstance(value, list) else [value]
    names = [item.get("id") if isinstance(item, dict) else item for item in items]
    if not all(type(name) is int or (type(name) is str and name.strip()) for name in names):
        place = record.place_of(record.setup.columns.expected)
        raise GateError(f"{show(expected)} is not a list of passage ids", 'write it like ["kb-1", "kb-7"]', *place)
    return list(dict.fromkeys(spell(name).strip() for name in names))


def _finding(record: Record, missed: list[str], retrieved: list[str], k: int | None, recall: str) -> Finding:
    late = {name: f" (at rank {retrieved.index(name) + 1})" for name in missed[:5] if name in retrieved}
    listed = ", ".join(show(name) + late.get(name, "") for name in missed[:5])
    listed += f" and {len(missed) - 5:,} more" if len(missed) > 5 else ""
    where = f"among the first {plural(k, 'passage')}" if k else "retrieved"
    message = f"{listed} {'is' if len(missed) == 1 else 'are'} not {where}; {recall}"
    file, line = record.place_of(record.setup.columns.source)
    quote = Quote(", ".join(retrieved[:k]) or "(nothing)", note="retrieved", file=file, line=line, in_row=True)
    return Finding("not_retrieved", message, option="expect", source=quote, subject=missed)
