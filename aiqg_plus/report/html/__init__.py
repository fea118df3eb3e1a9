"""The HTML report: a dashboard in one file that loads nothing."""

from aiqg_plus.base.atomic import write_file
from aiqg_plus.report.base import Report
from aiqg_plus.report.html.table_data import Rows
from aiqg_plus.results.format import Batch
from aiqg_plus.results.history import read_history
from aiqg_plus.results.verdict import RunVerdict


class HtmlReport(Report):
    def __init__(self, path: str, history: str | None = None) -> None:
        self.path = path
        self.history = history
        self._rows = Rows()

    def add(self, batch: Batch) -> None:
        self._rows.add(batch)

    def finish(self, run: RunVerdict) -> None:
        from aiqg_plus.report.html.page import page

        history = read_history(self.history, run.summary()) if self.history else None
        # The rows are let go first, since making the page is the run's peak of memory.
        table, self._rows = self._rows.table(run), Rows()
        write_file(self.path, page(run, table, history))
