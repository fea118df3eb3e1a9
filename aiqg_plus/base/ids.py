"""Ids that hold a masked value.

Results files store one as `****~DIGEST`, by which runs pair. Trying every phone number would undo a digest, so
reports show only its start, and the row's line to tell it from others: `****~3fa@17`.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

_DIGEST_BYTES = 8
_HINT = 3
DIGEST = re.compile(rf"~([0-9a-f]{{{2 * _DIGEST_BYTES}}})\b")
_STORED = re.compile(rf"\*.*{DIGEST.pattern}\Z", re.DOTALL)
_SHOWN = re.compile(rf"\*.*(~[0-9a-f]{{{_HINT}}}@\d+)\Z", re.DOTALL)


def id_digest(name: str) -> str:
    """What an id and its stored form have in common. Pair by it: an id may be masked in one run and not in another."""
    if "~" in name and (stored := _STORED.search(name)):
        return stored[1]
    digest: str = _hash()(name.encode(errors="replace"), digest_size=_DIGEST_BYTES).hexdigest()
    return digest


@cache
def _hash() -> Any:
    """Imported when first needed, and without an import statement's cost for every id."""
    from hashlib import blake2b

    return blake2b


def stored_id(name: str, hidden: str) -> str:
    """How to store the id `name`, which is `hidden` once masked."""
    return name if hidden == name or is_masked(name) else f"{hidden}~{id_digest(name)}"


def is_masked(stored: str) -> bool:
    return "~" in stored and bool(_STORED.search(stored))


def shown_id(stored: str, line: int) -> str:
    return stored.rpartition("~")[0] + _suffix(id_digest(stored), line) if is_masked(stored) else stored


def hint(digest: str) -> str:
    """So little that a great many other ids fit it too."""
    return f"~{digest[:_HINT]}"


def _suffix(digest: str, line: int) -> str:
    return f"{hint(digest)}@{line}"


class ChosenIds:
    """The values of `--id`, each of which may be an id as recorded, stored or shown."""

    def __init__(self, given: Iterable[str]) -> None:
        self._given: dict[str, list[str]] = {}
        for name in given:
            self._given.setdefault(id_digest(name), []).append(name)
            if shown := _SHOWN.search(name):
                self._given.setdefault(shown[1], []).append(name)

    def naming(self, output_id: str, line: int) -> list[str]:
        """Those that select this output."""
        digest = id_digest(output_id)
        return [*self._given.get(digest, ()), *self._given.get(_suffix(digest, line), ())]
