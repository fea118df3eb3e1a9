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
from aiqg_plus.readers.byte_stream import Stream, count_line_feeds, endless, line_blocks, line_feeds
from aiqg_plus.readers.columns import Cells, header_key
from aiqg_plus.readers.csv.header import as_the_case_spells, find_header
from aiqg_plus.readers.csv.python_cells import as_json_text
from aiqg_plus.readers.piece import Broken, Piece, Records
from aiqg_plus.readers.rows import RowMaker

_QUOTING = 'put a cell that holds a separator, a quote or a line break in quotes, and write each " in it as ""'
# What is left between exports that were joined: a byte order mark, or the end of a DOS file.
_MARKS = "\ufeff\x1a"
_FILLED = re.compile(rb'[^\s,;"]')
_UNDECODED = re.compile("[\udc80-\udcff]")
_PYTHON_MARKS = (b"['", b"{'", b'[""', b"[True", b"[False", b"[None")
_TAIL_BYTES = 2**14


def split_table(
    stream: Stream, name: str, separator: str, settings: Settings, row_paths: Sequence[str]
) -> Iterator[Piece]:
    _allow_long_cells()
    sample = line_feeds(stream.head)
    try:
        header = find_header(sample.decode(errors="replace"), separator, settings, row_paths)
    except GateError:
        # A column that seems missing may be a header in another code page.
        files.decode(sample[: sample.rfind(b"\n") + 1], stream.path, "utf-8", "outputs")
        raise
    if header is None:
        return
    files.decode(b"\n".join(sample.split(b"\n")[: header.end_line]), stream.path, "utf-8", "outputs")
    names = [name or _unnamed(n) for n, name in enumerate(as_the_case_spells(header.names, settings), 1)]
    if header.data_line:
        problem = f"rows stand above the header on line {header.line}, and were not judged"
        remedy = "move the header above them, or give each table its own file; if they are a title, remove it"
        yield Broken(0, name, GateError(problem, remedy, line=header.data_line))
    line = header.end_line + 1
    try:
        for data in _whole_rows(_below(header.end_line, line_blocks(stream)), header.separator, stream.path):
            if _FILLED.search(data):
                yield Records(stream.progress(), name, line, names, header.separator, data)
            line += count_line_feeds(data)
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
    spellings = {case(name) for name in header for case in (str, str.lower, str.upper, str.title, str.capitalize)}
    first_name = header[0].lower()
    has_python = any(mark in piece.data for mark in _PYTHON_MARKS)
    # An output that Python printed is not JSON, and its checks must see that.
    is_output = [header_key(name) == header_key(maker.columns.output or "") for name in header]
    for line, cells in _records(piece):
        if isinstance(cells, GateError):
            yield maker.broken(cells, line)
            continue
        cells = list(map(str.strip, cells))
        if not cells or cells[0].lstrip(_MARKS).lower() in ("", first_name) or not spellings.isdisjoint(cells):
            if _is_filler(cells, header):
                continue
            if _is_other_header(cells, header):
                problem = "a second header begins here, with other columns or in another order"
                yield maker.broken(GateError(problem, "give each table its own file"), line)
                continue
        if len(cells) != width:
            if any(cells[width:]):
                yield maker.broken(GateError(f"the row has {len(cells)} cells, and the header {width}", _QUOTING), line)
                continue
            cells = [*cells, *[""] * (width - len(cells))][:width]
        if has_python:
            cells = [cell if kept else as_json_text(cell) for cell, kept in zip(cells, is_output, strict=True)]
        yield from maker.from_cells(Cells(zip(header, cells, strict=True)), line, f"{name}:{line}")


def _is_filler(cells: list[str], header: list[str]) -> bool:
    """An empty row, or the header again, as in exports that were joined end to end."""
    names = [_name_key(cell) for cell in cells]
    while names and not names[-1]:
        names.pop()
    names = [name or _unnamed(number) for number, name in enumerate(names, 1)]
    return not names or (len(header) > 1 and len(names) == len(header) and names == list(map(_name_key, header)))


def _is_other_header(cells: list[str], header: list[str]) -> bool:
    """Whether most of a row's cells are the header's names. One alone may be a label that equals one."""
    names = {_name_key(cell) for cell in cells if cell}
    shared = len(names.intersection(map(_name_key, header)))
    return shared > 1 and (2 * shared > len(names) or shared == len(header))


def _name_key(cell: str) -> str:
    return cell.lstrip(_MARKS).strip('"').lower()


def _unnamed(number: int) -> str:
    return f"column {number}"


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
        if reader.line_num > start + 1 and _are_rows(lines[start : reader.line_num], piece):
            problem = (
                f"a quote that opens a cell makes one row of {reader.line_num - start:,} lines that look like rows"
            )
            cells = GateError(problem, _QUOTING)
        if not is_text:
            try:
                files.decode(
                    "".join(lines[start : reader.line_num]).encode(errors="surrogateescape"), "", "utf-8", "outputs"
                )
            except GateError as error:
                cells, error.line = error, 0
        records.append((piece.line + start, cells))
    return records


def _unquoted(lines: list[str], piece: Records) -> list[str] | None:
    """Many tools write TSV with no quoting at all, so that a cell may well begin with a quotation."""
    is_plain = len(lines) == 1 and _are_rows(lines, piece) and lines[0].count('"') % 2 == 0
    return lines[0].split("\t") if is_plain else None


def _are_rows(lines: list[str], piece: Records) -> bool:
    """Whether the first and last of these lines of TSV each have a row's cells, were quotes plain text."""
    tabs = len(piece.header) - 1
    if piece.separator != "\t" or lines[0].count("\t") != tabs:
        return False
    # A cell's own later lines may be indented with tabs.
    return len(lines) == 1 or (tabs > 0 and lines[-1].count("\t") == tabs and not lines[-1].startswith("\t"))


def _misquoted(error: csv.Error, lines: int) -> GateError:
    cause = "a quote is never closed" if "end of data" in str(error) else "text follows a closing quote"
    taken = f", so that the row takes in {lines:,} lines" if lines > 1 else ""
    return GateError(f"the row is not CSV: {cause}{taken}", _QUOTING)


def _allow_long_cells() -> None:
    # The limit is the whole process's, so never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ITEM_BYTES))
