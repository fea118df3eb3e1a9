from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.findings import MISSING, Finding, Outcome, Quote, spell
from aiqg_plus.base.keys import doc
from aiqg_plus.base.row import ToolCall
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.jsondiff import Comparison, canonical
from aiqg_plus.checks.tool_calls.find import run_of
from aiqg_plus.checks.tool_calls.forbidden import forbidden_calls
from aiqg_plus.checks.tool_calls.options import Argument, Expected, Failure, ToolName, Tools, expected_in, is_among
from aiqg_plus.checks.tool_calls.pairing import Pairing
from aiqg_plus.checks.tool_calls.quotes import quote, written

_CALLS_IN_DETAILS = 200


def _validate(setup: Setup, options: Any) -> None:
    expected = [call for call in options.expect or () if not is_among(call.name, options.ignore)]
    pairs = bool(setup.columns.expected) if options.expect is None else bool(expected or not options.allow_extra)
    pairs = pairs and all(tool.text != "*" for tool in options.ignore)
    if not (pairs or options.forbid or options.schemas or options.grounded or options.max_repeats):
        remedy = "give it expect, forbid, schemas, grounded or max_repeats, or set columns.expected"
        raise GateError("tool_calls has nothing to check", remedy)
    for index, call in enumerate(options.expect or ()):
        keys = ("expect", index)
        if is_among(call.name, options.forbid):
            raise GateError(f"{call.name} is both expected and forbidden", "remove it from one", keys=keys)
        if options.schemas and call.name not in options.schemas.schemas:
            raise GateError(f"schemas has no tool {call.name}", suggest(call.name, options.schemas.schemas), keys=keys)
    for index, argument in enumerate(options.grounded if options.schemas else ()):
        if not any(map(argument.path_in, options.schemas.schemas)):
            remedy = suggest(argument.text.partition(".")[0], options.schemas.schemas)
            raise GateError(f"schemas has no tool for {argument.text}", remedy, keys=("grounded", index))


@check(validate=_validate)
def tool_calls(
    record: Record,
    *,
    expect: Annotated[
        list[Expected] | None,
        doc("The calls to make, each as `{name, arguments}`; `[]` is none. Default: `columns.expected`."),
    ] = None,
    order: Annotated[Literal["any", "strict"], doc("`strict`: in the order of `expect`.")] = "any",
    arguments: Annotated[
        Literal["exact", "subset", "ignore"], doc("`subset` permits extra arguments, at any depth.")
    ] = "exact",
    compare: Annotated[Literal["json", "values"], doc("`values`: `9 March 2027` matches `2027-03-09`.")] = "json",
    allow_extra: Annotated[bool, doc("Permit calls that were not expected.")] = False,
    ignore: Annotated[
        tuple[ToolName, ...], doc("Names or globs of tools to leave out when comparing with `expect`.")
    ] = (),
    skip_failed: Annotated[
        Failure | None,
        doc("Leave out calls whose result is flagged as an error, or matches this pattern."),
    ] = None,
    forbid: Annotated[tuple[ToolName, ...], doc("Names or globs of tools that must not be called.")] = (),
    schemas: Annotated[Tools | None, doc("An OpenAI, Anthropic, Bedrock or MCP tools list, or its JSON file.")] = None,
    grounded: Annotated[
        tuple[Argument, ...], doc("`TOOL.PATH`: arguments whose values the agent must have been given before the call.")
    ] = (),
    max_repeats: Annotated[
        Annotated[int, Meta(ge=1)] | None, doc("How often one call may be made with the same arguments.")
    ] = None,
) -> Outcome:
    """The expected tool calls are made, and no forbidden or malformed ones."""
    if record.row.output is None:
        return Outcome([record.absent("$", None)])
    run = run_of(record)
    findings = list(forbidden_calls(run, forbid)) if forbid else []
    findings += [finding for call in run.tool_calls if call.problem or schemas for finding in _faults(call, schemas)]
    if grounded:
        from aiqg_plus.checks.tool_calls.grounded import ungrounded

        findings += ungrounded(record, run, grounded)
        _note_called(record.setup, grounded, run.tool_calls)
    findings += _repeats(run.tool_calls, max_repeats) if max_repeats else ()
    statuses = [_left_out(call, ignore, skip_failed) for call in run.tool_calls]
    if expect is None:
        expect = _gold_of(record, is_needed=not (forbid or schemas or grounded or max_repeats))
    pairing = None
    if expect is not None:
        locale = record.setup.locale if compare == "values" else None
        pairing = Pairing(
            [call for call in expect if not is_among(call.name, ignore)],
            [call for call, status in zip(run.tool_calls, statuses, strict=True) if not status],
            None if arguments == "ignore" else Comparison(locale, allow_extra_keys=arguments == "subset"),
        )
        findings += pairing.findings(order == "strict", allow_extra)
    listed = _listed(run.tool_calls, statuses, pairing, with_arguments=bool(findings) or record.explain)
    explained = zip(run.tool_calls, listed, strict=False) if record.explain else ()
    notes = [Finding("call", f"{written(call)} was called ({row['status']})", call.name) for call, row in explained]
    return Outcome(findings, details={"calls": listed[:_CALLS_IN_DETAILS]} if listed else None, notes=notes)


def _gold_of(record: Record, is_needed: bool) -> list[Expected] | None:
    """The row's expected calls. An evaluation log's `target` is an answer, and only DeepEval's lists calls too."""
    named = record.setup.settings.columns
    if named and named.expected:
        return expected_in(record.expected, record.row)
    gold = record.cell("expected_tools") if record.setup.columns.expected else None
    if gold is None or gold is MISSING:
        if not is_needed:
            return None
        raise GateError(
            "the sample has no expected calls", "set expect or columns.expected", record.row.file, record.row.line
        )
    return expected_in(gold, record.row)


def _faults(call: ToolCall, tools: Tools | None) -> Iterator[Finding]:
    if call.problem:
        message = f"a call{call.name and ' of '}{call.name} cannot be read: {call.problem}"
        shown = Quote.whole(call.arguments) if call.arguments else None
        yield Finding("unreadable", message, call.name, output=shown, subject=spell(call.arguments or call.problem))
    elif tools and call.name not in tools.schemas:
        message, remedy = f"{call.name} is not one of the tools", suggest(call.name, tools.schemas)
        yield Finding("unknown_tool", message, call.name, "schemas", quote(call), help=remedy, subject="")
    elif tools and not tools.schemas[call.name].is_valid(call.arguments):
        yield from tools.schemas[call.name].findings(call.arguments, "schemas", (call.name,))


def _repeats(made: list[ToolCall], most: int) -> Iterator[Finding]:
    by_tool: dict[str, list[ToolCall]] = defaultdict(list)
    for call in made:
        by_tool[call.name].append(call)
    alike: dict[tuple[str, str], list[ToolCall]] = defaultdict(list)
    for call in (call for calls in by_tool.values() if len(calls) > most for call in calls):
        alike[call.name, canonical(call.arguments)].append(call)
    for (name, spelling), calls in alike.items():
        if len(calls) > most:
            message = f"{written(calls[0])} was called {len(calls):,} times; the limit is {most:,}"
            yield Finding(
                "repeated", message, name, "max_repeats", quote(calls[0]), subject=spelling, measure=len(calls)
            )


def _left_out(call: ToolCall, ignore: tuple[ToolName, ...], failure: Failure | None) -> str:
    """Why a call takes no part in the pairing; empty if it does."""
    if call.problem:
        return "unreadable"
    if is_among(call.name, ignore):
        return "ignored"
    return "failed" if failure and failure.befell(call) else ""


def _listed(made: list[ToolCall], left_out: list[str], pairing: Pairing | None, with_arguments: bool) -> list[Any]:
    """For the reports: each call made, with the expected one that it was paired with, and then those not made."""
    rows: list[dict[str, Any]] = [
        {"name": call.name, "turn": call.turn, "status": status or ("extra" if pairing else "made")}
        | ({"arguments": call.arguments} if with_arguments else {})
        for call, status in zip(made, left_out, strict=True)
    ]
    paired = [row for row, status in zip(rows, left_out, strict=True) if not status]
    for index, wanted in enumerate(pairing.expected) if pairing else ():
        assert pairing
        if index in pairing.matched:
            row = paired[pairing.matched[index]]
            row["status"] = "matched"
        elif index in pairing.differing:
            row = paired[pairing.differing[index]]
            row["status"] = "differs"
        else:
            rows.append(row := {"name": wanted.name, "status": "missing"})
        row |= {"expected": wanted.arguments} if with_arguments else {}
    return rows


def _note_called(setup: Setup, arguments: tuple[Argument, ...], calls: list[ToolCall]) -> None:
    for argument in arguments:
        if argument.sought not in setup.optional_paths_seen and any(argument.path_in(call.name) for call in calls):
            setup.optional_paths_seen.add(argument.sought)
