"""The `nli` verifier: a local entailment model, asked where the words leave doubt, and weighed together with them."""

import math
from collections.abc import Sequence

from aiqg_plus.claims.assess import Assessment, ClaimVerdict, verify_lexically, wording_odds
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.claims.score import MOST_DOUBTED, entailment_features, log_odds, probability
from aiqg_plus.claims.sentence import LONGEST_QUOTED
from aiqg_plus.claims.statements import Statement
from aiqg_plus.models.locations import ModelFiles
from aiqg_plus.models.nli import Entailment, entailment_of

_STATEMENTS = 4
_LONGEST_STATEMENT = 700
_TERMS_READ_WHOLE = 55
_CLAIMS_A_QUESTION = 5
_LEAST_QUESTIONS = 2
_CONTRADICTED = math.log(0.995)
_ENTAILED = math.log(0.5)


def in_doubt(lexical: Assessment) -> list[Reading]:
    """The claims to ask about: each that is refused for its wording, and the weakest fifth of those not copied.

    None where a certain fault refuses the output, whatever the model would say.
    """
    if any(verdict.reading.weight is Weight.CERTAIN for verdict in lexical.verdicts):
        return []
    open_ones = [verdict for verdict in lexical.verdicts if verdict.fault or _is_open(verdict.reading)]
    weakest = sorted(open_ones, key=lambda verdict: (not verdict.fault, verdict.support))
    refused = sum(verdict.fault is not None for verdict in weakest)
    return [one.reading for one in weakest[: max(refused, _LEAST_QUESTIONS, len(weakest) // _CLAIMS_A_QUESTION)]]


def _is_open(reading: Reading) -> bool:
    """The model reads nested data worse than the words do."""
    return not reading.copied_from and not reading.ground.evidence_for(reading.claim.text).is_data


def premise_for(reading: Reading) -> str:
    """Short evidence whole, and of longer evidence the statements that bear most on the claim."""
    is_short = reading.signals.evidence_size <= _TERMS_READ_WHOLE
    statements = reading.passages(_TERMS_READ_WHOLE if is_short else _STATEMENTS, fill=is_short or not reading.window)
    return " ".join(_as_prose(statement) for statement in statements)


def _as_prose(statement: Statement) -> str:
    text = statement.text.replace("\n", "; ") + "." if statement.is_record else statement.text
    return " ".join(text.split())[:_LONGEST_STATEMENT]


def ask_model(files: ModelFiles, reading: Reading) -> Entailment:
    claim = reading.claim
    # A whole sentence needs no lead-in, and the model would look for evidence of that too.
    said = " ".join(claim.text.split()) if claim.text.endswith(".") else claim.in_place
    return entailment_of(files, premise_for(reading), said)


def verify_by_entailment(files: ModelFiles, readings: list[Reading]) -> Assessment:
    lexical = verify_lexically(readings)
    answers = {id(reading): ask_model(files, reading) for reading in in_doubt(lexical)}
    if not answers:
        return lexical
    verdicts = [
        _verdict(verdict.reading, answers[id(verdict.reading)]) if id(verdict.reading) in answers else verdict
        for verdict in lexical.verdicts
    ]
    assessment = Assessment(verdicts, _score(readings, list(answers.values())))
    if is_capped(verdicts):
        assessment.score = min(assessment.score, MOST_DOUBTED)
    return assessment


def is_capped(verdicts: Sequence[ClaimVerdict]) -> bool:
    """Whether a claim is refused, or is doubted by a rule and not cleared by the model."""
    return any(one.fault or (one.reading.weight and one.label != "supported") for one in verdicts)


def _score(readings: Sequence[Reading], answers: Sequence[Entailment]) -> float:
    return probability(log_odds("entailment", entailment_features(wording_odds(readings), answers)))


def _verdict(reading: Reading, answer: Entailment) -> ClaimVerdict:
    """The model alone is no proof: it must be sure of a contradiction in a claim that the words tie to a statement."""
    support = _score([reading], [answer])
    if reading.weight and answer.entailment < _ENTAILED:
        support = min(support, MOST_DOUBTED)
        if reading.is_refused:
            return ClaimVerdict(reading, support, reading.faults[0])
    best, terms = reading.best, reading.wording.term_set
    if (
        answer.contradiction >= _CONTRADICTED
        and best
        and not best.is_record
        and len(terms & best.term_set) >= 0.6 * len(terms)
    ):
        whole = (0, len(reading.claim.text))
        problem = f"the evidence contradicts {reading.wording.says(whole, LONGEST_QUOTED)}"
        return ClaimVerdict(reading, min(support, MOST_DOUBTED), Fault("model", "contradicted", problem, whole, best))
    return ClaimVerdict(reading, support)
