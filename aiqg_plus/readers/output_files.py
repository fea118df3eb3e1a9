"""Output files as pieces of work: `split` runs in the parent, `read` in the workers.

Neither raises for a bad file: that becomes a `Row` with a `problem`. A format's reader is imported on first use.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.readers import sample_logs
from aiqg_plus.readers.byte_stream import Stream, line_feeds
from aiqg_plus.readers.json.lines import numbered_lines, split_lines
from aiqg_plus.readers.json.parse import NOT_JSON, has_lines, parse_json, strict, unwrap_json
from aiqg_plus.readers.json.several import are_end_to_end, is_json_lines
from aiqg_plus.readers.piece import Broken, Files, Items, Lines, Piece, Records
from aiqg_plus.readers.rows import RowMaker

__all__ = ["Piece", "check_envelope", "is_log", "no_rows", "read", "row_maker", "split", "suffix_of"]

_PIECE_FILES = 250
_FILE_BYTES = 2000
_LARGE_FILE_BYTES = 2**19
_SEPARATORS = {"csv": ",", "tsv": "\t"}
_LINES = ("jsonl", "ndjson")
LOG_SUFFIXES = (*_LINES, *_SEPARATORS, "parquet", "eval")
TEXT_SUFFIXES = ("txt", "md")


def check_envelope(name: str) -> None:
    if name != "auto":
        remedy = "write envelope: auto, which tells the providers' formats apart"
        raise GateError(f'"{name}" is not an envelope', remedy, keys=("envelope",))


def is_log(name: str, settings: Settings) -> bool:
    """Whether a file holds rows rather than one output."""
    if name.endswith(".json"):
        return settings.columns is not None
    suffix = suffix_of(name)
    return suffix in LOG_SUFFIXES or (settings.columns is not None and suffix not in TEXT_SUFFIXES)


def log_names(folder: files.Folder, names: list[str], settings: Settings) -> list[str]:
    """The files that are looked into before they are sent to a worker, since they hold rows or may do so.

    A `.json` file may be JSON Lines. A worker notices that too, but must then judge all of it alone. So it is worth
    a look where a glob's files are large, which the first one shows.
    """
    if settings.columns is None and names and suffix_of(names[0]) not in (*LOG_SUFFIXES, *TEXT_SUFFIXES):
        with suppress(OSError):
            if os.stat(folder.join(names[0])).st_size > _LARGE_FILE_BYTES:
                return [name for name in names if suffix_of(name) not in TEXT_SUFFIXES]
    return [name for name in names if is_log(name, settings)]


def split(
    folder: files.Folder, names: list[str], settings: Settings, row_paths: Sequence[str] = (), has_logs: bool = True
) -> Iterator[Piece]:
    """The pieces of these files, in order. `row_paths` are further columns that the checks name.

    `has_logs` is false where `log_names` is known to give none.
    """
    whole: list[str] = []
    logs = set(names if settings.envelope else log_names(folder, names, settings) if has_logs else ())
    for name in names:
        if name not in logs:
            whole.append(name)
            continue
        for piece in _split_log(folder, name, settings, row_paths):
            if piece is None:
                whole.append(name)
            if piece is not None or len(whole) >= _PIECE_FILES:
                yield from _whole_files(whole)
                whole = []
            if piece is not None:
                yield piece
    yield from _whole_files(whole)


def _whole_files(names: list[str]) -> Iterator[Files]:
    for start in range(0, len(names), _PIECE_FILES):
        some = names[start : start + _PIECE_FILES]
        yield Files(len(some) * _FILE_BYTES, some)


def read(piece: Piece, folder: files.Folder, settings: Settings) -> Iterator[Row]:
    """The rows of a piece, in order."""
    rows = _rows(piece, folder, settings)
    is_chosen = settings.envelope or (settings.columns and settings.columns.output)
    return rows if is_chosen else map(sample_logs.unless_a_log, rows)


def _rows(piece: Piece, folder: files.Folder, settings: Settings) -> Iterator[Row]:
    if isinstance(piece, Files):
        yield from _read_files(piece.names, folder, settings)
        return
    assert isinstance(piece, Lines | Items | Records | Broken)
    name = piece.name
    maker = row_maker(name, folder, settings)
    if isinstance(piece, Lines):
        try:
            yield from maker.from_lines(numbered_lines(piece, maker.file))
        except GateError as error:
            yield maker.broken(error, piece.line)
    elif isinstance(piece, Items):
        for line, on_line, data in piece.items:
            yield from maker.from_json(data, line, f"{name}:{line}" if on_line == 1 else f"{name}:{line}#{on_line}")
    elif isinstance(piece, Records):
        from aiqg_plus.readers.csv.tables import table_rows

        yield from table_rows(piece, maker)
    else:
        # An array's fault may share its line with an item, whose id it must not take.
        yield maker.broken(piece.error, piece.error.line, "" if suffix_of(name) in LOG_SUFFIXES else name)


def no_rows(path: str) -> GateError:
    return GateError("the log has no rows, so no outputs", "record or export it again, or remove the file", path)


def suffix_of(name: str) -> str:
    """What tells a file's format: its suffix in lower case, less `.gz`."""
    return name.lower().removesuffix(".gz").rpartition(".")[2]


def row_maker(name: str, folder: files.Folder, settings: Settings) -> RowMaker:
    if not settings.envelope:
        return RowMaker(name, folder, settings)
    from aiqg_plus.readers.providers.replies import ReplyMaker

    return ReplyMaker(name, folder, settings)


def _split_log(
    folder: files.Folder, name: str, settings: Settings, row_paths: Sequence[str], as_lines: bool = False
) -> Iterator[Piece | None]:
    """The pieces of a file that may be a log, or one None where it turns out to be read whole."""
    path = folder.join(name)
    try:
        _require_output_column(settings)
        with files.open_bytes(path) as file:
            is_empty = True
            pieces: Iterator[Piece | None]
            if suffix_of(name) == "parquet":
                from aiqg_plus.readers.parquet import split_parquet

                pieces = split_parquet(file, name)
            elif suffix_of(name) == "eval":
                pieces = sample_logs.split_archive(file, name)
            else:
                stream = Stream(path, file, settings.encoding_of("outputs"))
                pieces = split_lines(stream, name) if as_lines else _split_stream(stream, name, settings, row_paths)
            for piece in pieces:
                is_empty = False
                yield piece
        if is_empty:
            raise no_rows(path)
    except OSError as error:
        yield Broken(0, name, files.unreadable_file(path, error))
    except GateError as error:
        yield Broken(0, name, error)


def _require_output_column(settings: Settings) -> None:
    columns = settings.columns
    if columns and not (columns.output or settings.envelope) and (columns.source or columns.input or columns.expected):
        raise GateError("the case does not say which column holds the output", "set columns.output")


def _refuse_disguised(head: bytes) -> None:
    if head.startswith(b"\x1f\x8b"):
        raise GateError("the file is compressed with gzip", "add .gz to its name")
    if head.startswith(b"PAR1\x15"):
        raise GateError("the file is Parquet", "end its name in .parquet")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        remedy = 'save a workbook as "CSV UTF-8"; end the name of an Inspect log in .eval'
        raise GateError("the file is a workbook or a ZIP archive", remedy)


def _split_stream(stream: Stream, name: str, settings: Settings, row_paths: Sequence[str]) -> Iterator[Piece | None]:
    suffix = suffix_of(name)
    names_output = settings.columns is not None and settings.columns.output is not None
    _refuse_disguised(stream.head)
    if not settings.envelope and not is_log(name, settings):
        yield from split_lines(stream, name) if is_json_lines(stream.head.decode(errors="replace")) else [None]
        return
    if stream.head.startswith(b"```"):
        raise GateError("the file is inside a Markdown code fence", "remove the lines that begin with ```", line=1)
    if suffix in _SEPARATORS:
        from aiqg_plus.readers.csv.tables import split_table

        yield from split_table(stream, name, _SEPARATORS[suffix], settings, row_paths)
        return
    head, unfinished = stream.head.decode(errors="replace").lstrip(), None
    as_lines = suffix in _LINES and head.partition("\n")[0].strip() != "["
    if settings.envelope and not names_output:
        from aiqg_plus.readers.providers import replies

        unfinished = replies.unfinished_length
        if replies.begins_one_reply(head, as_lines):
            yield None
            return
    if as_lines or has_lines(head):
        yield from split_lines(stream, name, unfinished)
    else:
        yield from _split_json(stream, name, head, bool(settings.envelope))


def _split_json(stream: Stream, name: str, head: str, has_envelope: bool) -> Iterator[Piece | None]:
    """JSON that is laid out freely: an array of rows, rows end to end, an evaluation's log, or one value."""
    from aiqg_plus.readers.json.arrays import split_array, split_values

    if is_json_lines(head):
        yield from split_lines(stream, name)
    elif head.startswith("["):
        yield from split_array(stream, name)
    elif has_envelope and not are_end_to_end(head) and (paths := sample_logs.sample_paths(head, stream.path)):
        yield from split_array(stream, name, paths)
    else:
        yield from split_values(stream, name) if are_end_to_end(head) else [None]


def _read_files(names: list[str], folder: files.Folder, settings: Settings) -> Iterator[Row]:
    encoding = settings.encoding_of("outputs")
    for name in names:
        if settings.envelope or (settings.columns is not None and is_log(name, settings)):
            yield from _whole_file_rows(row_maker(name, folder, settings), settings)
        elif row := _one_output(name, folder.join(name), encoding, settings.unwrap):
            yield row
        else:
            for piece in _split_log(folder, name, settings, (), as_lines=True):
                assert piece is not None
                yield from _rows(piece, folder, settings)


def _whole_file_rows(maker: RowMaker, settings: Settings) -> Iterator[Row]:
    try:
        text = files.read_text(maker.file, settings.encoding_of("outputs"), part="outputs")
        yield from maker.from_file(text.removeprefix("\ufeff"))
    except GateError as error:
        yield maker.broken(error, 0)


def _one_output(name: str, path: str, encoding: str | None, unwrap: bool) -> Row | None:
    """The file's output, or None where it turns out to be JSON Lines."""
    row = Row(name, path)
    try:
        data = files.read_bytes(path)
        is_text = not name.endswith(".json") and suffix_of(name) in TEXT_SUFFIXES
        if not is_text and not encoding and data.startswith((b'{"', b"{\n ", b"[\n ")):
            try:
                row.output = row.cells = strict(data)
                row.raw = data
                return row
            except NOT_JSON:
                pass
        _refuse_disguised(data)
        text = files.decode(data, path, encoding, "outputs").removeprefix("\ufeff")
        if is_text:
            # Line endings, and the white space at the very end, are the editor's and not the model's.
            row.output, row.is_text = line_feeds(text).rstrip(), True
            return row
        if is_json_lines(text):
            return None
        if unwrap and text.rstrip().endswith(("}", "]")) and are_end_to_end(text):
            remedy = "write a log with one value a line, or end the name of a single reply in .txt"
            raise GateError("the file holds several JSON values, and only the last would be judged", remedy)
        row.raw = text
        row.output = row.cells = (unwrap_json if unwrap else parse_json)(text)
        row.is_text = unwrap and type(row.output) is str
    except UnreadableOutput as fault:
        row.problem = fault
    except GateError as error:
        error.file = path
        row.problem = error
    return row
