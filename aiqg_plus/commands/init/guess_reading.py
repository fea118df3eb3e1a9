"""Guessing how the outputs are to be read: envelope, columns, unwrap, and whether they are JSON or text."""

from collections import Counter
from itertools import islice
from typing import Any

import msgspec

from aiqg_plus.base.errors import GateError, UnreadableOutput, suggest
from aiqg_plus.base.files import Folder
from aiqg_plus.base.findings import MISSING, plural, show
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.commands.init.given_files import Inputs
from aiqg_plus.commands.init.guess_columns import guess_beside_response, guess_columns
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.json.parse import parse_json, unwrap_json
from aiqg_plus.readers.output_files import read, split, suffix_of
from aiqg_plus.readers.providers import is_response

HERE = Folder("")
_FIRST_ROWS = 200
_MOST = 0.75
_STRAYS = 0.15
_APART = "draft a case for each kind of output, with a narrower --from"


def as_settings(keys: dict[str, Any], checks: dict[str, Any] | None = None) -> Settings:
    return msgspec.convert({"outputs_glob": "*", **keys, "checks": checks or {}}, Settings)


def guess_reading(inputs: Inputs, encoding: str | None, given: dict[str, str]) -> dict[str, Any]:
    """The case's `envelope`, `columns`, `unwrap` and `encoding`, where it needs them."""
    keys: dict[str, Any] = {"encoding": encoding} if encoding else {}
    rows = _first_rows(inputs, keys)
    if "output" not in given and _are_responses(inputs, rows, keys):
        keys["envelope"] = "auto"
        if columns := guess_beside_response(_cells(rows, given), given):
            keys["columns"] = columns
    else:
        if _is_array_of_rows(inputs, rows):
            rows = _first_rows(inputs, keys | {"columns": {}})
            keys["columns"] = {}
        cells = _cells(rows, given)
        columns = guess_columns(cells, bool(inputs.sources), given) if 2 * len(cells) > len(rows) else {}
        # A file is a row only where it plainly holds an output beside what that was made from.
        is_row = columns.get("output", "$") != "$" and not columns.keys().isdisjoint(("source", "input", "expected"))
        if columns and (is_row or given or any(row.line for row in rows)):
            keys["columns"] = columns
            if "output" in columns and 2 * sum(is_response(lookup(c, columns["output"])) for c in cells) > len(cells):
                keys["envelope"] = "auto"
    if _needs_unwrap(_first_rows(inputs, keys), inputs, keys):
        keys["unwrap"] = True
    return keys


def _cells(rows: list[Row], given: dict[str, str]) -> list[dict[str, Any]]:
    """The rows that have columns. Each column that the user named must be among them."""
    cells = [row.cells for row in rows if isinstance(row.cells, dict)]
    for part, column in given.items():
        if (cells or not any(row.problem for row in rows)) and all(lookup(row, column) is MISSING for row in cells):
            remedy = suggest(column, cells[0]) if cells else "leave out --column for outputs that are not rows of a log"
            raise GateError(f"--column {part}={column}: no row has this column", remedy)
    return cells


def _first_rows(inputs: Inputs, keys: dict[str, Any]) -> list[Row]:
    settings = as_settings(keys)
    pieces = split(HERE, inputs.outputs, settings)
    return list(islice((row for piece in pieces for row in read(piece, HERE, settings)), _FIRST_ROWS))


def _are_responses(inputs: Inputs, plain: list[Row], keys: dict[str, Any]) -> bool:
    if any(suffix_of(path) in ("csv", "tsv") for path in inputs.outputs):
        return False
    rows = _first_rows(inputs, keys | {"envelope": "auto"})
    replies = [row for row in rows if row.reply is not None and not isinstance(row.problem, GateError)]
    if len(replies) < _MOST * len(rows):
        strays = [row for row in rows if row.reply is None and row.problem and row.problem.code == "unknown_format"]
        if len(replies) > (1 - _MOST) * len(rows) and strays and len(plain) > 1:
            raise too_mixed({"in a provider's response": replies, "bare": strays})
        return False
    return bool(replies)


def _is_array_of_rows(inputs: Inputs, rows: list[Row]) -> bool:
    """One array of objects is a log. So are several, if their items have an output's column."""
    if len(rows) == 1 and isinstance(rows[0].problem, GateError) and suffix_of(rows[0].file) == "json":
        return rows[0].problem.code == "past_limit"
    items = [item for row in rows if isinstance(row.output, list) and not row.line for item in row.output[:_FIRST_ROWS]]
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return False
    return len(inputs.outputs) == 1 or guess_columns(items[:_FIRST_ROWS], True).get("output", "$") != "$"


def _needs_unwrap(rows: list[Row], inputs: Inputs, keys: dict[str, Any]) -> bool:
    """Whether wrapping is these outputs' habit. A stray fence among bare JSON is a fault."""
    wrapped = sum(row.is_text and "</think>" in row.output for row in rows)
    unwrapped = _first_rows(inputs, keys | {"unwrap": True})
    found = sum(_is_mostly_json(row) for row in unwrapped) - sum(data_of(row, False) is not MISSING for row in rows)
    return max(wrapped, found) > len(rows) // 5


def _is_mostly_json(row: Row) -> bool:
    """Prose with a citation such as [1] in it holds JSON too, but is none."""
    data = data_of(row, True)
    if not row.is_text or data is MISSING:
        return data is not MISSING
    if "<tool_call" in row.output or "<function_call" in row.output:
        return False
    return isinstance(data, dict) or any(isinstance(item, dict) for item in data) or row.output.lstrip()[:1] in "[`"


def data_of(row: Row, unwrap: bool) -> Any:
    """The object or array that the output is, or `MISSING`."""
    try:
        data = (unwrap_json if unwrap else parse_json)(row.output) if row.is_text and not row.problem else row.output
    except UnreadableOutput:
        return MISSING
    return data if isinstance(data, dict | list) and not row.problem else MISSING


def json_outputs(rows: list[Row], unwrap: bool) -> list[Row] | None:
    """The rows of the outputs' common JSON shape, or None where the outputs are texts. Refuses a mixture."""
    data = {id(row): data_of(row, unwrap) if _is_mostly_json(row) else MISSING for row in rows}
    structured = [row for row in rows if data[id(row)] is not MISSING]
    # What begins as JSON and breaks off is a faulty output of that kind, and no text.
    texts = [row for row in rows if data[id(row)] is MISSING and not (row.is_text and row.output.lstrip()[:1] in "{`")]
    if _are_strays(structured, texts):
        return None
    if not _are_strays(texts, structured):
        raise too_mixed({"of JSON": structured, "of text": texts})
    shapes = {id(row): _shape(data[id(row)]) for row in structured}
    common = [shape for shape, _ in Counter(shapes.values()).most_common(20)]
    typical = max(common, key=lambda shape: sum(_alike(shape, other) for other in shapes.values()))
    alike = [row for row in structured if _alike(shapes[id(row)], typical)]
    others = [row for row in structured if not _alike(shapes[id(row)], typical)]
    if not _are_strays(others, alike):
        second = Counter(shapes[id(row)] for row in others).most_common(1)[0][0]
        raise too_mixed(
            {f"like {_described(typical)}": alike, f"of other shapes, such as {_described(second)}": others}
        )
    return alike


def _are_strays(few: list[Row], many: list[Row]) -> bool:
    """Whether those of another kind are few enough to be faulty outputs of the common one."""
    return len(few) <= max(_STRAYS * (len(few) + len(many)), min(len(many) // 3, 2), len(many) == 2)


def _shape(data: Any) -> frozenset[str]:
    """An object's keys. All arrays are alike."""
    return frozenset(data) if isinstance(data, dict) else frozenset(["[…]"])


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    return one == other or 2 * len(one & other) > min(len(one), len(other))


def _described(shape: frozenset[str]) -> str:
    return show(sorted(shape), 60)


def too_mixed(kinds: dict[str, list[Row]]) -> GateError:
    parts = [f"{plural(len(rows), 'output')} {kind} (first {rows[0].id})" for kind, rows in kinds.items()]
    return GateError(f"the outputs are too mixed to draft one case from: {'; '.join(parts)}", _APART)
