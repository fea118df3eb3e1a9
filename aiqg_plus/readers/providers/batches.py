"""Rows that wrap a provider's response: batch results, and logs of requests."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers.apis import turns_of
from aiqg_plus.readers.providers.keys import either
from aiqg_plus.readers.providers.messages import Entry, after_request, failure, read_turns

ResponseReader = Callable[[Any], list[Entry]]

REPLY_KEYS = ("response", "completion", "output", "reply", "answer")
_REDACTED = "redacted-by-litellm"


def batch_row(row: Any, read: ResponseReader) -> list[Entry]:
    """OpenAI's line has a `response` with a body, Anthropic's a `result`, Bedrock's and Gemini's the body itself."""
    response, result = embedded(either(row, "response", "modelOutput")) or {}, row.get("result")
    body = result.get("message") if result else embedded(response.get("body")) if "custom_id" in row else response
    if result and result["type"] != "succeeded":
        entries = [Entry(failure(result.get("error") or f"the request was {result['type']}"), row)]
    elif row.get("error") or response.get("status_code", 200) not in (200, "200") or not body:
        error = row.get("error") or body or row.get("status") or f"status {response.get('status_code')}"
        entries = [Entry(failure(error), row)]
    else:
        entries = read(body)
    return [replace(entry, cells=row, id=str(either(row, "custom_id", "recordId", "key") or "")) for entry in entries]


def litellm_row(row: Any, read: ResponseReader) -> list[Entry]:
    """Each model call has a row of its own, so the assistant's turns in `messages` are judged in theirs."""
    response, name = embedded(row.get("response")), str(either(row, "request_id", "id") or "")
    if row.get("status") == "failure" or row.get("error_str"):
        return [Entry(failure(row.get("error_str") or row.get("error_information") or "status failure"), row, name)]
    if "embedding" in str(row.get("call_type")):
        return []
    entries = read(response) if response and response != {"text": _REDACTED} else []
    if not entries or entries[0].reply.text == _REDACTED:
        return [Entry(Reply(""), row, name, unrecorded="let LiteLLM log messages and responses")]
    return [Entry(after_request(each.reply, row.get("messages")), row, name, each.choice) for each in entries]


def request_row(row: Any, replies: list[Reply]) -> list[Entry]:
    """A conversation, and beside it the reply that goes on from it."""
    before = read_turns([*turns_of(row), {"role": "assistant", "content": ""}])
    turns = before.turns[:-1]
    entries = []
    for number, reply in enumerate(replies, 1):
        last = turns[-1]
        said = (last.role, last.text, [call.name for call in last.calls])
        if said == ("assistant", reply.text, [call.name for call in reply.tool_calls]):
            whole = replace(reply, turns=turns, tool_calls=before.tool_calls)
        else:
            for call in reply.tool_calls:
                call.turn += len(turns)
            whole = replace(reply, turns=turns + reply.turns, tool_calls=before.tool_calls + reply.tool_calls)
        entries.append(Entry(whole, row, choice=number if len(replies) > 1 else 0))
    return entries
