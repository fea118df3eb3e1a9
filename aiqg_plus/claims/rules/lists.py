"""An item under a lead-in, or a day beside a label, that the evidence puts under another."""

from collections.abc import Iterator

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.rules.polarity import denies_in_words, is_negative, is_tentative
from aiqg_plus.claims.sentence import Wording, calendar_place, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.negation import is_negated

_LONGEST_ITEM = 5
_MOST_HOLDERS = 20


def list_faults(aligned: Alignment) -> Iterator[Fault]:
    claim, lead = aligned.claim, aligned.lead
    if lead is None or not 0 < len(claim.terms) <= _LONGEST_ITEM or is_negative(claim):
        return
    holders = aligned.evidence.holding(claim.term_set)[:_MOST_HOLDERS]
    whole = (0, len(claim.text))
    if aligned.place.place == "cell":
        yield from _other_day(aligned, lead, holders)
    elif holders and all(
        _is_opposed(claim, lead, holder) or _is_listed_apart(aligned, lead, holder) for holder in holders
    ):
        problem = f"{claim.says(whole)} does not belong under {lead.says((0, len(lead.text)))}"
        yield Fault("list", "contradicted", problem, whole, holders[0])


def _is_opposed(item: Wording, lead: Wording, holder: Statement) -> bool:
    """Whether one of the two allows or includes the item, and the other rules it out."""
    if holder.is_record or not words_of("contrasts.exceptions").isdisjoint([*holder.folded, *lead.folded]):
        return False
    at = holder.terms.index(item.terms[0])
    allowing = listed_terms("contrasts.allowing", item.language)
    if is_negative(lead):
        denied = lead.negations[0].terms[:1] if lead.negations and not denies_in_words(lead) else []
        is_same_verb = bool(denied) and denied[0] in holder.term_set
        refuses = not listed_terms("contrasts.refusing", item.language).isdisjoint(lead.terms) and not lead.negations
        return not is_negative(holder) and (is_same_verb or (refuses and not allowing.isdisjoint(holder.terms)))
    allows = not allowing.isdisjoint(lead.terms) or not words_of("contrasts.allowing").isdisjoint(lead.folded)
    rest = holder.term_set - item.term_set - lead.term_set
    if not holder.negations:
        return allows and len(rest) <= 2 and not listed_terms("contrasts.refusing", item.language).isdisjoint(rest)
    heads = {term for negation in holder.negations for term in negation.terms[:1]} - item.term_set
    is_about = bool(heads & lead.term_set or (allows and heads & allowing))
    follows = len(holder.negations) == 1 and len(rest) <= 2 and holder.starts[at] < holder.negations[0].span[0]
    is_denied = follows or is_negated(holder.text, *holder.span(at, at), reach=8)
    return (
        is_about
        and is_denied
        and words_of("grammar.but_words").isdisjoint(holder.folded[holder.places[at] :] if follows else ())
    )


def _is_listed_apart(aligned: Alignment, lead: Wording, holder: Statement) -> bool:
    """Whether the evidence has a list under this very lead-in, and has the item in another."""
    if not holder.lead_end or not lead.term_set or lead.term_set <= holder.term_set:
        return False
    return any(
        other.lead_end and set(other.terms_in(0, other.lead_end)) == lead.term_set
        for other in aligned.evidence.holding(lead.term_set)[:_MOST_HOLDERS]
    )


def _other_day(aligned: Alignment, lead: Wording, holders: list[Statement]) -> Iterator[Fault]:
    claim = aligned.claim
    day = calendar_place(claim.terms[0], claim.language) if len(claim.terms) == 1 else None
    about = aligned.evidence.holding(lead.term_set & aligned.evidence.postings.keys()) if day else []
    if day is None or len(about) != 1 or about[0] in holders or is_tentative(about[0]):
        return
    others = [
        at for at, term in enumerate(about[0].terms) if (calendar_place(term, claim.language) or (2,))[0] == day[0]
    ]
    if len(others) == 1:
        against = about[0].span(others[0], others[0])
        problem = f"{claim.says(claim.span(0, 0))} is stated, and the evidence has {about[0].says(against)}"
        yield Fault("cell", "contradicted", problem, claim.span(0, 0), about[0], against)
