"""What a report is."""

from aiqg_plus.results.format import Batch
from aiqg_plus.results.verdict import CaseVerdict, RunVerdict


class Report:
    """Sees each batch of results in input order, each case's verdict as it is reached, and last the run's."""

    stores_ids = False
    """It gets masked ids with their whole digests, which no report for people may show."""

    def add(self, batch: Batch) -> None:
        """Keep only what is bounded: a log may have any number of rows."""

    def case_done(self, case: CaseVerdict) -> None:
        """A case's last batch has been added."""

    def finish(self, run: RunVerdict) -> None:
        """Write the report. Raises `GateError` if it cannot be written."""

    def close(self) -> None:
        """Release what is held, whether or not the run got as far as `finish`."""
