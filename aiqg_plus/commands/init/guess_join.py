"""Guessing by which key the outputs join the rows of a dataset."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import about_inputs, stem
from aiqg_plus.base.findings import spell
from aiqg_plus.base.row import Row
from aiqg_plus.commands.init import column_names as names
from aiqg_plus.commands.shared.fields import key_words

_FIRST_ROWS = 200


class Join(Struct):
    key: str
    """The dataset's column."""
    columns: dict[str, str]
    """The outputs' column that equals it, as their `id` or `group`. Empty where their own names do."""
    partners: list[dict[str, Any]]
    """For each output, its row of the dataset less the key."""


def guess_join(outputs: list[Row], dataset: Iterator[Row], given: dict[str, str]) -> Join:
    """The pair of columns by which most outputs find a row. The dataset is read once, and only those rows are kept."""
    rows = map(_cells, dataset)
    first = list(islice(rows, _FIRST_ROWS))
    keys = [key for key in first[0] if len({_key(row.get(key)) for row in first} - {""}) == len(first)]
    own = _own_keys(outputs, given.get("group") or given.get("id"))
    wanted = {value for values in own.values() for value in values} - {""}
    found: dict[str, dict[str, dict[str, Any]]] = {key: {} for key in keys}
    for row in chain(first, rows):
        for key in keys:
            if (value := _key(row.get(key))) in wanted:
                found[key][value] = row

    def fit(pair: tuple[str, str]) -> tuple[bool, bool, bool, int]:
        column, key = pair
        matches = sum(value in found[key] for value in own[column])
        return 2 * matches > len(outputs), _is_key(key) and _is_key(column), column == key, matches

    # Answers equal their gold too, so columns of different names join only if one is called a key.
    pairs = [
        (c, k) for c in own for k in keys if _is_key(k) or (c and _is_key(c)) or (c == k and not names.names_output(c))
    ]
    best = max(pairs, key=fit, default=None)
    if best is None or not fit(best)[0]:
        problem = (
            f"no column of the outputs matches a key of the dataset ({', '.join(keys) or 'it has no unique column'})"
        )
        raise GateError(problem, "give each output the id of its row in the dataset, and each row an id of its own")
    column, key = best
    role = "id" if len(set(own[column])) == len(outputs) else "group"
    partners = [{name: cell for name, cell in found[key].get(v, {}).items() if name != key} for v in own[column]]
    return Join(key, {role: column} if column else {}, partners)


def _cells(row: Row) -> dict[str, Any]:
    if isinstance(row.problem, GateError):
        raise about_inputs(row.problem)
    if not isinstance(row.cells, dict):
        raise GateError("this is not a row of a dataset", "save it as JSON Lines or CSV", row.file, row.line)
    return row.cells


def _own_keys(outputs: list[Row], chosen: str | None) -> dict[str, list[str]]:
    """Each column's values as keys. Under "" are the names that outputs have without a column."""
    cells = [row.cells if isinstance(row.cells, dict) else {} for row in outputs]
    own = {"": [_key(row.id if row.line or row.reply else stem(row.id)) for row in outputs]}
    own |= {column: [_key(row.get(column)) for row in cells] for column in cells[0]}
    return {chosen: own[chosen]} if chosen in own and chosen else own


def _key(value: Any) -> str:
    """A table may write 7 as 7.0."""
    return spell(value).strip().removesuffix(".0") if isinstance(value, str | int | float) else ""


def _is_key(column: str) -> bool:
    return not column or key_words(column)[-1:] in (["id"], ["key"], ["uid"], ["uuid"], ["qid"], ["idx"], ["file"])
