"""Where an answer contradicts its reference, however alike the two are: the few words that a score cannot weigh."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from msgspec import Struct

from aiqg_plus.checks.prose.overlap import Overlap
from aiqg_plus.checks.prose.terms import NAME, VALUE, Negation, Term, Terms
from aiqg_plus.model import show
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.stems import stem, word_set

_MOST = 40
"""How many rivals a term or a clause is tried against, which keeps the time linear."""

# "Parking is free" agrees with "you do not pay for parking".
_SAYS_NO = """free exclude exempt prohibit forbid forbidden ban lack deny refuse reject decline fail except extra
    optional closed missing avoid stop cancel expire gratis gratuito excluye prohibido kostenlos verboten gratuit
    interdit exclu"""
_YES, _NO = word_set("yes sí ja oui"), word_set("no nein non")
_MUTUAL = word_set("or with is was are met meets married vs versus o con es oder mit ist ou avec est")
_opening_word = lazy_pattern(r"\W*\w+[*_]*\s*(?:[,.!:;–—-]|$)")


class Conflict(Struct):
    code: str
    message: str
    given: Span
    wanted: Span


def conflicts(overlap: Overlap) -> Iterator[Conflict]:
    yield from _yes_or_no(overlap.reference, overlap.answer)
    yield from _replaced(overlap)
    yield from _swapped(overlap)
    yield from _negated(overlap)
    yield from _reversed(overlap)


def _span(term: Term) -> Span:
    return term.start, term.end


def _instead(code: str, overlap: Overlap, given: Term, wanted: Term) -> Conflict:
    said, meant = show(overlap.answer.spelling(given)), show(overlap.reference.spelling(wanted))
    return Conflict(code, f"{said} stands where the reference has {meant}", _span(given), _span(wanted))


def _yes_or_no(reference: Terms, answer: Terms) -> Iterator[Conflict]:
    if reference.words and answer.words:
        (wanted, *wanted_span), (given, *given_span) = reference.words[0], answer.words[0]
        differ = (wanted in _YES and given in _NO) or (wanted in _NO and given in _YES)
        if differ and _opening_word().match(reference.text) and _opening_word().match(answer.text):
            message = f"the answer is {show(given)} and the reference is {show(wanted)}"
            yield Conflict("negation", message, (given_span[0], given_span[1]), (wanted_span[0], wanted_span[1]))


def _replaced(overlap: Overlap) -> Iterator[Conflict]:
    """A value or a name of the reference is gone, and another stands in for it."""
    reference, answer = overlap.reference, overlap.answer
    gone = [reference.first[key] for key in overlap.missing if reference.first[key].kind >= NAME]
    if not gone:
        return
    new = [answer.first[key] for key in overlap.extra if answer.first[key].kind >= NAME]
    new_values = [term for term in new if term.kind == VALUE]
    in_place: dict[tuple[int, str], list[Term]] = {}
    for term in answer.entities:
        if term.kind == VALUE or term.key in overlap.extra:
            in_place.setdefault((term.kind, term.before), []).append(term)
    for wanted in gone:
        place = set(reference.around(wanted))
        rivals = in_place.get((wanted.kind, wanted.before), [])[:_MOST]
        if wanted.kind == NAME:
            if wanted.key not in reference.courtesy_keys:
                rivals = [term for term in rivals if not place or place & set(answer.around(term))]
                yield from (_instead("name", overlap, term, wanted) for term in rivals[:1])
            continue
        # The stand-in may be a value that the reference has elsewhere: "$20 and $20" for "$20 and $10".
        rivals = [term for term in rivals if place and place == set(answer.around(term)) and _is_spare(term, overlap)]
        for term in sorted(rivals + new_values[:_MOST], key=lambda term: -len(place & set(answer.around(term)))):
            if _compete(wanted, term, {key for _, key in place} & {key for _, key in answer.around(term)}):
                yield _instead("value", overlap, term, wanted)
                break


def _is_spare(term: Term, overlap: Overlap) -> bool:
    """Whether the answer has this value somewhere else than the reference has it."""
    twin = overlap.reference.first.get(overlap.twins.get(term.key, term.key))
    return twin is None or set(overlap.reference.around(twin)) != set(overlap.answer.around(term))


def _compete(wanted: Term, given: Term, shared_neighbours: set[str]) -> bool:
    """Whether two different values answer one question."""
    one, other = wanted.value, given.value
    assert one and other
    if one.kind == other.kind and (one.kind != "quantity" or one.unit == other.unit):
        return one.kind != "number" or bool(shared_neighbours) or wanted.before == given.before
    amounts = ("number", "money", "quantity", "percent")
    return one.kind in amounts and other.kind in amounts and (one.content == other.content or bool(shared_neighbours))


def _swapped(overlap: Overlap) -> Iterator[Conflict]:
    """Two names or values have changed places: from Oslo to Madrid, for from Madrid to Oslo."""
    reference, answer = overlap.reference, overlap.answer
    moved: list[tuple[Term, Term, set[tuple[str, str]], set[tuple[str, str]]]] = []
    keys = {term.key: None for side in (reference, answer) for term in side.entities}
    for key in keys:
        wanted, given = reference.first.get(overlap.twins.get(key, key)), answer.first.get(key)
        if wanted and given:
            was, now = {("=", wanted.before), *reference.around(wanted)}, {("=", given.before), *answer.around(given)}
            if was != now:
                moved.append((wanted, given, was, now))
    for (wanted, given, was, now), (wanted_2, given_2, was_2, now_2) in combinations(moved[:_MOST], 2):
        leads = {wanted.before, wanted_2.before}
        if (
            (wanted.before, wanted_2.before) == (given_2.before, given.before)
            and len(was & now_2) > len(was & now)
            and len(was_2 & now) > len(was_2 & now_2)
            and (wanted.value and wanted.value.kind) == (wanted_2.value and wanted_2.value.kind)
            and not (leads & _MUTUAL and wanted.clause == wanted_2.clause)
            and not _are_listed(reference, wanted, wanted_2)
        ):
            message = f"{show(answer.spelling(given))} and {show(answer.spelling(given_2))} have changed places"
            yield Conflict("swapped", message, _span(given), _span(wanted_2))


def _are_listed(text: Terms, one: Term, other: Term) -> bool:
    """Whether only other items of a list stand between the two: "Oslo, Bergen and Tartu" has no order."""
    first, last = sorted((one, other), key=_span)
    between = [term for clause in text.clauses[first.clause : last.clause + 1][:_MOST] for term in clause[:_MOST]]
    between = [term for term in between if first.start < term.start <= last.start]
    return all(term.kind >= NAME and term.before in ("", "and", "y", "und", "et", "or", "the") for term in between)


def _counterpart(keys: set[str], other: Terms) -> tuple[int, float]:
    """The clause of the other text that is most like these terms, and how alike the two are, from 0 to 1."""
    shared = Counter(number for key in keys for number in other.clauses_with.get(key, ())[:_MOST])
    likeness = {
        number: count / (len(keys) + len(other.clause_keys[number]) - count) for number, count in shared.items()
    }
    best = max(likeness, key=lambda number: (likeness[number], -number), default=-1)
    return best, likeness.get(best, 0.0)


def _negated(overlap: Overlap) -> Iterator[Conflict]:
    reference, answer = overlap.reference, overlap.answer
    for negation, affirmed in _denied_only_by(answer, reference):
        said = show(answer.text[negation.span[0] : negation.span[1]])
        message = f"{said} denies {show(reference.spelling(affirmed))}, which the reference affirms"
        yield Conflict("negation", message, negation.span, _span(affirmed))
    for negation, affirmed in _denied_only_by(reference, answer):
        message = f"{show(answer.spelling(affirmed))} is affirmed, and the reference denies it"
        yield Conflict("negation", message, _span(affirmed), negation.span)


def _denied_only_by(one: Terms, other: Terms) -> Iterator[tuple[Negation, Term]]:
    """Each negation of one text whose clause the other has without it, and the term that is affirmed there."""
    for clause, negations in one.negations.items():
        keys = one.clause_keys[clause]
        number, likeness = _counterpart(keys, other)
        if number < 0:
            continue
        theirs, their_negations = other.clause_keys[number], other.negations.get(number, [])
        if len(their_negations) >= len(negations) or _counterpart(theirs, one)[1] > likeness:
            continue
        denied_too = {term.key for negation in their_negations for term in negation.scope}
        for negation in negations[:_MOST]:
            head = negation.scope[0].key
            affirmed = [term.key for term in negation.scope if term.key in theirs and term.key not in denied_too]
            if not affirmed or head in denied_too:
                continue
            if head in theirs:
                is_same_statement = len(keys & theirs) >= min(2, len(keys), len(theirs))
            else:
                says_no = (opposites(head, one.language) | _says_no(one.language)) & (theirs - keys)
                is_same_statement = likeness >= 0.5 and not says_no
            if is_same_statement:
                yield negation, next(term for term in other.clauses[number] if term.key == affirmed[0])
                break


@cache
def _says_no(language: str) -> frozenset[str]:
    return frozenset(stem(word, language) for word in _SAYS_NO.split())


def _reversed(overlap: Overlap) -> Iterator[Conflict]:
    """A clause of the reference is there with the opposite of one of its words."""
    reference, answer = overlap.reference, overlap.answer
    reversible = reference.reversible
    for key in sorted({key for opposite in reversible.keys() & answer.first.keys() for key in reversible[opposite]}):
        rivals = opposites(key, reference.language)
        for clause in reference.clauses_with[key][:_MOST]:
            keys = reference.clause_keys[clause]
            number, _ = _counterpart(keys | rivals, answer)
            theirs = answer.clause_keys[number]
            found = (rivals & theirs) - keys
            if key in theirs or not found or (clause in reference.negations) != (number in answer.negations):
                continue
            shared = len(keys & theirs)
            is_same_statement = 2 * shared >= max(len(keys), len(theirs)) - 1
            if is_same_statement and _counterpart(theirs, reference)[1] <= shared / len(keys | theirs):
                given = next(term for term in answer.clauses[number] if term.key in found)
                wanted = next(term for term in reference.clauses[clause] if term.key == key)
                yield _instead("opposite", overlap, given, wanted)
