"""Pairing the items of two lists one to one, without comparing each with each."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from heapq import nlargest

from aiqg_plus.base.size_limits import MAX_COMPARISONS

Fits = Callable[[int, int], bool]
"""Whether the wanted item with the first index is met by the found item with the second."""

Candidates = Callable[[int], Sequence[int]]
"""The found items that may fit a wanted one. All others are sure not to."""

Feature = tuple[str, str | float]
"""A place inside an item, and what is there in a spelling that equal values are likely to share."""

_MOST_IN_VAIN = 2_500
_HOLDERS = 20
_CANDIDATES = 3


class Pairs:
    """Pairs of a wanted and a found item, by index."""

    def __init__(self, wanted: Sequence[Hashable], found: Sequence[Hashable], fits: Fits) -> None:
        """Items are given by their spelling. Those that are spelled alike are tried at once."""
        self.free = dict.fromkeys(range(len(found)))
        self.partner: dict[int, int] = {}
        self._holder: dict[int, int] = {}
        self._fits = fits
        self._compared = 0
        self._spellings = wanted
        alike = defaultdict(list)
        for index in reversed(self.free):
            alike[found[index]].append(index)
        for index, spelling in enumerate(wanted):
            if (same := alike.get(spelling)) and self.offer(index, same[-1:]):
                same.pop()

    def offer(self, wanted: int, candidates: Iterable[int]) -> bool:
        """Pair the item with the first of these that is free and fits."""
        for found in candidates:
            if found in self.free and self._try(wanted, found):
                self._join(wanted, found)
                return True
        return False

    def complete(self, wanted: Iterable[int], candidates: Candidates, settles: Container[int]) -> bool:
        """Search for partners of the remaining items. False if the limit came first, so the pairs prove nothing.

        Once an item in `settles` is known to have none the lists differ, and only a little is spent on saying how.
        """
        self._compared = in_vain = 0
        lists_differ = False
        unpaired = [index for index in wanted if index not in self.partner]
        for done, index in enumerate(unpaired, 1):
            before = self._compared
            if not self.free or self._make_room(index, candidates):
                continue
            if self._compared > MAX_COMPARISONS:
                return lists_differ
            lists_differ |= index in settles
            in_vain += self._compared - before
            # Where the rest would reach the limit at this pace, there is no use in waiting for that.
            if in_vain > _MOST_IN_VAIN and (lists_differ or in_vain * len(unpaired) > MAX_COMPARISONS * done):
                return lists_differ
        return True

    def _make_room(self, start: int, candidates: Candidates) -> bool:
        """Find the item a partner, moving other items to other partners where that helps."""
        taken_by: dict[int, int] = {}
        queue = [start]
        # Items of one spelling fit the same partners, so one of them is enough to try.
        tried = {self._spellings[start]}
        for item in queue:
            if self._compared > MAX_COMPARISONS:
                break
            given_up, possible = self.partner.get(item), candidates(item)
            if self.offer(item, possible):
                while given_up is not None:
                    heir = taken_by[given_up]
                    found, given_up = given_up, self.partner.get(heir)
                    self._join(heir, found)
                return True
            for found in possible:
                if found in self._holder and found not in taken_by and self._try(item, found):
                    taken_by[found] = item
                    if self._spellings[holder := self._holder[found]] not in tried:
                        tried.add(self._spellings[holder])
                        queue.append(holder)
        return False

    def _try(self, wanted: int, found: int) -> bool:
        self._compared += 1
        return self._fits(wanted, found)

    def _join(self, wanted: int, found: int) -> None:
        self.partner[wanted], self._holder[found] = found, wanted
        self.free.pop(found, None)


def sharing(fixed: Callable[[int], Iterable[Hashable]], found: Sequence[Iterable[Hashable]]) -> Candidates:
    """A partner must have all that is `fixed` in a wanted item, so only those with the rarest of it are tried."""
    holders = defaultdict(list)
    for index, parts in enumerate(found):
        for part in parts:
            holders[part].append(index)

    def candidates(wanted: int) -> Sequence[int]:
        return min((holders.get(part, ()) for part in fixed(wanted)), key=len, default=range(len(found)))

    return candidates


class Likeness:
    """Which found items share most with a wanted one. A rare feature, such as an id, weighs most."""

    def __init__(self, wanted: dict[int, list[Feature]], found: dict[int, list[Feature]]) -> None:
        self.wanted = wanted
        self.found = found
        self._holders: dict[Hashable, list[int]] = defaultdict(list)
        for index in reversed(found):
            for feature in _with_whole(found[index]):
                self._holders[feature].append(index)

    def nearest(self, wanted: int, free: Container[int]) -> list[tuple[float, int]]:
        """The likeness and index of a few free items, the most alike first."""
        likeness: dict[int, float] = defaultdict(float)
        for feature in _with_whole(self.wanted[wanted]):
            holders = self._holders.get(feature, [])
            while holders and holders[-1] not in free:
                holders.pop()
            for found in holders[-_HOLDERS:]:
                likeness[found] += 1 / len(holders)
        ranked = ((share, found) for found, share in likeness.items() if found in free)
        return nlargest(_CANDIDATES, ranked, key=lambda entry: (entry[0], -entry[1]))

    def in_sorted_order(self, wanted: Iterable[int], found: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Pairs by rank, which is how numbers meet that differ within a tolerance."""
        return zip(
            sorted(wanted, key=lambda index: _rank(self.wanted[index])),
            sorted(found, key=lambda index: _rank(self.found[index])),
            strict=False,
        )


def _with_whole(features: list[Feature]) -> list[Hashable]:
    """Each feature once, and all together, which is rare even where each is common."""
    return [*dict.fromkeys(features), frozenset(features)]


def _rank(features: list[Feature]) -> tuple[list[Feature], list[Feature]]:
    texts = sorted(feature for feature in features if isinstance(feature[1], str))
    return texts, sorted(feature for feature in features if not isinstance(feature[1], str))
