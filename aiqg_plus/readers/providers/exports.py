"""What promptfoo, Langfuse and LiteLLM export."""

import re
from typing import Any

from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.providers.keys import either, has
from aiqg_plus.readers.providers.messages import (
    FINISH_KEYS,
    Entry,
    after_request,
    decoded,
    failure,
    read_message,
    read_stored,
)
from aiqg_plus.readers.providers.usage import tokens

_PROVIDER_ERROR = 2
_LABELS = ("Thinking: ", "Reasoning: ", "Redacted Thinking: ")
_SIGNATURE = re.compile(r"(?:\A|\n)Signature: \S*\n\n")


def promptfoo_row(row: Any) -> list[Entry]:
    response = row.get("response") or {}
    usage = tokens(response.get("tokenUsage"))
    output = response.get("output")
    # A row's own `error` is also set by a failed assertion, whose output is sound.
    if response.get("error") or (output is None and row.get("error")) or row.get("failureReason") == _PROVIDER_ERROR:
        return [Entry(failure(response.get("error") or row.get("error") or "promptfoo reports an error", usage), row)]
    if response.get("isRefusal"):
        return [Entry(read_message({"refusal": output or "-"}, None, usage), row)]
    raw = embedded(response.get("raw"))
    raw = raw if has(raw, "object") and raw["object"] == "response" else {}
    finish = (
        response.get("finishReason")
        or either(response.get("metadata") or {}, *FINISH_KEYS)
        or (raw.get("incomplete_details") or {}).get("reason")
        or raw.get("status")
    )
    if isinstance(output, str):
        output = _after_reasoning(output, raw)
    unrecorded = "run promptfoo without stripping the outputs" if output is None else ""
    return [Entry(read_stored(output, finish, usage), row, unrecorded=unrecorded)]


def _after_reasoning(output: str, raw: Any) -> Any:
    """promptfoo labels the reasoning's start. Only a signature or the raw response tells its end for sure."""
    if raw.get("output") and (output.startswith(_LABELS) or any(item["type"] != "message" for item in raw["output"])):
        return raw["output"]
    if not output.startswith((*_LABELS, "<thinking>", "<think>")):
        return output
    if signed := _SIGNATURE.search(output):
        return output[signed.end() :]
    if output.startswith("<"):
        return output
    gap = "\n\n" if "\n\n" in output or not output.startswith("Reasoning") else "\n"
    last = output.rpartition(gap)[2]
    is_json = embedded(last) is not last and '_use"' not in last
    return last if is_json else output.partition(gap)[2]


def langfuse_observation(row: Any) -> list[Entry]:
    if row["type"] != "GENERATION":
        return []
    usage = tokens(embedded(either(row, "usage_details", "usageDetails", "usage")))
    name, output = str(row.get("id") or ""), row.get("output")
    if row.get("level") == "ERROR":
        return [Entry(failure(either(row, "status_message", "statusMessage") or "level ERROR", usage), row, name)]
    metadata = embedded(row.get("metadata"))
    reply = read_stored(decoded(output), either(metadata, *FINISH_KEYS) if type(metadata) is dict else None, usage)
    unrecorded = "export the observations with their input and output" if output in (None, "") else ""
    return [Entry(after_request(reply, row.get("input")), row, name, unrecorded=unrecorded)]
