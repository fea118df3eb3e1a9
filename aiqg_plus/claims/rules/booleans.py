"""What a record answers with true, false or null, and a claim says otherwise."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence import Evidence, Statement
from aiqg_plus.claims.fault import Fault
from aiqg_plus.claims.records import member
from aiqg_plus.claims.sentence import Wording, listed_terms, terms_of
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import Span

_ANSWERS: dict[str, bool | None] = {
    **dict.fromkeys(["true", *words_of("padding.yes")], True),
    **dict.fromkeys(words_of("negators.answers"), False),
    **dict.fromkeys(["", "null"]),
}


class Flag(Struct, frozen=True):
    """A member that nothing else in the evidence speaks of, so that its name alone refers to it."""

    terms: list[str]
    joined: str
    answer: bool | None
    statement: Statement
    span: Span

    def named_in(self, claim: Wording) -> Span | None:
        """The first and last of the claim's terms that name it."""
        for terms in (self.terms, [self.joined]):
            if claim.term_set.issuperset(terms):
                places = [claim.terms.index(term) for term in terms]
                if max(places) - min(places) <= len(terms):
                    return min(places), max(places)
        return None


def flag_faults(aligned: Alignment) -> Iterator[Fault]:
    claim, evidence = aligned.claim, aligned.evidence
    if "flags" not in evidence.memo:
        evidence.memo["flags"] = list(_flags(evidence))
    # "Free parking" offers it.
    denying = listed_terms("contrasts.denying", claim.language) - words_of("negators.suffixes")
    for flag in evidence.memo["flags"]:
        is_mentioned = flag.terms[0] in claim.term_set or flag.joined in claim.term_set
        if not is_mentioned or (named := flag.named_in(claim)) is None:
            continue
        span = claim.span(*named)
        said = claim.says(span)
        hedged = claim.negations or not denying.isdisjoint(claim.term_set)
        if flag.answer is False and not hedged:
            problem = f"{said} is stated, and the evidence denies it"
            yield Fault("flag", "contradicted", problem, span, flag.statement, flag.span)
        elif flag.answer and _is_denied(claim, *named):
            problem = f"{said} is denied, and the evidence states it"
            yield Fault("flag", "contradicted", problem, span, flag.statement, flag.span)
        elif flag.answer is None and (not hedged or _is_denied(claim, *named)):
            yield Fault("flag", "unsupported", f"{said} has no value in the evidence", span, flag.statement, flag.span)


def _is_denied(claim: Wording, first: int, last: int) -> bool:
    start, end = claim.span(first, last)
    if "," in claim.text[start:end] or not words_of("contrasts.unsaid").isdisjoint(claim.folded):
        return False
    return any(
        claim.terms[first] in negation.terms[:3]
        or (not claim.terms_in(end, negation.span[0]) and end < negation.span[0] < end + 8)
        for negation in claim.negations
    )


def _flags(evidence: Evidence) -> Iterator[Flag]:
    members = [
        (statement, line, Wording(line[2], evidence.language, evidence.locale))
        for statement in evidence.statements
        if statement.is_record
        for line in member().finditer(statement.text)
        if line[3] is not None and line[3].lower() in _ANSWERS
    ]
    # Members such as hasPool and hasGym, or storePickup and storeReturns, are known by what follows.
    prefixes = Counter(key.folded[0] for *_, key in members if len(key.folded) > 1)
    for statement, line, key in members:
        skip = int(len(key.folded) > 1 and (prefixes[key.folded[0]] > 2 or not key.stems[0]))
        terms = list(filter(None, key.stems[skip:]))
        joined = terms_of(evidence.language)["".join(key.folded[skip:])]
        if evidence.holding(set(terms)) == [statement] and (joined in terms or joined not in evidence.postings):
            answer = _ANSWERS[line[3].lower()]
            yield Flag(terms, joined, answer, statement, (line.start(2), line.end()))
