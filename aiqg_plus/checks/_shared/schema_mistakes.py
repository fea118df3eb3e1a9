"""Schemas that are valid and do not check what their author meant, because JSON Schema ignores unknown keys."""

from typing import Any

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.paths import label

DATA_KEYWORDS = ("const", "enum", "default", "examples")
"""Their values are data, and no schemas."""

_BY_NAME = ("properties", "patternProperties", "$defs", "definitions")
_NESTED = ("items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else")
_CONSTRAINTS = frozenset(
    """type enum const required properties patternProperties additionalProperties propertyNames minProperties
    maxProperties dependentRequired dependentSchemas dependencies unevaluatedProperties items prefixItems
    additionalItems unevaluatedItems contains minContains maxContains minItems maxItems uniqueItems minLength maxLength
    pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf allOf anyOf oneOf not if then else
    """.split()  # noqa: SIM905
)
_ANNOTATIONS = frozenset(("title", "description", "example", "contentSchema", *DATA_KEYWORDS, *_BY_NAME))
_PLAIN_KEYS = (_CONSTRAINTS | _ANNOTATIONS).difference(_NESTED, _BY_NAME)
_WRAPPED_UNDER = ("schema", "input_schema", "inputSchema", "parameters", "json_schema", "function", "format")
_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")


def no_constraint(document: Any) -> GateError:
    problem = "the schema has no constraint, so no output could fail it"
    stray = [key for key in document if _is_stray_field(key, document[key])] if isinstance(document, dict) else []
    remedy = f'put "{stray[0]}" under properties' if stray else "add one, such as type: object, or a list of types"
    return GateError(problem, wrapper_remedy(document) or remedy)


def wrapper_remedy(document: Any) -> str:
    """For a provider's response format or tool, which has the schema inside it."""
    keys: list[str] = []
    while isinstance(document, dict) and (inner := [key for key in _WRAPPED_UNDER if type(document.get(key)) is dict]):
        keys.append(inner[0])
        document = document[inner[0]]
    return f"this is a wrapper: keep only what stands under {'.'.join(keys)}" if keys else ""


def refuse_stray_keys(document: Any) -> None:
    """Raise for a field that stands outside `properties`, and for a keyword that is misspelt."""
    _refuse_in(document, (), document)


def _refuse_in(node: Any, keys: Keys, document: Any) -> None:
    if isinstance(node, list):
        for index, item in enumerate(node):
            _refuse_in(item, (*keys, index), document)
    for key, value in node.items() if isinstance(node, dict) else ():
        if key in _BY_NAME and isinstance(value, dict):
            for name, schema in value.items():
                if not (type(schema) is dict and _PLAIN_KEYS.issuperset(schema)):
                    _refuse_in(schema, (*keys, key, name), document)
        elif key in _NESTED:
            _refuse_in(value, (*keys, key), document)
        elif key not in _CONSTRAINTS and (remedy := _remedy(key, node)) and f"/{key}" not in repr(document):
            problem = f"{label((*keys, key))} is no keyword of JSON Schema, so it checks nothing"
            raise GateError(problem, f'{remedy} (begin it with "x-" if it is only a note)', keys=(*keys, key))


def _remedy(key: str, node: dict[str, Any]) -> str:
    if key in _ANNOTATIONS or key.startswith(("$", "x-")):
        return ""
    if "properties" not in node and _is_stray_field(key, node[key]):
        return wrapper_remedy({key: node[key]}) or "put it under properties"
    from rapidfuzz.distance import OSA

    spelling = key.replace("_", "").lower()
    slips = 1 if len(spelling) > 5 else 0
    meant = [
        name for name in sorted(_CONSTRAINTS) if name not in node and OSA.distance(spelling, name.lower()) <= slips
    ]
    return f'did you mean "{meant[0]}"?' if meant else ""


def _is_stray_field(key: str, value: Any) -> bool:
    return (
        key not in _CONSTRAINTS and key not in _ANNOTATIONS and isinstance(value, dict) and value.get("type") in _TYPES
    )
