"""Telling what kind the outputs are (tool calls, JSON or text), and proposing the checks for that kind."""

from typing import Any

from msgspec.structs import astuple

from aiqg_plus.base.findings import MISSING
from aiqg_plus.check_api.output import Record
from aiqg_plus.commands.init.column_names import names_metric, names_remark
from aiqg_plus.commands.init.guess_reading import json_outputs
from aiqg_plus.commands.init.proposal import Proposal, most
from aiqg_plus.commands.init.propose import Proposer
from aiqg_plus.commands.init.propose_calls import forced_tool, has_gold_calls, propose_for_calls, readable_calls
from aiqg_plus.commands.init.propose_prose import propose_phrases
from aiqg_plus.commands.shared.fields import is_prose
from aiqg_plus.commands.shared.trial import Trial
from aiqg_plus.readers.columns import lookup

_CONTENT_CHECKS = (
    "grounding",
    "claims",
    "snapshot",
    "expected_response",
    "similarity",
    "tool_calls",
    "totals",
    "stability",
)


def keys_for_calls(records: list[Record], keys: dict[str, Any]) -> dict[str, Any]:
    """The keys for an output that is a forced call, and for a source that is in the conversation."""
    if "envelope" not in keys:
        return {}
    has_source = records[0].setup.has_source
    if tool := forced_tool(records):
        columns = keys.get("columns", {})
        request = "" if has_source else _request_column(records[0], columns.get("output", "messages"))
        return {"output_from": {"tool": tool}} | ({"columns": columns | {"source": request}} if request else {})
    answered = [is_prose(r.text) and any(call.result is not None for call in readable_calls(r)) for r in records]
    return {"source_from": "tool_results"} if 2 * sum(answered) > len(records) and not has_source else {}


def _request_column(record: Record, conversation: str) -> str:
    """Where a conversation has the one message of its user."""
    messages = record.cell(conversation)
    roles = [lookup(message, "role") for message in messages] if isinstance(messages, list) else []
    return f"{conversation}.{roles.index('user')}.content" if roles.count("user") == 1 else ""


def propose_checks(records: list[Record]) -> tuple[str, Proposal]:
    """What kind the outputs are, and the checks for them."""
    proposal = Proposal()
    kind = _propose(proposal, records)
    if not proposal.blocks(*_CONTENT_CHECKS):
        proposal.say("content", "no check blocks on what an output says, so a wrong answer in the right form passes")
    return kind, proposal


def _propose(proposal: Proposal, records: list[Record]) -> str:
    setup, rows = records[0].setup, [record.row for record in records]
    has_gold = bool(setup.columns.expected) and most([row.expected not in (MISSING, None, "") for row in rows])
    if setup.has_source and not Trial(records).has_source:
        proposal.say(
            "source", "many rows have none, so no value is checked against one; give the others their own case"
        )
    if not setup.settings.output_from and 4 * sum(bool(readable_calls(record)) for record in records) >= len(records):
        _propose_for_runs(proposal, Trial(records), has_gold)
        return "tool calls"
    if not setup.has_source:
        proposal.say("source", "none found, so no value is checked against one; see --source, or --column source=NAME")
    structured = json_outputs(rows, setup.settings.unwrap)
    if structured is None:
        Proposer(Trial(records), [record.text for record in records], proposal).propose(has_gold)
        return "text"
    kept = set(map(id, structured))
    records = [record for record in records if id(record.row) in kept]
    outputs = [record.data for record in records]
    if setup.columns.output == "$":
        keys = {key for output in outputs if isinstance(output, dict) for key in output}
        parts = set(astuple(setup.columns))
        # A judge's scores are no fields, unless scores are all that the model gave.
        parts |= set() if all(map(names_remark, keys - parts)) else set(filter(names_metric, keys))
        outputs = [{k: o[k] for k in o if k not in parts} if isinstance(o, dict) else o for o in outputs]
    Proposer(Trial(records), outputs, proposal).propose(has_gold)
    return "JSON"


def _propose_for_runs(proposal: Proposal, trial: Trial, has_gold: bool) -> None:
    """The checks for the calls, and for the replies if the runs end in one."""
    records, named = trial.records, trial.setup.settings.columns
    names_gold = bool(named and named.expected)
    gold_is_calls = has_gold_calls(records)
    if names_gold and not gold_is_calls:
        # `tool_calls` would take the right answer for the expected calls.
        proposal.say("calls", "not checked, since the rows expect an answer and no calls")
    else:
        propose_for_calls(proposal, trial)
    gold_is_answer = has_gold and not (gold_is_calls and names_gold)
    if gold_is_answer or most([record.row.reply is not None and bool(record.text.strip()) for record in records]):
        Proposer(trial, [record.text for record in records], proposal).propose(gold_is_answer)
    else:
        propose_phrases(proposal, trial, may_refuse=True)
