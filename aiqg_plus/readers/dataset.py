"""A case's `dataset`: its rows, and joining them to outputs in any order through an index on disk."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.files import Folder, about_inputs, stem
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.row import Joined, Row
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.readers.columns import Cells, cell, column_hint, lookup
from aiqg_plus.readers.json.lines import numbered_lines
from aiqg_plus.readers.json.parse import embedded, parse_json
from aiqg_plus.readers.output_files import read, split
from aiqg_plus.readers.piece import Lines, Piece
from aiqg_plus.readers.rows import BESIDE_OUTPUT, in_batches

_TABLE = "CREATE TABLE rows (key TEXT, line INT, is_table INT, cells TEXT)"
_FIND = "SELECT rows.rowid, line, is_table, CAST(cells AS BLOB) FROM json_each(?) LEFT JOIN rows ON rows.key = value"

_Entry = tuple[str, int, int, str]
"""A row of that table. These are the types that `sqlite3` binds quickly."""
_Found = tuple[int | None, int, int, bytes]


def dataset_rows(folder: Folder, settings: Settings) -> Iterator[Row]:
    """The dataset's rows in order, each with its key as `id` and its columns as `cells`. A bad row raises."""
    file = _DatasetFile(folder, settings)
    for piece in file.pieces():
        yield from file.rows(piece)


class _DatasetFile:
    def __init__(self, folder: Folder, settings: Settings) -> None:
        assert settings.dataset
        self._folder, self._name, self.key = folder, settings.dataset.file, settings.dataset.key
        self.path = folder.resolve(self._name)
        self.columns = [column for part in BESIDE_OUTPUT if (column := getattr(settings.columns, part, None))]
        encoding = settings.encoding_of("inputs")
        self._as_log = Settings(outputs_glob=self._name, checks={}, columns=Columns(output=self.key), encoding=encoding)

    def pieces(self) -> Iterator[Piece]:
        return split(self._folder, [self._name], self._as_log, self.columns)

    def rows(self, piece: Piece) -> Iterator[Row]:
        for row in read(piece, self._folder, self._as_log):
            if row.problem or row.cells is MISSING or not (text := spell(row.output).strip()):
                raise _bad_row(row, self.key)
            row.id = text
            yield row

    def entries(self, piece: Piece) -> list[_Entry]:
        """A piece's rows for the index. Of JSON Lines only the keys are parsed here, and the rest by the workers."""
        if isinstance(piece, Lines):
            with suppress(ValueError, RecursionError):
                only_key = msgspec.defstruct("OnlyKey", [("key", str | int)], rename={"key": self.key})
                decode: Any = msgspec.json.Decoder(only_key).decode
                lines = numbered_lines(piece, self.path)
                found = [(str(decode(data).key).strip(), line, 0, data.decode()) for line, data in lines]
                if all(entry[0] for entry in found):
                    return found
        rows = self.rows(piece)
        return [(row.id, row.line, int(type(row.cells) is Cells), _json(row.cells)) for row in rows]


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def _bad_row(row: Row, key: str) -> GateError:
    if isinstance(row.problem, GateError):
        return about_inputs(row.problem)
    if row.cells is MISSING:
        return GateError("the dataset is not a file of rows", "save it as JSON Lines or CSV", row.file)
    if isinstance(row.problem, UnreadableOutput) and row.problem.code != "no_output":
        return GateError(row.problem.about("the row"), "correct the row", row.file, row.line)
    remedy = column_hint(key, row.cells) or "give every row a key, or correct dataset.key"
    return GateError(f'the dataset\'s row has no key in "{key}"', remedy, row.file, row.line)


class Dataset:
    def __init__(self, folder: Folder, settings: Settings, hide: Callable[[str], str] = str) -> None:
        """`hide` masks the case's secrets in a key that an error names."""
        self._hide = hide
        self._rows = _DatasetFile(folder, settings)
        self.file = self._rows.path
        self._columns = columns = settings.columns or Columns()
        self._parts = [(part, column) for part in BESIDE_OUTPUT if (column := getattr(columns, part))]
        own = Columns(id=columns.id, output=columns.output) if columns.id or columns.output else None
        self.log_settings = replace(settings, columns=own)
        """How to read the outputs, whose files need not have the other columns."""
        self.columns = self._rows.columns
        # Where the whole row is the output, the model chose its keys, and one of them must not become the gold.
        self._wins = not (columns.output or settings.envelope)
        self.is_one_to_one = bool(columns.id and not (columns.group or settings.envelope))
        """Two outputs have the same row only if they have the same id."""
        self.index_file = ""
        """An index that another process has made. A worker that cannot see it makes its own."""
        self._open: tuple[int, sqlite3.Connection] | None = None

    @cached_property
    def size(self) -> int:
        """How many rows there are. Raises what is wrong with the dataset."""
        return int(self._index().execute("SELECT max(rowid) FROM rows").fetchone()[0])

    def share(self) -> None:
        """Make the index in a file that workers can open, until `close`."""
        handle, self.index_file = tempfile.mkstemp(prefix="gate-dataset-")
        os.close(handle)
        self._open = os.getpid(), self._filled(scratch_database(_TABLE, self.index_file))

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        with suppress(OSError):
            os.unlink(self.index_file)

    def join(self, rows: Iterator[Row]) -> Iterator[Row]:
        """The outputs, each with its row of the dataset, or else with that problem."""
        for batch in in_batches(rows):
            keys = list(map(self._key_of, batch))
            for row, key, found in zip(batch, keys, self._find(keys), strict=True):
                if not isinstance(row.problem, GateError):
                    self._add(row, key, found)
                yield row

    def row_at(self, number: int) -> tuple[str, int]:
        """The key and the line of a row, counted from 1."""
        key, line = self._index().execute("SELECT key, line FROM rows WHERE rowid = ?", (number,)).fetchone()
        return key, line

    def _key_of(self, row: Row) -> str:
        group = cell(row, self._columns.group) if self._columns.group else None
        return row.id if group is None or group is MISSING or group == "" else spell(group).strip()

    def _other_keys(self, row: Row, key: str) -> list[str]:
        """A table may write 7 as 7.0. One of several replies goes by its response's id, and a file by its name."""
        keys = [key.removesuffix(".0"), f"{key}.0"] if key.removesuffix(".0").isdigit() else []
        keys += [row.id.rpartition("#")[0]] if row.reply and "#" in row.id else []
        return keys if row.line or self._columns.id else [*keys, row.id.rpartition("/")[2], stem(row.id)]

    def _find(self, keys: list[str]) -> Iterable[_Found]:
        return self._index().execute(_FIND, (_json(keys),))

    def _add(self, row: Row, key: str, found: _Found) -> None:
        if found[0] is None:
            found = next((other for other in self._find(self._other_keys(row, key)) if other[0]), found)
        number, line, is_table, data = found
        if number is None:
            has_key = self._columns.id or self._columns.group or not row.line or row.reply
            remedy = "add that row, or remove the output" if has_key else "name the log's own key in columns.id"
            problem = f"{self.file} has no row whose {self._rows.key} is {show(self._hide(key))}"
            row.problem = GateError(problem, remedy, row.file, row.line)
            return
        try:
            cells = parse_json(data)
        except UnreadableOutput as fault:
            row.problem = GateError(fault.about("the row"), "correct the row", self.file, line)
            return
        row.joined = Joined(self.file, line, number, Cells(cells) if is_table else cells, self._wins)
        for part, column in self._parts:
            holder = row.joined.cells if self._wins and part != "group" else row.cells
            if (value := lookup(holder, column)) is MISSING:
                value = lookup(holder := row.joined.cells, column)
            setattr(row, part, embedded(value) if type(holder) is Cells else value)

    def _index(self) -> sqlite3.Connection:
        # A connection must not be carried into a forked worker.
        if self._open is None or self._open[0] != os.getpid():
            if os.path.isfile(self.index_file):
                self._open = os.getpid(), scratch_database("PRAGMA locking_mode = EXCLUSIVE", self.index_file)
            else:
                self._open = os.getpid(), self._filled(scratch_database(_TABLE))
        return self._open[1]

    def _filled(self, index: sqlite3.Connection) -> sqlite3.Connection:
        try:
            for piece in self._rows.pieces():
                index.executemany("INSERT INTO rows VALUES (?, ?, ?, ?)", self._rows.entries(piece))
            index.execute("CREATE INDEX keys ON rows (key)")
            index.commit()
        except sqlite3.OperationalError as error:
            remedy = "make room in the folder for temporary files, or name another in TMPDIR"
            raise GateError(f"the dataset cannot be indexed: {error}", remedy, self.file) from None
        for (key,) in index.execute("SELECT key FROM rows GROUP BY key HAVING count(*) > 1 LIMIT 1"):
            (first,), (line,) = index.execute("SELECT line FROM rows WHERE key = ? ORDER BY rowid LIMIT 2", (key,))
            problem = f"the dataset's {self._rows.key} {show(self._hide(key))} is repeated; it is first on line {first}"
            raise GateError(problem, "give each row its own key, or remove one", self.file, line)
        return index
