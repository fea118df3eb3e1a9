"""Where the endpoint and the key come from."""

import io
import os
from contextlib import suppress
from urllib.parse import urlsplit

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.extras import missing_extra
from aiqg_plus.base.files import read_text
from aiqg_plus.commands.record.redaction import Redactor

URL_VARIABLE = "OPENAI_BASE_URL"
KEY_VARIABLE = "OPENAI_API_KEY"
JUDGE_URL_VARIABLE = "GATE_JUDGE_BASE_URL"
JUDGE_KEY_VARIABLE = "GATE_JUDGE_API_KEY"
_DOTENV = ".env"


class Access(Struct, frozen=True):
    """No `url` is OpenAI's own, and no `key` is a server that asks for none."""

    url: str | None
    key: str | None
    is_apart: bool = False
    """The environment's OpenAI settings, such as extra headers, were not meant for this endpoint."""


def needs_extra() -> GateError:
    return missing_extra("record", "recording from a model")


def find_access(url: str | None, key_variable: str | None) -> Access:
    """The producer's endpoint, from the two flags, the environment, and then `.env`."""
    access = _find(url, URL_VARIABLE, key_variable, KEY_VARIABLE)
    if not access.url and not access.key:
        remedy = f"pass --base-url, or set {URL_VARIABLE} or {KEY_VARIABLE} in the environment or in {_DOTENV}"
        raise GateError("there is no endpoint to ask", remedy)
    return access


def find_judge_access(url: str | None, key_variable: str | None) -> Access | None:
    """The judge's own endpoint, which never gets the producer's key. None: it shares the producer's."""
    access = _find(url, JUDGE_URL_VARIABLE, key_variable, JUDGE_KEY_VARIABLE)
    if access.key and not access.url:
        raise GateError("the judge has a key and no endpoint", f"pass --judge-base-url, or set {JUDGE_URL_VARIABLE}")
    return Access(access.url, access.key, is_apart=True) if access.url else None


def _find(url: str | None, url_variable: str, named_key: str | None, default_key: str) -> Access:
    key_variable = named_key or default_key
    saved = _dotenv()
    url = url or os.environ.get(url_variable)
    # A pull request can add a .env, so an endpoint named there gets only the key that stands beside it.
    is_from_file = not url and url_variable in saved
    if is_from_file:
        url, key = saved[url_variable], saved.get(key_variable)
    else:
        key = os.environ.get(key_variable) or saved.get(key_variable)
    key = (key or "").strip()
    if named_key and not key:
        raise GateError("the variable named for the key is not set", "give the name of a variable, not the key itself")
    if not key.isascii() or not key.isprintable():
        raise GateError(f"{key_variable} holds a character that no key has", "copy the key again")
    return Access(checked_url(url, "the endpoint") if url else None, key or None, is_from_file)


def checked_url(url: str, what: str) -> str:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url.strip()
    except ValueError:
        pass
    raise GateError(f"{what} is not an http or https address", "write it like http://localhost:8000/v1")


def _dotenv() -> dict[str, str]:
    if not os.path.isfile(_DOTENV):
        return {}
    try:
        from dotenv import dotenv_values
    except ImportError:
        raise needs_extra() from None
    # Without interpolation, so that the file cannot copy a secret out of the environment.
    values = dotenv_values(stream=io.StringIO(read_text(_DOTENV)), interpolate=False)
    return {name: value for name, value in values.items() if value}


def new_redactor() -> Redactor:
    # The user's own code may read .env, also where we do not need it or cannot.
    with suppress(GateError):
        return Redactor(os.environ, _dotenv())
    return Redactor(os.environ)
