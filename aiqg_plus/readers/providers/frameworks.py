"""The messages of LangChain, Pydantic AI and ShareGPT as chat messages, which have a `role`."""

from typing import Any

from aiqg_plus.readers.providers.keys import either, has, listed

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


def framework_role(value: Any) -> str | None:
    """Who wrote a framework's message, in that framework's word. None for any other value."""
    if not isinstance(value, dict):
        return None
    if _is_pydantic_ai(value):
        return "assistant" if value["kind"] == "response" else "user"
    if value.get("lc") == 1 and has(value.get("kwargs"), "content") and value.get("id"):
        return str(listed(value["id"])[-1]).removesuffix("Chunk").removesuffix("Message").lower()
    if value.get("type") in _LANGCHAIN_TYPES and has(value.get("data") or value, "content"):
        return str(value["type"]).removesuffix("MessageChunk").lower()
    return value["from"] if "value" in value and value.get("from") in ("system", "human", "gpt") else None


def chat_messages(message: dict[str, Any], role: str) -> list[dict[str, Any]]:
    if _is_pydantic_ai(message):
        return _pydantic_ai(message)
    if "from" in message:
        return [{"role": role, "content": message["value"]}]
    return [_langchain(role, either(message, "kwargs", "data") or message)]


def _is_pydantic_ai(value: dict[str, Any]) -> bool:
    is_so = value.get("kind") in ("request", "response") and isinstance(value.get("parts"), list)
    return is_so and all(has(part, "part_kind") for part in value["parts"])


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
