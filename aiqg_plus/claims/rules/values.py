"""Numbers, dates and codes that the evidence lacks, or gives to something else."""

from collections.abc import Iterator
from itertools import islice, pairwise

from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.sentence import Wording, calendar_place, listed_terms
from aiqg_plus.claims.statements import Statement
from aiqg_plus.text.clauses import CONTRASTS, clause_breaks
from aiqg_plus.text.languages import any_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.matching import find_match, is_year
from aiqg_plus.values.units import units_agree
from aiqg_plus.values.value import NUMERIC, Value

_MOST_HOLDERS = 20
_FEW = 10
_COORDINATORS = (*CONTRASTS, "grammar.and_words", "grammar.or_words")
_QUARTERS = table_of("roles.quarters")

_decade = lazy_pattern(r"[0-9]{1,3}0['’]?s")
_out_of = lazy_pattern(rf"(?:/ ?|{any_of('roles.out_of')} )$")


def value_faults(aligned: Alignment) -> Iterator[Fault]:
    for value in aligned.values:
        if aligned.holders[value] is not None:
            if fault := _misplaced(aligned, value):
                yield fault
        elif not _is_implied(aligned, value):
            fault = _invented(aligned, value)
            if not aligned.is_asked(value) or _is_false_premise(aligned, fault):
                yield replace(fault, weight=Weight.DOUBT) if _may_follow(aligned, value, fault) else fault


def _may_follow(aligned: Alignment, value: Value, fault: Fault) -> bool:
    """Whether a value that the evidence lacks may be counted, worked out or commonly known, and so is no proof."""
    claim = aligned.claim
    is_replaced = fault.against is not None and aligned.share_in(aligned.rivals[0]) == 1
    if value.kind == "id":
        # B12 and COVID-19 are as often words as ids.
        return sum(map(str.isdigit, value.text)) < 3 and not value.text[0].isdigit() and not fault.against
    if value.unit and _has_bare_figure(aligned, value):
        return True
    if value.kind not in NUMERIC or is_replaced:
        return False
    if value.kind == "number" and value.content <= _FEW and value.content % 1 == 0 and not fault.against:
        counted = claim.terms_in(value.end, len(claim.text))[:2]
        return not counted or any(term in aligned.evidence.postings for term in counted)
    # A conversion is set in brackets after the value that the evidence has.
    if any(
        aligned.holders[other] and claim.text[other.end : value.start].strip("~≈ ") == "(" for other in aligned.values
    ):
        return bool(value.unit) and value.kind == "quantity"
    return False


def _has_bare_figure(aligned: Alignment, value: Value) -> bool:
    """Whether a statement on the same thing has the figure, and leaves its unit understood: "the low is 43"."""
    return any(
        held.kind == "number" and held.content == value.content and held.scale == 1 and not held.also
        for statement in (*aligned.rivals, *aligned.window)
        if len(statement.term_set.intersection(aligned.found)) >= min(2, len(statement.term_set) / 3)
        and not statement.is_record
        for held in statement.values
        if not statement.text[: held.start].rstrip().rpartition(" ")[2].istitle()
    )


def _is_false_premise(aligned: Alignment, fault: Fault) -> bool:
    """A value of the question may be repeated, but not put into a statement that has another."""
    best = aligned.best
    is_restated = best is not None and len(aligned.found) > 1 and aligned.share_in(best) == 1 and aligned.is_close(best)
    return is_restated and fault.label == "contradicted" and not aligned.claim.negations


def _is_implied(aligned: Alignment, value: Value) -> bool:
    """Whether the evidence has the period in another way: `the 1970s` for 1979, `Q2` for the second quarter."""
    if quarters := [words for words, quarter in _QUARTERS.items() if quarter == value.text.lower()]:
        return any(f" {words} " in aligned.evidence.word_run for words in quarters)
    if value.kind not in NUMERIC:
        return False
    if _is_measure(aligned, value):
        return True
    if not _decade().match(aligned.claim.text, value.start):
        return False
    return any(
        held.kind in NUMERIC and value.content <= held.content <= value.content + 9
        for statement in (*aligned.rivals, *aligned.window)
        for whole in statement.values
        for held in (whole, *whole.parts)
    )


def _is_measure(aligned: Alignment, value: Value) -> bool:
    """The 5 of `4 out of 5`, the 2 of a heading `Method 2`, and the 7 of a week whose days the evidence lists."""
    claim, evidence = aligned.claim, aligned.evidence
    if value.kind == "number" and value.content in (5, 10, 100) and _out_of().search(claim.text, 0, value.start):
        return True
    if value.kind == "number" and value.content <= _FEW and aligned.place.role == "label" and len(claim.terms) < 4:
        return True
    if value.content != 7 or value.unit not in ("day", ""):
        return False
    days = {
        calendar_place(term, claim.language)
        for term in evidence.postings.keys() & listed_terms("calendar.weekdays", claim.language)
    }
    return (len(days) == 7 and value.unit == "day") or claim.text[: value.start].endswith("24/")


def _invented(aligned: Alignment, value: Value) -> Fault:
    best = aligned.best
    if best and aligned.share_in(best) >= 0.5 and (other := _rival_in(best, aligned, value)):
        return _differs("value", value, best, other)
    return Fault("value", "unsupported", f"{value.text} is not in the evidence", (value.start, value.end), best)


def _rival_in(statement: Statement, aligned: Alignment, value: Value) -> Value | None:
    """The statement's own answer to what the value answers. The claim has it only as a choice: "$15 or $51"."""
    kept = [stated for stated in aligned.values if not _are_choices(aligned.claim, value, stated)]
    others = [
        other
        for other in statement.values
        if other.family == value.family and not other.implied and not any(_agree(stated, other) for stated in kept)
    ]
    if not others:
        return None
    own = _context(aligned.claim, value)
    other = max(others[:20], key=lambda other: (is_like(other, value), len(own & _context(statement, other))))
    return other if other.kind == value.kind or other.content == value.content else None


def _are_choices(claim: Wording, one: Value, other: Value) -> bool:
    between = claim.text[min(one.end, other.end) : max(one.start, other.start)]
    return one.unit == other.unit and between.strip().lower() in words_of("grammar.or_words")


def _agree(stated: Value, held: Value) -> bool:
    """An added year makes a date unsupported, but not another date."""
    return find_match(stated, [held], "", year_known=True) is not None


def _differs(rule: str, value: Value, statement: Statement, other: Value) -> Fault:
    problem = f"{value.text} is stated, and the evidence has {other.text}"
    return Fault(rule, "contradicted", problem, (value.start, value.end), statement, (other.start, other.end))


def is_like(other: Value, value: Value) -> bool:
    """Whether the two could answer one question: the same kind and unit, and both years or neither."""
    if other.implied or other.family != value.family or not units_agree(other.unit, value.unit):
        return False
    if value.kind not in NUMERIC:
        return True
    return is_year(other) == is_year(value) and other.scale == value.scale and other.spelled <= value.spelled


def _misplaced(aligned: Alignment, value: Value) -> Fault | None:
    """The claim's own clause has another value in the evidence, and this one belongs to a clause less like it."""
    rivals = [
        (statement, other)
        for statement in aligned.rivals
        if statement is aligned.best or aligned.share_in(statement) >= 0.3
        for other in statement.values[:20]
        if is_like(other, value)
        and (other.kind == value.kind or statement.is_record)
        and not _agree(value, other)
        and (other.start, other.end) not in statement.superseded
    ]
    if not rivals:
        return None
    own = {aligned.stand_ins.get(term, term) for term in _context(aligned.claim, value) if term in aligned.found}
    if aligned.place.place == "cell" or len(own) < 2:
        own |= aligned.lead_terms & aligned.evidence.postings.keys()
    rivals = [rival for rival in rivals if len(own & rival[0].term_set) * 2 >= len(own)]
    if not rivals:
        return None
    statement, other = max(rivals, key=lambda rival: len(own & _context(*rival)))
    shared = own & _context(statement, other)
    if shared and not statement.is_record:
        # A later clause may leave out its subject: "opens at 9 and closes at 6".
        shared |= own.intersection(statement.terms_in(0, min(other.start, statement.values[0].start))[:-1])
    if not shared or len(shared) < max(0.5 * len(own), 0.66 * len(own & aligned.evidence.postings.keys())):
        return None
    if _states_both(aligned, value, statement, other):
        return None
    for holder, held in islice(aligned.evidence.holders_of(value, aligned.rivals), _MOST_HOLDERS):
        context = _context(holder, held)
        if not (own & context < shared and context - own):
            return None
    is_exchange = any(_agree(stated, other) for stated in aligned.values)
    fault = _differs("exchanged values" if is_exchange else "misplaced value", value, statement, other)
    if len(own - shared) > 1:
        return replace(fault, weight=Weight.HINT)
    return fault if _is_same_slot(aligned, value, statement, other) else replace(fault, weight=Weight.DOUBT)


def _is_same_slot(aligned: Alignment, value: Value, statement: Statement, other: Value) -> bool:
    """Whether the two are plain figures of one unit. The end of a range, or a rounded figure, may be a summary."""
    if value.unit != other.unit or value.kind != other.kind or value.bound:
        return False
    if _is_in_range(aligned.claim, value) != _is_in_range(statement, other):
        return False
    if value.kind == "number" and not is_year(value):
        counted, held = aligned.claim.terms_in(value.end, value.end + 25), statement.terms_in(other.end, other.end + 25)
        return statement.is_record or (bool(counted) and counted[:1] == held[:1])
    return True


def _is_in_range(wording: Wording, value: Value) -> bool:
    return wording.text[: value.start].endswith(("-", "–")) or wording.text.startswith(("-", "–"), value.end)


def _states_both(aligned: Alignment, value: Value, statement: Statement, other: Value) -> bool:
    """Whether the claim has the statement's value too, and has not put this one in its place."""
    twin = next((stated for stated in aligned.values if _agree(stated, other)), None)
    held = find_match(value, statement.values, statement.text, year_known=True)
    if twin is None:
        return False
    if held is None:
        return _context(aligned.claim, twin) >= _context(aligned.claim, value)
    if (value.start < twin.start) != (held.start < other.start):
        return False
    only_twins = _context(aligned.claim, twin) - _context(aligned.claim, value) - _context(statement, other)
    return only_twins.isdisjoint(_context(statement, held))


def _context(wording: Wording, value: Value) -> set[str]:
    """The terms that the value goes with: its own clause's, up to the clauses of other values of its kind."""
    if value.start not in wording.contexts:
        wording.contexts[value.start] = _clause_terms(wording, value)
    return wording.contexts[value.start]


def _clause_terms(wording: Wording, value: Value) -> set[str]:
    text = wording.text
    peers = [other for other in wording.values if other.family == value.family and not other.implied]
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
    return terms.difference(*[wording.terms_in(other.start, other.end) for other in peers[:20]])
