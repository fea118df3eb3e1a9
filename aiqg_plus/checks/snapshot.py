from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property, partial
from itertools import accumulate
from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec
from msgspec import UNSET, Meta

from aiqg_plus.base.errors import GateError, Keys, UnreadableOutput
from aiqg_plus.base.files import stem
from aiqg_plus.base.findings import MISSING, Count, Finding, Outcome, Quote, show
from aiqg_plus.base.keys import doc
from aiqg_plus.base.paths import generalise, label
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath, OptionType, as_text
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.check_api.traits import Approval
from aiqg_plus.checks._shared.jsondiff import AnyOrder, Comparison, Difference
from aiqg_plus.checks._shared.tolerance import Tolerance
from aiqg_plus.readers.columns import as_path
from aiqg_plus.readers.json.parse import parse_json

_MOST_FIELDS = 200


class Gold:
    """A right answer, less the keys that are ignored."""

    def __init__(self, value: Any, ignored_keys: frozenset[str], file: str = "", line: int = 0) -> None:
        self.value = value
        self.file = file
        self.line = line
        self.ignored_keys = ignored_keys
        self.spelling = self.spelled(value)

    def spelled(self, value: Any) -> bytes | None:
        """Equal bytes settle the usual case without a walk; unequal ones prove nothing."""
        if type(value) is dict and self.ignored_keys:
            value = value.copy()
            for key in self.ignored_keys:
                value.pop(key, None)
        try:
            return _encode(value)
        except (ValueError, OverflowError):
            return None

    @cached_property
    def matched(self) -> Outcome:
        return Outcome(counts=[("compared", *sorted(set(self._fields(self.value, "")))[:_MOST_FIELDS])])

    def _fields(self, value: Any, prefix: str) -> Iterator[str]:
        if type(value) is dict and value:
            for key in value.keys() - self.ignored_keys:
                yield from self._fields(value[key], prefix + ("*." if key.isdigit() else key + "."))
        elif type(value) is list and value:
            for item in value:
                yield from self._fields(item, prefix + "*.")
        else:
            yield prefix[:-1] or "$"


_encode = msgspec.json.Encoder(order="deterministic").encode


class SnapshotFile(OptionType):
    def __init__(self, name: str) -> None:
        self.name = name
        self.shared: Gold | None = None

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls(as_text(value, "a file's name"))

    def name_for(self, record: Record) -> str:
        return self.name.replace(STEM, stem(record.row.file))

    def read(self, name: str, setup: Setup, ignored_keys: frozenset[str]) -> Gold:
        return Gold(setup.read_json(name), ignored_keys, setup.folder.join(name))


class Ignored(OptionType):
    schema: ClassVar[dict[str, Any]] = {"type": "array", "items": {"type": "string"}}

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.keys = frozenset(entries)
        self.paths = [
            path for key in sorted(self.keys) if any(sign in key for sign in ".[*") and (path := as_path(key))
        ]
        if "$" in self.keys:
            raise GateError("ignoring $ leaves nothing to compare", "ignore only the keys that vary")

    @classmethod
    def load(cls, value: Any, setup: Setup) -> Self:
        return cls([as_text(entry, "a key or a path") for entry in (value if isinstance(value, list) else [value])])


def _validate(setup: Setup, options: Any) -> None:
    setup.structured = True
    file: SnapshotFile | None = options.file
    if file is None:
        if options.expected is UNSET and not setup.columns.expected:
            raise GateError(
                "snapshot has nothing to compare with", "give it a file or expected, or set columns.expected"
            )
    elif STEM in file.name:
        setup.partners.append(file.name)
    elif setup.approving:
        setup.folder.resolve(file.name, must_exist=False)
    else:
        try:
            file.shared = file.read(file.name, setup, _ignored_keys(options.ignore))
        except GateError as error:
            error.keys = ("file",)
            if error.code == "no_file":
                error.remedy = "approve the current outputs with `gate snapshot --update`, or correct the name"
            raise


def _conclude(counts: Iterable[Count], options: Any) -> Outcome | None:
    times: dict[str, dict[str, int]] = {"compared": {}, "wrong": {}}
    for count in counts:
        by_field = times[count.key[0]]
        for field in count.key[1:]:
            if field in times["compared"] or len(by_field) < _MOST_FIELDS:
                by_field[field] = by_field.get(field, 0) + count.times
    accuracy = dict.fromkeys(sorted(times["compared"]), 1.0)
    for field in times["wrong"].keys() & accuracy.keys():
        accuracy[field] = round(1 - times["wrong"][field] / times["compared"][field], 4)
    return Outcome(details={"accuracy": accuracy}) if accuracy else None


def _approval(options: Any) -> Approval | None:
    return Approval(options.file.name_for, partial(_changes, options)) if options.file else None


def _changes(options: Any, approved: Any, record: Record) -> list[Finding]:
    gold = Gold(approved, _ignored_keys(options.ignore))
    found = _differences(record, gold, options.ignore, options.unordered, options.tolerance, options.compare)
    return [_finding(difference, gold, "it was", "it is new") for difference in found]


@check(
    validate=_validate,
    conclude=_conclude,
    approval=_approval,
    ignore_option="ignore",
    tables=("accuracy",),
    shows_diff=True,
)
def snapshot(
    record: Record,
    *,
    file: Annotated[
        SnapshotFile | None, doc("A JSON file with the right output; `{stem}` pairs one with each.")
    ] = None,
    expected: Annotated[Any, doc("The right output, inline. Without this or `file`: `columns.expected`.")] = UNSET,
    ignore: Annotated[Ignored | None, doc("Bare keys, ignored at any depth, or paths.")] = None,
    unordered: Annotated[tuple[FieldPath, ...], doc("Lists whose order does not count.")] = (),
    tolerance: Annotated[float, Meta(ge=0), doc("How far two numbers may differ, absolutely.")] = 0,
    compare: Annotated[Literal["json", "values"], doc("`values` accepts other spellings of each leaf.")] = "json",
) -> Outcome:
    """The output equals an approved one."""
    gold = (file and file.shared) or _gold(record, file, expected, _ignored_keys(ignore))
    differences = _differences(record, gold, ignore, unordered, tolerance, compare)
    if not differences:
        return gold.matched
    findings = [_finding(each, gold, "the snapshot has", "the snapshot has nothing there") for each in differences]
    (compared,) = gold.matched.counts
    at_fault = {generalise(finding.path) for finding in findings}
    above = {parent for place in at_fault for parent in _lineage(place)}
    wrong = [field for field in compared[1:] if field in above or not at_fault.isdisjoint(["$", *_lineage(field)])]
    return Outcome(findings, counts=[compared, ("wrong", *wrong)])


def _differences(
    record: Record, gold: Gold, ignore: Ignored | None, unordered: Iterable[FieldPath], tolerance: float, compare: str
) -> list[Difference]:
    actual = record.whole if type(gold.value) is str else record.data
    if gold.spelling is not None and gold.spelled(actual) == gold.spelling:
        return []
    sides = (gold.value, actual)
    ignored = _places(ignore.paths if ignore else [], sides)
    comparison = Comparison(
        record.setup.locale if compare == "values" else None,
        {(): Tolerance(Decimal(str(tolerance)))},
        gold.ignored_keys,
        ignored,
        dict.fromkeys(_places([field.path for field in unordered], sides), AnyOrder()),
    )
    return list(comparison.differences(*sides))


def _ignored_keys(ignore: Ignored | None) -> frozenset[str]:
    return ignore.keys if ignore else frozenset()


def _gold(record: Record, file: SnapshotFile | None, expected: Any, ignored_keys: frozenset[str]) -> Gold:
    if file:
        return file.read(file.name_for(record), record.setup, ignored_keys)
    if expected is not UNSET:
        return Gold(expected, ignored_keys)
    row, value = record.row, record.expected
    if isinstance(value, str):
        try:
            value = parse_json(value)
        except UnreadableOutput as error:
            if value.lstrip()[:1] in ("{", "["):
                problem = f"the expected answer is not JSON: {error.problem}"
                raise GateError(problem, "correct the row", row.file, row.line) from None
    return Gold(value, ignored_keys, row.file, row.line)


def _places(paths: list[Any], sides: tuple[Any, Any]) -> set[Keys]:
    return {keys for path in paths for side in sides for keys, _ in path.locate(side)}


def _lineage(place: str) -> Iterable[str]:
    """`a.b.c` as `a`, `a.b` and `a.b.c`."""
    return accumulate(place.split("."), "{}.{}".format)


def _finding(difference: Difference, gold: Gold, has: str, has_nothing: str) -> Finding:
    keys, wanted, found = difference
    where = label(keys)
    name = where if keys else "the output"
    output = None if found is MISSING else Quote.whole(found)
    expected = (
        None
        if wanted is MISSING
        else msgspec.structs.replace(Quote.whole(wanted, file=gold.file), line=gold.line, in_row=True)
    )
    if output is None:
        code, message = "missing", f"{name} is missing; {has} {show(wanted)}"
    elif expected is None:
        code, message = "unexpected", f"{name} is {show(found)}; {has_nothing}"
    else:
        code, message = "changed", f"{name} is {show(found)}; {has} {show(wanted)}"
    return Finding(code, message, where, output=output, expected=expected)
