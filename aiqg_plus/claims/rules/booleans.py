"""What a record answers with true, false or null, and a claim says otherwise."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.evidence import Evidence
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.rules.polarity import is_offered, polarity
from aiqg_plus.claims.sentence import Wording, listed_terms, terms_of
from aiqg_plus.claims.split import MARKS
from aiqg_plus.claims.statements import Member, Statement
from aiqg_plus.claims.wordnet import WordKind, entries
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import Span

_COMMON = 5

ANSWERS: dict[str, bool | None] = {
    **dict.fromkeys(["true", *words_of("padding.yes")], True),
    **dict.fromkeys(words_of("negators.answers"), False),
    **{mark: answer == "true" for mark, answer in MARKS.items()},
    **dict.fromkeys(["", "null"]),
}


class Flag(Struct, frozen=True):
    terms: list[str]
    joined: str
    answer: bool | None
    statement: Statement
    span: Span
    needs: frozenset[str] = frozenset()
    """For a common noun nested under another key, such as `lot` under `parking`: terms of which one must go with it."""

    def named_in(self, claim: Wording) -> Span | None:
        """The first and last of the claim's terms that name it."""
        for terms in (self.terms, [self.joined]):
            if terms and claim.term_set.issuperset(terms):
                # The last mention, since a first may be only the topic: "Parking: there is no parking".
                places = [len(claim.terms) - 1 - claim.terms[::-1].index(term) for term in terms]
                if max(places) - min(places) <= len(terms):
                    return min(places), max(places)
        return None


def flag_faults(aligned: Alignment) -> Iterator[Fault]:
    """By the members that nothing else in the evidence speaks of, so that their names alone refer to them."""
    evidence = aligned.evidence
    if "flags" not in evidence.memo:
        evidence.memo["flags"] = {}
        for flag in _flags(evidence):
            for term in {flag.terms[0], flag.joined}:
                evidence.memo["flags"].setdefault(term, []).append(flag)
    flags: dict[str, list[Flag]] = evidence.memo["flags"]
    for term in filter(flags.__contains__, aligned.distinct) if flags else ():
        yield from filter(None, (against_flag(aligned, flag) for flag in flags[term]))


def against_flag(aligned: Alignment, flag: Flag) -> Fault | None:
    claim = aligned.claim
    # Without a negation a claim can only state it, or leave it open.
    named = flag.named_in(claim) if not flag.answer or claim.negations else None
    stated = polarity(aligned, *named) if named else None
    if named is None or stated is None or stated is flag.answer:
        return None
    span = claim.span(*named)
    if _has_other_sense(aligned, flag, named[0]):
        return None
    is_sure = (not stated or is_offered(aligned, *named)) and not _may_be_opinion(aligned, named[0])
    if flag.answer is None:
        problem = f"{claim.says(span)} has no value in the evidence"
        # The claim may reword what a sentence of the evidence says, where the record is silent.
        is_prose = aligned.best is not None and not aligned.best.is_record and aligned.share_in(aligned.best) >= 0.25
        weight = Weight.CERTAIN if stated and is_sure and not is_prose else Weight.DOUBT
        return Fault("flag", "unsupported", problem, span, flag.statement, flag.span, weight)
    problem = "is stated, and the evidence denies it" if stated else "is denied, and the evidence states it"
    weight = Weight.CERTAIN if is_sure else Weight.DOUBT
    return Fault("flag", "contradicted", f"{claim.says(span)} {problem}", span, flag.statement, flag.span, weight)


def _may_be_opinion(aligned: Alignment, at: int) -> bool:
    """Whether the claim may reword what someone says in the evidence's prose, which need not agree with its record."""
    claim = aligned.claim
    is_attributed = any(f" {words} " in f" {claim.run} " for words in words_of("contrasts.attributing"))
    said = aligned.lead_terms.union(claim.terms if is_attributed else claim.terms[:at])
    if listed_terms("contrasts.reporting", claim.language).isdisjoint(said):
        return False
    return not all(statement.is_record for statement in aligned.evidence.statements)


def _has_other_sense(aligned: Alignment, flag: Flag, at: int) -> bool:
    """Neither `Mill Street` nor `a lot of beers` is about parking, and `smoke-free` does not offer smoking."""
    claim = aligned.claim
    if flag.needs and flag.needs.isdisjoint(claim.term_set | aligned.lead_terms):
        return True
    start = claim.starts[at]
    if len(flag.terms) == 1 and _is_derived(claim.word(at), flag):
        return True
    if claim.text[claim.span(at, at)[1] :].startswith(tuple(f"-{word}" for word in words_of("negators.suffixes"))):
        return True
    return len(flag.terms) == 1 and any(first < start < last for first, last in claim.names)


def _is_derived(word: str, flag: Flag) -> bool:
    """`lively` and `living` only share a stem with `live`."""
    own = flag.statement.text[slice(*flag.span)].lower()
    return word.endswith(tuple(words_of("roles.word_endings"))) and word not in own


def answer_of(statement: Statement, member: Member) -> str:
    return statement.text[slice(*member.value)].strip().lower()


def _flags(evidence: Evidence) -> Iterator[Flag]:
    members = [
        (statement, member, Wording(statement.text[slice(*member.key)], evidence.language, evidence.locale))
        for statement in evidence.statements
        for member in statement.members
        # A key with nothing after its colon, not even a space, has its value on the lines below.
        if answer_of(statement, member) in ANSWERS and member.value[0] > member.key[1] + 1
    ]
    # Members such as hasPool and hasGym, or storePickup and storeReturns, are known by what follows.
    prefixes = Counter(key.folded[0] for *_, key in members if len(key.folded) > 1)
    for statement, member, key in members:
        skip = int(len(key.folded) > 1 and (prefixes[key.folded[0]] > 2 or not key.stems[0]))
        terms = list(filter(None, key.stems[skip:]))
        joined = terms_of(evidence.language)["".join(key.folded[skip:])]
        is_rare = bool(terms) and min(len(evidence.postings.get(term, ())) for term in terms) < 50
        if (
            is_rare
            and not key.negations
            and (len(terms) > 1 or statement.terms.count(terms[0]) == 1)
            and evidence.holding(set(terms)) == [statement]
            and (joined in terms or joined not in evidence.postings)
        ):
            answer, span = ANSWERS[answer_of(statement, member)], (member.key[0], member.value[1])
            entry = entries(evidence.language)[terms[0]]
            is_noun = (
                len(key.folded) == 1 and entry.kind in (WordKind.THING, WordKind.NOTION) and entry.commonness >= _COMMON
            )
            yield Flag(terms, joined, answer, statement, span, _family(statement, terms) if is_noun else frozenset())


def _family(record: Statement, terms: list[str]) -> frozenset[str]:
    """For a record of one-word members under a key: the terms of that key, and of the other members."""
    heads = [member for member in record.members if member.value[0] <= member.key[1] + 1]
    keys = [record.terms_in(*member.key) for member in record.members[len(heads) :]]
    if not heads or any(len(key) != 1 for key in keys) or len(keys) < 2:
        return frozenset()
    return frozenset(record.terms_in(*heads[-1].key)[-1:]).union(*keys).difference(terms)
