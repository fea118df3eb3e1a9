"""A seeded sample of a case's outputs, in memory that does not grow with them."""

import heapq
import random
from collections.abc import Iterator, Sequence

from aiqg_plus.base.files import Folder
from aiqg_plus.base.findings import MISSING, spell
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Settings
from aiqg_plus.readers.dataset import Dataset
from aiqg_plus.readers.output_files import Piece, read, split

_PIECES = 10
_RUNS_OF_A_GROUP = 100


class Sample:
    """Keeps at most `limit` of the rows that it is given. Runs of one input stay together."""

    def __init__(self, limit: int, seed: int = 0) -> None:
        self.limit = limit
        self.seed = seed
        self.seen = 0
        self.kept = 0
        self.skipped_pieces = False
        self._random = random.Random(seed)
        self._lots: dict[float, list[tuple[int, Row]]] = {}
        self._heap: list[float] = []
        self._floor = -1.0

    @property
    def is_whole(self) -> bool:
        return self.kept == self.seen and not self.skipped_pieces

    @property
    def rows(self) -> list[Row]:
        """In the order in which they came."""
        return [row for _, row in sorted((entry for lot in self._lots.values() for entry in lot), key=lambda e: e[0])]

    def add(self, row: Row, alone: bool = False) -> None:
        """With `alone`, the row is drawn without regard to its group."""
        self.seen += 1
        draw = self._random if alone or row.group is MISSING else random.Random(ascii((self.seed, spell(row.group))))
        lot = draw.random()
        if lot <= self._floor:
            return
        if lot not in self._lots:
            self._lots[lot] = []
            heapq.heappush(self._heap, lot)
        if len(self._lots[lot]) < _RUNS_OF_A_GROUP:
            self._lots[lot].append((self.seen, row))
            self.kept += 1
        if self.kept > self.limit:
            self._floor = heapq.heappop(self._heap)
            self.kept -= len(self._lots.pop(self._floor))

    def spread(
        self, folder: Folder, names: list[str], settings: Settings, row_paths: Sequence[str] = ()
    ) -> Iterator[Row]:
        """The rows of a few pieces from all over the files: only those pieces are parsed."""
        chosen: list[tuple[float, int, Piece]] = []
        for index, piece in enumerate(split(folder, names, settings, row_paths)):
            heapq.heappush(chosen, (self._random.random(), index, piece))
            if len(chosen) > _PIECES:
                heapq.heappop(chosen)
                self.skipped_pieces = True
        for _, _, piece in sorted(chosen, key=lambda entry: entry[1]):
            yield from read(piece, folder, settings)


def sample_of(folder: Folder, names: list[str], settings: Settings, limit: int) -> Sample:
    sample = Sample(limit)
    if settings.dataset:
        dataset = Dataset(folder, settings)
        rows = dataset.join(sample.spread(folder, names, dataset.log_settings, dataset.columns))
    else:
        rows = sample.spread(folder, names, settings)
    for row in rows:
        sample.add(row)
    return sample
