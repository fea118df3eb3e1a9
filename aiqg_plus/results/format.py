"""The lines of a results file. The engine produces these and the reports consume them, live or from a file."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Figure, Finding, Place, error_finding
from aiqg_plus.base.row import Turn

FORMAT = 2

Status = Literal["pass", "warn", "fail", "error"]
SEVERITY: dict[str, int] = {"pass": 0, "warn": 1, "fail": 2, "error": 3}

UNREADABLE = ("json_parse", "reply")
"""An output listed under one of these counts as a miss for every check."""


class CheckResult(Struct, omit_defaults=True, gc=False):
    check: str
    status: Status
    findings: Sequence[Finding]
    score: float | None = None
    details: dict[str, Any] | None = None
    figures: Sequence[Figure] = ()

    @property
    def is_miss(self) -> bool:
        """Whether it counts against the check's pass rate."""
        return self.status != "pass" and not (self.findings and all(finding.rated for finding in self.findings))

    @property
    def is_new_miss(self) -> bool:
        """For a check that did not pass, whether it is a miss that the baseline does not excuse."""
        for finding in self.findings:
            if not (finding.known or finding.rated):
                return True
        return not self.findings


class Before(Struct, frozen=True, omit_defaults=True):
    """How an output did in the baseline."""

    missed: tuple[str, ...] = ()
    """The checks that it did not pass."""
    rated: tuple[str, ...] = ()
    """Those in which it had only rated findings, which are not among `missed`."""
    fixed: dict[str, int] | None = None
    """Format 1's count of fixed findings by check, which `read_results` turns into `Result.fixed`."""


class Fixed(Struct, frozen=True, omit_defaults=True):
    """A finding that the baseline has and this run does not."""

    check: str
    message: str
    code: str = ""
    path: str = ""


class Result(Struct, omit_defaults=True, gc=False):
    """One output, or with no `id` the checks over a whole case. Statuses come before any pass rate or baseline."""

    case: str
    id: str | None
    status: Status
    checks: Sequence[CheckResult]
    file: str = ""
    line: int = 0
    per: dict[str, str] | None = None
    """The row's value in each column that a check's `per` names."""
    before: Before | None = None
    skipped: tuple[str, ...] = ()
    """The checks whose `when` leaves this output out."""
    fixed: Sequence[Fixed] = ()

    def standing(self) -> Before:
        """How it did, as a later run will compare with it."""
        unpassed = [check for check in self.checks if check.status != "pass"]
        return Before(tuple(c.check for c in unpassed if c.is_miss), tuple(c.check for c in unpassed if not c.is_miss))


class Accepted(Struct, frozen=True, omit_defaults=True):
    """A finding that someone has added to a baseline. It has no line number, so it changes only with the fault."""

    case: str
    id: str | None
    check: str
    finding: Finding
    case_file: str = ""


class RuleInfo(Struct, omit_defaults=True):
    """What the verdict and the reports need to know of a check."""

    name: str
    kind: str
    severity: Literal["error", "warn"] = "error"
    min_pass_rate: float | None = None
    per: str | None = None
    significance: float | None = None
    whole_case: bool = False
    in_baseline: bool = False
    places: dict[str, Place] = {}
    """Where the case file has the options that findings name; `""` is the check itself."""

    def __post_init__(self) -> None:
        # msgspec omits a default by identity, which a trip through a worker would lose.
        self.severity = "warn" if self.severity == "warn" else "error"


class CaseInfo(Struct, omit_defaults=True):
    name: str
    file: str = ""
    rules: list[RuleInfo] = []
    task_type: str | None = None
    tags: list[str] = []
    only_accepted: bool = False
    """The baseline has accepted findings but no run, so there is nothing to test significance against."""


class Preview(Struct, frozen=True):
    """The start of an output and of what it was made from. Reports show it; results files never hold it."""

    output: str
    source: str = ""
    input: str = ""
    expected: str = ""
    answer_at: int = 0
    """Where in `output` the text that checks read begins: after any thinking that `unwrap` sets aside."""
    turns: Sequence[Turn] = ()
    """A conversation, with each call's arguments as text."""
    turns_left_out: int = 0
    is_masked: bool = False
    """The texts were searched for secrets."""

    def texts(self) -> list[str]:
        return [self.output, self.source, self.input, self.expected, *(turn.text for turn in self.turns)]


class Batch(Struct):
    """Consecutive results of one case. Its last batch has `info`."""

    case: str
    results: list[Result]
    previews: dict[int, Preview] = {}
    """By the index in `results`, since an id may be repeated."""
    info: CaseInfo | None = None


class Shard(Struct, frozen=True):
    index: int
    count: int
    suite: str = ""
    """A digest of the cases that were shared out, by which shards of one run know each other."""


class Header(Struct, omit_defaults=True):
    format: int
    version: str
    shard: Shard | None = None


class Totals(Struct, omit_defaults=True):
    """Counts of outputs, and mean scores by type of check: all that a trend needs."""

    outputs: int = 0
    passed: int = 0
    """With no finding, or only warnings."""
    failed: int = 0
    errors: int = 0
    scores: dict[str, float] = {}


class Summary(Struct, omit_defaults=True):
    exit_code: int
    totals: Totals | None = None
    cases: list[CaseInfo] = []
    errors: list[Finding] = []
    """Errors that belong to no case."""
    baseline: bool = False
    selection: list[str] = []
    """The flags that chose what to run."""
    results: int | None = None
    """How many lines of results the file has. Format 1 does not say."""


def encode(value: Any) -> bytes:
    """As JSON. Half an emoji, or a file name that is not Unicode, becomes a question mark."""
    try:
        return msgspec.json.encode(value, enc_hook=str)
    except UnicodeEncodeError:
        plain = msgspec.to_builtins(value, enc_hook=str)
        return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=SEVERITY.__getitem__, default="pass")


def error_result(check: str, error: GateError, code: str = "error") -> CheckResult:
    return CheckResult(check, "error", [error_finding(error, code)])


def path_in(part: tuple[str, str] | None, path: str) -> str:
    """The path of a finding about one value of a `per` column. A baseline must not excuse it by another value's."""
    return f"{path} [{part[0]} is {part[1]}]" if part else path


def case_result(case: str, checks: Sequence[CheckResult]) -> Result:
    return Result(case, None, worst(check.status for check in checks), checks)
