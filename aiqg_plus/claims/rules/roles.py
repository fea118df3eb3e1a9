"""`A paid B`, where the evidence has `B paid A` or `A was paid by B`."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, count

from msgspec import Struct

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.clauses import MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import words_of

_LONGEST_LINK = 5
_LONGEST_PARTY = 4
_AUXILIARIES = words_of("roles.auxiliaries")
_BY = words_of("roles.agent_markers")
_DIRECTED = words_of("roles.directed")
_SYMMETRIC = words_of("roles.symmetric") | words_of("grammar.and_words") | words_of("grammar.or_words")


class _Token(Struct, frozen=True, gc=False):
    term: str
    """The word itself, where it is a stop word."""
    word: str
    place: int
    """Among the sentence's words."""
    is_term: bool


def exchanged_roles(aligned: Alignment, statement: Statement) -> Fault | None:
    claim = aligned.claim
    if statement.is_record:
        return None
    turns = aligned.turns
    may_be_swapped = turns >= 2 or (turns and not _DIRECTED.isdisjoint(claim.folded))
    if not may_be_swapped and _BY.isdisjoint(claim.folded) == _BY.isdisjoint(statement.folded):
        return None
    shared = aligned.term_set & statement.term_set
    own, held = _active(claim, aligned.stand_ins), _active(statement, {})
    for first, last, left in _links(own, held, shared):
        right = left + last - first
        if not (_trade_places(own, first, last, held, left, right) and _is_link(own[first:last])):
            continue
        one, other = own[first - 1], own[last]
        span, against = _extent(claim, own[first - 1 : last + 1]), _extent(statement, held[left - 1 : right + 1])
        is_clause = not any(
            chain(clause_breaks(claim.text, *span, MARKS_ONLY), clause_breaks(statement.text, *against, MARKS_ONLY))
        )
        if is_clause and _are_alike(aligned, one, other):
            both = f"{claim.says(_extent(claim, [one]))} and {claim.says(_extent(claim, [other]))}"
            return Fault(
                "roles", "contradicted", f"{both} are the other way round in the evidence", span, statement, against
            )
    return None


def _extent(wording: Wording, tokens: list[_Token]) -> tuple[int, int]:
    places = [token.place for token in tokens]
    return wording.words[min(places)][1], wording.words[max(places)][2]


@cache
def _articles(language: str) -> frozenset[str]:
    return words_of("roles.articles") - words_of("roles.directed", language)


def _active(wording: Wording, stand_ins: dict[str, str]) -> list[_Token]:
    """The words less their articles, with a passive turned active."""
    articles = _articles(wording.language)
    tokens = [
        _Token(stand_ins.get(term, term) or word, word, place, term != "")
        for place, word, term in zip(count(), wording.folded, wording.stems)
        if word not in articles
    ]
    for at in () if _BY.isdisjoint(wording.folded) else range(2, len(tokens) - 2):
        if tokens[at + 1].word in _BY and tokens[at - 1].word in _AUXILIARIES and tokens[at].is_term:
            start, end = at - 1, at + 2
            while start and tokens[start - 1].word in _AUXILIARIES:
                start -= 1
            while end < len(tokens) and tokens[end].is_term:
                end += 1
            return [*tokens[at + 2 : end], tokens[at], *tokens[:start], *tokens[end:]]
    return tokens


def _links(own: list[_Token], held: list[_Token], shared: set[str]) -> Iterator[tuple[int, int, int]]:
    """Each run `first:last` of the claim that the statement has at `left`, between `shared` terms on both sides."""
    places: dict[str, list[int]] = {}
    for there in range(1, len(held) - 1):
        if held[there - 1].term in shared:
            places.setdefault(held[there].term, []).append(there)
    for first in range(1, len(own) - 1):
        if own[first - 1].term not in shared:
            continue
        for left in places.get(own[first].term, ())[:8]:
            longest = min(_LONGEST_LINK, len(own) - first - 1, len(held) - left - 1)
            for length in range(1, longest + 1):
                if own[first + length - 1].term != held[left + length - 1].term:
                    break
                if own[first + length].term in shared and held[left + length].term in shared:
                    yield first, first + length, left


def _is_link(tokens: list[_Token]) -> bool:
    words = [token.word for token in tokens]
    return _SYMMETRIC.isdisjoint(words) and (any(token.is_term for token in tokens) or words[-1] in _DIRECTED)


def _trade_places(own: list[_Token], first: int, last: int, held: list[_Token], left: int, right: int) -> bool:
    own_before, held_after = _party(own, first - 1, -1), _party(held, right, 1)
    if own_before.isdisjoint(held_after):
        return False
    own_after, held_before = _party(own, last, 1), _party(held, left - 1, -1)
    # What both parties have, such as "plan" in "the basic plan" and "the premium plan", tells nothing.
    common = own_before & own_after
    moved = (own_before - common) & (held_after - held_before), (own_after - common) & (held_before - held_after)
    nearest = {own[first - 1].term, own[last].term, held[left - 1].term, held[right].term}
    return all(moved) and nearest <= (own_before | own_after) & (held_before | held_after)


def _party(tokens: list[_Token], at: int, step: int) -> set[str]:
    terms: set[str] = set()
    while 0 <= at < len(tokens) and tokens[at].is_term and len(terms) < _LONGEST_PARTY:
        terms.add(tokens[at].term)
        at += step
    return terms


def _are_alike(aligned: Alignment, one: _Token, other: _Token) -> bool:
    """Only two numbers or two nouns can trade roles; other words may just have been put in another order."""
    if one.word.isdigit() or other.word.isdigit():
        return one.word.isdigit() and other.word.isdigit()
    text, starts = aligned.claim.text, aligned.claim.word_starts
    kinds = [
        WordKind.NAME if text[starts[token.place]].isupper() else aligned.entry(token.term).kind
        for token in (one, other)
    ]
    nouns = sum(WordKind.NAME <= kind <= WordKind.NOTION for kind in kinds)
    # The lexicon gives a stem one kind, so a noun may pass for a verb; then all else must agree.
    return nouns == 2 or (nouns == 1 and WordKind.UNKNOWN not in kinds and aligned.share_in(aligned.rivals[0]) == 1)
