"""Running a case's rules on its outputs. Every way of running the gate comes through here."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, UnreadableOutput, own_fault
from aiqg_plus.base.findings import MISSING, PASSED, CountKey, Finding, Outcome, Quote, error_finding, spell
from aiqg_plus.base.ids import ChosenIds
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.conditions import SKIPPED
from aiqg_plus.check_api.masking import Mask
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.config.case import Case
from aiqg_plus.engine.examples import ExamplePicker
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.unread_language import SAMPLED, language_of_output
from aiqg_plus.readers.columns import cell
from aiqg_plus.results.figures import masked_figures
from aiqg_plus.results.format import CheckResult, Preview, Result, Status, worst
from aiqg_plus.results.preview_budget import PreviewBudget
from aiqg_plus.text.lazy import lazy

NO_VALUE = "(none)"
_ROWS_TOGETHER = 32
_TEXT_TOGETHER = 64_000

Counts = dict[tuple[str, str, CountKey], list[Any]]
"""By rule, `per` value and key: how many times, and the first output's id. The value `""` is the whole case."""

_Outcomes = dict[int, Outcome | GateError]
"""An output's outcomes other than `PASSED`, by the position of the rule."""
_Unchecked = GateError | UnreadableOutput


class Judged(Struct):
    """What came of some of a case's outputs."""

    results: list[Result] = []
    previews: dict[int, Preview] = {}
    counts: Counts = {}
    unseen_columns: set[str] | None = None
    """The columns that none of these rows has; None if no row could be read."""
    optional_paths_seen: set[str] = set()
    languages: list[str] = []
    """Those of a sample of the outputs."""
    dataset_rows: list[int | None] = []
    """With a dataset, the number of each result's row in it."""


def selected(rules: Iterable[Rule], wanted: Collection[str]) -> list[Rule]:
    return [rule for rule in rules if not wanted or rule.name in wanted or rule.kind in wanted]


def outcomes_of(rules: Sequence[Rule], record: Record) -> list[Outcome | GateError]:
    """Each rule's outcome, or why it could not judge. Raises if the output cannot be checked at all."""
    (outcomes,) = _outcomes_of_each(rules, [record])
    if not isinstance(outcomes, dict):
        raise outcomes
    return [outcomes.get(position, PASSED) for position in range(len(rules))]


def _outcomes_of_each(rules: Iterable[Rule], records: list[Record]) -> list[_Outcomes | _Unchecked]:
    """One rule runs on all the records before the next does, which keeps the CPU's caches warm."""
    outcomes: dict[Record, _Outcomes] = {record: {} for record in records if not record.row.problem}
    unreadable: dict[Record, UnreadableOutput] = {}
    readable = list(outcomes)
    for position, rule in enumerate(rules):
        run = rule.run
        for record in readable:
            try:
                if (outcome := run(record)) is not PASSED:
                    outcomes[record][position] = outcome
            except UnreadableOutput as problem:
                unreadable[record] = problem
            except GateError as error:
                outcomes[record][position] = error
            except Exception as error:
                outcomes[record][position] = own_fault(error)
        if unreadable:
            readable = [record for record in readable if record not in unreadable]
    return [record.row.problem or unreadable.get(record) or outcomes[record] for record in records]


class CheckRunner:
    """With `only_examples`, no report lists every finding, so evidence is worked out only for a few of each kind."""

    def __init__(
        self,
        case: Case,
        name: str,
        rules: list[Rule] | None = None,
        previews: bool = False,
        only_examples: bool = False,
    ) -> None:
        self.case = case
        self.name = name
        self.rules = case.rules if rules is None else rules
        self.previews = previews
        self.only_examples = only_examples
        self._picker: ExamplePicker | None = None
        self._last_piece = 0
        self._passing_previews = PreviewBudget(previews)
        self._sampled = SAMPLED if any(rule.declaration.traits.reads_words for rule in self.rules) else frozenset()
        self._per = list(dict.fromkeys(rule.policy.per for rule in self.rules if rule.policy.per))
        self._passes, self._all_passed = _passes(tuple(r.name for r in self.rules if not r.declaration.whole_case))

    @lazy
    def mask(self) -> Mask:
        """For what is said of no one output: rules, conclusions, and `per` values, which all rows must show alike."""
        setup = self.case.setup
        finders = [partial(find, Record(Row("", ""), setup)) for find in setup.secret_finders]
        return Mask(finders, (file.text for file in self.case.spec.files))

    def judge_rows(self, rows: Iterable[Row], ids: Collection[str] = (), piece: int = 0) -> Judged:
        """`piece` numbers these rows among the case's pieces, from 1. Examples from earlier ones are not repeated."""
        judged = Judged()
        if self.only_examples and not 0 < self._last_piece < piece:
            self._picker = ExamplePicker()
        self._last_piece = piece
        judged.unseen_columns = None if self.case.settings.columns or self._per else set()
        for records in self._together(rows, ChosenIds(ids) if ids else None, judged):
            for record, outcomes in zip(records, _outcomes_of_each(self.rules, records), strict=True):
                judged.results.append(self._result_of(record, outcomes, judged))
            if self.case.dataset:
                judged.dataset_rows += [each.row.joined.number if each.row.joined else None for each in records]
        judged.optional_paths_seen = self.case.setup.optional_paths_seen
        return judged

    def complete_findings(self, results: list[Result], rows: Iterable[Row]) -> None:
        """Judge the failing rows again, for evidence. Rows that were refused may have taken the examples' places."""
        self._picker, self._last_piece = ExamplePicker(), 0
        failing = {(each.file, each.line, each.id): each for each in results if _has_rule_findings(each)}
        lines = {(file, line) for file, line, _ in failing}
        for row in rows if failing else ():
            if (row.file, row.line) in lines:
                again = self.judge(row, Judged())
                if result := failing.pop((again.file, again.line, again.id), None):
                    result.status, result.checks = again.status, again.checks

    def judge(self, row: Row, judged: Judged) -> Result:
        """One output's result. Its counts and preview are added to `judged`."""
        record = self._record(row)
        return self._result_of(record, _outcomes_of_each(self.rules, [record])[0], judged)

    def _together(self, rows: Iterable[Row], chosen: ChosenIds | None, judged: Judged) -> Iterator[list[Record]]:
        """The chosen rows a few at a time, and fewer where they are long or each keeps the index of a long source."""
        case = self.case
        records: list[Record] = []
        size = 0
        for row in rows:
            if ((unseen := judged.unseen_columns) is None or unseen) and not isinstance(row.problem, GateError):
                judged.unseen_columns = self._still_unseen(row, unseen)
            if chosen and not chosen.naming(row.id, row.line):
                continue
            records.append(self._record(row))
            size += len(row.output if row.is_text else row.raw)
            if case.has_paired_source:
                size += case.source_size
            elif row.source is not MISSING:
                size += len(row.source) if type(row.source) is str else _TEXT_TOGETHER // 4
            if len(records) == _ROWS_TOGETHER or size >= _TEXT_TOGETHER:
                yield records
                records, size = [], 0
        yield records

    def _record(self, row: Row) -> Record:
        try:
            return self.case.record(row)
        except GateError as error:
            row.problem = error
            return Record(row, self.case.setup)

    def _result_of(self, record: Record, outcomes: _Outcomes | _Unchecked, judged: Judged) -> Result:
        row = record.row
        per = {column: self.mask.name(per_value(record, column)) for column in self._per} if self._per else None
        if not isinstance(outcomes, dict):
            if isinstance(outcomes, UnreadableOutput):
                return self._unreadable(record, outcomes, per, judged)
            return self._result(record, per, [_unchecked(outcomes, row)], judged)
        if len(judged.results) in self._sampled and (code := language_of_output(record)):
            judged.languages.append(code)
        plain = True
        for position, outcome in outcomes.items():
            if isinstance(outcome, GateError) or outcome is SKIPPED:
                plain = False
                continue
            if outcome.findings or outcome.score is not None or outcome.details or outcome.figures:
                plain = False
            if outcome.counts:
                _count(judged.counts, self.rules[position], outcome.counts, per, row.id)
        if plain and not self._passing_previews.has_room:
            shown_id = Excerpts(record).id if record.setup.secret_finders else row.id
            return Result(self.name, shown_id, "pass", self._all_passed, row.file, row.line, per)
        return self._judged(record, outcomes, per, judged)

    def _judged(self, record: Record, outcomes: _Outcomes, per: dict[str, str] | None, judged: Judged) -> Result:
        checks, skipped = [], []
        for position, rule in enumerate(self.rules):
            outcome = outcomes.get(position, PASSED)
            if outcome is SKIPPED:
                skipped.append(rule.name)
            elif rule.name in self._passes or isinstance(outcome, GateError):
                checks.append(self._passes[rule.name] if outcome is PASSED else check_result(rule, outcome))
        result = self._result(record, per, checks, judged)
        result.skipped = tuple(skipped)
        return result

    def _unreadable(
        self, record: Record, problem: UnreadableOutput, per: dict[str, str] | None, judged: Judged
    ) -> Result:
        """It is a miss for each rule that applies to it."""
        skipped = tuple(rule.name for rule in self.rules if rule.condition and not rule.condition.may_hold(record))
        for rule in self.rules:
            if rule.declaration.unreadable and rule.options_of and rule.name not in skipped:
                with suppress(GateError):
                    keys = rule.declaration.unreadable(record, rule.options_of(record))
                    _count(judged.counts, rule, keys, per, record.row.id)
        result = self._result(record, per, [_unchecked(problem, record.row)], judged)
        result.skipped = skipped
        return result

    def _result(self, record: Record, per: dict[str, str] | None, checks: list[CheckResult], judged: Judged) -> Result:
        row = record.row
        status = worst([check.status for check in checks])
        wanted = self._passing_previews.has_room if status == "pass" else self.previews
        if status == "pass" and not wanted and not record.setup.secret_finders:
            return Result(self.name, row.id, status, checks, row.file, row.line, per)
        evidence = Excerpts(record)
        mask = evidence.mask if record.setup.secret_finders else None
        for check in checks:
            if mask and check.figures:
                check.figures = masked_figures(check.figures, mask.text)
        if self._picker and not wanted and (counted := self._picker.counted(checks, per, mask)):
            return Result(self.name, evidence.id, status, counted, row.file, row.line, per)
        for check in checks:
            if check.findings:
                check.findings = evidence.finish(check.findings)
            if mask and check.details:
                check.details = mask.json(check.details)
        if wanted:
            judged.previews[len(judged.results)] = preview = evidence.preview()
            if status == "pass":
                self._passing_previews.spend(preview)
        return Result(self.name, evidence.id, status, checks, row.file, row.line, per)

    def _still_unseen(self, row: Row, unseen: set[str] | None) -> set[str]:
        columns = self.case.setup.columns
        parts = {column: part for part in columns.__struct_fields__ if (column := getattr(columns, part))}
        if unseen is None:
            unseen = {*parts, *self._per}
        return {
            column
            for column in unseen
            if cell(row, column) is MISSING
            and (parts.get(column, "id") == "id" or getattr(row, parts[column]) is MISSING)
        }


@lru_cache(maxsize=64)
def _passes(names: tuple[str, ...]) -> tuple[dict[str, CheckResult], tuple[CheckResult, ...]]:
    """A plain pass of each check, by name and in order. Shared, they are sent back from a worker only once."""
    passes = {name: CheckResult(name, "pass", ()) for name in names}
    return passes, tuple(passes.values())


def _has_rule_findings(result: Result) -> bool:
    return any(check.findings and check.check != "row" for check in result.checks)


def check_result(rule: Rule, outcome: Outcome | GateError) -> CheckResult:
    if isinstance(outcome, GateError):
        return CheckResult(rule.name, "error", [error_finding(outcome, "cannot_judge")])
    missed: Status = "warn" if rule.policy.severity == "warn" else "fail"
    score = None if outcome.score is None else round(outcome.score, 4)
    status = missed if outcome.findings else "pass"
    return CheckResult(rule.name, status, outcome.findings, score, outcome.details, outcome.figures or ())


def _count(counts: Counts, rule: Rule, keys: Iterable[CountKey], per: dict[str, str] | None, output_id: str) -> None:
    parts = ("", per[rule.policy.per]) if per and rule.policy.per else ("",)
    for key in keys:
        for part in parts:
            if count := counts.get((rule.name, part, key)):
                count[0] += 1
            else:
                counts[rule.name, part, key] = [1, output_id]


def _unchecked(problem: GateError | UnreadableOutput, row: Row) -> CheckResult:
    if isinstance(problem, GateError):
        return CheckResult("row", "error", [error_finding(problem, "broken")])
    quote = Quote(problem.text, problem.offset, problem.offset + 1) if problem.text.strip() else None
    # No check has seen this output, so a baseline knows it only while all of it stays the same.
    whole = problem.text or spell(row.reply.text if row.reply else row.output)
    finding = Finding(problem.code, problem.problem, output=quote, help=problem.remedy, subject=whole)
    return CheckResult(problem.check, "fail", [finding])


def per_value(record: Record, column: str) -> str:
    value = record.cell(column)
    return NO_VALUE if value is MISSING or value is None else spell(value).strip() or NO_VALUE
