"""A sentence as the verifier reads it: its words, its terms, what it negates and the values it holds."""

import unicodedata
from functools import cache, cached_property
from typing import NamedTuple

from aiqg_plus.model import show
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import Span, Word, lazy_pattern, words
from aiqg_plus.text.stems import STOP_WORDS, stem, word_set
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.model import Value
from aiqg_plus.values.reader import read_values

_MOST_REMEMBERED = 1 << 17
_ALSO_STOP_WORDS = {
    "english": word_set(
        """along among amongst around became become becomes else even ever get gets got let like many much never
        now oh often one ones other others own quite rather really several since still though although
        through throughout thus toward towards various well within yeah yes don doesn didn isn wasn aren t"""
    )
}
_accent = lazy_pattern("[\u0300-\u036f]")
# Negators of languages that the rules of scope do not know. Each is taken to deny the next few terms.
_OTHER_NEGATORS = word_set(
    "не нет нельзя никогда ні niet geen nooit não inte ikke değil tidak bukan không δεν لا ليس لم لن לא אין नहीं"
)
_unspaced_negator = lazy_pattern("[不没沒未]|[无無](?![料线線])|ません|な(?:い|かった)|않|없|못|ไม่")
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
    """`stems` has an entry for each of `words`; `terms` has those that are not stop words."""

    def __init__(self, text: str, language: str, locale: Locale) -> None:
        self.text = text
        self.language = language
        self.locale = locale
        self.folded = [word[0] for word in words(text)]
        self.stems = list(map(terms_of(language).__getitem__, self.folded))
        self.terms = list(filter(None, self.stems))
        self.term_set = set(self.terms)

    @cached_property
    def words(self) -> list[Word]:
        return words(self.text)

    @cached_property
    def places(self) -> list[int]:
        """Which of `words` each of `terms` is."""
        return [index for index, term in enumerate(self.stems) if term]

    def span(self, first: int, last: int) -> Span:
        """The span of the terms from `first` to `last`, both included."""
        return self.words[self.places[first]][1], self.words[self.places[last]][2]

    def spelling(self, at: int) -> str:
        return self.text[slice(*self.span(at, at))]

    def says(self, span: Span) -> str:
        """A span in quotes, on one line, for a message."""
        return show(" ".join(self.text[slice(*span)].split()))

    def terms_in(self, start: int, end: int) -> list[str]:
        return [term for term, word in zip(self.stems, self.words, strict=True) if term and start <= word[1] < end]

    @cached_property
    def negations(self) -> list[Negation]:
        found = [Negation((start, end), self.terms_in(end, stop)) for start, end, stop in negations(self.text)]
        if ":" in self.text:
            found += [Negation(no.span(2), self.terms_in(*no.span(1))) for no in _answered_no().finditer(self.text)]
        return found + self.other_negations

    @property
    def other_negations(self) -> list[Negation]:
        spans = [] if self.text.isascii() else [mark.span() for mark in _unspaced_negator().finditer(self.text)]
        if not _OTHER_NEGATORS.isdisjoint(self.folded):
            spans += [(start, end) for word, start, end in self.words if word in _OTHER_NEGATORS]
        return [Negation(span, self.terms_in(span[1], span[1] + 30)[:2]) for span in spans]

    @cached_property
    def values(self) -> list[Value]:
        return read_values(self.text, self.locale)
