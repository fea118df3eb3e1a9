"""Trying a check on outputs before any case file has it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import build_rules
from aiqg_plus.engine.run_checks import outcomes_of

if TYPE_CHECKING:
    from aiqg_plus.source import Source

_OUTPUTS_TRIED = 150
_OUTPUTS_TO_GIVE_UP = 20


def source_of(record: Record) -> "Source | None":
    try:
        return record.source if record.setup.has_source else None
    except GateError:
        return None


class Trial:
    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self.setup = records[0].setup
        sourced = sum(record.row.source not in (MISSING, None, "") for record in records)
        self.has_source = self.setup.has_source and (not self.setup.columns.source or sourced >= 0.7 * len(records))
        """Where many rows lack one, as in a log of several kinds of test, a check of the source could not run."""

    def passes(self, kind: str, options: dict[str, Any], outputs: Iterable[int] | None = None) -> list[bool]:
        """Whether each of the outputs with these numbers passes. Of many, some are tried, evenly spaced."""
        results = (not found for found in self._run(kind, options, [(r, r) for r in self._chosen(outputs)]))
        first = list(islice(results, _OUTPUTS_TO_GIVE_UP))
        return [*first, *results] if any(first) else first

    def passes_by_luck(self, kind: str, options: dict[str, Any], outputs: Iterable[int]) -> list[bool]:
        """As `passes`, with each output held against another output's source."""
        records = self._chosen(outputs)
        others = records[len(records) // 2 :] + records[: len(records) // 2]
        return [not found for found in self._run(kind, options, zip(records, others, strict=True))]

    def better(self, kind: str, options: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
        """The options with the extra ones, if the outputs then have fewer findings."""
        pairs = [(record, record) for record in self._chosen(None)]
        return min(options, options | extra, key=lambda tried: sum(self._run(kind, tried, pairs)))

    def _chosen(self, outputs: Iterable[int] | None) -> list[Record]:
        numbers = list(range(len(self.records)) if outputs is None else outputs)
        step = max(len(numbers) / _OUTPUTS_TRIED, 1)
        return [self.records[numbers[int(index * step)]] for index in range(min(len(numbers), _OUTPUTS_TRIED))]

    def _run(self, kind: str, options: dict[str, Any], pairs: Iterable[tuple[Record, Record]]) -> Iterator[int]:
        """How many findings each output has, against the source of the second record of its pair."""
        setup = self.setup.for_one_row()
        rules = build_rules({kind: options}, setup)
        for record, with_source in pairs:
            try:
                (outcome,) = outcomes_of(rules, Record(record.row, setup, source_of(with_source)))
            except UnreadableOutput:
                yield 1
                continue
            # What cannot be judged, such as a date that needs a locale, is no evidence either way.
            if not isinstance(outcome, GateError):
                yield len(outcome.findings)
