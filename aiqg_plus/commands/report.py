"""`gate report`: a run's verdict and reports, from its results files."""

from collections.abc import Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.deliver import Reporting, check_targets, deliver
from aiqg_plus.engine.chosen_ids import with_ids
from aiqg_plus.results.format import Batch
from aiqg_plus.results.merge import Recorded
from aiqg_plus.results.verdict import RunVerdict


def report_results(paths: list[str], reporting: Reporting) -> RunVerdict:
    """Give the verdict and the reports of a run from its results files."""
    check_targets(reporting, paths)
    recorded = Recorded(paths)
    baseline = recorded.baseline or bool(reporting.baseline)
    run = RunVerdict(errors=list(recorded.errors), baseline=baseline, selection=recorded.selection)

    def batches() -> Iterator[Batch]:
        merged = recorded.batches(afresh=bool(reporting.baseline))
        has_ids = recorded.sharded and "--id" in run.selection[::2] and not run.errors
        yield from with_ids(merged, run.selection) if has_ids else merged
        for path, _, summary in () if reporting.baseline else recorded.files:
            if summary.exit_code > run.exit_code:
                problem = f"the summary says exit {summary.exit_code}, which the results do not bear out"
                raise GateError(problem, "write the file again with `gate run --results`", path)

    files = {case.name: case.file for _, _, summary in recorded.files for case in summary.cases}
    return deliver(batches(), files, run, reporting)
