"""A snapshot's `fields`: how each is compared, and its rates over the case."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, Count, CountKey, Figure, Finding, Outcome, plural
from aiqg_plus.base.keys import Options, Share, Text, doc
from aiqg_plus.base.paths import Path, compile_path, generalise, label, lineage
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.checks._shared.jsondiff import AnyOrder, Difference
from aiqg_plus.checks._shared.matchers import Matcher, is_optional
from aiqg_plus.checks._shared.scores import Hits, shortfall
from aiqg_plus.checks._shared.tolerance import Tolerance
from aiqg_plus.checks.snapshot.gold import MOST_FIELDS

_TABLE = "per field"


class GoldField(Options, frozen=True, kw_only=True):
    tolerance: Annotated[Tolerance | None, doc("For the numbers in this field.")] = None
    match: Annotated[Literal["set"] | None, doc("`set`: the items may come in any order.")] = None
    key: Annotated[tuple[Text, ...], doc("Match the items of a set by these paths.")] = ()
    min_accuracy: Annotated[Share | None, doc("The share of outputs in which the field must be right.")] = None
    min_f1: Annotated[Share | None, doc("The F1 that its items must reach. It implies `match: set`.")] = None

    @property
    def is_rated(self) -> bool:
        return self.min_accuracy is not None or self.min_f1 is not None

    @property
    def is_set(self) -> bool:
        return bool(self.match or self.key) or self.min_f1 is not None

    @property
    def order(self) -> AnyOrder:
        return AnyOrder(is_set=True, key=tuple(map(compile_path, self.key)))


Fields = dict[FieldPath, GoldField]


def validate_fields(fields: Fields, ignored: frozenset[str]) -> None:
    for name, field in fields.items():
        path, keys = name.path, ("fields", name.text)
        if not (path.steps or path.is_root):
            raise GateError(f"{name} is a JSONPath query", "write a field like lines.*.amount", keys=keys)
        if not ignored.isdisjoint([*map(str, path.steps), *lineage(path.label)]):
            raise GateError(f"{name} is ignored, so it would never be compared", "remove it from one", keys=keys)
        try:
            if not all(part.is_singular for part in field.order.key):
                raise GateError("a key must lead to one value", "use a path without a wildcard")
        except GateError as error:
            error.keys = (*keys, "key")
            raise


def is_rated(fields: Fields, keys: Keys) -> bool:
    """Whether the place is in a field that blocks by its own rate."""
    return any(
        field.is_rated and len(keys) >= len(name.path.steps) and _overlaps(name.path, keys)
        for name, field in fields.items()
    )


def wrong_fields(compared: CountKey, differences: list[Difference]) -> CountKey:
    """Those of the compared fields that have a difference in them, or above them."""
    at_fault = {generalise(label(keys)) for keys, _, _ in differences}
    above = {parent for place in at_fault for parent in lineage(place)}
    return "wrong", *(name for name in compared[1:] if name in above or not at_fault.isdisjoint(["$", *lineage(name)]))


def field_counts(
    fields: Fields, gold: Any, actual: Any, differences: list[Difference], null_is_absent: bool
) -> Iterator[CountKey]:
    """For each field that either side has: whether it is right, and its right, given and expected items."""
    absent = (MISSING, None) if null_is_absent else (MISSING,)
    example = _example(gold) if differences else None
    for name, field in fields.items():
        found = [at for at in name.path.locate(actual) if at[1] not in absent]
        wanted = [at for at in name.path.locate(example) if at[1] not in absent] if differences else found
        if not wanted and not found:
            continue
        places = {keys for keys, _, _ in differences if _overlaps(name.path, keys)}
        hits = _hits(wanted, found, places) if field.is_set else ()
        yield "field", name.path.label, "" if places else "right", *map(str, hits)


def _hits(wanted: list[tuple[Keys, Any]], found: list[tuple[Keys, Any]], places: set[Keys]) -> tuple[int, int, int]:
    """An item is right if there is no difference in it or above it."""
    given = _items(found)
    if not places:
        return len(given), len(given), len(given)
    spoilt = {keys[:depth] for keys in places for depth in range(len(keys) + 1)}
    right = sum(item not in spoilt and places.isdisjoint(item[:n] for n in range(len(item))) for item in given)
    return right, len(given), max(len(_items(wanted)), right)


def _items(located: list[tuple[Keys, Any]]) -> list[Keys]:
    """The place of each item of these lists. Any other value is one item, and null is none."""
    items: list[Keys] = []
    for keys, value in located:
        if isinstance(value, list):
            items += [(*keys, index) for index in range(len(value))]
        elif value is not None:
            items.append(keys)
    return items


def _example(gold: Any) -> Any:
    """The least that the gold asks for: each matcher's first choice, and nothing optional."""
    if type(gold) is Matcher:
        return _example(gold.choices[0]) if gold.choices else ""
    if isinstance(gold, dict):
        return {key: _example(item) for key, item in gold.items() if not is_optional(item)}
    return [_example(item) for item in gold if not is_optional(item)] if isinstance(gold, list) else gold


def _overlaps(path: Path, keys: Keys) -> bool:
    """Whether the place is the field, in it or above it."""
    return all(step is None or str(step) == str(key) for step, key in zip(path.steps, keys, strict=False))


class _Totals:
    """A case's counts, by field."""

    def __init__(self, counts: Iterable[Count]) -> None:
        self.outputs: dict[str, int] = defaultdict(int)
        self.wrong: dict[str, int] = defaultdict(int)
        self.hits: dict[str, Hits] = {}
        self.named: set[str] = set()
        for count in counts:
            kind, *names = count.key
            if kind == "field":
                self._add_named(count.times, *names)
                continue
            sums = self.outputs if kind == "compared" else self.wrong
            for name in names:
                if name not in self.named and (name in self.outputs or len(self.outputs) < MOST_FIELDS):
                    sums[name] += count.times

    def _add_named(self, times: int, name: str, is_right: str, *hits: str) -> None:
        # These keys sort after "compared" and before "wrong", and replace what those count under the same name.
        if name not in self.named:
            self.named.add(name)
            self.outputs[name] = 0
        self.outputs[name] += times
        self.wrong[name] += 0 if is_right else times
        if hits:
            self.hits.setdefault(name, Hits()).add(*(int(number) * times for number in hits))

    def right(self, name: str) -> int:
        return self.outputs[name] - self.wrong[name]

    def accuracy(self, name: str) -> float:
        return self.right(name) / self.outputs[name]

    def figures(self) -> Iterator[Figure]:
        """The named fields first, and the worst first. A list of scalars that is named needs no second row."""
        names = (name for name in self.outputs if name in self.named or name.removesuffix(".*") not in self.named)
        for name in sorted(names, key=lambda name: (name not in self.named, self.accuracy(name), name)):
            yield Figure("accuracy", self.right(name), self.outputs[name], _TABLE, name)
            if name in self.hits:
                yield from self.hits[name].figures(_TABLE, name)


def conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    totals = _Totals(counts)
    findings = [each for name, field in options.fields.items() for each in _short(name.path.label, field, totals)]
    if not totals.outputs:
        return None
    accuracy = dict.fromkeys(sorted(totals.outputs), 1.0)
    for name in totals.wrong.keys() & accuracy.keys():
        accuracy[name] = round(totals.accuracy(name), 4)
    details = {"accuracy": accuracy}
    if totals.hits:
        details |= Hits.details(totals.hits)
    return Outcome(findings, details=details, figures=list(totals.figures()) if totals.named else ())


def _short(name: str, field: GoldField, totals: _Totals) -> Iterator[Finding]:
    if field.is_rated and name not in totals.named:
        raise GateError(f"no gold answer and no output has {name}, so it has no rate", "correct its path in fields")
    if field.min_accuracy is not None and (accuracy := totals.accuracy(name)) < field.min_accuracy:
        counted = f"right in {totals.right(name):,} of {plural(totals.outputs[name], 'output')}"
        yield shortfall("accuracy", name, accuracy, field.min_accuracy, counted, name, "fields")
    if field.min_f1 is not None and (hits := totals.hits[name]).f1 < field.min_f1:
        counted = f"{hits.right:,} right, {hits.given - hits.right:,} invented, {hits.expected - hits.right:,} missed"
        yield shortfall("F1", name, hits.f1, field.min_f1, counted, name, "fields")
