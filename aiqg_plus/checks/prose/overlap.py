"""How much two texts share: weighted precision and recall over their terms."""

from collections.abc import Iterable, Iterator

from aiqg_plus.checks.prose.terms import VALUE, WORD, Term, Terms
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.normalize import fold
from aiqg_plus.values.compare import matches

_MIN_FUZZY_LENGTH = 5
_MIN_FUZZY_RATIO = 85
_MOST_RIVALS = 64
"""A term without an exact twin is tried against this many others, which keeps the time linear."""


class Overlap:
    """The terms of a reference and of an answer, paired. `missing` and `extra` are the keys left over."""

    def __init__(self, reference: Terms, answer: Terms) -> None:
        self.reference = reference
        self.answer = answer
        self.missing = {key: None for key in reference.weights if key not in answer.weights}
        self.extra = {key: None for key in answer.weights if key not in reference.weights}
        self.twins: dict[str, str] = {}
        """The reference's key for each of the answer's that says the same in another way."""
        if self.missing or self.extra:
            self._pair_values()
        if self.missing and self.extra:
            self._pair(self._spelling_variants())
            self._pair(self._negated_opposites(reference, answer, self.missing, self.extra))
            self._pair(pair[::-1] for pair in self._negated_opposites(answer, reference, self.extra, self.missing))
        self.precision, self.recall = self._shares()

    @property
    def score(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def _shares(self) -> tuple[float, float]:
        reference, answer = self.reference, self.answer
        if not reference.weights:
            # "Yes, it is" and "👍" have no terms, so all their words count.
            wanted, given = ({word[0] for word in side.words} or {fold(side.text)} for side in (reference, answer))
            return len(wanted & given) / len(given), len(wanted & given) / len(wanted)
        return _share(answer, self.extra), _share(reference, self.missing)

    def _pair(self, pairs: Iterable[tuple[str, ...]]) -> None:
        for wanted, given in list(pairs):
            self.twins[given] = wanted
            self.missing.pop(wanted, None)
            self.extra.pop(given, None)

    def _pair_values(self) -> None:
        wanted, given = (
            [term for term in side.first.values() if term.value is not None] for side in (self.reference, self.answer)
        )
        pairs = [(one.key, other.key) for one, other in _rivals(wanted, given, self.missing) if _same(one, other)]
        pairs += [(other.key, one.key) for one, other in _rivals(given, wanted, self.extra) if _same(other, one)]
        self._pair(pairs)

    def _spelling_variants(self) -> Iterator[tuple[str, str]]:
        """Long words a letter apart, such as colour and color. Values and names must be exact."""
        by_opening: dict[str, list[str]] = {}
        for key in self.extra:
            if len(key) >= _MIN_FUZZY_LENGTH and self.answer.weights[key] == WORD and key.isalpha():
                by_opening.setdefault(key[:2], []).append(key)
        for key in self.missing:
            rivals = by_opening.get(key[:2])
            if rivals and len(key) >= _MIN_FUZZY_LENGTH and self.reference.weights[key] != VALUE:
                from rapidfuzz import fuzz, process

                best = process.extractOne(key, rivals[:_MOST_RIVALS], scorer=fuzz.ratio, score_cutoff=_MIN_FUZZY_RATIO)
                if best:
                    yield key, best[0]

    @staticmethod
    def _negated_opposites(
        one: Terms, other: Terms, own: dict[str, None], others: dict[str, None]
    ) -> Iterator[tuple[str, str]]:
        """Such as "not available" and "unavailable"."""
        for negations in one.negations.values():
            for negation in negations:
                if (key := negation.scope[0].key) in own:
                    for opposite in sorted(opposites(key, one.language) & others.keys()):
                        if other.first[opposite].clause not in other.negations:
                            yield key, opposite


def _share(side: Terms, unpaired: dict[str, None]) -> float:
    """The share of a text's weight that is paired. A courtesy that the other text lacks costs nothing."""
    total = sum(side.weights.values())
    if not unpaired:
        return 1.0 if total else 0.0
    lost = sum(side.weights[key] for key in unpaired)
    excused = sum(side.weights[key] for key in unpaired.keys() & side.courtesy_keys)
    return (total - lost) / (total - excused) if total > lost else 0.0


def _rivals(terms: list[Term], others: list[Term], unpaired: dict[str, None]) -> Iterator[tuple[Term, Term]]:
    by_content: dict[object, list[Term]] = {}
    for term in terms:
        if term.key in unpaired and term.value:
            if not by_content:
                for other in others:
                    by_content.setdefault(other.value and other.value.content, []).append(other)
            for other in by_content.get(term.value.content, [])[:_MOST_RIVALS] + others[:_MOST_RIVALS]:
                yield term, other


def _same(wanted: Term, given: Term) -> bool:
    assert wanted.value and given.value
    return matches(given.value, wanted.value) or (wanted.value.kind == "date" and matches(wanted.value, given.value))
