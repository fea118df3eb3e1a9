"""The option types of `tool_calls`."""

import re
from fnmatch import translate
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import show
from aiqg_plus.base.paths import Path, compile_path
from aiqg_plus.base.row import Row, ToolCall
from aiqg_plus.check_api.convert import BOOLEANS
from aiqg_plus.check_api.options import OptionType, Pattern, as_text
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.matchers import compile_gold
from aiqg_plus.readers.json.parse import parse_json
from aiqg_plus.readers.providers.calls import CALL_LISTS, read_expected_call
from aiqg_plus.readers.providers.keys import either, listed

if TYPE_CHECKING:
    from aiqg_plus.checks._shared.schemas import Schema

_WRITE_CALLS = "write each call as {name: TOOL, arguments: {...}}"
# What clients put before a tool's own name.
_NAMESPACE = re.compile(r"\A(?:mcp__.+?__|functions\.|default_api[.:])")


class Expected(OptionType):
    """A call that is to be made. Its arguments may hold matchers."""

    schema: ClassVar[dict[str, Any]] = {"type": "object", "properties": {"name": {"type": "string"}}}

    def __init__(self, value: Any, file: str = "", line: int = 0) -> None:
        call = read_expected_call(value)
        if call.problem:
            raise GateError(f"the expected calls cannot be read: {call.problem}", _WRITE_CALLS, file, line)
        self.name = call.name
        self.arguments = compile_gold(call.arguments, file, line)

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(value)


def expected_in(gold: Any, row: Row) -> list[Expected]:
    """The calls of a row's gold: a list of them, one, or a message that makes them; also as JSON text."""
    place = (row.joined.file, row.joined.line) if row.joined else (row.file, row.line)
    try:
        gold = parse_json(gold) if isinstance(gold, str) else gold
    except UnreadableOutput as error:
        raise GateError(f"the expected calls cannot be read: {error.problem}", _WRITE_CALLS, *place) from None
    if isinstance(gold, dict) and (calls := either(gold, *CALL_LISTS)) is not None:
        gold = calls
    return [Expected(call, *place) for call in (gold if isinstance(gold, list) else [gold])]


class ToolName(OptionType):
    """A tool's name, or a glob."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._match = re.compile(translate(text)).match
        self.fixed_part = max(re.split(r"\[.*\]|[*?]", text), key=len)
        """What every name that matches has in it."""

    def __repr__(self) -> str:
        return self.text

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(as_text(value, "a tool's name"))

    def matches(self, name: str) -> bool:
        return bool(self._match(name) or self._match(_NAMESPACE.sub("", name)))


@lru_cache(maxsize=4096)
def is_among(name: str, tools: tuple[ToolName, ...]) -> bool:
    return any(tool.matches(name) for tool in tools)


class Failure(OptionType):
    """How a call that failed is known: by its flag, and with a pattern also by its result."""

    schema: ClassVar[dict[str, Any]] = {"type": ["boolean", "string"]}

    def __init__(self, by_flag: bool, pattern: Pattern | None = None) -> None:
        self._by_flag = by_flag
        self._pattern = pattern

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        value = BOOLEANS.get(value, value) if isinstance(value, str) else value
        return cls(value) if isinstance(value, bool) else cls(True, Pattern.load(value, setup))

    def befell(self, call: ToolCall) -> bool:
        if self._pattern and call.result is not None and self._pattern.search(call.result):
            return True
        return self._by_flag and call.failed


class Argument(OptionType):
    """`TOOL.PATH`: a place in the arguments of a tool."""

    def __init__(self, text: str) -> None:
        self.text = text
        tool, _, path = text.partition(".")
        if not tool or not path:
            raise GateError(f'"{text}" names no argument', "write the tool and the argument, as in cancel.order_id")
        self._tool, self._path = ToolName(tool), compile_path(path)
        self.sought = f"a call for {text}"

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        argument = cls(as_text(value, "TOOL.PATH"))
        # The tool need not be called, but a misspelt name must not pass in silence.
        setup.optional_paths.add(argument.sought)
        return argument

    def path_in(self, name: str) -> Path | None:
        """None for another tool. A tool's own name may have dots."""
        if self.text.startswith(f"{name}."):
            return compile_path(self.text[len(name) + 1 :])
        return self._path if self._tool.matches(name) else None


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
            raise GateError("schemas holds no tools", "give the tools list that you send, or a JSON file with one")
        schemas = {}
        for spec in (spec for tool in tools for spec in _specs(tool)):
            if not isinstance(spec, dict) or not isinstance(spec.get("name"), str):
                raise GateError(f"the tool {show(spec)} has no name", "give each tool a name and its parameters")
            schema = either(spec, "parameters", "input_schema", "inputSchema") or {}
            schemas[spec["name"]] = Schema(schema["json"] if schema.keys() == {"json"} else schema, setup, file)
        return cls(schemas)


def _specs(tool: Any) -> list[Any]:
    if not isinstance(tool, dict):
        return [tool]
    if "name" not in tool and (kind := tool.get("type")) not in (None, "function", "custom"):
        # A provider's own tool has no schema, and its calls are named by its type.
        names = listed(tool.get("allowed_tools")) if kind == "mcp" else [re.sub(r"(_use)?_preview.*", "", str(kind))]
        return [{"name": name} for name in names if isinstance(name, str)]
    return [either(tool, "function", "custom", "toolSpec") or tool]
