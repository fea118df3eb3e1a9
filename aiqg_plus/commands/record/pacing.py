"""Retries that honour a service's limits. One `Pacer` serves all the threads that call that service."""

import random
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

from aiqg_plus.base.errors import GateError

T = TypeVar("T")

LONGEST_WAIT = 120.0
_FIRST_WAIT = 0.5
_LONGEST_BACKOFF = 30.0
_FAILURES_OF_AN_OUTAGE = 10
_RESUME = "run `gate record` again later; it goes on where it stopped"


class Stopped(GateError):
    """Every further call would fail the same way, so none is made."""


class Transient(Exception):
    """A call that may succeed if it is made again."""

    def __init__(self, problem: str, wait: float | None = None, throttled: bool = False, down: bool = False) -> None:
        super().__init__(problem)
        self.problem = problem
        self.wait = wait
        """The seconds that the service asked for."""
        self.throttled = throttled
        self.down = down
        """No connection could be made."""


def transient_status(what: str, status: int, headers: Mapping[str, str]) -> Transient | None:
    """The retry that an HTTP status calls for. The headers' names are in lower case."""
    if (status in (408, 409, 429) or status >= 500) and headers.get("x-should-retry") != "false":
        return Transient(what, asked_wait(headers), throttled=status == 429)
    return None


def asked_wait(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    date = parsedate_tz(headers.get("retry-after", ""))
    return max(0.0, mktime_tz(date) - time.time()) if date else None


class Pacer:
    def __init__(self, retries: int, per_minute: float | None, cancelled: threading.Event) -> None:
        self._retries = retries
        self._gap = 60 / per_minute if per_minute else 0.0
        self._cancelled = cancelled
        self._lock = threading.Lock()
        self._paused_until = self._next_start = 0.0
        self._successes = self._failures_in_a_row = 0

    def call(self, attempt: Callable[[], T]) -> T:
        tries = 0
        successes = self._successes
        while True:
            self._wait_for_turn()
            try:
                result = attempt()
            except Transient as failure:
                # Losing a turn to other calls under a rate limit is waiting, not failing.
                if not failure.throttled or self._successes == successes:
                    tries += 1
                successes = self._successes
                self._back_off(failure, tries)
                continue
            with self._lock:
                self._successes += 1
                self._failures_in_a_row = 0
            return result

    def _back_off(self, failure: Transient, tries: int) -> None:
        if failure.wait is not None and failure.wait > LONGEST_WAIT:
            raise Stopped(f"{failure.problem}, and asks for a wait of {failure.wait:,.0f} s", _RESUME)
        if tries > self._retries:
            with self._lock:
                self._failures_in_a_row += 1
            problem = failure.problem + (f" ({tries} tries)" if tries > 1 else "")
            if failure.down:
                raise Stopped(problem, "check the address, and that the server is running")
            is_outage = failure.throttled or self._failures_in_a_row >= _FAILURES_OF_AN_OUTAGE
            raise (Stopped if is_outage else GateError)(problem, _RESUME)
        backoff = min(_FIRST_WAIT * 2 ** min(max(tries - 1, 0), 10), _LONGEST_BACKOFF) * random.uniform(0.75, 1)
        wait = backoff if failure.wait is None else failure.wait
        if failure.throttled or failure.wait is not None:
            with self._lock:
                self._paused_until = max(self._paused_until, time.monotonic() + wait)
        else:
            self._cancelled.wait(wait)

    def _wait_for_turn(self) -> None:
        while not self._cancelled.is_set():
            with self._lock:
                now = time.monotonic()
                wait = max(self._paused_until, self._next_start) - now
                if wait <= 0:
                    self._next_start = now + self._gap
                    return
            self._cancelled.wait(wait)
        raise Stopped("the recording was stopped")
