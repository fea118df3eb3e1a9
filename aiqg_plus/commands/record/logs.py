"""The JSON Lines files that recording owns."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import read_text
from aiqg_plus.readers.json.parse import NOT_JSON, strict

LARGEST_RECORDING = 2**30


def recorded_rows(path: str, is_ours: Callable[[dict[str, Any]], bool]) -> list[dict[str, Any]]:
    """The rows of an earlier recording. A file that holds anything else is never written over."""
    rows = []
    text = read_text(path, limit=LARGEST_RECORDING) if os.path.exists(path) else ""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = strict(line.encode())
        except NOT_JSON:
            row = None
        if not isinstance(row, dict) or not is_ours(row):
            problem = "`gate record` did not write this line, so it will not write over the file"
            raise GateError(problem, "repair or move the file, or record into another", path, number)
        rows.append(row)
    return rows


def json_lines(rows: Iterable[Any], encoding: str | None = None) -> str:
    """In ASCII for a case that reads its files in a legacy `encoding`."""
    return "".join(json.dumps(row, ensure_ascii=bool(encoding)) + "\n" for row in rows)
