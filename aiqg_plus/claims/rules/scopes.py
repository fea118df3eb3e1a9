"""Whether what one sentence negates is what another states."""

from itertools import pairwise
from typing import NamedTuple

from aiqg_plus.claims.sentence import Negation, Wording, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.antonyms import opposites
from aiqg_plus.text.clauses import CONTRASTS, MARKS_ONLY, clause_breaks
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import Span, words

SHORT = 8
LONG = 11
_LONGEST_SUPPOSITION = 60
_TENTATIVE = words_of("contrasts.tentative")
_OF_NOUNS = words_of("negators.of_nouns") | words_of("negators.of_words")
_ASKING = words_of("padding.question_openers") & words_of("asides.particulars") - words_of("grammar.conditions")
_EXCEPTIONS = words_of("contrasts.exceptions")
_LIMITS = words_of("contrasts.restrictions") | _EXCEPTIONS | words_of("contrasts.beyond")
_LIMITS_OF_FIGURES = words_of("contrasts.restrictions") - _EXCEPTIONS - words_of("grammar.conditions")


class ScopedText(NamedTuple):
    """A claim or a statement, in the evidence's terms."""

    wording: Wording
    terms: list[str]
    negations: list[Negation]


def is_outright(claim: Wording, negation: Negation) -> bool:
    """Whether it negates the verb of a main clause: not "rather than", nor "because it may not"."""
    before = claim.text[: negation.span[0]]
    is_supposed = not _TENTATIVE.isdisjoint(claim.words_in(0, negation.span[0]))
    is_supposed |= not words_of("grammar.subordinators").isdisjoint(before.rpartition(",")[2].lower().split())
    negator = claim.text[slice(*negation.span)].lower()
    is_of_nouns = negator in _OF_NOUNS
    is_of_nouns |= negator in words_of("padding.no") and claim.language == "english" and len(claim.terms) > SHORT
    is_supposed |= len(claim.terms) > SHORT and not words_of("grammar.relatives").isdisjoint(
        before.lower().split()[-2:]
    )
    # A bare "not" after a comma sets one thing against another: "at the gate, not at the club".
    is_of_nouns |= before.endswith(", ") and len(claim.terms) > SHORT / 2
    return not is_of_nouns and not is_supposed


def is_asking(statement: Statement) -> bool:
    """A question, or a title such as "How to raise your score", states nothing."""
    return statement.text.endswith("?") or not _ASKING.isdisjoint(statement.text.rpartition(":")[2].lower().split()[:1])


def is_limited(claim: Wording, statement: Wording) -> bool:
    """Whether the claim may deny only what lies beyond the statement: "not after 30 days" for "within 30 days"."""
    negators = {word for span, _ in claim.negations for word in claim.text[slice(*span)].lower().split()}
    own, held = _LIMITS.intersection(claim.folded) - negators, _LIMITS.intersection(statement.folded)
    if not any(own.intersection(claim.text[: value.start].lower().split()[-3:]) for value in claim.values):
        # Away from a figure, "under" and "over" set no limit.
        own -= _LIMITS_OF_FIGURES
    if own - held or (held - own) & _EXCEPTIONS:
        return True
    return "\n" not in statement.text and any(
        sum(other.unit == value.unit and other.kind == value.kind for other in statement.values) > 1 and value.unit
        for value in claim.values
    )


def side(wording: Wording) -> ScopedText:
    return ScopedText(wording, wording.terms, wording.negations)


def affirmed(negation: Negation, denier: ScopedText, other: ScopedText) -> Span | None:
    """Where the other side states what the negation denies."""
    text = denier.wording.text
    before = denier.wording.terms_before(negation.span[0])
    is_label = text[: negation.span[0]].rstrip(" *").endswith(":")
    # In "but cats are not" and "öffnet montags nicht", what is denied comes first.
    is_last = not negation.terms and not text[negation.span[1] :].lstrip(" ")[:1].isalnum()
    scope = denier.terms[max(0, before - 1) : before] if is_last else negation.terms[:4]
    shared = [term for term in scope if term in other.terms]
    if not shared or (shared[0] != scope[0] and len(shared) < 2) or len(shared) < len(scope) / (1 if is_label else 2):
        return None
    supposing = words_of("contrasts.supposing")
    may_suppose = not supposing.isdisjoint(denier.wording.folded) and supposing.isdisjoint(other.wording.folded)
    if may_suppose and _is_supposed(text, negation.span[0]):
        return None
    if before and (span := _affirmed_of(denier.terms[before - 1], scope[0], denier, other)):
        return span
    at = other.terms.index(shared[0])
    span = other.wording.span(at, at)
    if _may_deny(other, span, shared) or denies_in_other_words(other, denier, scope):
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


def _affirmed_of(subject: str, term: str, denier: ScopedText, other: ScopedText) -> Span | None:
    """Where a side that denies the term of something else affirms it of this subject: "tea is, but cake is not"."""
    own, held = (
        [at for at, pair in enumerate(pairwise(one.terms), 1) if pair == (subject, term)] for one in (denier, other)
    )
    if len(own) != 1 or len(held) != 1 or not any(negation.terms[:1] == [term] for negation in other.negations):
        return None
    span = other.wording.span(held[0], held[0])
    return None if is_negated(other.wording.text, *span) or other.terms.count(term) < 2 else span


def _may_deny(one: ScopedText, span: Span, shared: list[str]) -> bool:
    return any(
        not terms
        or not set(shared).isdisjoint(terms)
        or not any(clause_breaks(one.wording.text, min(end, span[1]), max(start, span[0]), CONTRASTS))
        for (start, end), terms in one.negations
    )


def denies_in_other_words(one: ScopedText, denier: ScopedText, scope: list[str]) -> bool:
    added = set(one.terms).difference(denier.terms)
    language = one.wording.language
    small = words_of("contrasts.denying").intersection(one.wording.folded).difference(denier.wording.folded)
    return bool(small or added & listed_terms("contrasts.denying", language)) or any(
        added & opposites(term, language) for term in scope
    )
