"""A negation on one side whose scope the other side affirms."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aiqg_plus.claims.align import Alignment, Found
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.booleans import ANSWERS, answer_of
from aiqg_plus.claims.rules.polarity import denies_in_words, is_tentative, polarity
from aiqg_plus.claims.sentence import Negation, Wording, listed_terms
from aiqg_plus.claims.split import statement_in
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.clauses import CONTRASTS, MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import Span, words

_SHORT = 8
_LONG = 11
_PREDICATE = 10
_LONGEST_SUPPOSITION = 60


class _Side(NamedTuple):
    """A claim or a statement, in the evidence's terms."""

    wording: Wording
    terms: list[str]
    negations: list[Negation]


def negation_faults(aligned: Alignment) -> Iterator[Fault]:
    """A clash is certain where the two are plainly about one thing, and otherwise a doubt."""
    claim, best = aligned.claim, aligned.rivals[0]
    if not claim.negations and (not best.negations or aligned.share_in(best) < 0.3):
        return
    stand_ins = aligned.stand_ins
    scopes = [Negation(span, [stand_ins.get(term, term) for term in terms]) for span, terms in claim.negations]
    own = _Side(claim, aligned.terms, scopes)
    for negation in own.negations:
        if fault := _added(aligned, negation, own) or _unfounded(aligned, negation):
            yield fault
            return
    if best.is_record and claim.negations:
        return
    if _keeps_exception(claim, best):
        return
    for negation in best.negations:
        if span := _affirmed(negation, _side(best), own):
            problem = f"{claim.says(span)} is stated, and the evidence denies it"
            is_sure = _is_denied_of_same(aligned, negation) or _has_scope(aligned, negation)
            weight = Weight.CERTAIN if is_sure else Weight.HINT
            yield Fault("negation dropped", "contradicted", problem, span, best, negation.span, weight)
            return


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
    is_simple = len(best.terms) <= _LONG or _is_outright(best, negation)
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
    if claim.negations or is_tentative(claim) or _is_limited(best, claim):
        return False
    is_affirmed = len(aligned.evidence.holding(set(shared))) > 1
    return not is_affirmed and not words_of("asides.persons").isdisjoint(claim.folded[:4])


def worded_denial(aligned: Alignment, statement: Statement) -> Fault | None:
    """`excludes` or `refuses`, put into a statement that has all the claim's other terms and denies nothing."""
    claim = aligned.claim
    refusing = listed_terms("contrasts.refusing", claim.language)
    if refusing.isdisjoint(claim.terms):
        return None
    lacking = [term for term, where in aligned.found.items() if where > Found.REWORDED]
    if len(lacking) != 1 or lacking[0] not in refusing or not 3 <= len(aligned.found) <= _SHORT:
        return None
    if claim.negations or statement.negations or listed_terms("contrasts.denying", claim.language) & statement.term_set:
        return None
    if aligned.share_in(statement) * len(aligned.found) < len(aligned.found) - 1.5:
        return None
    span = claim.span(*[claim.terms.index(lacking[0])] * 2)
    problem = f"{claim.says(span)} denies what the evidence states"
    return Fault("worded denial", "contradicted", problem, span, statement, weight=Weight.WORDING)


def _added(aligned: Alignment, negation: Negation, own: _Side) -> Fault | None:
    """A negation in a claim that otherwise has the words of one statement."""
    claim, best = aligned.claim, aligned.rivals[0]
    span = None if best.is_record and _is_unanswered(best, own.terms) else _affirmed(negation, own, _side(best))
    if span is None or _is_limited(claim, best) or _is_asking(best):
        return None
    # "Don't skip the rest" says to rest.
    if (
        negation.terms
        and negation.terms[0] not in best.term_set
        and (negation.span[0] == 0 or denies_in_words(claim, negation.span[1], negation.span[1] + 3))
    ):
        return None
    share = aligned.share_in(best)
    least = 0.6 if aligned.is_close(best) and len(claim.terms) <= _SHORT else 0.85
    is_copy = aligned.restates(best) or (share == 1 and len(claim.terms) >= 0.7 * len(best.terms))
    if is_copy or (share >= least and _is_outright(claim, negation)):
        return _denial(claim, negation, best, span, Weight.CERTAIN)
    return _unfounded(aligned, negation) or _denial(claim, negation, best, span, Weight.HINT)


def _unfounded(aligned: Alignment, negation: Negation) -> Fault | None:
    """A reworded claim that outright denies of its subject what the evidence states, and nowhere denies."""
    claim = aligned.claim
    at = claim.terms_before(negation.span[0])
    if not _is_outright(claim, negation) or not negation.terms or at > _LONG:
        return None
    subject = {term for term in aligned.terms[:at] if term in aligned.evidence.postings}
    denied = [term for term in claim.terms[at : at + _PREDICATE] if term in aligned.found]
    stated = [aligned.stand_ins.get(term, term) for term in denied if aligned.found[term] <= Found.ELSEWHERE]
    statements = list(dict.fromkeys([*aligned.rivals, *aligned.window]))
    if not subject or _is_asking(aligned.rivals[0]) or len(stated) < max(2, 0.6 * len(denied)):
        return None
    for statement in statements:
        heads = [term for term in stated[: _SHORT if statement.is_record else 1] if term in statement.term_set]
        is_about = heads and (statement.is_record or denied[0] in (heads[0], *aligned.stand_ins))
        if (
            is_about
            and len(subject & statement.term_set) >= min(2, len(subject) / 2)
            and not _is_limited(claim, statement)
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


def _is_outright(claim: Wording, negation: Negation) -> bool:
    """Whether it negates the verb of a main clause: not "rather than", nor "because it may not"."""
    before = claim.text[: negation.span[0]]
    is_supposed = not words_of("contrasts.tentative").isdisjoint(word for word, _, _ in words(before))
    is_supposed |= not words_of("grammar.subordinators").isdisjoint(before.rpartition(",")[2].lower().split())
    negator = claim.text[slice(*negation.span)].lower()
    is_of_nouns = negator in words_of("negators.of_nouns") | words_of("negators.of_words")
    is_of_nouns |= negator in words_of("padding.no") and claim.language == "english" and len(claim.terms) > _SHORT
    is_supposed |= len(claim.terms) > _SHORT and not words_of("grammar.relatives").isdisjoint(
        before.lower().split()[-2:]
    )
    # A bare "not" after a comma sets one thing against another: "at the gate, not at the club".
    is_of_nouns |= before.endswith(", ") and len(claim.terms) > _SHORT / 2
    return not is_of_nouns and not is_supposed


def _is_asking(statement: Statement) -> bool:
    """A question, or a title such as "How to raise your score", states nothing."""
    openers = words_of("padding.question_openers") & words_of("asides.particulars") - words_of("grammar.conditions")
    return statement.text.endswith("?") or not openers.isdisjoint(statement.text.rpartition(":")[2].lower().split()[:1])


def _is_limited(claim: Wording, statement: Wording) -> bool:
    """Whether the claim may deny only what lies beyond the statement: "not after 30 days" for "within 30 days"."""
    limits = words_of("contrasts.restrictions") | words_of("contrasts.exceptions") | words_of("contrasts.beyond")
    negators = {word for span, _ in claim.negations for word in claim.text[slice(*span)].lower().split()}
    own, held = limits.intersection(claim.folded) - negators, limits.intersection(statement.folded)
    if not claim.values:
        # Without a figure, "under" and "over" set no limit.
        own -= words_of("contrasts.restrictions") - words_of("contrasts.exceptions") - words_of("grammar.conditions")
    if own - held or (held - own) & words_of("contrasts.exceptions"):
        return True
    return "\n" not in statement.text and any(
        sum(other.unit == value.unit and other.kind == value.kind for other in statement.values) > 1 and value.unit
        for value in claim.values
    )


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
        return bool(statement.negations) or _denies_in_other_words(_side(statement), _side(claim), [])
    return any(not set(terms[:3]).isdisjoint(negation.terms) for negation in statement.negations)


def _side(wording: Wording) -> _Side:
    return _Side(wording, wording.terms, wording.negations)


def _affirmed(negation: Negation, denier: _Side, other: _Side) -> Span | None:
    """Where the other side states what the negation denies."""
    text = denier.wording.text
    supposing = words_of("contrasts.supposing")
    may_suppose = not supposing.isdisjoint(denier.wording.folded) and supposing.isdisjoint(other.wording.folded)
    if may_suppose and _is_supposed(text, negation.span[0]):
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
    small = words_of("contrasts.denying").intersection(side.wording.folded).difference(denier.wording.folded)
    return bool(small or added & listed_terms("contrasts.denying", language)) or any(
        added & opposites(term, language) for term in scope
    )
