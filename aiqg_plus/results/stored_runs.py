"""The results of the runs that `gate compare` makes, kept on disk, and pairing their outputs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from zlib import crc32

import msgspec

from aiqg_plus.base.ids import id_digest
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.results.comparison import KINDS, ComparedOutput, Contrast, Movement
from aiqg_plus.results.format import Batch, Before, Result, encode
from aiqg_plus.results.identity import fault_of, findings_of
from aiqg_plus.results.tally import Transitions, count_pairs
from aiqg_plus.results.verdict import Change

PairedBy = tuple[str, int]
"""What two recordings' outputs were paired by, and the number of pairs."""


class Runs:
    """Results on disk. A run is one case on one recording; they are numbered in the order in which they are kept."""

    def __init__(self) -> None:
        self._database = scratch_database(
            "CREATE TABLE ids (run, start, ids, PRIMARY KEY (run, start));"
            "CREATE TABLE misses (run, number, status, checks, faults, line, PRIMARY KEY (run, number));"
            "CREATE TABLE keys (is_later, key, number); CREATE TABLE pairs (first, later)"
        )
        self._run = 0
        self.sizes: Counter[int] = Counter()
        self.batch_sizes: dict[int, list[int]] = defaultdict(list)
        self._checksums: Counter[int] = Counter()
        self._has_masked_ids = False

    def keep(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Store the batches as they pass. Of an output that passes, only the id is needed."""
        for batch in batches:
            if batch.info:
                self._run += 1
            else:
                self._add(self._run, batch.results)
            yield batch

    def _add(self, run: int, results: list[Result]) -> None:
        start = self.sizes[run]
        if ids := encode([result.id for result in results])[1:-1]:
            self._database.execute("INSERT INTO ids VALUES (?, ?, ?)", (run, start, f"[{ids.decode()}]"))
            self._checksums[run] = crc32(ids + b",", self._checksums[run])
            self._has_masked_ids |= b"*" in ids
        misses = [(run, n, *_miss(result)) for n, result in enumerate(results, start) if result.status != "pass"]
        self._database.executemany("INSERT INTO misses VALUES (?, ?, ?, ?, ?, ?)", misses)
        self.sizes[run] += len(results)
        self.batch_sizes[run].append(len(results))

    def ids(self, run: int) -> Iterator[str]:
        for (ids,) in self._database.execute("SELECT ids FROM ids WHERE run = ? ORDER BY start", (run,)):
            yield from msgspec.json.decode(ids)

    def have_same_ids(self, first: int, later: int) -> bool:
        """And in the same order."""
        return (self.sizes[first], self._checksums[first]) == (self.sizes[later], self._checksums[later])

    def pair_in_order(self, first: int, later: int) -> int:
        """Pair two runs' outputs for `contrast`, and give the number of pairs."""
        self._database.execute("DELETE FROM pairs")
        query = "INSERT INTO pairs SELECT DISTINCT number, number FROM misses WHERE run IN (?, ?)"
        self._database.execute(query, (first, later))
        return self.sizes[first]

    def pair_by(self, first_keys: Iterable[str | None], later_keys: Iterable[str | None]) -> int:
        """As `pair_in_order`, by a key for each output. Outputs that share a key pair in turn."""
        self._database.execute("DELETE FROM pairs")
        self._database.execute("DELETE FROM keys")
        for is_later, keys in enumerate((first_keys, later_keys)):
            rows = ((is_later, key, number) for number, key in enumerate(keys) if key is not None)
            self._database.executemany("INSERT INTO keys VALUES (?, ?, ?)", rows)
        return self._database.execute(
            "INSERT INTO pairs SELECT max(iif(is_later, NULL, number)), max(iif(is_later, number, NULL)) "
            "FROM (SELECT *, row_number() OVER (PARTITION BY key, is_later ORDER BY number) AS turn FROM keys) "
            "GROUP BY key, turn HAVING count(*) = 2"
        ).rowcount

    def pair_by_id(self, first: int, later: int) -> int:
        """As `pair_by` with the ids for keys, but quicker, since no two outputs share one."""
        if self._has_masked_ids:
            return self.pair_by(map(id_digest, self.ids(first)), map(id_digest, self.ids(later)))
        self._database.execute("DELETE FROM pairs")
        return self._database.execute(
            "INSERT INTO pairs SELECT max(iif(run = :a, start + key, NULL)), max(iif(run = :b, start + key, NULL)) "
            "FROM ids, json_each(ids) WHERE run IN (:a, :b) GROUP BY value HAVING count(*) = 2",
            {"a": first, "b": later},
        ).rowcount

    def contrast(self, first: int, later: int, pairing: PairedBy, checks: list[str], most: int) -> Contrast:
        """What differs in the outputs that were paired last, with the first `most` of each kind."""
        counts: Counter[Movement] = Counter()
        examples: dict[Movement, list[tuple[ComparedOutput, ComparedOutput]]] = {kind: [] for kind in KINDS}
        moves: Counter[tuple[bytes | None, bytes | None]] = Counter()
        query = (
            "SELECT first, later, a.status IS 'fail', b.status IS 'fail', a.checks, b.checks FROM pairs "
            "LEFT JOIN misses a ON (a.run, a.number) = (?, first) LEFT JOIN misses b ON (b.run, b.number) = (?, later) "
            "WHERE a.faults IS NOT b.faults ORDER BY later"
        )
        for old, new, failed, fails, missed, misses in self._database.execute(query, (first, later)):
            kind: Movement = "changed" if failed == fails else "broke" if fails else "fixed"
            counts[kind] += 1
            moves[missed, misses] += 1
            if counts[kind] <= most:
                examples[kind].append((self._side(first, old), self._side(later, new)))
        transitions: Transitions = Counter()
        for (missed, misses), times in moves.items():
            transitions[_standing(missed)[0], *_standing(misses)] += times
        by_check = {check: count_pairs(transitions, [check], Change(), with_rated=True) for check in checks}
        paired_by, pairs = pairing
        only = (self.sizes[first] - pairs, self.sizes[later] - pairs)
        return Contrast(paired_by, pairs, *only, counts, examples, by_check)

    def _side(self, run: int, number: int) -> ComparedOutput:
        query = "SELECT line FROM misses WHERE run = ? AND number = ?"
        for (line,) in self._database.execute(query, (run, number)):
            result = msgspec.json.decode(line, type=Result)
            return ComparedOutput(number, result.id or "", result.status, findings_of(result))
        query = (
            "SELECT json_extract(ids, '$[' || (:number - start) || ']') FROM ids "
            "WHERE run = :run AND start <= :number ORDER BY start DESC LIMIT 1"
        )
        return ComparedOutput(
            number, self._database.execute(query, {"run": run, "number": number}).fetchone()[0], "pass", []
        )


def _miss(result: Result) -> tuple[str, bytes, int, bytes]:
    faults = frozenset([(*fault_of(check, finding), finding.measure) for check, finding in findings_of(result)])
    return result.status, encode((result.standing(), result.skipped)), hash(faults), encode(result)


def _standing(stored: bytes | None) -> tuple[Before, tuple[str, ...]]:
    return msgspec.json.decode(stored, type=tuple[Before, tuple[str, ...]]) if stored else (Before(), ())
