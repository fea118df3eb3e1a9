"""An OpenAI-compatible chat endpoint, through the official SDK."""

import json
import logging
import os
import time
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.commands.record.chat import ChatAnswer, Messages, fingerprint, storable
from aiqg_plus.commands.record.credentials import Access, needs_extra
from aiqg_plus.commands.record.pacing import Pacer, Transient
from aiqg_plus.commands.record.redaction import Redactor
from aiqg_plus.commands.record.refusals import Refusals, error_in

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
        self._timeout = timeout
        self._pacer = pacer
        self._refusals = Refusals(redactor)
        # The SDK would send an Azure token from the environment in place of the key.
        prefixes = ("AZURE_OPENAI_", "OPENAI_") if access.is_apart else ("AZURE_OPENAI_",)
        withheld = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefixes)}
        try:
            client = _client(access, timeout, redactor)
        finally:
            os.environ.update(withheld)
        self._create = client.chat.completions.with_streaming_response.create

    def chat(self, model: str, messages: Messages, parameters: dict[str, Any]) -> ChatAnswer:
        return self._pacer.call(lambda: self._attempt(model, messages, parameters))

    def _attempt(self, model: str, messages: Messages, parameters: dict[str, Any]) -> ChatAnswer:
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
            status, headers = error.status_code, error.response.headers
            raise self._refusals.to_raise(status, error.body, headers, model, fingerprint(messages)) from None
        except openai.APIConnectionError as error:
            raise self._interruption(error.__cause__ or error) from None
        except (self._http.HTTPError, self._http.StreamError) as error:
            # Once the body is being read, the HTTP library's own errors come through unwrapped.
            raise self._interruption(error) from None
        seconds = time.monotonic() - started
        reply = _parsed(bytes(body))
        if error_in(reply):
            raise self._refusals.to_raise(200, reply, response.headers, model, fingerprint(messages))
        if not isinstance(reply, dict) or "choices" not in reply:
            problem = "the endpoint's answer is not a chat completion"
            raise self._refusals.counted(problem, "check the address; most end in /v1", fingerprint(messages))
        answer = ChatAnswer(_completion(reply), seconds)
        self._refusals.note_success()
        return answer

    def _too_slow(self) -> Transient:
        return Transient(f"the endpoint did not answer within {self._timeout:g} s")

    def _interruption(self, error: BaseException) -> Transient:
        if isinstance(error, (self._http.ConnectError, self._http.ConnectTimeout)):
            return Transient("the endpoint cannot be reached", down=True)
        if isinstance(error, self._http.TimeoutException):
            return self._too_slow()
        return Transient(f"the connection broke ({type(error).__name__})")


def _client(access: Access, timeout: float, redactor: Redactor) -> Any:
    import openai

    # The SDK appends its path to the whole address, so a query is passed apart. Azure's portal shows the full path.
    parts = urlsplit(access.url or _OPENAI_URL)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    query = dict(parse_qsl(parts.query))
    is_azure = "api-version" in query and (not path or path.endswith("/openai") or "/deployments/" in path)
    url = f"{parts.scheme}://{parts.netloc}{path or ('/openai' if is_azure else '')}"
    redactor.add("the API key", access.key)
    for secret in (url, parts.password, *(value for name, value in query.items() if name != "api-version")):
        redactor.add("the endpoint's address", None if secret == _OPENAI_URL else secret)
    # The SDK insists on a key. Its retries are off: they would count as latency, and pause only one thread.
    options: dict[str, Any] = {"api_key": access.key or "none", "timeout": timeout, "max_retries": 0}
    if is_azure:
        return openai.AzureOpenAI(base_url=url, api_version=query["api-version"], default_query=query, **options)
    return openai.OpenAI(base_url=url, default_query=query, **options)


def _parsed(body: bytes) -> Any:
    if not body.strip():
        raise Transient("the endpoint sent an empty response")
    try:
        return storable(json.loads(body))
    except (ValueError, RecursionError):
        return None


def _completion(reply: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(reply["choices"], list) or not reply["choices"]:
        raise Transient("the endpoint sent a response without a reply")
    return {"object": "chat.completion"} | {key: reply[key] for key in _KEPT if reply.get(key) is not None}
