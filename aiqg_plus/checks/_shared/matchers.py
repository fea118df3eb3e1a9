"""Matchers: the places in a gold answer that allow more than one value."""

from functools import lru_cache
from typing import Any

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import show
from aiqg_plus.base.paths import label
from aiqg_plus.check_api.options import Pattern

RESERVED = frozenset(("$one_of", "$any", "$regex", "$literal", "$optional"))
_AS_DATA = "if this mapping is ordinary data, wrap it in {$literal: ...}"
# Shared between rows, so that one that runs past its time limit is given up for all of them.
_pattern = lru_cache(maxsize=256)(Pattern)


class Matcher(dict[str, Any]):
    """It is still the mapping that was written, which is how reports show it. `$any` has no choices and no pattern."""

    choices: list[Any] | None = None
    pattern: Pattern | None = None
    optional = False


def compile_gold(gold: Any, file: str = "", line: int = 0) -> Any:
    """The gold with a `Matcher` in place of each one written. A malformed one is an error at this file and line."""
    try:
        return _compiled(gold, ())
    except GateError as error:
        error.problem = f"the matcher at {label(error.keys)} is not valid: {error.problem}"
        error.file, error.line = file, line
        raise


def is_optional(compiled: Any) -> bool:
    return type(compiled) is Matcher and compiled.optional


def as_gold(value: Any) -> Any:
    """A value written as gold that matches only itself."""
    if isinstance(value, dict):
        is_plain = RESERVED.isdisjoint(value)
        return {key: as_gold(item) for key, item in value.items()} if is_plain else {"$literal": value}
    return list(map(as_gold, value)) if isinstance(value, list) else value


def _compiled(gold: Any, keys: Keys) -> Any:
    if isinstance(gold, list):
        return [_compiled(item, (*keys, index)) for index, item in enumerate(gold)]
    if not isinstance(gold, dict):
        return gold
    if RESERVED.isdisjoint(gold):
        return {key: _compiled(item, (*keys, key)) for key, item in gold.items()}
    try:
        matcher = _matcher(gold)
    except GateError as error:
        error.keys = keys
        raise
    if "$one_of" in gold:
        matcher.choices = _compiled(gold["$one_of"], (*keys, "$one_of"))
    return matcher


def _matcher(written: dict[str, Any]) -> Matcher:
    names = [key for key in written if key != "$optional"]
    if not names:
        raise GateError("$optional stands alone", "add $one_of, $any, $regex or $literal to it")
    if len(names) > 1:
        raise GateError(f"it has both {names[0]} and {names[1]}", f"keep one matcher; {_AS_DATA}")
    matcher = Matcher(written)
    matcher.optional = written.get("$optional", False)
    if type(matcher.optional) is not bool:
        raise GateError(f"$optional cannot be {show(matcher.optional)}", "write true or false")
    match names[0], written[names[0]]:
        case "$one_of", [_, *_]:
            pass
        case "$any", True:
            pass
        case "$regex", str(pattern) if pattern:
            matcher.pattern = _pattern(pattern)
        case "$literal", content:
            matcher.choices = [content]
        case name, content:
            wanted = {"$one_of": "a list of the allowed values", "$any": "true", "$regex": "a pattern"}.get(name)
            problem = f"{name} cannot be {show(content)}" if wanted else f"{name} is no matcher"
            raise GateError(problem, f"write {wanted or '$one_of, $any, $regex or $literal'}; {_AS_DATA}")
    return matcher
