"""Hiding what a case says may not appear, such as a leaked email address, in everything that is reported."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

Finder = Callable[[str], Iterable[str]]
"""Gives the secrets in a text."""

_SHORTEST_PIECE = 3
_FEW = 50


class Mask:
    """Replaces secrets by as many asterisks, so that spans still fit: those in the text itself, and those in `context`.

    A message may quote a secret cut short or escaped, which only its context can tell.
    """

    def __init__(self, finders: Sequence[Finder], context: Iterable[str] = ()) -> None:
        self._finders = finders
        self._masked: dict[str, str] = {}
        self._known = {secret for text in context for secret in self._find(text)} if finders else set()
        self._known |= {json.dumps(secret)[1:-1] for secret in self._known}
        self._by_start: dict[str, list[str]] = {}
        for secret in self._known:
            self._by_start.setdefault(secret[:_SHORTEST_PIECE], []).append(secret)

    def text(self, text: str) -> str:
        if not self._finders or not text:
            return text
        if text not in self._masked:
            self._masked[text] = self._hide(text)
        return self._masked[text]

    def json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.json(key): self.json(item) for key, item in value.items()}
        return [self.json(item) for item in value] if isinstance(value, list | tuple) else value

    def _find(self, text: str) -> set[str]:
        return {secret for find in self._finders for secret in find(text) if secret}

    def _hide(self, text: str) -> str:
        secrets = self._find(text) | self._suspects(text)
        # A secret's start before an ellipsis.
        cut = text.find("…")
        while cut >= 0:
            for start in range(max(0, cut - 120), cut - _SHORTEST_PIECE + 1):
                candidates = self._by_start.get(text[start : start + _SHORTEST_PIECE], ())
                if any(secret.startswith(text[start:cut]) for secret in candidates):
                    text = text[:start] + "*" * (cut - start) + text[cut:]
                    break
            cut = text.find("…", cut + 1)
        for secret in sorted(secrets, key=lambda secret: (-len(secret), secret)):
            text = text.replace(secret, "*" * len(secret))
        return text

    def _suspects(self, text: str) -> set[str]:
        """The known secrets that may be in the text, without trying each of very many."""
        if len(self._known) <= _FEW:
            return self._known
        starts = {text[at : at + size] for size in range(1, _SHORTEST_PIECE + 1) for at in range(len(text))}
        return {secret for start in starts for secret in self._by_start.get(start, ()) if secret in text}
