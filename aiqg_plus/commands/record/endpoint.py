"""An OpenAI-compatible chat endpoint, through the official SDK."""

import json
import logging
import os
import time
from importlib import import_module
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.commands.record.chat import Answer, Messages, storable
from aiqg_plus.commands.record.credentials import KEY_VARIABLE, Access, Redactor, needs_extra
from aiqg_plus.commands.record.pacing import Pacer, Stopped, Transient, transient_status
from aiqg_plus.readers.providers.messages import failure

_OPENAI_URL = "https://api.openai.com/v1"
_OURS = ("model", "messages", "stream", "stream_options", "n")
_KEPT = ("object", "model", "choices", "usage")
"""Ids and timestamps are left out: they would change every line of a diff."""


def check_parameters(parameters: dict[str, Any]) -> None:
    for name in _OURS:
        if name in parameters:
            remedy = "remove it; model, inputs and runs are keys of record"
            raise GateError(f"{name} cannot be set in parameters", remedy, keys=("parameters", name))


class Endpoint:
    def __init__(self, access: Access, timeout: float, pacer: Pacer, redactor: Redactor) -> None:
        try:
            import openai
        except ImportError:
            raise needs_extra() from None
        # The SDK's HTTP library is httpx or httpx2, depending on its version.
        self._http = import_module(openai.DefaultHttpxClient.__mro__[1].__module__.partition(".")[0])
        # With OPENAI_LOG set, these would print the address.
        for name in ("openai", self._http.__name__):
            logging.getLogger(name).setLevel(logging.ERROR)
        url = (access.url or _OPENAI_URL).rstrip("/")
        redactor.add([access.key, None if url == _OPENAI_URL else url])
        self._timeout = timeout
        self._pacer = pacer
        self._redactor = redactor
        ambient = [name for name in os.environ if name.startswith("OPENAI_") and access.is_apart]
        withheld = {name: os.environ.pop(name) for name in ambient}
        try:
            # The SDK insists on a key. Its retries are off: they would count as latency, and pause only one thread.
            client = openai.OpenAI(base_url=url, api_key=access.key or "none", timeout=timeout, max_retries=0)
        finally:
            os.environ.update(withheld)
        self._create = client.chat.completions.with_streaming_response.create

    def chat(self, model: str, messages: Messages, parameters: dict[str, Any]) -> Answer:
        return self._pacer.call(lambda: self._attempt(model, messages, parameters))

    def _attempt(self, model: str, messages: Messages, parameters: dict[str, Any]) -> Answer:
        import openai

        started = time.monotonic()
        body = bytearray()
        try:
            # In the body, a case's parameters cannot become headers or another address.
            with self._create(model=model, messages=[], extra_body={**parameters, "messages": messages}) as response:
                # The SDK's time limit is for each read, and some services send white space while they work.
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() - started > self._timeout:
                        raise self._too_slow()
                    if len(body) > MAX_ITEM_BYTES:
                        raise GateError(f"the reply is past the limit of {MAX_ITEM_BYTES >> 20} MiB", "set max_tokens")
        except openai.APIStatusError as error:
            raise self._refusal(error, model) from None
        except openai.APIConnectionError as error:
            raise self._interruption(error.__cause__ or error) from None
        except (self._http.HTTPError, self._http.StreamError) as error:
            # Once the body is being read, the HTTP library's own errors come through unwrapped.
            raise self._interruption(error) from None
        return Answer(self._completion(bytes(body)), time.monotonic() - started)

    def _too_slow(self) -> Transient:
        return Transient(f"the endpoint did not answer within {self._timeout:g} s")

    def _interruption(self, error: BaseException) -> Transient:
        if isinstance(error, (self._http.ConnectError, self._http.ConnectTimeout)):
            return Transient("the endpoint cannot be reached", down=True)
        if isinstance(error, self._http.TimeoutException):
            return self._too_slow()
        return Transient(f"the connection broke ({type(error).__name__})")

    def _completion(self, body: bytes) -> dict[str, Any]:
        if not body.strip():
            raise Transient("the endpoint sent an empty response")
        try:
            reply = storable(json.loads(body))
        except (ValueError, RecursionError):
            reply = None
        if isinstance(reply, dict) and reply.get("error"):
            raise GateError(f"the endpoint answered with an error: {self._said(reply)}", "record it again")
        if not isinstance(reply, dict) or "choices" not in reply:
            raise GateError("the endpoint's answer is not a chat completion", "check the address; most end in /v1")
        return {"object": "chat.completion"} | {key: reply[key] for key in _KEPT if reply.get(key) is not None}

    def _refusal(self, error: Any, model: str) -> Exception:
        status = error.status_code
        # What a service says of a wrong key often quotes part of it.
        if status == 401:
            remedy = f"check {KEY_VARIABLE}; an endpoint that .env names gets only a key from .env"
            return Stopped("the endpoint refused the key (401)", remedy)
        problem = f"the endpoint answered {status}: {self._said(error.body)}"
        if status == 402 or "insufficient_quota" in (error.code, error.type):
            return Stopped(problem, "add credit, and run `gate record` again")
        if status in (404, 405) or error.code == "model_not_found":
            return Stopped(problem, f"check the model's name {show(model)}, and the address; most end in /v1")
        retry = transient_status(problem, status, error.response.headers)
        return retry or GateError(problem, "check this input and the case's parameters")

    def _said(self, body: Any) -> str:
        return show(failure(self._redactor.hide(body or "")).detail, 300)
