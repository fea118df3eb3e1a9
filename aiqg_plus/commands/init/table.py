"""The first rows of a log, as columns that are waiting for a role."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.check_api.output import leaves
from aiqg_plus.commands.init.column_names import own_name
from aiqg_plus.commands.shared.fields import key_words, path_text
from aiqg_plus.readers.columns import includes, lookup
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers import is_response, read_response

SOURCE_LENGTH = 40
_DEEPEST = 3
_MOST_KEYS = 200


class ColumnTable:
    def __init__(self, rows: list[dict[str, Any]], given: dict[str, str]) -> None:
        self.rows = rows
        counts = Counter(steps for row in rows for steps in _keys_in(row))
        common = [steps for steps, count in counts.items() if 2 * count > len(rows)]
        self.columns = {name: steps for steps in common if (name := path_text(steps) if steps[1:] else steps[0])}
        """Those that most rows have, with the keys that lead to each."""
        self.roles = dict(given)
        self._values: dict[str, list[Any]] = {}

    def values(self, column: str) -> list[Any]:
        if column not in self._values:
            found = (lookup(row, column) for row in self.rows)
            self._values[column] = [embedded(value) for value in found if value not in (MISSING, None, "")]
        return self._values[column]

    def mostly(self, column: str, test: Callable[[Any], object]) -> bool:
        values = self.values(column)
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def length(self, column: str) -> float:
        values = self.values(column)
        return sum(len(spell(value)) for value in values) / max(len(values), 1)

    def free(self, nested: bool = False) -> list[str]:
        """The columns that have values and no role, and are neither inside the output nor around it."""
        output = self.roles.get("output", "$")
        return [
            column
            for column, steps in self.columns.items()
            if (nested or len(steps) == 1) and column not in self.roles.values() and self.values(column)
            if output == "$" or not (includes(output, column) or includes(column, output))
        ]

    def inside(self, column: str) -> list[str]:
        """The columns that are keys of this one."""
        return [name for name, steps in self.columns.items() if steps[:-1] == self.columns[column]]

    def named(self, names: Iterable[str], nested: bool = False) -> list[str]:
        """The free columns with one of these names, in the order of the names. An outer one wins."""
        free = sorted(self.free(nested), key=lambda column: len(key_words(column)), reverse=True)
        spelled = {own_name(column): column for column in free}
        return [spelled[name] for name in names if name in spelled]

    def assign(self, role: str, candidates: Iterable[str]) -> None:
        if role not in self.roles and (column := next(iter(candidates), None)) is not None:
            self.roles[role] = column

    def has_words_of(self, column: str, output: str = "") -> bool:
        """Whether the column is a text in which the output's own values or words are mostly found."""
        found = total = 0
        output = output or self.roles.get("output", "$")
        for row in self.rows:
            text = spell(lookup(row, column)).casefold()
            rest = {key: row[key] for key in row if key != column} if output == "$" else _said(lookup(row, output))
            for _, leaf in islice(leaves(rest), 50):
                for word in re.findall(r"\w{3,}", spell(leaf).casefold())[:50]:
                    found += word in text
                    total += 1
        return self.length(column) >= SOURCE_LENGTH and total >= 2 * len(self.rows) and 2 * found >= total

    def repeats_output(self, column: str) -> bool:
        """Whether the column has the whole output in it, as a raw reply or a finished conversation has."""
        repeats = 0
        for row in self.rows:
            output, other = embedded(lookup(row, self.roles["output"])), lookup(row, column)
            said = "".join(spell(output).split())
            texts = [spell(embedded(other)), *(spell(leaf) for _, leaf in leaves(embedded(other)))]
            repeats += len(said) >= SOURCE_LENGTH / 2 and any(said in "".join(t.split()) for t in texts)
        return 10 * repeats >= 9 * len(self.rows)


def _keys_in(value: Any, steps: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict) and len(steps) < _DEEPEST:
        for key, inner in islice(value.items(), _MOST_KEYS):
            yield (*steps, key)
            yield from _keys_in(embedded(inner), (*steps, key))


def _said(output: Any) -> Any:
    """What the model wrote, out of its response and parsed."""
    output = embedded(output)
    if isinstance(output, str) or not is_response(output):
        return output
    replies = [entry.reply for entry in read_response(output)]
    return [embedded(reply.text) or [call.arguments for call in reply.tool_calls] for reply in replies]
