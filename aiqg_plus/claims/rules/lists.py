"""An item or a cell that the evidence puts under another lead-in, or in another row."""

from collections.abc import Iterator

from aiqg_plus.base.findings import show
from aiqg_plus.claims.align import Alignment, lead_of
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.rules.misplaced import is_like
from aiqg_plus.claims.rules.polarity import denies_in_words, is_negative, is_tentative
from aiqg_plus.claims.sentence import Wording, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.clauses import CONTRASTS, clause_breaks
from aiqg_plus.text.languages import words_of

_LONGEST_ITEM = 5
_MOST_HOLDERS = 20


def list_faults(aligned: Alignment) -> Iterator[Fault]:
    claim, lead = aligned.claim, aligned.lead
    if lead is None or not 0 < len(claim.terms) <= _LONGEST_ITEM or is_negative(claim):
        return
    holders = aligned.evidence.holding(claim.term_set)[:_MOST_HOLDERS]
    whole = (0, len(claim.text))
    if head := _other_head(aligned, holders):
        problem = f"{claim.says(whole)} belongs to {show(head.rstrip(':'))} in the evidence"
        yield Fault("cell" if aligned.place.place == "cell" else "list", "contradicted", problem, whole, holders[0])
    elif (
        aligned.place.place == "item"
        and holders
        and all(_is_opposed(claim, lead, holder) or _is_listed_apart(aligned, lead, holder) for holder in holders)
    ):
        problem = f"{claim.says(whole)} does not belong under {lead.says((0, len(lead.text)))}"
        yield Fault("list", "contradicted", problem, whole, holders[0])


def denied_item(aligned: Alignment) -> Fault | None:
    """`Hire covers cleaning`, where the evidence has cleaning only in "it does not cover linen, gear or cleaning"."""
    claim = aligned.claim
    if len(claim.terms) > _LONGEST_ITEM + 2:
        return None
    for holder in aligned.rivals:
        if (
            holder.is_record
            or len(holder.negations) != 1
            or not words_of("contrasts.exceptions").isdisjoint(holder.folded)
        ):
            continue
        (start, end), scope = holder.negations[0]
        if not scope or scope[0] not in claim.term_set or not claim.term_set.issuperset(holder.terms_in(0, start)):
            continue
        if is_negative(claim) or is_negative(aligned.lead):
            return None
        turns = (
            mark
            for mark in clause_breaks(holder.text, end, len(holder.text), CONTRASTS)
            if holder.text[slice(*mark)] != ","
        )
        denied = holder.terms_in(end, next(turns, (len(holder.text),))[0])
        items = claim.terms[claim.terms.index(scope[0]) + 1 :]
        is_listed = not words_of("grammar.or_words").isdisjoint(holder.folded) and not is_tentative(holder)
        if is_listed and items and set(items) <= set(denied) and aligned.evidence.holding(set(items)) == [holder]:
            span = claim.span(len(claim.terms) - len(items), len(claim.terms) - 1)
            problem = f"{claim.says(span)} is stated, and the evidence denies it"
            return Fault("negation dropped", "contradicted", problem, span, holder, (start, end))
    return None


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
    negator = holder.negations[0].span[0]
    start, end = sorted((negator, holder.starts[at]))
    is_one_clause = not any(
        holder.text[slice(*mark)] != "," for mark in clause_breaks(holder.text, start, end, CONTRASTS)
    )
    # An item before the negation is denied only as the whole subject: "mould is not covered".
    return is_about and is_one_clause and len(holder.negations) == 1 and (start == negator or len(rest) <= 2)


def _is_listed_apart(aligned: Alignment, lead: Wording, holder: Statement) -> bool:
    """Whether the evidence has a list under this very lead-in, and has the item in another."""
    if not holder.lead_end or not lead.term_set or lead.term_set <= holder.term_set:
        return False
    return any(
        other.lead_end and set(other.terms_in(0, other.lead_end)) == lead.term_set
        for other in aligned.evidence.holding(lead.term_set)[:_MOST_HOLDERS]
    )


def _other_head(aligned: Alignment, holders: list[Statement]) -> str:
    """The output's own other row, column or list that the evidence gives the item to."""
    place, evidence = aligned.place, aligned.evidence
    if not place.all_heads or len(holders) != 1 or holders[0].is_row:
        return ""
    held = holders[0].term_set
    for axis, head in enumerate(place.heads):
        own = lead_of(head, evidence.language, evidence.locale).term_set
        for name in dict.fromkeys(heads[axis] for heads in place.all_heads):
            other = lead_of(name, evidence.language, evidence.locale).term_set
            mine, theirs = own - other, other - own
            is_theirs = mine and theirs and other <= held and mine.isdisjoint(held) and theirs.isdisjoint(aligned.terms)
            if is_theirs and any(_are_parallel(aligned, one, holders[0]) for one in evidence.holding(own)):
                return name
    return ""


def _are_parallel(aligned: Alignment, one: Statement, holder: Statement) -> bool:
    """Whether a statement says the same kind of thing as the one that has the item."""
    has_like = all(any(is_like(held, value) for held in one.values) for value in aligned.values)
    return has_like and not one.term_set.isdisjoint(holder.term_set)
