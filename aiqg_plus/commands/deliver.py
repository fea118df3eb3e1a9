"""A stream of results, compared with a baseline, folded into a verdict and fed to the reports."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import error_finding, plural
from aiqg_plus.commands.report_targets import refuse_other_files
from aiqg_plus.engine.tasks import TargetIsInput, refuse_inputs
from aiqg_plus.report.base import Report
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.terminal import TerminalReport
from aiqg_plus.results.decide import decide
from aiqg_plus.results.format import Batch, Shard
from aiqg_plus.results.shown_ids import ShownIds
from aiqg_plus.results.tally import CaseTally
from aiqg_plus.results.verdict import RunVerdict

if TYPE_CHECKING:
    from aiqg_plus.results.baseline import Baseline

_RENEW = "The baseline has format 1, which cannot tell when a known limit gets worse. Renew it with --results."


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
    listener: Report | None = None
    """A further reader of the results, which also gets the text of the failing outputs."""
    errors: Sequence[GateError] = ()
    """What went wrong before the run, and must show in its verdict."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(path for path in (self.junit, self.html, self.markdown, self.results) if path)

    @property
    def only_examples(self) -> bool:
        """Whether a few findings of each kind are all that is shown, stored or compared."""
        return not (self.html or self.results or self.history or self.baseline or self.every_finding or self.listener)


def check_targets(reporting: Reporting, inputs: list[str]) -> None:
    refuse_inputs([*inputs, *filter(None, [reporting.baseline])], reporting.targets)
    real = [os.path.realpath(target) for target in reporting.targets]
    for target, path in zip(reporting.targets, real, strict=True):
        if real.count(path) > 1:
            raise GateError("two reports would be written to this file", "give each its own", target)
    refuse_other_files({kind: getattr(reporting, kind) for kind in ("junit", "html", "markdown", "results")})
    if reporting.prune_baseline and not reporting.baseline:
        raise GateError("--prune-baseline needs a baseline", "add --baseline FILE")


def deliver(
    batches: Iterable[Batch], files: dict[str, str], run: RunVerdict, reporting: Reporting, shard: Shard | None = None
) -> RunVerdict:
    baseline = None
    if reporting.baseline:
        from aiqg_plus.results.baseline import Baseline

        baseline = Baseline(reporting.baseline, files, run.selection, reporting.prune_baseline)
    with ExitStack() as stack:
        reports = [stack.enter_context(closing(report)) for report in _reports(reporting, run.selection, shard)]
        try:
            decide_cases(batches, run, reports, baseline)
            if not run.cases and not run.errors and shard is None:
                raise GateError("there are no results, so nothing was checked", "run some cases")
            if baseline and baseline.header.format == 1 and reporting.screen:
                reporting.screen.write([[], [(_RENEW, "dim")]])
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


def decide_cases(
    batches: Iterable[Batch], run: RunVerdict, reports: list[Report], baseline: "Baseline | None" = None
) -> None:
    tally, ids = CaseTally(), ShownIds()
    for batch in batches:
        if baseline:
            baseline.compare(batch)
        shown = ids.batch(batch)
        tally.add(shown.results)
        for report in reports:
            report.add(batch if report.stores_ids else shown)
        if batch.info:
            run.cases.append(case := decide(tally, batch.info, run.baseline))
            tally, ids = CaseTally(), ShownIds()
            for report in reports:
                report.case_done(case)


def _reports(reporting: Reporting, selection: list[str], shard: Shard | None) -> Iterator[Report]:
    """In the order in which they finish: the later ones can still tell that an earlier one was not written."""
    if reporting.listener:
        yield reporting.listener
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
        from aiqg_plus.report.results_file import ResultsFile

        if reporting.history:
            from aiqg_plus.results.history import new_run_file

            yield ResultsFile(new_run_file(reporting.history), shard)
        if reporting.results:
            from aiqg_plus.results.accepted import has_content
            from aiqg_plus.results.file import read_accepted

            # Renewing a baseline must not lose the reasons.
            accepted = read_accepted(reporting.results) if has_content(reporting.results) else ()
            yield ResultsFile(reporting.results, shard, accepted)
    if reporting.screen:
        yield TerminalReport(reporting.screen, selection, reporting.every_finding)


def _prune(baseline: "Baseline", run: RunVerdict, screen: Screen | None) -> None:
    from aiqg_plus.report.results_file import ResultsFile
    from aiqg_plus.results.merge import case_batches

    if run.exit_code == 2:
        raise GateError("the baseline was not pruned, because the run has errors", "fix those first", baseline.path)
    summary = baseline.summary
    if baseline.removed_findings or baseline.removed_outputs:
        pruned = RunVerdict(errors=summary.errors, baseline=summary.baseline, selection=summary.selection)
        with closing(ResultsFile(baseline.path, baseline.header.shard)) as file:
            cases = case_batches(baseline.pruned_results(), summary.cases)
            decide_cases((batch for _, batches in cases for batch in batches), pruned, [file])
            file.kept = baseline.pruned_accepted()
            file.finish(pruned)
    if screen:
        removed = plural(baseline.removed_findings, "fixed finding")
        removed += f" and {plural(baseline.removed_outputs, 'vanished output')}"
        screen.write([[], [(f"Pruned {removed} from the baseline", "")]])
