"""One string of an answer, read only as far as the facts sought in it need."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Quote, spell
from aiqg_plus.checks._shared.answers import scalars
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.text.stems import ANY_STOP_WORD, word_set
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.compare import matches
from aiqg_plus.values.leaf import leaf_values
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import Value

T = TypeVar("T")

_AFTER_PRONOUN = ANY_STOP_WORD | word_set("moment another more thing")
_BEFORE_PRONOUN = word_set("no the this that which any every each")
_next_word = lazy_pattern(r" ([^\W\d]{1,30})")
_dialled = lazy_pattern(r"(?<![\w.,/$€£-])\+?\(?\d(?:[ ().\u00a0‐‑–-]{0,2}\d){6,14}(?!\w|[.,/ -]\d)")


# `facts` and `similarity` usually read the same answer, one after the other.
@lru_cache(maxsize=2)
def stated_or_spelled(text: str, locale: Locale) -> list[Value]:
    """The values that prose states, and also small numbers in words, unless "one" is a pronoun."""
    values = stated_values(text, locale, small_words=True)
    return [value for value in values if not (value.spelled and value.content == 1 and _is_pronoun(text, value))]


def _is_pronoun(text: str, one: Value) -> bool:
    if one.kind != "number":
        return False
    before = text[max(0, one.start - 8) : one.start].lower().split()[-1:]
    after = _next_word().match(text, one.end)
    is_counting = after and after[1].lower() not in _AFTER_PRONOUN
    return one.text.lower() != "one" or not is_counting or not _BEFORE_PRONOUN.isdisjoint(before)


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


class AnswerText:
    """A string, number or boolean of the answer, at `path`."""

    __slots__ = ("_leaf", "_search", "_values", "is_string", "locale", "path", "text")

    def __init__(self, path: str, leaf: Any, locale: Locale) -> None:
        self.path = path
        self.text: str = leaf if type(leaf) is str else spell(leaf)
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
        after = bisect_right(self.values, end, key=lambda value: value.start)
        around = self.values[max(0, after - 2) : after]
        inside = (value for value in around if value.start <= start and end <= value.end)
        return any(value.kind != "quantity" and (value.start, value.end) != span for value in inside)

    def dialled(self) -> Iterator[Value]:
        """Each run of 7 to 15 digits that could be a phone number, however it is grouped."""
        return (as_phone(self.text, *match.span()) for match in _dialled().finditer(self.text))


def passages(answer: Any, where: str, locale: Locale) -> list[AnswerText]:
    if type(answer) is str:
        return [AnswerText(where, answer, locale)]
    return [AnswerText(path, leaf, locale) for path, leaf in scalars(answer, where)]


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
