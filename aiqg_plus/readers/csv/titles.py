"""What stands above a spreadsheet's header: a title, the names of groups of columns, or rows that must not be lost."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

_LONGEST_TITLE = 5
_LONGEST_NAME = 60


class SheetRow(Struct):
    """A row that is not blank, less its trailing blank cells."""

    cells: list[str]
    line: int
    end_line: int
    is_split: bool = True
    """The separator stands in it, if only before blank cells."""

    @property
    def filled(self) -> frozenset[int]:
        return frozenset(column for column, text in enumerate(self.cells) if text)

    def touches(self, below: "SheetRow") -> bool:
        return self.end_line + 1 == below.line


def first_of_table(rows: Sequence[SheetRow]) -> int:
    """Where the header is when no name tells: under lone cells, a narrower block or a row of group names."""
    wide = [position for position, row in enumerate(rows) if len(row.filled) > 1]
    if not wide or (wide[0] and len(wide) * 2 < len(rows) - wide[0]):
        return 0
    for position in wide[1:6]:
        row, above = rows[position], rows[:position]
        is_narrower = all(len(title.cells) < len(row.cells) for title in above)
        if not above[-1].touches(row):
            return position if is_narrower else wide[0]
        if _are_names(row) and all(_is_sparse(title, row) for title in above):
            return position
    return wide[0]


def _are_names(row: SheetRow) -> bool:
    names = [name for name in row.cells if name]
    return len(set(names)) == len(names) and all(len(name) <= _LONGEST_NAME and name[0].isalpha() for name in names)


def _is_sparse(title: SheetRow, header: SheetRow) -> bool:
    """Whether a row has too few texts to name the columns, as when each is merged over several."""
    texts, names = len(set(title.cells) - {""}), len(header.filled)
    return 2 * texts < names or (2 * texts == names and (texts < len(title.cells) or texts == 1))


def with_upper_row(upper: SheetRow, lower: SheetRow) -> SheetRow | None:
    """A header of two rows as one. A name that is merged down over both stands in the upper."""
    is_gap_filled = bool(upper.filled - lower.filled) and bool(lower.filled - upper.filled)
    if not upper.touches(lower) or not is_gap_filled or len(upper.filled) < 2 or not _are_names(lower):
        return None
    columns = range(max(len(upper.cells), len(lower.cells)))
    names = [(lower.cells[n] if n in lower.filled else upper.cells[n] if n in upper.filled else "") for n in columns]
    return SheetRow(names, upper.line, lower.end_line)


def rows_above(above: Sequence[SheetRow], header: SheetRow, below: Sequence[SheetRow]) -> SheetRow | None:
    """The first row above the header that may be data, as after sorting a sheet or joining two exports."""
    if not above:
        return None
    width = len(header.filled)
    is_set_off = not above[-1].touches(header)
    if width == 1:
        return None if is_set_off and len(above) <= _LONGEST_TITLE else above[0]
    shapes = {row.filled for row in below} | {header.filled}
    suspects = [row for row in above if _may_be_data(row, width, shapes)]
    if suspects == above[-1:] and (_repeats_groups(above[-1]) or (is_set_off and width == 2)):
        return None
    if not suspects and not is_set_off and len(above) > _LONGEST_TITLE:
        suspects = list(above) if all(row.touches(after) for row, after in pairwise(above)) else []
    return suspects[0] if suspects else None


def _may_be_data(row: SheetRow, width: int, shapes: set[frozenset[int]]) -> bool:
    """Whether it fills the columns that a row of the table fills, or most of them."""
    filled = row.filled
    if len(filled) < 2 or (len(filled) == 2 and row.cells[0].endswith(":")):
        return False
    return filled in shapes or len(filled) >= width or (len(filled) > 2 and 2 * len(filled) > width)


def _repeats_groups(row: SheetRow) -> bool:
    """As pandas writes the upper level of its columns: `Input,Input,Scores,Scores`."""
    names = [name for name in row.cells if name]
    runs = 1 + sum(name != after for name, after in pairwise(names))
    return 2 <= runs == len(set(names)) <= len(names) / 2
