"""Judging an output: reading its claims against the evidence, and what the default verifier makes of them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.fault import Fault, Label
from aiqg_plus.claims.lexical import Reading, read_claim
from aiqg_plus.claims.retrieval import EvidenceFinder
from aiqg_plus.claims.score import MOST_REFUSED, Features, log_odds, probability, refusal_features, wording_features
from aiqg_plus.claims.sentence import Wording
from aiqg_plus.claims.signals import Signals
from aiqg_plus.claims.split import Claim, split_claims
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.prose import stated_values

COPIED_SCORE = 0.99


class ClaimVerdict(Struct, eq=False):
    """What a verifier makes of one claim. `support` is from 0 to 1."""

    reading: Reading
    label: Label
    support: float
    fault: Fault | None = None
    """Set where the claim refuses the whole output."""


class Assessment(Struct):
    verdicts: list[ClaimVerdict]
    score: float

    @property
    def is_refused(self) -> bool:
        return any(verdict.fault for verdict in self.verdicts)


def read_output(
    texts: Sequence[tuple[str, str]],
    grounds: Sequence[EvidenceFinder],
    locale: Locale,
    question: str,
    abstentions: Sequence[str],
) -> list[Reading]:
    """`read_claims` for texts that come with their paths."""
    claims = [
        replace(claim, path=path)
        for path, text in texts
        for claim in split_claims(text, abstentions, stated_values(text, locale))
    ]
    return read_claims(claims, grounds, locale, question)


def read_claims(
    claims: Sequence[Claim], grounds: Sequence[EvidenceFinder], locale: Locale, question: str = ""
) -> list[Reading]:
    """Each claim with its best evidence and the faults that the rules find. A repeat is read once.

    This is the one way into the rules, for `claims` and for `similarity`.
    """
    asked: dict[str, Wording] = {}
    alignments: dict[str, tuple[Claim, list[Alignment]]] = {}
    for claim in claims:
        if claim.text in alignments:
            continue
        options = []
        for ground in grounds:
            evidence = ground.evidence_for(claim.text)
            language = evidence.language
            if question and language not in asked:
                asked[language] = Wording(question, language, locale)
            aligned = Alignment(Wording(claim.text, language, locale, claim.values), evidence, asked.get(language))
            if aligned.found or claim.values:
                options.append(aligned)
        if options:
            alignments[claim.text] = claim, options
    readings = [_best_reading(claim, options) for claim, options in alignments.values()]
    if all(reading.claim.is_label for reading in readings):
        return [read_claim(replace(found.claim, is_label=False), found.aligned) for found in readings]
    return readings


def _best_reading(claim: Claim, options: list[Alignment]) -> Reading:
    readings = [read_claim(claim, aligned) for aligned in options]
    return max(readings, key=_merit) if readings[1:] else readings[0]


def _merit(reading: Reading) -> tuple[bool, bool, float]:
    """Of the source and the corpus, the one that supports the claim counts, else the one that contradicts it."""
    is_sound = not reading.is_refused
    return is_sound, not is_sound and reading.faults[0].label == "contradicted", wording_odds([reading])


def features_of(readings: Sequence[Reading]) -> Features:
    size = max([reading.aligned.evidence.size for reading in readings])
    # Copied claims are left out, so that no number of them can hide a weak one.
    return wording_features([reading.signals for reading in readings if not reading.copied_from] or [Signals()], size)


def wording_odds(readings: Sequence[Reading]) -> float:
    return log_odds("wording", features_of(readings))


def lexical_score(readings: Sequence[Reading]) -> float:
    if all(reading.copied_from for reading in readings):
        return COPIED_SCORE
    odds = wording_odds(readings)
    if faults := sum([reading.is_refused for reading in readings]):
        return min(MOST_REFUSED, probability(log_odds("refusal", refusal_features(odds, faults))))
    return probability(odds)


def _lexical_verdict(reading: Reading) -> ClaimVerdict:
    """A claim's support is the score that it would get as an output of its own."""
    support = lexical_score([reading])
    if reading.is_refused:
        return ClaimVerdict(reading, reading.faults[0].label, support, reading.faults[0])
    return ClaimVerdict(reading, "supported" if support >= 0.5 else "unsupported", support)


def verify_lexically(readings: list[Reading]) -> Assessment:
    verdicts = [_lexical_verdict(reading) for reading in readings]
    return Assessment(verdicts, verdicts[0].support if len(verdicts) == 1 else lexical_score(readings))
