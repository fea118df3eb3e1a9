"""The data of the outputs table: as many rows as fit, the new failures first, with every case and fault in turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Raw, Struct
from msgspec.structs import replace

from aiqg_plus.base.findings import Finding
from aiqg_plus.checks._shared.rules import traits_of
from aiqg_plus.report.concerns import clip
from aiqg_plus.report.html.row_texts import RowTexts, row_texts, without_drawn
from aiqg_plus.report.html.size_budget import Item, Rank, Shelf
from aiqg_plus.report.summary_lines import rerun_command
from aiqg_plus.results.format import (
    UNREADABLE,
    Batch,
    CheckResult,
    Preview,
    Result,
    Status,
    encode,
)
from aiqg_plus.results.preview_budget import BYTES_A_PREVIEW, ROOM_FOR_PREVIEWS, PreviewBudget
from aiqg_plus.results.verdict import CaseVerdict, CheckVerdict, RunVerdict

# In bytes.
_ROOM = 8_300_000
_ROOM_FOR_FINDINGS = 4_400_000
_LEAST_FOR_PREVIEWS = 2_000_000
_ROOM_FOR_PASSES = 1_700_000
_ROOM_A_ROW = 24_000
_ROOM_FOR_DETAILS = 2_000

_PASSES_AN_ITEM = 100
_MOST_FIXED = 20
_LONGEST_ID = 300
_LONGEST_MESSAGE = 2_000
_NEW, _NOTABLE, _KNOWN, _PASSING = range(4)


class PageTable(Struct):
    json: bytes
    listed: int = 0
    """Outputs with findings, now or in the baseline."""
    unlisted: int = 0
    without_preview: int = 0
    """Of those that are listed."""
    passes_listed: int = 0
    passes_unlisted: int = 0


class _Row(Struct, omit_defaults=True):
    id: str | None
    status: Status
    checks: Sequence[CheckResult]
    """Those with something to show."""
    passed: list[str]
    fixed: list[str] | None = None
    per: dict[str, str] | None = None
    skipped: tuple[str, ...] = ()
    omitted: int = 0
    """How many findings did not fit."""


class Rows:
    def __init__(self) -> None:
        self._findings = Shelf(_ROOM_FOR_FINDINGS)
        self._previews = Shelf(ROOM_FOR_PREVIEWS, BYTES_A_PREVIEW)
        self._passes = Shelf(_ROOM_FOR_PASSES)
        self._budget = PreviewBudget()
        self._case = 0
        self._turns: Counter[tuple[int, str, str]] = Counter()
        self._number = self._notable = self._passing = self._passing_in_case = 0

    def add(self, batch: Batch) -> None:
        passes: list[tuple[Result, Preview | None]] = []
        for index, result in enumerate(batch.results):
            preview = batch.previews.get(index) if result.status != "pass" or self._budget.has_room else None
            if preview and result.status == "pass":
                self._budget.spend(preview)
            if result.status != "pass" or result.fixed:
                self._add_notable(result, preview)
            elif result.id is not None:
                passes.append((result, preview))
        self._add_passes(passes)
        if batch.info:
            self._case += 1
            self._passing_in_case = 0
            self._turns.clear()
            self._budget = PreviewBudget()

    def table(self, run: RunVerdict) -> PageTable:
        while True:
            rows, previews, passes = (s.items(len(run.cases)) for s in (self._findings, self._previews, self._passes))
            # The shelves drop their items apart, so a text may outlast its row.
            numbers = {item.number + index for item in (*rows, *passes) for index in range(item.outputs)}
            previews = [item for item in previews if item.number in numbers]
            if len(data := _json(run, rows, previews, passes)) <= _ROOM:
                break
            del data
            if self._previews.size <= _LEAST_FOR_PREVIEWS:
                self._findings.shrink()
                self._passes.shrink()
            self._previews.shrink()
        listed, passes_listed = (sum(item.outputs for item in items) for items in (rows, passes))
        bare = listed + passes_listed - sum(bool(item.shared) for item in previews)
        return PageTable(data, listed, self._notable - listed, bare, passes_listed, self._passing - passes_listed)

    def _add_notable(self, result: Result, preview: Preview | None) -> None:
        outputs = int(result.id is not None)
        self._notable += outputs
        rank = self._rank(result)
        if self._findings.wants(rank):
            self._findings.put(rank, Item(self._number, self._case, _row(result), outputs=outputs))
            self._add_preview(rank, self._number, result, preview)
            self._number += 1

    def _rank(self, result: Result) -> Rank:
        """How grave the row is, and how many of its case came before it with the same kind of fault."""
        kinds = {
            (_KNOWN if finding.known else _NOTABLE if check.status == "warn" else _NEW, check.check, finding.code)
            for check in result.checks
            for finding in check.findings
        } or {(_NOTABLE, "", "")}
        for kind in kinds:
            self._turns[kind] += 1
        return min([(kind[0], self._turns[kind]) for kind in kinds])

    def _add_passes(self, passes: list[tuple[Result, Preview | None]]) -> None:
        for start in range(0, len(passes), _PASSES_AN_ITEM):
            turn = self._passing_in_case + start
            if not self._passes.wants((_PASSING, turn)):
                break
            some = passes[start : start + _PASSES_AN_ITEM]
            results = [result for result, _ in some]
            self._passes.put((_PASSING, turn), Item(self._number, self._case, _passes(results), outputs=len(some)))
            for step, (result, preview) in enumerate(some):
                self._add_preview((_PASSING, turn + step), self._number + step, result, preview)
            self._number += len(some)
        self._passing += len(passes)
        self._passing_in_case += len(passes)

    def _add_preview(self, rank: Rank, number: int, result: Result, preview: Preview | None) -> None:
        if self._previews.wants(rank):
            more, texts = row_texts(result.checks, preview)
            if texts or more != RowTexts():
                self._previews.put(rank, Item(number, self._case, _encode(more), list(map(_encode, texts))))


def _json(run: RunVerdict, rows: list[Item], previews: list[Item], passes: list[Item]) -> bytes:
    """What rows.js reads."""
    texts: dict[bytes, int] = {}
    indexes = {
        item.number: ([texts.setdefault(part, len(texts)) for part in item.shared], Raw(item.data)) for item in previews
    }
    cases = sorted({item.case for item in (*rows, *passes)})
    return _encode(
        {
            "baseline": run.baseline,
            "unreadable": UNREADABLE,
            "cases": {number: Raw(_encode(_case(run.cases[number], run.selection))) for number in cases},
            "rows": [(item.case, item.number, Raw(item.data)) for item in rows],
            "passes": [(item.case, item.number, Raw(item.data)) for item in passes],
            "previews": indexes,
            "texts": list(map(Raw, texts)),
        }
    )


def _case(case: CaseVerdict, selection: list[str]) -> dict[str, Any]:
    missed = [check for check in case.checks if check.rate.missed or check.status != "pass"]
    return {
        "name": case.name,
        "command": rerun_command(case.info, None, "", selection) if case.info.file else "",
        "checks": [rule.name for rule in case.info.rules if not rule.whole_case],
        "rules": list(map(_rule, missed)),
    }


def _rule(check: CheckVerdict) -> dict[str, Any]:
    return {
        "name": check.rule.name,
        "status": check.status,
        "showsDiff": traits_of(check.rule.kind).shows_diff,
        "places": list(check.rule.places.items()),
        "per": check.rule.per,
        "short": [clip(value, _LONGEST_ID) for value in check.short],
    }


def _worth_showing(result: Result) -> list[CheckResult]:
    return [
        without_drawn(check)
        for check in result.checks
        if check.status != "pass" or check.score is not None or check.details or check.figures
    ]


def _passes(results: list[Result]) -> bytes:
    """The ids, and for each the checks that gave a score or details, and those that do not apply to it."""
    ids = _encode([result.id for result in results])
    if len(ids) > _ROOM_A_ROW:
        ids = _encode([clip(result.id or "", _LONGEST_ID) for result in results])
    scored = {index: checks for index, result in enumerate(results) if (checks := _worth_showing(result))}
    extras = _encode(scored)
    if len(extras) > _PASSES_AN_ITEM * _ROOM_FOR_DETAILS // 4:
        extras = _encode({index: [replace(c, details=None) for c in checks] for index, checks in scored.items()})
    skipped = {index: result.skipped for index, result in enumerate(results) if result.skipped}
    return b"[%b,%b,%b]" % (ids, extras, _encode(skipped))


def _row(result: Result) -> bytes:
    row = _Row(
        result.id and clip(result.id, _LONGEST_ID),
        result.status,
        _worth_showing(result),
        [check.check for check in result.checks if check.status == "pass"],
        [clip(f"{each.check}: {each.message}", _LONGEST_ID) for each in result.fixed[:_MOST_FIXED]] or None,
        result.per and {column: clip(value, _LONGEST_ID) for column, value in result.per.items()},
        result.skipped,
    )
    encoded = _encode(row)
    return encoded if len(encoded) <= _ROOM_A_ROW else _encode(_shortened(row))


def _shortened(row: _Row) -> _Row:
    """Each check keeps its share of the room, for its new findings first."""
    checks = []
    for check in row.checks:
        room = _ROOM_A_ROW // len(row.checks)
        kept: list[Finding] = []
        for finding in sorted(check.findings, key=lambda finding: finding.known):
            texts = {name: clip(getattr(finding, name), _LONGEST_MESSAGE) for name in ("message", "path", "help")}
            short = replace(finding, **texts, trace=finding.trace[-_LONGEST_MESSAGE:])
            room -= len(_encode(short))
            if room < 0 and kept:
                break
            kept.append(short)
        row.omitted += len(check.findings) - len(kept)
        details = check.details if len(_encode(check.details)) <= _ROOM_FOR_DETAILS else None
        checks.append(replace(check, findings=kept, details=details))
    return replace(row, checks=checks)


def _encode(value: Any) -> bytes:
    """JSON that cannot end the script element that holds it."""
    return encode(value).replace(b"<", rb"\u003c")
