"""Keeping secrets, and parts of them, out of what `gate record` stores and prints."""

import re
from collections.abc import Mapping
from typing import Any

from aiqg_plus.base.errors import GateError

HIDDEN = "[redacted]"
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
_KEY_SHAPE = re.compile(r"[^\W_][\w+/=.-]{15,}")
_WORD = re.compile(r"[\w+/=-]{4,}", re.ASCII)
_PART_IN_A_MESSAGE = 8
_PART_IN_A_REPLY = 16
"""Longer than a vendor's public prefix, such as `sk-ant-api03-`."""


class Redactor:
    """Hides the keys and endpoints in use, and the values of variables that are named like secrets."""

    def __init__(self, *environments: Mapping[str, str]) -> None:
        self._names: dict[str, str] = {}
        """What to call each secret, the longest secret first."""
        self._keys: list[str] = []
        """The secrets that are one long word, so that a part of one is secret too."""
        for variables in environments:
            for name in filter(_SECRET_NAME.search, variables):
                self.add(f"the value of {name}", variables[name])

    def add(self, name: str, secret: str | None) -> None:
        # Local servers take placeholders such as `ollama`, which a reply may hold as a plain word.
        if secret and _could_be_secret(text := secret.strip()):
            self._names = dict(sorted(({text: name} | self._names).items(), key=lambda item: -len(item[0])))
            self._keys = list(filter(_KEY_SHAPE.fullmatch, self._names))

    def hide(self, value: Any, found: set[str] | None = None) -> Any:
        """A text or a JSON value, without the secrets. Their names are added to `found`."""
        if isinstance(value, str):
            return self._hide_text(value, set() if found is None else found)
        if isinstance(value, dict):
            return {self.hide(key, found): self.hide(item, found) for key, item in value.items()}
        return [self.hide(item, found) for item in value] if isinstance(value, list) else value

    def hide_in_message(self, message: str) -> str:
        """Stricter than `hide`: services quote a key's two ends, and a message may be cut off in the middle of one."""

        def shown(match: re.Match[str]) -> str:
            word = match[0]
            is_end = any(key.startswith(word) or key.endswith(word) for key in self._keys)
            return HIDDEN if is_end or self._key_with_part(word, _PART_IN_A_MESSAGE) else word

        return HIDDEN.join(_WORD.sub(shown, part) for part in self.hide(message).split(HIDDEN))

    def hide_error(self, error: GateError) -> GateError:
        texts = (error.problem, error.remedy, error.trace)
        error.problem, error.remedy, error.trace = (text and self.hide_in_message(text) for text in texts)
        return error

    def _hide_text(self, text: str, found: set[str]) -> str:
        def shown(match: re.Match[str]) -> str:
            # Without a digit it may be plain words that a pass phrase has too.
            if (key := self._key_with_part(match[0], _PART_IN_A_REPLY)) and _has_digit(match[0]):
                found.add(f"part of {self._names[key]}")
                return HIDDEN
            return match[0]

        for secret, name in self._names.items():
            if secret in text:
                found.add(name)
                text = text.replace(secret, HIDDEN)
        return _WORD.sub(shown, text) if self._keys else text

    def _key_with_part(self, word: str, length: int) -> str | None:
        """The key that has so many characters in a row in common with a word."""
        if len(word) < length:
            return None
        parts = ((key, key[at : at + length]) for key in self._keys for at in range(len(key) - length + 1))
        return next((key for key, part in parts if part in word), None)


def _could_be_secret(text: str) -> bool:
    return len(text) >= 16 or (len(text) >= 8 and (text.startswith("sk-") or _has_digit(text)))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
