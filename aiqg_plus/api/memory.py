"""Checking outputs that are in memory."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from msgspec.structs import replace

from aiqg_plus.api.objects import as_json, each_item, made_rows
from aiqg_plus.api.spec import python_spec
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Finding
from aiqg_plus.base.settings import Columns
from aiqg_plus.config.case import Case
from aiqg_plus.config.discover import find_cases
from aiqg_plus.config.spec import CaseSpec, read_spec
from aiqg_plus.engine.run_checks import CheckRunner, Judged
from aiqg_plus.readers.output_files import row_maker
from aiqg_plus.report.render import finding_lines, plain
from aiqg_plus.results.format import CheckResult, Result
from aiqg_plus.results.verdict import Example

_ID = "output"


class Checked:
    """The result of one output, before any pass rate. It is true when it passed."""

    __slots__ = ("result",)

    def __init__(self, result: Result) -> None:
        self.result = result

    def __bool__(self) -> bool:
        return self.passed

    def __getitem__(self, name: str) -> CheckResult:
        """One check's status, findings, score and details."""
        for check in self.result.checks:
            if check.check == name:
                return check
        raise KeyError(name)

    def __str__(self) -> str:
        """The terminal's messages."""
        lines = [
            line
            for check in self.result.checks
            for finding in check.findings
            for line in finding_lines(check.status.upper(), check.check, Example(_ID, replace(finding, at=None)))
        ]
        return plain(lines).rstrip() or "PASS"

    def __repr__(self) -> str:
        return f"<Checked {self}>"

    @property
    def passed(self) -> bool:
        """No check failed; there may be warnings."""
        return self.result.status in ("pass", "warn")

    @property
    def findings(self) -> list[Finding]:
        return [finding for check in self.result.checks for finding in check.findings]

    @property
    def scores(self) -> dict[str, float]:
        """By check, for those that give one."""
        return {check.check: check.score for check in self.result.checks if check.score is not None}

    def assert_passed(self) -> None:
        __tracebackhide__ = True
        if not self.passed:
            raise AssertionError(str(self))

    def assert_failed(self, check: str | None = None) -> None:
        """Some check failed, or with `check` that one did."""
        __tracebackhide__ = True
        failing = [each.check for each in self.result.checks if each.status == "fail"]
        if not failing or (check is not None and check not in failing):
            raise AssertionError(f"expected {check or 'a check'} to fail\n{self}")

    def assert_score(self, check: str, equals: float | None = None, *, at_least: float | None = None) -> None:
        __tracebackhide__ = True
        if equals is None and at_least is None:
            raise TypeError("assert_score() needs equals or at_least")
        score = self.scores.get(check)
        if (
            score is None
            or (equals is not None and score != round(equals, 4))
            or (at_least is not None and score < at_least)
        ):
            wanted = equals if at_least is None else f"at least {at_least}"
            raise AssertionError(f"{check} scored {score}, expected {wanted}\n{self}")


class Checker:
    """A prepared case: options compiled and files read once, for checking any number of outputs.

    `checks` and `keys` are those of `case.yml`; files are relative to `folder`. Checks that compare outputs
    with each other, such as `stability`, are left out.
    """

    def __init__(self, checks: Mapping[str, Any], *, folder: str | os.PathLike[str] = ".", **keys: Any) -> None:
        self._prepare(python_spec(checks, keys, folder))

    @classmethod
    def from_case(cls, path: str | os.PathLike[str]) -> Self:
        """The checks of a case file, or of the one case in a folder."""
        files = find_cases([os.fspath(path)])
        if len(files) > 1:
            raise GateError(f"there are {len(files)} cases here", "name one case's file or folder", os.fspath(path))
        checker = cls.__new__(cls)
        checker._prepare(read_spec(files[0]))
        return checker

    def check(self, output: Any, *, source: Any = None, input: Any = None, expected: Any = None, **row: Any) -> Checked:
        """Check a text or any JSON value. `row` has further columns, as `$from`, `when` and `limits` read them.

        Raises `GateError` if the output cannot be judged.
        """
        runner, maker = self._variant(source is not None, expected is not None)
        row |= {"output": output, "source": source, "input": input, "expected": expected}
        only, *others = made_rows(maker, as_json(row), 0, _ID)
        if others:
            raise GateError("the response holds several replies", "check them one at a time")
        result = runner.judge(only, Judged())
        if result.status == "error":
            cause = next(check.findings[0] for check in result.checks if check.status == "error")
            error = GateError(cause.message, cause.help)
            if cause.trace:
                error.add_note(cause.trace)
            raise error
        return Checked(result)

    def check_all(self, outputs: Iterable[Any], **row: Any) -> list[Checked]:
        """Check several candidates for the same source, input and expected answer. Of a table, each row is one."""
        results = [self.check(output, **row) for output in each_item(outputs, "outputs")]
        if not results:
            raise GateError("there are no outputs to check", "give at least one")
        return results

    def _prepare(self, spec: CaseSpec) -> None:
        self._spec = spec
        self._variants: dict[tuple[bool, bool], tuple[CheckRunner, Any]] = {}
        # Whether a source and an expected answer will be given is not known yet, but other faults can show now.
        columns = spec.settings.columns or Columns()
        try:
            self._variant(bool(columns.source), bool(columns.expected))
        except GateError:
            self._variant(not spec.settings.source_file, True)

    def _variant(self, has_source: bool, has_expected: bool) -> tuple[CheckRunner, Any]:
        """The case as a log whose columns are what `check` was given."""
        if (known := self._variants.get((has_source, has_expected))) is not None:
            return known
        settings = self._spec.settings
        columns = Columns(
            output="output",
            input="input",
            source="source" if has_source else None,
            expected="expected" if has_expected else None,
            locale=settings.columns.locale if settings.columns else None,
        )
        source_file = None if has_source else settings.source_file
        settings = replace(settings, columns=columns, source_file=source_file, dataset=None)
        case = Case(CaseSpec(self._spec.files, settings))
        rules = [rule for rule in case.rules if not rule.declaration.whole_case]
        if not rules:
            raise GateError("every check here compares outputs with each other", "use evaluate()")
        variant = self._variants[has_source, has_expected] = (
            CheckRunner(case, _ID, rules),
            row_maker(_ID, case.folder, settings),
        )
        return variant


def check_output(
    output: Any, checks: Mapping[str, Any], *, source: Any = None, input: Any = None, expected: Any = None, **keys: Any
) -> Checked:
    """Check one output. For many, prepare a `Checker` once."""
    return Checker(checks, **keys).check(output, source=source, input=input, expected=expected)


def score_claims(answer: str, source: Any = None, *, question: str | None = None, **options: Any) -> CheckResult:
    """The `claims` check on one answer: its `score`, and in `details` its decision."""
    return check_output(answer, {"claims": options}, source=source, input=question).result.checks[0]


def score_retention(conversation: str | list[dict[str, Any]], facts: Mapping[str, Any], **options: Any) -> CheckResult:
    """The `retention` check on a reply, or a conversation's last one: its `score`, and in `details` its grade."""
    envelope = None if isinstance(conversation, str) else "auto"
    checks = {"retention": {"facts": dict(facts), **options}}
    return check_output(conversation, checks, envelope=envelope).result.checks[0]
