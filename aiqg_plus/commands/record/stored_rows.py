"""The rows of a recording: what is stored of each reply, and what stays of the row that it replaces."""

from itertools import dropwhile
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.base.settings import Settings
from aiqg_plus.commands.record.chat import reply_in
from aiqg_plus.commands.record.inputs import WRITTEN, from_dataset
from aiqg_plus.commands.record.planned_rows import PlannedRow, Recording
from aiqg_plus.readers.columns import header_key

StoredRow = dict[str, Any]

_OURS = frozenset(("id", "input", "redacted", "recorded_with", *WRITTEN))
_MEASURES = ("latency_ms", "usage")


def received(row: StoredRow) -> Any:
    return row.get("whole_response", row.get("output"))


class RowWriter:
    def __init__(self, settings: Settings, runs: list[PlannedRow], earlier: Recording) -> None:
        self._settings = settings
        self._runs = runs
        self._earlier = earlier
        self._only_replies = from_dataset(settings)
        self._checked = [name for name in _MEASURES if name in repr(settings.checks)]
        self._input_columns = {name for run in runs for name in run.conversation.columns}
        columns = settings.columns
        self._gold = {header_key(name) for name in (columns.source, columns.expected) if name} if columns else set()
        self.to_review = 0
        """How many rows have a new answer next to columns that were added by hand."""

    def rows(self, replies: dict[str, StoredRow], failures: dict[str, GateError]) -> list[StoredRow]:
        rows = [
            self._answered(run, replies[run.key]) if run.key in replies else self._failed(run, failures[run.key])
            for run in self._runs
        ]
        version = self._earlier.version_for(self._runs[0])
        if self._only_replies and all(row.get("recorded_with") != version for row in rows):
            rows[0]["recorded_with"] = version
        return [row | self.by_hand(run) for run, row in zip(self._runs, rows, strict=True)]

    def by_hand(self, run: PlannedRow) -> StoredRow:
        """The columns of a run's earlier row that neither recording nor the inputs put there."""
        row = self._earlier.row_of(run)
        added = {name: value for name, value in row.items() if name not in _OURS and name not in run.columns}
        if self._only_replies and "input" not in row:
            return added
        # A copy of gold that the input has since lost, or that a dataset now holds, must not be judged against.
        copies = {name for name in self._input_columns if self._only_replies or header_key(name) in self._gold}
        return {name: value for name, value in added.items() if name not in copies}

    def at_risk(self) -> tuple[str, str] | None:
        """The id and a column of a row that is no longer asked for, and has a column added by hand."""
        kept = {self._earlier.row_of(run).get("id") for run in self._runs}
        dropped = (row for row in self._earlier.rows if row["id"] not in kept)
        known = _OURS | self._input_columns
        # An input's own columns are written before the output, and an added one comes last.
        added = ((row["id"], name) for row in dropped for name in dropwhile("output".__ne__, row))
        return next(((row_id, name) for row_id, name in added if name not in known), None)

    def _answered(self, run: PlannedRow, reply: StoredRow) -> StoredRow:
        earlier = self._earlier.row_of(run)
        is_same = self._answer(earlier) == self._answer(reply)
        self.to_review += not is_same and received(earlier) is not None and bool(self.by_hand(run))
        if not self._only_replies:
            measures = {name: reply[name] for name in _MEASURES if name in reply}
            return {**run.columns, **self._output_columns(reply), **measures, "recorded": run.key}
        # The earlier response stands for an equal one, which differs in its ids and times.
        output = self._output_columns(earlier if is_same else reply)
        measures = {name: reply[name] for name in self._checked if name in reply}
        version = (is_same and earlier.get("recorded_with")) or self._earlier.version_for(run)
        return {**run.columns, **output, **measures, "recorded": run.input_key, "recorded_with": version}

    def _failed(self, run: PlannedRow, error: GateError) -> StoredRow:
        """Its earlier row, or else one that `gate run` fails. Either is asked again next time."""
        earlier = self._earlier.row_of(run)
        if received(earlier) is not None:
            return earlier | {"id": run.id, "recorded": None}
        return {**run.columns, "output": None, "error": error.problem, "recorded": None}

    def _answer(self, row: StoredRow) -> str:
        """All that the checks can read of a reply."""
        output = received(self._output_columns(row)) if received(row) is not None else None
        if not (reply := reply_in(output)):
            return repr([output, row.get("redacted")])
        usage = reply.usage if "usage" in self._checked else None
        return repr([reply.text, reply.tool_calls, reply.turns, reply.problem, usage, row.get("redacted")])

    def _output_columns(self, row: StoredRow) -> StoredRow:
        """With `envelope`, every output must be a response. Without, one that is cut off or refused must still fail."""
        output = received(row)
        if row.get("redacted"):
            return {"output": None, "redacted": row["redacted"], "whole_response": output}
        reply = reply_in(output)
        if self._settings.envelope:
            return {"output": output if reply else {"role": "assistant", "content": spell(output)}}
        if reply and reply.problem:
            return {"output": None, "error": f"{reply.problem}: {reply.detail}", "whole_response": output}
        return {"output": reply.text if reply and not reply.tool_calls else output}
