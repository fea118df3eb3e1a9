"""Guessing how the outputs are to be read: envelope, columns, unwrap, and whether they are JSON or text."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from aiqg_plus.base.errors import GateError, UnreadableOutput, suggest
from aiqg_plus.base.findings import MISSING, plural, show
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.commands.init.column_names import INPUT, names_metric, names_output, own_name
from aiqg_plus.commands.init.given_files import HERE, Inputs
from aiqg_plus.commands.init.guess_columns import guess_beside_response, guess_columns
from aiqg_plus.commands.init.guess_join import guess_join
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.json.parse import parse_json, unwrap_json
from aiqg_plus.readers.output_files import read, split, suffix_of
from aiqg_plus.readers.providers import is_response
from aiqg_plus.readers.providers.eval_logs import LoggedSample

_FIRST_ROWS = 200
_MOST = 0.75
_STRAYS = 0.15
_APART = "draft a case for each kind of output, with a narrower --from"


def as_settings(keys: dict[str, Any]) -> Settings:
    return msgspec.convert({"outputs_glob": "*", **keys, "checks": {}}, Settings)


def guess_reading(inputs: Inputs, encoding: str | None, given: dict[str, str]) -> dict[str, Any]:
    """The case's `envelope`, `dataset`, `columns`, `unwrap` and `encoding`, where it needs them."""
    keys: dict[str, Any] = {"encoding": encoding} if encoding else {}
    rows = _first_rows(inputs, keys)
    if "output" not in given and _are_responses(inputs, rows, keys):
        keys["envelope"] = "auto"
        rows = _first_rows(inputs, keys)
    elif _is_array_of_rows(inputs, rows):
        keys["columns"] = {}
        rows = _first_rows(inputs, keys)
    elif not given:
        _refuse_report(rows)
    partners: list[dict[str, Any]] = [{} for _ in rows]
    if inputs.dataset and not all(row.problem for row in rows):
        join = guess_join(rows, _rows([inputs.dataset], {"columns": {}, "encoding": encoding}), given)
        keys["dataset"] = {"file": inputs.dataset, "key": join.key}
        given, partners = join.columns | given, join.partners
    keys |= _column_keys(inputs, rows, partners, given, "envelope" in keys)
    own = {key: value for key, value in keys.items() if key != "dataset"}
    if inputs.dataset and (columns := keys.get("columns")):
        own["columns"] = {part: columns[part] for part in ("id", "output") if part in columns} or None
    if _needs_unwrap(_first_rows(inputs, own), inputs, own):
        keys["unwrap"] = True
    return keys


def _column_keys(
    inputs: Inputs, rows: list[Row], partners: list[dict[str, Any]], given: dict[str, str], are_responses: bool
) -> dict[str, Any]:
    """`columns`, and `envelope` where one of them has responses. `partners` are the rows' columns in the dataset."""
    own = [row.cells if isinstance(row.cells, dict) else {} for row in rows]
    cells = [type(mine)({**theirs, **mine}) for mine, theirs in zip(own, partners, strict=True) if mine or theirs]
    joined = set().union(*partners).difference(*own)
    _require_columns(rows, cells, given)
    if 2 * len(cells) <= len(rows) or (type(cells[0]) is LoggedSample and not joined):
        return {"columns": given} if given else {}
    if are_responses:
        columns = guess_beside_response(cells, bool(inputs.sources), given, joined)
        return {"columns": columns} if columns else {}
    columns = guess_columns(cells, bool(inputs.sources), given, joined)
    output = columns.get("output", "$")
    if inputs.dataset:
        return {"columns": _with_dataset(columns, own, partners)} | _envelope(cells, output)
    # A file is a row only where it plainly has an output next to what that was made from.
    is_row = output != "$" and not columns.keys().isdisjoint(("source", "input", "expected"))
    if columns and (is_row or given or any(row.line for row in rows)):
        return {"columns": columns} | _envelope(cells, output)
    return {}


def _envelope(cells: list[dict[str, Any]], output: str) -> dict[str, str]:
    return {"envelope": "auto"} if 2 * sum(is_response(lookup(row, output)) for row in cells) > len(cells) else {}


def _with_dataset(columns: dict[str, str], own: list[dict[str, Any]], partners: list[dict[str, Any]]) -> dict[str, str]:
    """The columns, where the dataset's gold has the same names as the output."""
    output, shared = columns.get("output", "$"), set().union(*partners) & set().union(*own)
    if output in shared and "expected" not in columns:
        problem = f'the outputs and the dataset both have "{output}", so each output would be compared with itself'
        raise GateError(problem, "rename the dataset's column, for example to gold")
    if output != "$":
        return columns
    # Without `output`, a column that both have is the dataset's.
    gold = {"expected": "$"} if shared and "expected" not in columns else {}
    return {part: column for part, column in columns.items() if part != "output"} | gold


def _require_columns(rows: list[Row], cells: list[dict[str, Any]], given: dict[str, str]) -> None:
    for part, column in given.items():
        if (cells or not any(row.problem for row in rows)) and all(lookup(row, column) is MISSING for row in cells):
            remedy = suggest(column, cells[0]) if cells else "leave out --column for outputs that are not rows of a log"
            raise GateError(f"--column {part}={column}: no row has this column", remedy)


def _refuse_report(rows: list[Row]) -> None:
    """A file that has a whole evaluation's rows under one key would pass as one output."""
    for row in rows[:1]:
        for key, items in row.output.items() if isinstance(row.output, dict) and not row.line else ():
            item = items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else {}
            is_asked = any(own_name(name) in INPUT or names_metric(name) for name in item)
            if is_asked and any(map(names_output, item)) and (len(rows) == 1 or any(map(names_metric, item))):
                problem = f"this looks like a whole evaluation, with its rows under {show(key)}, and not one output"
                remedy = "save those rows as JSON Lines; if the file is one output, add --column 'output=$'"
                raise GateError(problem, remedy, row.file)


def _rows(files: list[str], keys: dict[str, Any]) -> Iterator[Row]:
    settings = as_settings(keys)
    return (row for piece in split(HERE, files, settings) for row in read(piece, HERE, settings))


def _first_rows(inputs: Inputs, keys: dict[str, Any]) -> list[Row]:
    return list(islice(_rows(inputs.outputs, keys), _FIRST_ROWS))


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
