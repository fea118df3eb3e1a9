"""The results file: JSON Lines, which is also the baseline, the shard and the history format."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from typing import Any

from msgspec.structs import replace

from aiqg_plus import __version__
from aiqg_plus.base.atomic import replacing_packed, unwritable
from aiqg_plus.base.errors import GateError
from aiqg_plus.report.base import Report
from aiqg_plus.results.accepted import accepted_lines, by_output, not_fixed, output_key
from aiqg_plus.results.file import SummaryLine
from aiqg_plus.results.format import FORMAT, Accepted, Batch, Header, Shard, encode
from aiqg_plus.results.verdict import RunVerdict


class ResultsFile(Report):
    """Of the `accepted` findings, it keeps all but those that the run shows to be gone."""

    stores_ids = True

    def __init__(self, path: str, shard: Shard | None = None, accepted: Iterable[Accepted] = ()) -> None:
        self.path = path
        self._stack = ExitStack()
        self._error: GateError | None = None
        self._header = Header(FORMAT, __version__, shard)
        self._file: Any = None
        self._results = 0
        self._accepted = by_output(accepted, {})
        self.kept: list[Accepted] = []

    def add(self, batch: Batch) -> None:
        self._write(batch.results)
        self._results += len(batch.results)
        for result in batch.results if self._accepted else ():
            if accepted := self._accepted.pop(output_key(result.case, result.id), None):
                self.kept += not_fixed(accepted, result)

    def finish(self, run: RunVerdict) -> None:
        ran_whole = {case.name for case in run.cases if case.status != "error" and not run.selection}
        self.kept += (each for (case, _), unseen in self._accepted.items() if case not in ran_whole for each in unseen)
        self._write([*accepted_lines(self.kept), SummaryLine(replace(run.summary(), results=self._results))])
        if self._error:
            raise self._error
        self._stack.close()

    def close(self) -> None:
        # Ending the block by an exception discards what was written, if `finish` has not kept it.
        error = GateError("the run did not finish")
        with suppress(GateError):
            self._stack.__exit__(GateError, error, None)

    def _write(self, lines: Sequence[Any]) -> None:
        """A failure is kept for `finish`, so that the other reports still get the whole run."""
        if self._error:
            return
        try:
            if self._file is None:
                self._file = self._stack.enter_context(replacing_packed(self.path))
                self._file.write(encode(self._header) + b"\n")
            self._file.write(b"".join([encode(line) + b"\n" for line in lines]))
        except OSError as error:
            self._error = unwritable(self.path, error)
        except GateError as error:
            self._error = error
