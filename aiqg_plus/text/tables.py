"""The tables of a text: with pipes, tabs, commas or aligned columns, or in HTML."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.normalize import Span, lazy_pattern

TableRow = list[Span]
"""The cells of a row, without the space around them. A cell that spans columns is there once for each."""

_MOST_HEADER_ROWS = 4
_MOST_SPANNED = 30

_line = lazy_pattern(r"[^\n]*\n?")
_rule = lazy_pattern(r"[\s|:+]*[-=─_][-=─_\s|:+]*")
_aligned_cell = lazy_pattern(r"(?:[$€£] +(?=[(\d]))?\S+(?: \S+)*")
_figures = lazy_pattern(
    r"""[\s"*($€£¥₹+−–-]*(?!(?:19|20)\d\d\b(?![.,]\d))\d[\d.,'\s]*[)%*\s"$€£]*(?:\([\d.,%\s]{1,20}\))?"""
)
_html_part = lazy_pattern(r"(?is)<(/?table|tr)\b|<t[dh]\b([^<>]*)>((?:(?!</?t(?:[dhr]|able)\b).)*)")
_csv_header = lazy_pattern(r""",(?<=[^\s\d].)"?[^\W\d]""")
_colspan = lazy_pattern(r"""(?i)colspan=["']?([0-9]{1,3})""")
_tag = lazy_pattern(r"<[^<>]*>|&nbsp;")


class Table(Struct, frozen=True):
    start: int
    end: int
    header: list[TableRow]
    """The rows above the first one with a figure, or the first row alone. There may be none."""
    rows: list[TableRow]
    is_ruled: bool = False
    """A Markdown rule marks its header."""
    is_aligned: bool = False
    """Only spaces part the cells, so a row may lack some, and a cell's column is told by its place on the line."""

    def headers_of(self, column: int) -> list[Span]:
        """The header cells over a column, from the top."""
        return [row[column] for row in self.header if column < len(row) and row[column][0] < row[column][1]]


def tables(text: str) -> list[Table]:
    """Each table of two rows or more, in order."""
    found = list(_html_tables(text)) if "<t" in text or "<T" in text else []
    lines = (line for line in _line().finditer(text) if not _rule().fullmatch(line[0]))
    for separator, run in groupby(lines, key=lambda line: _separator(line[0])):
        earlier = found[-1] if found else None
        if separator and (table := _table_of_lines(text, [line.span() for line in run], separator, earlier)):
            if earlier and table.start == earlier.start:
                found.pop()
            found.append(table)
    return sorted(found, key=lambda table: table.start)


def without_cell_commas(text: str) -> str:
    """The text with a pipe for each comma between the cells of a CSV table, so that `14,600` there is two numbers."""
    if not _csv_header().search(text):
        return text
    characters = list(text)
    for row in (row for table in tables(text) for row in table.rows):
        for (_, end), (start, _) in pairwise(row):
            if text[end:start] == ",":
                characters[end] = "|"
    return "".join(characters)


def column_under(text: str, cell: Span, row: TableRow) -> int:
    """Which cell of an aligned row is most nearly in line with a cell of another."""
    left, right = _place(text, cell)
    places = [_place(text, other) for other in row]
    return max(range(len(row)), key=lambda at: min(right, places[at][1]) - max(left, places[at][0]))


def _place(text: str, cell: Span) -> Span:
    margin = text.rfind("\n", 0, cell[0]) + 1
    return cell[0] - margin, cell[1] - margin


def _separator(line: str) -> str:
    bare = line.strip()
    if "</" in bare and _html_part().search(bare):
        return ""
    if "|" in bare:
        return "|"
    if "\t" in line.rstrip():
        return "\t"
    if "  " in bare:
        return " "
    # In prose a space follows the mark, and the line is a sentence.
    is_listing = not bare.endswith((".", "!", "?", ":", ",")) and bare.count(",") > max(1, len(bare) // 20)
    return next((mark for mark in ";," if bare.count(mark) > bare.count(mark + " ") * 2), "," * is_listing)


def _table_of_lines(text: str, lines: list[Span], separator: str, earlier: Table | None) -> Table | None:
    rows = [_aligned_cells(text, line) if separator == " " else _cells(text, line, separator) for line in lines]
    # A blank line, as between two pages, does not end a table.
    if earlier and _goes_on(text, earlier, rows):
        earlier.rows.extend(rows)
        return replace(earlier, end=lines[-1][1])
    if separator in ",;":
        # A title may stand above the header.
        while len(rows) > 2 and len(rows[0]) < len(rows[-1]):
            rows, lines = rows[1:], lines[1:]
        if len(set(map(len, rows))) > 1 or _has_figure(text, rows[0]):
            return None
    if len(rows) < 2:
        return None
    # Markdown says where its header ends.
    is_ruled = separator == "|" and lines[1][0] > lines[0][1]
    return _with_header(text, lines[0][0], lines[-1][1], rows, separator == " ", is_ruled)


def _goes_on(text: str, table: Table, rows: list[TableRow]) -> bool:
    is_next = 0 <= rows[0][0][0] - table.end < 20 and not text[table.end : rows[0][0][0]].strip(" \t\r\n|")
    return is_next and _has_figure(text, rows[0]) and {len(row) for row in (*rows, *table.rows[-1:])} == {len(rows[0])}


def _with_header(text: str, start: int, end: int, rows: list[TableRow], is_aligned: bool, is_ruled: bool) -> Table:
    count = next((at for at, row in enumerate(rows[: _MOST_HEADER_ROWS + 1]) if _has_figure(text, row)), 1)
    # A row with a label and nothing else heads the rows under it, and no column.
    while count > 1 and all(left == right for left, right in rows[count - 1][1:]):
        count -= 1
    if is_ruled and not (count and all(_goes_on_heading(text, row) for row in rows[1:count])):
        count = 1
    header, body = rows[:count], rows[count:]
    if is_aligned:
        widest = max((*body, *header), key=len)
        header = [_in_columns(text, row, widest) for row in header]
        body = [_in_columns(text, row, widest) for row in body]
    return Table(start, end, header, body, is_ruled, is_aligned)


def _goes_on_heading(text: str, row: TableRow) -> bool:
    """Markdown has one header row, so a filing's second one comes under the rule, with no label of its own."""
    return row[0][0] == row[0][1] or text[row[0][0]] == "("


def _in_columns(text: str, row: TableRow, widest: TableRow) -> TableRow:
    """An aligned row with an empty cell for each that it lacks."""
    if len(row) >= len(widest) or len(widest) > _MOST_SPANNED:
        return row
    placed = {column_under(text, cell, widest): cell for cell in row}
    empty = (row[0][0], row[0][0])
    return [placed.get(column, empty) for column in range(len(widest))] if len(placed) == len(row) else row


def _has_figure(text: str, row: TableRow) -> bool:
    return any(_figures().fullmatch(_tag().sub("", text[start:end])) for start, end in row)


def _aligned_cells(text: str, line: Span) -> TableRow:
    return [cell.span() for cell in _aligned_cell().finditer(text, *line)]


_CELLS: dict[str, Callable[[], re.Pattern[str]]] = {
    mark: lazy_pattern(rf"""((?:{quoted}\\\||[^{mark}\n])*+)(?:[{mark}]|$)""")
    for mark, quoted in (("|", ""), ("\t", ""), (",", '"[^"]*"|'), (";", '"[^"]*"|'))
}


def _cells(text: str, line: Span, separator: str) -> TableRow:
    start, end = line[0], line[0] + len(text[slice(*line)].rstrip())
    if separator == "|" and text[start:end].lstrip().startswith("|"):
        start = text.index("|", start) + 1
    cells = [_trimmed(text, *cell.span(1)) for cell in _CELLS[separator]().finditer(text, start, end) if cell[0]]
    ends_empty = separator in ",;" and text[end - 1] == separator
    return [*cells, *[(end, end)] * ends_empty] or [(start, start)]


def _trimmed(text: str, start: int, end: int) -> Span:
    cell = text[start:end]
    start += len(cell) - len(cell.lstrip())
    return start, start + len(cell.strip())


def _html_tables(text: str) -> Iterator[Table]:
    rows: list[TableRow] = []
    for part in _html_part().finditer(text + "</table>"):
        if part[1] is None and rows:
            spanned = _colspan().search(part[2])
            rows[-1] += [_trimmed(text, *part.span(3))] * (min(int(spanned[1]), _MOST_SPANNED) if spanned else 1)
        elif part[1] and part[1].lower() == "tr":
            rows.append([])
        elif part[1]:
            rows = [row for row in rows if row]
            if len(rows) > 1:
                yield _with_header(text, rows[0][0][0], rows[-1][-1][1], rows, False, False)
            rows = []
