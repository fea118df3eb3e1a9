"""CSV and TSV as spreadsheets save them. The parent parses the records, because a cell may hold line breaks."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain

from aiqg_plus import files
from aiqg_plus.errors import GateError
from aiqg_plus.limits import MAX_ITEM_BYTES
from aiqg_plus.readers import stream as streams
from aiqg_plus.readers.columns import Cells
from aiqg_plus.readers.header import Header, as_the_case_spells, find_header
from aiqg_plus.readers.piece import Broken, Piece, Records
from aiqg_plus.readers.rows import RowMaker
from aiqg_plus.row import Row
from aiqg_plus.settings import Settings

_PADDING = " \t\n\xa0\ufeff\x1a"
_QUOTING = 'put a cell that holds a separator, a quote or a line break in quotes, and write each " in it as ""'


class _Text:
    """A file's lines, a block at a time, for `csv.reader`. Whoever reads sets `row_line` as each row begins."""

    def __init__(self, stream: streams.Stream) -> None:
        self._stream = stream
        self._block = ""
        self._block_lines: list[str] = []
        self._first_line = 1
        self.row_line = 1
        self.blocks_read = 0

    def __iter__(self) -> Iterator[io.StringIO]:
        row_line, row_bytes = 0, 0
        for block in streams.line_blocks(self._stream):
            self._first_line += self._block.count("\n")
            if isinstance(block, int) or (row_line == self.row_line and row_bytes > MAX_ITEM_BYTES):
                raise streams.endless(self._stream.path, self.row_line)
            row_bytes = row_bytes + len(block) if row_line == self.row_line else 0
            row_line = self.row_line
            try:
                text = files.decode(block, self._stream.path, "utf-8")
            except GateError as error:
                error.line += self._first_line - 1
                raise
            self._block, self._block_lines = streams.line_feeds(text), []
            self.blocks_read += 1
            yield io.StringIO(self._block)

    def unquoted(self, header: Header) -> list[str] | None:
        """The row's first line as a tool that never quotes means it, where that fits the header."""
        self._block_lines = self._block_lines or self._block.split("\n")
        index = self.row_line - self._first_line
        cells = self._block_lines[index].split(header.separator) if index >= 0 else []
        return cells if len(cells) == len(header.names) else None


def split_table(
    stream: streams.Stream, name: str, separator: str, settings: Settings, row_paths: Sequence[str]
) -> Iterator[Piece]:
    # The limit is the whole process's, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ITEM_BYTES))
    if stream.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise GateError("the file is a workbook, not CSV", 'save it as "CSV UTF-8"')
    sample = streams.line_feeds(stream.head.decode(errors="replace"))
    if "\ufffd" in sample[:-1]:
        files.decode(stream.head[: stream.head.rfind(b"\n") + 1], stream.path, "utf-8")
    header = find_header(sample, separator, settings, row_paths)
    if header is None:
        if any(chunk.strip(b" \t\r\n,;") for chunk in stream):
            raise GateError("the file does not begin with a header", "remove the empty rows at its top", line=1)
        return
    names = [name or f"column {n}" for n, name in enumerate(as_the_case_spells(header.names, settings), 1)]
    for batch in _batches(_Text(stream), header):
        size = stream.progress()
        yield Broken(size, name, batch) if isinstance(batch, GateError) else Records(size, name, names, batch)


def _batches(text: _Text, header: Header) -> Iterator[list[tuple[int, list[str]]] | GateError]:
    lines = chain.from_iterable(text)
    for _ in range(header.end_line):
        next(lines, None)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    records: list[tuple[int, list[str]]] = []
    blocks_read, first = 1, header.end_line + 1
    while True:
        text.row_line = first + reader.line_num
        try:
            for cells in reader:
                if _is_data(cells, header):
                    records.append((text.row_line, cells))
                text.row_line = first + reader.line_num
                if text.blocks_read != blocks_read and records:
                    yield records
                    records, blocks_read = [], text.blocks_read
        except csv.Error as error:
            on_one_line = first + reader.line_num == text.row_line + 1 and "end of data" not in str(error)
            if on_one_line and header.separator == "\t" and (plain := text.unquoted(header)):
                records.append((text.row_line, plain))
                continue
            yield from filter(None, (records, _misquoted(error, text.row_line, first + reader.line_num - 1)))
            records = []
        except GateError as error:
            error.line = error.line or text.row_line
            yield from filter(None, (records, error))
            return
        else:
            yield from filter(None, (records,))
            return


def _is_data(cells: list[str], header: Header) -> bool:
    """Empty rows are not, nor is the header again, as in exports that were joined end to end."""
    first = cells[0].strip(_PADDING) if cells else ""
    if not first:
        return bool("".join(cells).strip(_PADDING)) and cells != header.names
    return first != header.names[0] or len(cells) == 1 or cells[1:] != header.names[1:]


def _misquoted(error: csv.Error, line: int, last_line: int) -> GateError:
    cause = "a quote is never closed" if "end of data" in str(error) else "text follows a closing quote"
    taken = f", which takes in the lines up to {last_line}" if last_line > line else ""
    return GateError(f"the row is not CSV: {cause}{taken}", _QUOTING, line=line)


def table_rows(piece: Records, maker: RowMaker) -> Iterator[Row]:
    header, width, name = piece.header, len(piece.header), piece.name
    for line, cells in piece.records:
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                problem = f"the row has {len(cells)} cells, and the header {width}"
                yield maker.broken(GateError(problem, _QUOTING), line)
                continue
            cells = [*cells, *[""] * (width - len(cells))][:width]
        yield from maker.from_cells(Cells(zip(header, map(str.strip, cells), strict=True)), line, f"{name}:{line}")
