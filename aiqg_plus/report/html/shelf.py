"""Keeping the most important part of a stream in a fixed number of bytes."""

import heapq
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

Rank = tuple[int, int]
"""The lower, the more important. Among equals the earlier item stays."""

_BYTES_AN_ITEM = 30


class Item(Struct, frozen=True, order=True):
    number: int
    """Its place in the stream."""
    case: int
    parts: Sequence[bytes]


class Shelf:
    """A part that several items share, such as one source, takes room once."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._size = 0
        self._uses: Counter[bytes] = Counter()
        self._heap: list[tuple[int, int, int, Item]] = []
        self._dropped: Rank | None = None

    def wants(self, rank: Rank) -> bool:
        """Ask before making an item: once the shelf is full, most would go straight off it."""
        return self._dropped is None or rank < self._dropped

    def put(self, rank: Rank, item: Item) -> None:
        heapq.heappush(self._heap, (-rank[0], -rank[1], -item.number, item))
        self._size += _BYTES_AN_ITEM
        for part in item.parts:
            self._size += 0 if part in self._uses else len(part)
            self._uses[part] += 1
        self._drop_excess()

    def shrink(self) -> None:
        self.room = self._size * 4 // 5
        self._drop_excess()

    def items(self) -> list[Item]:
        return sorted(entry[-1] for entry in self._heap)

    def _drop_excess(self) -> None:
        while self._size > self.room:
            tier, turn, _, item = heapq.heappop(self._heap)
            self._dropped = (-tier, -turn)
            self._size -= _BYTES_AN_ITEM
            for part in item.parts:
                self._uses[part] -= 1
                if not self._uses[part]:
                    del self._uses[part]
                    self._size -= len(part)
