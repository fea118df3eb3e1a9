"""Turning plans into tasks, and the tasks' results into one ordered stream of batches."""

import os
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, own_fault
from aiqg_plus.base.row import Row
from aiqg_plus.config.case import Case
from aiqg_plus.config.discover import each_case
from aiqg_plus.config.spec import CaseSpec
from aiqg_plus.engine.conclude import CaseRun
from aiqg_plus.engine.plan import Plan, Selection, choose, make_names_unique, plan_cases
from aiqg_plus.engine.pool import LocalWorkers, Task, Workers
from aiqg_plus.engine.run_checks import CheckRunner, Judged, selected
from aiqg_plus.readers.output_files import Piece
from aiqg_plus.readers.rows import in_batches
from aiqg_plus.results.format import Batch, CaseInfo, case_result, error_result

TASK_BYTES = 500_000
_CASES_A_TASK = 50
_CASES_AHEAD = 25
_SECONDS_AHEAD = 0.005
_BYTES_AHEAD = 1_000_000
_MANY_CASES = 200
_MANY_BYTES = 5_000_000

_Note = tuple[int, CaseRun | None, Piece | None]


class Request(Struct, frozen=True):
    """What every task of a run needs to know."""

    selection: Selection
    previews: bool = False
    targets: tuple[str, ...] = ()
    """Existing files that the run will replace."""
    token: bytes = b""
    """Tells one run from the next in a worker that outlives it."""
    only_examples: bool = False


class TargetIsInput(GateError):
    """Stops the whole run, before any report is written."""


def plan_run(paths: list[str], selection: Selection, workers: Workers) -> list[Plan]:
    """Every case under the paths, selected or not."""
    # In a large suite, workers read the first cases while the rest are still being found.
    found = each_case(paths)
    first = list(islice(found, _MANY_CASES))
    files = chain(first, found)
    tasks = (partial(plan_cases, some, selection.outputs) for some in iter(lambda: list(islice(files, 100)), []))
    parts = workers.run(tasks, large=True) if len(first) == _MANY_CASES else (task() for task in tasks)
    plans = [plan for part in parts for plan in part]
    make_names_unique(plans)
    return plans


def selected_plans(paths: list[str], selection: Selection) -> list[Plan]:
    """The selected cases, planned in this process."""
    return choose(plan_run(paths, selection, LocalWorkers(jobs=1)), selection)


def open_case(plan: Plan, approving: bool = False) -> Case:
    """Load a planned case, or raise what is wrong with it."""
    if plan.spec is None:
        assert plan.error
        raise plan.error
    case = Case(plan.spec, approving)
    if plan.error:
        raise plan.error
    case.check_outputs(plan.names)
    return case


def stream(plans: list[Plan], request: Request, workers: Workers, advance: Callable[[int], None]) -> Iterator[Batch]:
    """The batches of all the cases, in order. `advance` is told how many bytes each step has read."""
    # Each task leaves a note here as it is made: its size and, for a piece of a large case, the run and the piece.
    notes: deque[_Note] = deque()
    with ExitStack() as cleanup:
        tasks = _tasks(plans, request, notes, cleanup)
        for outcome in workers.run(tasks, large=sum(plan.size for plan in plans) > _MANY_BYTES):
            size, run, piece = notes.popleft()
            advance(size)
            if run is None:
                yield from outcome
            elif piece is None:
                yield run.close()
            else:
                yield run.add(outcome, run.runner.case.read(piece))


def _tasks(plans: list[Plan], request: Request, notes: deque[_Note], cleanup: ExitStack) -> Iterator[Task[Any]]:
    for group in _grouped(plans):
        plan = group[0]
        if not _is_large(plan):
            notes.append((sum(plan.size for plan in group), None, None))
            yield partial(run_cases, group, request)
            continue
        run = _start(plan, request, cleanup)
        if isinstance(run, Batch):
            notes.append((plan.size, None, None))
            yield partial(list, [run])
            continue
        case = run.runner.case
        _runners.clear()
        _runners[request.token, plan.name] = run.runner
        for number, piece in enumerate(case.pieces(plan.names, plan.has_logs), 1):
            notes.append((piece.size, run, piece))
            yield partial(
                run_piece, case.spec, plan.name, piece, number, request, case.dataset.index_file if case.dataset else ""
            )
        notes.append((0, run, None))
        yield _nothing


def _nothing() -> None:
    """Marks the end of a large case's pieces."""


def _is_large(plan: Plan) -> bool:
    # A compressed log may be any size inside.
    return plan.size > TASK_BYTES or (plan.has_logs and any(name.lower().endswith(".gz") for name in plan.names))


def _grouped(plans: list[Plan]) -> Iterator[list[Plan]]:
    """Each large case alone, and small ones a task's worth at a time."""
    group: list[Plan] = []
    size = 0
    for plan in plans:
        weight = 2 * TASK_BYTES if _is_large(plan) else max(plan.size, TASK_BYTES // _CASES_A_TASK)
        if group and size + weight > TASK_BYTES:
            yield group
            group, size = [], 0
        group.append(plan)
        size += weight
    if group:
        yield group


def run_cases(plans: list[Plan], request: Request) -> list[Batch]:
    """Small cases from start to end. Each step is done for several in turn, which keeps the CPU's caches warm."""
    batches: list[Batch] = []
    waiting = deque(plans)
    while waiting:
        started: list[tuple[Plan, CaseRun | Batch]] = []
        held = 0
        while waiting and len(started) < _CASES_AHEAD and held < _BYTES_AHEAD:
            plan = waiting.popleft()
            started.append((plan, run := _start(plan, request)))
            held += run.runner.case.source_size if isinstance(run, CaseRun) else 0
        ready = deque((plan, run, _rows_of(plan, run)) for plan, run in started)
        started.clear()
        batches += _judged_and_closed(ready, request.selection.ids)
    return batches


def _judged_and_closed(
    ready: deque[tuple[Plan, CaseRun | Batch, Iterator[Row]]], ids: Collection[str]
) -> Iterator[Batch]:
    """A case may hold an index of a corpus by its end, so only those that were judged quickly wait to be closed."""
    while ready:
        judged: list[Batch | tuple[Plan, CaseRun, Judged]] = []
        until = time.perf_counter() + _SECONDS_AHEAD
        while ready and not (judged and time.perf_counter() > until):
            plan, run, rows = ready.popleft()
            judged.append(run if isinstance(run, Batch) else (plan, run, run.runner.judge_rows(rows, ids)))
        yield from chain.from_iterable(map(_closed, judged))


def _closed(case: Batch | tuple[Plan, CaseRun, Judged]) -> list[Batch]:
    if isinstance(case, Batch):
        return [case]
    plan, run, judged = case
    return [run.add(judged, run.runner.case.rows(plan.names)), run.close()]


def _rows_of(plan: Plan, run: CaseRun | Batch) -> Iterator[Row]:
    if isinstance(run, Batch):
        return iter(())
    return _read_ahead(run.runner.case.rows(plan.names, plan.has_logs))


def _read_ahead(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows, read a few at a time and the first few at once. Reading and judging by turns is a sixth slower."""
    batches = in_batches(rows)
    return chain(next(batches, ()), chain.from_iterable(batches))


_runners: dict[tuple[bytes, str], CheckRunner] = {}


def run_piece(spec: CaseSpec, name: str, piece: Piece, number: int, request: Request, dataset_index: str) -> Judged:
    """One piece of a large case. A process loads the case, and indexes its source, once."""
    if (request.token, name) not in _runners:
        _runners.clear()
        _runners[request.token, name] = _runner(Case(spec), name, request)
    runner = _runners[request.token, name]
    if runner.case.dataset:
        runner.case.dataset.index_file = dataset_index
    return runner.judge_rows(_read_ahead(runner.case.read(piece)), request.selection.ids, number)


def _runner(case: Case, name: str, request: Request) -> CheckRunner:
    rules = selected(case.rules, request.selection.checks)
    return CheckRunner(case, name, rules, request.previews, request.only_examples)


def _start(plan: Plan, request: Request, cleanup: ExitStack | None = None) -> CaseRun | Batch:
    """The case's run, or the one batch that says why it cannot run. A case that workers share needs `cleanup`."""
    try:
        case = open_case(plan)
        if case.dataset and cleanup:
            cleanup.callback(case.dataset.close)
            case.dataset.share()
        run = CaseRun(_runner(case, plan.name, request), plan.has_logs, partial=bool(request.selection.ids))
    except Exception as fault:
        error = fault if isinstance(fault, GateError) else own_fault(fault)
        refuse_inputs([error.file], request.targets)
        result = case_result(plan.name, [error_result("setup", error)])
        return Batch(plan.name, [result], info=CaseInfo(plan.name, plan.path))
    refuse_inputs(case.folder.inputs, request.targets)
    return run


def refuse_inputs(inputs: Iterable[str], targets: tuple[str, ...]) -> None:
    """Raise if a file that the run would replace is one of these."""
    identities = {target: os.stat(target) for target in targets if os.path.exists(target)}
    if not identities:
        return
    for path in inputs:
        with suppress(OSError):
            found = os.stat(path)
            for target, identity in identities.items():
                if os.path.samestat(identity, found):
                    problem = "this file is an input of the run, and would be overwritten"
                    raise TargetIsInput(problem, "name another file", target)
