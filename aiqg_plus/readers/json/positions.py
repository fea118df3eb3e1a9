"""Where the fields of a JSON text stand."""

import re
from typing import Any

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\[\],\n]|[^\s"{}\[\],:]+')


def field_lines(text: str) -> dict[str, int]:
    """The line on which each field of a JSON text begins, by its dotted path."""
    lines: dict[str, int] = {}
    keys: list[Any] = []
    line, at_item = 1, False
    for token in _JSON_TOKEN.findall(text):
        if token == "\n":
            line += 1
            continue
        if token in "}]":
            keys[-1:], at_item = [], False
            continue
        if at_item and keys:
            keys[-1] = keys[-1] + 1 if isinstance(keys[-1], int) else token[1:-1]
            lines[".".join(map(str, keys))] = line
        at_item = token in "{[,"
        if token in "{[":
            keys.append("" if token == "{" else -1)
    return lines
