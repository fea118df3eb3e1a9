"""Comparing two JSON values, place by place."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import Keys
from aiqg_plus.base.findings import MISSING

Difference = tuple[Keys, Any, Any]
"""A place, what was expected there and what is there. Either may be `MISSING`."""


def canonical(value: Any) -> str:
    """One spelling for all values that are equal as JSON: `1` is `1.0`, and `true` is not `1`."""
    return _encode(value if type(value) is str else _plain(value))


_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def same_scalar(expected: Any, actual: Any) -> bool:
    return bool(expected == actual) and isinstance(expected, bool) == isinstance(actual, bool)


class Comparison(Struct, frozen=True):
    same_leaf: Callable[[Any, Any], bool] = same_scalar
    ignored_keys: Collection[str] = ()
    ignored: Collection[Keys] = ()
    unordered: Collection[Keys] = ()
    allow_extra_keys: bool = False

    def differences(self, expected: Any, actual: Any, keys: Keys = ()) -> Iterator[Difference]:
        if keys in self.ignored:
            return
        if isinstance(expected, dict) and isinstance(actual, dict):
            for key in expected if self.allow_extra_keys else expected | actual:
                if key not in self.ignored_keys:
                    wanted, found = expected.get(key, MISSING), actual.get(key, MISSING)
                    if type(wanted) is not str or wanted != found:
                        yield from self.differences(wanted, found, (*keys, key))
        elif isinstance(expected, list) and isinstance(actual, list):
            pairs = self._pairs(expected, actual, keys) if keys in self.unordered else _in_order(expected, actual)
            for index, wanted, found in pairs:
                yield from self.differences(wanted, found, (*keys, index))
        elif not (_is_leaf(expected) and _is_leaf(actual) and self.same_leaf(expected, actual)):
            yield keys, expected, actual

    def _pairs(self, expected: list[Any], actual: list[Any], keys: Keys) -> Iterator[tuple[int, Any, Any]]:
        """The items that find no equal, each beside the leftover that is most like it."""
        wanted, found = dict(enumerate(expected)), dict(enumerate(actual))
        cores = [[self._core(item, (*keys, index)) for index, item in enumerate(side)] for side in (expected, actual)]
        spellings = [list(map(canonical, side)) for side in cores]
        common = Counter(spellings[0]) & Counter(spellings[1])
        # Pairing identical items first is linear, but under a tolerance may not be best, so short lists skip it.
        if len(expected) > _SHORT_LIST or common.total() == len(expected):
            for side, spelled in zip((wanted, found), spellings, strict=True):
                left = common.copy()
                for index, spelling in enumerate(spelled):
                    if left[spelling]:
                        left[spelling] -= 1
                        del side[index]
        if len(wanted) * len(found) <= _MOST_COMPARISONS:
            distance = {
                (i, j): sum(1 for _ in self.differences(wanted[i], found[j], (*keys, j))) for i in wanted for j in found
            }
            equal = pair_up({i: [j for j in found if not distance[i, j]] for i in wanted})
            for i, j in [*equal.items(), *sorted(distance, key=distance.__getitem__)]:
                if i in wanted and j in found:
                    yield j, wanted.pop(i), found.pop(j)
        # Too many to compare each with each: in sorted order, near values meet.
        ranked = (
            sorted(wanted, key=lambda index: _rank(cores[0][index])),
            sorted(found, key=lambda index: _rank(cores[1][index])),
        )
        for i, j in zip(*ranked, strict=False):
            yield j, wanted.pop(i), found.pop(j)
        yield from ((j, MISSING, item) for j, item in found.items())
        yield from ((len(actual) + n, item, MISSING) for n, item in enumerate(wanted.values()))

    def _core(self, value: Any, keys: Keys) -> Any:
        """The value without what is ignored in it, and with its unordered lists sorted."""
        if isinstance(value, dict):
            kept = (key for key in value if key not in self.ignored_keys and (*keys, key) not in self.ignored)
            return {key: self._core(value[key], (*keys, key)) for key in kept}
        if isinstance(value, list):
            items = [self._core(item, (*keys, n)) for n, item in enumerate(value) if (*keys, n) not in self.ignored]
            return sorted(items, key=canonical) if keys in self.unordered else items
        return value


def _rank(value: Any) -> tuple[list[str], list[float]]:
    """Its texts first, since a tolerance lets its numbers differ."""
    texts, numbers = [], []
    pending = [value]
    for item in pending:
        if isinstance(item, dict | list):
            pending += [item[key] for key in sorted(item)] if isinstance(item, dict) else item
        elif type(item) in (int, float):
            numbers.append(item)
        else:
            texts.append(str(item).casefold())
    return texts, numbers


_SHORT_LIST = 100
_MOST_COMPARISONS = 250_000


def _is_leaf(value: Any) -> bool:
    return value is not MISSING and not isinstance(value, dict | list)


def _in_order(expected: list[Any], actual: list[Any]) -> Iterator[tuple[int, Any, Any]]:
    return ((index, *pair) for index, pair in enumerate(zip_longest(expected, actual, fillvalue=MISSING)))


def pair_up(fits: dict[int, list[int]]) -> dict[int, int]:
    """A largest one-to-one pairing, given what each item fits: first fits are given up where that pairs more."""
    holder: dict[int, int] = {}
    held: dict[int, int] = {}
    for start in fits:
        reached_from: dict[int, int] = {}
        queue = [start]
        free = None
        for item in queue:
            free = next((other for other in fits[item] if other not in holder), None)
            if free is not None:
                reached_from[free] = item
                break
            fresh = [other for other in fits[item] if other not in reached_from]
            reached_from |= dict.fromkeys(fresh, item)
            queue += [holder[other] for other in fresh]
        while free is not None:
            item = reached_from[free]
            holder[free] = item
            held[item], free = free, held.get(item)
    return held
