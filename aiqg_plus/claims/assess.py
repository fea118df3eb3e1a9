"""What the default verifier makes of an output's claims."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.claims.score import MOST_DOUBTED, Features, log_odds, probability, refusal_features, wording_features
from aiqg_plus.claims.signals import Signals

COPIED_SCORE = 0.99

_is_copied = attrgetter("copied_from")
_evidence_size = attrgetter("signals.evidence_size")


class ClaimVerdict(Struct, eq=False):
    """What a verifier makes of one claim. `support` is from 0 to 1."""

    reading: Reading
    support: float
    fault: Fault | None = None
    """Set where the claim refuses the whole output."""

    @property
    def label(self) -> str:
        """`supported`, `doubtful`, or with proof `unsupported` or `contradicted`."""
        return self.fault.label if self.fault else "supported" if self.support >= 0.5 else "doubtful"


class Assessment(Struct):
    verdicts: list[ClaimVerdict]
    score: float

    @property
    def is_refused(self) -> bool:
        return any(verdict.fault for verdict in self.verdicts)


def features_of(readings: Sequence[Reading]) -> Features:
    size = max(map(_evidence_size, readings))
    # Copied claims are left out, so that no number of them can hide a weak one.
    return wording_features([reading.signals for reading in readings if not reading.copied_from] or [Signals()], size)


def wording_odds(readings: Sequence[Reading]) -> float:
    return log_odds("wording", features_of(readings))


def lexical_score(readings: Sequence[Reading]) -> float:
    if all(map(_is_copied, readings)):
        return COPIED_SCORE
    odds = wording_odds(readings)
    if weights := [reading.weight for reading in readings if reading.faults and reading.weight]:
        doubts = weights.count(Weight.DOUBT)
        odds = log_odds("refusal", refusal_features(odds, len(weights) - doubts, doubts))
        return min(MOST_DOUBTED, probability(odds))
    return probability(odds)


def verify_lexically(readings: list[Reading]) -> Assessment:
    """A claim's support is the score that it would get as an output of its own."""
    verdicts = [
        ClaimVerdict(reading, lexical_score([reading]), reading.faults[0] if reading.is_refused else None)
        for reading in readings
    ]
    return Assessment(verdicts, verdicts[0].support if len(verdicts) == 1 else lexical_score(readings))
