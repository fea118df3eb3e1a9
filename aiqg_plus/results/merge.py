"""Results files as the stream that their run gave."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, repeat, zip_longest
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.results.file import check_counts, read_results, read_summary
from aiqg_plus.results.format import UNREADABLE, Batch, CaseInfo, Header, Result, RuleInfo, Summary, worst


class Recorded:
    """One run's results, from one file or from all its shards; or several runs of different cases."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.files = [(path, *read_summary(path)) for path in paths]
        self.sharded = any(header.shard for _, header, _ in self.files)
        if self.sharded:
            _check_shards(self.files)
            self.files.sort(key=lambda file: file[1].shard.index if file[1].shard else 0)
        summaries = [summary for _, _, summary in self.files]
        self.baseline = any(summary.baseline for summary in summaries)
        self.selection = summaries[0].selection
        self.errors = [error for summary in summaries for error in summary.errors]

    def batches(self, afresh: bool = False) -> Iterator[Batch]:
        """With `afresh`, without the marks of the baseline that the run had."""
        files = [
            zip(repeat(path), case_batches(_blocks(path, summary, afresh), summary.cases))
            for path, _, summary in self.files
        ]
        # Shards take turns, as their cases were dealt, which restores the order of an unsharded run.
        turns: Iterable[Iterable[Any]] = zip_longest(*files) if self.sharded else files
        seen: dict[str, str] = {}
        for path, (name, batches) in filter(None, chain.from_iterable(turns)):
            if name in seen:
                raise GateError(f'the case "{name}" is also in {seen[name]}', "give each run's results once", path)
            seen[name] = path
            yield from batches


def _check_shards(files: list[tuple[str, Header, Summary]]) -> None:
    first_path, first = next((path, header.shard) for path, header, _ in files if header.shard)
    indexes: dict[int, str] = {}
    for path, header, summary in files:
        shard = header.shard
        if (
            shard is None
            or (shard.count, shard.suite) != (first.count, first.suite)
            or summary.baseline != files[0][2].baseline
        ):
            raise GateError(f"this is not a shard of the same run as {first_path}", "merge the shards of one run", path)
        if shard.index in indexes:
            problem = f"shard {shard.index}/{shard.count} is given twice, also as {indexes[shard.index]}"
            raise GateError(problem, "give each shard once", path)
        indexes[shard.index] = path
    if missing := [f"{index}/{first.count}" for index in range(1, first.count + 1) if index not in indexes]:
        raise GateError(f"shard {', '.join(missing[:10])} is missing", "give the results of every shard", first_path)


def case_batches(blocks: Iterable[list[Result]], cases: list[CaseInfo]) -> Iterator[tuple[str, Iterator[Batch]]]:
    """Each case's name and batches, from the lines of a file."""
    infos = {info.name: info for info in cases}
    runs = (list(run) for block in blocks for _, run in groupby(block, key=lambda result: result.case))
    for name, parts in groupby(runs, key=lambda results: results[0].case):
        yield name, _batches(name, parts, infos.get(name))


def _batches(name: str, parts: Iterable[list[Result]], info: CaseInfo | None) -> Iterator[Batch]:
    """Where the summary does not describe the case, each check that occurs must pass on every output."""
    checks: dict[str, RuleInfo] = {}
    closing: list[Result] = []
    for results in parts:
        if info is None:
            for check in (check for result in results for check in result.checks):
                rule = checks.setdefault(check.check, RuleInfo(check.check, check.check))
                rule.severity = "warn" if check.status == "warn" else rule.severity
        closing += [result for result in results if result.id is None]
        yield Batch(name, [result for result in results if result.id is not None])
    rules = [rule for rule in checks.values() if rule.name not in UNREADABLE]
    yield Batch(name, closing, info=info or CaseInfo(name, rules=rules))


def _blocks(path: str, summary: Summary, afresh: bool) -> Iterator[list[Result]]:
    count = outputs = 0
    for results in read_results(path):
        count += len(results)
        outputs += sum(result.id is not None for result in results)
        if afresh and summary.baseline:
            for result in results:
                _forget_baseline(result)
        yield results
    check_counts(path, summary, count, outputs)


def _forget_baseline(result: Result) -> None:
    result.before, result.fixed = None, ()
    result.checks = [check for check in result.checks if check.check != "baseline"]
    result.status = worst(check.status for check in result.checks)
    for check in result.checks:
        for finding in check.findings:
            finding.known, finding.reason = False, ""
