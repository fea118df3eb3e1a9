"""Calling the user's own functions, with a time limit."""

import asyncio
import inspect
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from copy import deepcopy
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.usercode import load_function, user_code
from aiqg_plus.commands.record.chat import ChatAnswer, storable


class _Host:
    """A thread and an event loop for user code. They last, since connections and clients are often tied to both."""

    def __init__(self) -> None:
        self._work: queue.SimpleQueue[tuple[Callable[[], Any], str, Future[Any]]] = queue.SimpleQueue()
        # A daemon, so that a function that hangs can be left behind.
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, work: Callable[[], Any], what: str) -> Future[Any]:
        future: Future[Any] = Future()
        self._work.put((work, what, future))
        return future

    def _serve(self) -> None:
        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
        while True:
            work, what, future = self._work.get()
            try:
                with user_code(what):
                    result = work()
                    result = loop.run_until_complete(result) if inspect.isawaitable(result) else result
                future.set_result(result)
            except BaseException as error:
                future.set_exception(error)


_IDLE: list[_Host] = []


def _within(seconds: float | None, work: Callable[[], Any], what: str) -> Any:
    try:
        host = _IDLE.pop()
    except IndexError:
        host = _Host()
    future = host.submit(work, what)
    try:
        return future.result(seconds)
    except TimeoutError:
        raise GateError(f"{what} did not return within {seconds:g} s", "correct it, or raise --timeout") from None
    finally:
        if future.done():
            _IDLE.append(host)


class Function:
    def __init__(self, reference: str, setup: Setup, timeout: float) -> None:
        self.reference = reference
        self._timeout = timeout
        self._function = _within(None, lambda: load_function(reference, setup), reference)

    def run(self, *arguments: Any, **keywords: Any) -> Any:
        # A chat function commonly appends to the messages that it was given.
        return _within(self._timeout, lambda: self._function(*deepcopy(arguments), **keywords), self.reference)

    def value(self, argument: Any) -> Any:
        """What it returns, as JSON."""
        return self._as_json(self.run(argument))

    def chat(self, messages: Any) -> ChatAnswer:
        started = time.monotonic()
        returned = self.run(messages)
        seconds = time.monotonic() - started
        output = self._as_json(returned)
        # llmtests' chat functions return a message without its role.
        if isinstance(output, dict) and output.keys() == {"content"}:
            output = output["content"]
        return ChatAnswer(output, seconds)

    def _as_json(self, value: Any) -> Any:
        try:
            return storable(value, _dumped)
        except (TypeError, ValueError, RecursionError) as error:
            problem = f"{self.reference} returned something that is not JSON: {error}"
            raise GateError(problem, "return a text, JSON values, or an SDK's response") from None


def _dumped(value: Any) -> Any:
    if not hasattr(value, "model_dump"):
        raise TypeError(f"a {type(value).__name__}")
    return value.model_dump(mode="json", exclude_none=True)
