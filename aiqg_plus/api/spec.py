"""A case that is written in Python, where a class may stand for a schema and a function for a check."""

import os
from collections.abc import Mapping
from typing import Any

import msgspec

from aiqg_plus.api.objects import as_json
from aiqg_plus.base.errors import GateError
from aiqg_plus.checks.index import find_check
from aiqg_plus.config.spec import CaseSpec, spec_of

_USER_CHECK = "python"


def python_spec(checks: Mapping[str, Any], keys: dict[str, Any], folder: str | os.PathLike[str]) -> CaseSpec:
    if not isinstance(checks, Mapping):
        raise GateError("checks is not a mapping", 'write it as in a case file, such as {"forbidden_phrases": {}}')
    written: dict[str, Any] = {}
    own = []
    for name, body in checks.items():
        if isinstance(body, type):
            written[name] = {find_check(name).options_type.__struct_fields__[0]: _options(body)}
        elif callable(body):
            own.append({"name": name, "function": body})
        else:
            written[name] = _options(body)
    if own:
        named = written.get(_USER_CHECK, [])
        written[_USER_CHECK] = [*(named if isinstance(named, list) else [named]), *own]
    return spec_of({"outputs_glob": "rows", **as_json(keys), "checks": written}, os.fspath(folder))


def _options(value: Any) -> Any:
    if isinstance(value, type):
        return _schema_of(value)
    if isinstance(value, Mapping):
        return {key: _options(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_options, value))
    try:
        return as_json(value)
    except GateError:
        # A function, or any other object that a user's own check takes as an option.
        return value


def _schema_of(model: Any) -> Any:
    if hasattr(model, "model_json_schema"):
        return model.model_json_schema()
    try:
        return msgspec.json.schema(model)
    except TypeError as error:
        raise GateError(
            f"{model.__name__} has no JSON Schema: {error}", "give a pydantic model or a dataclass"
        ) from None
