"""Keeping the most important part of a stream in a fixed number of bytes."""

import heapq
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

Rank = tuple[int, int]
"""The lower, the more important. Among equals the earlier item stays."""


class Item(Struct, frozen=True, order=True):
    number: int
    """Its place in the stream; an item of several outputs has the next numbers too."""
    case: int
    data: bytes = b""
    shared: Sequence[bytes] = ()
    """Texts that other items may have too, such as one source. Each takes room once."""
    outputs: int = 1


class Shelf:
    def __init__(self, room: int, bytes_an_item: int = 30) -> None:
        self._room = room
        self._bytes_an_item = bytes_an_item
        self.size = 0
        self._uses: Counter[bytes] = Counter()
        self._heap: list[tuple[int, int, int, Item]] = []
        self._dropped: Rank | None = None

    def wants(self, rank: Rank) -> bool:
        """Ask before making an item: once the shelf is full, most would go straight off it."""
        return self._dropped is None or rank < self._dropped

    def put(self, rank: Rank, item: Item) -> None:
        heapq.heappush(self._heap, (-rank[0], -rank[1], -item.number, item))
        self.size += self._bytes_an_item + len(item.data)
        for part in item.shared:
            self.size += 0 if part in self._uses else len(part)
            self._uses[part] += 1
        self._drop_excess()

    def shrink(self) -> None:
        self._room = self.size * 4 // 5
        self._drop_excess()

    def items(self, cases: int) -> list[Item]:
        """In order. A run that broke off has items past its last finished case, which are left out."""
        return sorted(entry[-1] for entry in self._heap if entry[-1].case < cases)

    def _drop_excess(self) -> None:
        while self.size > self._room:
            tier, turn, _, item = heapq.heappop(self._heap)
            self._dropped = (-tier, -turn)
            self.size -= self._bytes_an_item + len(item.data)
            for part in item.shared:
                self._uses[part] -= 1
                if not self._uses[part]:
                    del self._uses[part]
                    self.size -= len(part)
