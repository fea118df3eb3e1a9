"""What must be remembered of every row, moved to a temporary SQLite file once it grows large."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec

from aiqg_plus.base.findings import Count, CountKey
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.engine.run_checks import Counts
from aiqg_plus.results.format import Result

IDS_IN_MEMORY = 150_000
COUNTS_IN_MEMORY = 40_000


class SeenIds:
    def __init__(self) -> None:
        self._ids: set[str | None] = set()
        self._database: Any = None

    def repeats(self, results: list[Result]) -> list[Result]:
        """Remember these results' ids, and give those that were seen before."""
        ids = [result.id for result in results]
        earlier = self._ids.intersection(ids) if self._database is None else self._stored(ids)
        if self._database is None:
            self._ids.update(ids)
            if len(self._ids) > IDS_IN_MEMORY:
                self._database = scratch_database("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")
                self._stored(list(self._ids))
                self._ids = set()
        repeated = []
        for result in results:
            if result.id in earlier:
                repeated.append(result)
            earlier.add(result.id)
        return repeated

    def _stored(self, ids: list[str | None]) -> set[str | None]:
        """Store the ids, and give those that were there already."""
        array = (msgspec.json.encode(ids).decode(),)
        earlier = self._database.execute("SELECT value FROM json_each(?) CROSS JOIN ids ON ids.id = value", array)
        found = {row[0] for row in earlier}
        self._database.execute("INSERT OR IGNORE INTO ids SELECT value FROM json_each(?)", array)
        return found


class CaseCounts:
    """The keys that checks count over a case."""

    def __init__(self) -> None:
        self._counts: Counts = {}
        self._database: Any = None

    def add(self, counts: Counts) -> None:
        for key, count in counts.items():
            known = self._counts.setdefault(key, count)
            if known is not count:
                known[0] += count[0]
        if len(self._counts) > COUNTS_IN_MEMORY:
            self._spill()

    def of(self, rule: str) -> Iterator[tuple[str, Iterator[Count]]]:
        """A rule's counts, sorted: those of the whole case, then those of each value of its `per` column."""
        rows: Iterable[Any]
        if self._database is None:
            rows = sorted((part, key, *count) for (name, part, key), count in self._counts.items() if name == rule)
        else:
            self._spill()
            query = "SELECT part, key, times, first_id FROM counts WHERE rule = ? ORDER BY part, key"
            rows = ((part, _unpack(key), *count) for part, key, *count in self._database.execute(query, (rule,)))
        for part, own in groupby(rows, key=itemgetter(0)):
            yield part, (Count(*row[1:]) for row in own)

    def _spill(self) -> None:
        if self._database is None:
            self._database = scratch_database(
                "CREATE TABLE counts (rule, part, key, times, first_id, PRIMARY KEY (rule, part, key)) WITHOUT ROWID"
            )
        self._database.executemany(
            "INSERT INTO counts VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (rule, part, key) DO UPDATE SET times = times + excluded.times",
            ((rule, part, _pack(key), *count) for (rule, part, key), count in self._counts.items()),
        )
        self._counts = {}


def _pack(key: CountKey) -> bytes:
    """Bytes that sort as the tuple does."""
    return b"\0\0".join(part.encode(errors="surrogatepass").replace(b"\0", b"\0\1") for part in key)


def _unpack(packed: bytes) -> CountKey:
    return tuple(part.replace(b"\0\1", b"\0").decode(errors="surrogatepass") for part in packed.split(b"\0\0"))
