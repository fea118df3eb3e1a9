"""A row that strict parsing refuses: either its output is at fault (a failure), or the log is (an error)."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.row import Row
from aiqg_plus.base.size_limits import MAX_DEPTH
from aiqg_plus.readers.json.causes import parse_span
from aiqg_plus.readers.rows import RowMaker

# A logger that serialises the output faithfully can write these, so they say nothing against the log.
_OUTPUT_FAULTS = ("nan", "huge_number", "repeated_key", "lone_surrogate")
_SURROGATE = re.compile("[\ud800-\udfff]")
_REMEDIES = {
    "cut_off": "write each row whole on one line, or remove a row that was cut off",
    "trailing_text": "write one JSON value a line",
}


class _Repeating(dict[str, Any]):
    """An object that had a key twice."""


def faulty_rows(maker: RowMaker, data: bytes, line: int, place: str) -> Iterable[Row]:
    try:
        # Logs that were joined end to end keep their byte order marks.
        text = files.decode(data, maker.file, "utf-8-sig", "outputs")
        return maker.from_cells(parse_span(text, 0, len(text)), line, place)
    except GateError as error:
        error.line = line + max(error.line - 1, 0)
        return [maker.broken(error, line, place)]
    except UnreadableOutput as error:
        fault = error
    if fault.code in _OUTPUT_FAULTS and (rows := _failing_outputs(maker, fault, line, place)):
        return rows
    before = text[: fault.offset]
    broken = GateError(
        fault.about("the row" if line else "the file"),
        _REMEDIES.get(fault.code, "correct or remove the row, and have a JSON library write the log"),
        line=max(line, 1) + before.count("\n"),
        column=len(before) - before.rfind("\n"),
    )
    return [maker.broken(broken, line, place)]


def _failing_outputs(maker: RowMaker, fault: UnreadableOutput, line: int, place: str) -> list[Row]:
    """The row with `fault` as its problem, where all that is wrong with it lies inside its output."""
    in_row: list[Any] = []
    in_output: list[Any] = []
    try:
        lenient = json.loads(fault.text, object_pairs_hook=_object)
        cells = _mended(lenient, in_row)
        _mended(maker.output_of(lenient), in_output)
    except (ValueError, RecursionError):
        return []
    rows = list(maker.from_cells(cells, line, place)) if len(in_output) == len(in_row) else []
    for row in rows:
        if row.problem is None or (isinstance(row.problem, UnreadableOutput) and row.problem.check != "reply"):
            row.problem = fault
    return rows


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    return value if len(value) == len(pairs) else _Repeating(value)


def _mended(value: Any, faults: list[Any], depth: int = 0) -> Any:
    """A copy that is sound JSON. Each part that was not is added to `faults`."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        if type(value) is _Repeating:
            faults.append(value)
        return {_mended(key, faults): _mended(item, faults, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_mended(item, faults, depth + 1) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        faults.append(value)
        return None
    if isinstance(value, str) and _SURROGATE.search(value):
        faults.append(value)
        return _SURROGATE.sub("\ufffd", value)
    return value
