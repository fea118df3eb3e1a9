"""Comparing a gold answer with a JSON value, place by place."""

import json
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from itertools import zip_longest
from json.encoder import encode_basestring
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, show, spell
from aiqg_plus.base.paths import Path, label
from aiqg_plus.base.size_limits import MAX_COMPARISONS
from aiqg_plus.checks._shared.matchers import Matcher, is_optional
from aiqg_plus.checks._shared.pairing import Candidates, Feature, Likeness, Pairs, sharing
from aiqg_plus.checks._shared.tolerance import Tolerance
from aiqg_plus.values.locale import Locale

Difference = tuple[Keys, Any, Any]
"""A place, what was expected there and what is there. Either may be `MISSING`."""

_FEW_PAIRS = 100


def canonical(value: Any) -> str:
    """One spelling for all values that are equal as JSON: `1` is `1.0`, and `true` is not `1`."""
    return encode_basestring(value) if type(value) is str else _encode(_plain(value))


_encode = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


class AnyOrder(Struct, frozen=True):
    """How a list whose order does not count pairs the items that have no equal, so as to say how they differ.

    With a `key`, by that. In a set, only mappings that have something in common. Otherwise all that it can.
    """

    is_set: bool = False
    key: tuple[Path, ...] = ()


class Comparison(Struct, frozen=True):
    """The expected side is gold from `compile_gold`. Places are those of the actual side."""

    locale: Locale | None = None
    """With one, leaves are compared as values (`compare: values`), and without as JSON."""
    tolerances: Mapping[Keys, Tolerance] = {}
    """Each applies at its place and below."""
    ignored_keys: Collection[str] = ()
    ignored: Collection[Keys] = ()
    unordered: Mapping[Keys, AnyOrder] = {}
    allow_extra_keys: bool = False
    null_is_absent: bool = False

    def differences(self, expected: Any, actual: Any, keys: Keys = ()) -> Iterator[Difference]:
        if keys in self.ignored:
            return
        if type(expected) is Matcher:
            yield from self._against_matcher(expected, actual, keys)
        elif isinstance(expected, dict) and isinstance(actual, dict):
            for key in expected if self.allow_extra_keys else expected | actual:
                wanted, found = expected.get(key, MISSING), actual.get(key, MISSING)
                if (type(wanted) is not str or wanted != found) and key not in self.ignored_keys:
                    compare = self._against_nothing if self.is_absent(found) else self.differences
                    yield from compare(wanted, found, (*keys, key))
        elif isinstance(expected, list) and isinstance(actual, list):
            for index, wanted, found in self._items(expected, actual, keys):
                yield from self.differences(wanted, found, (*keys, index))
        elif not (_is_leaf(expected) and _is_leaf(actual) and self._same_leaf(expected, actual, keys)):
            yield keys, expected, actual

    def fits(self, expected: Any, actual: Any, keys: Keys = ()) -> bool:
        return next(self.differences(expected, actual, keys), None) is None

    def is_absent(self, value: Any) -> bool:
        return value is MISSING or (value is None and self.null_is_absent)

    def pair(self, expected: list[Any], actual: list[Any], keys: Keys = ()) -> dict[int, int]:
        """As many items as possible, each with an actual one that fits it: by index, expected to actual."""
        ours, theirs = ([self._spelling(*each, keys) for each in enumerate(side)] for side in (expected, actual))
        pairs = Pairs(ours, theirs, lambda i, j: self.fits(expected[i], actual[j], (*keys, j)))
        left = sorted(
            (i for i in range(len(expected)) if i not in pairs.partner), key=lambda i: is_optional(expected[i])
        )
        if not left or not pairs.free:
            return pairs.partner
        required = [i for i in left if not is_optional(expected[i])]
        if len(left) * len(pairs.free) > _FEW_PAIRS:
            likeness = self._likeness({i: expected[i] for i in left}, {j: actual[j] for j in pairs.free})
            unpaired = [i for i in required if not pairs.offer(i, (j for _, j in likeness.nearest(i, pairs.free)))]
            for i, j in likeness.in_sorted_order(unpaired, pairs.free):
                pairs.offer(i, [j])
        # A set's items are counted for its F1, so there it is not enough to know that the lists differ.
        is_counted = self.unordered.get(keys, AnyOrder()).is_set
        if not pairs.complete(left, self._candidates(expected, actual, keys), () if is_counted else set(required)):
            problem = f"pairing {len(actual):,} items at {label(keys)} takes more than {MAX_COMPARISONS:,} comparisons"
            raise GateError(problem, "split the list among several outputs, or compare it in order")
        return pairs.partner

    def pair_nearest(self, wanted: dict[int, Any], found: dict[int, Any], every: bool = True) -> dict[int, int]:
        """Items that do not fit, each with the one most like it. With `every`, also those with nothing in common."""
        likeness = self._likeness(wanted, found)
        ranked = sorted((-share, i, j) for i in wanted for share, j in likeness.nearest(i, found))
        pairs: dict[int, int] = {}
        free = dict.fromkeys(found)
        for _, i, j in ranked:
            if i not in pairs and j in free:
                pairs[i] = j
                del free[j]
        return pairs | dict(likeness.in_sorted_order((i for i in wanted if i not in pairs), free) if every else ())

    def _against_nothing(self, expected: Any, actual: Any, keys: Keys) -> Iterator[Difference]:
        """The key is absent, or its null counts as that."""
        if keys not in self.ignored and not self._may_be_absent(expected):
            yield keys, expected, actual

    def _may_be_absent(self, expected: Any) -> bool:
        if type(expected) is Matcher:
            return expected.optional or any(map(self._may_be_absent, expected.choices or ()))
        return self.is_absent(expected)

    def _against_matcher(self, matcher: Matcher, actual: Any, keys: Keys) -> Iterator[Difference]:
        if actual is MISSING:
            is_met = matcher.optional
        elif matcher.pattern:
            is_met = _is_leaf(actual) and actual is not None and matcher.pattern.search(spell(actual))
        else:
            is_met = matcher.choices is None or any(self.fits(choice, actual, keys) for choice in matcher.choices)
        if is_met:
            return
        alike = [choice for choice in matcher.choices or () if type(choice) is type(actual) and not _is_leaf(actual)]
        nearest = (list(self.differences(choice, actual, keys)) for choice in alike)
        yield from min(nearest, key=len, default=[(keys, matcher, actual)])

    def _same_leaf(self, expected: Any, actual: Any, keys: Keys) -> bool:
        if expected == actual and isinstance(expected, bool) == isinstance(actual, bool):
            return True
        places = (keys[:depth] for depth in range(len(keys), -1, -1)) if self.tolerances else ()
        tolerance = next((self.tolerances[place] for place in places if place in self.tolerances), None)
        if type(expected) in (int, float) and type(actual) in (int, float):
            right = Decimal(str(expected))
            return tolerance is not None and abs(right - Decimal(str(actual))) <= tolerance.around(right)
        if self.locale is None:
            return False
        from aiqg_plus.values.leaf import amount_of, same_value

        margin = tolerance.around(amount_of(expected, self.locale) or Decimal(0)) if tolerance else 0
        return same_value(expected, actual, self.locale, margin)

    def _items(self, expected: list[Any], actual: list[Any], keys: Keys) -> Iterator[tuple[int, Any, Any]]:
        """The items to compare, with their index. One that the actual list lacks has an index past its end."""
        order = self.unordered.get(keys)
        if order is None:
            yield from ((index, *pair) for index, pair in enumerate(zip_longest(expected, actual, fillvalue=MISSING)))
            return
        wanted, found = dict(enumerate(expected)), dict(enumerate(actual))
        for i, j in self.pair(expected, actual, keys).items():
            del wanted[i], found[j]
        wanted = {i: item for i, item in wanted.items() if not is_optional(item)}
        if wanted and found:
            for i, j in sorted(self._pair_unequal(wanted, found, order, keys).items()):
                yield j, wanted.pop(i), found.pop(j)
        yield from ((j, MISSING, item) for j, item in found.items())
        yield from ((index, item, MISSING) for index, item in enumerate(wanted.values(), len(actual)))

    def _pair_unequal(
        self, wanted: dict[int, Any], found: dict[int, Any], order: AnyOrder, keys: Keys
    ) -> dict[int, int]:
        if not order.key:
            return self.pair_nearest(wanted, found, every=not order.is_set)
        ours, theirs = (
            {index: key for index, item in side.items() if MISSING not in (key := [p.get(item) for p in order.key])}
            for side in (wanted, found)
        )
        if keyless := [item for i, item in wanted.items() if i not in ours and type(item) is not Matcher]:
            problem = (
                f"the gold item {show(keyless[0])} of {label(keys)} lacks its key, {' and '.join(map(str, order.key))}"
            )
            raise GateError(problem, "correct the item, or the field's key")
        pairs = Comparison(self.locale).pair(list(ours.values()), list(theirs.values()))
        wanted_at, found_at = list(ours), list(theirs)
        return {wanted_at[i]: found_at[j] for i, j in pairs.items()}

    def _candidates(self, expected: list[Any], actual: list[Any], keys: Keys) -> Candidates:
        """By the leaves that only an equal leaf fits."""
        loose = {place[len(keys) + 1 :] for place in self.ignored if place[: len(keys)] == keys}
        exact: set[type] = set() if self.tolerances else {int, float}
        if self.locale is None:
            exact.add(str)
        else:
            # A text may be another spelling of a number.
            loose |= {at for item in actual for at, leaf in self._members(item, loose) if type(leaf) not in exact}

        def fixed(item: Any) -> list[tuple[Keys, Any]]:
            return [member for member in self._members(item, loose) if type(member[1]) in exact]

        return sharing(lambda index: fixed(expected[index]), list(map(fixed, actual)))

    def _members(self, value: Any, skipped: set[Keys], inside: Keys = ()) -> Iterator[tuple[Keys, Any]]:
        """What an item holds that is no mapping, with its place. A matcher is one value."""
        if inside in skipped:
            return
        if type(value) is not dict:
            yield inside, value
            return
        for key in value:
            if key not in self.ignored_keys:
                yield from self._members(value[key], skipped, (*inside, key))

    def _spelling(self, index: int, item: Any, keys: Keys) -> str:
        return canonical(self._core(item, (*keys, index)))

    def _core(self, value: Any, keys: Keys) -> Any:
        """The value without what is ignored in it, and with its unordered lists sorted."""
        if isinstance(value, dict):
            kept = (key for key in value if key not in self.ignored_keys and (*keys, key) not in self.ignored)
            return {key: self._core(value[key], (*keys, key)) for key in kept}
        if isinstance(value, list):
            items = [self._core(item, (*keys, n)) for n, item in enumerate(value) if (*keys, n) not in self.ignored]
            return sorted(items, key=canonical) if keys in self.unordered else items
        return value

    def _likeness(self, wanted: dict[int, Any], found: dict[int, Any]) -> Likeness:
        return Likeness(*({n: list(self._features(item, "")) for n, item in side.items()} for side in (wanted, found)))

    def _features(self, value: Any, where: str) -> Iterator[Feature]:
        if type(value) is Matcher:
            for choice in value.choices or ():
                yield from self._features(choice, where)
        elif isinstance(value, dict):
            for key in value:
                if key not in self.ignored_keys:
                    yield from self._features(value[key], f"{where}.{key}")
        elif isinstance(value, list):
            for item in value:
                yield from self._features(item, where)
        else:
            yield where, likely_spelling(value, self.locale)


def likely_spelling(leaf: Any, locale: Locale | None) -> str | float:
    """What most spellings of one value have in common. It suggests that two leaves are equal, and proves nothing."""
    if type(leaf) in (int, float):
        return leaf  # type: ignore[no-any-return]
    if locale is None or not isinstance(leaf, str):
        return spell(leaf)
    from aiqg_plus.text.phrases import phrase_key
    from aiqg_plus.values.leaf import leaf_values

    contents = [value.content for value in leaf_values(leaf, locale)]
    if len(contents) == 1 and isinstance(contents[0], Decimal):
        return float(contents[0])
    return " ".join(map(str, contents)) or phrase_key(leaf)


def _is_leaf(value: Any) -> bool:
    return value is not MISSING and not isinstance(value, dict | list)
