"""What every producer and judge has in common: messages go in, and an answer comes out."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.row import Reply
from aiqg_plus.readers.json.parse import strict
from aiqg_plus.readers.providers import is_response, read_response

Messages = list[dict[str, Any]]


class ChatAnswer(Struct):
    output: Any
    """A text, any other JSON, or a provider's response."""
    seconds: float


Chat = Callable[[Messages], ChatAnswer]


def reply_in(output: Any) -> Reply | None:
    """What a provider's response or an assistant's message holds; None for an output that is neither."""
    if isinstance(output, str) or not is_response(output):
        return None
    entries = read_response(output)
    if len(entries) != 1:
        raise GateError(f"the response holds {len(entries)} replies", "ask for one, and set runs for more")
    return entries[0].reply


def storable(value: Any, default: Callable[[Any], Any] | None = None) -> Any:
    """A value as a log can hold it: half an emoji becomes `?`. Raises for what is not JSON."""
    return strict(json.dumps(value, default=default, allow_nan=False, ensure_ascii=False).encode(errors="replace"))


def fingerprint(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]
