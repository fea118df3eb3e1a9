"""Where an answer contradicts its reference, however alike the two are: the few words that a score cannot weigh."""

from collections.abc import Iterator, Set
from functools import cache
from itertools import combinations

from msgspec import Struct

from aiqg_plus.base.findings import show
from aiqg_plus.checks.similarity.overlap import Overlap
from aiqg_plus.checks.similarity.terms import NAME, VALUE, Negation, Neighbours, Terms
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.normalize import Span, fold, lazy_pattern
from aiqg_plus.text.stems import stem, word_set
from aiqg_plus.values.value import NUMERIC, Value

_MOST = 40
"""How many rivals a term or a clause is tried against, which keeps the time linear."""

# "Parking is free" agrees with "you do not pay for parking".
_SAYS_NO = """free exclude exempt prohibit forbid forbidden ban lack deny refuse reject decline fail except extra
    optional closed missing avoid stop cancel expire gratis gratuito excluye prohibido kostenlos verboten gratuit
    interdit exclu"""
# "Returns are prohibited" agrees with "no returns", although both have the word.
_UNDOES = "unsuccessfully incorrectly prohibited forbidden banned excluded exempt lacks avoid refuse waived"
_YES, _NO = word_set("yes sí ja oui"), word_set("no nein non")
_MUTUAL = word_set("or with is was are met meets married vs versus o con es oder mit ist ou avec est")
_OR = word_set("or o oder ou")
_LIST_WORDS = word_set(". # and y und et or the")
_opening_word = lazy_pattern(r"\W{0,4}(\w{2,4})[*_]{0,4} ?(?:[,.!:;–—\n]|- |$)")


class Conflict(Struct):
    code: str
    message: str
    given: Span
    wanted: Span


def conflicts(overlap: Overlap) -> Iterator[Conflict]:
    yield from _yes_or_no(overlap.reference, overlap.answer)
    yield from _replaced(overlap)
    yield from _hedged(overlap)
    yield from _swapped(overlap)
    yield from _negated(overlap)
    yield from _reversed(overlap)


def _instead(code: str, overlap: Overlap, given: int, wanted: int) -> Conflict:
    reference, answer = overlap.reference, overlap.answer
    message = f"{show(answer.spelling(given))} stands where the reference has {show(reference.spelling(wanted))}"
    return Conflict(code, message, answer.span(given), reference.span(wanted))


def _yes_or_no(reference: Terms, answer: Terms) -> Iterator[Conflict]:
    if (wanted := _opening_word().match(reference.text)) and (given := _opening_word().match(answer.text)):
        both = {fold(wanted[1]), fold(given[1])}
        if both & _YES and both & _NO:
            message = f"the answer is {show(given[1])} and the reference is {show(wanted[1])}"
            yield Conflict("negation", message, given.span(1), wanted.span(1))


def _replaced(overlap: Overlap) -> Iterator[Conflict]:
    """A value or a name of the reference is gone, and another stands in for it."""
    reference, answer = overlap.reference, overlap.answer
    gone = [at for at in reference.entities if reference.keys[at] in overlap.missing]
    if not gone:
        return
    new_values = [at for at in answer.values if answer.keys[at] in overlap.extra][:_MOST]
    is_level = len(reference.values) == len(answer.values)
    in_place: dict[tuple[int, str], list[int]] = {}
    for at, kind in answer.entities.items():
        if kind == VALUE or answer.keys[at] in overlap.extra:
            in_place.setdefault((kind, answer.before(at)), []).append(at)
    for wanted in gone:
        place, kind = reference.around(wanted), reference.entities[wanted]
        rivals = in_place.get((kind, reference.before(wanted)), [])[:_MOST]
        if kind == NAME:
            if reference.keys[wanted] not in reference.courtesy_keys:
                rivals = [at for at in rivals if 2 * len(place & answer.around(at)) >= len(place)]
                # Russia and Russian, or Dan and Daniel.
                rivals = [at for at in rivals if not _is_short_for(answer.keys[at], reference.keys[wanted])]
                yield from (_instead("name", overlap, at, wanted) for at in rivals[:1])
            continue
        # The stand-in may be a value that the reference has elsewhere: "$20 and $20" for "$20 and $10".
        rivals = [at for at in rivals if place and place == answer.around(at) and _is_out_of_place(at, overlap)]
        for given in sorted(rivals + new_values, key=lambda at: -len(place & answer.around(at))):
            is_near = not {key for _, key in place}.isdisjoint(key for _, key in answer.around(given))
            if _compete(reference.values[wanted], answer.values[given], is_near or not place, is_level):
                yield _instead("value", overlap, given, wanted)
                break


def _hedged(overlap: Overlap) -> Iterator[Conflict]:
    """A value of the reference is offered with another: "$15 or $51"."""
    reference, answer = overlap.reference, overlap.answer
    if not overlap.missing.isdisjoint(reference.keys[at] for at in reference.values):
        return
    for at, value in answer.values.items():
        if at - 2 in answer.values and answer.before(at) in _OR and answer.values[at - 2].kind == value.kind:
            for given, kept in ((at, answer.keys[at - 2]), (at - 2, answer.keys[at])):
                wanted = reference.first.get(overlap.twins.get(kept, kept))
                # "$15 or €14" is one price.
                is_rival = answer.keys[given] in overlap.extra and answer.values[at - 2].unit == value.unit
                if is_rival and wanted is not None:
                    yield _instead("value", overlap, given, wanted)


def _is_out_of_place(given: int, overlap: Overlap) -> bool:
    key = overlap.answer.keys[given]
    twin = overlap.reference.first.get(overlap.twins.get(key, key))
    return twin is None or overlap.reference.around(twin) != overlap.answer.around(given)


def _is_short_for(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 2 and (one.startswith(other) or other.startswith(one))


def _compete(one: Value, other: Value, is_near: bool, is_level: bool) -> bool:
    """Whether two different values answer one question.

    `is_near`: they stand among the same words. `is_level`: the texts have equally many values.
    """
    if one.kind == other.kind and (one.kind != "quantity" or one.unit == other.unit):
        return one.kind != "number" or is_near or is_level
    return one.kind in NUMERIC and other.kind in NUMERIC and (is_near or one.content == other.content)


class _Move(Struct):
    """A name or value that both texts have, among other words."""

    wanted: int
    given: int
    was: Neighbours
    now: Neighbours


def _swapped(overlap: Overlap) -> Iterator[Conflict]:
    """Two names or values have changed places: from Oslo to Madrid, for from Madrid to Oslo."""
    reference, answer = overlap.reference, overlap.answer
    moves = []
    for key in dict.fromkeys(side.keys[at] for side in (answer, reference) for at in side.entities):
        wanted, given = reference.first.get(overlap.twins.get(key, key)), answer.first.get(key)
        if wanted is not None and given is not None and _context(reference, wanted) != _context(answer, given):
            was = reference.around(wanted) | {("=", reference.before(wanted))}
            now = answer.around(given) | {("=", answer.before(given))}
            if was != now:
                moves.append(_Move(wanted, given, was, now))
    for one, other in combinations(moves[:_MOST], 2):
        is_crossed = all(
            len(this.was & that.now) > max(len(this.was & this.now), len(this.was) / 2)
            and reference.before(this.wanted) == answer.before(that.given)
            for this, that in ((one, other), (other, one))
        )
        if is_crossed and _order_matters(reference, *sorted((one.wanted, other.wanted))):
            message = f"{show(answer.spelling(one.given))} and {show(answer.spelling(other.given))} have changed places"
            yield Conflict("swapped", message, answer.span(one.given), reference.span(other.wanted))


def _context(text: Terms, term: int) -> list[str]:
    return text.tokens[max(0, term - 4) : term + 4]


def _order_matters(text: Terms, first: int, last: int) -> bool:
    """Not between values of two kinds, in a list ("Oslo, Bergen and Tartu"), or in "Ann met Bo"."""
    kinds = {text.values[at].kind if at in text.values else "name" for at in (first, last)}
    if len(kinds) > 1 or (text.before(last) in _MUTUAL and text.clause_of(first) == text.clause_of(last)):
        return False
    return not all(token.lower() in _LIST_WORDS or token[0].isupper() for token in text.tokens[first:last])


def _counterpart(keys: Set[str], other: Terms) -> tuple[int, float]:
    """The clause of the other text that is most like these terms, and how alike the two are, from 0 to 1."""
    shared: dict[int, int] = {}
    for key in keys:
        for clause in other.clauses_with.get(key, ())[:_MOST]:
            shared[clause] = shared.get(clause, 0) + 1
    likeness = ((count / (len(keys) + len(other.keys_of(clause)) - count), -clause) for clause, count in shared.items())
    best, clause = max(likeness, default=(0.0, 1))
    return -clause, best


def _negated(overlap: Overlap) -> Iterator[Conflict]:
    reference, answer = overlap.reference, overlap.answer
    for negation, affirmed in _denied_only_by(answer, reference):
        said = show(answer.text[slice(*negation.span)])
        message = f"{said} denies {show(reference.spelling(affirmed))}, which the reference affirms"
        yield Conflict("negation", message, negation.span, reference.span(affirmed))
    for negation, affirmed in _denied_only_by(reference, answer):
        message = f"{show(answer.spelling(affirmed))} is affirmed, and the reference denies it"
        yield Conflict("negation", message, answer.span(affirmed), negation.span)


def _denied_only_by(one: Terms, other: Terms) -> Iterator[tuple[Negation, int]]:
    """Each negation of one text whose clause the other has without it, and the term that is affirmed there."""
    denials = {(frozenset(other.keys_of(clause)), len(found)) for clause, found in other.negations.items()}
    compared: set[frozenset[str]] = set()
    for clause, negations in one.negations.items():
        keys = frozenset(one.keys_of(clause))
        if (keys, len(negations)) in denials or keys in compared:
            continue
        compared.add(keys)
        their_clause, likeness = _counterpart(keys, other)
        if not likeness:
            continue
        theirs, their_negations = other.keys_of(their_clause), other.negations.get(their_clause, [])
        # A much longer clause is about something else, and so is one that another clause is more like.
        if len(their_negations) >= len(negations) or len(theirs) > _MOST * len(keys):
            continue
        if _counterpart(theirs, one)[1] > likeness:
            continue
        denied_too = {other.keys[at] for negation in their_negations for at in negation.scope}
        for negation in negations[:_MOST]:
            head, *_ = scope = [one.keys[at] for at in negation.scope]
            affirmed = [key for key in scope if key in theirs and key not in denied_too]
            if not affirmed or head in denied_too:
                continue
            if head in theirs:
                says_no = _says_no(_UNDOES, one.language) & (theirs - keys)
                is_same_statement = len(keys & theirs) >= min(2, len(keys), len(theirs)) and not says_no
            else:
                says_no = (opposites(head, one.language) | _says_no(_SAYS_NO, one.language)) & (theirs - keys)
                is_same_statement = likeness >= 0.5 and not says_no
            at = other.keys.index(affirmed[0], their_clause)
            if is_same_statement and not other.text.startswith("-free", other.span(at)[1]):
                yield negation, at
                break


@cache
def _says_no(words: str, language: str) -> frozenset[str]:
    return frozenset(stem(word, language) for word in words.split())


def _reversed(overlap: Overlap) -> Iterator[Conflict]:
    """A clause of the reference is there with the opposite of one of its words."""
    reference, answer = overlap.reference, overlap.answer
    reversible = reference.reversible
    for key in sorted({key for opposite in reversible.keys() & answer.first.keys() for key in reversible[opposite]}):
        rivals = opposites(key, reference.language)
        kept = answer.keys_of(answer.clause_of(answer.first[key])) if key in answer.first else set()
        for clause in reference.clauses_with[key][:_MOST]:
            keys = reference.keys_of(clause)
            if 3 * len(keys & kept) > 2 * len(keys):
                continue
            their_clause, _ = _counterpart(keys | rivals, answer)
            theirs = answer.keys_of(their_clause)
            found = (rivals & theirs) - keys
            if key in theirs or not found or (clause in reference.negations) != (their_clause in answer.negations):
                continue
            shared = len(keys & theirs)
            is_same_statement = 2 * shared >= max(len(keys), len(theirs)) - 1
            if is_same_statement and _counterpart(theirs, reference)[1] <= shared / len(keys | theirs):
                given = answer.keys.index(min(found), their_clause)
                yield _instead("opposite", overlap, given, reference.keys.index(key, clause))
