"""What the values of a field have in common: a schema, a list of labels, a pattern.

Each is drafted only on evidence that would be a surprise if later outputs were free to differ.
"""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from aiqg_plus.base.errors import nearest
from aiqg_plus.checks._shared.private import find_private
from aiqg_plus.commands.shared.fields import Field, is_volatile, strays_among

_ENUM_OUTPUTS = 20
_MOST_LABELS = 20
_USES_OF_A_LABEL = 3
_FORMATS = {
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "date-time": re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)"),
    "email": re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}", re.ASCII),
    "uuid": re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE),
}
_OPEN_SETS = re.compile(r"name|vendor|merchant|company|customer|supplier|store|city|country|author|title|currency|id\b")
_CODE = re.compile(r"[A-Za-z0-9#][A-Za-z0-9_/#.-]{2,63}")
_HEX = re.compile(r"([a-z]+[_-]|)([0-9a-f]{6,})")
_RUN = re.compile(r"[A-Z]+|[a-z]+|[0-9]+|.")
_IDS_FOR_A_LENGTH = 10


def schema_of(field: Field, required: Collection[str] = (), grounded: Collection[str] = ()) -> dict[str, Any]:
    """A JSON Schema for the field. Paths in `required` are another check's to demand; a grounded value is no label."""
    allowed = strays_among(len(field.found))
    types = [name for name, count in field.types.most_common() if count > allowed or name == field.type]
    if not types:
        return {}
    is_key = bool(field.steps) and field.steps[-1] is not None
    has_nulls = len(field.found) > field.types.total()
    nullable = field.path not in required and (has_nulls or (is_key and (field.absences or field.path in grounded)))
    schema: dict[str, Any] = {"type": [*types, "null"] if nullable else types if len(types) > 1 else types[0]}
    if types == ["string"]:
        if not field.has_placeholders and (name := format_of(field)):
            schema["format"] = name
        elif field.path not in grounded and (labels := labels_of(field)):
            schema = {"enum": [*labels, None] if nullable else labels}
    is_chance = types == ["number"] and re.search("confidence|probability", field.name)
    if is_chance and sum(not 0 <= value <= 1 for value in field.values if type(value) in (int, float)) <= allowed:
        schema |= {"minimum": 0, "maximum": 1}
    children = [child for child in field.walk() if child.parent is field]
    keys = {key: child for child in children if (key := child.steps[-1]) is not None}
    if always := [key for key, child in keys.items() if _is_always_there(child, required, grounded)]:
        schema["required"] = always
    if keys:
        schema["properties"] = {key: schema_of(child, required, grounded) for key, child in keys.items()}
    if None in field.children and "array" in types:
        schema["items"] = schema_of(field.children[None], required, grounded)
    return schema


def _is_always_there(field: Field, required: Collection[str], grounded: Collection[str]) -> bool:
    is_left_optional = field.path in grounded and len(field.steps) == 1 and not field.gaps
    return not field.absences and field.path not in required and not is_left_optional


def has_private(texts: list[str]) -> bool:
    """A key or an account number is never written into a case, or shown."""
    return any(find_private(text, ("card", "iban", "ssn", "secret")) for text in texts)


def format_of(field: Field) -> str:
    texts = [value for value in field.values if isinstance(value, str)]
    for name, pattern in _FORMATS.items():
        misses = sum(not pattern.fullmatch(text) for text in texts)
        if texts and misses <= strays_among(len(texts)):
            return name
    return ""


def labels_of(field: Field) -> list[str]:
    """The few values that a field always takes. A value seen once means that there are others still unseen."""
    uses = Counter(value for _, value in field.found if isinstance(value, str))
    if len(field.outputs) < _ENUM_OUTPUTS or field.is_prose or _OPEN_SETS.search(field.name) or is_volatile(field.name):
        return []
    labels = [label for label, count in uses.items() if count >= _USES_OF_A_LABEL]
    if not 2 <= len(labels) <= _MOST_LABELS or any(len(label) > 40 or re.search(r"\d{3}", label) for label in labels):
        return []
    if has_private(labels):
        return []
    rare = [label for label in uses if label not in labels]
    misspelt = [label for label in rare if _is_misspelling(label, labels)]
    unexplained = [label for label in rare if label not in misspelt]
    if sum(uses[label] for label in misspelt) > strays_among(uses.total()) or any(uses[x] == 1 for x in unexplained):
        return []
    return sorted([*labels, *unexplained])


def _is_misspelling(text: str, labels: list[str]) -> bool:
    from rapidfuzz.distance import Levenshtein

    label = nearest(text, labels)
    return label is not None and Levenshtein.distance(text.casefold().strip(" ."), label.casefold()) <= len(label) // 6


def pattern_of(field: Field, one_input: bool) -> str:
    """The pattern of an id such as `INV-2041`. With `one_input`, there is only one id to learn from."""
    codes = list(dict.fromkeys(value for value in field.values if isinstance(value, str)))
    if field.type != "string" or field.has_placeholders or format_of(field) or len(codes) < (1 if one_input else 3):
        return ""
    if has_private(codes):
        return ""
    allowed = strays_among(len(codes))
    hexes = Counter((match[1], len(match[2])) for code in codes if (match := _HEX.fullmatch(code)))
    if hexes and any(re.search(r"\d[a-f]", code) for code in codes):
        (prefix, length), count = hexes.most_common(1)[0]
        return f"^{prefix}[0-9a-f]{{{length}}}$" if len(codes) - count <= allowed else ""
    skeletons: dict[str, list[list[str]]] = {}
    for code in codes:
        if _CODE.fullmatch(code):
            skeletons.setdefault(re.sub("[0-9]+", "0", code), []).append(_RUN.findall(code))
    skeleton, alike = max(skeletons.items(), key=lambda item: len(item[1]), default=("", []))
    # Only a fixed prefix shows that one system issues these. Bare digits may be an amount, a date or anyone's number.
    if not re.match("#?[A-Za-z]", skeleton) or "0" not in skeleton or len(codes) - len(alike) > allowed:
        return ""
    return "^" + "".join(_run_pattern(runs) for runs in zip(*alike, strict=True)) + "$"


def _run_pattern(runs: tuple[str, ...]) -> str:
    if not runs[0].isdigit():
        return r"\." if runs[0] == "." else runs[0]
    length, count = Counter(map(len, runs)).most_common(1)[0]
    is_padded = any(run.startswith("0") for run in runs if len(run) == length > 1)
    # Among counters, a shorter or longer one is no fault; the odd one among long numbers is.
    allowed = strays_among(len(runs)) if is_padded or (length >= 4 and len(runs) >= 2 * _IDS_FOR_A_LENGTH) else 0
    is_fixed = len(runs) - count <= allowed and (is_padded or (len(runs) >= _IDS_FOR_A_LENGTH and length >= 4))
    return rf"\d{{{length}}}" if is_fixed else r"\d+"
