"""Choosing a draft's checks. A rule that nearly all outputs keep is drafted as it is, and the rest look wrong."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice, repeat
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.checks.tool_calls.find import calls_made
from aiqg_plus.commands.init.shapes import labels_of, pattern_of, schema_of
from aiqg_plus.commands.shared.fields import (
    Field,
    fields_of,
    is_citations,
    is_prose,
    is_volatile,
    key_words,
    strays_among,
)
from aiqg_plus.commands.shared.trial import Trial

SENTENCE_END = r"[.!?。\]]\W{0,4}$"
REFUSALS = {"name": "refusals", "phrases": ["I can't help", "I cannot help", "I cannot provide", "I'm unable to help"]}
_MOST_FIELDS = 500
_MOST_SCALARS = 100
_QUOTED = re.compile("quot|excerpt|snippet|evidence|address")
_TOTAL = re.compile("total|amount_due|sum|gesamt|importe|montant")
# With no exception in so many outputs, exceptions are rarer than 2%, at 95% confidence.
_OUTPUTS_FOR_CERTAINTY = 150


class Proposal(Struct):
    checks: dict[str, Any] = {}
    comments: dict[str, str] = {}
    """For each check, why it is there."""
    files: dict[str, str] = {}
    guesses: list[tuple[str, str]] = []
    """What to tell the user: a topic and a line."""

    def add(self, kind: str, options: Any, comment: str) -> None:
        self.checks[kind] = options
        self.comments[kind] = comment

    def tell(self, topic: str, names: list[str], remark: str = "") -> None:
        if names:
            names = [re.sub(r"^\$(?= |$)", "the text", name) for name in names]
            more = f" and {len(names) - 12:,} more" if len(names) > 12 else ""
            self.guesses.append((topic, ", ".join(names[:12]) + more + (f" ({remark})" if remark else "")))


def _nearly_all(passes: list[bool]) -> bool:
    return bool(passes) and passes.count(False) <= strays_among(len(passes))


def _most(passes: list[bool]) -> bool:
    return bool(passes) and (passes.count(True) >= 0.7 * len(passes) or (len(passes) == 3 and sum(passes) == 2))


def _json_text(value: Any, indent: str = "") -> str:
    """JSON to be read and edited: what is short stays on one line."""
    text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict | list) and len(text) + len(indent) > 80:
        inner = indent + "  "
        keys = [f"{json.dumps(key, ensure_ascii=False)}: " for key in value] if isinstance(value, dict) else repeat("")
        items = zip(keys, value.values() if isinstance(value, dict) else value, strict=False)
        lines = ",\n".join(inner + key + _json_text(item, inner) for key, item in items)
        text = f"{text[0]}\n{lines}\n{indent}{text[-1]}"
    return text if indent else text + "\n"


class Proposer:
    """Drafts the checks for outputs of one kind. `outputs` are the trial's records as JSON, or as texts."""

    def __init__(self, trial: Trial, outputs: list[Any]) -> None:
        self.trial = trial
        self.setup = trial.records[0].setup
        self.proposal = Proposal()
        self.root = fields_of(outputs)
        self.fields = list(islice(self.root.walk(), _MOST_FIELDS))
        scalars = [field for field in self.fields if field.type in ("string", "number", "boolean") and field.values]
        self.scalars = scalars[:_MOST_SCALARS]
        self.volatile = [field for field in self.scalars if is_volatile(field.name)]
        self.citations = next((f for f in self.fields if f.type == "array" and is_citations(f.name)), None)
        self.grounded = self._grounded() if self.setup.has_source else []
        self.volatile = [field for field in self.volatile if field not in self.grounded]
        self.prose = [f for f in self.scalars if f.is_prose and f not in self.grounded and f not in self.volatile]
        self.required: list[str] = []

    def propose(self) -> Proposal:
        is_json = self.root.type != "string"
        stable = self._stable()
        if is_json:
            self._structure()
        else:
            self.proposal.add("required_fields", {"fields": ["$"]}, "The reply is not empty.")
        self._patterns(one_input=bool(stable) and not self.setup.columns.group)
        if self.setup.has_source:
            self._grounding()
            self._claims()
        else:
            remark = "none found, so no value is checked against one; see --source, or --column source=NAME"
            self.proposal.guesses.append(("source", remark))
        self._totals()
        if stable:
            fields = [self._path(field) for field in stable]
            self.proposal.add("stability", {"fields": fields}, "Runs of one input agree on these.")
            self.proposal.tell("stable", [field.path for field in stable])
        self.proposal.tell("volatile", [field.path for field in self.volatile], "free to change from run to run")
        self._answers(is_json)
        if any(field.type == "string" for field in self.scalars):
            _add_phrases(self.proposal, self.trial, may_refuse=bool(self.prose) or not is_json)
        return self.proposal

    def _path(self, field: Field) -> str:
        """With `?` unless the field is required, or is an item of a required list."""
        holder = field.parent if field.parent and field.steps[-1] is None else field
        return field.path if not holder.steps or holder.path in self.required else f"{field.path}?"

    def _grounded(self) -> list[Field]:
        grounded, partly = [], []
        for field in self.scalars:
            if field.type == "boolean" or not field.steps or (self.citations and field.parent is self.citations):
                continue
            options = {"fields": [f"{field.path}?"]}
            passes = self.trial.passes("grounding", options, field.outputs)
            if not _most(passes) or field.has_placeholders:
                if 3 * sum(passes) >= len(passes) > 0 and not field.is_prose:
                    partly.append(f"{field.path} in {sum(passes):,} of {len(passes):,}")
            elif self._is_copied(field, options, passes):
                grounded.append(field)
        self.proposal.tell("grounded", [field.path for field in grounded], "found in the source")
        self.proposal.tell("unsure", partly, "found in the source only so often; add to grounding if it should be")
        return grounded

    def _is_copied(self, field: Field, options: dict[str, Any], passes: list[bool]) -> bool:
        """A rating or a label may be in the source by luck, and a sentence may be quoted only now and then."""
        if field.is_prose:
            is_phrase = not any(text.endswith(".") for text in field.spellings)
            return bool(_QUOTED.search(field.name)) or (is_phrase and len(passes) >= 10 and _nearly_all(passes))
        is_small = all(len(spelling) <= 2 for spelling in field.spellings)
        is_label = 3 * len(field.spellings) <= len(field.values) and not any(map(str.isdigit, "".join(field.spellings)))
        if field in self.volatile or is_small:
            return all(passes) or (
                _nearly_all(passes) and not _most(self.trial.passes_by_luck("grounding", options, field.outputs))
            )
        return _nearly_all(passes) if is_label and len(field.spellings) > 2 else True

    def _structure(self) -> None:
        doubtful = self._doubtful()
        for field in self.fields[1:]:
            parent = field.parent
            assert parent
            if (not parent.steps or parent.path in self.required) and field not in doubtful and _is_required(field):
                self.required.append(field.path)
        schema = schema_of(self.root, self.required, [field.path for field in self.grounded])
        self.proposal.files["schema.json"] = _json_text(schema)
        self.proposal.add(
            "json_schema", {"schema_file": "schema.json"}, "The types that were seen. New keys are allowed."
        )
        labelled = [f for f in self.scalars if f not in self.grounded and labels_of(f)]
        self.proposal.tell("labels", [f"{field.path}: {' | '.join(labels_of(field))}" for field in labelled])
        # A path that leads further down demands its ancestors too.
        named = [f for f in self.fields if f.path in self.required and f.steps[-1] is not None]
        innermost = [f.path for f in named if not any(o.steps[: len(f.steps)] == f.steps for o in named if o is not f)]
        rules: list[dict[str, Any]] = [{"fields": innermost}] if innermost else []
        comment = "Present, and not null or empty."
        if doubtful:
            rules.append({"name": "usual_fields", "severity": "warn", "fields": [field.path for field in doubtful]})
            comment += " Several outputs leave out a usual field, so that only warns."
        if rules:
            self.proposal.add("required_fields", rules if len(rules) > 1 else rules[0], comment)
        self.proposal.tell("required", innermost)
        self.proposal.tell("usual", [field.path for field in doubtful], "a warning where absent: some outputs lack one")
        keys = [f for f in self.fields[1:] if f.steps[-1] is not None and f not in doubtful]
        self.proposal.tell("optional", [f.path for f in keys if f.path not in self.required and f.gaps])

    def _doubtful(self) -> list[Field]:
        """Where outputs now and then leave out what a source lacks, a few dozen cannot show what is never left out."""
        count = len(self.root.found)
        usual = [field for field in self.grounded if None not in field.steps and 5 * field.gaps <= count]
        lacking = {n for field in usual for n in set(range(count)).difference(field.outputs)}
        if count < 30 or len(lacking) < max(2, 0.03 * count):
            return []
        return [field for field in usual if field.gaps or count < _OUTPUTS_FOR_CERTAINTY]

    def _patterns(self, one_input: bool) -> None:
        uncited = (field for field in self.scalars if not field.parent or field.parent is not self.citations)
        ids = {field: pattern for field in uncited if (pattern := pattern_of(field, one_input))}
        rules: list[dict[str, Any]] = []
        comments = []
        if ids:
            rules.append({"fields": {self._path(field): pattern for field, pattern in ids.items()}})
            comments.append("Ids keep their form.")
        endings = {
            self._path(field): SENTENCE_END
            for field in self.prose
            if len(field.outputs) >= (20 if any("\n" in text for text in field.spellings) else 3)
            and _nearly_all(self.trial.passes("regex", {"fields": {f"{field.path}?": SENTENCE_END}}, field.outputs))
        }
        if endings:
            rules.append({"name": "whole_sentence", "fields": endings})
            comments.append("A text that was cut off has no full stop.")
        if rules:
            self.proposal.add("regex", rules if len(rules) > 1 else rules[0], " ".join(comments))
        self.proposal.tell("patterns", [f"{field.path}: {pattern}" for field, pattern in ids.items()])

    def _grounding(self) -> None:
        options: dict[str, Any] = {"fields": [self._path(field) for field in self.grounded]}
        options["near"] = {self._path(field): [label] for field in self.grounded if (label := self._label(field))}
        options["numbers_in"] = [
            self._path(field)
            for field in self.prose
            if _most(self.trial.passes("grounding", {"numbers_in": [f"{field.path}?"]}, field.outputs))
        ]
        cited = self.citations.path if self.citations else ""
        if cited in self.required and _most(self.trial.passes("grounding", {"require_citations": cited})):
            options["require_citations"] = cited
        self.proposal.tell("prose", options["numbers_in"], "each number and date in it must be in the source")
        if options := {key: value for key, value in options.items() if value}:
            self.proposal.add("grounding", options, "These are in the source, however it spells them.")

    def _label(self, field: Field) -> str:
        """The field's own name, if the source always has it beside the value and other sources will too."""
        is_certain = len(field.outputs) >= _OUTPUTS_FOR_CERTAINTY or not _sources_differ(self.setup)
        if not is_certain or None in field.steps or not all(re.search(r"\d", text) for text in field.spellings):
            return ""
        label = " ".join(key_words(field.name))
        options = {"fields": [f"{field.path}?"]}
        near = label and self.trial.passes("grounding", options | {"near": {f"{field.path}?": [label]}}, field.outputs)
        return label if any(near) and near == self.trial.passes("grounding", options, field.outputs) else ""

    def _claims(self) -> None:
        rules, unsure = [], []
        for field in self.prose[:3]:
            passes = self.trial.passes("claims", {"field": f"{field.path}?"}, field.outputs)
            options = {"field": self._path(field)} if field.steps else {}
            if _most(passes):
                rules.append(options if _nearly_all(passes) else options | {"severity": "warn"})
            if passes and not _nearly_all(passes):
                unsure.append(f"{field.path} in {sum(passes):,} of {len(passes):,}")
        if rules:
            self.proposal.add("claims", rules if len(rules) > 1 else rules[0], "The source supports each sentence.")
        self.proposal.tell("claims", unsure, "supported only so often, so it does not block; try verifier: nli")

    def _totals(self) -> None:
        rules: list[dict[str, Any]] = []
        for options in sums_for([field for field in self.scalars if field.path in self.required]):
            is_new = len(self.trial.records) >= 3 and all(rule["equals"] != options["equals"] for rule in rules)
            if is_new and any(self.trial.passes("totals", options, range(3))):
                rules += [options] * _nearly_all(self.trial.passes("totals", options))
        if rules:
            self.proposal.add("totals", rules if len(rules) > 1 else rules[0], "The amounts add up.")
        self.proposal.tell("totals", [f"{' + '.join(rule['sum'])} = {rule['equals']}" for rule in rules])

    def _stable(self) -> list[Field]:
        """The fields on which runs of one input agree, if that is what the outputs are."""
        columns = self.setup.columns
        if not may_be_runs(self.setup):
            return []
        candidates = [f for f in self.scalars if not f.is_prose and f not in self.volatile and not f.gaps]
        stable = [field for field in candidates if _most(self._agreements(field))]
        # Different inputs share labels too, but not their numbers and ids.
        telling = [field for field in candidates if any(re.search(r"\d", text) for text in field.spellings)]
        are_runs = 2 * len(set(telling) & set(stable)) > len(telling) or (self.setup.has_source and not telling)
        if not columns.group and not (are_runs and 2 * len(stable) > len(candidates)):
            return []
        self.volatile += [field for field in candidates if field not in stable and field not in self.grounded]
        return [field for field in stable if None not in field.steps]

    def _agreements(self, field: Field) -> list[bool]:
        """For each output that has other runs beside it, whether it has their commonest value."""
        own: dict[int, list[Any]] = {}
        for output, value in field.found:
            own.setdefault(output, []).append(value)
        groups: dict[str, Counter[str]] = {}
        for output, values in own.items():
            groups.setdefault(self.trial.records[output].group, Counter())[spell(values)] += 1
        return [
            rank == 0
            for uses in groups.values()
            if uses.total() > 1
            for rank, (_, count) in enumerate(uses.most_common())
            for _ in range(count)
        ]

    def _answers(self, is_json: bool) -> None:
        """Checks against each row's right answer, or for bare labels against those seen."""
        if not self.setup.columns.expected:
            if not is_json and (labels := labels_of(self.root)):
                self.proposal.add("expected_response", {"one_of": labels}, "The labels that were seen.")
                self.proposal.tell("labels", labels)
            return
        expected = [record.row.expected for record in self.trial.records if record.row.expected is not MISSING]
        candidates: list[tuple[str, dict[str, Any]]] = []
        if is_json and not all(isinstance(value, str) and value.lstrip()[:1] not in "{[" for value in expected):
            ignored = {"ignore": [field.path for field in self.volatile + self.prose]}
            candidates.append(("snapshot", {"compare": "values"} | (ignored if ignored["ignore"] else {})))
        else:
            kind = "similarity" if 2 * sum(map(is_prose, expected)) > len(expected) else "expected_response"
            candidates += [(kind, {"field": f.path} if f.steps else {}) for f in self.scalars if None not in f.steps]
        tried = [(self.trial.passes(kind, options), kind, options) for kind, options in candidates]
        passes, kind, options = max(tried, key=lambda entry: sum(entry[0]), default=([], "", {}))
        _add_comparison(self.proposal, kind, options, passes)


def _sources_differ(setup: Setup) -> bool:
    return bool(setup.columns.source) or STEM in str(setup.settings.source_file)


def may_be_runs(setup: Setup) -> bool:
    """Whether outputs may be repeated runs of one input, for all that the case says."""
    return bool(setup.columns.group) or not (_sources_differ(setup) or setup.columns.input or setup.columns.expected)


def sums_for(fields: list[Field]) -> Iterator[dict[str, Any]]:
    """Options of `totals` that may fit: each field named like a total, with up to three other amounts."""
    amounts = [
        field
        for field in fields
        if field.type in ("number", "string") and field.values and not is_volatile(field.name)
        if all(re.fullmatch(r"\D{0,4}\d[\d.,' ]*\D{0,4}", text) for text in field.spellings)
    ][:8]
    for total in amounts:
        if None not in total.steps and _TOTAL.search(total.name):
            others = sorted((field for field in amounts if field is not total), key=lambda field: len(field.steps))
            for part in (part for size in (1, 2, 3) for part in combinations(others, size)):
                if len(part) > 1 or None in part[0].steps:
                    yield {"sum": [field.path for field in part], "equals": total.path}


def _add_phrases(proposal: Proposal, trial: Trial, may_refuse: bool) -> None:
    if may_refuse and _nearly_all(trial.passes("forbidden_phrases", REFUSALS)):
        proposal.add("forbidden_phrases", [{}, REFUSALS], '"As an AI language model" and the like; refusals.')
    else:
        proposal.add("forbidden_phrases", {}, '"As an AI language model" and the like.')


def _add_comparison(proposal: Proposal, kind: str, options: dict[str, Any], passes: list[bool]) -> None:
    agreeing = f"{sum(passes):,} of {len(passes):,} outputs agree with their right answers"
    if 2 * sum(passes) >= len(passes) > 0:
        proposal.add(kind, options, "Each output against its row's right answer.")
        proposal.guesses.append(("expected", agreeing))
    else:
        share = f"only {sum(passes) / len(passes):.0%}" if any(passes) else "none"
        remark = f"{share} of the outputs tried agree with their right answers, so they are not compared"
        proposal.guesses.append(("expected", f"{remark}; is the column right?"))


def _is_required(field: Field) -> bool:
    # A null or an empty list is the usual way to say "none", so it takes more outputs to call one a fault.
    outputs_needed = 30 if field.type == "array" and not is_citations(field.name) else 8
    may_stray = field.absences == field.gaps or field.chances >= outputs_needed
    return bool(field.values) and field.gaps <= (strays_among(field.chances) if may_stray else 0)


def propose_for_calls(trial: Trial) -> Proposal:
    """The checks for outputs that call tools."""
    proposal = Proposal()
    arguments: dict[str, list[Any]] = {}
    for record in trial.records:
        for call in calls_made(record):
            if not call.problem:
                arguments.setdefault(call.name, []).append(call.arguments)
    tools = []
    for name, seen in sorted(arguments.items()):
        schema = schema_of(fields_of(seen))
        if len(seen) < 3:
            schema.pop("required", None)
        tools.append({"name": name, "input_schema": schema})
    proposal.files["tools.json"] = _json_text(tools)
    proposal.tell("tools", sorted(arguments), "put the tools list that you send to the model in tools.json")
    options = {"schemas": "tools.json"}
    proposal.add("tool_calls", options, "Each call is of a tool that was seen, with arguments of the types seen.")
    if trial.records[0].setup.columns.expected:
        _add_comparison(proposal, "tool_calls", options, trial.passes("tool_calls", {}))
    _add_phrases(proposal, trial, may_refuse=True)
    return proposal
