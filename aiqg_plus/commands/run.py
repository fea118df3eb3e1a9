"""`gate run`: plan the cases, and deliver the engine's stream of results."""

import os
from collections.abc import Iterator
from contextlib import closing

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import error_finding
from aiqg_plus.commands.deliver import Reporting, check_targets, deliver
from aiqg_plus.engine.plan import Plan, Selection, choose, share_out
from aiqg_plus.engine.pool import LocalWorkers, Workers
from aiqg_plus.engine.tasks import Request, plan_run, refuse_inputs, stream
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
        refuse_inputs((file for plan in plans for file in _files(plan)), reporting.targets)
        plans = chosen = choose(plans, selection)
        shard = None
        if scale.shard:
            plans, shard = share_out(plans, *scale.shard, selection)
        if not selection.outputs:
            _check_recordings(plans)
        previews = bool(reporting.html or reporting.listener)
        request = Request(selection, previews, reporting.targets, os.urandom(8), reporting.only_examples)
        screen = reporting.screen
        if screen:
            screen.start_progress(sum(plan.size for plan in plans))
        batches = stream(plans, request, workers, screen.advance if screen else lambda size: None)
        if selection.ids:
            from aiqg_plus.engine.chosen_ids import with_ids

            own = {plan.name for plan in plans}
            batches = with_ids(batches, run.selection, [plan for plan in chosen if plan.name not in own])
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


def _files(plan: Plan) -> Iterator[str]:
    """What a report must not replace even if it is empty or a report, also of a case that is not selected."""
    yield plan.path
    if plan.spec:
        yield from (file.path for file in plan.spec.files[1:])
        yield from map(plan.spec.folder().join, plan.names)
