"""A negation on one side whose scope the other side affirms."""

from collections.abc import Iterator

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.denials import added_negation
from aiqg_plus.claims.rules.polarity import denies_in_words, is_offered, is_tentative, polarity
from aiqg_plus.claims.rules.scopes import (
    LONG,
    ScopedText,
    affirmed,
    is_asking,
    is_limited,
    is_outright,
    side,
)
from aiqg_plus.claims.sentence import Negation, Wording
from aiqg_plus.claims.split import statement_in
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.languages import words_of


def negation_faults(aligned: Alignment) -> Iterator[Fault]:
    """A clash is certain where the two are plainly about one thing, and otherwise a doubt."""
    claim, best = aligned.claim, aligned.rivals[0]
    if not claim.negations:
        for statement in aligned.window[1:]:
            if aligned.restates(statement) and (fault := _dropped_from_part(aligned, statement)):
                yield fault
        if aligned.share_in(best) < 0.3 or not best.negations:
            return
    stand_ins = aligned.stand_ins
    scopes = [Negation(span, [stand_ins.get(term, term) for term in terms]) for span, terms in claim.negations]
    own = ScopedText(claim, aligned.terms, scopes)
    for negation in own.negations:
        if fault := added_negation(aligned, negation, own):
            yield fault
            return
    if not (best.is_record and claim.negations):
        yield from _dropped(aligned, own)


def _dropped(aligned: Alignment, own: ScopedText) -> Iterator[Fault]:
    claim, best = aligned.claim, aligned.rivals[0]
    for negation in best.negations:
        if (span := affirmed(negation, side(best), own)) and not _keeps_exception(claim, best):
            problem = f"{claim.says(span)} is stated, and the evidence denies it"
            is_sure = _is_denied_of_same(aligned, negation) or _has_scope(aligned, negation)
            if is_sure and best.is_record:
                at = claim.terms_before(span[0])
                is_sure = is_offered(aligned, at, at)
            weight = Weight.CERTAIN if is_sure else Weight.HINT
            yield Fault("negation dropped", "contradicted", problem, span, best, negation.span, weight)
            return


def _dropped_from_part(aligned: Alignment, statement: Statement) -> Fault | None:
    """A claim that joins two statements, and has all of this second one, term for term, but its negation."""
    claim, size = aligned.claim, len(statement.terms)
    if size < 2 or statement.is_record or len(statement.negations) != 1:
        return None
    at, negation = aligned.terms.index(statement.terms[0]), statement.negations[0]
    is_copy = aligned.terms[at : at + size] == statement.terms and is_outright(statement, negation)
    is_plain = negation.terms and statement.terms_before(negation.span[0]) and not is_asking(statement)
    if not (is_copy and is_plain) or is_tentative(claim) or denies_in_words(claim, claim.starts[at], len(claim.text)):
        return None
    span = claim.span(at, at + size - 1)
    problem = f"{claim.says(span)} is stated, and the evidence denies it"
    return Fault("negation dropped", "contradicted", problem, span, statement, negation.span)


def _is_denied_of_same(aligned: Alignment, negation: Negation) -> bool:
    """Whether the claim has the subject of `best` and the thing that it denies, and little that is its own."""
    best, terms = aligned.rivals[0], aligned.terms
    subject = best.terms_in(statement_in(best.text, 0, len(best.text))[0], negation.span[0])
    if (subject and set(subject).isdisjoint(terms)) or (negation.terms and negation.terms[0] not in terms):
        return False
    share = aligned.share_in(best)
    if best.is_record and polarity(aligned, 0, len(terms) - 1) is not True:
        return False
    if aligned.restates(best) or best.is_record:
        return aligned.restates(best) or share == 1 or (aligned.is_close(best) and share >= 0.66)
    # A long sentence may deny the thing of one subject, and grant it of another.
    is_simple = len(best.terms) <= LONG or is_outright(best, negation)
    return is_simple and (share == 1 or (aligned.is_close(best) and share >= 0.66 and len(aligned.lacking) < 2))


def _keeps_exception(claim: Wording, statement: Statement) -> bool:
    """Such as "only if it is faulty" for "not unless it is faulty", and "in June" for "not until June"."""
    exceptions = words_of("contrasts.exceptions")
    at = next((at for at, word in enumerate(statement.folded) if word in exceptions and word not in claim.folded), None)
    if at is None:
        return False
    has_condition = not (exceptions | words_of("grammar.conditions")).isdisjoint(claim.folded)
    return has_condition or not claim.term_set.isdisjoint(statement.stems[at + 1 : at + 4])


def _has_scope(aligned: Alignment, negation: Negation) -> bool:
    """Whether a reworded claim tells the reader most of what `best` outright denies."""
    claim, best = aligned.claim, aligned.rivals[0]
    scope = negation.terms[:4]
    shared = [term for term in scope if term in aligned.terms]
    if len(shared) < max(2, 0.5 * len(scope)) or shared[0] != scope[0] or best.is_record:
        return False
    if claim.negations or is_tentative(claim) or is_limited(best, claim):
        return False
    is_affirmed = len(aligned.evidence.holding(set(shared))) > 1
    return not is_affirmed and not words_of("asides.persons").isdisjoint(claim.folded[:4])
