"""Finding a column in a row: by its name, or by a path."""

from typing import Any

from aiqg_plus.base.errors import GateError, nearest
from aiqg_plus.base.findings import MISSING
from aiqg_plus.base.paths import Path, compile_path
from aiqg_plus.base.row import Row
from aiqg_plus.readers.json.parse import embedded


class Cells(dict[str, str]):
    """A spreadsheet's row, by its header."""

    __slots__ = ()


def is_recorded(cells: Any) -> bool:
    """Whether `gate record` wrote the row. Its columns may be a spreadsheet's, so they are found as headers are."""
    return type(cells) is dict and "recorded" in cells and "output" in cells and "id" in cells


def header_key(name: str) -> str:
    """A header's name less what does not matter: case, padding and Unicode form."""
    from unicodedata import normalize

    return " ".join(normalize("NFKC", name).replace("\ufeff", "").replace("\u200b", "").casefold().split())


def cell(row: Row, column: str) -> Any:
    """The value of a column or path in the whole row, or `MISSING`. A wildcard gives a list."""
    value = MISSING
    if not is_joined(row, column):
        cells = row.cells
        value = lookup(embedded(row.output) if cells is MISSING and row.is_text else cells, column)
    elif row.joined:
        value = lookup(row.joined.cells, column)
    if value is MISSING and row.reply is not None:
        return lookup({"usage": row.reply.usage}, column)
    return value


def is_joined(row: Row, column: str) -> bool:
    """Whether the column is taken from the dataset's row."""
    joined = row.joined
    if joined is None:
        return False
    return (joined.wins or lookup(row.cells, column) is MISSING) and lookup(joined.cells, column) is not MISSING


def column_hint(column: str, *rows: Any) -> str:
    """The remedy for a column that these rows lack, if they have one with a similar name."""
    names = [name for cells in rows if isinstance(cells, dict) for name in cells]
    if column in names or column.split(".")[0] in names or not 0 < len(names) <= 200:
        return ""
    match = nearest(column, sorted(names))
    return f'did you mean "{match}"?' if match else ""


def includes(outer: str, inner: str) -> bool:
    """Whether one column is another, or has it inside."""
    above, below = as_path(outer), as_path(inner)
    if above is None or below is None or not (above.steps or above.is_root):
        return outer == inner
    pairs = zip(above.steps, below.steps, strict=False)
    return len(above.steps) <= len(below.steps) and all(one is None or str(one) == str(other) for one, other in pairs)


def lookup(cells: Any, column: str) -> Any:
    """As `cell`, in any value. A key that is spelled so wins over a path."""
    if isinstance(cells, dict) and column in cells:
        return cells[column]
    if (type(cells) is Cells or is_recorded(cells)) and (name := _header_for(cells, column)) is not None:
        return cells[name]
    if type(cells) is dict and column.isidentifier():
        return MISSING
    path = as_path(column)
    if path is None or cells is MISSING:
        return MISSING
    if path.is_singular and (value := path.get(cells)) is not MISSING:
        return value
    if path.steps:
        cells = _opened(cells, path.steps)
    found = [value for _, value in path.locate(cells) if value is not MISSING]
    return MISSING if not found else found[0] if path.is_singular else found


def as_path(column: str) -> Path | None:
    """None for a name that is no path, such as `Cost [EUR]`."""
    try:
        return compile_path(column)
    except GateError:
        return None


def _header_for(cells: dict[str, Any], name: str) -> str | None:
    key = header_key(name)
    return next((header for header in cells if header_key(header) == key), None)


def _opened(value: Any, steps: tuple[str | int | None, ...]) -> Any:
    """The value with the JSON parsed that strings along these steps hold."""
    if not steps:
        return value
    value, step, rest = embedded(value), steps[0], steps[1:]
    if isinstance(value, list):
        return [_opened(item, rest) for item in value]
    if not isinstance(value, dict):
        return value
    if step is None:
        return {key: _opened(item, rest) for key, item in value.items()}
    has_headers = type(value) is Cells or is_recorded(value)
    name = _header_for(value, str(step)) if has_headers and step not in value else step
    return {step: _opened(value[name], rest)} if name in value else {}
