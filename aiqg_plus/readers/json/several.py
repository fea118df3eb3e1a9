"""Telling a log from one output, where the file's name does not."""

import json
from itertools import islice

from aiqg_plus.text.normalize import lazy_pattern

_LINES_LOOKED_AT = 20
_filled_line = lazy_pattern(r"\S[^\r\n]*")
_space = lazy_pattern(r"[ \t\r]*\n\s*")
# Lenient, since a row with NaN or a repeated key in it is still a row.
_DECODER = json.JSONDecoder(strict=False)


def is_json_lines(text: str) -> bool:
    """Whether the text has several values, one a line. A stray or damaged line does not make it one output."""
    lines = (match[0].rstrip().lstrip("\ufeff") for match in _filled_line().finditer(text))
    first = next(lines, "")
    if first in ("{", "["):
        return False
    rest = [_end_of_value(line, 0) == len(line) for line in islice(lines, _LINES_LOOKED_AT)]
    if not any(rest):
        return False
    return _end_of_value(first, 0) == len(first) or (first.startswith('{"') and len(rest) > 1 and all(rest))


def are_end_to_end(text: str) -> bool:
    """Whether the text begins with an object or array, and another follows on a new line."""
    start = len(text) - len(text.lstrip())
    end = _end_of_value(text, start) if text.startswith(("{", "["), start) else None
    space = _space().match(text, end) if end else None
    return space is not None and text.startswith(text[start], space.end())


def _end_of_value(text: str, start: int) -> int | None:
    try:
        return _DECODER.raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return None
