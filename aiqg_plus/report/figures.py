"""A check's figures and tables as text. Labels are recorded text: each report escapes them in its own way."""

from collections import Counter

from msgspec import Struct

from aiqg_plus.base.findings import Figure, percent
from aiqg_plus.results.figures import FigureTable
from aiqg_plus.results.verdict import CheckVerdict

_LISTED = 12
_COLUMNS = 20


class Grid(Struct):
    """The part of a table that a report has room for."""

    columns: list[str]
    rows: list[tuple[str, list[str]]]
    is_cut: bool


def figure_text(figure: Figure | None) -> str:
    if figure is None or figure.of == 0:
        return "–"
    if figure.of is not None:
        return percent(figure.value / figure.of)
    return f"{figure.value:,.0f}" if figure.value == int(figure.value) else f"{figure.value:,.3f}".rstrip("0")


def figures_line(check: CheckVerdict) -> str:
    return ", ".join(f"{name} {figure_text(figure)}" for name, figure in check.figures.items())


def grid(table: FigureTable, most_rows: int) -> Grid:
    labels, columns = list(table.rows), table.columns
    if table.is_matrix:
        # The commonest labels, with equal ones on the diagonal.
        sizes = Counter({label: int(sum(cell.value for cell in row.values())) for label, row in table.rows.items()})
        labels = sorted(label for label, _ in sizes.most_common(min(most_rows, _COLUMNS - 5)))
        columns = list(dict.fromkeys([*labels, *(name for label in labels for name in table.rows[label])]))
    labels, shown = labels[:most_rows], columns[:_COLUMNS]
    rows = [(label, [figure_text(table.rows[label].get(name)) for name in shown]) for label in labels]
    return Grid(shown, rows, len(labels) < len(table.rows) or len(shown) < len(columns))


def table_lines(table: FigureTable) -> list[str]:
    """For plain text: a heading, with the whole table in it where a line will do."""
    if table.is_matrix:
        mixed = sorted((cell for cell in table.cells() if cell.name != cell.row), key=lambda c: (-c.value, c.row))
        pairs = [f"{cell.row} as {cell.name} ({figure_text(cell)})" for cell in mixed]
        return [f"confused: {_listed(pairs)}"] if pairs else []
    if len(table.columns) == 1:
        cells = list(table.cells())
        short = [f"{cell.row} {figure_text(cell)}" for cell in cells if cell.value != cell.of]
        rest = ["the rest 100%"] if len(short) < len(cells) else []
        return [f"{table.title}: {_listed(short + rest)}"] if short else []
    part = grid(table, _LISTED)
    lines = aligned([["", *part.columns], *([label, *cells] for label, cells in part.rows)])
    more = [f"and {len(table.rows) - _LISTED:,} more"] if len(table.rows) > _LISTED else []
    return [f"{table.title}:", *(f"  {line}" for line in [*lines, *more])]


def figure_lines(check: CheckVerdict) -> list[str]:
    """All of a check's figures for plain text. The lines of a table's body begin with spaces."""
    # Over one output, a column of shares only repeats the findings.
    tables = [table for table in check.tables if check.rate.judged > 1 or len(table.columns) > 1]
    return [*filter(None, [figures_line(check)]), *(line for table in tables for line in table_lines(table))]


def aligned(rows: list[list[str]]) -> list[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows]


def _listed(items: list[str]) -> str:
    more = len(items) - _LISTED
    return ", ".join(items[:_LISTED]) + (f", and {more:,} more" if more > 0 else "")
