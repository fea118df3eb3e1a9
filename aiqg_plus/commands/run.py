"""`gate run`: plan the cases, and deliver the engine's stream of results."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import error_finding
from aiqg_plus.commands.deliver import Reporting, check_targets, deliver
from aiqg_plus.engine.plan import Plan, Selection, choose, named_files, share_out
from aiqg_plus.engine.pool import LocalWorkers, Workers
from aiqg_plus.engine.tasks import Request, plan_run, refuse_inputs, stream
from aiqg_plus.results.format import Batch
from aiqg_plus.results.verdict import RunVerdict


class Scale(Struct, frozen=True, kw_only=True):
    jobs: int | None = None
    shard: tuple[int, int] | None = None
    scheduler: str | None = None


def run_gate(paths: list[str], selection: Selection, reporting: Reporting, scale: Scale) -> RunVerdict:
    """Run the cases under the paths. Raises `GateError` only where not even a report can be made."""
    check_targets(reporting, [])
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
        request = Request(selection, bool(reporting.html or reporting.listener), reporting.targets, os.urandom(8))
        screen = reporting.screen
        if screen:
            screen.start_progress(sum(plan.size for plan in plans))
        batches = stream(plans, request, workers, screen.advance if screen else lambda size: None)
        if selection.ids:
            batches = _with_ids(batches, selection.ids, must_match=shard is None)
        return deliver(batches, {plan.name: plan.path for plan in plans}, run, reporting, shard)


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
            from aiqg_plus.commands.record.planned_rows import check_recording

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
