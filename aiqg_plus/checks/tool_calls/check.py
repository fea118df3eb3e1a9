from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from aiqg_plus.base.errors import GateError, UnreadableOutput, suggest
from aiqg_plus.base.findings import MISSING, Finding, Outcome, Quote, outcome, show
from aiqg_plus.base.keys import Options, Text, doc
from aiqg_plus.base.paths import label
from aiqg_plus.base.row import ToolCall
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import OptionType
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.jsondiff import Comparison, Difference, canonical, pair_up
from aiqg_plus.checks.tool_calls.find import calls_made
from aiqg_plus.readers.json.parse import parse_json
from aiqg_plus.readers.providers.calls import read_call

if TYPE_CHECKING:
    from aiqg_plus.checks._shared.schemas import Schema

_MOST_COMPARISONS = 250_000


class Expected(Options, frozen=True):
    name: Annotated[Text, doc("The tool's name.")]
    arguments: Annotated[dict[str, Any], doc("Its arguments. Default: none.")] = {}


class Tools(OptionType):
    schema: ClassVar[dict[str, Any]] = {"type": ["string", "array"]}

    def __init__(self, schemas: "dict[str, Schema]") -> None:
        self.schemas = schemas

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        from aiqg_plus.checks._shared.schemas import Schema

        file = value if isinstance(value, str) else ""
        tools = setup.read_json(file) if file else value
        tools = tools.get("tools") if isinstance(tools, dict) else tools
        if not isinstance(tools, list) or not tools:
            raise GateError("schemas holds no tools", "give an OpenAI or Anthropic tools list, or a JSON file with one")
        schemas = {}
        for tool in tools:
            spec = tool.get("function", tool) if isinstance(tool, dict) else None
            if not isinstance(spec, dict) or not isinstance(spec.get("name"), str):
                if isinstance(spec, dict) and spec.get("type") not in (None, "function"):
                    continue  # A provider's own tool, such as web search, has no schema.
                raise GateError(f"the tool {show(tool)} has no name", "give each tool a name and its parameters")
            schemas[spec["name"]] = Schema(spec.get("parameters") or spec.get("input_schema") or {}, setup, file)
        return cls(schemas)


def _validate(setup: Setup, options: Any) -> None:
    if options.expect is None and not (setup.columns.expected or options.forbid or options.schemas):
        raise GateError("tool_calls has nothing to check", "give it expect, forbid or schemas, or set columns.expected")
    for index, call in enumerate(options.expect or ()):
        keys = ("expect", index)
        if call.name in options.forbid:
            raise GateError(f"{call.name} is both expected and forbidden", "remove it from one", keys=keys)
        if options.schemas and call.name not in options.schemas.schemas:
            raise GateError(f"schemas has no tool {call.name}", suggest(call.name, options.schemas.schemas), keys=keys)


@check(validate=_validate)
def tool_calls(
    record: Record,
    *,
    expect: Annotated[
        list[Expected] | None, doc("The calls to make; `[]` is none. Default: `columns.expected`.")
    ] = None,
    order: Annotated[Literal["any", "strict"], doc("`strict`: in the order of `expect`.")] = "any",
    arguments: Annotated[
        Literal["exact", "subset", "ignore"], doc("`subset` permits extra arguments, at any depth.")
    ] = "exact",
    allow_extra: Annotated[bool, doc("Permit calls that were not expected.")] = False,
    forbid: Annotated[tuple[Text, ...], doc("Tools that must not be called.")] = (),
    schemas: Annotated[Tools | None, doc("An OpenAI or Anthropic tools list, or a JSON file with one.")] = None,
) -> Outcome:
    """The tool calls made pair one to one with those expected, and are permitted and well formed."""
    if record.row.output is None:
        return Outcome([record.absent("$", None)])
    made = calls_made(record)
    findings = [finding for call in made for finding in _faults(call, forbid, schemas)]
    made = [call for call in made if not call.problem]
    if expect is None and record.setup.columns.expected:
        expect = _from_row(record)
    if expect is not None:
        findings += _Pairing(expect, made, arguments).findings(order == "strict", allow_extra)
    if record.explain:
        return Outcome(findings, notes=[Finding("call", f"{_written(call)} was called", call.name) for call in made])
    return outcome(findings)


def _faults(call: ToolCall, forbid: tuple[str, ...], tools: Tools | None) -> Iterator[Finding]:
    if call.name in forbid:
        yield Finding("forbidden", f"{call.name} was called, and is forbidden", call.name, "forbid", _quote(call))
    if call.problem:
        message = f"a call{call.name and ' of '}{call.name} cannot be read: {call.problem}"
        yield Finding("unreadable", message, call.name, output=Quote.whole(call.arguments) if call.arguments else None)
    elif tools and call.name not in tools.schemas:
        message = f"{call.name} is not one of the tools"
        yield Finding(
            "unknown_tool", message, call.name, "schemas", _quote(call), help=suggest(call.name, tools.schemas)
        )
    elif tools and not tools.schemas[call.name].is_valid(call.arguments):
        yield from tools.schemas[call.name].findings(call.arguments, "schemas", (call.name,))


def _from_row(record: Record) -> list[Expected]:
    value = record.expected
    try:
        value = parse_json(value) if isinstance(value, str) else value
    except UnreadableOutput as error:
        calls = [ToolCall("", None, error.problem)]
    else:
        value = value.get("tool_calls", [value]) if isinstance(value, dict) else value
        calls = [read_call(item) for item in (value if isinstance(value, list) else [value])]
    if problem := next((call.problem for call in calls if call.problem), None):
        remedy = "write them as a list of {name, arguments}"
        raise GateError(f"the expected calls cannot be read: {problem}", remedy, record.row.file, record.row.line)
    return [Expected(name=call.name, arguments=call.arguments) for call in calls]


class _Pairing:
    def __init__(self, expected: list[Expected], made: list[ToolCall], arguments: str) -> None:
        self.expected = expected
        self.made = made
        self.mode = arguments
        self.comparison = Comparison(allow_extra_keys=arguments == "subset")

    def findings(self, in_order: bool, allow_extra: bool) -> Iterator[Finding]:
        pairs = self._pairs()
        taken = set(pairs.values())
        spare: dict[str, list[ToolCall]] = defaultdict(list)
        for index, call in enumerate(self.made):
            if index not in taken:
                spare[call.name].append(call)
        for index, wanted in enumerate(self.expected):
            if index not in pairs:
                yield from self._unmet(wanted, spare[wanted.name])
        for call in () if allow_extra else (call for calls in spare.values() for call in calls):
            yield Finding("unexpected", f"{_written(call)} was not expected", call.name, "expect", _quote(call))
        if in_order and len(pairs) == len(self.expected):
            remaining = iter(self.made)
            if not all(any(self._fits(wanted, call) for call in remaining) for wanted in self.expected):
                message = f"the calls came as {_names(self.made)}; expected {_names(self.expected)}"
                yield Finding("order", message, option="order")

    def _pairs(self) -> dict[int, int]:
        # Only a subset can fit calls that differ from each other; otherwise equal calls are interchangeable.
        alike: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, call in enumerate(self.made):
            alike[self._kind(call)].append(index)
        if self.mode != "subset":
            kinds = enumerate(map(self._kind, self.expected))
            return {index: alike[kind].pop() for index, kind in kinds if alike[kind]}
        if len(self.expected) * len(self.made) > _MOST_COMPARISONS:
            problem = f"pairing these calls by subset is past the limit of {_MOST_COMPARISONS:,} comparisons"
            raise GateError(problem, "split the output, or compare arguments exactly")
        return pair_up(
            {
                index: [n for n in alike[self._kind(wanted)] if self._fits(wanted, self.made[n])]
                for index, wanted in enumerate(self.expected)
            }
        )

    def _kind(self, call: Expected | ToolCall) -> tuple[str, str]:
        return call.name, canonical(call.arguments) if self.mode == "exact" else ""

    def _differences(self, wanted: Expected, call: ToolCall) -> list[Difference]:
        return [] if self.mode == "ignore" else list(self.comparison.differences(wanted.arguments, call.arguments))

    def _fits(self, wanted: Expected, call: ToolCall) -> bool:
        return wanted.name == call.name and not self._differences(wanted, call)

    def _unmet(self, wanted: Expected, spare: list[ToolCall]) -> Iterator[Finding]:
        """Blame the nearest spare call of the tool, argument by argument."""
        if not spare:
            message = f"{_written(wanted)} was not called; the calls were {_names(self.made) or 'none'}"
            yield Finding("missing", message, wanted.name, "expect", expected=_quote(wanted))
            return
        call = spare.pop(min(range(min(len(spare), 20)), key=lambda n: len(self._differences(wanted, spare[n]))))
        for keys, right, given in self._differences(wanted, call):
            stated = "missing" if given is MISSING else show(given)
            message = f"{call.name}: {label(keys)} is {stated}; expected {'none' if right is MISSING else show(right)}"
            yield Finding(
                "argument", message, label((call.name, *keys)), "expect", _quote(call), expected=_quote(wanted)
            )


def _written(call: Expected | ToolCall, width: int = 80) -> str:
    return f"{call.name}({show(call.arguments, width) if call.arguments else ''})"


def _quote(call: Expected | ToolCall) -> Quote:
    return Quote.whole(_written(call, 400))


def _names(calls: list[Expected] | list[ToolCall]) -> str:
    return ", ".join(call.name for call in calls[:12]) + (", …" if len(calls) > 12 else "")
