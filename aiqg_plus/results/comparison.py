"""Two or more runs of one case on different recordings: which outputs broke, and which were fixed."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from aiqg_plus.base.findings import Finding
from aiqg_plus.results.format import Preview
from aiqg_plus.results.identity import CheckFinding
from aiqg_plus.results.stats import mcnemar
from aiqg_plus.results.verdict import CaseVerdict, Change

LEVEL = 0.05

Movement = Literal["broke", "fixed", "changed"]
"""`changed`: the verdict is the same, and the findings are not."""
KINDS: tuple[Movement, ...] = ("broke", "fixed", "changed")


class ComparedOutput(Struct):
    """An output of one recording."""

    number: int
    id: str
    status: str
    findings: list[CheckFinding]
    preview: Preview = Preview("")
    values: dict[str, str] = {}
    """What it has at the paths where either side has a finding."""


class Contrast(Struct):
    """A later recording against the first."""

    paired_by: str
    pairs: int
    only_first: int
    only_later: int
    counts: Counter[Movement]
    examples: dict[Movement, list[tuple[ComparedOutput, ComparedOutput]]]
    by_check: dict[str, Change]

    @property
    def is_worse(self) -> bool:
        return mcnemar(self.counts["broke"], self.counts["fixed"]) <= LEVEL


class CaseComparison(Struct):
    """One case. It has no contrasts where a recording could not be judged or paired."""

    labels: list[str]
    verdicts: list[CaseVerdict]
    contrasts: list[Contrast] = []

    @property
    def is_unchanged(self) -> bool:
        first = self.verdicts[0]
        alike = all((each.status, each.totals) == (first.status, first.totals) for each in self.verdicts)
        return alike and bool(self.contrasts) and not any(c.counts or c.only_first for c in self.contrasts)


class Compared(Struct):
    """All that `gate compare` found."""

    cases: list[CaseComparison] = []
    errors: list[Finding] = []

    @property
    def notable(self) -> list[CaseComparison]:
        """The cases to show, the worse ones first. Of several, those without a difference are only counted."""
        cases = [case for case in self.cases if len(self.cases) == 1 or not case.is_unchanged]
        return sorted(cases, key=lambda case: not any(contrast.is_worse for contrast in case.contrasts))

    @property
    def exit_code(self) -> int:
        contrasts = (contrast for case in self.cases for contrast in case.contrasts)
        return 2 if self.errors else int(any(contrast.is_worse for contrast in contrasts))
