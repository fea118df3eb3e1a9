"""The verdict on a run: what every report shows."""

from typing import Any, Literal

from msgspec import Struct, field

from aiqg_plus.base.findings import Figure, Finding
from aiqg_plus.results.figures import FigureTable
from aiqg_plus.results.format import CaseInfo, RuleInfo, Status, Summary, Totals

EXIT_CODES: dict[str, int] = {"pass": 0, "warn": 0, "fail": 1, "error": 2}

Effect = Literal["error", "blocks", "warns", "allowed"]
"""What a group of findings does to the verdict. `allowed`: its check still reaches the rate that it needs."""


class Rate(Struct):
    judged: int = 0
    missed: int = 0
    newly_missed: int = 0
    """Those with a finding that the baseline lacks; without a baseline, all of `missed`."""

    @property
    def passed(self) -> int:
        return self.judged - self.missed

    @property
    def share(self) -> float:
        return self.passed / self.judged if self.judged else 0.0


class Change(Struct):
    """Against the baseline: outputs that both runs judged, and findings."""

    pairs: int = 0
    missed_before: int = 0
    worse: int = 0
    better: int = 0
    new: int = 0
    known: int = 0
    fixed: int = 0
    accepted: int = 0
    """The known findings that have a reason."""

    @property
    def rate_before(self) -> Rate:
        return Rate(self.pairs, self.missed_before)


class Example(Struct):
    id: str | None
    finding: Finding


class Group(Struct):
    """Findings that repeat, with the first few that differ. Known findings are in no group."""

    check: str
    code: str
    field: str
    status: Status
    count: int = 0
    examples: list[Example] = []
    effect: Effect = "blocks"
    rated: bool = False
    parts: dict[tuple[str, str], "PerValuePart"] = {}
    """By `per` column and value."""


class PerValuePart(Struct):
    """A group's findings in the outputs that have one `per` value."""

    count: int = 0
    first: Example | None = None


class Mention(Struct, frozen=True):
    """A finding that reports name in one line: a fixed one, or one that was accepted for a reason."""

    id: str | None
    check: str
    code: str
    message: str
    reason: str = ""


class CheckVerdict(Struct):
    rule: RuleInfo
    status: Status
    """After pass rates and the baseline."""
    reason: str
    """Why it has that status, in a line."""
    rate: Rate
    errors: int = 0
    score: float | None = None
    """The mean over the outputs."""
    details: dict[str, Any] | None = None
    """What the check concluded of the whole case, such as a confusion matrix or accuracy per field."""
    per: dict[str, Rate] = {}
    fields: dict[str, int] = {}
    """By field, how many outputs have a finding there."""
    change: Change = field(default_factory=Change)
    figures: dict[str, Figure] = {}
    tables: list[FigureTable] = []
    short: list[str] = []
    """The `per` values whose rates fail the check, the lowest first."""


class CaseVerdict(Struct):
    info: CaseInfo
    status: Status
    totals: Totals
    checks: list[CheckVerdict]
    """The case's rules in order, after `setup`, `row`, `json_parse` and the like where those occurred."""
    groups: list[Group]
    """The gravest first."""
    change: Change
    fixed: list[Mention] = []
    """The first few."""
    accepted: list[Mention] = []
    """The first few known findings that have a reason."""

    @property
    def name(self) -> str:
        return self.info.name


class RunVerdict(Struct):
    cases: list[CaseVerdict] = []
    errors: list[Finding] = []
    """Errors that belong to no case."""
    baseline: bool = False
    selection: list[str] = []

    @property
    def exit_code(self) -> int:
        return 2 if self.errors else max((EXIT_CODES[case.status] for case in self.cases), default=0)

    @property
    def totals(self) -> Totals:
        sums: dict[str, list[float]] = {}
        for case in self.cases:
            for kind, score in case.totals.scores.items():
                weighted = sums.setdefault(kind, [0.0, 0.0])
                weighted[0] += score * case.totals.outputs
                weighted[1] += case.totals.outputs
        counts = {name: sum(getattr(case.totals, name) for case in self.cases) for name in _COUNTS}
        return Totals(**counts, scores={kind: round(total / weight, 4) for kind, (total, weight) in sums.items()})

    @property
    def change(self) -> Change:
        return Change(*(sum(getattr(case.change, name) for case in self.cases) for name in Change.__struct_fields__))

    def summary(self) -> Summary:
        infos = [case.info for case in self.cases]
        return Summary(self.exit_code, self.totals, infos, self.errors, self.baseline, self.selection)


_COUNTS = ("outputs", "passed", "failed", "errors")
