"""The JSON Schema of `case.yml`, and tables of options, both derived from the declarations."""

import json
from typing import Any

import msgspec

from aiqg_plus.base.settings import Policy, Settings
from aiqg_plus.check_api.from_row import FROM
from aiqg_plus.checks.index import check_names, find_check

_FROM_ROW = {
    "type": "object",
    "properties": {FROM: {"type": "string", "minLength": 1, "description": "The column that holds this row's value."}},
    "required": [FROM],
    "additionalProperties": False,
}


class OptionRow(msgspec.Struct):
    name: str
    type: str
    default: str
    description: str


def case_schema_text() -> str:
    schema = _schema_of(Settings)
    # A gate.yml above may supply any key.
    schema.pop("required", None)
    schema["properties"]["name"]["type"] = ["string", "number"]
    schema["properties"]["checks"] |= {"properties": {}, "additionalProperties": False}
    policy = _schema_of(Policy)["properties"]
    definitions: dict[str, Any] = {"from_row": _FROM_ROW}
    for name in check_names():
        declaration = find_check(name)
        body = definitions[name] = _or_from_row_below(_schema_of(declaration.options_type))
        body["properties"] |= policy
        if declaration.rest:
            del body["properties"][declaration.rest], body["additionalProperties"]
        one = {"$ref": f"#/definitions/{name}"}
        choices = [one, {"type": "array", "items": one}, {"type": "null"}, {"const": False}]
        schema["properties"]["checks"]["properties"][name] = {"description": declaration.summary, "anyOf": choices}
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A case of gate"}
    return json.dumps(head | schema | {"definitions": definitions}, indent=1, ensure_ascii=False) + "\n"


def _or_from_row_below(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema, in which every value inside may also be `{$from: COLUMN}`."""
    wider: dict[str, Any] = {
        key: _or_from_row(schema[key]) for key in ("items", "additionalProperties") if schema.get(key)
    }
    if "properties" in schema:
        wider["properties"] = {name: _or_from_row(option) for name, option in schema["properties"].items()}
    if "anyOf" in schema:
        wider["anyOf"] = list(map(_or_from_row_below, schema["anyOf"]))
    return schema | wider


def _or_from_row(schema: dict[str, Any]) -> dict[str, Any]:
    notes = {key: schema[key] for key in ("description", "default") if key in schema}
    own = _or_from_row_below({key: value for key, value in schema.items() if key not in notes})
    return notes | {"anyOf": [own, {"$ref": "#/definitions/from_row"}]}


def option_rows(options_type: type, prefix: str = "") -> list[OptionRow]:
    """Each key of a struct, and below it the keys of the mappings inside it."""
    return _rows(_schema_of(options_type), prefix)


def check_rows(name: str) -> list[OptionRow]:
    declaration = find_check(name)
    return [row for row in option_rows(declaration.options_type) if row.name != declaration.rest]


def _schema_of(options_type: type) -> dict[str, Any]:
    full = msgspec.json.schema(options_type, schema_hook=_own_schema)
    tidy: dict[str, Any] = _tidied(full, full.get("$defs", {}))
    return tidy


def _own_schema(option_type: Any) -> dict[str, Any]:
    return dict(option_type.schema)


def _tidied(node: Any, definitions: dict[str, Any]) -> Any:
    """msgspec's schema with references filled in and without its titles."""
    if isinstance(node, list):
        return [_tidied(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    choices = [choice for choice in node.get("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        return _tidied(choices[0] | {key: value for key, value in node.items() if key != "anyOf"}, definitions)
    tidy = {key: _tidied(value, definitions) for key, value in node.items() if key not in _LEFT_OUT}
    if "properties" in node:
        tidy["properties"] = {name: _tidied(value, definitions) for name, value in node["properties"].items()}
    return tidy


_LEFT_OUT = ("$ref", "$defs", "title", "properties")


def _rows(schema: dict[str, Any], prefix: str) -> list[OptionRow]:
    rows = []
    for name, option in schema["properties"].items():
        default = option.get("default")
        shown = (
            "required"
            if name in schema.get("required", ())
            else ""
            if default in (None, [], {})
            else json.dumps(default)
        )
        rows.append(OptionRow(prefix + name, _type_name(option), shown.strip('"'), option.get("description", "")))
        for inner, step in ((option, ""), (option.get("items"), ".*"), (option.get("additionalProperties"), ".NAME")):
            if isinstance(inner, dict) and inner.get("properties"):
                rows += _rows(inner, f"{prefix}{name}{step}.")
    return rows


def _type_name(option: Any) -> str:
    if "enum" in option:
        return " or ".join(map(str, option["enum"]))
    if "anyOf" in option:
        return " or ".join(
            dict.fromkeys(_type_name(choice) for choice in option["anyOf"] if choice.get("type") != "null")
        )
    kinds = option.get("type", "any")
    return " or ".join(_TYPE_NAMES.get(kind, kind) for kind in ([kinds] if isinstance(kinds, str) else kinds))


_TYPE_NAMES = {"string": "text", "array": "list", "object": "mapping", "integer": "whole number"}
