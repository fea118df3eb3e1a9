"""What stands over each place of a text: its column's header, its row's label, its key and its heading."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from aiqg_plus.text.languages import any_of
from aiqg_plus.text.markup import as_seen
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.tables import Table, tables

_LONGEST_LABEL = 120
_MOST_WORDS_OF_DATA = 12
_MOST_CELLS = 40

_word = lazy_pattern(r"[^\W\d_]{2,}")
_figure = lazy_pattern(r"(?<![\w'’.,])(?!(?:19|20)\d\d\b(?![.,]\d)|000)\d(?![\d.]*[.)] +[^\W\d])")
_ends_label = lazy_pattern(rf"""(?:[:=>|\t)\]]|\s\s|\.\.|\s[-–—]|\s{any_of("grammar.copulas")})[\s*"']*\Z""")
_sentence_end = lazy_pattern(r"(?s).*(?:[a-z]{3}[.!?;] |[{,] ?(?=\"))")
_lower_word = lazy_pattern(r"\b[a-z]{2,}")
_price = lazy_pattern(r"[$€£¥₹]")
_percentage = lazy_pattern(r"[-−–( ]*(?:[0-9]{1,2}|100)?[.,][0-9]{1,2}[0-9. ()]*")
_member = lazy_pattern(r"[^:\n]{1,60}: ")


class Labels(Struct, frozen=True):
    own: tuple[str, ...] = ()
    """The column's headers and the row's label, or the key or the words that lead up to the value."""
    beside: tuple[str, ...] = ()
    """The other cells of its row, or the values on the lines around its own. One may be its unit."""
    headings: tuple[str, ...] = ()
    is_data: bool = False
    """The value stands in a table or after a label, and not in a sentence."""
    in_table: bool = False
    is_alone: bool = False
    """It has a line to itself, as the cells of a table have in the text of a PDF."""


class Outline:
    """A text's lines and tables, read once for the labels of all its values."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tables = tables(text)
        self._cells = sorted(cell for table in self._tables for cell in self._body(table))
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._prose = list(map(self._is_sentence, self._lines))
        self._headings = list(self._headings_of_lines())

    def labels(self, span: Span, floor: int) -> Labels:
        """The labels of the value at `span`. The value before it ends at `floor`."""
        number = self.line_at(span[0])
        headings = self._headings[number]
        at = bisect_right(self._cells, span[0], key=lambda cell: cell[0][0]) - 1
        if at >= 0 and span[1] <= self._cells[at][0][1]:
            cell, own, beside, over = self._cells[at]
            lead = self._lead(max(floor, cell[0]), span[0])
            is_alone = len(_word().findall(self._text, cell[0], min(cell[1], cell[0] + _LONGEST_LABEL))) < 3
            return Labels((*own, lead), beside, (*headings, *over), is_alone, in_table=True)
        line_start, line_end = self._starts[number], self._starts[number + 1] - 1
        around = (*self._lines[max(0, number - 2) : number], *self._lines[number + 1 : number + 3])
        beside = tuple(line[:_LONGEST_LABEL].rpartition(": ")[2] for line in around if len(line) < _LONGEST_LABEL)
        is_data = not self.is_prose(number) and not _lower_word().search(self._text, span[1], line_end)
        first = _member().match(self._text, line_start, span[0]) if is_data and floor > line_start else None
        is_alone = line_end - line_start < _LONGEST_LABEL and not _word().search(self._text, line_start, line_end)
        own = (first[0] if first else "", self._lead(max(floor, line_start), span[0]))
        return Labels(own, beside if is_data else (), headings if is_data else (), is_data, is_alone=is_alone)

    def line_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def end_of_data(self, position: int, limit: int) -> int:
        """Where the figures end that follow this position: with their table, or at a sentence or a heading."""
        has_data = False
        for number in range(self.line_at(position), self.line_at(limit) + 1):
            start, line = self._starts[number], self._lines[number]
            table = self._table_at(max(start, position)) or self._table_at(start + len(line) - 1)
            if table and not table.is_aligned:
                return table.end
            if start > position and not table and (self.is_prose(number) or (has_data and line.startswith("#"))):
                return start
            has_data = has_data or (start > position and _figure().search(line) is not None)
        return limit

    def is_prose(self, number: int) -> bool:
        return self._prose[number]

    def _is_sentence(self, line: str) -> bool:
        if len(line) > 20 * _LONGEST_LABEL:
            return True
        words = len(_word().findall(line))
        return words > _MOST_WORDS_OF_DATA or (words > 3 and line.rstrip().endswith(".") and not line.endswith(".."))

    def is_local(self, position: int) -> bool:
        """Whether what is declared at this position holds only for its own column, row or line."""
        if table := self._table_at(position):
            rows = table.rows if table.rows and position >= min(table.rows[0])[0] else table.header
            row = rows[bisect_right(rows, position, key=lambda row: min(row)[0]) - 1]
            if row not in table.header:
                return any(_figure().search(self._text, *cell) for cell in row[1:])
            cell = next((cell for cell in row if cell[0] <= position <= cell[1]), row[0])
            named = {self._text[slice(*other)] for other in row[1:]} - {""}
            return cell != row[0] and len(named) > 1 and not _figure().search(self._text, *cell) and self._is_own(cell)
        number = self.line_at(position)
        return (
            not self.is_prose(number) and _figure().search(self._text, position, self._starts[number + 1]) is not None
        )

    def _is_own(self, header: Span) -> bool:
        """`Revenue ($m)` is about its own column, and `2025 ($m)` or `(in millions)` about the table."""
        return bool(_word().search(self._seen(header).partition("(")[0].partition(" in ")[0]))

    def _table_at(self, position: int) -> Table | None:
        at = bisect_right(self._tables, position, key=lambda table: table.start) - 1
        return self._tables[at] if at >= 0 and position < self._tables[at].end else None

    def _seen(self, cell: Span) -> str:
        return as_seen(self._text[cell[0] : min(cell[1], cell[0] + 4 * _LONGEST_LABEL)]).text.strip()

    def _body(self, table: Table) -> Iterator[tuple[Span, tuple[str, ...], tuple[str, ...], tuple[str, ...]]]:
        """Each cell with a digit, with its own labels, the cells beside it and the headings within the table."""
        width = max(map(len, table.rows), default=0)
        columns = [tuple(map(self._seen, table.headers_of(column))) for column in range(width)]
        section = ""
        signs: dict[int, str] = {}
        for row in filter(None, table.rows):
            cells = tuple(map(self._seen, row))
            if not any(cell != cells[0] and cell for cell in cells[1:]):
                section = cells[0]
            corner = columns[0] if not _figure().match(cells[0]) else ()
            for column, cell in enumerate(cells):
                if any(map(str.isdigit, cell)):
                    # Accounts print the percent sign only in the first row of a column.
                    if _figure().search(cell) and (column not in signs or _price().search(cell)):
                        signs[column] = "%" * ("%" in cell)
                    sign = signs.get(column, "") if _percentage().fullmatch(cell) else ""
                    yield (
                        row[column],
                        (*columns[column], *_row_label(cells, column), sign),
                        _near(cells, column),
                        (*corner, section),
                    )

    def _lead(self, start: int, end: int) -> str:
        """The label that leads up to a value, or in a sentence the last words before it."""
        start = max(start, end - _LONGEST_LABEL)
        if sentence := _sentence_end().match(self._text, start, end):
            start = sentence.end()
        lead = self._text[start:end]
        return lead if _ends_label().search(lead) or not self.is_prose(self.line_at(end)) else ""

    def _headings_of_lines(self) -> Iterator[tuple[str, ...]]:
        """For each line, the headings that are still in force. A sentence or a gap after their figures ends them."""
        headings: list[tuple[int, str]] = []
        has_data = is_nested = False
        for number, line in enumerate(self._lines):
            bare, indent = line.strip(), len(line) - len(line.lstrip())
            if bare and is_nested:
                headings = [heading for heading in headings if heading[0] < indent]
            is_nested = bool(headings) and (indent > headings[-1][0] if bare else is_nested)
            is_data = bool(_figure().search(line, 0, 20 * _LONGEST_LABEL) or self._table_at(self._starts[number]))
            is_lead_in = bare.endswith(":") and not line.endswith(": ")
            if bare.startswith("#") or (has_data and not bare and not is_nested) or self.is_prose(number):
                headings, has_data = [], False
            yield tuple(heading for _, heading in headings)
            has_data = has_data or (is_data and bool(headings))
            # A percent sign under a figure is that figure's.
            if bare == "%" and number and _percentage().fullmatch(self._lines[number - 1].strip()):
                continue
            if bare and (is_lead_in or not (is_data or _member().match(line) or len(bare) > 2 * _LONGEST_LABEL)):
                headings = [*headings[-7:], (indent, bare[-_LONGEST_LABEL:])]


def _row_label(cells: tuple[str, ...], column: int) -> tuple[str, ...]:
    return cells[:1] if column else ()


def _near(cells: tuple[str, ...], column: int) -> tuple[str, ...]:
    """The cells that may hold the unit of one: the next, and those of the row that are in no column of figures."""
    if len(cells) > _MOST_CELLS:
        return cells[column + 1 : column + 2]
    figures = [at for at, cell in enumerate(cells) if cell[:1].isdigit()]
    own_unit = [at for at in figures if at + 1 < len(cells) and at + 1 not in figures]
    return cells[column + 1 : column + 2] if len(own_unit) > 1 else cells
