"""`when`: the rows that a check applies to."""

from collections.abc import Callable
from typing import Any, Final

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING, Outcome, spell
from aiqg_plus.check_api.convert import BOOLEANS
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.readers.columns import lookup
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.text.normalize import fold, lazy_pattern

SKIPPED: Final = Outcome()
"""The outcome of a rule on a row that it does not apply to. Tell it from a pass by identity."""

_whole_number = lazy_pattern(r"(-?\d+)\.0+")


class Condition:
    """Each of some columns has one of its values."""

    def __init__(self, when: dict[str, Any], setup: Setup) -> None:
        self._wanted: dict[str, set[str]] = {}
        for column, given in when.items():
            typed = [text for keys, _, text in setup.spellings if ("when", column) in (keys[-2:], keys[-3:-1])]
            self._wanted[column] = set(map(_plain, [*(given if isinstance(given, list) else [given]), *typed]))
        setup.row_paths += when

    def holds(self, record: Record) -> bool:
        """Raises `UnreadableOutput` where the answer lies in an output that cannot be read."""
        for column, wanted in self._wanted.items():
            value = embedded(_value(record, column))
            if wanted.isdisjoint(map(_plain, value if isinstance(value, list) and value else [value])):
                return False
        return True

    def may_hold(self, record: Record) -> bool:
        """An output is not excused by being unreadable."""
        try:
            return self.holds(record)
        except (GateError, UnreadableOutput):
            return True

    def limit(self, run: Callable[[Record], Outcome]) -> Callable[[Record], Outcome]:
        return lambda record: run(record) if self.holds(record) else SKIPPED


def _value(record: Record, column: str) -> Any:
    value = record.cell(column)
    if value is not MISSING:
        return value
    row, output_column = record.row, record.setup.columns.output
    if output_column:
        inner = column.removeprefix(f"{output_column}.") if column.startswith(f"{output_column}.") else None
    else:
        inner = column if row.cells is MISSING and row.joined is None else None
    if inner and row.problem:
        raise row.problem
    return lookup(record.data, inner) if inner else MISSING


def _plain(value: Any) -> str:
    """A value less what differs between a case file, a log and a spreadsheet: case, padding, `yes` and `1.0`."""
    if value is MISSING or value is None or value == []:
        return ""
    text = fold(spell(value)).removesuffix(".")
    if text in BOOLEANS:
        return spell(BOOLEANS[text])
    return whole[1] if (whole := _whole_number().fullmatch(text)) else text
