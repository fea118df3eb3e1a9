"""Finding a column in a row."""

from typing import Any

from aiqg_plus.model import MISSING
from aiqg_plus.paths import compile_path
from aiqg_plus.row import Row


def cell(row: Row, column: str) -> Any:
    """The value of a column or path in the whole row, or `MISSING`."""
    return lookup(row.cells, column)


def lookup(cells: Any, column: str) -> Any:
    if type(cells) is dict and column in cells:
        return cells[column]
    return MISSING if cells is MISSING else compile_path(column).get(cells)
