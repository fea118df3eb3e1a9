"""What can be said only of a whole case: repeated ids, absent columns, and the checks across outputs."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput, own_fault
from aiqg_plus.base.findings import Count, Finding, Outcome, Place, plural, show
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.output import Record, leaves
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.engine.run_checks import CheckRunner, Judged, check_result
from aiqg_plus.engine.spill import CaseCounts, SeenIds
from aiqg_plus.engine.unread_language import unread_language
from aiqg_plus.results.figures import masked_figures
from aiqg_plus.results.format import (
    UNREADABLE,
    Batch,
    CaseInfo,
    CheckResult,
    Result,
    RuleInfo,
    case_result,
    error_result,
    path_in,
)
from aiqg_plus.results.identity import identity

_MOST_FINDINGS = 1000
_MOST_UNANSWERED = 20

# Cases mostly share their rules, and what is shared is sent back from a worker only once.
_rule_info = lru_cache(maxsize=256, typed=True)(RuleInfo)


class CaseRun:
    """Takes a case's pieces in order, and gives their batches and then the closing one."""

    def __init__(self, runner: CheckRunner, has_logs: bool, partial: bool) -> None:
        self.runner = runner
        self.spec = runner.case.spec
        self.partial = partial
        """Only some outputs were selected, so nothing can be concluded across them."""
        self.counts = CaseCounts()
        self.outputs = 0
        self.languages: dict[str, int] = {}
        self.any_unreadable = False
        self.took_examples = False
        """A refused row has taken an example's place, which no worker knows."""
        self.unseen_columns: set[str] | None = None
        self.unseen_paths = set(runner.case.setup.optional_paths)
        self.unmet = {rule.name for rule in runner.rules if rule.condition}
        """The rules whose `when` no row has met so far."""
        self.dataset = runner.case.dataset
        # Where ids and the dataset's rows pair one to one, `answered` shows a repeated id at far less cost.
        self.ids = SeenIds() if has_logs and not (self.dataset and self.dataset.is_one_to_one) else None
        self.answered = bytearray(self.dataset.size if self.dataset else 0)
        """For each row of the dataset, whether it has an output."""
        self.options_named: dict[str, set[str]] = {}

    def add(self, judged: Judged, rows: Iterable[Row] = ()) -> Batch:
        """`rows` are those that were judged. They are read only if an example may have to be found again."""
        self.outputs += len(judged.results)
        self.counts.add(judged.counts)
        for code in judged.languages:
            self.languages[code] = self.languages.get(code, 0) + 1
        self.unseen_paths -= judged.optional_paths_seen
        if (unseen := judged.unseen_columns) is not None:
            self.unseen_columns = unseen if self.unseen_columns is None else unseen & self.unseen_columns
        repeated = self.ids.repeats(judged.results) if self.ids else []
        if self.dataset:
            repeated += self._note_answered(judged, self.dataset.is_one_to_one)
        self.took_examples |= self.runner.only_examples and any(result.status != "pass" for result in repeated)
        for result in repeated:
            _refuse_repeated(result)
        if self.took_examples:
            self.runner.complete_findings(judged.results, rows)
        # Outputs that fail alike share their checks.
        for result in {id(result.checks): result for result in judged.results if result.status != "pass"}.values():
            self._note(result)
        for result in judged.results if self.unmet else ():
            self.unmet.intersection_update(result.skipped)
        return Batch(self.runner.name, judged.results, judged.previews)

    def close(self) -> Batch:
        checks = [] if self.partial else self._conclusions()
        if self.dataset:
            self.dataset.close()
        results = [case_result(self.runner.name, checks)] if checks else []
        if results and results[0].status != "pass":
            self._note(results[0])
        settings = self.spec.settings
        rules = [self._info(rule) for rule in self.runner.rules if not (self.partial and rule.declaration.whole_case)]
        info = CaseInfo(self.runner.name, self.spec.path, rules, settings.task_type, settings.tags)
        return Batch(self.runner.name, results, info=info)

    def _note_answered(self, judged: Judged, only_once: bool) -> list[Result]:
        """Gives the results for a row of the dataset that may have only one, and has had it."""
        repeated = []
        for result, number in zip(judged.results, judged.dataset_rows, strict=True):
            if number:
                if only_once and self.answered[number - 1]:
                    repeated.append(result)
                self.answered[number - 1] = True
        return repeated

    def _note(self, result: Result) -> None:
        for check in result.checks:
            self.any_unreadable |= check.check in UNREADABLE
            for finding in check.findings:
                # No conclusion will judge it by a rate, so it is a miss like any other.
                finding.rated &= not self.partial
                self.options_named.setdefault(check.check, set()).add(finding.option)

    def _conclusions(self) -> list[CheckResult]:
        if not self.outputs:
            return [self._error(GateError("the output files hold no outputs", "record some"), "outputs_glob")]
        if self.unseen_columns:
            names = " or ".join(f'"{column}"' for column in sorted(self.unseen_columns))
            return [
                self._error(GateError(f"no row has the column {names}", "name a column that the log has"), "columns")
            ]
        concluding = [rule for rule in self.runner.rules if rule.declaration.conclude or rule.name in self.unmet]
        checks = [check for rule in concluding if (check := self._conclusion(rule))]
        if self.dataset and (unanswered := self._unanswered()):
            checks.append(CheckResult("setup", "error", unanswered))
        if self.unseen_paths and len(self.runner.rules) == len(self.runner.case.rules):
            checks.append(self._never_present())
        if self.languages and (warning := unread_language(self.languages, self.spec.path)):
            checks.append(warning)
        return checks

    def _unanswered(self) -> list[Finding]:
        """The first rows of the dataset that have no output."""
        findings: list[Finding] = []
        total, number = self.answered.count(0), 0
        while self.dataset and len(findings) < min(total, _MOST_UNANSWERED):
            number = self.answered.index(0, number) + 1
            key, line = self.dataset.row_at(number)
            more = f" (and {total - 1:,} more like it)" if total > 1 and not findings else ""
            message = f"the dataset's row {show(self.runner.mask.recorded(key))} has no output{more}"
            at = Place(self.dataset.file, line)
            findings.append(Finding("no_output", message, help="record its output, or remove the row", at=at))
        return findings

    def _never_present(self) -> CheckResult:
        """Optional paths that no output has are a warning, unless the case has checked nothing else."""
        is_idle = all(map(self._is_idle, self.runner.rules))
        consequence = "nothing was checked" if is_idle else "it was never checked"
        at, remedy = Place(self.spec.path), "check its spelling"
        findings = [
            Finding("never_present", f"no output has {path}, so {consequence}", path, help=remedy, at=at)
            for path in sorted(self.unseen_paths)
        ]
        return CheckResult("optional_paths", "error" if is_idle else "warn", findings)

    def _is_idle(self, rule: Rule) -> bool:
        """Whether the rule's optional paths were all unseen, and it asks nothing else of an output."""
        setup = self.runner.case.setup
        written: Any = self.spec.settings.checks
        for key in rule.keys:
            written = written[key]
        paths = {text for _, text in leaves(written, keys=True) if isinstance(text, str)} & setup.optional_paths
        if not paths or not paths <= self.unseen_paths:
            return False
        nothing = Record(Row("", "", output=None, cells={}, source="-"), setup)
        with suppress(GateError, UnreadableOutput):
            return not rule.run(nothing).findings
        return False

    def _conclusion(self, rule: Rule) -> CheckResult | None:
        if rule.name in self.unmet:
            wanted = " and ".join(f"{column} is {show(values)}" for column, values in (rule.policy.when or {}).items())
            remedy = "check the name of the column, and the spelling of its values"
            error = GateError(f"there is no row whose {wanted}, so nothing was checked", remedy)
            return check_result(rule, self.spec.located(error, "checks", *rule.keys, "when"))
        parts = self.counts.of(rule.name)
        outcome = _concluded(rule, next(parts, ("", ()))[1])
        if isinstance(outcome, GateError):
            # An unreadable output has failed the check already, and is the reason that too few are left.
            if self.any_unreadable and self.outputs > 1 and rule.policy.min_pass_rate in (None, 1):
                return None
            self.spec.located(outcome, "checks", *rule.keys)
        elif outcome and rule.policy.per:
            outcome = _across_parts(rule, parts, outcome)
        return self._masked(check_result(rule, outcome)) if outcome else None

    def _masked(self, check: CheckResult) -> CheckResult:
        if not check.findings and not self.runner.case.setup.secret_finders:
            return check
        mask = self.runner.mask
        hide = mask.text
        findings = [
            replace(f, message=hide(f.message), path=hide(f.path), subject=None, identity=identity(f, hide))
            for f in check.findings
        ]
        if not self.runner.case.setup.secret_finders:
            return replace(check, findings=findings)
        findings = [replace(f, outputs=list(map(mask.name, f.outputs))) if f.outputs else f for f in findings]
        return replace(
            check, findings=findings, details=mask.json(check.details), figures=masked_figures(check.figures, hide)
        )

    def _error(self, error: GateError, key: str) -> CheckResult:
        return error_result("setup", self.spec.located(error, key))

    def _info(self, rule: Rule) -> RuleInfo:
        policy, whole_case = rule.policy, rule.declaration.whole_case
        rate = None if self.partial and rule.has_own_rate else policy.min_pass_rate
        info = _rule_info(rule.name, rule.kind, policy.severity, rate, policy.per, policy.significance, whole_case)
        if rule.name not in self.options_named and not policy.significance:
            return info
        options = self.options_named.get(rule.name, set()) | ({"significance"} if policy.significance else set())
        keys: Keys = ("checks", *rule.keys) if rule.keys else (rule.kind,)
        places = {option: self.spec.place((*keys, option)) for option in sorted(options)}
        hide = self.runner.mask.recorded
        return replace(info, places={option: replace(at, text=hide(at.text)) for option, at in places.items()})


def _refuse_repeated(result: Result) -> None:
    error = GateError(f"the id {show(result.id)} is repeated", "give each row its own id", result.file, result.line)
    result.status, result.checks = "error", [error_result("row", error, "repeated_id")]


def _concluded(rule: Rule, counts: Iterable[Count]) -> Outcome | GateError | None:
    assert rule.declaration.conclude
    try:
        return rule.declaration.conclude(counts, rule.options)
    except GateError as error:
        return error
    except Exception as error:
        return own_fault(error)


def _across_parts(rule: Rule, parts: Iterable[tuple[str, Iterable[Count]]], whole: Outcome) -> Outcome:
    """The conclusion for each value of the `per` column, scored by the worst. One too small to judge is passed over."""
    findings: list[Finding] = []
    lowest = None
    unlisted = 0
    for part, counts in parts:
        if not isinstance(found := _concluded(rule, counts), Outcome):
            continue
        score = float(not found.findings) if found.score is None else found.score
        lowest = score if lowest is None else min(lowest, score)
        if len(findings) >= _MOST_FINDINGS:
            unlisted += len(found.findings)
            continue
        column = str(rule.policy.per)
        findings += [
            replace(f, message=f"where {column} is {part}: {f.message}", path=path_in((column, part), f.path))
            for f in found.findings
        ]
    if unlisted:
        message = f"{plural(unlisted, 'more finding')} for other values of {rule.policy.per}"
        findings.append(Finding(findings[0].code, message, f"{unlisted} more", "per"))
    if lowest is None:
        return whole
    return Outcome(findings, None if whole.score is None else lowest, whole.details, figures=whole.figures)
