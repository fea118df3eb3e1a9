"""What is counted in a claim that no rule refuses. The score weighs these counts."""

from itertools import pairwise

from msgspec import Struct

from aiqg_plus.claims.align import SMALL_NUMBERS, Alignment, Found
from aiqg_plus.claims.fault import Fault, Weight

# These fire as often on a sound paraphrase, so they are shown and not counted.
_MERE_REMARKS = ("negation dropped", "other word")


class Signals(Struct, gc=False):
    terms: int = 0
    """The terms and values that the claim asserts."""
    new: int = 0
    """Terms that the evidence has nothing like."""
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


def copy_signals(aligned: Alignment) -> Signals:
    return Signals(len(aligned.found) + len(aligned.values))


def signals_of(aligned: Alignment, names: list[int], faults: list[Fault]) -> Signals:
    claim, window = aligned.claim, aligned.window
    signals = copy_signals(aligned)
    _count_lacking(aligned, signals)
    signals.doubts = sum(fault.weight is Weight.DOUBT and fault.rule not in _MERE_REMARKS for fault in faults)
    signals.stray_values = sum(held is not None and held[0] not in window for held in aligned.holders.values())
    signals.split_names = sum(_is_split(aligned, *pair) for pair in pairwise(names))
    if any(statement.is_record for statement in window):
        signals.from_records = len(aligned.found)
    elif claim.negations:
        signals.negations = _unbacked_negations(aligned)
    if aligned.best:
        signals.reordered = sum(right < left for left, right in pairwise(aligned.order_in(aligned.best)))
    if len(claim.terms) > len(claim.term_set):
        held = [term for statement in window for term in statement.terms]
        again = [term for term in claim.term_set if claim.terms.count(term) > 1]
        signals.repeated = sum(max(0, claim.terms.count(term) - max(1, held.count(term))) for term in again)
    return signals


def _count_lacking(aligned: Alignment, signals: Signals) -> None:
    found = aligned.found
    for term, where in found.items():
        if where >= Found.ELSEWHERE:
            signals.new_counts += term in SMALL_NUMBERS
            if where >= Found.REWORDED_ELSEWHERE and where is not Found.ASKED:
                signals.lacking += 1
                signals.new += where is Found.NOWHERE
                signals.rarity += (1 - aligned.entry(term).commonness / 9) / (1 if where is Found.NOWHERE else 2)
    run = 0
    for term in aligned.claim.terms:
        if term in found:
            run = run + 1 if found[term] >= Found.REWORDED_ELSEWHERE else 0
            signals.run = max(signals.run, run - 1)


def _is_split(aligned: Alignment, first: int, second: int) -> bool:
    claim = aligned.claim
    (one, _, end), (other, start, _) = claim.words[claim.places[first]], claim.words[claim.places[second]]
    return claim.text[end:start] == " " and f" {one} {other}" not in aligned.evidence.word_run


def _unbacked_negations(aligned: Alignment) -> int:
    statements = {*aligned.window, *aligned.rivals}
    denied = {term for statement in statements for negation in statement.negations for term in negation.terms}
    return sum(
        denied.isdisjoint(aligned.stand_ins.get(term, term) for term in negation.terms)
        for negation in aligned.claim.negations
    )
