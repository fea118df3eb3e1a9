"""Comparing a stream of results with an earlier run's: marking known findings, and counting the fixed."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import plural
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.results.file import read_lines, read_summary
from aiqg_plus.results.format import (
    UNREADABLE,
    Batch,
    Before,
    CaseInfo,
    CheckResult,
    Result,
    case_result,
    encode,
    error_result,
    worst,
)
from aiqg_plus.results.identity import is_same, is_worse

_CLEAN = Before()
_NO_ID = "\x01"
_decode = msgspec.json.Decoder(Result).decode

FindingCounts = Counter[tuple[str, str, str]]
"""By check, code and path: what makes two runs' findings the same one."""


class _Line(msgspec.Struct, gc=False):
    case: str
    id: str | None
    status: str
    checks: msgspec.Raw


class Baseline:
    """An earlier results file, indexed on disk. Only the lines that did not pass are stored whole."""

    def __init__(self, path: str, files: dict[str, str], selection: Sequence[str], pruning: bool) -> None:
        """`files` has the case file of each case that will be compared, by its name."""
        self.path = path
        self.header, self.summary = read_summary(path)
        self.pruning = pruning
        self._old_names = _old_names(files, self.summary.cases)
        self._some_outputs = "--id" in selection[::2]
        self._other_recording = "--outputs" in selection[::2]
        self._some_checks = "--check" in selection[::2]
        self._database = scratch_database(
            "CREATE TABLE lines (name, id, number, line, PRIMARY KEY (name, id)) WITHOUT ROWID;"
            "CREATE TABLE pruned (number INTEGER PRIMARY KEY, line)"
        )
        self._checks = {case.name: {rule.name for rule in case.rules} for case in self.summary.cases}
        self._noisy = {case.name: {r.name for r in case.rules if r.significance} for case in self.summary.cases}
        self._sizes: Counter[str] = Counter()
        self._paired = bytearray(self._load())
        self._matched = 0
        self._without_ids: Result | None = None
        self.removed_findings = self.removed_outputs = 0

    def compare(self, batch: Batch) -> None:
        """Mark the batch's results with what the baseline held. The case's last batch gets any error."""
        if batch.info and not self._some_outputs and not any(result.id is None for result in batch.results):
            batch.results.append(case_result(batch.case, []))
        ids = [_NO_ID if result.id is None else result.id for result in batch.results]
        query = "SELECT key, number, line FROM json_each(?) CROSS JOIN lines ON name = ? AND lines.id = value"
        name = self._old_names.get(batch.case, batch.case)
        for index, number, line in self._database.execute(query, (encode(ids).decode(), name)):
            result = batch.results[index]
            self._matched += result.id is not None and not self._paired[number]
            self._paired[number] = 1
            if line is None:
                result.before = _CLEAN
            else:
                self._pair(result, _decode(line), number, batch.info)
        first = batch.results[0] if batch.results else None
        if first and self._without_ids is None and _has_positional_id(first):
            self._without_ids = first
        if batch.info:
            self._close(batch, batch.info, name)

    def pruned_results(self) -> Iterator[list[Result]]:
        """The baseline's results, less the fixed findings and the vanished outputs."""
        number = 0
        for _, results in read_lines(self.path, Result):
            query = "SELECT number - :start, line FROM pruned WHERE number >= :start AND number < :end"
            changed = dict(self._database.execute(query, {"start": number, "end": number + len(results)}))
            number += len(results)
            yield [
                _decode(changed[index]) if index in changed else result
                for index, result in enumerate(results)
                if changed.get(index, True)
            ]

    def _load(self) -> int:
        count = 0
        for lines, entries in read_lines(self.path, _Line):
            self._learn_checks(lines, entries)
            rows = [
                (entry.case, _NO_ID if entry.id is None else entry.id, number, None if entry.status == "pass" else line)
                for number, (line, entry) in enumerate(zip(lines, entries, strict=True), count)
                if entry.status != "error" or not _is_broken_row(line)
            ]
            count += len(lines)
            self._database.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?)", rows)
            self._sizes.update(row[0] for row in rows if row[1] is not _NO_ID)
        return count

    def _learn_checks(self, lines: list[bytes], entries: list[_Line]) -> None:
        """Note which checks each case ran, and refuse a line that would not decode later."""
        for line, entry in zip(lines, entries, strict=True):
            if entry.status != "pass" or not self._checks.get(entry.case):
                try:
                    names = {check.check for check in _decode(line).checks}
                except msgspec.DecodeError as error:
                    problem = f"the result of {entry.case} {entry.id} is damaged: {error}"
                    raise GateError(problem, "write the file again", self.path) from None
                self._checks.setdefault(entry.case, set()).update(names - {*UNREADABLE, "row"})

    def _pair(self, result: Result, old: Result, number: int, info: CaseInfo | None) -> None:
        gone = _mark_known(result, old)
        # A finding is fixed only if its check ran again and judged the output.
        ran = self._checks_that_judged(result, info)
        fixed = Counter(key for key in gone.elements() if key[0] in ran)
        only_now_read = self._some_checks and any(c.check in UNREADABLE and c.check not in ran for c in old.checks)
        if old.status != "error" and not only_now_read:
            missed = tuple(check.check for check in old.checks if check.is_miss)
            result.before = Before(missed, dict(Counter(name for name, _, _ in fixed.elements())) or None)
        if self.pruning:
            self._prune(old, number, fixed)

    def _checks_that_judged(self, result: Result, info: CaseInfo | None) -> set[str]:
        ran = {check.check for check in result.checks if check.status != "error"}
        if result.status == "error" or not ran.isdisjoint(UNREADABLE):
            return ran
        if result.id is None:
            return ran | {rule.name for rule in info.rules} if info else ran
        # The check that could not read it before may be one that was left out.
        return ran if self._some_checks else ran.union(UNREADABLE)

    def _prune(self, old: Result, number: int, fixed: FindingCounts) -> None:
        if noisy := self._noisy.get(old.case):
            # Keeping each lucky pass and no unlucky miss would make an unchanged system look worse.
            fixed = Counter(key for key in fixed.elements() if key[0] not in (*noisy, *UNREADABLE))
        if fixed:
            self.removed_findings += fixed.total()
            self._database.execute("INSERT OR REPLACE INTO pruned VALUES (?, ?)", (number, _without(old, fixed)))

    def _close(self, batch: Batch, info: CaseInfo, old_name: str) -> None:
        known = self._checks.get(old_name, ())
        info.rules = [msgspec.structs.replace(rule, in_baseline=rule.name in known) for rule in info.rules]
        error = self._case_error(info, old_name) if info.rules else None
        self._matched, self._without_ids = 0, None
        closing = batch.results[-1] if batch.results and batch.results[-1].id is None else None
        if error:
            if closing is None:
                batch.results.append(closing := case_result(batch.case, []))
            closing.checks, closing.status = [*closing.checks, error], "error"
        elif closing and not closing.checks and not (closing.before and closing.before.fixed):
            batch.results.pop()

    def _case_error(self, info: CaseInfo, old_name: str) -> CheckResult | None:
        if self._without_ids:
            problem = f"a baseline pairs rows by id, and those of {self._without_ids.file} have none"
            return error_result("baseline", GateError(problem, "set columns.id", info.file), "no_ids")
        vanished = self._sizes[old_name] - self._matched
        if not vanished or self._some_outputs:
            return None
        rows = self._database.execute("SELECT id, number FROM lines WHERE name = ? AND id != ?", (old_name, _NO_ID))
        gone = ((name, number) for name, number in rows if not self._paired[number])
        # An output that another recording lacks has not vanished from the case.
        if self.pruning and not self._other_recording:
            self.removed_outputs += vanished
            self._database.executemany("INSERT INTO pruned VALUES (?, NULL)", ((number,) for _, number in gone))
            return None
        names = ", ".join(name for name, _ in islice(gone, 3)) + (", …" if vanished > 3 else "")
        problem = f"the baseline has {plural(vanished, 'output')} that the case no longer has: {names}"
        remedy = "record them again, or remove them from the baseline with --prune-baseline"
        remedy += ", in a run without --outputs" if self._other_recording else ""
        return error_result("baseline", GateError(problem, remedy, self.path), "vanished")


def _mark_known(result: Result, old: Result) -> FindingCounts:
    """Each old finding makes one like it known. Returns those that were left over."""
    left = [(c.check, f) for c in old.checks if c.status != "error" for f in c.findings]
    for check in result.checks:
        for finding in check.findings if check.status != "error" else ():
            for index, (name, earlier) in enumerate(left):
                if name == check.check and is_same(earlier, finding):
                    finding.known = not is_worse(earlier, finding)
                    del left[index]
                    break
    return Counter((name, finding.code, finding.path) for name, finding in left)


def _old_names(files: dict[str, str], cases: list[CaseInfo]) -> dict[str, str]:
    """A case is called by its folder's path only while its name collides, which depends on what else is run."""
    by_file = {case.file.replace("\\", "/"): case.name for case in cases}
    return {
        name: by_file[path]
        for name, file in files.items()
        if (path := file.replace("\\", "/")) in by_file and posixpath.dirname(path) in (name, by_file[path])
    }


def _is_broken_row(line: bytes) -> bool:
    """Such a row was never an output, so mending it makes none vanish."""
    return any(check.check == "row" for check in _decode(line).checks)


def _has_positional_id(result: Result) -> bool:
    name, _, line = (result.id or "").rpartition(":")
    is_default = bool(name) and result.file.replace("\\", "/").endswith(name.lstrip("./"))
    return is_default and line.startswith(str(result.line)) and result.line > 0 and result.status != "error"


def _without(old: Result, fixed: FindingCounts) -> bytes:
    checks = []
    for check in old.checks:
        kept = []
        for finding in reversed(check.findings):
            key = (check.check, finding.code, finding.path)
            if fixed[key] and check.status != "error":
                fixed[key] -= 1
            else:
                kept.append(finding)
        if kept or not check.findings:
            checks.append(msgspec.structs.replace(check, findings=kept[::-1]))
        elif check.check not in UNREADABLE:
            checks.append(CheckResult(check.check, "pass", []))
    return msgspec.json.encode(
        Result(old.case, old.id, worst(c.status for c in checks), checks, old.file, old.line, old.per)
    )
