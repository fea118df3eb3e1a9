"""What is counted in a claim that no rule refuses. The score weighs these counts."""

from itertools import pairwise

from msgspec import Struct

from aiqg_plus.claims.align import SMALL_NUMBERS, Alignment, Found
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.wordnet import WordKind

# These fire as often on a sound paraphrase, so they are shown and not counted.
_MERE_REMARKS = ("negation dropped", "other word")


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
    missing = sum(where > Found.REWORDED_ELSEWHERE for where in aligned.lacking.values())
    missing += list(aligned.holders.values()).count(None)
    return Signals(terms, covered=terms - missing, evidence_size=aligned.evidence.size)


def signals_of(aligned: Alignment, names: list[int], faults: list[Fault]) -> Signals:
    claim, window = aligned.claim, aligned.window
    signals = copy_signals(aligned)
    _count_lacking(aligned, signals)
    for fault in faults:
        signals.doubts += fault.weight is Weight.HINT and fault.rule not in _MERE_REMARKS
    for holder in aligned.holders.values():
        signals.stray_values += holder is not None and holder[0] not in window
    for pair in pairwise(names):
        signals.split_names += _is_split(aligned, *pair)
    if any(statement.is_record for statement in window):
        signals.from_records = len(aligned.found)
    elif claim.negations:
        signals.negations = _unbacked_negations(aligned)
    signals.reordered = aligned.turns
    if len(claim.terms) > len(claim.term_set):
        held = [term for statement in window for term in statement.terms]
        again = {term for term, following in pairwise(sorted(claim.terms)) if term == following}
        signals.repeated = sum(max(0, claim.terms.count(term) - max(1, held.count(term))) for term in again)
    return signals


def _count_lacking(aligned: Alignment, signals: Signals) -> None:
    found, lacking = aligned.found, aligned.lacking
    signals.new_counts = sum(where >= Found.ELSEWHERE and SMALL_NUMBERS[term] != "" for term, where in found.items())
    for term, where in lacking.items():
        if where is not Found.ASKED:
            is_new = where is Found.NOWHERE
            signals.lacking += 1
            signals.new += is_new
            signals.things += is_new and aligned.entry(term).kind <= WordKind.THING
            signals.rarity += (1 - aligned.entry(term).commonness / 9) / (1 if is_new else 2)
    run = 0
    for term in aligned.claim.terms:
        if term in lacking:
            signals.run = max(signals.run, run)
            run += 1
        elif term in found:
            run = 0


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
