"""Where tasks run: in this process, in a process pool, or on a Dask cluster. Results always come back in order."""

import gc
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from aiqg_plus.base.errors import GateError

T = TypeVar("T")
Task = Callable[[], T]

_POOL_PAYS_AFTER = 0.04
"""Seconds of work in this process, about what starting a pool costs."""


class Workers(Protocol):
    def run(self, tasks: Iterable[Task[T]], large: bool = False) -> Iterator[T]: ...
    def close(self) -> None: ...


def in_order(submit: Callable[[Task[T]], Any], tasks: Iterable[Task[T]], window: int) -> Iterator[T]:
    """Each task's result, with at most `window` of them in flight, so that memory stays flat."""
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(task))
        while pending and (len(pending) >= window or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class LocalWorkers:
    """With `jobs` unset, works alone until the work is known or has proved to be large, then uses every core."""

    def __init__(self, jobs: int | None = None, may_spawn: bool = True) -> None:
        self.jobs = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
        self.patience = 0.0 if jobs else _POOL_PAYS_AFTER
        self.may_spawn = may_spawn or jobs is not None
        self.pool: Any = None

    def run(self, tasks: Iterable[Task[T]], large: bool = False) -> Iterator[T]:
        tasks = iter(tasks)
        if large:
            self.patience = 0
        while self.pool is None:
            ahead = list(islice(tasks, 2 if self.patience <= 0 and self.jobs > 1 else 1))
            if len(ahead) == 2 and self._start():
                tasks = chain(ahead, tasks)
            elif not ahead:
                return
            else:
                for task in ahead:
                    started = time.perf_counter()
                    result = task()
                    self.patience -= time.perf_counter() - started
                    yield result
        from concurrent.futures import BrokenExecutor

        try:
            yield from in_order(self.pool.submit, tasks, 3 * self.jobs)
        except BrokenExecutor:
            problem = "a worker process died, so not every output was judged"
            raise GateError(problem, "if memory ran out, run again with fewer --jobs") from None

    def close(self) -> None:
        if self.pool is not None:
            # A shutdown would wait for running tasks. Before Python 3.14, only a private attribute lists the workers.
            for process in list((self.pool._processes or {}).values()):
                process.kill()
            self.pool.shutdown(cancel_futures=True)
            self.pool = None

    def _start(self) -> bool:
        # Forking is quick and keeps the imports, but is safe only on Linux with no other thread, not even a native one.
        can_fork = (
            sys.platform == "linux" and os.path.isdir("/proc/self/task") and len(os.listdir("/proc/self/task")) == 1
        )
        if not can_fork and not self.may_spawn:
            self.jobs = 1
            return False
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        context = multiprocessing.get_context("fork" if can_fork else "spawn")
        # Windows can wait on no more than 61 processes.
        self.pool = ProcessPoolExecutor(min(self.jobs, 61), context, initializer=_prepare_worker)
        return True


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(2)

    # A collection that walked the objects inherited from the parent would copy all their pages.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=exit_with_parent, daemon=True).start()
