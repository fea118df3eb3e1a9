"""Choosing how outputs are compared with their rows' right answers."""

from typing import Any

from aiqg_plus.base.findings import MISSING
from aiqg_plus.checks.expected_response.final_answer import final_answer
from aiqg_plus.commands.init.proposal import Proposal, may_block
from aiqg_plus.commands.shared.fields import Field, fields_of, is_prose
from aiqg_plus.commands.shared.trial import Trial
from aiqg_plus.readers.json.parse import embedded

_WHY = "Each output against its row's right answer."
_MOST_FIELDS = 20

GoldRule = tuple[str, dict[str, Any]]


def propose_comparison(proposal: Proposal, trial: Trial, root: Field, free: list[Field]) -> None:
    """`free` are the fields that may differ between right outputs."""
    golds = [embedded(record.row.expected) for record in trial.records if record.row.expected not in (MISSING, None)]
    gold = fields_of(golds)
    if root.type != "string" and gold.type == root.type and "$one_of" not in gold.children:
        rules = [("snapshot", _snapshot(proposal, trial, root, gold, free))]
    else:
        fields = [f for f in root.walk() if f.type in ("string", "number", "boolean") and None not in f.steps]
        rules = [rule for field in fields[:_MOST_FIELDS] for rule in _answer_rules(trial, field, golds)]
    if not rules:
        proposal.say("expected", "no field is like the right answers, so they are not compared; is the column right?")
        return
    tried = [(trial.passes(kind, options), kind, options) for kind, options in rules]
    passes, kind, options = max(tried, key=lambda entry: sum(entry[0]))
    # Without a source this is the only check of what an answer says, so it blocks.
    if kind == "similarity" and trial.has_source and not may_block(passes):
        proposal.add(kind, options | {"severity": "warn"}, "Warns, since a right answer may be worded otherwise.")
        proposal.say("expected", f"{sum(passes):,} of {len(passes):,} resemble their right answers, so this only warns")
        return
    proposal.add(kind, options, _WHY)
    say_agreement(proposal, passes)
    if kind == "similarity" and not may_block(passes):
        proposal.say("wording", "`similarity` fails a right answer in other words; `facts` or `rubric` would not")
    if "extract" in options:
        proposal.say("answers", "worked, so only the final answer is compared")


def say_agreement(proposal: Proposal, passes: list[bool]) -> None:
    doubt = "; is the column right?" if 2 * sum(passes) < len(passes) else ""
    proposal.say("expected", f"{sum(passes):,} of {len(passes):,} outputs agree with their right answers{doubt}")


def _answer_rules(trial: Trial, field: Field, golds: list[Any]) -> list[GoldRule]:
    """The ways to compare one field, the strictest first."""
    at = {"field": field.path} if field.steps else {}
    is_worked = _are_worked(field.values)
    final: GoldRule = ("expected_response", at | {"extract": "final", "compare": "values"})
    if 2 * sum(map(is_prose, golds)) > len(golds):
        return [final] if is_worked and _are_worked(golds) else [("similarity", at)]
    if is_worked:
        return [final, ("expected_response", at)]
    rules: list[GoldRule] = [("expected_response", at), ("expected_response", at | {"compare": "values"})]
    if field.is_prose:
        rules.append(final)
        # A choice's letter or a number occurs by chance in a wrong answer too.
        if all(isinstance(gold, str) and sum(map(str.isalpha, gold)) > 3 for gold in golds):
            rules.append(("expected_response", at | {"contains": [{"$from": trial.setup.columns.expected}]}))
    return rules


def _are_worked(answers: list[Any]) -> bool:
    return 2 * sum(isinstance(text, str) and final_answer(text) is not None for text in answers) > len(answers)


def _snapshot(proposal: Proposal, trial: Trial, root: Field, gold: Field, free: list[Field]) -> dict[str, Any]:
    options: dict[str, Any] = {"compare": "values"}
    ungraded = [field for key, field in root.children.items() if key not in gold.children and not field.gaps]
    graded = [field for field in root.walk() if not field.children and field not in free + ungraded]
    # Where all that is graded is prose, ignoring it would leave nothing to compare.
    if ignored := list(dict.fromkeys(field.path for field in ungraded + (free if graded else []) if field.path)):
        options["ignore"] = ignored
    options = trial.better("snapshot", options, {"null_is_absent": True})
    for field in [field for field in root.walk() if field.type == "array"][:_MOST_FIELDS]:
        options = trial.better(
            "snapshot", options, {"fields": options.get("fields", {}) | {field.path: {"match": "set"}}}
        )
    proposal.tell("sets", list(options.get("fields", ())), "their items come in any order")
    return options
