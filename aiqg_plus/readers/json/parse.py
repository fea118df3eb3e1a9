"""Strict JSON, and the JSON inside a raw reply. What only a faulty or wrapped text needs is imported on first use."""

from typing import Any

from jiter import from_json, to_json

from aiqg_plus.base import files

NOT_JSON = (ValueError, RecursionError)


def strict(data: bytes) -> Any:
    """Parse UTF-8 JSON, or raise one of `NOT_JSON` without looking for the cause."""
    value = from_json(data, allow_inf_nan=False, catch_duplicate_keys=True, cache_mode="keys")
    # The parser reads 1e999 as infinity. Writing the value back is the quickest way to find one.
    to_json(value, allow_inf_nan=False)
    return value


def parse_json(text: str | bytes) -> Any:
    """The JSON that is the whole of `text`. Raises `UnreadableOutput`, which names the cause."""
    try:
        return strict(text.encode() if isinstance(text, str) else text)
    except NOT_JSON:
        from aiqg_plus.readers.json.unwrap import parse_bare

    return parse_bare(_text(text))


def unwrap_json(text: str | bytes) -> Any:
    """The JSON in a raw reply, less thinking, fences and prose. Nothing is repaired."""
    try:
        return strict(text.encode() if isinstance(text, str) else text)
    except NOT_JSON:
        from aiqg_plus.readers.json.unwrap import parse_wrapped

    return parse_wrapped(_text(text))


def without_thinking(text: str) -> str:
    """A reply less its thinking: what stands in thinking tags, before a lone closing one, or after an unclosed one."""
    from aiqg_plus.readers.json.wrapping import answer_parts

    parts = answer_parts(text)
    return text if parts == [(0, len(text))] else "".join(text[start:end] for start, end in parts).strip()


def embedded(value: Any) -> Any:
    """The object or array that a string spells, as in a spreadsheet's cell; any other value as it is."""
    if type(value) is str and value.lstrip()[:1] in ("{", "["):
        try:
            return strict(value.encode())
        except NOT_JSON:
            pass
    return value


def has_lines(text: str) -> bool:
    """Whether a text has a whole JSON object on its first line, and more below it."""
    first, _, rest = text.lstrip().partition("\n")
    return bool(rest.strip()) and isinstance(embedded(first), dict)


def _text(text: str | bytes) -> str:
    return (text if isinstance(text, str) else files.decode(text, "")).removeprefix("\ufeff")
