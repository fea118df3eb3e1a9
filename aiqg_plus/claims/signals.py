"""What is counted in a claim that no rule refuses. The score weighs these counts."""

from itertools import pairwise
from operator import attrgetter, countOf

from msgspec import Struct

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.statements import Statement
from aiqg_plus.claims.traces import Found
from aiqg_plus.claims.wordnet import WordKind

# These fire as often on a sound paraphrase, so they are shown and not counted.
_MERE_REMARKS = ("negation dropped", "other word")
# Naming a member of an enum is slow, and these are needed for every term.
_REWORDED_ELSEWHERE, _ASKED, _NOWHERE, _THING = Found.REWORDED_ELSEWHERE, Found.ASKED, Found.NOWHERE, WordKind.THING

_is_record = attrgetter("is_record")


class Signals(Struct, gc=False):
    terms: int = 0
    """The terms and values that the claim asserts."""
    new: int = 0
    """Terms that the evidence has nothing like."""
    things: int = 0
    """Those of them that are names or concrete nouns."""
    lacking: int = 0
    """Terms that it lacks, though it may have one of a like meaning."""
    rarity: float = 0
    """Those terms, each by how rare it is in English."""
    run: int = 0
    """The longest run of such terms, less one."""
    reordered: int = 0
    repeated: int = 0
    """How much more often terms occur than in the evidence."""
    doubts: int = 0
    negations: int = 0
    """Negations of what the evidence never negates."""
    split_names: int = 0
    """Names whose parts the evidence has, though never together."""
    stray_values: int = 0
    """Values that it has only away from the rest of the claim."""
    new_counts: int = 0
    """Spelled numbers up to ten that it lacks there."""
    from_records: int = 0
    """The terms of a claim whose evidence is a record."""
    covered: int = 0
    """The terms and values that the evidence has, as they are or reworded."""
    evidence_size: int = 0


def copy_signals(aligned: Alignment) -> Signals:
    terms = len(aligned.found) + len(aligned.values)
    missing = len(aligned.lacking) - countOf(aligned.lacking.values(), _REWORDED_ELSEWHERE)
    missing += countOf(aligned.holders.values(), None)
    return Signals(terms, covered=terms - missing, evidence_size=aligned.evidence.size)


def signals_of(aligned: Alignment, names: list[int], faults: list[Fault]) -> Signals:
    claim, window = aligned.claim, aligned.window
    signals = copy_signals(aligned)
    for term, trace in aligned.traces.items():
        if trace.is_count and aligned.found.get(term, 0) >= Found.ELSEWHERE:
            signals.new_counts += 1
    if aligned.lacking:
        _count_lacking(aligned, signals)
    for fault in faults:
        signals.doubts += fault.weight is Weight.HINT and fault.rule not in _MERE_REMARKS
    for holder in aligned.holders.values():
        signals.stray_values += holder is not None and holder[0] not in window
    for pair in pairwise(names) if names else ():
        signals.split_names += _is_split(aligned, *pair)
    if any(map(_is_record, window)):
        signals.from_records = len(aligned.found)
    elif claim.negations:
        signals.negations = _unbacked_negations(aligned)
    signals.reordered = aligned.turns
    if len(claim.terms) > len(claim.term_set):
        signals.repeated = _repeats(claim.terms, window)
    return signals


def _count_lacking(aligned: Alignment, signals: Signals) -> None:
    found, lacking = aligned.found, aligned.lacking
    for term, where in lacking.items():
        if where is not _ASKED:
            entry, is_new = aligned.traces[term].entry, where is _NOWHERE
            signals.lacking += 1
            signals.rarity += (1 - entry.commonness / 9) / (1 if is_new else 2)
            if is_new:
                signals.new += 1
                signals.things += entry.kind <= _THING
    run = 0
    for term in aligned.claim.terms:
        if term in lacking:
            if run > signals.run:
                signals.run = run
            run += 1
        elif run and term in found:
            run = 0


def _repeats(terms: list[str], window: list[Statement]) -> int:
    repeats = 0
    for term in {term for term, following in pairwise(sorted(terms)) if term == following}:
        held = sum([statement.terms.count(term) for statement in window])
        repeats += max(0, terms.count(term) - (held or 1))
    return repeats


def _is_split(aligned: Alignment, first: int, second: int) -> bool:
    claim = aligned.claim
    return (
        claim.are_adjacent(first, second)
        and f" {claim.word(first)} {claim.word(second)}" not in aligned.evidence.word_run
    )


def _unbacked_negations(aligned: Alignment) -> int:
    statements = {*aligned.window, *aligned.rivals}
    denied = {term for statement in statements for negation in statement.negations for term in negation.terms}
    return sum(
        denied.isdisjoint(aligned.stand_ins.get(term, term) for term in negation.terms)
        for negation in aligned.claim.negations
    )
