"""promptfoo's `contains-json`. `gate import` copies this file into each case that needs it.

It is as lenient as the original: `{name}` and a cut-off object count as JSON. The `json_schema` check is strict.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import jsonschema_rs
import yaml

_BRACE = re.compile("[{}]")
_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|(?<!\w)'[^'\n]*')|(?<!:)//[^\n]*""")
_LONGEST = 100_000
_DEEPEST = 100


def contains_json(record: Any, *, schema: dict[str, Any] | None = None, negated: bool = False) -> Iterator[str]:
    found = any(
        schema is None or jsonschema_rs.is_valid(schema, value, validate_formats=True)
        for value in _objects(record.text)
    )
    if found == negated:
        yield f"the output has {'a' if found else 'no'} JSON object{' that fits the schema' if schema else ''}"


def _objects(text: str) -> Iterator[Any]:
    start = text.find("{")
    while start >= 0:
        end, unclosed = _extent(text, start)
        value = _parsed(text[start:end] + "}" * unclosed) if unclosed <= _DEEPEST else None
        if value is not None:
            yield value
        start = text.find("{", start + 1 if value is None else end)


def _extent(text: str, start: int) -> tuple[int, int]:
    """Where the braces that open at `start` end, and how many are still open there."""
    depth = 0
    for brace in _BRACE.finditer(text, start, start + _LONGEST):
        depth += 1 if brace[0] == "{" else -1
        if not 0 < depth <= _DEEPEST:
            return brace.end(), depth
    return start + _LONGEST, depth


def _parsed(text: str) -> Any:
    """None if the text is neither JSON nor YAML."""
    text = _STRING_OR_COMMENT.sub(lambda match: match[1] or "", text)
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        try:
            return _value(yaml.compose(text.replace("\t", " "), yaml.SafeLoader))
        except (yaml.YAMLError, RecursionError):
            return None


def _value(node: Any) -> Any:
    """Unquoted words such as `no` and dates stay texts, as they do in promptfoo."""
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): _value(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return list(map(_value, node.value))
    try:
        return node.value if node.style else json.loads(node.value.lower() or "null")
    except ValueError:
        return node.value
