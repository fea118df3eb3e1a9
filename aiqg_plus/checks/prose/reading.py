"""One string of an answer, read only as far as the facts sought in it need."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from aiqg_plus.checks.prose.answers import scalars
from aiqg_plus.errors import GateError
from aiqg_plus.model import Quote, spell
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.compare import matches
from aiqg_plus.values.leaf import leaf_values
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.model import Value
from aiqg_plus.values.prose import stated_values

T = TypeVar("T")

_dialled = lazy_pattern(r"(?<![\w.,/$€£-])\+?\(?\d(?:[ ().\u00a0‐‑–-]{0,2}\d){6,14}(?!\w|[.,/ -]\d)")


def stated_or_spelled(text: str, locale: Locale) -> list[Value]:
    """The values that prose states, and also small numbers in words, except "one", which is mostly a pronoun."""
    values = stated_values(text, locale, small_words=True)
    return [value for value in values if not (value.spelled and value.kind == "number" and value.content == 1)]


def says(mention: Value, wanted: Value) -> bool:
    """Whether a mention is the wanted value. It may be rounded, or leave out the year, but not the day."""
    if mention.kind == "date" and wanted.kind == "date" and wanted.content[2] and not mention.content[2]:
        return False
    return matches(mention, wanted) or (mention.kind in ("date", "time") and matches(wanted, mention))


def as_phone(text: str, start: int, end: int) -> Value:
    country, digits = phone_key(text[start:end])
    return Value("phone", start, end, text[start:end], digits, country)


def looks_dialled(text: str) -> bool:
    return _dialled().fullmatch(text.strip()) is not None


class Passage:
    """A string, number or boolean of the answer, at `path`."""

    __slots__ = ("_leaf", "_search", "_values", "is_string", "locale", "path", "text")

    def __init__(self, path: str, leaf: Any, locale: Locale) -> None:
        self.path = path
        self.text = spell(leaf)
        self.locale = locale
        self.is_string = type(leaf) is str
        self._leaf = leaf
        self._search: SearchText | None = None
        self._values: list[Value] | None = None

    def quote(self, span: Span, note: str = "") -> Quote:
        return Quote(self.text, *span, note)

    @property
    def values(self) -> list[Value]:
        """A passage that is one value and nothing else states it, even `one`."""
        if self._values is None:
            self._values = leaf_values(self._leaf, self.locale) or stated_or_spelled(self.text, self.locale)
        return self._values

    def is_only(self, value: Value) -> bool:
        return len(self.text) < 200 and not any(map(str.isalnum, self.text[: value.start] + self.text[value.end :]))

    def find_all(self, phrase: str) -> Iterator[Span]:
        if self._search is None:
            self._search = SearchText(self.text)
        return self._search.find_all(phrase)

    def cuts_value(self, span: Span) -> bool:
        """Whether the span takes only part of an id or an address, or of a hyphenated code."""
        start, end = span
        if re.fullmatch(r"\w[-_]", self.text[max(0, start - 2) : start]) or re.match(
            r"[-_]\w", self.text[end : end + 2]
        ):
            return True
        around = self.values[max(0, bisect_right(self.values, end, key=lambda value: value.start) - 2) :][:2]
        inside = (value for value in around if value.start <= start and end <= value.end)
        return any(value.kind != "quantity" and (value.start, value.end) != span for value in inside)

    def dialled(self) -> Iterator[Value]:
        """Each run of 7 to 15 digits that could be a phone number, however it is grouped."""
        return (as_phone(self.text, *match.span()) for match in _dialled().finditer(self.text))


def passages(answer: Any, where: str, locale: Locale) -> list[Passage]:
    return [Passage(path, leaf, locale) for path, leaf in scalars(answer, where)]


def first_true(items: Iterable[T], test: Callable[[T], bool]) -> T | None:
    """The first item that passes. A date that needs a locale is an error only if no other item does."""
    undecided = None
    for item in items:
        try:
            if test(item):
                return item
        except GateError as error:
            undecided = undecided or error
    if undecided:
        raise undecided
    return None
