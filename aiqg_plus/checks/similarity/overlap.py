"""How much two texts share: weighted precision and recall over their terms."""

from collections.abc import Iterable, Iterator

from aiqg_plus.checks.similarity.terms import WORD, Terms
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.normalize import fold, words
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.value import Value

_MIN_FUZZY_LENGTH = 5
_MIN_FUZZY_RATIO = 85
_MOST_RIVALS = 64
"""A term without an exact twin is tried against this many others, which keeps the time linear."""


class Overlap:
    """The terms of a reference and of an answer, paired. `missing` and `extra` are the keys left over."""

    def __init__(self, reference: Terms, answer: Terms) -> None:
        self.reference = reference
        self.answer = answer
        self.missing = reference.first.keys() - answer.first.keys()
        self.extra = answer.first.keys() - reference.first.keys()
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
            wanted, given = (
                {word[0] for word in words(side.text)} or {fold(side.text)} for side in (reference, answer)
            )
            return len(wanted & given) / len(given), len(wanted & given) / len(wanted)
        return _share(answer, self.extra), _share(reference, self.missing)

    def _pair(self, pairs: Iterable[tuple[str, ...]]) -> None:
        for wanted, given in list(pairs):
            self.missing.discard(wanted)
            self.extra.discard(given)

    def _pair_values(self) -> None:
        wanted, given = self.reference.values, self.answer.values
        pairs = [
            (one, other) for one, other in _rivals(wanted, given, self.missing) if _same(wanted[one], given[other])
        ]
        pairs += [(one, other) for other, one in _rivals(given, wanted, self.extra) if _same(wanted[one], given[other])]
        self._pair(pairs)

    def _spelling_variants(self) -> Iterator[tuple[str, str]]:
        """Long words a letter apart, such as colour and color. Values and names must be exact."""
        by_opening: dict[str, list[str]] = {}
        for key in sorted(self.extra):
            if len(key) >= _MIN_FUZZY_LENGTH and self.answer.weights[key] == WORD:
                by_opening.setdefault(key[:2], []).append(key)
        for key in sorted(self.missing):
            rivals = by_opening.get(key[:2])
            if rivals and len(key) >= _MIN_FUZZY_LENGTH and self.reference.weights[key] == WORD:
                from rapidfuzz import fuzz, process

                best = process.extractOne(key, rivals[:_MOST_RIVALS], scorer=fuzz.ratio, score_cutoff=_MIN_FUZZY_RATIO)
                if best:
                    yield key, best[0]

    @staticmethod
    def _negated_opposites(one: Terms, other: Terms, own: set[str], others: set[str]) -> Iterator[tuple[str, str]]:
        """Such as "not available" and "unavailable"."""
        denied = {key for scope in other.negated() for key in scope}
        for scope in one.negated():
            if scope and scope[0] in own:
                yield from ((scope[0], word) for word in sorted(opposites(scope[0], one.language) & others - denied))


def _share(side: Terms, unpaired: set[str]) -> float:
    """The share of a text's weight that is paired. A courtesy that the other text lacks costs nothing."""
    total = sum(side.weights.values())
    if not unpaired:
        return 1.0 if total else 0.0
    lost = sum(map(side.weights.__getitem__, unpaired))
    excused = sum(map(side.weights.__getitem__, unpaired & side.courtesies()))
    return (total - lost) / (total - excused) if total > lost else 0.0


def _rivals(values: dict[str, Value], others: dict[str, Value], unpaired: set[str]) -> Iterator[tuple[str, str]]:
    """The key of each unpaired value, with those of the other text that could be the same."""
    if unpaired.isdisjoint(values):
        return
    by_content: dict[object, list[str]] = {}
    for key, other in others.items():
        by_content.setdefault(other.content, []).append(key)
    earliest = list(others)[:_MOST_RIVALS]
    for key, value in values.items():
        if key in unpaired:
            yield from ((key, other) for other in by_content.get(value.content, earliest)[:_MOST_RIVALS])


def _same(wanted: Value, given: Value) -> bool:
    """Of a date or a time, either text may have the fuller one."""
    is_period = wanted.kind in ("date", "time")
    return bool(find_match(given, [wanted], "") or (is_period and find_match(wanted, [given], "")))
