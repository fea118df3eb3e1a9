"""Words that a claim brings in and the evidence has nothing like: one more item, a quotation, or another noun."""

from collections.abc import Iterator

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment, Gap
from aiqg_plus.claims.fault import Fault, Label, Weight
from aiqg_plus.claims.name_places import NamePlaces
from aiqg_plus.claims.rules.unrelated import unrelated
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.traces import Found
from aiqg_plus.claims.wordnet import WordKind
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import lazy_pattern

_quotation = lazy_pattern(r'["“«]([^"“”«»]{2,300})["”»]')
_LONGEST_ITEM = 3
_PLAIN_CLAIM = 7
_BARE_CLAIM = 5
_JOINERS = words_of("grammar.and_words") | words_of("grammar.or_words")


def addition_faults(aligned: Alignment) -> Iterator[Fault]:
    claim = aligned.claim
    nowhere = Found.NOWHERE
    unknown = {term for term, where in aligned.lacking.items() if where is nowhere}
    if not unknown and aligned.evidence.statements:
        return
    if fault := unrelated(aligned, unknown):
        yield fault
    elif aligned.best and (first := _added_item(aligned, aligned.best, unknown)):
        span = claim.span(first, len(claim.terms) - 1)
        problem = f"{claim.says(span)} is added to what the evidence states"
        yield Fault("added item", "unsupported", problem, span, aligned.best, weight=Weight.WORDING)


def quotation_faults(aligned: Alignment) -> Iterator[Fault]:
    """Quotation marks around a word or two also mark a term, and a long quotation may have a slip."""
    claim = aligned.claim
    for quoted in _quotation().finditer(claim.text) if '"' in claim.text or not claim.text.isascii() else ():
        terms = claim.terms_in(*quoted.span())
        if lacking := [term for term in terms if aligned.lacking.get(term, Found.ASKED) is not Found.ASKED]:
            problem = f"the quotation {claim.says(quoted.span(1))} is not in the evidence"
            is_sure = quoted[1].count(" ") >= 2 and len(lacking) >= max(2, len(terms) / 3)
            weight = Weight.WORDING if is_sure else Weight.DOUBT
            yield Fault("quotation", "unsupported", problem, quoted.span(), aligned.best, weight=weight)


def _added_item(aligned: Alignment, statement: Statement, unknown: set[str]) -> int:
    """Where an item with a new noun begins, after the whole of a statement and an `and`; else 0."""
    claim = aligned.claim
    if not unknown.isdisjoint(claim.terms[:-_LONGEST_ITEM]):
        return 0
    new = [at for at, term in enumerate(claim.terms) if term in unknown]
    joiners = [place for place in range(claim.places[new[0]]) if claim.folded[place] in _JOINERS]
    if not joiners or not any(aligned.entry(claim.terms[at]).kind <= WordKind.NOTION for at in new):
        return 0
    first = sum(place < joiners[-1] for place in claim.places)
    if len(claim.terms) - first > _LONGEST_ITEM:
        return 0
    head = set(aligned.terms[:first])
    is_copy = head <= statement.term_set and len(head) >= max(2, 0.9 * len(statement.term_set - claim.term_set | head))
    return first if is_copy and len(statement.term_set & claim.term_set - head) <= 1 else 0


def replacement_in(aligned: Alignment, statement: Statement, gap: Gap, names: NamePlaces) -> Fault | None:
    """A name or a noun that stands, between the same words, where the statement has an unrelated one."""
    claim = aligned.claim
    is_whole = gap.firmness(len(claim.terms)) == 3 and gap.before + gap.after >= 2
    if not (is_whole or claim.terms[gap.first] in names.strays) or not _is_replacement(aligned, statement, gap):
        return None
    term, other = claim.terms[gap.last], statement.terms[gap.end - 1]
    is_plain = aligned.is_close(statement) and len(aligned.found) <= _PLAIN_CLAIM
    if _are_names(statement, gap, names):
        if _go_together(aligned, term, other):
            return None
        return _replacement("other name", "contradicted", aligned, statement, gap, is_whole or is_plain)
    if not is_whole:
        return None
    is_noun = max(aligned.entry(term).kind, aligned.entry(other).kind) <= WordKind.NOTION
    if statement.is_record or not other.isalpha():
        return None
    # In a longer sentence another word is as often a paraphrase.
    is_bare = max(len(claim.terms), len(statement.terms)) <= _BARE_CLAIM and aligned.place.place == "sentence"
    fault = _replacement("other noun", "unsupported", aligned, statement, gap, is_noun and is_bare)
    return replace(fault, weight=Weight.DOUBT) if len(aligned.found) <= _PLAIN_CLAIM and not fault.weight else fault


def _is_replacement(aligned: Alignment, statement: Statement, gap: Gap) -> bool:
    """Whether a few terms that assert something stand in for others that have nothing to do with them."""
    claim = aligned.claim
    own, held = claim.terms[gap.first : gap.last + 1], statement.terms[gap.start : gap.end]
    if not held or len(own) > _LONGEST_ITEM or not claim.term_set.isdisjoint(held):
        return False
    found = [aligned.found[term] for term in own if term in aligned.found]
    if not found or Found.REWORDED in found or not aligned.in_values.isdisjoint(range(gap.first, gap.last + 1)):
        return False
    if "".join(term[0] for term in own) in held or "".join(term[0] for term in held) in own:
        return False
    is_related = any(_are_related(aligned, term, other) for term in own for other in held)
    return not is_related and _has_same_frame(aligned, statement, gap)


def _are_names(statement: Statement, gap: Gap, names: NamePlaces) -> bool:
    has_capitals = bool(names.strays) and all(
        statement.spelling(there)[0].isupper() for there in range(gap.start, gap.end)
    )
    return has_capitals and all(at in names.places for at in range(gap.first, gap.last + 1))


def _replacement(rule: str, label: Label, aligned: Alignment, statement: Statement, gap: Gap, is_sure: bool) -> Fault:
    span, against = aligned.claim.span(gap.first, gap.last), statement.span(gap.start, gap.end - 1)
    problem = f"{aligned.claim.says(span)} is stated, and the evidence has {statement.says(against)}"
    return Fault(rule, label, problem, span, statement, against, Weight.WORDING if is_sure else Weight.HINT)


def _has_same_frame(aligned: Alignment, statement: Statement, gap: Gap) -> bool:
    """Whether the small words on either side of the gap agree too."""
    own, held = ["", *aligned.claim.folded, ""], ["", *statement.folded, ""]
    places = aligned.claim.places
    before, after = own[places[gap.first]], own[places[gap.last] + 2]
    other_before, other_after = held[statement.places[gap.start]], held[statement.places[gap.end - 1] + 2]
    is_free = {before, other_before} <= {"", *words_of("roles.articles")} or before in words_of("grammar.copulas")
    is_free |= aligned.claim.language != "english"
    return (is_free or before[:4] == other_before[:4]) and (not after or after[:4] == other_after[:4])


def _are_related(aligned: Alignment, term: str, other: str) -> bool:
    entry = aligned.entry(term)
    if other in entry.synonyms or other in entry.kin or term in aligned.entry(other).kin:
        return True
    if min(len(term), len(other)) >= 6 and term[:3] == other[:3] and abs(len(term) - len(other)) == 1:
        return True
    return min(len(term), len(other)) >= 3 and (term in other or other in term)


def _go_together(aligned: Alignment, term: str, other: str) -> bool:
    """Whether the two may be parts of one name, or one the other's initials."""
    if min(len(term), len(other)) <= 3 and term[0] == other[0]:
        return True
    for statement in aligned.evidence.holding({term, other}):
        first, last = sorted((statement.terms.index(term), statement.terms.index(other)))
        if statement.text[slice(*statement.span(first, last))].istitle():
            return True
    return False
