"""Messages, in any provider's spelling, as turns: who spoke, what was said, and each call with its result."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show
from aiqg_plus.base.row import ToolCall, Turn
from aiqg_plus.readers.json.wrapping import answer_parts
from aiqg_plus.readers.providers import calls
from aiqg_plus.readers.providers.frameworks import ROLES, chat_messages
from aiqg_plus.readers.providers.keys import either, has, listed
from aiqg_plus.readers.providers.written_calls import written_calls

_TEXT_KINDS = ("", "text", "output_text", "input_text")
_UNSPOKEN = re.compile(r"reasoning|thinking|thought|compaction|refusal|list_?tools|tool_listing|^(?:step-start|image)$")
_STEP_ROLES = {"user_input": "user", "model_output": "assistant"}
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
    return ROLES.get(role.lower()) if type(role) is str else None


def is_turn(value: Any) -> bool:
    """Whether a value is a message of a conversation, and not a provider's whole response."""
    return (role_of(value) is not None and "stop_reason" not in value) or chat_messages(value) is not None


def is_message(value: Any) -> bool:
    """Whether a value is the assistant's message, and not an answer that happens to have a `role`."""
    message = (chat_messages(value) or [value])[0]
    return role_of(message) == "assistant" and has(message, *_BODY_KEYS)


class Conversation:
    def __init__(self, messages: Iterable[Any] = ()) -> None:
        self.turns: list[Turn] = []
        self.calls: list[ToolCall] = []
        self.replies: list[dict[str, Any]] = []
        """The assistant's messages."""
        self._waiting: dict[str, deque[ToolCall]] = defaultdict(deque)
        """Calls without a result yet, by id, by name, and all under the empty key."""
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
        if (messages := chat_messages(item)) is not None:
            self.add(messages)
        elif not isinstance(item, dict) or "role" in item or not (calls.kind_of(item) or calls.is_call(item)):
            problem = (
                f"has the unknown role {show(item['role'])}" if has(item, "role") else f"has no role: {show(item)}"
            )
            raise GateError(f"a turn of the conversation {problem}", "name it system, user, assistant or tool")
        elif role := _STEP_ROLES.get(calls.kind_of(item)):
            self.add([{**item, "role": role}])
        elif result := calls.result_in(item):
            self._add_result(result)
        elif calls.is_call_block(item) and self.turns and self.turns[-1].role == "assistant":
            self.turns.append(self._add_call(item, self.turns.pop()))
        elif not _UNSPOKEN.search(calls.kind_of(item)):
            self._add_reply({"content": [item]})

    def _add_given(self, role: str, message: dict[str, Any]) -> None:
        content = either(message, "content", "parts")
        said = [content] if type(content) is str else []
        has_results = False
        for block in () if said else listed(content):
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
        turn, said = Turn("assistant", ""), []
        content = message.get("content") or message.get("parts")
        as_blocks: set[str] = set()
        for block in listed(content):
            if type(block) is str:
                said.append(block)
            elif calls.is_call_block(block):
                turn = self._add_call(block, turn)
                as_blocks.add(calls.id_of(block))
            elif result := calls.result_in(block):
                # A tool that the provider ran answers in the middle of the message.
                turn = self._after(turn)
                self._add_result(result)
            elif text := _text_of(block):
                said.append(text)
            elif _is_unread(block):
                turn.unread.append(block)
        if not message.keys() <= _PLAIN_KEYS:
            turn = self._add_fields(message, turn, as_blocks - {""})
            said = said or listed((message.get("audio") or {}).get("transcript"))
        whole = "".join(said)
        turn.text, reasoning = _less_reasoning(whole)
        # gpt-oss makes its calls before the answer, in a channel of their own.
        for call in written_calls(whole if "to=" in reasoning else turn.text) if whole else ():
            self._keep(call, turn)
        self.turns.append(turn)

    def _add_fields(self, message: dict[str, Any], turn: Turn, as_blocks: set[str]) -> Turn:
        """The calls that a message lists, less those that its blocks have made already."""
        for key, value in message.items():
            if not value:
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
        if has(value, "approval_request_id") and self._waiting.get(name):
            self._add_result(value)  # The call was counted when it asked for approval.
            return turn
        self._keep(call, turn, name)
        if call.result is not None:
            turn = self._after(turn)
            self.turns.append(Turn("tool", call.result))
        return turn

    def _keep(self, call: ToolCall, turn: Turn, call_id: str = "") -> None:
        call.turn = len(self.turns)
        turn.calls.append(call)
        self.calls.append(call)
        for key in (call_id, call.name, "") if call_id else (call.name, ""):
            waiting = self._waiting[key]
            # A call that the model went past without an answer must not take a later one's.
            while waiting and self._is_passed(waiting[0]):
                waiting.popleft()
            waiting.append(call)

    def _is_passed(self, call: ToolCall) -> bool:
        return call.result is not None or (call.turn < len(self.turns) and self.turns[-1].role != "assistant")

    def _after(self, turn: Turn) -> Turn:
        """End a turn that has made calls, and give the one in which its message goes on."""
        if not turn.calls:
            return turn
        self.turns.append(turn)
        return Turn("assistant", "")

    def _add_result(self, result: dict[str, Any]) -> None:
        text, failed = calls.result_of(result)
        self.turns.append(Turn("tool", text))
        waiting = self._waiting.get(calls.id_of(result) or "-") or self._waiting.get(calls.name_of(result))
        while waiting:
            if (call := waiting.popleft()).result is None:
                call.result, call.failed = text, failed
                return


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


def _less_reasoning(text: str) -> tuple[str, str]:
    """A reply less the reasoning that leads it, and that reasoning. Tags further on are part of the reply."""
    parts = answer_parts(text)
    if parts == [(0, len(text))]:
        return text, ""
    start = next((start for start, end in parts if text[start:end].strip()), len(text))
    return (text[start:].lstrip(), text[:start]) if start else (text, "")
