"""One string of an answer, read only as far as the facts sought in it need."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.checks._shared.answers import scalars
from aiqg_plus.source.absence import Absence
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.markup import without_hiding
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.text.spellings import AnySpelling
from aiqg_plus.text.stems import ANY_STOP_WORD
from aiqg_plus.values.codes import phone_key
from aiqg_plus.values.compare import matches
from aiqg_plus.values.leaf import leaf_values
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.prose import stated_values
from aiqg_plus.values.value import Value, values_in

_LONGEST_SKIMMED = 200

_absence_in = lru_cache(maxsize=256)(Absence)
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
    following = after[1].lower() if after else ""
    is_counting = following and following not in ANY_STOP_WORD and following not in words_of("cues.after_pronoun")
    is_pointed_at = not words_of("cues.before_pronoun").isdisjoint(before)
    return one.text.lower() not in words_of("cues.one") or not is_counting or is_pointed_at


def says(mention: Value, wanted: Value) -> bool:
    """Whether a mention is the wanted value. It may be rounded, or leave out the year, but not the day."""
    if mention.kind == "date" and wanted.kind == "date" and wanted.content[2] and not mention.content[2]:
        return False
    if mention.kind in ("date", "time") and find_match(wanted, [mention], mention.text):
        return True
    return matches(mention, wanted)


def as_phone(text: str, start: int, end: int) -> Value:
    country, digits = phone_key(text[start:end])
    return Value("phone", start, end, text[start:end], digits, country)


def looks_dialled(text: str) -> bool:
    return _dialled().fullmatch(text.strip()) is not None


class AnswerText:
    """A string, number or boolean of the answer, at `path`."""

    def __init__(self, path: str, leaf: Any, locale: Locale) -> None:
        self.path = path
        self.text: str = leaf if type(leaf) is str else spell(leaf)
        self.read = self.text
        """What is searched. It has the offsets of `text`."""
        self.locale = locale
        self._leaf = leaf

    @lazy
    def values(self) -> list[Value]:
        """A passage that is one value and nothing else states it, even `one`."""
        return leaf_values(self._leaf, self.locale) or stated_or_spelled(self.read, self.locale)

    @lazy
    def _search(self) -> AnySpelling:
        return AnySpelling(SearchText(self.read))

    def with_hidden(self) -> list["AnswerText"]:
        """Itself, and if it has tags or comments, the same with what they hide."""
        if "<" not in self.text:
            return [self]
        unhidden = AnswerText(self.path, without_hiding(self.text), self.locale)
        unhidden.text = self.text
        return [self, unhidden]

    def is_only(self, value: Value) -> bool:
        return len(self.text) < 200 and not any(map(str.isalnum, self.text[: value.start] + self.text[value.end :]))

    def find_all(self, phrase: str) -> Iterable[Span]:
        # Most strings of a JSON answer lack the very letters.
        is_absent = len(self.read) < _LONGEST_SKIMMED and _absence_in(self.read).lacks_wording(phrase)
        return () if is_absent else self._search.find_all(phrase)

    def cuts_value(self, span: Span) -> bool:
        """Whether the span takes only part of an id or an address, or of a hyphenated code."""
        start, end = span
        before, behind = self.text[max(0, start - 2) : start], self.text[end : end + 2]
        if re.fullmatch(r"\w[-_]", before) or re.match(r"[-_]\w", behind):
            return True
        inside = (value for value in values_in(self.values, span) if value.start <= start and end <= value.end)
        return any(value.kind != "quantity" and (value.start, value.end) != span for value in inside)

    def dialled(self) -> Iterator[Value]:
        """Each run of 7 to 15 digits that could be a phone number, however it is grouped."""
        return (as_phone(self.text, *match.span()) for match in _dialled().finditer(self.text))


def passages(answer: Any, where: str, locale: Locale) -> list[AnswerText]:
    return [AnswerText(path, leaf, locale) for path, leaf in scalars(answer, where)]
