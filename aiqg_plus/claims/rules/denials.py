"""A claim that denies what the evidence states."""

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.booleans import ANSWERS, answer_of
from aiqg_plus.claims.rules.polarity import denies_in_words, is_negative
from aiqg_plus.claims.rules.scopes import (
    LONG,
    SHORT,
    ScopedText,
    affirmed,
    denies_in_other_words,
    is_asking,
    is_limited,
    is_outright,
    side,
)
from aiqg_plus.claims.sentence import Negation, Wording, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.traces import Found
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import Span

_PREDICATE = 10


def added_negation(aligned: Alignment, negation: Negation, own: ScopedText) -> Fault | None:
    fault = _added(aligned, negation, own) or _unfounded(aligned, negation)
    if fault and fault.refuses and fault.statement and not _is_plain(aligned, negation, fault.statement):
        return replace(fault, weight=Weight.DOUBT)
    return fault if fault and fault.weight else _inserted(aligned, negation, own) or fault


def _is_plain(aligned: Alignment, negation: Negation, statement: Statement) -> bool:
    """Whether it can only be denying the statement. "Not yet" and "…, not the tiles" may say something else."""
    claim = aligned.claim
    negator = claim.text[slice(*negation.span)].lower().split()
    following = claim.text[negation.span[1] :].lower().split()[:1]
    if any(value.content == 0 for value in statement.values):
        return False
    if not words_of("contrasts.for_now").isdisjoint([*negator, *following, claim.folded[-1]]):
        return aligned.restates(statement)
    before = claim.text[: negation.span[0]].rpartition(":")[2].lower().split()
    # "Don't leave it out" is the advice that "it spoils if left out" gives, and "these" may be anything.
    if not before or (not claim.terms_before(negation.span[0]) and before[0] in words_of("asides.pointing")):
        return aligned.share_in(statement) == 1 and len(statement.term_set - claim.term_set) <= 1
    if aligned.is_close(statement) and aligned.share_in(statement) == 1:
        return True
    is_aside = before[-1].endswith(",") or not words_of("grammar.but_words").isdisjoint(before[-3:])
    # "Despite not calling" denies no verb of the claim's own.
    is_aside |= before[-1] in words_of("contrasts.turns")
    return not is_aside and (len(claim.negations) == 1 or not statement.is_record)


def _added(aligned: Alignment, negation: Negation, own: ScopedText) -> Fault | None:
    """A negation in a claim that otherwise has the words of one statement."""
    claim, best = aligned.claim, aligned.rivals[0]
    span = None if best.is_record and _is_unanswered(best, own.terms) else affirmed(negation, own, side(best))
    if span is None or is_limited(claim, best) or is_asking(best):
        return None
    # "Don't skip the rest" says to rest.
    if (
        negation.terms
        and negation.terms[0] not in best.term_set
        and (negation.span[0] == 0 or denies_in_words(claim, negation.span[1], negation.span[1] + 3))
    ):
        return None
    share = aligned.share_in(best)
    least = 0.6 if aligned.is_close(best) and len(claim.terms) <= SHORT else 0.85
    is_copy = aligned.restates(best) or (share == 1 and len(claim.terms) >= 0.7 * len(best.terms))
    if is_copy or (share >= least and is_outright(claim, negation)):
        return _denial(claim, negation, best, span, Weight.CERTAIN)
    return _unfounded(aligned, negation) or _denial(claim, negation, best, span, Weight.HINT)


def _inserted(aligned: Alignment, negation: Negation, own: ScopedText) -> Fault | None:
    """A doubt: a phrase of some statement with only the negator put in, which no statement near it denies."""
    claim = aligned.claim
    statements = [one for one in dict.fromkeys([*aligned.rivals, *aligned.window]) if not one.is_record]
    if any(set(negation.terms[:2]) & set(other.terms) for held in statements for other in held.negations):
        return None
    at = claim.terms_before(negation.span[0])
    phrases = [own.terms[max(0, at - 1) : at] + negation.terms[:1], negation.terms[:3]]
    for statement in statements:
        terms = f" {' '.join(statement.terms)} "
        has_phrase = any(len(run) == size and f" {' '.join(run)} " in terms for size, run in enumerate(phrases, 2))
        if has_phrase and (span := affirmed(negation, own, side(statement))):
            # With two terms on either side, the statement is about the same thing.
            around = own.terms[max(0, at - 2) : at + 2]
            is_sure = len(around) == 4 and f" {' '.join(around)} " in terms and is_outright(claim, negation)
            is_sure = is_sure and not is_negative(statement) and not is_limited(claim, statement)
            return _denial(claim, negation, statement, span, Weight.WORDING if is_sure else Weight.DOUBT)
    return None


def _unfounded(aligned: Alignment, negation: Negation) -> Fault | None:
    """A reworded claim that outright denies of its subject what the evidence states, and nowhere denies."""
    claim = aligned.claim
    at = claim.terms_before(negation.span[0])
    if not is_outright(claim, negation) or not negation.terms or (at > LONG and not aligned.rivals[0].is_record):
        return None
    subject = {term for term in aligned.terms[:at] if term in aligned.evidence.postings}
    denied = [term for term in claim.terms[at : at + _PREDICATE] if term in aligned.found]
    stated = [aligned.stand_ins.get(term, term) for term in denied if aligned.found[term] <= Found.ELSEWHERE]
    statements = list(dict.fromkeys([*aligned.rivals, *aligned.window]))
    if not subject or is_asking(aligned.rivals[0]) or len(stated) < max(2, 0.6 * len(denied)):
        return None
    for statement in statements:
        heads = [term for term in stated[: SHORT if statement.is_record else 1] if term in statement.term_set]
        is_about = heads and (statement.is_record or denied[0] in (heads[0], *aligned.stand_ins))
        if (
            is_about
            and len(subject & statement.term_set) >= min(2, len(subject) / 2)
            and not is_limited(claim, statement)
        ):
            if not statement.is_record and len(statement.term_set.intersection(stated)) < 0.5 * len(denied):
                continue
            if any(_may_back(other, stated, claim, other is statement) for other in statements):
                return None
            there = statement.terms.index(heads[0])
            return _denial(claim, negation, statement, statement.span(there, there), Weight.WORDING)
    return None


def _denial(claim: Wording, negation: Negation, statement: Statement, span: Span, weight: Weight) -> Fault:
    problem = f"{claim.says(negation.span)} denies what the evidence states"
    return Fault("negation added", "contradicted", problem, negation.span, statement, span, weight)


def _is_unanswered(record: Statement, terms: list[str]) -> bool:
    """Whether a member that these terms name is false or null."""
    return any(
        not ANSWERS.get(answer_of(record, member), True) and not set(record.terms_in(*member.key)).isdisjoint(terms)
        for member in record.members
    )


def _may_back(statement: Statement, terms: list[str], claim: Wording, is_same: bool) -> bool:
    """Whether the statement may deny these terms in some way."""
    if statement.is_record:
        is_worded = any(
            not set(terms).isdisjoint(negation.terms)
            for negation in statement.negations
            if negation.span[0] > statement.text.rfind(":", 0, negation.span[0]) + 2
        )
        return is_worded or _is_unanswered(
            statement, [*terms[:3], *claim.terms[: claim.terms_before(claim.negations[0].span[0])][-2:]]
        )
    if any(opposites(term, claim.language) & statement.term_set for term in terms[:3]):
        return True
    if is_same:
        negations = [one for one in statement.negations if not one.terms or not claim.term_set.isdisjoint(one.terms)]
        return bool(negations) or denies_in_other_words(side(statement), side(claim), [])
    return any(not set(terms[:3]).isdisjoint(negation.terms) for negation in statement.negations)


def worded_denial(aligned: Alignment, statement: Statement) -> Fault | None:
    """`excludes` or `refuses`, put into a statement that has all the claim's other terms and denies nothing."""
    claim = aligned.claim
    refusing = listed_terms("contrasts.refusing", claim.language)
    if refusing.isdisjoint(claim.terms):
        return None
    lacking = [term for term, where in aligned.found.items() if where > Found.REWORDED]
    if len(lacking) != 1 or lacking[0] not in refusing or len(aligned.found) < 3:
        return None
    if claim.negations or statement.negations or listed_terms("contrasts.denying", claim.language) & statement.term_set:
        return None
    if aligned.share_in(statement) * len(aligned.found) < len(aligned.found) - 1.5:
        return None
    span = claim.span(*[claim.terms.index(lacking[0])] * 2)
    problem = f"{claim.says(span)} denies what the evidence states"
    weight = Weight.WORDING if len(aligned.found) <= SHORT else Weight.DOUBT
    return Fault("worded denial", "contradicted", problem, span, statement, weight=weight)
