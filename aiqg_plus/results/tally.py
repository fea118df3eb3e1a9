"""Counting one case's results as they stream past, in memory that does not grow with the rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from aiqg_plus.base.findings import Finding
from aiqg_plus.base.paths import generalise
from aiqg_plus.results.figures import FigureSums
from aiqg_plus.results.format import UNREADABLE, Before, CheckResult, Result, Totals
from aiqg_plus.results.verdict import Change, Example, Group, Mention, PerValuePart, Rate

EXAMPLES = 3
_MENTIONS = 200
_PASSED = Before()
_MAX_FIELDS = 200
_PARTS_WITH_EXAMPLES = 1000
_OTHER_FIELDS = "(other fields)"

Slice = tuple[str, str] | None
"""A `per` column and one of its values; None is all the outputs."""
Transitions = dict[tuple[Before, Before, tuple[str, ...]], int]
"""How outputs did before and now, and the checks skipped now."""


class CheckTally:
    def __init__(self) -> None:
        self.rates: dict[Slice, Rate] = defaultdict(Rate)
        """Misses only: how many were judged follows from the case's counts."""
        self.left_out: dict[Slice, Rate] = defaultdict(Rate)
        """The outputs that its `when` leaves out, where a miss is one that cannot be read."""
        self.only_rated: dict[Slice, int] = defaultdict(int)
        self.errors: dict[Slice, int] = defaultdict(int)
        self.unpaired_misses = 0
        """New misses of the outputs that the baseline lacks."""
        self.fields: dict[str, int] = {}
        self.score_sum = 0.0
        self.scored = 0
        self.figures = FigureSums()
        self.change = Change()
        self.conclusion: CheckResult | None = None

    def field(self, path: str) -> str:
        name = generalise(path)
        if name not in self.fields and len(self.fields) >= _MAX_FIELDS:
            name = _OTHER_FIELDS
        self.fields.setdefault(name, 0)
        return name


class Counted(Finding):
    """Stands for a finding that cannot become an example, where reports show no others. It has no message."""


class CaseTally:
    def __init__(self) -> None:
        self.totals = Totals()
        self.sizes: dict[Slice, int] = defaultdict(int)
        self.checks: dict[str, CheckTally] = defaultdict(CheckTally)
        self.groups: dict[tuple[str, str, str, str], Group] = {}
        self.fixed: list[Mention] = []
        self.accepted: list[Mention] = []
        self.transitions: Transitions = defaultdict(int)
        """Of the outputs that the baseline has too."""

    def add(self, results: Iterable[Result]) -> None:
        totals = self.totals
        alike: dict[int, list[Result]] = defaultdict(list)
        for result in results:
            if result.fixed:
                self._add_fixed(result)
            if result.id is None:
                self._add_conclusions(result)
                continue
            totals.outputs += 1
            if result.per:
                for part in result.per.items():
                    self.sizes[part] += 1
            if result.skipped:
                self._add_skipped(result)
            if result.before is not None:
                self._add_pair(result)
            # Outputs that pass or fail alike share one tuple of checks.
            if type(result.checks) is tuple and (result.status == "pass" or not result.per):
                alike[id(result.checks)].append(result)
            else:
                self._add_checks(result)
        for group in alike.values():
            self._add_checks(group[0], len(group))
        totals.passed = totals.outputs - totals.failed - totals.errors
        self.sizes[None] = totals.outputs

    def _add_skipped(self, result: Result) -> None:
        if any(check.check == "row" for check in result.checks):
            return
        unread = [check for check in result.checks if check.check in UNREADABLE]
        for name in result.skipped:
            for part in (None, *(result.per or {}).items()):
                rate = self.checks[name].left_out[part]
                rate.judged += 1
                rate.missed += len(unread)
                rate.newly_missed += sum(check.is_new_miss for check in unread)

    def _add_checks(self, result: Result, times: int = 1) -> None:
        self.totals.failed += times * (result.status == "fail")
        self.totals.errors += times * (result.status == "error")
        for check in result.checks:
            if check.score is not None:
                tally = self.checks[check.check]
                tally.score_sum += check.score
                tally.scored += 1
            if check.figures:
                self.checks[check.check].figures.add(check.figures)
            if check.status != "pass":
                self._add_miss(result, check, times)

    def _add_miss(self, result: Result, check: CheckResult, times: int) -> None:
        tally = self.checks[check.check]
        is_new, is_miss = check.is_new_miss, check.is_miss
        tally.unpaired_misses += times * (is_new and result.before is None and result.status != "error")
        for part in (None, *result.per.items()) if result.per else (None,):
            if check.status == "error":
                tally.errors[part] += times
            elif is_miss:
                tally.rates[part].missed += times
                tally.rates[part].newly_missed += times * is_new
            else:
                tally.only_rated[part] += times
        for name in self._add_findings(result, check, times):
            tally.fields[name] += times

    def _add_findings(self, result: Result, check: CheckResult, times: int = 1) -> set[str]:
        tally, output_id = self.checks[check.check], result.id
        fields = set()
        for finding in check.findings:
            name = tally.field(finding.path) if finding.path and output_id is not None else ""
            fields.add(name)
            if finding.known:
                tally.change.known += 1
                tally.change.accepted += bool(finding.reason)
                if finding.reason and len(self.accepted) < _MENTIONS:
                    self.accepted.append(Mention(output_id, check.check, finding.code, finding.message, finding.reason))
                continue
            tally.change.new += times * (check.status != "error" and not finding.rated)
            key = (check.check, finding.code, name, check.status)
            if key not in self.groups:
                self.groups[key] = Group(*key, rated=finding.rated)
            _add_to(self.groups[key], Example(output_id, finding), result.per, times)
        fields.discard("")
        return fields

    def _add_conclusions(self, result: Result) -> None:
        for check in result.checks:
            tally = self.checks[check.check]
            tally.conclusion = check
            if check.figures:
                tally.figures.add(check.figures)
            if check.findings:
                self._add_findings(result, check)

    def _add_fixed(self, result: Result) -> None:
        for fixed in result.fixed:
            self.checks[fixed.check].change.fixed += 1
            if len(self.fixed) < _MENTIONS:
                self.fixed.append(Mention(result.id, fixed.check, fixed.code, fixed.message))

    def _add_pair(self, result: Result) -> None:
        assert result.before is not None
        if result.status == "error":
            return
        now = _PASSED if result.status == "pass" else result.standing()
        self.transitions[result.before, now, result.skipped] += 1

    def once_unreadable(self, name: str) -> tuple[Rate, Rate]:
        """A check's rate now on the outputs that only this run could read, and before on those that were readable."""
        now_read, read_before = Rate(), Rate()
        for (before, now, skipped), times in self.transitions.items():
            was_read = set(UNREADABLE).isdisjoint(before.missed)
            if name not in skipped and (was_read or set(UNREADABLE).isdisjoint(now.missed)):
                rate, standing = (read_before, before) if was_read else (now_read, now)
                rate.judged += times
                rate.missed += times * (name in standing.missed)
        return now_read, read_before


def count_pairs(transitions: Transitions, names: Collection[str], change: Change, with_rated: bool = False) -> Change:
    """Fill in how the pairs moved, where a miss of any of these checks, or an unreadable output, is a miss."""
    for (before, now, skipped), times in transitions.items():
        if names and set(names) <= set(skipped):
            continue
        counted = {*names, *UNREADABLE}.difference(skipped)
        missed_before, missed_now = (not counted.isdisjoint(s.missed + s.rated * with_rated) for s in (before, now))
        change.pairs += times
        change.missed_before += times * missed_before
        change.worse += times * (missed_now and not missed_before)
        change.better += times * (missed_before and not missed_now)
    return change


def _add_to(group: Group, example: Example, per: dict[str, str] | None, times: int) -> None:
    group.count += times
    message = example.finding.message
    has_room = len(group.examples) < EXAMPLES and type(example.finding) is not Counted
    if has_room and all(seen.finding.message != message for seen in group.examples):
        group.examples.append(example)
    for key in per.items() if per else ():
        if key not in group.parts:
            group.parts[key] = PerValuePart(first=example if len(group.parts) < _PARTS_WITH_EXAMPLES else None)
        group.parts[key].count += 1
