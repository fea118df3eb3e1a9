"""Making many calls, a bounded number at a time, each saved by the thread that receives it."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.commands.record.pacing import Stopped

GRACE_SECONDS = 5.0
"""How long an interrupted recording waits for the replies on their way, which are paid for already."""

Job = tuple[str, Callable[[], Any]]
Finished = queue.SimpleQueue[tuple[str, Any] | None]
"""Each job's key with its reply or error, and None from each thread as it ends."""


class Gathered(Struct):
    """By key. After `stopped`, the calls that were not made are in neither mapping."""

    replies: dict[str, Any] = {}
    failures: dict[str, GateError] = {}
    stopped: Stopped | None = None


def gather(jobs: Iterable[Job], concurrency: int, cancelled: threading.Event, advance: Callable[[], None]) -> Gathered:
    waiting = deque(jobs)
    finished: Finished = queue.SimpleQueue()
    work = partial(_work, waiting, finished, cancelled)
    # Daemons, unlike an executor's threads, let Ctrl-C leave a call that hangs.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(concurrency, len(waiting)))]
    gathered = Gathered()
    try:
        for thread in threads:
            thread.start()
        for _ in threads:
            while item := _next(finished):
                _note(gathered, *item)
                advance()
    except BaseException:
        cancelled.set()
        deadline = time.monotonic() + GRACE_SECONDS
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join(max(0.0, deadline - time.monotonic()))
        raise
    return gathered


def _work(waiting: deque[Job], finished: Finished, cancelled: threading.Event) -> None:
    while not cancelled.is_set():
        try:
            key, job = waiting.popleft()
        except IndexError:
            break
        try:
            finished.put((key, job()))
        except BaseException as error:
            finished.put((key, error))
            if isinstance(error, Stopped) or not isinstance(error, GateError):
                cancelled.set()
    finished.put(None)


def _next(finished: Finished) -> tuple[str, Any] | None:
    while True:
        # On Windows, a wait without a time limit cannot be interrupted.
        with suppress(queue.Empty):
            return finished.get(timeout=0.5)


def _note(gathered: Gathered, key: str, result: Any) -> None:
    if isinstance(result, Stopped):
        gathered.stopped = gathered.stopped or result
    elif isinstance(result, GateError):
        gathered.failures[key] = result
    elif isinstance(result, BaseException):
        raise result
    else:
        gathered.replies[key] = result
