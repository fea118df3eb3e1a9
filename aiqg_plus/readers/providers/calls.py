"""Tool calls and their results, as each provider and framework spells them."""

import re
from typing import Any

from aiqg_plus.base.errors import UnreadableOutput
from aiqg_plus.base.findings import show, spell
from aiqg_plus.base.row import ToolCall
from aiqg_plus.readers.json.parse import embedded, parse_json
from aiqg_plus.readers.providers.keys import either, has, listed

CALL_LISTS = (
    *("tool_calls", "invalid_tool_calls", "tools_called", "executed_tools"),
    *("toolCalls", "toolsCalled", "toolInvocations"),
)
"""The keys under which a message or a record lists its calls."""

_WRAPPERS = ("function", "function_call", "functionCall", "toolUse", "toolInvocation", "custom")
_CODE_WRAPPERS = ("executableCode", "executable_code")
_NAMES = ("name", "tool_name", "toolName", "function", "tool")
_ARGUMENTS = (
    *("arguments", "args", "kwargs", "input", "parameters"),
    *("input_parameters", "inputParameters", "tool_input", "server_tool_call"),
)
_IDS = ("call_id", "tool_call_id", "toolCallId", "tool_use_id", "toolUseId", "approval_request_id", "id")
_RESULTS = ("content", "output", "result", "response", "results", "outputs", "errorText", "error")
_RESULT_KEYS = frozenset(_RESULTS)
_FLAG_KEYS = frozenset(("is_error", "isError", "error", "outcome", "status", "state", "type", "part_kind"))
_KNOWN_KEYS = {
    *_ARGUMENTS,
    *_WRAPPERS,
    *_NAMES,
    *_IDS,
    *("type", "part_kind", "index", "status", "state", "description", "reasoning", "server_label", "server_name"),
    *("output", "outputs", "result", "results", "error", "metadata", "container_id", "caller", "created_by"),
    *("extra_content", "provider_details", "provider_specific_fields", "providerMetadata", "providerOptions"),
}
_CALL_KIND = re.compile(
    r"(?:\w+[_-])?tool[_-](?:call|use)|dynamic-tool|mcp_approval_request"
    r"|(?:function|mcp|(?:local_)?shell|apply_patch|computer|(?:web|file|tool)_search|code_interpreter"
    r"|image_generation)_call"
)
_RESULT_KIND = re.compile(r".+(?:_output|[_-]result|_call_response|-return)|tool-error|retry-prompt")
_RESULT_WRAPPERS = (
    "functionResponse",
    "function_response",
    "toolResult",
    "codeExecutionResult",
    "code_execution_result",
)
_FAILURES = (
    *("error", "failed", "denied", "retried", "interrupted", "skipped", "retry-prompt"),
    *("tool-error", "output-error", "output-denied", "error-text", "error-json", "execution-denied"),
    *("OUTCOME_FAILED", "OUTCOME_DEADLINE_EXCEEDED"),
)


def kind_of(block: dict[str, Any]) -> str:
    kind = block.get("type") or block.get("part_kind")
    return kind if type(kind) is str else ""


def is_call(value: Any) -> bool:
    """Whether any JSON value is a tool call, by the marks that a provider gives one."""
    if not isinstance(value, dict):
        return False
    kind = kind_of(value)
    if _CALL_KIND.fullmatch(kind) or (kind == "function" and "name" in value) or "toolInvocation" in value:
        return True
    if "toolCallId" in value and (kind.startswith("tool-") or "toolName" in value):
        return not _RESULT_KIND.fullmatch(kind) and "role" not in value
    return any(isinstance(inner := value.get(key), dict) and "name" in inner for key in _WRAPPERS)


def is_call_block(block: dict[str, Any]) -> bool:
    """As `is_call`, inside a provider's message, where each new hosted tool brings a new type of block."""
    return kind_of(block).endswith("_call") or is_call(block) or either(block, *_CODE_WRAPPERS) is not None


def is_bare_call(value: dict[str, Any]) -> bool:
    """`{name, arguments}`, or a name and arguments under other keys and nothing else."""
    if "name" in value and ("arguments" in value or len(value) == 2):
        return has(value, *_ARGUMENTS)
    # LangChain's AgentAction has a log next to its `tool_input`.
    is_only_that = len(value.keys() - {"id", "type"}) == 2 or "tool_input" in value
    return is_only_that and type(either(value, *_NAMES)) is str and type(embedded(either(value, *_ARGUMENTS))) is dict


def read_call(value: Any) -> ToolCall:
    """One call, with its result if that is kept in it. One that cannot be read has a `problem`."""
    if not isinstance(value, dict):
        return ToolCall("", None, f"{show(value)} is not a tool call")
    body, kind = _body(value), kind_of(value)
    name, arguments = either(body, *_NAMES), either(body, *_ARGUMENTS)
    if name is None and (code := either(value, *_CODE_WRAPPERS)):
        return ToolCall("code_execution", code)
    if name is None and (name := _hosted_name(kind)) and arguments is None:
        arguments = either(body, "action", "operation") or _other_keys(body)
    if not isinstance(name, str) or not name.strip():
        return ToolCall("", arguments or _other_keys(body), "the call has no name")
    call = ToolCall(name, {} if arguments is None else arguments)
    if arguments is None and (unknown := _holder_of_mapping(body)):
        call.arguments, call.problem = body[unknown], f'it has no arguments, but a mapping under "{unknown}"'
    elif type(arguments) is str and kind not in ("custom", "custom_tool_call"):
        try:
            call.arguments = parse_json(arguments) if arguments.strip() else {}
        except UnreadableOutput as fault:
            call.problem = f"its arguments are not JSON: {fault.cause or fault.problem}"
    if not _RESULT_KEYS.isdisjoint(body) and either(body, *_RESULTS) is not None:
        call.result, call.failed = result_of(body)
    return call


def read_expected_call(value: Any) -> ToolCall:
    """As `read_call`, for gold: any key that might hold the arguments and is not read is a `problem`."""
    call = read_call(value)
    if call.problem or (value.keys() == {"name", "arguments"} and type(call.arguments) is dict):
        return call
    body = _body(value)
    given = [key for key in _ARGUMENTS if body.get(key) is not None]
    if len(given) > 1:
        call.problem = f'{call.name} has arguments under both "{given[0]}" and "{given[1]}"'
    elif unknown := _holder_of_mapping(body) if given else next(iter(_other_keys(body)), ""):
        call.problem = f'{call.name} has the unknown key "{unknown}"'
    elif not isinstance(call.arguments, dict) and not kind_of(value).startswith("custom"):
        call.problem = f"the arguments of {call.name} are {show(call.arguments)}, not a mapping"
    return call


def id_of(value: Any) -> str:
    """What ties a call and its result together; empty where nothing does."""
    return str(either(value, *_IDS) or either(_body(value), *_IDS) or "") if isinstance(value, dict) else ""


def name_of(result: dict[str, Any]) -> str:
    return str(either(result, *_NAMES) or "")


def result_in(block: dict[str, Any]) -> dict[str, Any] | None:
    """The tool's result that a block is or wraps."""
    found: dict[str, Any] | None = block if _RESULT_KIND.fullmatch(kind_of(block)) else either(block, *_RESULT_WRAPPERS)
    return found


def result_of(holder: dict[str, Any]) -> tuple[str, bool]:
    """A result as text, and whether it is flagged as an error."""
    content = either(holder, *_RESULTS)
    failed = _is_flagged(holder) or (isinstance(content, dict) and _is_flagged(content))
    return _result_text(content) or _result_text(holder.get("error")), failed


def _is_flagged(holder: dict[str, Any]) -> bool:
    if _FLAG_KEYS.isdisjoint(holder):
        return False
    if holder.get("is_error") or holder.get("isError") or holder.get("error"):
        return True
    kind = kind_of(holder)
    return either(holder, "outcome", "status", "state") in _FAILURES or kind in _FAILURES or kind.endswith("_error")


def _result_text(content: Any) -> str:
    if type(content) is str or content is None:
        return content or ""
    texts = [_wrapped_text(block) for block in listed(content)]
    return spell(content) if None in texts or not texts else "\n".join(map(spell, texts))


def _wrapped_text(block: Any) -> Any:
    """What a content block holds; None for a tool's own JSON."""
    if not isinstance(block, dict) or (len(block) > 1 and not kind_of(block).endswith(("text", "json"))):
        return None
    return either(block, "text", "json", "value")


def _body(value: dict[str, Any]) -> dict[str, Any]:
    for key in _WRAPPERS:
        if type(inner := value.get(key)) is dict:
            return inner
    return value


def _hosted_name(kind: str) -> str:
    """A provider's own tool is named only by the type of its block, as is any tool in Vercel's UI messages."""
    if kind.endswith(("function_call", "tool_call", "tool-call", "mcp_call")):
        return ""
    return kind.removesuffix("_call") if kind.endswith("_call") else kind.partition("tool-")[2]


def _other_keys(body: dict[str, Any]) -> dict[str, Any]:
    return {key: item for key, item in body.items() if key not in _KNOWN_KEYS and item is not None}


def _holder_of_mapping(body: dict[str, Any]) -> str:
    return next((key for key, item in _other_keys(body).items() if isinstance(embedded(item), dict)), "")
