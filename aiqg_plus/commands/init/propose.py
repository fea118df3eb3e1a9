"""Choosing the checks for outputs' fields. A rule that nearly all keep is drafted as it is, and the rest look wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.commands.init.proposal import Proposal, json_text, most, nearly_all
from aiqg_plus.commands.init.propose_gold import propose_comparison
from aiqg_plus.commands.init.propose_prose import propose_for_prose, propose_phrases
from aiqg_plus.commands.init.shapes import labels_of, pattern_of, schema_of
from aiqg_plus.commands.shared.fields import Field, fields_of, is_citations, is_volatile, key_words, strays_among
from aiqg_plus.commands.shared.trial import Trial

_MOST_FIELDS = 500
_MOST_SCALARS = 100
_MOST_PROSE = 10
_QUOTED = re.compile("quot|excerpt|snippet|evidence|address")
_TOTAL = re.compile("total|amount_due|sum|gesamt|importe|montant")
# With no exception in so many outputs, exceptions are rarer than 2%, at 95% confidence.
_OUTPUTS_FOR_CERTAINTY = 150


class Proposer:
    """Drafts the checks for outputs of one kind. `outputs` are the trial's records as JSON, or as texts."""

    def __init__(self, trial: Trial, outputs: list[Any], proposal: Proposal) -> None:
        self.trial = trial
        self.setup = trial.setup
        self.proposal = proposal
        self.root = fields_of(outputs)
        self.fields = list(islice(self.root.walk(), _MOST_FIELDS))
        scalars = [field for field in self.fields if field.type in ("string", "number", "boolean") and field.values]
        self.scalars = scalars[:_MOST_SCALARS]
        self.volatile = [field for field in self.scalars if is_volatile(field.name)]
        self.citations = next((f for f in self.fields if f.type == "array" and is_citations(f.name)), None)
        self.grounded = self._grounded() if trial.has_source else []
        self.volatile = [field for field in self.volatile if field not in self.grounded]
        self.prose = [f for f in self.scalars if _is_worded(f) and f not in self.grounded and f not in self.volatile]
        self.required: list[str] = []

    def propose(self, has_gold: bool) -> None:
        is_json = self.root.type != "string"
        stable = self._stable()
        if is_json:
            self._structure()
        elif not any(map(_ends_in_call, self.trial.records)):
            self.proposal.add("required_fields", {"fields": ["$"]}, "The reply is not empty.")
        self._patterns(one_input=bool(stable) and not self.setup.columns.group)
        if self.trial.has_source:
            self._grounding()
        propose_for_prose(self.proposal, self.trial, {self._path(field): field for field in self.prose[:_MOST_PROSE]})
        self._totals()
        if stable:
            fields = [self._path(field) for field in stable]
            self.proposal.add("stability", {"fields": fields}, "Runs of one input agree on these.")
            self.proposal.tell("stable", [field.path for field in stable])
        self.proposal.tell("volatile", [field.path for field in self.volatile], "free to change from run to run")
        if has_gold:
            propose_comparison(self.proposal, self.trial, self.root, self.volatile + self.prose)
        elif not is_json and (labels := labels_of(self.root)):
            self.proposal.add("expected_response", {"one_of": labels}, "The labels that were seen.")
            self.proposal.tell("labels", labels)
        if any(field.type == "string" for field in self.scalars):
            propose_phrases(self.proposal, self.trial, may_refuse=bool(self.prose) or not is_json)

    def _path(self, field: Field) -> str:
        """With `?` unless the field is required, or is an item of a required list."""
        holder = field.parent if field.parent and field.steps[-1] is None else field
        return field.path if not holder.steps or holder.path in self.required else f"{field.path}?"

    def _grounded(self) -> list[Field]:
        grounded, partly = [], []
        for field in self.scalars:
            is_whole_prose = not field.steps and field.is_prose
            if field.type == "boolean" or is_whole_prose or (self.citations and field.parent is self.citations):
                continue
            options = {"fields": [f"{field.path}?" if field.steps else "$"]}
            passes = self.trial.passes("grounding", options, field.outputs)
            if not most(passes) or field.has_placeholders:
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
            return bool(_QUOTED.search(field.name)) or (is_phrase and len(passes) >= 10 and nearly_all(passes))
        is_small = all(len(spelling) <= 2 for spelling in field.spellings)
        is_label = 3 * len(field.spellings) <= len(field.values) and not any(map(str.isdigit, "".join(field.spellings)))
        if field in self.volatile or is_small:
            return all(passes) or (
                nearly_all(passes) and not most(self.trial.passes_by_luck("grounding", options, field.outputs))
            )
        return nearly_all(passes) if is_label and len(field.spellings) > 2 else True

    def _structure(self) -> None:
        doubtful = self._doubtful()
        for field in self.fields[1:]:
            parent = field.parent
            assert parent
            if (not parent.steps or parent.path in self.required) and field not in doubtful and _is_required(field):
                self.required.append(field.path)
        schema = schema_of(self.root, self.required, [field.path for field in self.grounded])
        self.proposal.files["schema.json"] = json_text(schema)
        self.proposal.add(
            "json_schema", {"schema_file": "schema.json"}, "The types that were seen. New keys are allowed."
        )
        labelled = [f for f in self.scalars if f not in self.grounded and labels_of(f)]
        self.proposal.tell("labels", [f"{field.path}: {' | '.join(labels_of(field))}" for field in labelled])
        # A path that leads further down demands its ancestors too.
        named = [f for f in self.fields if f.path in self.required and f.steps[-1] is not None]
        innermost = [f.path for f in named if not any(o.steps[: len(f.steps)] == f.steps for o in named if o is not f)]
        if innermost:
            self.proposal.add("required_fields", {"fields": innermost}, "Present, and not null or empty.")
        if doubtful:
            rule = {"name": "usual_fields", "severity": "warn", "fields": [field.path for field in doubtful]}
            self.proposal.add("required_fields", rule, "Several outputs leave out a usual field, so that only warns.")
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
        if ids:
            patterns = {self._path(field): pattern for field, pattern in ids.items()}
            self.proposal.add("regex", {"fields": patterns}, "Ids keep their form.")
        self.proposal.tell("patterns", [f"{field.path}: {pattern}" for field, pattern in ids.items()])

    def _grounding(self) -> None:
        options: dict[str, Any] = {"fields": [self._path(field) for field in self.grounded]}
        options["near"] = {self._path(field): [label] for field in self.grounded if (label := self._label(field))}
        cited = self.citations.path if self.citations else ""
        if cited in self.required and most(self.trial.passes("grounding", {"require_citations": cited})):
            options["require_citations"] = cited
        if options := {key: value for key, value in options.items() if value}:
            self.proposal.add("grounding", options, "These are in the source, however it spells them.")

    def _label(self, field: Field) -> str:
        """The field's own name, if the source always has it beside the value and other sources will too."""
        is_certain = len(field.outputs) >= _OUTPUTS_FOR_CERTAINTY or not _sources_differ(self.setup)
        if (
            not (is_certain and field.steps)
            or None in field.steps
            or not all(re.search(r"\d", text) for text in field.spellings)
        ):
            return ""
        label = " ".join(key_words(field.name))
        options = {"fields": [f"{field.path}?"]}
        near = label and self.trial.passes("grounding", options | {"near": {f"{field.path}?": [label]}}, field.outputs)
        return label if any(near) and near == self.trial.passes("grounding", options, field.outputs) else ""

    def _totals(self) -> None:
        rules: list[dict[str, Any]] = []
        for options in sums_for([field for field in self.scalars if field.path in self.required]):
            is_new = len(self.trial.records) >= 3 and all(rule["equals"] != options["equals"] for rule in rules)
            if is_new and any(self.trial.passes("totals", options, range(3))):
                rules += [options] * nearly_all(self.trial.passes("totals", options))
        for rule in rules:
            self.proposal.add("totals", rule, "The amounts add up.")
        self.proposal.tell("totals", [f"{' + '.join(rule['sum'])} = {rule['equals']}" for rule in rules])

    def _stable(self) -> list[Field]:
        """The fields on which runs of one input agree, if that is what the outputs are."""
        columns = self.setup.columns
        if not may_be_runs(self.setup):
            return []
        candidates = [f for f in self.scalars if not f.is_prose and f not in self.volatile and not f.gaps]
        stable = [field for field in candidates if most(self._agreements(field))]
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


def _is_worded(field: Field) -> bool:
    """Prose, or a whole reply of a few words that is no label."""
    is_reply = not field.steps and 2 * sum(" " in spell(text).strip() for text in field.values) > len(field.values)
    return field.is_prose or (is_reply and not labels_of(field))


def _ends_in_call(record: Record) -> bool:
    return bool(record.row.reply and record.row.reply.tool_calls) and not record.text.strip()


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


def _is_required(field: Field) -> bool:
    # A null or an empty list is the usual way to say "none", so it takes more outputs to call one a fault.
    outputs_needed = 30 if field.type == "array" and not is_citations(field.name) else 8
    may_stray = field.absences == field.gaps or field.chances >= outputs_needed
    return bool(field.values) and field.gaps <= (strays_among(field.chances) if may_stray else 0)
