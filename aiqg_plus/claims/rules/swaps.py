"""A claim that keeps the words of a statement and changes one for its opposite, or for another of its kind."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment, Gap, place_gap
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording, calendar_place, days_and_months, terms_of
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.languages import LANGUAGES, entries, words_of
from aiqg_plus.text.normalize import Span

_SHORT = 7
_UNIVERSALS = words_of("contrasts.universals")
_CONDITIONS = words_of("contrasts.restrictions")


@cache
def _kinds(language: str) -> dict[str, tuple[int, int]]:
    """For each term, its kind and which of that kind it is."""
    return {
        terms_of(language)[word]: (kind, which)
        for kind, members in enumerate(LANGUAGES[language].contrasts.alternatives.split(","))
        for which, words in enumerate(members.split())
        for word in words.split("/")
    }


@cache
def _small_words() -> dict[str, set[str]]:
    table: dict[str, set[str]] = {}
    for own, other in map(str.split, ",".join(entries("contrasts.small_swaps")).split(",")):
        table.setdefault(own, set()).add(other)
    return table


def _rule_against(term: str, other: str, aligned: Alignment) -> str:
    """The rule by which one term excludes the other, if any does."""
    language = aligned.claim.language
    if other in aligned.traces[term].opposites:
        return "opposite"
    if _are_of_one_kind(calendar_place(term, language), calendar_place(other, language)):
        return "other day or month"
    return "alternative" if _are_of_one_kind(_kinds(language).get(term), _kinds(language).get(other)) else ""


def _are_of_one_kind(one: tuple[int, int] | None, other: tuple[int, int] | None) -> bool:
    return one is not None and other is not None and one[0] == other[0] and one != other


def suspect_gaps(aligned: Alignment, statement: Statement, names: list[str]) -> list[Gap]:
    """Only a name, the one change in a near copy, or a term that excludes another can be at fault."""
    claim, outside = aligned.claim, aligned.traces
    suspects = days_and_months(outside, claim.language)
    kinds = _kinds(claim.language)
    for term, trace in outside.items():
        if term in kinds or (trace.opposites and not statement.term_set.isdisjoint(trace.opposites)):
            suspects.add(term)
    suspects.update(names)
    if not suspects and len(outside) > 3:
        return []
    runs = aligned.runs_outside(statement) if outside else []
    if len(runs) > 1:
        runs = [(first, last) for first, last in runs if not suspects.isdisjoint(claim.terms[first : last + 1])]
    return [gap for first, last in runs if (gap := place_gap(aligned.terms, first, last, statement.terms))]


def swap_in(aligned: Alignment, statement: Statement, gap: Gap) -> Fault | None:
    """A term of the gap that excludes the one in its place."""
    claim = aligned.claim
    others = [there for there in range(gap.start, gap.end) if statement.terms[there] not in claim.term_set]
    for at in range(gap.first, gap.last + 1):
        term = claim.terms[at]
        if at in aligned.in_values:
            continue
        for there in others:
            other = statement.terms[there]
            rule = _rule_against(term, other, aligned)
            if rule and _is_denied(claim, term) == _is_denied(statement, other):
                fault = swapped(rule, claim, claim.span(at, at), statement, statement.span(there, there))
                return replace(fault, weight=_weight(aligned, statement, gap, term, other, rule))
    return None


def _weight(aligned: Alignment, statement: Statement, gap: Gap, term: str, held: str, rule: str) -> Weight:
    """A changed word is proof only where the rest of the claim is the statement's."""
    claim, found = aligned.claim, aligned.found
    if gap.firmness(len(claim.terms)) < 2 and not (aligned.is_close(statement) and len(claim.terms) < _SHORT):
        return Weight.HINT
    is_backed = any(other is not statement and claim.term_set <= other.term_set for other in aligned.rivals)
    # "Closes at 6" says something else than "opens at 9", and not its opposite.
    if is_backed or any(holder is None or holder[0] is not statement for holder in aligned.holders.values()):
        return Weight.DOUBT
    # A negation may undo the change: "orders under $50 do not ship free".
    if rule == "opposite" and bool(claim.negations) != bool(statement.negations):
        return Weight.DOUBT
    # WordNet's opposites are so in one sense only: "let it sit" is "let it stand".
    if rule == "opposite" and held not in opposites(term, claim.language):
        is_plain = aligned.entry(term).kind >= WordKind.QUALITY or term in _kinds(claim.language)
        if not is_plain and len(found) > _SHORT // 2:
            return Weight.DOUBT
    strays = sum(one != term and aligned.stand_ins.get(one, one) not in statement.term_set for one in found)
    allowed = 0 if rule == "alternative" else len(found) // 6
    if gap.before >= 2 and gap.first == gap.last and term in aligned.lacking and len(claim.terms) <= _SHORT:
        allowed = 1
    is_sure = (strays <= allowed and len(found) > 1) or (rule == "opposite" and min(gap.before, gap.after) >= 2)
    return Weight.CERTAIN if is_sure else Weight.DOUBT


def lone_opposite(aligned: Alignment) -> Fault | None:
    """`Rejected` for `Approved`: with one term each, the two have nothing else to be aligned by."""
    claim = aligned.claim
    if len(claim.terms) != 1 or claim.negations:
        return None
    for other in sorted(aligned.entry(claim.terms[0]).opposites):
        for statement in aligned.evidence.holding({other}):
            if len(statement.terms) == 1 and not statement.negations:
                return swapped("opposite", claim, claim.span(0, 0), statement, statement.span(0, 0))
    return None


def exchanged_markers(claim: Wording, statement: Statement) -> Fault | None:
    """`to A from B`, where the statement has `from A to B`."""
    table = _small_words()
    small = table.keys() & claim.folded
    if len(small) < 2 or all(table[word].isdisjoint(small) for word in small.intersection(statement.folded)):
        return None
    own, held = _markers(claim), _markers(statement)
    changed = {
        (marker, held[term][0]): term
        for term, (marker, _) in own.items()
        if term in held and held[term][0] in table[marker]
    }
    for markers, term in changed.items():
        if markers[::-1] in changed:
            return swapped("roles", claim, own[term][1], statement, held[term][1])
    return None


def _markers(wording: Wording) -> dict[str, tuple[str, Span]]:
    """For each term that occurs once, after one of the small words: that word, and the span of the two."""
    return {
        term: (marker, (wording.words[place - 1][1], wording.words[place][2]))
        for term, place in zip(wording.terms, wording.places, strict=True)
        if place and (marker := wording.folded[place - 1]) in _small_words() and wording.terms.count(term) == 1
    }


def small_word_swaps(claim: Wording, statement: Statement) -> Iterator[Fault]:
    """`all` for `some`, `must` for `may` or `she` for `he`, between the same words."""
    table = _small_words()
    new = (table.keys() & claim.folded).difference(statement.folded)
    if not new or all(table[word].isdisjoint(statement.folded) for word in new):
        return
    if bool(claim.negations) != bool(statement.negations):
        return
    own, held = ["", *claim.folded, ""], ["", *statement.folded, ""]
    for at, word in enumerate(own):
        if word in new:
            for there, other in enumerate(held):
                if other in table[word] and own[at - 1] == held[there - 1] and own[at + 1] == held[there + 1]:
                    yield swapped(
                        "small word", claim, claim.words[at - 1][1:], statement, statement.words[there - 1][1:]
                    )


def widened(claim: Wording, statement: Statement) -> Fault | None:
    """`all` or `always`, where the statement has a condition that the claim leaves out."""
    if _UNIVERSALS.isdisjoint(claim.folded) or not _UNIVERSALS.isdisjoint(statement.folded):
        return None
    if _CONDITIONS.intersection(statement.folded) <= set(claim.folded):
        return None
    span = next((start, end) for word, start, end in claim.words if word in _UNIVERSALS)
    problem = f"{claim.says(span)} is stated, and the evidence sets a condition"
    return Fault("widened", "unsupported", problem, span, statement, weight=Weight.DOUBT)


def swapped(rule: str, claim: Wording, span: Span, statement: Statement, against: Span) -> Fault:
    problem = f"{claim.says(span)} is stated, and the evidence has {statement.says(against)}"
    return Fault(rule, "contradicted", problem, span, statement, against)


def _is_denied(wording: Wording, term: str) -> bool:
    return any(term in negation.terms[:2] for negation in wording.negations)
