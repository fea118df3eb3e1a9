"""Messages, in any provider's spelling, as turns: who spoke, what was said, and each call with its result."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show
from aiqg_plus.base.row import ToolCall, Turn
from aiqg_plus.readers.json.parse import without_thinking
from aiqg_plus.readers.json.wrapping import answer_parts, has_channels
from aiqg_plus.readers.providers import calls
from aiqg_plus.readers.providers.frameworks import ROLES, chat_messages, framework_role
from aiqg_plus.readers.providers.keys import has, listed
from aiqg_plus.readers.providers.written_calls import written_calls

_TEXT_KINDS = ("", "text", "output_text", "input_text")
_UNSPOKEN = re.compile(r"reasoning|thinking|thought|compaction|refusal|list_?tools|tool_listing|^(?:step-start|image)$")
_STEP_ROLES = {"user_input": "user", "model_output": "assistant"}
_NAME_A_ROLE = "give each turn the role system, user, assistant or tool"
_BODY_KEYS = ("content", "parts", "function_call", "refusal", "audio", *calls.CALL_LISTS)
_PLAIN_KEYS = frozenset(("role", "content", "name", "id"))
_READ_KEYS = _PLAIN_KEYS | {
    *_BODY_KEYS,
    *("reasoning", "reasoning_content", "reasoning_details", "thinking", "thinking_blocks", "tool_plan"),
    *("annotations", "citations", "retrievalContext", "retrieval_context", "additional_kwargs", "response_metadata"),
    *("metadata", "usage", "usage_metadata", "tools"),
}


def role_of(message: Any) -> str | None:
    role = message.get("role") if isinstance(message, dict) else None
    return (ROLES.get(role) or ROLES.get(role.lower())) if type(role) is str else None


def is_turn(value: Any) -> bool:
    """Whether a value is a message of a conversation, and not a provider's whole response."""
    return (role_of(value) is not None and "stop_reason" not in value) or framework_role(value) is not None


def is_message(value: Any) -> bool:
    """Whether a value is the assistant's message, and not an answer that happens to have a `role`."""
    if role := role_of(value):
        return role == "assistant" and has(value, *_BODY_KEYS)
    return ROLES.get(framework_role(value) or "") == "assistant"


class Conversation:
    def __init__(self, messages: Iterable[Any] = ()) -> None:
        self.turns: list[Turn] = []
        self.calls: list[ToolCall] = []
        self.replies: list[dict[str, Any]] = []
        """The assistant's messages."""
        self._by_id: dict[str, ToolCall] = {}
        self._latest: deque[ToolCall] = deque()
        """The calls made since anyone else spoke, for results that name no id."""
        self.add(messages)

    def add(self, messages: Iterable[Any]) -> None:
        for message in messages:
            if (role := role_of(message)) is None:
                self._add_item(message)
            elif role == "assistant":
                self._add_reply(message)
            elif role != "reasoning":
                self._add_given(role, message)

    def _add_item(self, item: Any) -> None:
        """A framework's message, or a block that stands by itself, as in OpenAI's Responses."""
        if has(item, "role"):
            raise GateError(f"a turn has the unknown role {show(item['role'])}", _NAME_A_ROLE)
        if role := framework_role(item):
            self.add(chat_messages(item, role))
        elif not isinstance(item, dict) or not (calls.kind_of(item) or calls.is_call(item)):
            raise GateError(f"a turn has no role: {show(item)}", _NAME_A_ROLE)
        elif role := _STEP_ROLES.get(calls.kind_of(item)):
            self.add([{**item, "role": role}])
        elif result := calls.result_in(item):
            self._add_result(result)
        elif calls.is_call_block(item) and self.turns and self.turns[-1].role == "assistant":
            self.turns.append(self._add_call(item, self.turns.pop()))
        elif not _UNSPOKEN.search(calls.kind_of(item)):
            self._add_reply({"content": [item]})

    def _add_given(self, role: str, message: dict[str, Any]) -> None:
        content = message.get("content")
        if type(content) is str:
            if role == "tool":
                self._add_result(message)
            else:
                self.turns.append(Turn(role, content))
        else:
            self._add_given_blocks(role, message, listed(content or message.get("parts")))

    def _add_given_blocks(self, role: str, message: dict[str, Any], blocks: list[Any]) -> None:
        """Results may come as blocks, in a message of the tool or of the user."""
        said = []
        has_results = False
        for block in blocks:
            if not isinstance(block, dict):
                said.append(str(block))
            elif "tool_call_id" not in message and (result := calls.result_in(block)):
                self._add_result(result)
                has_results = True
            elif role != "tool":
                said.append(_text_of(block))
        if role == "tool" and not has_results:
            self._add_result(message)
        elif role != "tool" and (any(said) or not has_results):
            self.turns.append(Turn(role, "\n".join(filter(None, said))))

    def _add_reply(self, message: dict[str, Any]) -> None:
        self.replies.append(message)
        turn, text = Turn("assistant", ""), message.get("content") or message.get("parts") or ""
        as_blocks: set[str] = set()
        if type(text) is not str:
            turn, text = self._add_blocks(listed(text), turn, as_blocks)
        if not message.keys() <= _PLAIN_KEYS:
            turn = self._add_fields(message, turn, as_blocks)
            text = text or (message.get("audio") or {}).get("transcript")
        if text:
            turn.text = _less_reasoning(text)
            for call in written_calls(text if turn.text is not text and has_channels(text) else turn.text):
                self._keep(call, turn)
        self.turns.append(turn)

    def _add_blocks(self, blocks: list[Any], turn: Turn, call_ids: set[str]) -> tuple[Turn, str]:
        """The turn in which the message ends, and all its text."""
        said = []
        for block in blocks:
            if text := block if type(block) is str else _text_of(block):
                said.append(text)
            elif not block:
                continue
            elif calls.is_call_block(block):
                turn = self._add_call(block, turn)
                call_ids.update(filter(None, [calls.id_of(block)]))
            elif result := calls.result_in(block):
                # A tool that the provider ran answers in the middle of the message.
                turn = self._after(turn)
                self._add_result(result)
            elif _is_unread(block):
                turn.unread.append(block)
        return turn, "".join(said)

    def _add_fields(self, message: dict[str, Any], turn: Turn, as_blocks: set[str]) -> Turn:
        """The calls that a message lists, less those that its blocks have made already."""
        for key, value in message.items():
            if key in _PLAIN_KEYS or not value:
                continue
            if key in calls.CALL_LISTS or (key == "function_call" and any(value.values())):
                for call in listed(value):
                    if not as_blocks or calls.id_of(call) not in as_blocks:
                        turn = self._add_call(call, turn)
            elif key not in _READ_KEYS:
                turn.unread.append({key: value})
        return turn

    def _add_call(self, value: Any, turn: Turn) -> Turn:
        call, name = calls.read_call(value), calls.id_of(value)
        if name in self._by_id and has(value, "approval_request_id"):
            self._add_result(value)  # The call was counted when it asked for approval.
            return turn
        self._keep(call, turn, name)
        if call.result is not None:
            turn = self._after(turn)
            self.turns.append(Turn("tool", call.result))
        return turn

    def _keep(self, call: ToolCall, turn: Turn, call_id: str = "") -> None:
        if not turn.calls and not (self.turns and self.turns[-1].role == "assistant"):
            self._latest.clear()
        call.turn = len(self.turns)
        turn.calls.append(call)
        self.calls.append(call)
        self._latest.append(call)
        # Some servers give one id to several calls.
        if call_id and (call_id not in self._by_id or self._by_id[call_id].turn < call.turn):
            self._by_id[call_id] = call

    def _after(self, turn: Turn) -> Turn:
        """End a turn that has made calls, and give the one in which its message goes on."""
        if not turn.calls:
            return turn
        self.turns.append(turn)
        return Turn("assistant", "")

    def _add_result(self, result: dict[str, Any]) -> None:
        text, failed = calls.result_of(result)
        turn = Turn("tool", text)
        self.turns.append(turn)
        call = self._by_id.pop(calls.id_of(result), None)
        if call is None or call.result is not None:
            call = self._unanswered(calls.name_of(result))
        if call:
            call.result, call.failed = text, failed
        else:
            # The recording has lost the call, but its result still tells which tool ran.
            turn.unread.append(calls.name_of(result))

    def _unanswered(self, name: str) -> ToolCall | None:
        while self._latest and self._latest[0].result is not None:
            self._latest.popleft()
        return next((call for call in self._latest if call.result is None and name in ("", call.name)), None)


def _text_of(block: dict[str, Any]) -> str:
    kind = calls.kind_of(block)
    if block.get("thought") or kind not in _TEXT_KINDS:
        return ""
    if cited := block.get("citationsContent"):
        return "".join(map(_text_of, cited.get("content") or ()))
    text: str = block.get("text") or (kind and block.get("content")) or ""
    return text


def _is_unread(block: dict[str, Any]) -> bool:
    return not (block.get("thought") or "reasoningContent" in block or _UNSPOKEN.search(calls.kind_of(block)))


def _less_reasoning(text: str) -> str:
    """A reply less the reasoning that leads it. Tags further on are part of the reply."""
    parts = answer_parts(text)
    if parts == [(0, len(text))]:
        return text
    if has_channels(text):
        return without_thinking(text)
    start = next((start for start, end in parts if text[start:end].strip()), len(text))
    return text[start:].lstrip() if start else text
