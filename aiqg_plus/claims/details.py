"""What is reported beside the decision: coverage, overclaiming, and the agreement between runs."""

from collections.abc import Iterable, Sequence
from itertools import combinations, groupby, islice
from zlib import crc32

from aiqg_plus.base.findings import Count, CountKey
from aiqg_plus.claims.assess import ClaimVerdict
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.text.languages import words_of

_MOST_RUNS_COMPARED = 100
_MOST_CLAIMS_COMPARED = 200
_ABSOLUTES = words_of("padding.absolutes")


def coverage(readings: Sequence[Reading]) -> float:
    """The share of the claims' terms and values that the evidence has, as they are or reworded."""
    terms = sum(reading.signals.terms for reading in readings)
    return sum(reading.signals.covered for reading in readings) / terms if terms else 0.0


def overclaiming(verdicts: Sequence[ClaimVerdict]) -> list[str]:
    """Words of certainty that a claim's evidence does not use, and `!` where it ends a claim that is not supported."""
    found: set[str] = set()
    for verdict in verdicts:
        reading = verdict.reading
        if words := _ABSOLUTES.intersection(reading.wording.folded):
            found |= words.difference(*[statement.folded for statement in reading.window])
        if reading.wording.text.endswith("!") and verdict.label != "supported":
            found.add("!")
    return sorted(found)


def run_key(group: str, readings: Sequence[Reading]) -> CountKey:
    """An output's claims as the engine counts them. Two claims are one if they have the same terms and negations."""
    digests = set()
    for claim in (reading.wording for reading in readings if reading.claim.role == "statement"):
        identity = " ".join(sorted(claim.term_set)) + "!" * len(claim.negations)
        digests.add(crc32(identity.encode(errors="replace")))
    return group, " ".join(f"{digest:x}" for digest in sorted(digests)[:_MOST_CLAIMS_COMPARED])


def agreements(counts: Iterable[Count]) -> Iterable[tuple[str, float]]:
    """For each group of two or more runs, the mean Jaccard similarity of their sets of claims."""
    from statistics import fmean

    for group, of_group in groupby(counts, key=lambda count: count.key[0]):
        runs = [(set(count.key[1].split()), count.times) for count in islice(of_group, _MOST_RUNS_COMPARED)]
        pairs = [(1.0, times * (times - 1) // 2) for _, times in runs]
        pairs += [(len(one & other) / len(one | other), a * b) for (one, a), (other, b) in combinations(runs, 2)]
        if any(weight for _, weight in pairs):
            yield group, fmean(*zip(*pairs, strict=True))
