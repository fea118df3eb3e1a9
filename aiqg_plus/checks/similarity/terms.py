"""A text as `similarity` weighs it: stems, names and values."""

from bisect import bisect_left
from collections.abc import Iterator

from aiqg_plus.base.findings import show
from aiqg_plus.checks._shared.mentions import stated_or_spelled
from aiqg_plus.checks.similarity.synonyms import Reworded
from aiqg_plus.claims.sentence import days_and_months
from aiqg_plus.claims.split import Splitter
from aiqg_plus.text.names import find_names
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import Span, Word, has_unspaced, words
from aiqg_plus.text.stems import STOP_WORDS, stem
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value

WORD, NAME, VALUE = 1, 2, 3
"""What a term is, which is also its weight."""


class Terms:
    """The content of a reference, or of an answer, which is read in the `language` of its reference."""

    def __init__(self, reworded: Reworded, locale: Locale, language: str) -> None:
        self.reworded = reworded
        self.language = language
        # What a question takes for granted must agree too, so it is read as a statement.
        self.text = text = reworded.text.replace("?", ".").replace("؟", ".").replace("？", "。")
        values = stated_or_spelled(text, locale)
        self.claims = Splitter(text, values).claims()
        self._negations = list(negations(text))
        taken = [(value.start, value.end) for value in values] + [negation[:2] for negation in self._negations]
        stems = list(_stems(_words_outside(text, taken), language))
        self._keys, self._starts = [word[0] for word in stems], [word[1] for word in stems]
        self.values: dict[str, Value] = {f"{one.kind} {one.content} {one.unit}": one for one in reversed(values)}
        self.first: dict[str, Span] = {key: (start, end) for key, start, end in reversed(stems)}
        """Where each term first occurs."""
        self.weights = dict.fromkeys(self.first, WORD)
        self.weights |= dict.fromkeys(self._within(find_names(text, language)), NAME)
        self.weights |= dict.fromkeys(days_and_months(self.first, language), NAME)
        self.weights |= dict.fromkeys(self.values, VALUE)
        self.first |= {key: (value.start, value.end) for key, value in self.values.items()}

    def says(self, span: Span) -> str:
        """A span in quotes, as it was written."""
        return show(self.reworded.spelling(span), 40)

    def negated(self) -> list[list[str]]:
        """The stems in the scope of each negation, nearest first."""
        return [self._within([(end, stop)]) for _, end, stop in self._negations]

    def courtesies(self) -> set[str]:
        """The stems that occur only outside the claims, as in a greeting or an offer of more help."""
        stated = self._within(
            [(claim.excerpt.start, claim.excerpt.end) for claim in self.claims if claim.role != "aside"]
        )
        return self.first.keys() - self.values.keys() - set(stated)

    def _within(self, spans: list[Span]) -> list[str]:
        starts, keys = self._starts, self._keys
        return [key for start, end in spans for key in keys[bisect_left(starts, start) : bisect_left(starts, end)]]


def _words_outside(text: str, spans: list[Span]) -> list[Word]:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            pieces += [text[position:start], " " * (end - max(start, position))]
            position = end
    return words("".join(pieces) + text[position:])


def _stems(found: list[Word], language: str) -> Iterator[Word]:
    """Single characters of a script without spaces are shared by chance, so each is taken with the one before."""
    stop_words = STOP_WORDS[language]
    previous, previous_end = "", -1
    for word, start, end in found:
        if start == previous_end and has_unspaced(word) and has_unspaced(previous):
            yield previous + word, start, end
        elif word not in stop_words:
            yield stem(word, language), start, end
        previous, previous_end = word, end
