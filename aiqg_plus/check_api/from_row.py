"""`{$from: PATH}`: options that each row gives for itself."""

from collections.abc import Iterator
from typing import Any, NoReturn

import msgspec
from msgspec.structs import asdict, fields, replace

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, show
from aiqg_plus.check_api.convert import convert, replaced
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.readers.columns import column_hint
from aiqg_plus.readers.json.parse import embedded

FROM = "$from"
_LITERAL = "$literal"


def needed_for_whole_case(option: str) -> GateError:
    problem = f"{option} is needed for the whole case, so it cannot come from a row"
    return GateError(problem, f"write its value in place of {FROM}", keys=(option,))


class FromRow:
    """Stands for such an option wherever there is no row, as in `conclude`. Using it is an error."""

    def __init__(self, option: str) -> None:
        self._option = option

    def _refuse(self, *_: Any) -> NoReturn:
        raise needed_for_whole_case(self._option)

    __iter__ = __getitem__ = __contains__ = __float__ = __index__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse()


def references(value: Any, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Where a value has `{$from: PATH}`, and each path."""
    if isinstance(value, dict) and FROM in value:
        if not keys or len(value) > 1 or not isinstance(value[FROM], str) or not value[FROM].strip():
            problem = f"{show(value)} is not an option's value from one column"
            raise GateError(problem, f"write OPTION: {{{FROM}: COLUMN}}, with no other key", keys=keys)
        yield keys, value[FROM]
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, dict | list) and key != _LITERAL:
                yield from references(item, (*keys, key))


class RowOptions:
    """A check's options, of which some come from the row. The others are compiled once."""

    def __init__(self, options_type: Any, body: dict[str, Any], found: list[tuple[Keys, str]], setup: Setup) -> None:
        self._found = found
        self._body = body
        for keys, column in found:
            setup.refuse_output_column(column, FROM, keys)
            setup.row_paths.append(column)
        own = {field.name: field.type for field in fields(options_type) if any(field.name == k[0] for k, _ in found)}
        self._written = {name: body[name] for name in own}
        self._own_type = msgspec.defstruct("own", list(own.items()))
        loose = msgspec.defstruct("shared", [(name, Any) for name in own], bases=(options_type,), kw_only=True)
        self.shared: Any = convert(body | {name: FromRow(name) for name in own}, loose, setup)

    def values(self, record: Record) -> list[Any]:
        """What the row has for each `$from`."""
        values = [record.cell(column) for _, column in self._found]
        for (keys, column), value in zip(self._found, values, strict=True):
            if value is MISSING or value is None or value == "":
                row = record.row
                hint = column_hint(column, row.cells, row.joined and row.joined.cells)
                remedy = hint or "fill it in, or leave such rows out with `when`"
                raise GateError(f'the row has no "{column}" for {keys[0]}', remedy, *record.place_of(column))
        return values

    def compiled(self, values: list[Any], setup: Setup) -> Any:
        """All the options. A cell that looks like JSON is read as JSON, unless the option takes only a text."""
        opened = list(map(embedded, values))
        try:
            return self._compiled(opened, setup)
        except GateError as error:
            if opened == values:
                raise
            try:
                return self._compiled(values, setup)
            except GateError:
                raise error from None

    def written_in_full(self) -> dict[str, Any]:
        """The options as written, less each one that needs a row. Of a mapping, only such entries are left out."""
        needs_row = {keys[:2] for keys, _ in self._found}
        return {
            name: {key: item for key, item in value.items() if (name, key) not in needs_row}
            if name in self._written
            else value
            for name, value in self._body.items()
            if name not in self._written or (isinstance(value, dict) and (name,) not in needs_row)
        }

    def located(self, error: GateError, record: Record) -> GateError:
        """An error in one row's options, placed at that row."""
        at_fault = (column for keys, column in self._found if keys == error.keys[: len(keys)])
        column = next(at_fault, self._found[0][1])
        error.problem = f'with this row\'s "{column}": {error.problem}'
        if not error.file:
            error.file, error.line = record.place_of(column)
        return error

    def _compiled(self, values: list[Any], setup: Setup) -> Any:
        written = self._written
        for (keys, _), value in zip(self._found, values, strict=True):
            written = replaced(written, keys, value)
        return replace(self.shared, **asdict(convert(written, self._own_type, setup, from_cells=True)))
