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
_LONG = 150


def propose_for_prose(proposal: Proposal, trial: Trial, prose: dict[str, Field]) -> None:
    """`prose` has each field under its path in the case."""
    _endings(proposal, trial, prose)
    if trial.has_source:
        supported = {path: trial.passes("claims", _at(path, field), _tried(field)) for path, field in prose.items()}
        # A long answer works numbers out. `claims` allows for that, so where it blocks it checks them alone.
        _numbers(proposal, trial, {p: f for p, f in prose.items() if not (_is_long(f) and may_block(supported[p]))})
        _claims(proposal, prose, supported)
    propose_leaks(proposal, trial, prose)


def propose_phrases(proposal: Proposal, trial: Trial, may_refuse: bool) -> None:
    proposal.add("forbidden_phrases", {}, '"As an AI language model" and the like.')
    # An agent that follows a policy is right to refuse some requests.
    is_agent = any(
        call.result is not None for record in trial.records if record.row.reply for call in record.row.reply.tool_calls
    )
    if may_refuse and not is_agent and may_block(trial.passes("forbidden_phrases", REFUSALS)):
        proposal.add("forbidden_phrases", REFUSALS, "Refusals.")


def _tried(field: Field) -> Iterable[int] | None:
    """The outputs that a rule on this field will apply to."""
    return field.outputs if field.steps else None


def _at(path: str, field: Field) -> dict[str, Any]:
    return {"field": path} if field.steps else {}


def _is_long(field: Field) -> bool:
    return sum(map(len, field.spellings)) > _LONG * len(field.spellings)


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


def _claims(proposal: Proposal, prose: dict[str, Field], supported: dict[str, list[bool]]) -> None:
    unsure = []
    for path, field in prose.items():
        options, passes = _at(path, field), supported[path]
        if may_block(passes):
            proposal.add("claims", options, "The source supports each sentence.")
        else:
            comment = "Warns, since some of the outputs fail it. To block, remove `severity` and use a baseline."
            proposal.add("claims", options | {"severity": "warn"}, comment)
            unsure.append(f"{field.path} fails in {passes.count(False):,} of {len(passes):,}")
    proposal.tell("claims", unsure, "so it only warns; if those outputs are wrong, remove its severity")
