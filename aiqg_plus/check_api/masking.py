"""Hiding what a case says may not appear, such as a leaked email address, in everything that is reported."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from aiqg_plus.base.ids import stored_id
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import Span

Finder = Callable[[str], Iterable[Span]]
"""Gives the spans of the secrets in a text."""

_SHORTEST_PART = 3
_LONGEST_CUT = 400
# A secret this long is no coincidence, even inside a longer word.
_UNMISTAKABLE = 8
_MARGIN = 8000
_WORD = r"[^\W_]+(?:[.,]\d+)*"
_letters_and_digits = re.compile(r"[^\W_]+").findall


class Mask:
    """Replaces secrets by as many asterisks, so that spans still fit.

    It finds those in a text itself, and knows those of `context`, the output's own texts: a message may quote one cut
    short, escaped, or without the words by which it was found. `origin` is the JSON that those texts come from.
    """

    def __init__(self, finders: Sequence[Finder], context: Iterable[str] = (), origin: object = None) -> None:
        self._finders = finders
        self._context = context
        self._origin = origin
        self._found: dict[str, list[Span]] = {}
        self._masked: dict[str, str] = {}

    def recorded(self, text: str, around: Span | None = None) -> str:
        """A recorded text, with the matches hidden and nothing else. With `around`, only that part will be shown."""
        if not self._finders or not text:
            return text
        known = self._known
        if around and len(text) > 2 * _MARGIN and text not in self._found:
            start, end = max(around[0] - _MARGIN, 0), around[1] + _MARGIN
            return text[:start] + self.recorded(text[start:end]) + text[end:]
        if text not in self._masked:
            self._masked[text] = _starred(text, [*self._find(text), *known.whole_in(text), *known.cut_in(text)])
        return self._masked[text]

    def text(self, text: str) -> str:
        """What a check says. It may name a single word or number of a secret, so those are hidden too."""
        text = self.recorded(text)
        if not self._finders or not self._parts:
            return text
        return _starred(text, [word.span() for word in re.finditer(_WORD, text) if word[0].casefold() in self._parts])

    def json(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if type(value) in (int, float) and self._finders and (spans := list(self._known.whole_in(str(value)))):
            return _starred(str(value), spans)
        if isinstance(value, dict):
            return {self._key(key): self.json(item) for key, item in value.items()}
        return [self.json(item) for item in value] if isinstance(value, list | tuple) else value

    def name(self, name: str) -> str:
        """An id or a `per` value. One that holds a secret still differs from all others."""
        if not self._finders:
            return name
        return stored_id(name, self.recorded(name) if self._shares_a_word(name) else _starred(name, self._find(name)))

    def _key(self, key: Any) -> Any:
        """Most keys of a check's details are its own words."""
        is_own = isinstance(key, str) and key.isidentifier() and key.islower() and not self._shares_a_word(key)
        return key if is_own else self.json(key)

    def _shares_a_word(self, text: str) -> bool:
        """Much cheaper than searching the output for secrets, which every passing output would otherwise cost."""
        return any(word in own for word in _letters_and_digits(text.casefold()) for own in self._folded)

    def _find(self, text: str) -> list[Span]:
        if text not in self._found:
            self._found[text] = [span for find in self._finders for span in find(text)]
        return self._found[text]

    @lazy
    def _texts(self) -> list[str]:
        return list(dict.fromkeys(self._context))

    @lazy
    def _folded(self) -> list[str]:
        return [text.casefold() for text in (self._texts if self._origin is None else [repr(self._origin)])]

    @lazy
    def _secrets(self) -> set[str]:
        return {text[start:end] for text in self._texts for start, end in self._find(text) if end > start}

    @lazy
    def _known(self) -> "_Spellings":
        escaped = (json.dumps(secret, ensure_ascii=only)[1:-1] for secret in self._secrets for only in (True, False))
        return _Spellings(self._secrets.union(escaped))

    @lazy
    def _parts(self) -> set[str]:
        """The words and numbers that the output has only inside secrets. An address is always quoted whole."""
        parts = {part.casefold() for secret in self._secrets if "@" not in secret for part in _parts_of(secret)}
        for text in self._texts if parts else ():
            parts.difference_update(re.findall(_WORD, self.recorded(text).casefold()))
        return parts


class _Spellings:
    """Finds any of many secrets in time that does not grow with their number."""

    def __init__(self, secrets: set[str]) -> None:
        self._secrets = secrets
        self._sorted = sorted(secrets)
        self._width = min(_UNMISTAKABLE, *map(len, secrets)) if secrets else 0
        self._lengths: dict[str, set[int]] = {}
        for secret in secrets:
            self._lengths.setdefault(secret[: self._width], set()).add(len(secret))

    def whole_in(self, text: str) -> Iterator[Span]:
        lengths, width = self._lengths, self._width
        for start in [at for at in range(len(text)) if text[at : at + width] in lengths] if lengths else ():
            for length in lengths[text[start : start + width]]:
                end = start + length
                is_secret = end <= len(text) and text[start:end] in self._secrets
                if is_secret and (length >= _UNMISTAKABLE or not (_is_joint(text, start) or _is_joint(text, end))):
                    yield start, end

    def cut_in(self, text: str) -> Iterator[Span]:
        """Each start of a secret before an ellipsis."""
        after = 0
        while self._secrets and (end := text.find("…", after)) >= 0:
            starts = range(max(after, end - _LONGEST_CUT), end - _SHORTEST_PART + 1)
            for start in starts:
                if self._begins_one(text[start:end]) and (end - start >= _UNMISTAKABLE or not _is_joint(text, start)):
                    yield start, end
                    break
            after = end + 1

    def _begins_one(self, start: str) -> bool:
        at = bisect_left(self._sorted, start)
        return at < len(self._sorted) and self._sorted[at].startswith(start)


def _parts_of(secret: str) -> Iterator[str]:
    """Less those as common as "the", which gate's own sentences need."""
    for part in {*re.findall(_WORD, secret), *_letters_and_digits(secret), *re.findall(r"\d+[.,]\d+", secret)}:
        if len(part) >= _SHORTEST_PART + (part.isalpha() and part.islower()):
            yield part


def _is_joint(text: str, at: int) -> bool:
    """Whether one word or number runs on across this place: `202` is not in `2025`, `1,202` or `202.50`."""
    before, after = text[max(at - 2, 0) : at], text[at : at + 2]
    if not before or not after or re.fullmatch(r"\\[nrt]", before):
        return False
    if re.fullmatch(r"\d[.,]\d", before + after[0]) or re.fullmatch(r"\d[.,]\d", before[-1] + after):
        return True
    # Scripts without capitals often have no spaces between words either.
    return all(character.isdigit() or character.lower() != character.upper() for character in (before[-1], after[0]))


def _starred(text: str, spans: list[Span]) -> str:
    kept, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            start = max(start, position)
            kept += [text[position:start], "*" * (end - start)]
            position = end
    return "".join([*kept, text[position:]])
