"""The `nli` verifier: a local entailment model, weighed together with what the words show."""

import math
from collections.abc import Sequence

from aiqg_plus.claims.align import Alignment
from aiqg_plus.claims.assess import Assessment, ClaimVerdict, verify_lexically, wording_odds
from aiqg_plus.claims.evidence import Statement
from aiqg_plus.claims.fault import Fault, Weight
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.claims.score import MOST_REFUSED, entailment_features, log_odds, probability
from aiqg_plus.models.locations import ModelFiles
from aiqg_plus.models.nli import Entailment, entailment_of

_STATEMENTS = 4
_LONGEST_STATEMENT = 700
_WORDS_READ_WHOLE = 100
_CONTRADICTED = 0.99


def needs_model(reading: Reading) -> bool:
    return not reading.copied_from and not reading.claim.is_label


def needs_asking(readings: Sequence[Reading]) -> bool:
    """The model is spared copied claims, and an output that a certain fault refuses whatever it would say."""
    return any(map(needs_model, readings)) and all(reading.weight < Weight.CERTAIN for reading in readings)


def premise_for(aligned: Alignment) -> str:
    """Short evidence whole, and of longer evidence the statements that bear most on the claim."""
    evidence = aligned.evidence
    is_short = evidence.word_run.count(" ") <= _WORDS_READ_WHOLE
    statements = evidence.statements if is_short else aligned.passages(_STATEMENTS) or evidence.statements[:_STATEMENTS]
    return " ".join(_as_prose(statement) for statement in statements)


def _as_prose(statement: Statement) -> str:
    text = statement.text.replace("\n", "; ") + "." if statement.is_record else statement.text
    return " ".join(text.split())[:_LONGEST_STATEMENT]


def ask_model(files: ModelFiles, reading: Reading) -> Entailment:
    return entailment_of(files, premise_for(reading.aligned), " ".join(reading.claim.text.split()))


def verify_by_entailment(files: ModelFiles, readings: list[Reading]) -> Assessment:
    lexical = verify_lexically(readings)
    if not needs_asking(readings):
        return lexical
    verdicts, answers = [], []
    for reading, verdict in zip(readings, lexical.verdicts, strict=True):
        if needs_model(reading):
            answers.append(ask_model(files, reading))
            verdict = _verdict(reading, answers[-1])
        verdicts.append(verdict)
    assessment = Assessment(verdicts, _score(readings, answers))
    if assessment.is_refused:
        assessment.score = min(assessment.score, MOST_REFUSED)
    return assessment


def _score(readings: Sequence[Reading], answers: Sequence[Entailment]) -> float:
    return probability(log_odds("entailment", entailment_features(wording_odds(readings), answers)))


def _verdict(reading: Reading, answer: Entailment) -> ClaimVerdict:
    support = _score([reading], [answer])
    if reading.weight is Weight.WORDING and answer.entailment < math.log(0.5):
        return ClaimVerdict(reading, reading.faults[0].label, min(support, MOST_REFUSED), reading.faults[0])
    if answer.contradiction >= math.log(_CONTRADICTED):
        whole = (0, len(reading.claim.text))
        problem = f"the evidence contradicts {reading.aligned.claim.says(whole)}"
        fault = Fault("model", "contradicted", problem, whole, reading.aligned.best)
        return ClaimVerdict(reading, "contradicted", min(support, MOST_REFUSED), fault)
    return ClaimVerdict(reading, "supported" if support >= 0.5 else "unsupported", support)
