"""The checks that might catch a fault, the plainest first. Which of them does is found by running them."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING
from aiqg_plus.checks._shared.rules import traits_of
from aiqg_plus.commands.audit.faults import PlantedFault, Planter, steps_of
from aiqg_plus.commands.audit.outcomes import CallFault
from aiqg_plus.commands.audit.subject import Subject
from aiqg_plus.commands.init.propose import may_be_runs, sums_for
from aiqg_plus.commands.init.propose_prose import REFUSALS, SENTENCE_END
from aiqg_plus.commands.shared.fields import is_citations, is_volatile, key_words, name_of, path_text
from aiqg_plus.values.leaf import leaf_values

_EXTRACTORS = {"money": "money", "percent": "percentage", "date": "date", "time": "time", "id": "id", "phone": "phone"}


class Remedy(Struct):
    kind: str
    options: dict[str, Any]
    needs: Literal["", "answers", "source"] = ""
    replaces: str = ""
    """The name of a rule that it takes the place of."""
    answer: Callable[[Subject, dict[str, Any]], Any] = Subject.answer_for


def remedies(fault: PlantedFault, planter: Planter) -> Iterator[Remedy]:
    setup = fault.subject.record.setup
    if fault.kind == "leak":
        yield from (Remedy("leaks", options) for options in ({}, {"kinds": ["card", "iban", "ssn", "secret"]}))
        return
    if fault.kind == "repeated_call":
        yield Remedy("tool_calls", {"max_repeats": 1})
    if fault.kind in get_args(CallFault):
        yield Remedy("tool_calls", {} if setup.columns.expected else {"expect": fault.subject.calls_for({})})
        yield Remedy("tool_calls", {}, "answers", answer=Subject.calls_for)
        return
    if not fault.keys and fault.subject.is_json:
        yield Remedy(
            "json_schema", {"schema": {"type": "object" if isinstance(fault.subject.content, dict) else "array"}}
        )
    if fault.kind == "refusal":
        yield Remedy("forbidden_phrases", REFUSALS)
    for path in (fault.path, f"{fault.path}?") if fault.keys else ("$",):
        if fault.kind == "dropped":
            yield from _for_dropped(fault, path)
        elif fault.kind == "citation":
            yield Remedy("grounding", {"require_citations": path.replace(".*", "")})
        else:
            yield from (_for_prose if fault.in_prose else _for_value)(fault, path)
    if not fault.in_prose:
        yield from _across_fields(fault, planter)
    yield from _against_answers(fault, planter)


def _for_dropped(fault: PlantedFault, path: str) -> Iterator[Remedy]:
    yield Remedy("required_fields", {"fields": [path]})
    schema: dict[str, Any] = {"required": [fault.keys[-1]]}
    for step in reversed(steps_of(fault.keys[:-1])):
        schema = {"items": schema} if step is None else {"properties": {step: schema}}
    if isinstance(fault.keys[-1], str):
        yield Remedy("json_schema", {"schema": schema})


def _for_value(fault: PlantedFault, path: str) -> Iterator[Remedy]:
    needs: Literal["", "source"] = "" if fault.subject.record.setup.has_source else "source"
    if fault.kind != "label" or fault.subject.is_in_source(fault.before):
        yield Remedy("grounding", {"fields": [path]}, needs)
    for label in _labels(fault):
        yield Remedy("grounding", {"fields": [path], "near": {path: [label]}})


def _labels(fault: PlantedFault) -> list[str]:
    """The field's own name, and the words that stand before its value in the source."""
    source = fault.subject.source
    try:
        span = source.find(fault.before) if source and fault.before is not MISSING else None
    except GateError:
        span = None
    if source is None or span is None:
        return []
    words = re.findall(r"[^\W\d_]{2,}", source.text[source.text.rfind("\n", 0, span[0]) + 1 : span[0]].lower())
    labels = (" ".join(key_words(name_of(fault.keys))), " ".join(words[:2]), " ".join(words[-2:]), *words[:1])
    return list(filter(None, dict.fromkeys(labels)))


def _for_prose(fault: PlantedFault, path: str) -> Iterator[Remedy]:
    field = {"field": path} if fault.keys else {}
    needs: Literal["", "source"] = "" if fault.subject.record.setup.has_source else "source"
    if fault.kind == "cut_off":
        yield Remedy("regex", {"fields": {path: SENTENCE_END}})
    if fault.kind in ("digit", "date"):
        yield Remedy("grounding", {"numbers_in": [path]}, needs)
    yield Remedy("claims", field, needs)
    yield Remedy("claims", field | {"allow": "accept"})
    if fault.kind in ("digit", "date") and (values := leaf_values(fault.before, fault.subject.locale)):
        extractor = _EXTRACTORS.get(values[0].kind, "number")
        yield Remedy("facts", {**field, "expect": {extractor: {"extractor": extractor, "expected": fault.before}}})
    if fault.kind in ("digit", "date", "name", "negation"):
        yield Remedy("expected_response", {**field, "contains": [fault.before]})


def _across_fields(fault: PlantedFault, planter: Planter) -> Iterator[Remedy]:
    steps = steps_of(fault.keys)
    for options in sums_for(list(planter.fields.values())):
        if any(path.startswith(fault.path) for path in (*options["sum"], options["equals"])):
            yield Remedy("totals", options)
    if steps and may_be_runs(fault.subject.record.setup):
        yield Remedy("stability", {"fields": [path_text(steps[: steps.index(None)] if None in steps else steps)]})


def _against_answers(fault: PlantedFault, planter: Planter) -> Iterator[Remedy]:
    subject = fault.subject
    options: dict[str, Any] = {}
    if fault.in_prose:
        kind, options = "similarity", {"field": fault.path} if fault.keys else {}
    elif subject.is_json:
        fields = [field for field in planter.fields.values() if field.steps and field.steps[-1] is not None]
        free = [field for field in fields if is_volatile(field.name) or is_citations(field.name) or field.is_prose]
        ignored = [field.path for field in free if not fault.path.startswith(field.path)]
        kind, options = "snapshot", {"ignore": ignored} if ignored else {}
    else:
        kind = "expected_response"
    if subject.record.setup.columns.expected:
        yield Remedy(kind, options)
    elif subject.row.line or traits_of(kind).approval:
        yield Remedy(kind, options, "answers")
    else:
        yield Remedy(kind, options | {"reference" if fault.in_prose else "equals": subject.answer_for(options)})
