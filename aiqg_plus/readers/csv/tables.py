"""CSV and TSV as spreadsheets save them. The parent only finds where rows end; the workers parse them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.readers.byte_stream import Stream, endless, line_blocks, line_feeds
from aiqg_plus.readers.columns import Cells
from aiqg_plus.readers.csv.header import as_the_case_spells, find_header
from aiqg_plus.readers.piece import Piece, Records
from aiqg_plus.readers.rows import RowMaker

_QUOTING = 'put a cell that holds a separator, a quote or a line break in quotes, and write each " in it as ""'
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED = re.compile(rb'[^\s,;"]')
_UNDECODED = re.compile("[\udc80-\udcff]")
_TAIL_BYTES = 2**14


def split_table(
    stream: Stream, name: str, separator: str, settings: Settings, row_paths: Sequence[str]
) -> Iterator[Piece]:
    if stream.head.startswith(_WORKBOOKS):
        raise GateError("the file is a workbook, not CSV", 'save it as "CSV UTF-8"')
    _allow_long_cells()
    sample = line_feeds(stream.head)
    try:
        header = find_header(sample.decode(errors="replace"), separator, settings, row_paths)
    except GateError:
        # A column that seems missing may be a header in another code page.
        files.decode(sample[: sample.rfind(b"\n") + 1], stream.path, "utf-8")
        raise
    if header is None:
        return
    files.decode(b"\n".join(sample.split(b"\n")[: header.end_line]), stream.path, "utf-8")
    names = [name or f"column {n}" for n, name in enumerate(as_the_case_spells(header.names, settings), 1)]
    line = header.end_line + 1
    try:
        for data in _whole_rows(_below(header.end_line, line_blocks(stream)), header.separator, stream.path):
            if _FILLED.search(data):
                yield Records(stream.progress(), name, line, names, header.separator, data)
            line += data.count(b"\n")
    except GateError as error:
        error.line = error.line or line
        raise


def _below(lines: int, blocks: Iterator[bytes | int]) -> Iterator[bytes | int]:
    """The blocks less the file's first lines, with every line ending as a line feed."""
    for block in blocks:
        if isinstance(block, bytes):
            *above, block = line_feeds(block).split(b"\n", lines)
            block, lines = (b"" if len(above) < lines else block), lines - len(above)
        yield block


def _whole_rows(blocks: Iterator[bytes | int], separator: str, path: str) -> Iterator[bytes]:
    """The lines again, cut only where no quoted cell is open."""
    held: list[bytes] = []
    length = scanned = 0
    for block in blocks:
        if isinstance(block, bytes):
            held.append(block)
            length += len(block)
            # Looking again only when what is held has doubled keeps a very long cell linear.
            if length < 2 * scanned and length <= MAX_ITEM_BYTES:
                continue
        data = b"".join(held)
        end = _last_row_end(data, separator)
        yield data[:end]
        held = [data[end:]]
        length = scanned = len(held[0])
        if isinstance(block, int) or length > MAX_ITEM_BYTES:
            raise endless(path)
    yield b"".join(held)


def _last_row_end(data: bytes, separator: str) -> int:
    """Where the last whole row ends, as `csv.reader` will see it. `data` begins with a row."""
    if b'"' not in data:
        return data.rfind(b"\n") + 1
    sep = re.escape(separator.encode())
    quoted, plain = rb' *+"(?:[^"]++|"")*+"', rb'(?! *+")[^%b\n]*+' % sep
    rows = re.compile(rb"(?:(?:(?:%b|%b)%b)*+(?:%b[^\n]*+|%b)\n)*+" % (quoted, plain, sep, quoted, plain))
    # An odd run of quotes after an ordinary character either closes a cell or is plain text. In both cases no cell is
    # open behind it, so the scan can start there, near the end.
    closed = re.compile(rb'[^%b\n "]"(?:"")*+[%b\n]' % (sep, sep)).search(data, max(len(data) - _TAIL_BYTES, 0))
    if closed and (tail := rows.match(data, closed.end())) and data[tail.end() - 1] == ord("\n"):
        return tail.end()
    return whole.end() if (whole := rows.match(data)) else 0


def table_rows(piece: Records, maker: RowMaker) -> Iterator[Row]:
    header, width, name = piece.header, len(piece.header), piece.name
    first_name = header[0].lower()
    for line, cells in _records(piece):
        if isinstance(cells, GateError):
            yield maker.broken(cells, line)
            continue
        cells = list(map(str.strip, cells))
        if (not cells or cells[0].lstrip("\ufeff\x1a").lower() in ("", first_name)) and _is_filler(cells, header):
            continue
        if len(cells) != width:
            if any(cells[width:]):
                yield maker.broken(GateError(f"the row has {len(cells)} cells, and the header {width}", _QUOTING), line)
                continue
            cells = [*cells, *[""] * (width - len(cells))][:width]
        yield from maker.from_cells(Cells(zip(header, cells, strict=True)), line, f"{name}:{line}")


def _is_filler(cells: list[str], header: list[str]) -> bool:
    """An empty row, or the header again, as in exports that were joined end to end."""
    filled = [text for cell in cells if (text := cell.lstrip("\ufeff\x1a").lower())]
    return not filled or (len(header) > 1 and filled == [name.lower() for name in header])


def _records(piece: Records) -> list[tuple[int, list[str] | GateError]]:
    """Each row's line, and its cells or what is wrong with it."""
    _allow_long_cells()
    text = piece.data.decode(errors="surrogateescape")
    is_text = text.isascii() or not _UNDECODED.search(text)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=piece.separator, skipinitialspace=True, strict=True)
    records = []
    while (start := reader.line_num) < len(lines):
        cells: list[str] | GateError
        try:
            cells = next(reader)
        except csv.Error as error:
            cells = _unquoted(lines[start : reader.line_num], piece) or _misquoted(error, reader.line_num - start)
        if not is_text:
            try:
                files.decode("".join(lines[start : reader.line_num]).encode(errors="surrogateescape"), "", "utf-8")
            except GateError as error:
                cells, error.line = error, 0
        records.append((piece.line + start, cells))
    return records


def _unquoted(lines: list[str], piece: Records) -> list[str] | None:
    """Many tools write TSV with no quoting at all, so that a cell may well begin with a quotation."""
    cells = lines[0].split("\t")
    is_plain = piece.separator == "\t" and len(lines) == 1 and len(cells) == len(piece.header)
    return cells if is_plain and lines[0].count('"') % 2 == 0 else None


def _misquoted(error: csv.Error, lines: int) -> GateError:
    cause = "a quote is never closed" if "end of data" in str(error) else "text follows a closing quote"
    taken = f", so that the row takes in {lines:,} lines" if lines > 1 else ""
    return GateError(f"the row is not CSV: {cause}{taken}", _QUOTING)


def _allow_long_cells() -> None:
    # The limit is the whole process's, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ITEM_BYTES))
