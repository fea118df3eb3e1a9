"""Turning a case file's values into typed options, with errors that point at the key at fault."""

import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from aiqg_plus.base.errors import GateError, Keys, suggest
from aiqg_plus.base.findings import show, spell
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.check_api.setup import Spellings as Spellings

T = TypeVar("T")

BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}
_TYPE_NAMES = {
    "str": "a text",
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a mapping",
}


def convert(
    value: Any,
    target: type[T],
    setup: Setup | None = None,
    spellings: Spellings | None = None,
    from_cells: bool = False,
) -> T:
    """`value` as a `target`. A scalar that YAML, or a row's cell, typed otherwise arrives as the user meant it."""

    def load_option(option_type: Any, raw: Any) -> Any:
        try:
            return option_type.load(raw, setup)
        except GateError as error:
            error.keys = (*(_keys_of(raw, value) or ()), *error.keys)
            raise

    while True:
        try:
            return msgspec.convert(value, target, dec_hook=load_option)
        except msgspec.ValidationError as error:
            problem = str(error).rpartition(" - at `")[0] or str(error)
            keys = _failing_keys(value, target, str(error), load_option)
            given = _at(value, keys)
            if from_cells and isinstance(given, str | float):
                meant = _cell_as_meant(problem, given, keys)
            else:
                meant = _as_meant(problem, given, keys, setup.spellings if setup else spellings or [])
            if meant is None:
                raise _explained(problem, given, keys, target) from None
            value = replaced(value, keys, meant)


def _wanted_types(problem: str) -> list[str]:
    expected = re.match(r"Expected `([^`]*)`, got", problem)
    return expected[1].split(" | ") if expected else []


def _cell_as_meant(problem: str, given: str | float, keys: Keys) -> Any:
    """A spreadsheet's cells are all text, and a table with an empty cell writes 4 as 4.0."""
    wanted = _wanted_types(problem)
    if isinstance(given, float):
        return int(given) if "int" in wanted and given.is_integer() else _as_meant(problem, given, keys, [])
    with suppress(msgspec.DecodeError):
        if wanted and "array" not in wanted and isinstance(value := msgspec.json.decode(given.lower()), int | float):
            return value
    meant = _as_meant(problem, given, keys, [])
    if isinstance(meant, list) and re.search(r"[,;|\n]", given):
        remedy = 'write a list, such as ["one", "two"] or ["one, two"]'
        raise GateError(f"{show(given)} may be one item or several", remedy, keys=keys)
    return meant


def _as_meant(problem: str, given: Any, keys: Keys, spellings: Spellings) -> Any:
    wanted = _wanted_types(problem) if given is not None else []
    if "bool" in wanted and isinstance(given, str):
        return BOOLEANS.get(given.lower())
    if "str" in wanted and isinstance(given, int | float):
        typed = (text for at, number, text in spellings if at[-len(keys) :] == keys and number == given)
        return next(typed, spell(given))
    # Wrapping an item of a list again would never end.
    if "array" in wanted and not isinstance(given, dict | list) and keys and not isinstance(keys[-1], int):
        return [given]
    return None


def _explained(problem: str, given: Any, keys: Keys, target: Any) -> GateError:
    name = next((key for key in reversed(keys) if isinstance(key, str)), "")
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        known = [field.name for field in getattr(_type_at(target, keys), "fields", ())]
        return GateError(
            f'unknown key "{match[1]}"', suggest(match[1], known), keys=(*keys, match[1]), code="unknown_key"
        )
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return GateError(f'the key "{match[1]}" is missing', f"add {match[1]}", keys=keys)
    if problem.startswith("Invalid enum value"):
        choices = map(str, getattr(_type_at(target, keys), "values", ()))
        return GateError(f"{name} cannot be {show(given)}", suggest(spell(given), choices), keys=keys)
    if "of length >= 1" in problem:
        return GateError(f"{name} is empty, so nothing would be checked", "fill it in, or remove it", keys=keys)
    wanted = re.sub(r"`([^`]*)`", _type_words, problem.split(", got")[0].removeprefix("Expected "))
    remedy = f"write {wanted}" if problem.startswith("Expected") else problem.lower()
    return GateError(f"{name or 'the value'} cannot be {show(given)}", remedy, keys=keys)


def _type_words(match: re.Match[str]) -> str:
    return " or ".join(_TYPE_NAMES.get(name, name) for name in match[1].split(" | ") if name != "null")


def _failing_keys(value: Any, target: Any, message: str, hook: Any) -> Keys:
    """The keys in msgspec's message. It writes `[...]` for any key of a dict, so each is tried alone."""
    keys: Keys = ()
    where = message.rpartition("`$")[2] if " - at `" in message else ""
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", where):
        if index != "...":
            keys = (*keys, name or int(index))
            continue
        for key, item in _at(value, keys).items():
            try:
                msgspec.convert(replaced(value, keys, {key: item}), target, dec_hook=hook)
            except msgspec.ValidationError as error:
                if str(error) == message:
                    keys = (*keys, key)
                    break
        else:
            break
    return keys


def _type_at(target: Any, keys: Keys) -> Any:
    from msgspec import inspect

    def plain(node: Any) -> Any:
        while isinstance(node, inspect.Metadata | inspect.UnionType):
            node = node.type if isinstance(node, inspect.Metadata) else node.types[0]
        return node

    node = plain(inspect.type_info(target))
    for key in keys:
        fields = {field.name: field.type for field in getattr(node, "fields", ())}
        node = plain(fields.get(key) or getattr(node, "item_type", None) or getattr(node, "value_type", None))
    return node


def _at(value: Any, keys: Keys) -> Any:
    for key in keys:
        value = value[key]
    return value


def replaced(value: Any, keys: Keys, new: Any) -> Any:
    if not keys:
        return new
    copy = value.copy()
    copy[keys[0]] = replaced(value[keys[0]], keys[1:], new)
    return copy


def _keys_of(wanted: Any, value: Any) -> Keys | None:
    """Where the very object `wanted` is inside `value`, as a value or a key."""
    if not isinstance(value, dict | list):
        return None
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if child is wanted or (key is wanted and isinstance(key, str)):
            return (key,)
        if (rest := _keys_of(wanted, child)) is not None:
            return (key, *rest)
    return None
