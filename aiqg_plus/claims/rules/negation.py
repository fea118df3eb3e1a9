"""A negation on one side whose scope the other side affirms."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment, Found
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Negation, Wording, listed_terms
from aiqg_plus.claims.split import statement_in
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.clauses import CONTRASTS, MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import Span, words

_SHORT = 8
_LONGEST_SUPPOSITION = 60


class _Side(NamedTuple):
    """A claim or a statement, in the evidence's terms."""

    wording: Wording
    terms: list[str]
    negations: list[Negation]


def negation_faults(aligned: Alignment) -> Iterator[Fault]:
    """A clash is certain where the two are plainly about one thing, and otherwise a doubt."""
    claim, best = aligned.claim, aligned.rivals[0]
    stand_ins = aligned.stand_ins
    scopes = [Negation(span, [stand_ins.get(term, term) for term in terms]) for span, terms in claim.negations]
    own = _Side(claim, aligned.terms, scopes)
    share, is_close = aligned.share_in(best), aligned.is_close(best)
    is_restated = aligned.restates(best)
    least_share = 0.5 if is_close and len(claim.terms) <= _SHORT else 0.7
    for negation in own.negations:
        if fault := _added(aligned, negation, own, is_restated or share >= least_share):
            yield fault
            return
    if best.is_record and claim.negations:
        return
    for negation in best.negations:
        if span := _affirmed(negation, _Side(best, best.terms, best.negations), own):
            problem = f"{claim.says(span)} is stated, and the evidence denies it"
            subject = best.terms_in(statement_in(best.text, 0, len(best.text))[0], negation.span[0])
            has_subject = not subject or not set(subject).isdisjoint(own.terms)
            has_head = not negation.terms or negation.terms[0] in own.terms
            is_sure = has_subject and has_head and (is_restated or share == 1 or (is_close and share >= 0.66))
            weight = Weight.CERTAIN if is_sure else Weight.HINT
            yield Fault("negation dropped", "contradicted", problem, span, best, negation.span, weight)
            return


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
    return Fault("worded denial", "contradicted", problem, span, statement, weight=Weight.WORDING)


def _added(aligned: Alignment, negation: Negation, own: _Side, best_is_sure: bool) -> Fault | None:
    """A loose paraphrase may still have a phrase of some statement with only the negator put in."""
    claim = aligned.claim
    statements = list(dict.fromkeys([*aligned.rivals, *aligned.window]))
    is_backed = any(set(negation.terms[:2]) & set(other.terms) for held in statements for other in held.negations)
    at = claim.terms_before(negation.span[0])
    phrase = own.terms[max(0, at - 1) : at] + negation.terms[:3]
    doubt = None
    for statement in statements[:1] if is_backed else statements:
        if span := _affirmed(negation, own, _Side(statement, statement.terms, statement.negations)):
            problem = f"{claim.says(negation.span)} denies what the evidence states"
            fault = Fault("negation added", "contradicted", problem, negation.span, statement, span)
            is_best = statement is aligned.best
            if (is_best and best_is_sure) or (not is_backed and _has_phrase(statement, phrase, at > 0)):
                return fault
            doubt = replace(fault, weight=Weight.HINT) if is_best else doubt
    return doubt


def _has_phrase(statement: Statement, phrase: list[str], has_subject: bool) -> bool:
    """Whether the statement has the negated term right after its subject, or with the two terms that follow it."""
    wanted = [phrase[:2], phrase[1:]] if has_subject and len(phrase) == 4 else [phrase[: 2 if has_subject else 3]]
    terms = f" {' '.join(statement.terms)} "
    return not statement.is_record and any(len(run) > 1 and f" {' '.join(run)} " in terms for run in wanted)


def _affirmed(negation: Negation, denier: _Side, other: _Side) -> Span | None:
    """Where the other side states what the negation denies."""
    text = denier.wording.text
    if _is_supposed(text, negation.span[0]) and words_of("contrasts.supposing").isdisjoint(other.wording.folded):
        return None
    before = denier.wording.terms_before(negation.span[0])
    is_label = text[: negation.span[0]].rstrip(" *").endswith(":")
    # In "but cats are not" and "öffnet montags nicht", what is denied comes first.
    is_last = not negation.terms and not text[negation.span[1] :].lstrip(" ")[:1].isalnum()
    scope = denier.terms[max(0, before - 1) : before] if is_last else negation.terms[:4]
    shared = [term for term in scope if term in other.terms]
    if not shared or (shared[0] != scope[0] and len(shared) < 2) or len(shared) < len(scope) / (1 if is_label else 2):
        return None
    if before and (span := _affirmed_of(denier.terms[before - 1], scope[0], denier, other)):
        return span
    at = other.terms.index(shared[0])
    span = other.wording.span(at, at)
    if _may_deny(other, span, shared) or _denies_in_other_words(other, denier, scope):
        return None
    if is_label or is_last:
        return span if denier.terms.count(shared[0]) == 1 else None
    # A word that also stands outside the negation is denied only together with its subject.
    if denier.terms.count(shared[0]) > 1:
        subjects = [left for left, term in pairwise(denier.terms) if term == shared[0]]
        has_subject = before and at and other.terms[at - 1] == denier.terms[before - 1]
        is_whole = len(shared) == len(scope) and subjects.count(other.terms[at - 1]) == 1
        return span if has_subject and is_whole else None
    return span


def _is_supposed(text: str, at: int) -> bool:
    start = max(0, at - _LONGEST_SUPPOSITION)
    start = max((end for _, end in clause_breaks(text, start, at, MARKS_ONLY)), default=start)
    return any(word in words_of("contrasts.supposing") for word, _, _ in words(text[start:at]))


def _affirmed_of(subject: str, term: str, denier: _Side, other: _Side) -> Span | None:
    """Where a side that denies the term of something else affirms it of this subject: "tea is, but cake is not"."""
    own, held = (
        [at for at, pair in enumerate(pairwise(side.terms), 1) if pair == (subject, term)] for side in (denier, other)
    )
    if len(own) != 1 or len(held) != 1 or not any(negation.terms[:1] == [term] for negation in other.negations):
        return None
    span = other.wording.span(held[0], held[0])
    return None if is_negated(other.wording.text, *span) or other.terms.count(term) < 2 else span


def _may_deny(side: _Side, span: Span, shared: list[str]) -> bool:
    return any(
        not terms
        or not set(shared).isdisjoint(terms)
        or not any(clause_breaks(side.wording.text, min(end, span[1]), max(start, span[0]), CONTRASTS))
        for (start, end), terms in side.negations
    )


def _denies_in_other_words(side: _Side, denier: _Side, scope: list[str]) -> bool:
    added = set(side.terms).difference(denier.terms)
    language = side.wording.language
    return bool(added & listed_terms("contrasts.denying", language)) or any(
        added & opposites(term, language) for term in scope
    )
