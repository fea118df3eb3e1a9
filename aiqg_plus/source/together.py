"""Whether places of a source are on one line, in one row of a table or in one record."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from aiqg_plus.source import Source
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.tables import tables

_member = lazy_pattern(r"(?m)^[ \t]*(-[ \t]+)?([^\W\d][^:\n]{0,40}):[ \t]+\S.*\n?")


class SourceRecords:
    """A source's records, which may nest. Every line is one too."""

    def __init__(self, source: Source) -> None:
        self._source = source
        rows = [(min(row)[0], max(row)[1]) for table in tables(source.text) for row in table.rows]
        # JSON has records of its own, in which a table's rows lie.
        spans = {*rows, *(source.records or _listed_members(source.text))}
        self._spans = sorted(spans, key=lambda span: (span[0], -span[1]))
        self._parents: list[int] = []
        open_ones: list[int] = []
        for at, (start, _) in enumerate(self._spans):
            while open_ones and self._spans[open_ones[-1]][1] <= start:
                open_ones.pop()
            self._parents.append(open_ones[-1] if open_ones else -1)
            open_ones.append(at)

    def shared(self, places: list[list[Span]]) -> Span | None:
        """A line or record that has a place from each list. A record shares the fields of those around it."""
        # HTML may have all the rows of a table on one line.
        spots = [{(self._source.line_at(start), self._home(start)) for start, _ in spans} for spans in places]
        for line, record in sorted(set().union(*spots)):
            if all((line, record) in own or (line, -1) in own for own in spots):
                return self._line(line)
        homes = [{record for _, record in own} - {-1} for own in spots]
        for record in sorted(set().union(*homes)):
            if all(not own.isdisjoint(self._around(record)) for own in homes):
                return self._spans[record]
        return None

    def around(self, position: int) -> Span:
        """The smallest record that a position is in, or its line."""
        at = self._innermost(position)
        return self._spans[at] if at >= 0 else self._line(self._source.line_at(position))

    def _line(self, number: int) -> Span:
        return self._source.line_starts[number], self._source.line_starts[number + 1] - 1

    def _home(self, position: int) -> int:
        """The record of a position. The key of `Rope: 12.50` names its own value and no other of the record."""
        member = _member().match(self._source.text, self._line(self._source.line_at(position))[0])
        is_key = self._source.records and member and position < member.end(2)
        return -1 if is_key else self._innermost(position)

    def _innermost(self, position: int) -> int:
        last = bisect_right(self._spans, position, key=lambda span: span[0]) - 1
        return next((at for at in self._around(last) if position < self._spans[at][1]), -1)

    def _around(self, at: int) -> Iterator[int]:
        while at >= 0:
            yield at
            at = self._parents[at]


def _listed_members(text: str) -> Iterator[Span]:
    """Records that are written as lines of `key: value`. Only keys that recur tell them from a list of prices."""
    members = list(_member().finditer(text))
    blocks: list[tuple[int, int, list[str]]] = []
    for member in members:
        if blocks and blocks[-1][1] == member.start() and member[2] not in blocks[-1][2][:20]:
            blocks[-1][2].append(member[2])
            blocks[-1] = (blocks[-1][0], member.end(), blocks[-1][2])
        else:
            blocks.append((member.start(), member.end(), [member[2]]))
    seen = Counter(member[2] for member in members)
    return ((start, end) for start, end, keys in blocks if sum(seen[key] > 1 for key in keys) > 1)
