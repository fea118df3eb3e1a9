"""Ids that hold a masked value. Reports show them as `****~DIGEST`, which still tells one from another."""

import re
from functools import cache
from typing import Any

_DIGEST_BYTES = 8
_MASKED = re.compile(rf"\*.*~([0-9a-f]{{{2 * _DIGEST_BYTES}}})\Z", re.DOTALL)


def id_key(name: str) -> str:
    """What an id and its masked form have in common. Pair by it: an id may be masked in one run and not in another."""
    if "~" in name and (masked := _MASKED.search(name)):
        return masked[1]
    key: str = _hash()(name.encode(errors="replace"), digest_size=_DIGEST_BYTES).hexdigest()
    return key


@cache
def _hash() -> Any:
    """Imported when first needed, and without an import statement's cost for every id."""
    from hashlib import blake2b

    return blake2b


def masked_id(name: str, hidden: str) -> str:
    """How to show the id `name`, which is `hidden` once masked."""
    return name if hidden == name or _MASKED.search(name) else f"{hidden}~{id_key(name)}"
