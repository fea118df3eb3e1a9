"""JavaScript's regular expressions and Ajv's schemas, rewritten to match the same outputs here."""

import re
from typing import Any

from aiqg_plus.base.findings import show
from aiqg_plus.checks._shared.schema_mistakes import DATA_KEYWORDS
from aiqg_plus.commands.importers.imported import Uncarried

_TOKEN = re.compile(r"\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\(\?[a-zA-Z]+\)|\{\d+,?\d*\}|[.{]", re.DOTALL)
_CLASS_TOKEN = re.compile(r"(-?)\\([dwDWsS])(-?)|\\.|\[", re.DOTALL)
_ASCII_CLASSES = {
    "d": "0-9",
    "w": "0-9A-Z_a-z",
    "D": r"\x00-/:-\U0010ffff",
    "W": r"\x00-/:-@\[-^`\{-\U0010ffff",
}
_TOKENS = {
    r"\d": "[0-9]",
    r"\D": "[^0-9]",
    r"\w": "[0-9A-Z_a-z]",
    r"\W": "[^0-9A-Z_a-z]",
    r"\b": r"(?a:\b)",
    r"\B": r"(?a:\B)",
    ".": r"[^\r\n]",
    "{": r"\{",
    "[^]": r"[\s\S]",
    "[]": "(?!)",
}
_ESCAPED_LETTERS = "bcfnrsStuvx"
"""After any other letter, as in `\\A` or `\\p`, JavaScript ignores the backslash."""

_DRAFT_7 = "http://json-schema.org/draft-07/schema#"
_ANY_JSON = ["object", "array", "string", "number", "boolean", "null"]
_SCHEMAS_BY_NAME = ("properties", "patternProperties", "definitions", "$defs", "dependencies")
_SHARED_FORMATS = (
    *("date", "time", "date-time", "email", "hostname", "ipv4", "ipv6", "regex"),
    *("uri", "uri-reference", "uri-template", "json-pointer", "relative-json-pointer"),
)
_LETTER = "A-Za-z\u00a1-\uffff"
_HOST = rf"(?:[0-9{_LETTER}]+(?:-[0-9{_LETTER}]+)*\.)+[{_LETTER}]{{2,}}"
_PRIVATE_ADDRESS = r"(?:10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\."
_OCTET = r"(?:1?\d?\d|2[0-4]\d|25[0-5])"
_ADDRESS = rf"(?!{_PRIVATE_ADDRESS}){_OCTET}(?:\.{_OCTET}){{3}}"
_FORMATS: dict[str, dict[str, Any]] = {
    "uuid": {"pattern": "^(?:urn:uuid:)?[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$"},
    "url": {"pattern": rf"^(?i:https?|ftp)://(?:\S+@)?(?:{_ADDRESS}|{_HOST})(?::\d{{2,5}})?(?:/\S*)?$"},
    "email": {"pattern": r'^[^"]+@[^@\[]+\.[^@]+$'},
    "int32": {"multipleOf": 1, "minimum": -(2**31), "maximum": 2**31 - 1},
    "int64": {"multipleOf": 1},
    **{name: {} for name in ("float", "double", "password", "binary")},
}
"""What ajv-formats asks beyond draft 7."""


def from_regexp(pattern: str) -> str:
    return _TOKEN.sub(lambda match: _token(match[0]), pattern)


def _token(token: str) -> str:
    if token in _TOKENS:
        return _TOKENS[token]
    if token.startswith("(?"):
        raise Uncarried(f"JavaScript has no {token}, so no output passes it in promptfoo")
    if token.startswith(r"\k<"):
        return f"(?P={token[3:-1]})"
    if token.startswith("["):
        return "[" + _CLASS_TOKEN.sub(_class_token, token[1:])
    return _escape(token) if token.startswith("\\") else token


def _class_token(match: re.Match[str]) -> str:
    if not match[2]:
        return r"\[" if match[0] == "[" else _escape(match[0])
    # Next to a class such as `\w`, a hyphen makes no range.
    before, after = (r"\-" if hyphen else "" for hyphen in (match[1], match[3]))
    return before + _ASCII_CLASSES.get(match[2], "\\" + match[2]) + after


def _escape(token: str) -> str:
    return token[1] if token[1].isalpha() and token[1] not in _ESCAPED_LETTERS else token


def from_ajv(schema: dict[str, Any]) -> dict[str, Any]:
    """A schema that names no type still asks for JSON."""
    rewritten = _subschema(schema)
    if "$ref" in rewritten:
        _also(rewritten, {"$ref": rewritten.pop("$ref")})
    return {"$schema": _DRAFT_7, "type": _ANY_JSON, **rewritten}


def _subschema(node: Any) -> Any:
    if isinstance(node, list):
        return list(map(_subschema, node))
    if not isinstance(node, dict):
        return node
    schema = {key: _keyword_value(key, value) for key, value in node.items()}
    if schema.pop("nullable", None) is True and "type" in schema:
        types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        schema["type"] = types if "null" in types else [*types, "null"]
    if isinstance(name := schema.get("format"), str):
        if name not in _SHARED_FORMATS and name not in _FORMATS:
            raise Uncarried(f"its format {show(name)} is not checked here; write it as a pattern")
        if name not in _SHARED_FORMATS:
            del schema["format"]
        if _FORMATS.get(name):
            _also(schema, dict(_FORMATS[name]))
    # Draft 7 ignores whatever stands next to a reference, and Ajv does not.
    if "$ref" in schema and len(schema) > 1:
        _also(schema, {"$ref": schema.pop("$ref")})
    return schema


def _keyword_value(key: str, value: Any) -> Any:
    if key in _SCHEMAS_BY_NAME and isinstance(value, dict):
        return {name: _subschema(schema) for name, schema in value.items()}
    return value if key in DATA_KEYWORDS else _subschema(value)


def _also(schema: dict[str, Any], other: dict[str, Any]) -> None:
    if not isinstance(schema.get("allOf", []), list):
        raise Uncarried("its allOf is not a list")
    schema["allOf"] = [*schema.get("allOf", ()), other]
