"""Finding calls where no provider has marked them: anywhere in an output's JSON."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.row import Reply, ToolCall, Turn
from aiqg_plus.readers.json.parse import parse_json, unwrap_json
from aiqg_plus.readers.providers import read_response
from aiqg_plus.readers.providers.calls import CALL_LISTS, is_bare_call, is_call, read_call
from aiqg_plus.readers.providers.conversation import Conversation, is_message, is_turn
from aiqg_plus.readers.providers.keys import first, has, listed
from aiqg_plus.readers.providers.messages import MISSHAPEN
from aiqg_plus.readers.providers.written_calls import written_calls

# These offer tools or say which were expected, and call none.
_NOT_CALLED = re.compile(
    r"(?:available_?|allowed_?|expected_?)?(?:tools|functions)|tool_?(?:choice|config)", re.IGNORECASE
)
_LOOKS_LIKE_A_CALL = re.compile(
    r"""["'](?:tool_?[cC]alls|function_call|arguments)["']\s*+:"""
    r"""|\{\s*+["'](?:name|tool|tool_name)["']\s*+:\s*+["'][\w.-]++["']\s*+,\s*+["'](?:parameters|args|input)["']"""
)


def search_json(value: Any) -> Reply:
    """The calls at any depth of a JSON value, in order, with the turns of any conversation in it."""
    # A response may list one call in several places, and only its reader knows which.
    if isinstance(value, dict) and not has(value, "messages", "role"):
        with suppress(GateError):
            entries = read_response(value)
            if len(entries) == 1 and entries[0].reply.tool_calls:
                return entries[0].reply
    turns: list[Turn] = []
    rest = _search(value, turns)
    return _of_turns([*turns, Turn("assistant", "", unread=[rest])])


def search_text(text: str, unwrap: bool) -> Reply:
    """The calls that a text writes in a model's own notation, or else as JSON."""
    made = written_calls(text)
    return with_json_calls(Reply(text, made, turns=[Turn("assistant", text, made)]), unwrap)


def with_json_calls(reply: Reply, unwrap: bool) -> Reply:
    """The reply, with the calls added that stand as JSON in the assistant's text or under keys of the user's own."""
    last = next((turn for turn in reversed(reply.turns) if turn.role == "assistant"), None)
    turns: list[Turn] = []
    has_more = False
    for turn in reply.turns:
        turn = replace(turn, text=reply.text) if turn is last else turn
        may_have_json = turn.role == "assistant" and (turn.unread or "{" in turn.text or "[" in turn.text)
        if may_have_json and (found := _inside(turn, unwrap)):
            has_more = True
            turns += found
        else:
            turns.append(turn)
    return _of_turns(turns) if has_more else replace(reply, turns=turns)


def _inside(turn: Turn, unwrap: bool) -> list[Turn]:
    """The turns that an assistant's turn comes to once its JSON is searched; none where it has no JSON."""
    text, turns = turn.text, list[Turn]()
    unread = _search(turn.unread, turns) if turn.unread else []
    is_call_like = "{" in text and _LOOKS_LIKE_A_CALL.search(text)
    if not turn.calls and (is_call_like or unwrap or text.lstrip().startswith(("{", "["))):
        try:
            turns += search_json((unwrap_json if unwrap else parse_json)(text)).turns
            text = text if unwrap and len(turns) == 1 else ""
        except UnreadableOutput as fault:
            # Prose makes no call, but a call that is cut off or wrapped in prose is not thereby absent.
            problem = fault.problem + (f" ({fault.remedy})" if fault.remedy else "")
            turns += [Turn("assistant", "", [ToolCall("", None, problem)])] if is_call_like else []
    return [*turns, Turn("assistant", text, turn.calls, listed(unread))] if turns else []


def _of_turns(turns: list[Turn]) -> Reply:
    made = [replace(call, turn=index) for index, turn in enumerate(turns) for call in turn.calls]
    return Reply("", made, turns=turns)


def _search(value: Any, turns: list[Turn]) -> Any:
    """Add the value's calls and conversations to the turns, and give what is left of it."""
    if found := _turns_in(value):
        turns += found
        return None
    if isinstance(value, list):
        return [_search(item, turns) for item in value]
    if not isinstance(value, dict):
        return value
    rest = {}
    for key, item in value.items():
        if key in CALL_LISTS:
            turns.append(Turn("assistant", "", list(map(read_call, listed(item)))))
        elif not _NOT_CALLED.fullmatch(key) or (
            key in ("tools", "functions") and has(first(item), "arguments", "args")
        ):
            rest[key] = _search(item, turns)
    return rest


def _turns_in(value: Any) -> list[Turn]:
    """The turns of a value that is itself a conversation, a message or calls."""
    if isinstance(value, str):
        made = written_calls(value)
        return [Turn("assistant", "", made)] if made else []
    if is_message(value) or (is_turn(first(value)) and has(value[0], "content", "parts", "kwargs", "data")):
        with suppress(GateError, *MISSHAPEN):
            turns = Conversation(listed(value)).turns
            return [each for turn in turns for each in (turn.role == "assistant" and _inside(turn, False)) or [turn]]
    if isinstance(value, dict) and (is_call(value) or is_bare_call(value)):
        return [Turn("assistant", "", [read_call(value)])]
    return []
