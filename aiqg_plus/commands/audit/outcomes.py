"""What an audit finds."""

from typing import Literal

from msgspec import Struct

from aiqg_plus.base.findings import Finding

CallFault = Literal["wrong_argument", "wrong_tool", "missing_call", "extra_call", "forbidden_call", "repeated_call"]
FaultKind = Literal[
    "digit", "date", "name", "label", "negation", "swapped", "dropped", "invented", "citation", "refusal", "cut_off",
    "leak", CallFault,
]  # fmt: skip


class Tally(Struct):
    caught: int = 0
    planted: int = 0


class Fix(Struct):
    """Lines for a case file. They were run: they pass the output as recorded, and catch the fault."""

    yaml: str
    catches: int
    """How many of the survivor's faults."""
    also_fails: int = 0
    """How many other outputs that pass today would fail."""
    needs: str = ""
    """What the user must supply besides. The lines were run with the recorded output standing in for it."""


class Survivor(Struct):
    """Faults of one kind in one field that would not block a run, with the first as an example."""

    kind: FaultKind
    path: str
    count: int
    output_id: str
    change: str
    why: str = ""
    """Why a check that saw the fault did not block."""
    fix: Fix | None = None


class Errors(Struct):
    """Verdicts against labels."""

    false_passes: list[str] = []
    """The ids of outputs that are labelled bad, and pass."""
    false_failures: list[str] = []
    good: int = 0
    bad: int = 0

    @property
    def balanced_accuracy(self) -> float:
        sides = ((self.false_passes, self.bad), (self.false_failures, self.good))
        recalls = [1 - len(wrong) / total for wrong, total in sides if total]
        return sum(recalls) / len(recalls) if recalls else 0.0


class Threshold(Struct):
    """The threshold with the best balanced accuracy on the labelled outputs."""

    option: str
    value: float
    errors: Errors


class Agreement(Struct):
    check: str
    errors: Errors
    unjudged: int = 0
    best: Threshold | None = None


class CaseAudit(Struct):
    name: str
    file: str
    error: Finding | None = None
    outputs: int = 0
    """How many passing outputs had faults planted in them."""
    not_passing: int = 0
    """How many of the outputs looked at were left alone, since they fail already."""
    kinds: dict[FaultKind, Tally] = {}
    in_numbers: int = 0
    """Of those caught, how many a pass rate lets through until the fault hits more outputs."""
    unjudged: int = 0
    """Faults left out of the score because a check could not judge them, as for want of a recorded verdict."""
    survivors: list[Survivor] = []
    patch: str = ""
    """The fixes that need nothing more, merged with the checks of the same types that the case has."""
    patched_score: float = 0.0
    patch_also_fails: int = 0
    """How many of the outputs that pass today would fail with the patch."""
    labels: list[Agreement] = []
    """With `columns.label`: each check, and last the case as a whole."""

    @property
    def caught(self) -> int:
        return sum(tally.caught for tally in self.kinds.values())

    @property
    def planted(self) -> int:
        return sum(tally.planted for tally in self.kinds.values())

    @property
    def score(self) -> float:
        return self.caught / self.planted if self.planted else 0.0


class Audit(Struct):
    cases: list[CaseAudit]
    seed: int = 0
    min_score: float | None = None

    @property
    def short(self) -> list[CaseAudit]:
        """The cases under `min_score`."""
        return [case for case in self.cases if not case.error and case.score < (self.min_score or 0)]

    @property
    def exit_code(self) -> int:
        return 2 if any(case.error for case in self.cases) else int(bool(self.short))
