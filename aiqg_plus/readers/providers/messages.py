"""What the formats share: a message, a finish reason and a count of tokens, in any provider's spelling."""

from typing import Any

from jiter import to_json
from msgspec import Struct

from aiqg_plus.base.findings import show, spell
from aiqg_plus.base.row import Reply, ToolCall
from aiqg_plus.readers.providers.calls import calls_in, is_call, read_call

ASSISTANT = ("assistant", "model")

_FINISHES = {
    None: "stop end_turn stop_sequence tool_calls tool_call tool_use function_call completed complete eos eos_token",
    "truncated": "length max_tokens max_output_tokens model_length model_context_window_exceeded pause_turn "
    "incomplete in_progress queued unfinished",
    "refusal": "refusal",
    "blocked": "content_filter content_filtered guardrail_intervened safety recitation blocklist prohibited_content "
    "spii image_safety image_prohibited_content image_recitation",
}
_PROBLEM_OF = {reason: problem for problem, reasons in _FINISHES.items() for reason in reasons.split()}
_TEXT_TYPES = (None, "text", "output_text")

UNFINISHED = "unfinished"
"""The finish reason of a reply whose recording stops before the provider gave one."""


class Entry(Struct):
    """One reply of a recording."""

    reply: Reply
    cells: Any
    """The part of the recording that is this reply's row."""
    id: str = ""
    choice: int = 0
    """Its number from 1, where one response has several."""
    unrecorded: str = ""
    """Where the recording leaves the reply out, how to have it recorded."""


def read_message(message: Any, finish: Any = None, usage: dict[str, int] | None = None) -> Reply:
    """A finish reason that is not known to be a success is an error."""
    content = message.get("content") or message.get("parts") or []
    blocks = [{"text": block} if type(block) is str else block for block in _listed(content)]
    text = "".join(map(_text_of, blocks))
    calls = calls_in(message) or []
    refusals = (block.get("refusal") or "-" for block in blocks if block.get("type") == "refusal")
    if refusal := message.get("refusal") or next(refusals, None):
        return Reply(text, calls, usage or {}, "refusal", show(refusal, 200))
    problem = _PROBLEM_OF.get(finish.lower(), "error") if finish else None
    if problem is None:
        return Reply(text, calls, usage or {})
    detail = "the recording has no finish reason" if finish == UNFINISHED else f"finish reason {show(finish)}"
    return Reply(text, calls, usage or {}, problem, detail)


def read_stored(output: Any, finish: Any, usage: dict[str, int]) -> Reply:
    """An output as a tool stores it: text, a message, a list of calls, or the model's own JSON."""
    if is_message(output):
        return read_message(output, finish, usage)
    if isinstance(output, list) and output and all(map(is_message, output)):
        return read_message(merge_turns(output), finish, usage)
    if is_call(output) or (isinstance(output, list) and any(map(is_call, output))):
        return read_message({"content": _listed(output)}, finish, usage)
    if output is not None and not isinstance(output, str):
        output = to_json(output).decode()
    return read_message({"content": output or ""}, finish, usage)


def is_message(value: Any) -> bool:
    """Whether a value is the assistant's message, and not an answer that happens to have a `role`."""
    return (
        isinstance(value, dict)
        and value.get("role") in ASSISTANT
        and any(key in value for key in ("content", "parts", "tool_calls", "function_call", "refusal"))
    )


def merge_turns(turns: list[Any]) -> dict[str, Any]:
    """A conversation as one message: the assistant's last words, and its calls of every turn."""
    last: dict[str, Any] = {}
    calls: list[ToolCall] = []
    for turn in turns:
        if turn.get("role") in ASSISTANT:
            last = turn
            calls += calls_in(turn) or ()
        elif "role" not in turn and is_call(turn):
            calls.append(read_call(turn))
    return {**last, "tool_calls": calls}


def failure(error: Any, usage: dict[str, int] | None = None, text: str = "") -> Reply:
    """The reply to a request that ended in an error."""
    while isinstance(error, dict) and (inner := error.get("error") or error.get("message")):
        error = inner
    return Reply(text, [], usage or {}, "error", spell(error)[:300])


def tokens(counts: Any, inputs: str, outputs: str, total: str = "") -> dict[str, int]:
    """Usage under the common names, from the names that `counts` has for the three."""
    if not counts:
        return {}
    usage = {}
    if type(read := counts.get(inputs)) is int:
        usage["input_tokens"] = read
    if type(written := counts.get(outputs)) is int:
        usage["output_tokens"] = written
    if type(both := counts.get(total)) is int:
        usage["total_tokens"] = both
    elif len(usage) == 2:
        usage["total_tokens"] = read + written
    return usage


def choices(replies: list[Reply], cells: Any) -> list[Entry]:
    if len(replies) == 1:
        return [Entry(replies[0], cells)]
    entries = [Entry(reply, cells, choice=number) for number, reply in enumerate(replies, 1)]
    return entries or [Entry(failure("the response holds no reply"), cells)]


def either(value: Any, *names: str) -> Any:
    """The first of these keys that is set. SDKs spell keys in their own case, and write unset ones as null."""
    for name in names:
        if (found := value.get(name)) is not None:
            return found
    return None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text_of(block: Any) -> str:
    if block.get("thought") or block.get("type") not in _TEXT_TYPES:
        return ""
    if cited := block.get("citationsContent"):
        return "".join([_text_of(part) for part in cited.get("content") or ()])
    text: str = block.get("text") or (block.get("type") and block.get("content")) or ""
    return text
