"""A limit that prose turns round: `free under $50`, where the source says `free over $50`."""

from collections.abc import Iterable
from itertools import islice

from aiqg_plus.text.clauses import clause_breaks
from aiqg_plus.text.negation import negations
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stems import stem
from aiqg_plus.text.stop_words import ANY_STOP_WORD, letter_runs
from aiqg_plus.values.comparators import comparator_of, in_words, side
from aiqg_plus.values.compare import matches
from aiqg_plus.values.value import Value

_REACH = 200
_MOST_PLACES = 50

_sentence_end = lazy_pattern(r"[.!?]\s|\n")


def turned_round(stated: Value, text: str, values: Iterable[Value], source: str) -> Value | None:
    """The source's limit, if it only has the other side, and the output's sentence says nothing that it does not.

    `Orders under $50 pay for shipping` follows from `Orders over $50 ship free`.
    """
    limits = [held for held in islice(values, _MOST_PLACES) if matches(stated, held)]
    if len(limits) == _MOST_PLACES or any(
        side(comparator_of(source, held)) != -side(stated.comparator) for held in limits
    ):
        return None
    _, start, end = in_words(text, stated)
    before = _sentence_end().split(text[max(0, start - _REACH) : start])[-1]
    said = _terms(before, _sentence_end().split(text[end : end + _REACH])[0])
    return next((held for held in limits if _agrees(said, _clause_terms(source, held))), None)


def _agrees(said: tuple[set[str], bool], held: tuple[set[str], bool]) -> bool:
    return said[0] <= held[0] and said[1] == held[1]


def _clause_terms(source: str, held: Value) -> tuple[set[str], bool]:
    _, start, end = in_words(source, held)
    floor, limit = max(0, start - _REACH), min(len(source), end + _REACH)
    first = max((stop for _, stop in clause_breaks(source, floor, start)), default=floor)
    last = next((begin for begin, _ in clause_breaks(source, end, limit)), limit)
    return _terms(source[first:start], source[end:last])


def _terms(before: str, after: str) -> tuple[set[str], bool]:
    """The stems of the words around a limit, and whether they deny something."""
    around = f"{before} {after}"
    stems = {stem(word) for word in letter_runs(around.lower()) if word not in ANY_STOP_WORD}
    return stems, any(negations(around))
