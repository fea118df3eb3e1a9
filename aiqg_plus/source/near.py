"""What belongs to a label such as `Total`: the next value after it, the one under it, or else the one before it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice, takewhile

from aiqg_plus.source import Source
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.tables import TableRow, column_under, tables
from aiqg_plus.values.value import Value, values_in

_CODES = ("id", "phone", "email")
_LONGEST_LINE = 2000
_MOST_ROWS = 50

_other_label = lazy_pattern(r"(?:\s\s|[\t|;]|[0-9%],? )\s*+([^\W\d_][^:|\t\n0-9,;]{0,30}?(?<!\s\s)):(?!//)")
_set_off = lazy_pattern(r"(?:\s\s|[\t|;,]|[0-9%] |:\s.*\s)\W*\Z")
_own_label = lazy_pattern(r"[^\W\d_][^:\n0-9]{0,30}:\s")
_word = lazy_pattern(r"\S+")


def kind_near(value: Value | None) -> str:
    """In `TOTAL (6% tax)` the amount is yet to come, so a percentage is a kind of its own."""
    return "text" if value is None else "percent" if value.kind == "percent" else value.family


class Labelled:
    """A source, and all the labels that a check names. Each of them ends what belongs to another."""

    def __init__(self, source: Source, labels: frozenset[str]) -> None:
        self._source = source
        self._text = source.text
        self._tables = tables(source.text)
        self.places = {label: list(source.lookup.spellings.find_all(label)) for label in labels}
        self._starts = sorted(start for spans in self.places.values() for start, _ in spans)
        self._found: dict[tuple[str, str], list[Span]] = {}

    def belonging(self, label: str, kind: str) -> list[Span]:
        """For a text the stretches that belong to the label, and for any other kind the values."""
        if (label, kind) not in self._found:
            self._found[label, kind] = [span for place in self.places[label] for span in self._of(place, kind)]
        return self._found[label, kind]

    def _of(self, label: Span, kind: str) -> list[Span]:
        rows, column, has_header = self._rows_from(label)
        line = self._line(self._source.line_at(label[1] - 1))
        start, end = (min(rows[0])[0], max(rows[0])[1]) if rows else line
        after = label[1], self._next_label(label[1], min(end, label[1] + _LONGEST_LINE))
        before = max(start, label[0] - _LONGEST_LINE), label[0]
        # A field may hold the 6 of "Tax 6%".
        share = self._values(after, "percent")[:1] if kind == "number" else []
        found = self._first(after, kind)
        if kind == "text" and len(rows) > 1 and (has_header and rows[0] is self._header_row(label)):
            found = []
        elif found and has_header and column == 0:
            found += self._run(rows[0][1:], kind)
        if not found and not (kind != "text" and self._values(before, kind)):
            found = self._run([row[column] for row in rows[1:] if column < len(row)], kind) if rows else []
            found = found or self._on_next_line(label, line, kind)
        return _spans(share) + (found or self._last(before, kind))

    def _rows_from(self, label: Span) -> tuple[list[TableRow], int, bool]:
        """For a label in a table: its row and the body under it, its column, and whether the table has a header."""
        at = bisect_right(self._tables, label[0], key=lambda table: table.start) - 1
        if at < 0 or label[0] >= self._tables[at].end:
            return [], 0, False
        table = self._tables[at]
        rows = table.header + table.rows
        number = bisect_right(rows, label[0], key=lambda row: min(row)[0]) - 1
        columns = [column for column, cell in enumerate(rows[number]) if cell[0] <= label[0] < cell[1]]
        rows = [rows[number], *rows[max(number + 1, len(table.header)) :]]
        return (rows, columns[0], bool(table.header)) if columns else ([], 0, False)

    def _header_row(self, label: Span) -> TableRow | None:
        """The row that the label is in, if that is a header with no values of its own."""
        table = self._tables[bisect_right(self._tables, label[0], key=lambda table: table.start) - 1]
        row = next((row for row in table.header if min(row)[0] <= label[0] < max(row)[1]), [])
        has_more_labels = sum(bool(self._labels_in(cell)) for cell in row) > 1
        is_pairs = any(":" in self._text[start : end + 1] for start, end in row)
        is_pairs = is_pairs or any(self._labels_in(other[0]) for other in table.rows[:_MOST_ROWS])
        return row if row and not is_pairs and (has_more_labels or len(row) > 2 or table.is_ruled) else None

    def _labels_in(self, span: Span) -> list[int]:
        return self._starts[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]

    def _next_label(self, start: int, end: int) -> int:
        """Where another label begins. It is set off from this one, unlike the `Tax` of `Total incl. Tax`."""
        other = _other_label().search(self._text, start, end)
        known = (at for at in self._labels_in((start, end)) if _set_off().search(self._text, start, at))
        return min(other.start(1) if other else end, next(known, end))

    def _values(self, span: Span, kind: str) -> list[Value]:
        inside = (value for value in values_in(self._source.values, span) if value.start >= span[0])
        return [value for value in inside if not value.implied and kind in map(kind_near, value.readings)]

    def _first(self, span: Span, kind: str) -> list[Span]:
        """The first value of the kind. After a count, as in `Total 2 items 45.00`, the first amount too."""
        values = self._values(span, kind)
        if kind == "text" or (kind in _CODES and not values):
            has_any = str.isalnum if kind == "text" else str.isdigit
            return [span] if any(map(has_any, self._text[slice(*span)])) else []
        amounts = (value for value in values if value.kind == "money" or value.text[-3:-2] in (".", ","))
        return _spans([*values[:1], *islice(amounts, int(kind == "number"))])

    def _last(self, span: Span, kind: str) -> list[Span]:
        """What stands before a label, unless another label has it."""
        if self._labels_in(span) or ":" in self._text[slice(*span)]:
            return []
        return self._first(span, kind) if kind == "text" else _spans(self._values(span, kind)[-1:])

    def _run(self, cells: list[Span], kind: str) -> list[Span]:
        """The values of the cells, up to the first one that is filled with something else."""
        found = (self._first(cell, kind) for cell in cells if any(map(str.isalnum, self._text[slice(*cell)])))
        return [span for spans in takewhile(bool, found) for span in spans]

    def _on_next_line(self, label: Span, line: Span, kind: str) -> list[Span]:
        under = next(self._lines_after(label), None)
        if under is None or _own_label().match(self._text, *under) or under[0] in self._labels_in(under)[:1]:
            return []
        heads, words = ([word.span() for word in _word().finditer(self._text, *span)] for span in (line, under))
        values = self._values(under, kind)
        # Several labels over as many values, with single spaces between them.
        if len(values) == len(words) > 1 and len(heads) >= len(words):
            column = next((at for at, head in enumerate(heads) if head[1] > label[0]), 0)
            return [words[column if len(heads) == len(words) else column_under(self._text, label, words)]]
        return self._first((under[0], self._next_label(*under)), kind)

    def _lines_after(self, label: Span) -> Iterator[Span]:
        for number in range(self._source.line_at(label[1] - 1) + 1, len(self._source.line_starts) - 1):
            start, end = self._line(number)
            line = self._text[start : min(end, start + _LONGEST_LINE)]
            if any(map(str.isalnum, line)):
                yield start + len(line) - len(line.lstrip()), start + len(line)

    def _line(self, number: int) -> Span:
        return self._source.line_starts[number], self._source.line_starts[number + 1] - 1


def _spans(values: list[Value]) -> list[Span]:
    return [(value.start, value.end) for value in values]
