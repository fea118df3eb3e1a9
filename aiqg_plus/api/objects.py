"""What Python users hold, as the JSON that a recording of it would have."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime, time
from decimal import Decimal
from enum import Enum
from typing import Any

import msgspec
from jiter import to_json

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import spell
from aiqg_plus.base.row import Row
from aiqg_plus.readers.rows import RowMaker

_SCALARS = frozenset({str, int, float, bool, type(None)})
_PANDAS_NULLS = ("NAType", "NaTType")


def as_json(value: Any) -> Any:
    """Dicts, lists and scalars. A NaN is kept, so that it fails as it would in a recording."""
    if type(value) in _SCALARS:
        return value
    if type(value) is dict or isinstance(value, Mapping):
        return {
            key if type(key) is str else spell(as_json(key)): item if type(item) in _SCALARS else as_json(item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, set | frozenset):
        return sorted(map(as_json, value), key=spell)
    if hasattr(value, "model_dump"):
        return _from_pydantic(value)
    if (table := _table_rows(value)) is not None:
        return list(table)
    return _from_array(value) if hasattr(value, "dtype") else _from_object(value)


def _from_object(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Enum):
        return as_json(value.value)
    if isinstance(value, Decimal):
        # As a text, it would be read by the locale: 1.500 is 1500 in German.
        return int(value) if value.is_finite() and int(value.as_tuple().exponent) >= 0 else float(value)
    if type(value).__name__ in _PANDAS_NULLS:
        return None
    if hasattr(value, "to_pydatetime"):
        return _timestamp(value.to_pydatetime(warn=False))
    if hasattr(value, "to_pytimedelta"):
        return as_json(value.to_pytimedelta())
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    for scalar in (str, int, float):
        if isinstance(value, scalar):
            return scalar(value)
    return as_json(msgspec.to_builtins(value, builtin_types=(Decimal, bytes), enc_hook=_unknown))


def _unknown(value: Any) -> Any:
    """What msgspec does not know: the value itself, or a field of a struct."""
    is_ours = hasattr(value, "model_dump") or hasattr(value, "dtype") or hasattr(value, "to_pydatetime")
    if is_ours or isinstance(value, Mapping | os.PathLike) or type(value).__name__ in _PANDAS_NULLS:
        return as_json(value)
    if pydantic := sys.modules.get("pydantic_core"):
        return pydantic.to_jsonable_python(value, fallback=_refuse)
    return _refuse(value)


def _refuse(value: Any) -> Any:
    raise GateError(f"a {type(value).__name__} cannot be read as JSON", "convert it, or leave its column out")


def _timestamp(moment: datetime) -> Any:
    """A table keeps a date as its midnight."""
    return msgspec.to_builtins(moment.date() if moment.time() == time() and not moment.tzinfo else moment)


def _from_array(value: Any) -> Any:
    """A NumPy array or scalar, or a series. One with names for an index is a table's row."""
    names = list(value.index) if hasattr(value, "iloc") else []
    if names and all(isinstance(name, str) for name in names):
        return without_nan(as_json(dict(value)))
    if getattr(value, "ndim", 1):
        return list(map(as_json, value))
    kind = getattr(value.dtype, "kind", "")
    if kind == "M":
        moment = value.astype("datetime64[us]").item()
        return moment and _timestamp(moment)
    # By its spelling, a float32's 0.1 stays 0.1.
    return float(str(value)) if kind == "f" else as_json(value.item())


def _from_pydantic(model: Any) -> Any:
    """Under the names that the model's schema has, which are its aliases."""
    declared = getattr(type(model), "model_fields", None)
    if declared is None:
        return as_json(model.model_dump(mode="json"))
    if getattr(model, "__pydantic_root_model__", False):
        return as_json(model.root)
    named = {}
    for name, dumped in model.model_dump(mode="json", by_alias=False).items():
        value = getattr(model, name, None) if name in declared else None
        alias = getattr(declared.get(name), "validation_alias", None)
        alias = next((choice for choice in getattr(alias, "choices", [alias]) if isinstance(choice, str)), name)
        is_nested = isinstance(value, list | tuple | dict) or hasattr(value, "model_dump")
        is_nested &= isinstance(dumped, list | dict)
        named[alias] = as_json(value) if is_nested or isinstance(value, Decimal) else dumped
    return named


def _table_rows(table: Any) -> Iterator[Any] | None:
    """The rows of a pandas, Polars or Arrow table, as JSON; None for anything else."""
    if hasattr(table, "itertuples"):
        if any(table.index.names) and set(table.index.names).isdisjoint(table.columns):
            table = table.reset_index()
        if not table.columns.is_unique:
            raise GateError("the table has two columns of one name", "rename one of them")
        names = list(table.columns)
        columns = [own.to_numpy() if own.dtype == "float32" else own.tolist() for _, own in table.items()]
        rows: Iterable[Any] = (dict(zip(names, cells, strict=True)) for cells in zip(*columns, strict=True))
    elif hasattr(table, "to_dicts"):
        rows = table.to_dicts()
    elif hasattr(table, "to_pylist") and hasattr(table, "column_names"):
        rows = table.to_pylist()
    else:
        return None
    return (without_nan(as_json(row)) for row in rows)


def without_nan(row: Any) -> Any:
    """A table's empty cell is NaN."""
    if type(row) is dict:
        for name, value in row.items():
            if value != value:
                row[name] = None
    return row


def each_item(items: Any, what: str) -> Iterator[Any]:
    """The rows of a table, or the items of any other collection, as JSON."""
    if hasattr(items, "with_format"):
        # A Hugging Face dataset may be set to give a table for each row.
        items = items.with_format(None)
    if (table := _table_rows(items)) is not None:
        return table
    # Iterating over these would check their keys or letters.
    if isinstance(items, str | bytes | Mapping) or hasattr(items, "model_dump") or not hasattr(items, "__iter__"):
        remedy = "give a list, a DataFrame, or one split of a dataset"
        raise GateError(f"the {what} are one {type(items).__name__}", remedy)
    return (as_json(item._asdict() if hasattr(item, "_asdict") else item) for item in items)


def made_rows(maker: RowMaker, cells: Any, line: int, place: str) -> Iterable[Row]:
    """The outputs in a row of `as_json` values. One that is not strict JSON is read as its line in a log would be."""
    try:
        to_json(cells, allow_inf_nan=False)
    except ValueError:
        return maker.from_json(json.dumps(cells).encode(), line, place)
    return maker.from_cells(cells, line, place)
