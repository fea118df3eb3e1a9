"""Comparing a stream of results with a baseline: marking the known findings, and listing the fixed."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from itertools import count as counting

import msgspec
from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import plural
from aiqg_plus.base.ids import id_digest
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.results.accepted import by_output, findings_in, output_key
from aiqg_plus.results.file import check_counts, read_accepted, read_lines, read_results, read_summary
from aiqg_plus.results.format import (
    UNREADABLE,
    Accepted,
    Batch,
    Before,
    CaseInfo,
    CheckResult,
    Fixed,
    Result,
    case_result,
    encode,
    error_result,
    worst,
)
from aiqg_plus.results.identity import CheckFinding, findings_of, mark_known

_CLEAN = Before()
_NO_ID = "\x01"
_decode = msgspec.json.Decoder(Result).decode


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
        if broke := next((error for error in self.summary.errors if error.code != "unwritable"), None):
            problem = f"the baseline is from a run that broke off: {broke.message}"
            raise GateError(problem, "write it again with `gate run --results`", path)
        self.pruning = pruning
        self._old_names = dict(_renamed(files, ((case.name, case.file) for case in self.summary.cases)))
        accepted = read_accepted(path)
        renamed = _renamed(files, ((each.case, each.case_file) for each in accepted))
        self._accepted = by_output(accepted, {old: new for new, old in renamed})
        self._accepted_unseen: dict[str, dict[str | None, str | None]] = {}
        """By case and key, the ids of the outputs with accepted findings that have not come yet."""
        for (case, key), (first, *_) in self._accepted.items():
            self._accepted_unseen.setdefault(case, {})[key] = first.id
        self._some_outputs = "--id" in selection[::2]
        self._other_recording = "--outputs" in selection[::2]
        self._some_checks = "--check" in selection[::2]
        self._database = scratch_database(
            "CREATE TABLE lines (name, key, number, line, id, PRIMARY KEY (name, key)) WITHOUT ROWID;"
            "CREATE TABLE pruned (number INTEGER PRIMARY KEY, line)"
        )
        self._checks = {case.name: {rule.name for rule in case.rules} for case in self.summary.cases}
        self._noisy = {case.name: {r.name for r in case.rules if r.significance} for case in self.summary.cases}
        self._sizes: Counter[str] = Counter()
        self._has_masked_ids = False
        self._paired = bytearray(self._load())
        self._matched = 0
        self._without_ids: Result | None = None
        self.removed_findings = self.removed_outputs = 0

    def compare(self, batch: Batch) -> None:
        """Mark the batch's results with what the baseline held. The case's last batch gets any error."""
        if batch.info and not self._some_outputs and not any(result.id is None for result in batch.results):
            batch.results.append(case_result(batch.case, []))
        keys = self._keys([_NO_ID if result.id is None else result.id for result in batch.results])
        query = (
            "SELECT each.key, number, line FROM json_each(?) each CROSS JOIN lines ON name = ? AND lines.key = value"
        )
        name = self._old_names.get(batch.case, batch.case)
        for index, number, line in self._database.execute(query, (encode(keys).decode(), name)):
            result = batch.results[index]
            self._matched += result.id is not None and not self._paired[number]
            self._paired[number] = 1
            if line is None:
                result.before = _CLEAN
            else:
                self._pair(result, _decode(line), number, batch.info)
        if batch.case in self._accepted_unseen:
            for result in batch.results:
                self._pair_accepted(result, batch.info)
        first = batch.results[0] if batch.results else None
        if first and self._without_ids is None and has_positional_id(first):
            self._without_ids = first
        if batch.info:
            self._close(batch, batch.info, name)

    def pruned_results(self) -> Iterator[list[Result]]:
        """The baseline's results, less the fixed findings and the vanished outputs."""
        number = 0
        for results in read_results(self.path):
            query = "SELECT number - :start, line FROM pruned WHERE number >= :start AND number < :end"
            changed = dict(self._database.execute(query, {"start": number, "end": number + len(results)}))
            number += len(results)
            yield [
                _decode(changed[index]) if index in changed else result
                for index, result in enumerate(results)
                if changed.get(index, True)
            ]

    def pruned_accepted(self) -> list[Accepted]:
        return list(chain.from_iterable(self._accepted.values()))

    def _keys(self, ids: list[str]) -> list[str]:
        """What outputs pair by: their ids, or digests of them from the first that may be masked in one run only."""
        if not self._has_masked_ids and "*" in "".join(ids):
            self._has_masked_ids = True
            self._database.create_function("id_digest", 1, id_digest)
            self._database.execute("UPDATE OR IGNORE lines SET id = key, key = id_digest(key)")
        return list(map(id_digest, ids)) if self._has_masked_ids else ids

    def _load(self) -> int:
        count = outputs = 0
        for lines, entries in read_lines(self.path, _Line):
            self._learn_checks(lines, entries)
            ids = [_NO_ID if entry.id is None else entry.id for entry in entries]
            rows = [
                (entry.case, key, number, None if entry.status == "pass" else line, None if key is name else name)
                for number, line, entry, name, key in zip(counting(count), lines, entries, ids, self._keys(ids))
                if entry.status != "error" or not _is_broken_row(line)
            ]
            count += len(lines)
            outputs += len(ids) - ids.count(_NO_ID)
            self._database.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?)", rows)
            self._sizes.update(row[0] for row in rows if (row[4] or row[1]) is not _NO_ID)
        check_counts(self.path, replace(self.summary, errors=[]), count, outputs)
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
        fixed = self._mark(result, findings_of(old), info)
        judged = self._checks_that_judged(result, info)
        only_now_read = self._some_checks and any(c.check in UNREADABLE and c.check not in judged for c in old.checks)
        if old.status != "error" and not only_now_read:
            result.before = old.standing()
        if fixed := self._to_prune(result, fixed):
            self.removed_findings += len(fixed)
            self._database.execute("INSERT OR REPLACE INTO pruned VALUES (?, ?)", (number, _without(old, fixed)))

    def _pair_accepted(self, result: Result, info: CaseInfo | None) -> None:
        case, key = output_key(result.case, result.id)
        if not (accepted := self._accepted.get((case, key))):
            return
        self._accepted_unseen[case].pop(key, None)
        listed = len(result.fixed)
        if fixed := self._to_prune(result, self._mark(result, findings_in(accepted), info)):
            self.removed_findings += min(len(fixed), len(result.fixed) - listed)
            gone = {id(finding) for _, finding in fixed}
            accepted[:] = [each for each in accepted if id(each.finding) not in gone]
        if result.before:
            # For `significance`, a miss that was accepted is no change for the worse.
            excused = (c.check for c in result.checks if c.is_miss and all(finding.known for finding in c.findings))
            result.before = replace(result.before, missed=tuple(dict.fromkeys([*result.before.missed, *excused])))

    def _mark(self, result: Result, earlier: list[CheckFinding], info: CaseInfo | None) -> list[CheckFinding]:
        """Mark the result's known findings, and list on it the earlier ones that are fixed. Gives those."""
        # A finding is fixed only if its check ran again and judged the output.
        judged = self._checks_that_judged(result, info) - {c.check for c in result.checks if c.check in UNREADABLE}
        fixed = [(check, finding) for check, finding in mark_known(earlier, findings_of(result)) if check in judged]
        if fixed:
            listed = set(result.fixed)
            described = (Fixed(check, finding.message, finding.code, finding.path) for check, finding in fixed)
            result.fixed = [*result.fixed, *(each for each in described if each not in listed)]
        return fixed

    def _to_prune(self, result: Result, fixed: list[CheckFinding]) -> list[CheckFinding]:
        # With `significance`, keeping each lucky pass and no unlucky miss would make an unchanged system look worse.
        noisy = self._noisy.get(self._old_names.get(result.case, result.case))
        kept = (*noisy, *UNREADABLE) if noisy else ()
        return [(check, finding) for check, finding in fixed if check not in kept] if self.pruning else []

    def _checks_that_judged(self, result: Result, info: CaseInfo | None) -> set[str]:
        ran = {check.check for check in result.checks if check.status != "error"}
        if result.status == "error" or not ran.isdisjoint(UNREADABLE):
            return ran
        if result.id is None:
            return ran | {rule.name for rule in info.rules} if info else ran
        # The check that could not read it before may be one that was left out.
        return ran if self._some_checks else ran.union(UNREADABLE)

    def _close(self, batch: Batch, info: CaseInfo, old_name: str) -> None:
        known = self._checks.get(old_name, ())
        info.rules = [replace(rule, in_baseline=rule.name in known) for rule in info.rules]
        info.only_accepted = not self._paired
        error = self._case_error(info, old_name) if info.rules else None
        self._matched, self._without_ids = 0, None
        closing = batch.results[-1] if batch.results and batch.results[-1].id is None else None
        if error:
            if closing is None:
                batch.results.append(closing := case_result(batch.case, []))
            closing.checks, closing.status = [*closing.checks, error], "error"
        elif closing and not closing.checks and not closing.fixed:
            batch.results.pop()

    def _case_error(self, info: CaseInfo, old_name: str) -> CheckResult | None:
        if self._without_ids:
            return error_result("baseline", without_ids(self._without_ids, info), "no_ids")
        accepted = list(filter(None, self._accepted_unseen.get(info.name, {}).values()))
        if self._some_outputs or (self._sizes[old_name] == self._matched and not accepted):
            return None
        query = "SELECT count(*) FROM json_each(?) CROSS JOIN lines ON name = ? AND lines.key = value"
        (in_both,) = self._database.execute(query, (encode(self._keys(accepted)).decode(), old_name)).fetchone()
        vanished = self._sizes[old_name] - self._matched + len(accepted) - in_both
        rows = self._database.execute("SELECT coalesce(id, key), number FROM lines WHERE name = ?", (old_name,))
        gone = ((name, number) for name, number in rows if not self._paired[number] and name != _NO_ID)
        # An output that another recording lacks has not vanished from the case.
        if self.pruning and not self._other_recording:
            self.removed_outputs += vanished
            self._database.executemany("INSERT INTO pruned VALUES (?, NULL)", ((number,) for _, number in gone))
            for output_id in accepted:
                del self._accepted[output_key(info.name, output_id)]
            return None
        ids = list(dict.fromkeys([*(name for name, _ in islice(gone, 3)), *accepted]))
        names = ", ".join(ids[:3]) + (", …" if vanished > 3 else "")
        problem = f"the baseline has {plural(vanished, 'output')} that the case no longer has: {names}"
        remedy = "record them again, or remove them from the baseline with --prune-baseline"
        remedy += ", in a run without --outputs" if self._other_recording else ""
        return error_result("baseline", GateError(problem, remedy, self.path), "vanished")


def has_positional_id(result: Result) -> bool:
    name, _, line = (result.id or "").rpartition(":")
    is_default = bool(name) and result.file.replace("\\", "/").endswith(name.lstrip("./"))
    return is_default and line.startswith(str(result.line)) and result.line > 0 and result.status != "error"


def without_ids(result: Result, case: CaseInfo) -> GateError:
    return GateError(f"a baseline pairs rows by id, and those of {result.file} have none", "set columns.id", case.file)


def _renamed(files: dict[str, str], earlier: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each case's name now and before. It is its folder's path only while it collides with another that is run."""
    names = {file.replace("\\", "/"): name for name, file in files.items()}
    for old_name, old_file in earlier:
        path = old_file.replace("\\", "/")
        if path in names and posixpath.dirname(path) in (names[path], old_name):
            yield names[path], old_name


def _is_broken_row(line: bytes) -> bool:
    """Such a row was never an output, so mending it makes none vanish."""
    return any(check.check == "row" for check in _decode(line).checks)


def _without(old: Result, fixed: list[CheckFinding]) -> bytes:
    gone = {id(finding) for _, finding in fixed}
    checks = []
    for check in old.checks:
        kept = [finding for finding in check.findings if id(finding) not in gone]
        if kept or not check.findings:
            checks.append(replace(check, findings=kept))
        elif check.check not in UNREADABLE:
            checks.append(CheckResult(check.check, "pass", []))
    return encode(replace(old, status=worst(check.status for check in checks), checks=checks, before=None, fixed=()))
