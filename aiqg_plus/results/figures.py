"""The counts, shares and tables that checks give, added up over a case."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import Figure

_MOST_FIGURES = 20_000


class FigureTable(Struct):
    title: str
    columns: list[str]
    rows: dict[str, dict[str, Figure]]
    """By the row's label and then by column, in the order in which they first came."""

    @property
    def is_matrix(self) -> bool:
        """Counts of labels against the same labels, such as expected against answered."""
        return not self.rows.keys().isdisjoint(self.columns) and all(cell.of is None for cell in self.cells())

    def cells(self) -> Iterator[Figure]:
        return chain.from_iterable(map(dict.values, self.rows.values()))


class FigureSums:
    def __init__(self) -> None:
        self._sums: dict[tuple[str, str, str], Figure] = {}

    def add(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            key = (figure.table, figure.row, figure.name)
            if so_far := self._sums.get(key):
                of = None if figure.of is None else (so_far.of or 0) + figure.of
                self._sums[key] = Figure(figure.name, so_far.value + figure.value, of, figure.table, figure.row)
            elif len(self._sums) < _MOST_FIGURES:
                self._sums[key] = figure

    def single_and_tables(self) -> tuple[dict[str, Figure], list[FigureTable]]:
        """By name the figures that are in no table, and the tables."""
        single: dict[str, Figure] = {}
        tables: dict[str, FigureTable] = {}
        for (title, row, name), figure in self._sums.items():
            if not title:
                single[name] = figure
                continue
            if title not in tables:
                tables[title] = FigureTable(title, [], {})
            tables[title].rows.setdefault(row, {})[name] = figure
        for table in tables.values():
            table.columns = list(dict.fromkeys(chain.from_iterable(table.rows.values())))
        return single, list(tables.values())


def masked_figures(figures: Iterable[Figure], mask: Callable[[str], str]) -> tuple[Figure, ...]:
    return tuple(Figure(mask(each.name), each.value, each.of, each.table, mask(each.row)) for each in figures)


def tables_in_details(details: dict[str, Any], has_tables: bool) -> Iterator[FigureTable]:
    """The tables that a conclusion's `details` may hold. Those of shares yield to the check's own tables."""
    for key, title in () if has_tables else (("accuracy", "accuracy per field"), ("recall", "recall per class")):
        if key in details:
            yield from _share_tables(key, title, tuple(_numbers(details[key]).items()))
    if isinstance(confusion := details.get("confusion"), dict):
        yield from _as_tables(
            Figure(answer, count, None, "expected against answered", str(expected))
            for expected, answers in confusion.items()
            for answer, count in _numbers(answers).items()
        )


@lru_cache(maxsize=16)
def _share_tables(key: str, title: str, shares: tuple[tuple[str, float], ...]) -> list[FigureTable]:
    """The passing cases of a suite mostly have the same."""
    return _as_tables(Figure(key, share, 1, title, row) for row, share in sorted(shares, key=itemgetter(1)))


def _as_tables(figures: Iterable[Figure]) -> list[FigureTable]:
    sums = FigureSums()
    sums.add(figures)
    return sums.single_and_tables()[1]


def _numbers(value: Any) -> dict[str, float]:
    """A user's check may keep anything under these keys."""
    items = value.items() if isinstance(value, dict) else ()
    return {str(key): number for key, number in items if isinstance(number, (int, float))}
