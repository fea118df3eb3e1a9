"""Output files as pieces of work: `split` runs in the parent, `read` in the workers."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from aiqg_plus import files
from aiqg_plus.errors import GateError, UnreadableOutput
from aiqg_plus.model import MISSING, spell
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.jsontext import parse_json
from aiqg_plus.row import Row
from aiqg_plus.settings import Columns, Settings


class Piece(Struct):
    size: int
    names: list[str]


def check_envelope(name: str) -> None:
    if name != "auto":
        raise GateError(f'"{name}" is not an envelope', "write envelope: auto", keys=("envelope",))


def is_log(name: str, settings: Settings) -> bool:
    return name.removesuffix(".gz").endswith((".jsonl", ".ndjson"))


def split(folder: files.Folder, names: list[str], settings: Settings, row_paths: Sequence[str] = ()) -> Iterator[Piece]:
    for start in range(0, len(names), 250):
        yield Piece(2000 * len(names[start : start + 250]), names[start : start + 250])


def read(piece: Piece, folder: files.Folder, settings: Settings) -> Iterator[Row]:
    columns = settings.columns or Columns()
    for name in piece.names:
        row = Row(name, folder.join(name))
        try:
            text = files.read_text(row.file, settings.encoding)
            if is_log(name, settings):
                for line, content in enumerate(text.split("\n"), 1):
                    if content.strip():
                        yield _log_row(Row(f"{name}:{line}", row.file, line), content, columns)
                continue
            if settings.unwrap or name.removesuffix(".gz").endswith((".txt", ".md")):
                row.output, row.is_text = text, True
            else:
                row.raw = text
                row.output = row.cells = parse_json(text)
        except (GateError, UnreadableOutput) as error:
            row.problem = error
        yield row


def _log_row(row: Row, content: str, columns: Columns) -> Row:
    try:
        row.output = row.cells = parse_json(content)
    except UnreadableOutput as error:
        row.problem = GateError(error.problem, "", row.file, row.line)
        return row
    for part in columns.__struct_fields__:
        if column := getattr(columns, part):
            value = lookup(row.cells, column)
            setattr(row, part, spell(value) if part == "id" else value)
    row.is_text = isinstance(row.output, str)
    if row.output is MISSING:
        row.problem = UnreadableOutput("no_output", "the row has no output")
    return row
