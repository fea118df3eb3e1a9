"""Choosing the checks for outputs that call tools."""

from collections import Counter
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING
from aiqg_plus.base.row import ToolCall
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks.tool_calls.find import calls_made
from aiqg_plus.checks.tool_calls.options import expected_in
from aiqg_plus.commands.init.column_names import verdict_of
from aiqg_plus.commands.init.guess_columns import are_calls
from aiqg_plus.commands.init.proposal import Proposal, json_text, may_block, most, nearly_all
from aiqg_plus.commands.init.propose_gold import say_agreement
from aiqg_plus.commands.init.shapes import schema_of
from aiqg_plus.commands.shared.fields import fields_of, key_words
from aiqg_plus.commands.shared.trial import Trial
from aiqg_plus.readers.json.parse import embedded

_LOOK_UPS = {"get", "list", "search", "find", "lookup", "look", "read", "fetch", "retrieve", "think", "calculate"}
_ERROR = "^Error"
_CALLS_FOR_A_SCHEMA = 20
_MOST_IDS = 20


def readable_calls(record: Record) -> list[ToolCall]:
    return [call for call in calls_made(record) if not call.problem]


def gold_calls(record: Record) -> Any:
    """The row's expected calls, or `MISSING`. An evaluation log's `target` is an answer."""
    named = record.setup.settings.columns
    gold = embedded(record.row.expected if named and named.expected else record.cell("expected_tools"))
    return gold if are_calls(gold) else MISSING


def has_gold_calls(records: list[Record]) -> bool:
    golds = list(map(gold_calls, records))
    return most([gold is not MISSING for gold in golds]) and any(gold for gold in golds if gold is not MISSING)


def forced_tool(records: list[Record]) -> str:
    """The tool whose one call is the whole answer in nearly all replies, which is how an API is made to give JSON."""
    runs = list(map(readable_calls, records))
    only = [run[0].name if len(run) == 1 and run[0].result is None else "" for run in runs]
    tool = Counter(only).most_common(1)[0][0]
    is_alone = all(call.name == tool for run in runs for call in run)
    return tool if is_alone and nearly_all([name == tool for name in only]) and not has_gold_calls(records) else ""


def propose_for_calls(proposal: Proposal, trial: Trial) -> None:
    if has_gold_calls(trial.records):
        _pairing(proposal, trial)
    else:
        _tools(proposal, trial)


def _pairing(proposal: Proposal, trial: Trial) -> None:
    options: dict[str, Any] = {}
    if free := _free_tools(trial.records):
        options["ignore"] = free
        proposal.tell("ignore", free, "good runs call these freely; take out any that changes something")
    extras: list[dict[str, Any]] = [{"skip_failed": True}, {"skip_failed": _ERROR}, {"compare": "values"}]
    for extra in extras + [{"arguments": "subset"}] * _are_labelled_good(trial.records):
        options = trial.better("tool_calls", options, extra)
    proposal.add("tool_calls", options, "The calls are those that the row expects.")
    say_agreement(proposal, trial.passes("tool_calls", options))


def _are_labelled_good(records: list[Record]) -> bool:
    return all(verdict_of(record.row.label) for record in records)


def _free_tools(records: list[Record]) -> list[str]:
    """The tools that runs call more often than their gold says. Without labels, that may be the fault to catch."""
    callers: Counter[str] = Counter()
    beyond: Counter[str] = Counter()
    gold_names: set[str] = set()
    for record in records:
        try:
            expected = Counter(call.name for call in expected_in(gold_calls(record), record.row))
        except GateError:
            continue
        calls = readable_calls(record)
        made = Counter(call.name for call in calls if not (call.failed or (call.result or "").startswith("Error")))
        gold_names.update(expected)
        callers.update(made.keys())
        beyond.update((made - expected).keys())
    are_good = _are_labelled_good(records)
    are_runs = any(call.result is not None for record in records for call in calls_made(record))
    free = set()
    for name, count in beyond.items():
        if _verb(name) in _LOOK_UPS and are_runs:
            free |= {name} if are_good or 5 * count >= callers[name] else set()
        elif 2 * count >= callers[name] and (are_good or (name not in gold_names and 2 * count > len(records))):
            free.add(name)
    verbs = set(map(_verb, free)) & _LOOK_UPS
    free |= {name for name in gold_names if _verb(name) in verbs}
    # With every expected call ignored, a run that did nothing would pass.
    if gold_names <= free:
        free -= gold_names
    return _as_globs(free, gold_names - free)


def _verb(tool: str) -> str:
    return next(iter(key_words(tool)), "")


def _as_globs(free: set[str], counted: set[str]) -> list[str]:
    """`get_*` for look-ups, so that one which these runs happen not to make is free too."""
    verbs = {_verb(name) for name in free} & _LOOK_UPS - set(map(_verb, counted))
    return sorted(
        {f"{_verb(name)}_*" if _verb(name) in verbs and name.startswith(f"{_verb(name)}_") else name for name in free}
    )


def _tools(proposal: Proposal, trial: Trial) -> None:
    """With no gold, calls are checked against the tools that were offered, or else those that were seen."""
    runs = list(map(readable_calls, trial.records))
    arguments: dict[str, list[Any]] = {}
    for call in (call for run in runs for call in run):
        arguments.setdefault(call.name, []).append(call.arguments)
    if grounded := _grounded_ids(trial, arguments):
        proposal.add("tool_calls", {"name": "ids", "grounded": grounded}, "Ids come from the user or from a tool.")
        proposal.tell("grounded", grounded, "the agent must have been given these")
    offered = {"schemas": {"$from": "tools"}}
    if all(record.cell("tools") not in (MISSING, None, []) for record in trial.records) and most(
        trial.passes("tool_calls", offered)
    ):
        proposal.add("tool_calls", offered, "Each call fits the tools of its row.")
        return
    tools = [{"name": name, "input_schema": _arguments_schema(seen)} for name, seen in sorted(arguments.items())]
    proposal.files["tools.json"] = json_text(tools)
    proposal.tell("tools", sorted(arguments), "put the tools list that you send to the model in tools.json")
    # The share of runs with a tool seen only once is about the share of later runs with one never seen.
    if len(runs) < _CALLS_FOR_A_SCHEMA or may_block(
        [all(len(arguments[call.name]) > 1 for call in run) for run in runs]
    ):
        proposal.add("tool_calls", {"schemas": "tools.json"}, "Each call is of a tool and with types that were seen.")
    else:
        comment = "Warns until tools.json has all the tools: several were seen only once, so there may be more."
        proposal.add("tool_calls", {"schemas": "tools.json", "severity": "warn"}, comment)


def _arguments_schema(seen: list[Any]) -> dict[str, Any]:
    schema = schema_of(fields_of(seen))
    if len(seen) < _CALLS_FOR_A_SCHEMA:
        schema.pop("required", None)
    return schema


def _grounded_ids(trial: Trial, arguments: dict[str, list[Any]]) -> list[str]:
    ids = [
        f"{tool}.{field.path}?"
        for tool, seen in sorted(arguments.items())
        for field in fields_of(seen).children.values()
        if key_words(field.name)[-1:] == ["id"] and field.path.isidentifier() and len(field.values) >= 3
    ]
    return [path for path in ids[:_MOST_IDS] if may_block(trial.passes("tool_calls", {"grounded": [path]}))]
