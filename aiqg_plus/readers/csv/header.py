"""Finding a spreadsheet's separator and header, under whatever title stands above it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct, structs

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.settings import Settings
from aiqg_plus.readers.columns import as_path, header_key
from aiqg_plus.readers.csv.titles import SheetRow, first_of_table, rows_above, with_upper_row

# Spreadsheets do not quote the other locales' separators, so a lone column is not split at all.
NO_SEPARATOR = "\x1f"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 60
_FIELD_OPTIONS = ("field", "fields", "numbers_in", "quotes_in", "sum", "properties", "required")


class TableHeader(Struct):
    separator: str
    names: list[str]
    line: int
    end_line: int
    data_line: int = 0
    """Where rows of data seem to begin above it."""


def find_header(sample: str, default: str, settings: Settings, row_paths: Sequence[str]) -> TableHeader | None:
    """The header in the first part of a file, or None where that is blank. `default` is the suffix's separator."""
    columns = [column for column in structs.astuple(settings.columns) if column] if settings.columns else []
    whole_row = not (settings.columns and settings.columns.output)
    fields = _strings(settings.checks, _FIELD_OPTIONS) if whole_row else ()
    wanted = {header_key(name) for column in (*columns, *row_paths, *fields) for name in _names(column)}
    separators = list(dict.fromkeys(default + ",;\t|"))
    if declared := _DECLARED.match(sample):
        separators = [declared[1]] if declared[1] not in '" ' and declared[1].isascii() else separators
        sample = "\n" * declared[0].count("\n") + sample[declared.end() :]
    guesses = [guess for separator in separators if (guess := _guess(sample, separator, wanted))]
    if not guesses:
        return None
    header = max(guesses, key=lambda guess: guess[0])[1]
    if len(header.names) == 1 and not declared and header.separator not in sample.split("\n")[header.line - 1]:
        header.separator = NO_SEPARATOR
    _check_columns(header, columns, wanted, whole_row)
    return header


def as_the_case_spells(names: list[str], settings: Settings) -> list[str]:
    """The header's names, each as the case writes it, so that `Total` is found by the path `total`."""
    columns = structs.astuple(settings.columns) if settings.columns else ()
    texts = [*filter(None, columns), *_strings(settings.checks, _FIELD_OPTIONS), *_strings(settings.checks)]
    spellings: dict[str, str] = {}
    for text in texts:
        if len(text) < 200:
            for name in _names(text):
                spellings.setdefault(header_key(name), name)
    spelled = [spellings.get(header_key(name), name) if name not in texts else name for name in names]
    return spelled if len(set(spelled)) == len(set(names)) else names


def _guess(sample: str, separator: str, wanted: set[str]) -> tuple[tuple[int, float, int], TableHeader] | None:
    """The likeliest header with this separator, and how likely: by the names found, then by the rows that fit it."""
    rows = list(islice(_rows(sample, separator), _SAMPLE_ROWS))
    if not rows:
        return None

    def names_found(row: SheetRow) -> int:
        return len(set(map(header_key, row.cells)) & wanted)

    found = list(map(names_found, rows))
    position = found.index(max(found))
    if not found[position] or not _may_be_header(rows, position, found):
        position = first_of_table(rows)
    above, header, below = rows[:position], rows[position], rows[position + 1 :]
    for upper in range(max(position - 1, 0), min(position + 1, len(rows) - 1)):
        both = with_upper_row(rows[upper], rows[upper + 1])
        if both and names_found(both) > names_found(header):
            above, header, below = rows[:upper], both, rows[upper + 2 :]
    width = len(header.cells)
    fitting = sum(row.is_split and len(row.cells) <= width for row in below) / len(below) if below else 0
    data = rows_above(above, header, below)
    guess = TableHeader(separator, header.cells, header.line, header.end_line, data.line if data else 0)
    return (names_found(header), fitting if width > 1 else 0.5, width), guess


def _rows(sample: str, separator: str) -> Iterator[SheetRow]:
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    line = 1
    for record in reader:
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield SheetRow(cells, line, reader.line_num, len(record) > 1)
        line = reader.line_num + 1


def _may_be_header(rows: list[SheetRow], position: int, found: list[int]) -> bool:
    """Whether the row is more than one of a table in which a cell equals a column's name."""
    row, above = rows[position], rows[:position]
    if found[position] > 1 or all(len(title.filled) < len(row.filled) for title in above):
        return True
    return not above[-1].touches(row) or (position == 1 and sum(found) == 1)


def _check_columns(header: TableHeader, columns: list[str], wanted: set[str], whole_row: bool) -> None:
    keys = [header_key(name) for name in header.names]
    for column in columns:
        path = as_path(column)
        is_query = path is not None and not (path.steps and isinstance(path.steps[0], str))
        if not is_query and not any(header_key(name) in keys for name in _names(column)):
            remedy = suggest(column, [name[:40] for name in header.names if name])
            raise GateError(f'the header has no column "{column}"', remedy, line=header.line)
    seen: set[str] = set()
    for name, key in zip(header.names, keys, strict=True):
        if key and key in seen and (whole_row or key in wanted):
            raise GateError(f'the header has the column "{name}" twice', "rename one of them", line=header.line)
        seen.add(key)


def _names(column: str) -> list[str]:
    """The headers that a column may mean: itself, or the first step of its path."""
    path = None if column.startswith("$") and "?" in column else as_path(column)
    first = path.steps[0] if path and path.steps else None
    return [column, str(first)] if isinstance(first, str) else [column]


def _strings(options: Any, under: Sequence[str] = ()) -> Iterator[str]:
    """Every key and string in the checks' options, or only those that the options named in `under` list."""
    if isinstance(options, dict):
        for key, value in options.items():
            if key in under:
                listed = value if isinstance(value, list | dict) else [value]
                yield from (name for name in listed if isinstance(name, str))
            else:
                yield from _strings([key, value], under)
    elif isinstance(options, list):
        for value in options:
            yield from _strings(value, under)
    elif isinstance(options, str) and not under:
        yield options
