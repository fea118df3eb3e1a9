"""What the formats share: a conversation and a finish reason become a `Reply`."""

from collections.abc import Iterable
from typing import Any

from jiter import to_json
from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show, spell
from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers.calls import is_call, kind_of
from aiqg_plus.readers.providers.conversation import Conversation, is_message, role_of
from aiqg_plus.readers.providers.keys import either, listed
from aiqg_plus.readers.providers.usage import Usage, added, tokens

_FINISHES = {
    None: "stop end_turn stop_sequence tool_calls tool_call tool_use function_call completed complete eos eos_token "
    "finish finished stop_criteria_met requires_action",
    "truncated": "length max_tokens max_output_tokens model_length model_context_window_exceeded pause_turn "
    "incomplete in_progress queued unfinished budget_exceeded",
    "refusal": "refusal",
    "blocked": "content_filter content_filtered guardrail_intervened safety recitation blocklist prohibited_content "
    "spii image_safety image_prohibited_content image_recitation",
}
_PROBLEM_OF = {reason: problem for problem, reasons in _FINISHES.items() for reason in reasons.split()}

FINISH_KEYS = ("finish_reason", "finishReason", "stop_reason", "stopReason")
UNFINISHED = "unfinished"
"""The finish reason of a reply whose recording stops before the provider gave one."""
MISSHAPEN = (AttributeError, IndexError, KeyError, TypeError, ValueError)
"""What reading raises where a response has the marks of a format, but not its shape."""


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


def read_turns(messages: Iterable[Any], finish: Any = None, usage: Usage | None = None) -> Reply:
    """What the assistant said last, and its calls of every turn. `finish` and `usage` default to the messages' own."""
    conversation = Conversation(messages)
    if not conversation.replies:
        return failure("the conversation has no message of the assistant", usage)
    last = conversation.replies[-1]
    text = next(turn.text for turn in reversed(conversation.turns) if turn.role == "assistant")
    usage = usage or added(tokens(each["usage"]) for each in conversation.replies if type(each.get("usage")) is dict)
    problem, detail = _problem(last, finish or either(last, *FINISH_KEYS) or _item_status(last))
    return Reply(text, conversation.calls, usage, problem, detail, conversation.turns)


def read_message(message: Any, finish: Any = None, usage: Usage | None = None) -> Reply:
    return read_turns(
        [message if message.get("role") == "assistant" else {**message, "role": "assistant"}], finish, usage
    )


def read_items(items: list[Any], finish: Any, usage: Usage) -> Reply:
    """The output of OpenAI's Responses, or of Gemini's Interactions: blocks and messages that are one reply."""
    earlier, blocks = [], []
    for item in items:
        if item.get("phase") == "commentary" or kind_of(item) == "user_input":
            earlier.append({"role": "assistant", **item} if "phase" in item else item)
        elif kind_of(item) in ("message", "model_output") or is_message(item):
            blocks += listed(item.get("content"))
            finish = finish or _item_status(item)
        else:
            blocks.append(item)
    return read_turns([*earlier, {"role": "assistant", "content": blocks}], finish, usage)


def read_stored(output: Any, finish: Any, usage: Usage) -> Reply:
    """An output as a tool stores it: text, messages, calls, or the model's own JSON."""
    items = listed(output)
    if any(map(is_message, items)) and all(map(role_of, items)):
        return read_turns(items, finish, usage)
    if any(map(is_item, items)):
        return read_items(items, finish, usage)
    if is_message(output):
        return read_turns(items, finish, usage)
    if output is not None and not isinstance(output, str):
        output = to_json(output).decode()
    return read_message({"content": output or ""}, finish, usage)


def is_item(value: Any) -> bool:
    """Whether a value is a piece of a provider's reply, rather than the model's own JSON."""
    if not isinstance(value, dict):
        return False
    kind = kind_of(value)
    is_reasoning = (kind == "reasoning" and "summary" in value) or (kind == "thinking" and "signature" in value)
    return is_reasoning or is_call(value) or (kind == "message" and is_message(value))


def decoded(output: Any) -> Any:
    """The messages or calls that a string encodes. The model's own JSON stays as it was written."""
    value = embedded(output)
    return value if any(is_message(item) or is_item(item) for item in listed(value)) else output


def after_request(reply: Reply, request: Any) -> Reply:
    """The reply, led by what its request gave the model. The assistant's turns there are not this reply's."""
    request = embedded(request)
    try:
        history = Conversation(listed(request.get("messages") if isinstance(request, dict) else request))
    except (GateError, *MISSHAPEN):
        # Such as a bare prompt. Less context can fail an output, but never pass one.
        return reply
    given = [turn for turn in history.turns if turn.role != "assistant"]
    for call in reply.tool_calls:
        call.turn += len(given)
    return replace(reply, turns=[*given, *reply.turns])


def failure(error: Any, usage: Usage | None = None, text: str = "") -> Reply:
    """The reply to a request that ended in an error."""
    while isinstance(error, dict) and (inner := either(error, "error", "message", "Message", "errorMessage")):
        error = inner
    return Reply(text, [], usage or {}, "error", spell(error)[:300])


def unless_failed(reply: Reply, error: Any) -> Reply:
    return failure(error, reply.usage, reply.text) if error else reply


def choices(replies: list[Reply], cells: Any, name: str = "") -> list[Entry]:
    if len(replies) == 1:
        return [Entry(replies[0], cells, name)]
    entries = [Entry(reply, cells, name, number) for number, reply in enumerate(replies, 1)]
    return entries or [Entry(failure("the response holds no reply"), cells, name)]


def _item_status(message: dict[str, Any]) -> Any:
    return message["status"] if message.get("status") in ("incomplete", "in_progress") else None


def _problem(message: dict[str, Any], finish: Any) -> tuple[str | None, str]:
    """A finish reason that is not known to be a success is an error."""
    blocks = [block for block in listed(message.get("content")) if type(block) is dict]
    refusals = (
        block.get("refusal") or "-" for block in blocks if block.get("type") == "refusal" or block.get("refusal")
    )
    if refusal := message.get("refusal") or next(refusals, None):
        return "refusal", show(refusal, 200)
    problem = _PROBLEM_OF.get(finish.lower().replace("-", "_"), "error") if finish else None
    if problem is None:
        return None, ""
    return problem, "the recording has no finish reason" if finish == UNFINISHED else f"finish reason {show(finish)}"
