"""Running the same tasks on a Dask cluster whose workers see the same files."""

import logging
import os
import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from aiqg_plus import __version__
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.extras import missing_extra
from aiqg_plus.engine.pool import Task, in_order

T = TypeVar("T")

WAIT_SECONDS = float(os.environ.get("GATE_CLUSTER_WAIT", "30"))
# The working folder and the loaded cases belong to the whole process, and threads would share one core anyway.
_ONE_AT_A_TIME = threading.Lock()


class ClusterWorkers:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra("dask", "--scheduler") from None
        # Dask gives some of these levels of their own. What goes wrong is reported once, as gate's error.
        for name in list(logging.root.manager.loggerDict):
            if name.partition(".")[0] in ("distributed", "tornado"):
                logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        self.address = address
        client: Any = distributed.Client
        try:
            self.client = client(address, timeout=WAIT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GateError(f"no scheduler answers at {address}: {error}", "start one with `dask scheduler`") from None

    def run(self, tasks: Iterable[Task[T]], large: bool = False) -> Iterator[T]:
        try:
            yield from in_order(self._submit, tasks, 4 * self.worker_count())
        except GateError:
            raise
        except Exception as error:
            problem = f"the cluster at {self.address} did not finish the work: {type(error).__name__}: {error}"
            raise GateError(problem, "see the scheduler's and the workers' logs") from error

    def worker_count(self) -> int:
        try:
            self.client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise GateError(
                f"the scheduler at {self.address} has no workers", "start some with `dask worker`"
            ) from None
        return max(1, len(self.client.nthreads()))

    def close(self) -> None:
        self.client.close()

    def _submit(self, task: Task[T]) -> "_Pending":
        return _Pending(self, self.client.submit(partial(_run_there, task, os.getcwd(), __version__), pure=False))


class _Pending:
    """A Dask future that gives up when no worker is left, where Dask itself would wait for ever."""

    def __init__(self, cluster: ClusterWorkers, future: Any) -> None:
        self.cluster = cluster
        self.future = future
        self.done = future.done

    def result(self) -> Any:
        while True:
            try:
                return self.future.result(timeout=2)
            except TimeoutError:
                if self.future.status == "error":
                    raise
                self.cluster.worker_count()


def _run_there(task: Task[T], folder: str, version: str) -> T:
    if version != __version__:
        raise GateError(f"a worker has gate {__version__}, and this is {version}", "install the same one everywhere")
    if not os.path.isdir(folder):
        raise GateError(f"a worker cannot see {folder}", "mount the cases at the same path on every worker")
    with _ONE_AT_A_TIME:
        os.chdir(folder)
        return task()
