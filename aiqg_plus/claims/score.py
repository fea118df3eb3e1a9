"""From counts to a calibrated score: three logistic models, whose weights tests/tools/fit_claims.py fits."""

import json
import math
import os
from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from aiqg_plus.base.files import read_text
from aiqg_plus.claims.signals import Signals

if TYPE_CHECKING:
    from aiqg_plus.models.nli import Entailment

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.json")
MOST_DOUBTED = 0.49
"""No output scores more where a rule refuses or doubts a claim."""
_SURE = 6.0

Features = dict[str, float]


def wording_features(claims: Sequence[Signals], evidence_size: int) -> Features:
    """Wording counts as a share of the output, and single slips by the root of its length, so as not to be lost."""
    if len(claims) == 1:
        total, worst = claims[0], _share_of_new(claims[0])
    else:
        total, worst = Signals(*map(sum, zip(*map(astuple, claims), strict=True))), max(map(_share_of_new, claims))
    terms = total.terms + 1
    root = math.sqrt(terms)
    # Short evidence leaves little to condense, so that a change of wording says more.
    brevity = 1 / (1 + evidence_size / 50)
    # Putting a record into words takes words that it lacks, so there they count a quarter.
    novelty = 1 - 0.75 * total.from_records / terms
    return {
        "any_lacking_in_brief_evidence": bool(total.lacking) * brevity,
        "new_in_worst_claim": novelty * worst / (1 + terms / 40),
        "things": novelty * (total.things + total.rarity / 2) / (terms + 2),
        "run": novelty * total.run / terms,
        "reordered": total.reordered / (terms + 5) * brevity,
        "repeated": total.repeated / terms * brevity,
        "doubts": total.doubts / root,
        "negations": total.negations / root,
        "split_names": total.split_names / root,
        "stray_values": total.stray_values / root,
        "new_counts": total.new_counts / root,
    }


def _share_of_new(claim: Signals) -> float:
    return claim.new / (claim.terms + 3)


def refusal_features(wording: float, faults: int, doubts: int) -> Features:
    return {"wording": wording, "faults": math.log1p(faults), "doubts": math.log1p(doubts)}


def entailment_features(wording: float, answers: Sequence["Entailment"]) -> Features:
    follows = [_bounded(answer.entailment - max(answer.neutral, answer.contradiction)) for answer in answers]
    agrees = [_bounded(answer.entailment - answer.contradiction) for answer in answers]
    return {
        # Bounded below, so that the model can accept a claim whose every word is new.
        "wording": max(wording, -1),
        "mean_entailed": sum(follows) / len(follows),
        "least_agreeing": min(agrees),
    }


def _bounded(odds: float) -> float:
    return max(-_SURE, min(_SURE, odds))


@cache
def _weights() -> dict[str, Features]:
    weights: dict[str, Features] = json.loads(read_text(WEIGHTS_FILE))
    return weights


def log_odds(model: str, features: Features) -> float:
    """That the output is faithful, by the model `wording`, `refusal` or `entailment`."""
    return weigh(_weights()[model], features)


def weigh(weights: Features, features: Features) -> float:
    return weights["bias"] + sum(map(mul, map(weights.__getitem__, features), features.values()))


def probability(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)
