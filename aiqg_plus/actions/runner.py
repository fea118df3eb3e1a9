"""A whole run: the engine's stream, compared with a baseline, folded into a verdict and fed to the reports."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.model import error_finding, plural
from aiqg_plus.engine.plan import Plan, Selection, choose, named_files, share_out
from aiqg_plus.engine.pool import LocalWorkers, Workers
from aiqg_plus.engine.stream import Request, TargetIsInput, plan_run, refuse_inputs, stream
from aiqg_plus.report.base import Report
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.terminal import TerminalReport
from aiqg_plus.results.decide import decide
from aiqg_plus.results.format import Batch, Shard
from aiqg_plus.results.tally import CaseTally
from aiqg_plus.results.verdict import RunVerdict

if TYPE_CHECKING:
    from aiqg_plus.results.baseline import Baseline


class Reporting(Struct, frozen=True, kw_only=True):
    """Where a run's verdict goes, and what it is compared with."""

    junit: str | None = None
    html: str | None = None
    markdown: str | None = None
    results: str | None = None
    history: str | None = None
    baseline: str | None = None
    prune_baseline: bool = False
    screen: Screen | None = None
    """Set for the command line: the terminal report, and annotations on GitHub."""
    every_finding: bool = False
    errors: Sequence[GateError] = ()
    """What went wrong before the run, and must show in its verdict."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(path for path in (self.junit, self.html, self.markdown, self.results) if path)


class Scale(Struct, frozen=True, kw_only=True):
    jobs: int | None = None
    shard: tuple[int, int] | None = None
    scheduler: str | None = None


def run_gate(paths: list[str], selection: Selection, reporting: Reporting, scale: Scale) -> RunVerdict:
    """Run the cases under the paths. Raises `GateError` only where not even a report can be made."""
    _check_targets(reporting, [])
    run = RunVerdict(baseline=bool(reporting.baseline), selection=selection.flags())
    run.errors += [error_finding(error, "error") for error in reporting.errors]
    with closing(_workers(scale, reporting)) as workers:
        plans = plan_run(paths, selection, workers)
        refuse_inputs((file for plan in plans for file in _files(plan, reporting.targets)), reporting.targets)
        plans, shard = choose(plans, selection), None
        if scale.shard:
            plans, shard = share_out(plans, *scale.shard, selection)
        if not selection.outputs:
            _check_recordings(plans)
        request = Request(selection, bool(reporting.html), reporting.targets, os.urandom(8))
        screen = reporting.screen
        if screen:
            screen.start_progress(sum(plan.size for plan in plans))
        batches = stream(plans, request, workers, screen.advance if screen else lambda size: None)
        if selection.ids:
            batches = _with_ids(batches, selection.ids, must_match=shard is None)
        return _deliver(batches, {plan.name: plan.path for plan in plans}, run, reporting, shard)


def report_results(paths: list[str], reporting: Reporting) -> RunVerdict:
    """Give the verdict and the reports of a run from its results files."""
    from aiqg_plus.results.merge import Recorded

    _check_targets(reporting, paths)
    recorded = Recorded(paths)
    baseline = recorded.baseline or bool(reporting.baseline)
    run = RunVerdict(errors=list(recorded.errors), baseline=baseline, selection=recorded.selection)

    def batches() -> Iterator[Batch]:
        yield from recorded.batches(afresh=bool(reporting.baseline))
        for path, _, summary in () if reporting.baseline else recorded.files:
            if summary.exit_code > run.exit_code:
                problem = f"the summary says exit {summary.exit_code}, which the results do not bear out"
                raise GateError(problem, "write the file again with `gate run --results`", path)

    files = {case.name: case.file for _, _, summary in recorded.files for case in summary.cases}
    return _deliver(batches(), files, run, reporting)


def _workers(scale: Scale, reporting: Reporting) -> Workers:
    if scale.scheduler:
        from aiqg_plus.engine.cluster import ClusterWorkers

        return ClusterWorkers(scale.scheduler)
    # A spawned worker imports the main module again, which only our own command line is sure to survive.
    return LocalWorkers(scale.jobs, may_spawn=reporting.screen is not None)


def _check_recordings(plans: list[Plan]) -> None:
    """A case does not run on a recording that it has moved on from."""
    for plan in plans:
        if plan.spec and plan.spec.settings.record and not plan.error:
            from aiqg_plus.record.runs import check_recording

            try:
                check_recording(plan.spec, plan.names)
            except GateError as error:
                plan.error = error


def _files(plan: Plan, targets: tuple[str, ...]) -> Iterator[str]:
    """What a report must not replace, also of a case that is broken or not selected."""
    yield plan.path
    yield from named_files(plan, tuple(filter(None, (os.path.splitext(target)[1] for target in targets))))
    if plan.spec:
        yield from (file.path for file in plan.spec.files[1:])
        yield from map(plan.spec.folder().join, plan.names)


def _check_targets(reporting: Reporting, inputs: list[str]) -> None:
    refuse_inputs([*inputs, *filter(None, [reporting.baseline])], reporting.targets)
    real = [os.path.realpath(target) for target in reporting.targets]
    for target, path in zip(reporting.targets, real, strict=True):
        if real.count(path) > 1:
            raise GateError("two reports would be written to this file", "give each its own", target)
    if reporting.prune_baseline and not reporting.baseline:
        raise GateError("--prune-baseline needs a baseline", "add --baseline FILE")


def _with_ids(batches: Iterable[Batch], ids: Sequence[str], must_match: bool) -> Iterator[Batch]:
    """Leave out the cases that have none of the selected outputs."""
    unmatched = dict.fromkeys(ids)
    for _, of_case in groupby(batches, key=lambda batch: batch.case):
        kept = [batch for batch in of_case if batch.results or batch.info]
        if any(batch.results for batch in kept):
            if kept[-1].info and not kept[-1].info.rules and not kept[-1].results:
                raise GateError("the selected checks compare outputs, and --id leaves them nothing", "drop --id")
            unmatched = {name: None for name in unmatched if all(r.id != name for b in kept for r in b.results)}
            yield from kept
    if unmatched and must_match:
        remedy = "an id is a file's path inside its case, such as outputs/a.json, or a row's id"
        raise GateError(f"--id {next(iter(unmatched))} matches no output", remedy)


def _deliver(
    batches: Iterable[Batch], files: dict[str, str], run: RunVerdict, reporting: Reporting, shard: Shard | None = None
) -> RunVerdict:
    baseline = None
    if reporting.baseline:
        from aiqg_plus.results.baseline import Baseline

        baseline = Baseline(reporting.baseline, files, run.selection, reporting.prune_baseline)
    with ExitStack() as stack:
        reports = [stack.enter_context(closing(report)) for report in _reports(reporting, run.selection, shard)]
        try:
            _fold(batches, run, reports, baseline)
            if not run.cases and not run.errors and shard is None:
                raise GateError("there are no results, so nothing was checked", "run some cases")
            if baseline and reporting.prune_baseline:
                _prune(baseline, run, reporting.screen)
        except TargetIsInput:
            raise
        except GateError as error:
            run.errors.append(error_finding(error, "error"))
        for report in reports:
            try:
                report.finish(run)
            except GateError as error:
                run.errors.append(error_finding(error, "unwritable"))
    return run


def _fold(batches: Iterable[Batch], run: RunVerdict, reports: list[Report], baseline: "Baseline | None" = None) -> None:
    tally = CaseTally()
    for batch in batches:
        if baseline:
            baseline.compare(batch)
        tally.add(batch.results)
        for report in reports:
            report.add(batch)
        if batch.info:
            run.cases.append(case := decide(tally, batch.info, run.baseline))
            tally = CaseTally()
            for report in reports:
                report.case_done(case)


def _reports(reporting: Reporting, selection: list[str], shard: Shard | None) -> Iterator[Report]:
    """In the order in which they finish: the later ones can still tell that an earlier one was not written."""
    if reporting.html:
        from aiqg_plus.report.html import HtmlReport

        yield HtmlReport(reporting.html, reporting.history)
    if reporting.markdown:
        from aiqg_plus.report.markdown import MarkdownReport

        yield MarkdownReport(reporting.markdown)
    if reporting.junit:
        from aiqg_plus.report.junit import JUnitReport

        yield JUnitReport(reporting.junit)
    if reporting.screen and os.environ.get("GITHUB_ACTIONS", "").lower() == "true":
        from aiqg_plus.report.github import GitHubReport

        yield GitHubReport()
    if reporting.history or reporting.results:
        from aiqg_plus.report.results import ResultsFile

        if reporting.history:
            from aiqg_plus.results.history import new_run_file

            yield ResultsFile(new_run_file(reporting.history), shard)
        if reporting.results:
            yield ResultsFile(reporting.results, shard)
    if reporting.screen:
        yield TerminalReport(reporting.screen, selection, reporting.every_finding)


def _prune(baseline: "Baseline", run: RunVerdict, screen: Screen | None) -> None:
    from aiqg_plus.report.results import ResultsFile
    from aiqg_plus.results.merge import case_batches

    if run.exit_code == 2:
        raise GateError("the baseline was not pruned, because the run has errors", "fix those first", baseline.path)
    summary = baseline.summary
    if baseline.removed_findings or baseline.removed_outputs:
        pruned = RunVerdict(errors=summary.errors, baseline=summary.baseline, selection=summary.selection)
        with closing(ResultsFile(baseline.path, baseline.header.shard)) as file:
            cases = case_batches(baseline.pruned_results(), summary.cases)
            _fold((batch for _, batches in cases for batch in batches), pruned, [file])
            file.finish(pruned)
    if screen:
        removed = plural(baseline.removed_findings, "fixed finding")
        removed += f" and {plural(baseline.removed_outputs, 'vanished output')}"
        screen.write([[], [(f"Pruned {removed} from the baseline", "")]])
