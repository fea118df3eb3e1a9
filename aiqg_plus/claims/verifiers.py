"""The `verifier` option: the default, a local model, a recorded judge, or the user's own function."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Self, cast, get_args

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.check_api.options import OptionType, as_text
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.claims.assess import Assessment, ClaimVerdict, verify_lexically
from aiqg_plus.claims.fault import Fault, Label
from aiqg_plus.claims.lexical import Reading
from aiqg_plus.claims.sentence import LONGEST_QUOTED
from aiqg_plus.models.locations import find_model

_NAMES = ("lexical", "nli", "judge")
_PASSAGES = 6

Answer = tuple[Label, float, str]
"""A label, the support from 0 to 1, and a reason."""


class Verifier(OptionType):
    __slots__ = ("_function", "name")
    schema: ClassVar[dict[str, Any]] = {
        "anyOf": [{"enum": list(_NAMES)}, {"type": "string", "pattern": r"\.py:\w+$", "title": "FILE.py:function"}]
    }

    def __init__(self, name: str, function: Callable[..., Any] | None = None) -> None:
        self.name = name
        self._function = function

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        name = as_text(value, "lexical, nli, judge or FILE.py:function")
        if name == "judge":
            from aiqg_plus.models.judge_verdicts import verdicts_of

            verdicts_of(setup)
        if name in _NAMES:
            return cls(name)
        if ".py" not in name:
            raise GateError(f'unknown verifier "{name}"', suggest(name, [*_NAMES, "FILE.py:function"]))
        from aiqg_plus.check_api.usercode import load_function

        return cls(name, load_function(name, setup))

    @property
    def is_own(self) -> bool:
        return self._function is not None

    def verify(self, record: Record, readings: list[Reading], model: str | None) -> Assessment:
        if self.name == "lexical":
            return verify_lexically(readings)
        if self.name == "nli":
            from aiqg_plus.claims.entailment import verify_by_entailment

            return verify_by_entailment(find_model("nli", model, record.setup.folder.path), readings)
        ask = _ask_judge if self.name == "judge" else self._ask_function
        verdicts = [
            _verdict(reading, *ask(record, reading))
            if reading.claim.role == "statement"
            else verify_lexically([reading]).verdicts[0]
            for reading in readings
        ]
        return Assessment(verdicts, min(verdict.support for verdict in verdicts))

    def _ask_function(self, record: Record, reading: Reading) -> Answer:
        from aiqg_plus.check_api.usercode import user_code

        assert self._function is not None
        claim, passages = reading.claim.in_place, _passages(reading)
        with user_code(self.name):
            wants_question = "question" in inspect.signature(self._function).parameters
            returned = self._function(claim, passages, **({"question": question_of(record)} if wants_question else {}))
        answer, reason = returned if isinstance(returned, tuple) and len(returned) == 2 else (returned, "")
        if isinstance(answer, str) and answer.lower() in get_args(Label):
            return cast(Label, answer.lower()), float(answer.lower() == "supported"), str(reason)
        if isinstance(answer, int | float) and 0 <= answer <= 1:
            return "supported" if answer >= 0.5 else "unsupported", float(answer), str(reason)
        remedy = 'return "supported", "unsupported", "contradicted", a boolean, or a number from 0 to 1'
        raise GateError(f"{self.name} returned {show(returned)}", remedy)


LEXICAL = Verifier("lexical")


def question_of(record: Record) -> str:
    asked = record.input
    return "" if asked is MISSING or asked is None else spell(asked)


def _passages(reading: Reading, most: int = _PASSAGES) -> list[str]:
    """Statements that share no word with the claim may still bear on it, so the first ones fill the list."""
    return [statement.text.replace("\r\n", "\n") for statement in reading.passages(most, fill=True)]


def _ask_judge(record: Record, reading: Reading) -> Answer:
    from aiqg_plus.models.judge_verdicts import judge_claim

    verdict = judge_claim(
        record.setup, record.row, reading.claim.in_place, _passages(reading), partial(_passages, reading)
    )
    return cast(Label, verdict.answer), float(verdict.answer == "supported"), verdict.reason


def _verdict(reading: Reading, label: Label, support: float, reason: str) -> ClaimVerdict:
    """A verifier sees neither addresses nor citations, so their faults stand."""
    if unseen := next((fault for fault in reading.faults if fault.rule in ("link", "citation")), None):
        return ClaimVerdict(reading, 0.0, unseen)
    if label == "supported" or support:
        return ClaimVerdict(reading, support)
    said = show(reading.claim.in_place, LONGEST_QUOTED)
    problem = f"the evidence contradicts {said}" if label == "contradicted" else f"the evidence does not support {said}"
    whole = (0, len(reading.claim.text))
    return ClaimVerdict(
        reading, 0.0, Fault("verifier", label, f"{problem}: {reason}" if reason else problem, whole, reading.best)
    )
