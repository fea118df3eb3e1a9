"""Choosing the checks for running text. Right answers vary, so a rule blocks only if outputs hardly ever fail it."""

from collections.abc import Iterable
from typing import Any

from aiqg_plus.commands.init.proposal import Proposal, may_block
from aiqg_plus.commands.init.propose_leaks import propose_leaks
from aiqg_plus.commands.shared.fields import Field
from aiqg_plus.commands.shared.trial import Trial

# The end of a sentence, or a last line that is a list item, a table's row or a fence.
SENTENCE_END = r"(?:[.!?。！？।)\]]\W{0,8}|(?:^|\n)[ \t]*(?:[-*+•] |\d+[.)] |\||```)[^\n]*\n*)$"
REFUSALS = {"name": "refusals", "phrases": ["I can't help", "I cannot help", "I cannot provide", "I'm unable to help"]}


def propose_for_prose(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    """`prose` has each field under its path in the case."""
    _endings(proposal, trial, prose)
    if trial.has_source:
        _numbers(proposal, trial, prose)
        _claims(proposal, trial, prose)
    propose_leaks(proposal, trial, prose)


def propose_phrases(proposal: Proposal, trial: Trial, may_refuse: bool) -> None:
    proposal.add("forbidden_phrases", {}, '"As an AI language model" and the like.')
    if may_refuse and may_block(trial.passes("forbidden_phrases", REFUSALS)):
        proposal.add("forbidden_phrases", REFUSALS, "Refusals.")


def _tried(field: Field) -> Iterable[int] | None:
    """The outputs that a rule on this field will apply to."""
    return field.outputs if field.steps else None


def _endings(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    endings = {
        path: SENTENCE_END
        for path, field in prose.items()
        if field.is_prose
        and len(field.outputs) >= (20 if any("\n" in text for text in field.spellings) else 3)
        and may_block(trial.passes("regex", {"fields": {path: SENTENCE_END}}, _tried(field)))
    }
    if endings:
        comment = "A text that was cut off ends in no full stop, list or table."
        proposal.add("regex", {"name": "whole_sentence", "fields": endings}, comment)


def _numbers(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    passes = {path: trial.passes("grounding", {"numbers_in": [path]}, _tried(field)) for path, field in prose.items()}
    if paths := [path for path in prose if may_block(passes[path], few=10)]:
        rule = {"name": "numbers", "numbers_in": paths}
        proposal.add("grounding", rule, "Each number and date in the prose is in the source.")
        proposal.tell("prose", paths, "each number and date in it must be in the source")


def _claims(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    unsure = []
    for path, field in prose.items():
        options: dict[str, Any] = {"field": path} if field.steps else {}
        passes = trial.passes("claims", options, _tried(field))
        if may_block(passes):
            proposal.add("claims", options, "The source supports each sentence.")
        else:
            comment = "Warns, since some of the outputs fail it. To block, remove `severity` and use a baseline."
            proposal.add("claims", options | {"severity": "warn"}, comment)
            unsure.append(f"{field.path} fails in {passes.count(False):,} of {len(passes):,}")
    proposal.tell("claims", unsure, "so it only warns; if those outputs are wrong, remove its severity")
