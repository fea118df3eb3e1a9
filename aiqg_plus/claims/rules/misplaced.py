"""A value that the evidence has, but gives to something else."""

from itertools import islice, pairwise

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.clauses import CONTRASTS, clause_breaks
from aiqg_plus.text.languages import words_of
from aiqg_plus.values.matching import find_match
from aiqg_plus.values.units import units_agree
from aiqg_plus.values.value import NUMERIC, Value, is_year

_MOST_HOLDERS = 20
_MOST_PEERS = 20
_LONGEST_CLAIM = 15
_COORDINATORS = (*CONTRASTS, "grammar.and_words", "grammar.or_words")


def agree(stated: Value, held: Value) -> bool:
    """An added year makes a date unsupported, but not another date."""
    return find_match(stated, [held], "", year_known=True) is not None


def differs(rule: str, value: Value, statement: Statement, other: Value) -> Fault:
    problem = f"{value.text} is stated, and the evidence has {other.text}"
    return Fault(rule, "contradicted", problem, (value.start, value.end), statement, (other.start, other.end))


def is_like(other: Value, value: Value) -> bool:
    """Whether the two could answer one question: the same kind and unit, and both years or neither."""
    if other.implied or other.family != value.family or not units_agree(other.unit, value.unit):
        return False
    if value.kind == "id":
        return other.text[0].isdigit() == value.text[0].isdigit()
    if value.kind not in NUMERIC:
        return True
    return is_year(other) == is_year(value) and other.scale == value.scale and other.spelled <= value.spelled


def misplaced(aligned: Alignment, value: Value) -> Fault | None:
    holder, postings = aligned.holders[value], aligned.evidence.postings
    # Where the value's own clause has all that the claim says of it, no other clause can be more like the claim.
    if holder and not aligned.lead and postings.keys().isdisjoint(context(aligned.claim, value) - context(*holder)):
        return None
    return _in_other_item(aligned, value) or _in_other_clause(aligned, value)


def _in_other_item(aligned: Alignment, value: Value) -> Fault | None:
    """Of "20 MB on Free, 100 MB on Team", the claim has the label of one item and the value of another."""
    statement, held = aligned.holders[value] or (None, None)
    if statement is None or held is None or statement.is_record or not held.unit or aligned.is_asked(value):
        return None
    peers = [other for other in statement.values[:_MOST_PEERS] if (other.kind, other.unit) == (held.kind, held.unit)]
    if len(peers) < 2 or held not in peers or aligned.claim.negations or statement.superseded:
        return None
    labels = _labels(statement, peers)
    own, said = context(aligned.claim, value) | aligned.lead_terms, set(aligned.terms) | aligned.lead_terms
    if (
        not labels[held]
        or len(labels[held] & said) > len(labels[held]) / 2
        or len(aligned.claim.terms) > _LONGEST_CLAIM
    ):
        return None
    for other in peers:
        is_named = (
            labels[other]
            and labels[other] <= own
            and other is not held
            and (other is not peers[0] or len(labels[other]) < 3)
        )
        if is_named and not any(agree(stated, other) for stated in aligned.values):
            is_only = next(islice(aligned.evidence.holders_of(value), 1, None), None) is None
            return differs("misplaced value", value, statement, other) if is_only else None
    return None


def _labels(statement: Statement, peers: list[Value]) -> dict[Value, set[str]]:
    """The terms that tell each value of a series from the others."""
    own = {peer: context(statement, peer) for peer in peers}
    if _labels_follow(statement, peers[1]):
        own[peers[0]] = own[peers[0]].intersection(statement.terms_in(peers[0].end, peers[1].start))
    return {peer: own[peer].difference(*(own[other] for other in peers if other is not peer)) for peer in peers}


def _labels_follow(statement: Statement, later: Value) -> bool:
    """Whether a later value opens its clause, so that what precedes the first is the subject of all."""
    return context(statement, later).isdisjoint(statement.terms_in(0, later.start)[-1:])


def _in_other_clause(aligned: Alignment, value: Value) -> Fault | None:
    """The claim's own clause has another value in the evidence, and this one belongs to a clause less like it."""
    own = _said_of(aligned, value)
    least = max(0.5 * len(own), 0.66 * len(own & aligned.evidence.postings.keys()))
    if not _may_have_likelier_clause(aligned, value, own, least):
        return None
    rivals = [
        (statement, other)
        for statement in aligned.rivals
        if len(own & statement.term_set) * 2 >= len(own)
        if statement is aligned.best or aligned.share_in(statement) >= 0.3 or aligned.lead_terms & statement.term_set
        for other in statement.values[:20]
        if is_like(other, value)
        and (other.kind == value.kind or statement.is_record)
        and (other.start, other.end) not in statement.superseded
    ]
    rivals.sort(key=lambda rival: -len(own & context(*rival)))
    if not (likeliest := next((rival for rival in rivals if not agree(value, rival[1])), None)):
        return None
    statement, other = likeliest
    shared = own & context(statement, other)
    if shared and not statement.is_record:
        # A later clause may leave out its subject: "opens at 9 and closes at 6".
        shared |= own.intersection(statement.terms_in(0, min(other.start, statement.values[0].start))[:-1])
    if not shared or len(shared) < least:
        return None
    if _states_both(aligned, value, statement, other):
        return None
    for holder, held in islice(aligned.evidence.holders_of(value, aligned.rivals), _MOST_HOLDERS):
        theirs = context(holder, held)
        if not (own & theirs < shared and theirs - own):
            return None
    is_exchange = any(agree(stated, other) for stated in aligned.values)
    fault = differs("exchanged values" if is_exchange else "misplaced value", value, statement, other)
    if len(own - shared) > 1:
        return replace(fault, weight=Weight.HINT)
    is_sure = _is_same_slot(aligned, value, statement, other) and not _may_be_own(aligned, value, statement, other)
    return fault if is_sure else replace(fault, weight=Weight.DOUBT)


def _may_have_likelier_clause(aligned: Alignment, value: Value, own: set[str], least: float) -> bool:
    """Whether a statement has `least` of the terms that go with the value, and more than the value's own clause."""
    holder = aligned.holders[value]
    theirs = own & context(*holder) if holder else set()
    return any(len(shared := own & statement.term_set) >= least and theirs < shared for statement in aligned.rivals)


def _said_of(aligned: Alignment, value: Value) -> set[str]:
    """The terms that the claim gives a value. A cell or a short item also takes those that it stands under."""
    own = {aligned.stand_ins.get(term, term) for term in context(aligned.claim, value) if term in aligned.found}
    lead = {term for term in aligned.lead_terms if term in aligned.evidence.postings}
    if aligned.place.place == "cell":
        return own | lead
    return own.union(filter(str.isalpha, lead)) if len(own) < 2 and len(aligned.lead_terms) <= 3 else own


def _is_same_slot(aligned: Alignment, value: Value, statement: Statement, other: Value) -> bool:
    """Whether the two are plain figures of one unit. The end of a range, or a rounded figure, may be a summary."""
    claim = aligned.claim
    if (value.unit != other.unit and value.kind in NUMERIC) or value.kind != other.kind or value.bound:
        return False
    if aligned.place.place != "cell" and (aligned.share_in(statement) < 0.5 or len(claim.terms) > _LONGEST_CLAIM):
        return False
    if _is_in_range(claim, value) or _is_in_range(statement, other):
        return False
    if value.kind == "number" and not is_year(value) and not statement.is_record:
        counted = claim.terms_in(value.end, value.end + 25)[:1]
        return bool(counted) and counted == statement.terms_in(other.end, other.end + 25)[:1]
    return True


def _may_be_own(aligned: Alignment, value: Value, statement: Statement, other: Value) -> bool:
    """Whether the place that has the value may still be what the claim rests on."""
    holder, held = aligned.holders[value] or (statement, other)
    own = context(aligned.claim, value) | aligned.lead_terms
    if holder is not statement:
        if holder.is_record and statement.is_record:
            return key_of(holder, held) != key_of(statement, other)
        # A claim with several values may join the two statements.
        is_exchange = any(agree(stated, other) for stated in aligned.values)
        if len(aligned.values) > 1 and not is_exchange and not holder.is_record:
            return True
        # It has a word of the claim that the other lacks, or the claim has more to say than either.
        said = context(aligned.claim, value) if is_exchange else aligned.claim.term_set.intersection(aligned.found)
        return bool(said & holder.term_set - statement.term_set) or len(aligned.lacking) > 1
    if held.start > other.start and not statement.is_record and _labels_follow(statement, held):
        # Only the subject of a whole series may agree.
        return own.isdisjoint(context(statement, other).intersection(statement.terms_in(other.end, held.start)))
    # "From 5 to 7" and "to 7, up from 5" keep each value after its own word.
    marker = _word_before(holder, held)
    is_marked = marker in words_of("grammar.stop_words") and marker != _word_before(statement, other)
    return is_marked and marker == _word_before(aligned.claim, value)


def _word_before(wording: Wording, value: Value) -> str:
    return "".join(wording.text[: value.start].lower().split()[-1:])


def key_of(record: Statement, value: Value) -> str:
    return record.text[: value.start].rpartition("\n")[2].partition(":")[0]


def _is_in_range(wording: Wording, value: Value) -> bool:
    return wording.text[: value.start].endswith(("-", "–")) or wording.text.startswith(("-", "–"), value.end)


def _states_both(aligned: Alignment, value: Value, statement: Statement, other: Value) -> bool:
    """Whether the claim has the statement's value too, and has not put this one in its place."""
    twin = next((stated for stated in aligned.values if agree(stated, other)), None)
    held = find_match(value, statement.values, statement.text, year_known=True)
    if twin is None:
        return False
    if held is None:
        return context(aligned.claim, twin) >= context(aligned.claim, value)
    if (value.start < twin.start) != (held.start < other.start):
        return False
    only_twins = context(aligned.claim, twin) - context(aligned.claim, value) - context(statement, other)
    return only_twins.isdisjoint(context(statement, held))


def context(wording: Wording, value: Value) -> set[str]:
    """The terms that the value goes with: its own clause's, up to the clauses of other values of its kind."""
    if value.start not in wording.contexts:
        wording.contexts[value.start] = _clause_terms(wording, value)
    return wording.contexts[value.start]


def _clause_terms(wording: Wording, value: Value) -> set[str]:
    text = wording.text
    family = value.family
    peers = [other for other in wording.values if other.family == family and not other.implied]
    start, end = 0, len(text)
    for left, right in pairwise(peers):
        if mark := next(clause_breaks(text, left.end, right.start, _COORDINATORS), None):
            if right.start <= value.start:
                start = mark[1]
            elif left.end >= value.end:
                end = mark[0]
                break
    terms = set(wording.terms_in(start, end))
    if isinstance(wording, Statement) and wording.is_record and peers:
        # A record's first members say what all its values are of.
        terms.update(wording.terms_in(0, text.rfind("\n", 0, peers[0].start) + 1))
    for other in peers[:20]:
        terms.difference_update(wording.terms_in(other.start, other.end))
    return terms
