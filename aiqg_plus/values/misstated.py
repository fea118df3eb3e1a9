"""Right numbers that prose misstates: `free under $50` for `free over $50`, or `25:40` for `40:25`."""

import re
from collections.abc import Iterable
from itertools import islice

from aiqg_plus.text.clauses import clause_breaks
from aiqg_plus.text.languages import alternatives, any_of, table_of, words_of
from aiqg_plus.text.negation import is_negated, negations
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.stems import stem
from aiqg_plus.text.stop_words import ANY_STOP_WORD, letter_runs
from aiqg_plus.values.comparators import comparator_of, in_words, side
from aiqg_plus.values.compare import matches
from aiqg_plus.values.matching import bound_before, is_round
from aiqg_plus.values.value import Value

_REACH = 200
_VERB_REACH = 32
_MOST_PLACES = 50
_TRANSFERS = table_of("grammar.transfers")
_TENTATIVE = words_of("contrasts.tentative") - words_of("contrasts.beyond") | words_of("contrasts.quoting")
_EXCEPTIONS = words_of("contrasts.exceptions") | words_of("contrasts.beyond") | words_of("grammar.but_words")

_RATIO = r"(?<![0-9:])(?<![0-9][.,]){}(?![0-9]|[:.,][0-9])"
_ratio = lazy_pattern(_RATIO.format("([0-9]{1,6}):([0-9]{1,6})"))
_exactly = lazy_pattern(rf"(?i)\b{any_of('digits.exactly')}\s\Z")
_transfer = lazy_pattern(
    rf"(?i)\b({alternatives([*_TRANSFERS, *_TRANSFERS.values()])})"
    rf"(?: {any_of('negators.in_noun_phrases', 'asides.persons')}){{0,2}} \Z"
)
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
    said = _terms(*_around(text, *in_words(text, stated)[1:]))
    return next((held for held in limits if _agrees(said, _terms(*_clause_around(source, held)))), None)


def made_a_limit(stated: Value, text: str, values: Iterable[Value], source: str) -> Value | None:
    """The source's exact figure, if the output says `more than` it, and the source says `exactly` or the same words.

    Other words may make a limit of it (`topped 2,340`, `from $1,499`), and a small or round figure often is one.
    """
    if stated.comparator not in "<>" or _is_supposed(_around(text, stated.start, stated.end)):
        return None
    figures = [held for held in islice(values, _MOST_PLACES) if matches(stated, held)]
    if any(comparator_of(source, held) or bound_before(source, held.start) for held in figures):
        return None
    if figures and all(_exactly().search(source, max(0, held.start - 16), held.start) for held in figures):
        return figures[0]
    if stated.comparator == "<" or stated.scale > 1 or stated.content < 1000 or is_round(stated):
        return None
    before, after = _words_around(text, stated)
    for held in figures:
        lead, rest = _words_around(source, held)
        if lead == before and rest[: len(after)] == after and len(before + after) > 1:
            return held
    return None


def _words_around(text: str, value: Value) -> tuple[list[str], list[str]]:
    before, after = _clause_around(text, value)
    return letter_runs(before.lower()), letter_runs(after.lower())


def _is_supposed(around: tuple[str, str]) -> bool:
    """Whether a sentence denies, advises, quotes or sets a condition, and so does not report what is or was."""
    sentence = " ".join(around)
    return any(negations(sentence)) or not _TENTATIVE.isdisjoint(letter_runs(sentence.lower()))


def never_moved(stated: Value, text: str, values: Iterable[Value], source: str) -> Value | None:
    """The source's amount, if the output says `paid $40` and the source only ever `did not pay $40`."""
    done = _transfer().search(text, max(0, stated.start - _VERB_REACH), stated.start)
    if done is None or done[1].lower() not in _TRANSFERS or _is_supposed(_around(text, stated.start, stated.end)):
        return None
    places = [held for held in islice(values, _MOST_PLACES) if matches(stated, held)]
    forms = (done[1].lower(), _TRANSFERS[done[1].lower()])
    for held in places:
        verb = _transfer().search(source, max(0, held.start - _VERB_REACH), held.start)
        if verb is None or verb[1].lower() not in forms or not is_negated(source, *verb.span(1), reach=0):
            return None
        # "We did not pay the $40 until May" says that it was paid.
        if not _EXCEPTIONS.isdisjoint(letter_runs(" ".join(_around(source, held.start, held.end)).lower())):
            return None
    return next(iter(places), None)


def reversed_ratio(text: str, start: int, source: str) -> tuple[Span, Span] | None:
    """The ratio at `start`, and the source's, if that has it only the other way round and with the same words.

    `Girls to boys is 25:40` follows from `Boys to girls is 40:25`, so the order of the words counts.
    """
    ratio = _ratio().match(text, start)
    opposite = f"{ratio[2]}:{ratio[1]}" if ratio else ""
    if ratio is None or opposite not in source or re.search(_RATIO.format(ratio[0]), source):
        return None
    said = _stems(" ".join(_around(text, *ratio.span())))
    for held in islice(re.finditer(_RATIO.format(opposite), source), _MOST_PLACES):
        rest = iter(_stems(" ".join(_around(source, *held.span()))))
        if all(word in rest for word in said):
            return ratio.span(), held.span()
    return None


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The rest of the sentence, before and after a span."""
    before = _sentence_end().split(text[max(0, start - _REACH) : start])[-1]
    return before, _sentence_end().split(text[end : end + _REACH])[0]


def _stems(text: str) -> list[str]:
    return [stem(word) for word in letter_runs(text.lower()) if word not in ANY_STOP_WORD]


def _agrees(said: tuple[set[str], bool], held: tuple[set[str], bool]) -> bool:
    return said[0] <= held[0] and said[1] == held[1]


def _clause_around(source: str, held: Value) -> tuple[str, str]:
    _, start, end = in_words(source, held)
    floor, limit = max(0, start - _REACH), min(len(source), end + _REACH)
    first = max((stop for _, stop in clause_breaks(source, floor, start)), default=floor)
    last = next((begin for begin, _ in clause_breaks(source, end, limit)), limit)
    return source[first:start], source[end:last]


def _terms(before: str, after: str) -> tuple[set[str], bool]:
    """The stems of the words around a limit, and whether they deny something."""
    around = f"{before} {after}"
    return set(_stems(around)), any(negations(around))
