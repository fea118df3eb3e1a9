"""A parsed row of a log as `Row`s, by the case's `columns`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.readers.columns import Cells, column_hint, is_recorded, lookup
from aiqg_plus.readers.json.lines import filled_lines
from aiqg_plus.readers.json.parse import NOT_JSON, embedded, has_lines, strict

BESIDE_OUTPUT = ("source", "input", "expected", "group", "label", "locale")
_NO_COLUMNS = Columns()
_BATCH_ROWS = 64
_BATCH_BYTES = 1_000_000


class RowMaker:
    """Makes the rows of one file."""

    def __init__(self, name: str, folder: files.Folder, settings: Settings) -> None:
        self.name = name
        self.file = folder.join(name)
        self.columns = columns = settings.columns or _NO_COLUMNS
        self._others = [(part, column) for part in BESIDE_OUTPUT if (column := getattr(columns, part))]

    def from_file(self, text: str) -> Iterable[Row]:
        """The outputs in a file that is one row, or JSON Lines after all."""
        data = text.encode(errors="replace")
        return self.from_lines(filled_lines(data, 1)) if has_lines(text) else self.from_json(data, 0, self.name)

    def from_lines(self, lines: Iterable[tuple[int, bytes]]) -> Iterator[Row]:
        name = self.name
        for line, data in lines:
            yield from self.from_json(data, line, f"{name}:{line}")

    def from_json(self, data: bytes, line: int, place: str) -> Iterable[Row]:
        """The outputs in a row that is still JSON text. `place` is its id where no column gives one."""
        try:
            cells = strict(data)
        except NOT_JSON:
            from aiqg_plus.readers.json.bad_rows import faulty_rows

            return faulty_rows(self, data, line, place)
        return self.from_cells(cells, line, place)

    def from_cells(self, cells: Any, line: int, place: str) -> Iterable[Row]:
        output = self.output_of(cells)
        row = Row(place, self.file, line, output, type(output) is str, "", cells)
        if output is MISSING or output is None:
            row.problem = self.no_output(cells)
        elif type(cells) is Cells:
            if output is cells:
                row.output = {name: embedded(text) for name, text in cells.items()}
            elif type(output) is str and not output:
                row.problem = self.no_output(cells)
        return (self.fill(row),)

    def output_of(self, cells: Any) -> Any:
        column = self.columns.output
        return cells if column is None else lookup(cells, column)

    def fill(self, row: Row) -> Row:
        """Set the row's id and the columns beside its output."""
        cells = row.cells
        for part, column in self._others:
            value = lookup(cells, column)
            setattr(row, part, embedded(value) if type(cells) is Cells else value)
        if named := self.columns.id:
            value = lookup(cells, named)
            if value is not MISSING and value is not None and (text := spell(value).strip()):
                row.id = text
            else:
                remedy = column_hint(named, cells) or "give every row an id of its own"
                row.problem = GateError(f'the row has no id in "{named}"', remedy, self.file, row.line)
        return row

    def no_output(self, cells: Any) -> UnreadableOutput:
        if is_recorded(cells) and isinstance(secrets := cells.get("redacted"), list):
            problem = f"the output gave away {' and '.join(map(spell, secrets))}, which was redacted as it was recorded"
            remedy = "stop the leak, or unset the variable if it is no secret; then run `gate record --again`"
            return UnreadableOutput("secret", problem, remedy, spell(cells.get("whole_response")), check="reply")
        column = self.columns.output or "$"
        remedy = column_hint(column, cells) or "record the row again"
        return UnreadableOutput("no_output", f'the row has no output in "{column}"', remedy)

    def broken(self, error: GateError, line: int, place: str = "") -> Row:
        """The row that stands for what could not be read."""
        error.file, error.line = self.file, error.line or line
        return Row(place or (f"{self.name}:{line}" if line else self.name), self.file, line, problem=error)


def in_batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """The rows a few at a time, and fewer where they are large."""

    def few() -> list[Row]:
        taken, size = [], 0
        for row in islice(rows, _BATCH_ROWS):
            taken.append(row)
            size += len(row.output if row.is_text else row.raw)
            if size > _BATCH_BYTES:
                break
        return taken

    return iter(few, [])
