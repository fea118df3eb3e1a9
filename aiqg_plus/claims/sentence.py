"""A sentence as the verifier reads it: its words, its terms, what it negates and the values it holds."""

import unicodedata
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache
from itertools import accumulate, compress, count, pairwise
from operator import add
from typing import NamedTuple

from aiqg_plus.base.findings import show
from aiqg_plus.text.languages import LANGUAGES, any_of, table_of, words_of
from aiqg_plus.text.lazy import Memo, lazy
from aiqg_plus.text.names import find_names
from aiqg_plus.text.negation import negations
from aiqg_plus.text.negators import NEGATORS, has_clue
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, Word, lazy_pattern, plain, words
from aiqg_plus.text.stems import stem
from aiqg_plus.text.superseded import is_superseded
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import Value

LONGEST_QUOTED = 300
"""How much of a whole claim a message quotes."""

_PAST = words_of("grammar.past")
_PAST_PHRASES = [words for words in _PAST if " " in words]

_accent = lazy_pattern("[\u0300-\u036f]")
_question_denied = lazy_pattern(rf"(?i)\?[\s*]{{1,8}}(?:\w+:[ *]{{1,4}})?({any_of('padding.no')})$")
_answered_no = lazy_pattern(rf"(?im)\b(\w[\w -]{{0,40}})\**:[ *]*({any_of('negators.answers')})\b(?=\s*?(?:[;,.|]|$))")


@cache
def terms_of(language: str) -> Memo[str, str]:
    """The term of each word of a language: its stem, or `""` for a stop word or a negator."""
    stop_words = words_of("grammar.stop_words", language) | words_of("padding.weak_words", language) | NEGATORS
    return Memo(lambda word: "" if word in stop_words or word.endswith("n't") else _term(word, language))


def _term(word: str, language: str) -> str:
    """In English a name is the same without its accents; other languages' stemmers see to their own."""
    if language == "english" and not word.isascii() and word < "ɐ":
        word = _accent().sub("", unicodedata.normalize("NFD", word))
    return stem(word, language)


@cache
def listed_terms(field: str, language: str) -> frozenset[str]:
    """The terms of the words in a field of the language's file."""
    return frozenset(map(terms_of(language).__getitem__, words_of(field, language))) - {""}


def calendar_place(term: str, language: str) -> tuple[int, int] | None:
    """For a day of the week or a month, which of the two it is, and its number."""
    return _calendar(language).get(term if term.isascii() else word_key(term))


def days_and_months(terms: Collection[str], language: str) -> set[str]:
    """Those of the terms that have a `calendar_place`."""
    if "".join(terms).isascii():
        return _calendar(language).keys() & terms
    return {term for term in terms if calendar_place(term, language)}


@cache
def _calendar(language: str) -> dict[str, tuple[int, int]]:
    days = {day: (0, number) for number, day in enumerate(LANGUAGES[language].calendar.weekdays.split())}
    months = {month: (1, int(number)) for month, number in table_of("calendar.months", language).items()}
    return {stem(word, language): place for word, place in (days | months).items()}


class Negation(NamedTuple):
    span: Span
    terms: list[str]
    """The terms in its scope, nearest first."""


class Wording:
    """`folded` and `stems` have an entry for each of `words`; `terms` has the stems that are not stop words."""

    def __init__(self, text: str, language: str, locale: Locale, values: Sequence[Value] | None = None) -> None:
        self.text = text
        self.language = language
        self.locale = locale
        if values is not None:
            self.values = values
        simple = plain(text)
        self.is_simple = simple.isascii() and len(simple) == len(text) and "'t" not in simple and "'T" not in simple
        """Whether the words are just the runs of ASCII letters and digits."""
        if self.is_simple:
            folded = simple.encode().translate(ASCII_LETTERS).decode().split()
        else:
            self.words = words(text)
            # `10²` is folded with a space, which in `run` would make two words of it.
            folded = [word[0].replace(" ", "^") for word in self.words]
        self.folded = folded
        self.run = " ".join(folded)
        self.stems = list(map(terms_of(language).__getitem__, folded))
        self.terms = list(filter(None, self.stems))
        self.term_set = set(self.terms)

    @lazy
    def contexts(self) -> dict[int, set[str]]:
        """By a value's start, the terms that it has been found to go with."""
        return {}

    @lazy
    def words(self) -> list[Word]:
        return words(self.text)

    @lazy
    def places(self) -> list[int]:
        """Which of `words` each of `terms` is."""
        return list(compress(count(), self.stems))

    @lazy
    def word_starts(self) -> list[int]:
        if not self.is_simple:
            return [word[1] for word in self.words]
        pieces = plain(self.text).encode().translate(ASCII_LETTERS).split(b" ")
        return list(compress(map(add, accumulate(map(len, pieces), initial=0), count()), pieces))

    @lazy
    def starts(self) -> list[int]:
        """Where each of `terms` begins."""
        return list(compress(self.word_starts, self.stems))

    @lazy
    def term_words(self) -> list[str]:
        return list(compress(self.folded, self.stems))

    def word(self, at: int) -> str:
        """The folded word of a term."""
        return self.term_words[at]

    def span(self, first: int, last: int) -> Span:
        """The span of the terms from `first` to `last`, both included."""
        end = self.starts[last] + len(self.word(last)) if self.is_simple else self.words[self.places[last]][2]
        return self.starts[first], end

    def are_adjacent(self, first: int, second: int) -> bool:
        """Whether one space is all that stands between two terms."""
        return self.text[self.span(first, first)[1] : self.starts[second]] == " "

    def spelling(self, at: int) -> str:
        return self.text[slice(*self.span(at, at))]

    def says(self, span: Span, width: int = 80) -> str:
        """A span in quotes, on one line, for a message."""
        return show(" ".join(self.text[slice(*span)].split()), width)

    def terms_before(self, position: int) -> int:
        return bisect_left(self.starts, position)

    def places_in(self, start: int, end: int) -> range:
        """Which of `terms` begin in a span."""
        starts = self.starts
        return range(bisect_left(starts, start), bisect_left(starts, end))

    def words_in(self, start: int, end: int) -> list[str]:
        """The folded words that begin in a span."""
        return self.folded[bisect_left(self.word_starts, start) : bisect_left(self.word_starts, end)]

    def terms_in(self, start: int, end: int) -> list[str]:
        starts = self.starts
        return self.terms[bisect_left(starts, start) : bisect_left(starts, end)]

    @lazy
    def negations(self) -> list[Negation]:
        text = self.text
        if self.is_simple and not has_clue(self.folded):
            return []
        if "?" in text and (no := _question_denied().search(text)):
            return [Negation(no.span(1), self.terms_in(text.rfind(":", 0, no.start()), no.start()))]
        found = [Negation((start, end), self._denied(end, stop)) for start, end, stop in negations(text)]
        if ":" in text:
            found += [Negation(no.span(2), self.terms_in(*no.span(1))) for no in _answered_no().finditer(text)]
        return found

    def _denied(self, start: int, end: int) -> list[str]:
        """The terms of a scope, from the thing itself on: "not currently open" denies `open`."""
        places = self.places_in(start, end)
        fillers = words_of("negators.fillers", self.language)
        first = next((at for at in places if self.word(at) not in fillers), places.start)
        return self.terms[first : places.stop]

    @lazy
    def names(self) -> list[Span]:
        """Those whose capitals alone show them to be names."""
        return find_names(self.text, self.language)

    @lazy
    def is_past(self) -> bool:
        return not _PAST.isdisjoint(self.folded) or any(f" {words} " in self.run for words in _PAST_PHRASES)

    @lazy
    def superseded(self) -> dict[Span, Span]:
        """For each value or name that is said to be out of date, the one that replaces it."""
        if not self.is_past or words_of("grammar.present").isdisjoint(self.folded):
            return {}
        values = [(value.start, value.end) for value in self.values if not value.implied]
        pairs = [*pairwise(values), *pairwise(self.names)]
        return {old: new for old, new in pairs if is_superseded(self.text, old, new)}

    @lazy
    def values(self) -> Sequence[Value]:
        return read_values(self.text, self.locale)
