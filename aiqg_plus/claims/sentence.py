"""A sentence as the verifier reads it: its words, its terms, what it negates and the values it holds."""

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress, count
from operator import add
from typing import NamedTuple

from aiqg_plus.base.findings import show
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.negation import has_clue, negations
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, Word, lazy_pattern, plain, words
from aiqg_plus.text.stems import STOP_WORDS, stem, word_set
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import Value

_MOST_REMEMBERED = 1 << 17
_ALSO_STOP_WORDS = {
    "english": word_set(
        """along among amongst around became become becomes else even ever get gets got let like many much never
        non now oh often one ones other others own quite rather really several since still though although
        through throughout thus toward towards various well within yeah yes don doesn didn isn wasn aren t"""
    )
}
_accent = lazy_pattern("[\u0300-\u036f]")
# Negators of languages that the rules of scope do not know. Each is taken to deny the next few terms.
_OTHER_NEGATORS = word_set(
    "не нет нельзя никогда ні niet geen nooit não inte ikke değil tidak bukan không δεν لا ليس لم لن לא אין नहीं"
)
_unspaced_negator = lazy_pattern("[不没沒未]|[无無](?![料线線])|ません|な(?:い|かった)|않|없|못|ไม่")
_question_denied = lazy_pattern(r"(?i)\?[\s*]{1,8}(?:\w+:[ *]{1,4})?(no|nein|non)$")
_answered_no = lazy_pattern(r"(?im)\b(\w[\w -]{0,40})\**:[ *]*(no|false|none)\b(?=\s*?(?:[;,.|]|$))")


class _Terms(dict[str, str]):
    """The term of each word of one language: its stem, or `""` for a stop word."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._stop_words = STOP_WORDS[language] | _ALSO_STOP_WORDS.get(language, frozenset())

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        is_stop_word = word in self._stop_words or word in _OTHER_NEGATORS or word.endswith("n't")
        self[word] = term = "" if is_stop_word else stem(self._plain(word), self._language)
        return term

    def _plain(self, word: str) -> str:
        """In English a name is the same without its accents; other languages' stemmers see to their own."""
        if word.isascii() or self._language != "english":
            return word
        return _accent().sub("", unicodedata.normalize("NFD", word)) if word < "ɐ" else word


terms_of = cache(_Terms)


@cache
def english_terms(spellings: str) -> frozenset[str]:
    return frozenset(map(terms_of("english").__getitem__, spellings.split())) - {""}


def denying_terms() -> frozenset[str]:
    """These deny without a negator, so a negation on the other side may only be saying the same."""
    return english_terms(
        """lack refuse deny reject decline fail failure ban forbid forbidden prohibit prevent avoid stop exclude
        except miss absent absence free unable hardly rarely barely little few unless until against doubt cancel
        impossible zero nobody unknown unclear unsure unlikely unavailable dislike struggle instead"""
    )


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
        self._is_simple = simple.isascii() and len(simple) == len(text) and "'t" not in simple and "'T" not in simple
        """Whether the words are just the runs of ASCII letters and digits."""
        if self._is_simple:
            folded = simple.encode().translate(ASCII_LETTERS).decode().split()
        else:
            folded = [word[0] for word in words(text)]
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
        return words(plain(self.text) if self._is_simple else self.text)

    @lazy
    def places(self) -> list[int]:
        """Which of `words` each of `terms` is."""
        return list(compress(count(), self.stems))

    @lazy
    def starts(self) -> list[int]:
        """Where each of `terms` begins."""
        if not self._is_simple:
            return [word[1] for word in compress(self.words, self.stems)]
        pieces = plain(self.text).encode().translate(ASCII_LETTERS).split(b" ")
        piece_starts = map(add, accumulate(map(len, pieces), initial=0), count())
        return list(compress(compress(piece_starts, pieces), self.stems))

    def word(self, at: int) -> str:
        """The folded word of a term."""
        return self.folded[self.places[at]]

    def span(self, first: int, last: int) -> Span:
        """The span of the terms from `first` to `last`, both included."""
        end = self.starts[last] + len(self.word(last)) if self._is_simple else self.words[self.places[last]][2]
        return self.starts[first], end

    def are_adjacent(self, first: int, second: int) -> bool:
        """Whether one space is all that stands between two terms."""
        return self.text[self.span(first, first)[1] : self.starts[second]] == " "

    def spelling(self, at: int) -> str:
        return self.text[slice(*self.span(at, at))]

    def says(self, span: Span) -> str:
        """A span in quotes, on one line, for a message."""
        return show(" ".join(self.text[slice(*span)].split()))

    def terms_before(self, position: int) -> int:
        return bisect_left(self.starts, position)

    def terms_in(self, start: int, end: int) -> list[str]:
        starts = self.starts
        return self.terms[bisect_left(starts, start) : bisect_left(starts, end)]

    @lazy
    def negations(self) -> list[Negation]:
        return self._scoped_negations() + self.other_negations

    def _scoped_negations(self) -> list[Negation]:
        text = self.text
        if self._is_simple and not has_clue(self.folded):
            return []
        if "?" in text and (no := _question_denied().search(text)):
            return [Negation(no.span(1), self.terms_in(text.rfind(":", 0, no.start()), no.start()))]
        found = [Negation((start, end), self.terms_in(end, stop)) for start, end, stop in negations(text)]
        answers = _answered_no().finditer(text) if ":" in text else ()
        return found + [Negation(no.span(2), self.terms_in(*no.span(1))) for no in answers]

    @property
    def other_negations(self) -> list[Negation]:
        spans = [] if self._is_simple else [mark.span() for mark in _unspaced_negator().finditer(self.text)]
        if not _OTHER_NEGATORS.isdisjoint(self.folded):
            spans += [(start, end) for word, start, end in self.words if word in _OTHER_NEGATORS]
        return [Negation(span, self.terms_in(span[1], span[1] + 30)[:2]) for span in spans] if spans else []

    @lazy
    def values(self) -> Sequence[Value]:
        return read_values(self.text, self.locale)
