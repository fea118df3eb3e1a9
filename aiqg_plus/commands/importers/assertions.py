"""promptfoo's assertions as checks with the same verdicts.

Its text assertions match substrings exactly, where our prose checks read words and values, so they become patterns.
"""

import csv
import re
from collections.abc import Callable
from decimal import Decimal
from importlib.resources import files
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show, spell
from aiqg_plus.commands.importers.imported import Uncarried, fault_in
from aiqg_plus.commands.importers.javascript import from_ajv, from_regexp
from aiqg_plus.config.read_yaml import YamlFile

_CONTAINS_JSON = "contains_json.py"
_KEYS = ("type", "value", "threshold", "weight", "metric", "assert")
_SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")
_DEFAULT_EDITS = 5
_MOST_EDITS = 10
_CODE = "it is code; write it as a python check"
_OTHER_SCORE = "its score has no counterpart; the nearest is similarity, with a threshold of your own"
_CALLS = "see the tool_calls check"
_ADVICE = {
    **dict.fromkeys(("javascript", "python", "ruby", "webhook"), _CODE),
    **dict.fromkeys(("similar", "rouge-n", "bleu", "gleu", "meteor"), _OTHER_SCORE),
    **dict.fromkeys(("factuality", "context-faithfulness"), "see the claims check"),
    **dict.fromkeys(("g-eval", "model-graded-closedqa"), "write it as a guideline of a rubric"),
    **dict.fromkeys(("tool-call-f1", "is-valid-openai-tools-call", "is-valid-function-call"), _CALLS),
    **dict.fromkeys(("is-valid-openai-function-call", "trajectory"), _CALLS),
    "cost": "no price is recorded; bound usage.total_tokens, or a cost column, with limits",
    "finish-reason": "with envelope, a reply that was cut off or blocked fails anyway",
    "is-refusal": "see abstain and forbidden_phrases",
}


class Check(Struct):
    kind: str
    options: dict[str, Any]
    files: dict[str, str] = {}
    """What the check needs in the case's folder."""
    assertion_type: str = ""


class Translator:
    def __init__(self, resolve: Callable[[Any], Any], has_latency: bool, leave: Callable[[str], None]) -> None:
        self._resolve = resolve
        self._has_latency = has_latency
        self._leave = leave

    def checks(self, assertions: list[Any], threshold: Any = None) -> list[Check]:
        """All must hold; with a threshold, that share of their weights."""
        if threshold is not None and assertions:
            try:
                return [self._weighed(assertions, threshold)]
            except Uncarried as reason:
                names = ", ".join(map(_label, assertions))
                self._leave(f"the assertions under the threshold {spell(threshold)} ({names}): {reason}")
                return []
        checks = []
        for assertion in assertions:
            try:
                checks += self._members(assertion)
            except Uncarried as reason:
                self._leave(f"{_label(assertion)}: {reason}")
        return checks

    def _members(self, assertion: Any) -> list[Check]:
        if _type(assertion) == "assert-set" and isinstance(assertion.get("assert"), list):
            return self.checks(assertion["assert"], assertion.get("threshold"))
        check = self._check(assertion)
        # An assertion without weight never fails a test. A set without weight does.
        severity = {"severity": "warn"} if assertion.get("weight") == 0 else {}
        options = {"name": _label(assertion), **check.options, **severity}
        return [Check(check.kind, options, check.files, _type(assertion))]

    def _weighed(self, assertions: list[Any], threshold: Any) -> Check:
        guidelines = []
        needed: dict[str, str] = {}
        for number, assertion in enumerate(assertions, 1):
            try:
                check = self._check(assertion)
            except Uncarried as reason:
                raise Uncarried(f"the score would lack {_label(assertion)}: {reason}") from None
            needed |= check.files
            weight = _number(assertion.get("weight", 1), "its weight")
            if check.kind == "rubric":
                guideline = check.options["guidelines"][0]
                scores = {key: guideline[key] * weight for key in ("correct_score", "incorrect_score")}
                guidelines.append(guideline | {"id": str(number), **scores})
            else:
                guidelines.append(_guideline(str(number), _label(assertion), weight, 0, check))
        total = sum(Decimal(repr(max(g["correct_score"], g["incorrect_score"]))) for g in guidelines)
        minimum = float(total * Decimal(repr(_number(threshold, "the threshold"))))
        return _loadable(Check("rubric", {"min_score_to_pass": minimum, "guidelines": guidelines}, needed))

    def _check(self, assertion: Any) -> Check:
        kind = _type(assertion).removeprefix("not-")
        is_negated = kind != _type(assertion)
        if advice := _ADVICE.get(kind.partition(":")[0]):
            raise Uncarried(advice)
        if assertion.get("transform"):
            raise Uncarried("its transform is code; name a field in the check instead")
        for key in sorted(assertion.keys() - {*_KEYS, "transform"}):
            self._leave(f"the key {show(key)} of {_label(assertion)}: it has no counterpart")
        value = self._resolve(assertion.get("value"))
        if pattern := _pattern(kind, value, assertion.get("threshold")):
            if is_negated:
                pattern = rf"\A(?!{pattern[2:]})" if pattern.startswith(r"\A(") else rf"\A(?![\s\S]*?(?:{pattern}))"
            return _loadable(Check("regex", {"fields": {"$": pattern}}))
        if kind == "llm-rubric":
            if assertion.get("threshold") is not None:
                raise Uncarried("a judge here says yes or no, and gives no score to hold to a threshold")
            return _loadable(_one_guideline(_text(value), None, is_negated))
        if kind == "contains-json":
            return _contains_json(value, is_negated)
        check = self._structured(kind, value, assertion)
        return _loadable(_one_guideline(kind, check, True) if is_negated else check)

    def _structured(self, kind: str, value: Any, assertion: dict[str, Any]) -> Check:
        if kind == "equals":
            return Check("snapshot", {"expected": {"$literal": value} if "'$" in repr(value) else value})
        if kind == "is-json":
            return Check("json_schema", {"schema": _schema(value)})
        if kind == "latency":
            if not self._has_latency:
                raise Uncarried("the outputs came without their latency")
            return Check("limits", {"max": {"latency_ms": _number(assertion.get("threshold"), "its threshold")}})
        raise Uncarried("it has no counterpart")


def _schema(value: Any) -> dict[str, Any]:
    try:
        schema = (YamlFile("the schema", value).value if isinstance(value, str) else value) or {}
    except GateError as error:
        raise Uncarried(error.problem) from None
    if not isinstance(schema, dict):
        raise Uncarried("its value is not a schema")
    return from_ajv(schema)


def _contains_json(value: Any, is_negated: bool) -> Check:
    """No check of ours takes any object in a text, however loosely written, so the case gets a function that does."""
    options: dict[str, Any] = {"function": f"{_CONTAINS_JSON}:contains_json"}
    if value:
        options |= _loadable(Check("json_schema", {"schema": _schema(value)})).options
    if is_negated:
        options["negated"] = True
    return Check("python", options, {_CONTAINS_JSON: (files(__package__) / _CONTAINS_JSON).read_text("utf-8")})


def _pattern(kind: str, value: Any, threshold: Any) -> str | None:
    """A pattern that begins with `\\A(` is anchored as a whole."""
    base = kind.removeprefix("i")
    if base in ("contains", "contains-any", "contains-all"):
        parts = [_literal(_text(part)) for part in ([value] if base == "contains" else _items(value))]
        if kind != base:
            parts = [f"(?i:{part})" for part in parts]
        return r"\A" + "".join(rf"(?=[\s\S]*?{p})" for p in parts) if base == "contains-all" else "|".join(parts)
    if kind == "starts-with":
        return rf"\A(?:{_literal(_text(value))})"
    if kind == "equals" and not isinstance(value, dict | list):
        return rf"\A(?:{_literal(_text(value) if value != '' else '')})\Z"
    if kind == "regex":
        return from_regexp(_text(value))
    if kind == "levenshtein":
        edits = int(_number(_DEFAULT_EDITS if threshold is None else threshold, "its threshold"))
        if not 0 <= edits <= _MOST_EDITS:
            raise Uncarried(f"a pattern is too slow for more than {_MOST_EDITS} edits; see similarity")
        return rf"\A(?:{_literal(_text(value))}){{e<={edits}}}\Z"
    if kind == "word-count":
        bounds = value if isinstance(value, dict) else {"min": value, "max": value}
        least, most = (spell(bounds.get(key, "")) for key in ("min", "max"))
        if not (least + most).isdecimal():
            raise Uncarried("its value is not a count")
        return rf"\A(?:\s*+\S++){{{least or 0},{most}}}\s*\Z"
    return None


def _literal(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", r"\n").replace("\r", r"\r")


def _text(value: Any) -> str:
    if value in (None, "") or isinstance(value, dict | list):
        raise Uncarried("its value is not a text")
    return spell(int(value) if isinstance(value, float) and value.is_integer() else value)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        fields = next(csv.reader([value.replace("\n", " ")], skipinitialspace=True), [])
        value = [field if f'"{field}"' in value else field.strip() for field in fields if field.strip()]
    if not isinstance(value, list) or not value:
        raise Uncarried("its value is not a list")
    return value


def _number(value: Any, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Uncarried(f"{what} is not a number")
    return value


def _guideline(name: str, description: str, met: float, unmet: float, check: Check | None) -> dict[str, Any]:
    checks = {"checks": {check.kind: check.options}} if check else {}
    return {"id": name, "description": description, "correct_score": met, "incorrect_score": unmet, **checks}


def _one_guideline(description: str, check: Check | None, is_negated: bool) -> Check:
    guideline = _guideline("1", description, int(not is_negated), int(is_negated), check)
    return Check("rubric", {"min_score_to_pass": 1, "guidelines": [guideline]})


def _loadable(check: Check) -> Check:
    if fault := fault_in({check.kind: check.options}, check.files, columns={"output": "output"}):
        raise Uncarried(fault)
    return check


def _type(assertion: Any) -> str:
    if not isinstance(assertion, dict) or not isinstance(assertion.get("type"), str):
        raise Uncarried("it has no type")
    kind: str = assertion["type"]
    return kind


def _label(assertion: Any) -> str:
    if not isinstance(assertion, dict) or "type" not in assertion:
        return show(assertion, 50)
    value = assertion.get("value")
    is_short = value is not None and not isinstance(value, dict)
    return f"{assertion['type']} {show(value, 40)}" if is_short else spell(assertion["type"])
