"""The messages of LangChain, Pydantic AI and ShareGPT as chat messages, which have a `role`."""

from typing import Any

from aiqg_plus.readers.providers.keys import either, first, has

ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human", "customer"), "user"),
    **dict.fromkeys(("assistant", "model", "ai", "agent", "bot", "chatbot", "gpt"), "assistant"),
    **dict.fromkeys(("tool", "function", "ipython", "observation", "environment"), "tool"),
    **dict.fromkeys(("thinking", "reasoning"), "reasoning"),
}
_LANGCHAIN_TYPES = ("system", "human", "ai", "tool", "function", "AIMessageChunk")
_FINISHES = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status")
_REQUEST_PARTS = {"user-prompt": "user", "tool-return": "tool", "retry-prompt": "tool"}


def chat_messages(value: Any) -> list[dict[str, Any]] | None:
    """A framework's message as chat messages. None for any other value."""
    if not isinstance(value, dict):
        return None
    if value.get("kind") in ("request", "response") and isinstance(value.get("parts"), list):
        return _pydantic_ai(value) if not value["parts"] or "part_kind" in first(value["parts"]) else None
    if value.get("lc") == 1 and has(value.get("kwargs"), "content"):
        kind = str(value["id"][-1]).removesuffix("Chunk").removesuffix("Message").lower()
        return [_langchain(kind, value["kwargs"])]
    if value.get("type") in _LANGCHAIN_TYPES and has(fields := value.get("data") or value, "content"):
        return [_langchain(value["type"].removesuffix("MessageChunk"), fields)]
    if "value" in value and value.get("from") in ("system", "human", "gpt"):
        return [{"role": value["from"], "content": value["value"]}]
    return None


def _langchain(role: str, fields: dict[str, Any]) -> dict[str, Any]:
    provider, metadata = fields.get("additional_kwargs") or {}, fields.get("response_metadata") or {}
    message = {"role": role, **fields, "usage": fields.get("usage_metadata"), "refusal": provider.get("refusal")}
    message["finish_reason"] = (metadata.get("incomplete_details") or {}).get("reason") or either(metadata, *_FINISHES)
    # The provider's own spelling repeats the calls that LangChain has parsed, but not those of hosted tools.
    if not (fields.get("tool_calls") or fields.get("invalid_tool_calls")):
        message |= {key: provider.get(key) for key in ("tool_calls", "function_call")}
    return message | {"executed_tools": provider.get("tool_outputs")}


def _pydantic_ai(message: dict[str, Any]) -> list[dict[str, Any]]:
    if message["kind"] == "response":
        finish = message.get("finish_reason") or (
            "incomplete" if message.get("state", "complete") != "complete" else None
        )
        return [
            {"role": "assistant", "parts": message["parts"], "usage": message.get("usage"), "finish_reason": finish}
        ]
    turns = [{"role": "system", "content": message["instructions"]}] if message.get("instructions") else []
    for part in message["parts"]:
        role = _REQUEST_PARTS.get(part["part_kind"], "system")
        if role == "tool" and part.get("tool_name"):
            turns.append({**part, "role": role})
        elif role == "user" or isinstance(part.get("content"), str):
            turns.append({"role": "user" if role == "user" else "system", "content": part["content"]})
    return turns
