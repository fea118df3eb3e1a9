"""The JSON Lines files that recording owns."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.readers.json.small_files import read_json_lines

_REPAIR = "repair or move the file, or record into another"


def recorded_rows(path: str, is_ours: Callable[[dict[str, Any]], bool]) -> list[dict[str, Any]]:
    """The rows of an earlier recording. A file that holds anything else is never written over."""
    if not os.path.exists(path):
        return []
    problem = "`gate record` did not write this line, so it will not write over the file"
    rows = []
    try:
        for number, row in read_json_lines(path, "the line", _REPAIR):
            if not isinstance(row, dict) or not is_ours(row):
                raise GateError(problem, _REPAIR, path, number)
            rows.append(row)
    except GateError as error:
        if error.code == "not_json":
            error.problem = problem
        raise
    return rows


def json_lines(rows: Iterable[Any], encoding: str | None = None) -> str:
    """In ASCII for a case that reads its files in a legacy `encoding`."""
    return "".join(json.dumps(row, ensure_ascii=bool(encoding)) + "\n" for row in rows)
