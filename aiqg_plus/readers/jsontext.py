"""Strict JSON, and the JSON inside a raw reply."""

from typing import Any

from jiter import from_json, to_json

from aiqg_plus.errors import UnreadableOutput

NOT_JSON = (ValueError, RecursionError)


def strict(data: bytes) -> Any:
    """Parse UTF-8 JSON, or raise one of `NOT_JSON` without looking for the cause."""
    value = from_json(data, allow_inf_nan=False, catch_duplicate_keys=True)
    # The parser reads 1e999 as infinity. Writing the value back is the quickest way to find one.
    to_json(value, allow_inf_nan=False)
    return value


def parse_json(text: str | bytes) -> Any:
    """The JSON that is the whole of `text`. Raises `UnreadableOutput`, which names the cause."""
    try:
        return strict(text.encode() if isinstance(text, str) else text)
    except NOT_JSON as error:
        raise UnreadableOutput("syntax", f"the output is not JSON: {error}") from None


def unwrap_json(text: str) -> Any:
    """The JSON in a raw reply."""
    return parse_json(without_thinking(text))


def without_thinking(text: str) -> str:
    """A reply less its thinking."""
    return text.rpartition("</think>")[2]
