"""What must be remembered of every row, moved to a temporary SQLite file once it grows large."""

from collections.abc import Iterator
from typing import Any

import msgspec

from aiqg_plus.base.model import Count, CountKey
from aiqg_plus.base.scratch import scratch_database
from aiqg_plus.engine.judge import Counts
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
        distinct = set(ids)
        if self._database is None:
            self._ids |= distinct
            if len(self._ids) > IDS_IN_MEMORY:
                self._database = scratch_database("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")
                self._stored(list(self._ids))
                self._ids = set()
        if not earlier and len(distinct) == len(ids):
            return []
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

    def parts(self, rule: str) -> list[str]:
        """The values of the rule's `per` column."""
        if self._database is None:
            return sorted({part for name, part, _ in self._counts if name == rule and part})
        self._spill()
        query = "SELECT DISTINCT part FROM counts WHERE rule = ? AND part != '' ORDER BY part"
        return [part for (part,) in self._database.execute(query, (rule,))]

    def of(self, rule: str, part: str) -> Iterator[Count]:
        if self._database is None:
            own = sorted((key, count) for (name, at, key), count in self._counts.items() if (name, at) == (rule, part))
            return (Count(key, *count) for key, count in own)
        self._spill()
        query = "SELECT key, times, first_id FROM counts WHERE rule = ? AND part = ? ORDER BY key"
        return (Count(_unpack(key), *count) for key, *count in self._database.execute(query, (rule, part)))

    def _spill(self) -> None:
        if self._database is None:
            self._database = scratch_database(
                "CREATE TABLE counts (rule, part, key, times, first_id, PRIMARY KEY (rule, part, key)) WITHOUT ROWID"
            )
        self._database.executemany(
            "INSERT INTO counts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET times = times + excluded.times",
            ((rule, part, _pack(key), *count) for (rule, part, key), count in self._counts.items()),
        )
        self._counts = {}


def _pack(key: CountKey) -> bytes:
    """Bytes that sort as the tuple does."""
    return b"\0\0".join(part.encode(errors="surrogatepass").replace(b"\0", b"\0\1") for part in key)


def _unpack(packed: bytes) -> CountKey:
    return tuple(part.replace(b"\0\1", b"\0").decode(errors="surrogatepass") for part in packed.split(b"\0\0"))
