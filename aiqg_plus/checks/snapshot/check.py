from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import UNSET

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING, CountKey, Finding, Outcome
from aiqg_plus.base.keys import doc
from aiqg_plus.base.paths import Path
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.setup import STEM, Setup
from aiqg_plus.check_api.traits import Approval
from aiqg_plus.checks._shared.jsondiff import AnyOrder, Comparison, Difference
from aiqg_plus.checks._shared.matchers import Matcher, as_gold
from aiqg_plus.checks._shared.tolerance import Tolerance
from aiqg_plus.checks.snapshot.fields import Fields, conclude, field_counts, is_rated, validate_fields, wrong_fields
from aiqg_plus.checks.snapshot.findings import finding
from aiqg_plus.checks.snapshot.gold import Gold, Ignored, SnapshotFile, updated

_NOTHING = Ignored()


def _validate(setup: Setup, options: Any) -> None:
    setup.structured = True
    file: SnapshotFile | None = options.file
    ignored = (options.ignore or _NOTHING).keys
    validate_fields(options.fields, ignored)
    if file is None and options.expected is UNSET and not setup.columns.expected:
        raise GateError("snapshot has nothing to compare with", "give it a file or expected, or set columns.expected")
    try:
        if file is None:
            if options.expected is not UNSET:
                _refuse_any(Gold(options.expected, ignored))
        elif STEM in file.name:
            setup.partners.append(file.name)
        elif not setup.approving:
            file.shared = file.read(file.name, setup, ignored)
            _refuse_any(file.shared)
    except GateError as error:
        error.keys = ("file",) if file else ("expected", *error.keys)
        if error.code == "no_file":
            error.remedy = "approve the current outputs with `gate snapshot --update`, or correct the name"
        raise


def _refuse_any(gold: Gold) -> None:
    if type(gold.value) is Matcher and "$any" in gold.value:
        raise GateError("every output matches $any, so nothing would be checked", "use it for single fields")


def _approval(options: Any) -> Approval | None:
    file = options.file
    return Approval(file.name_for, partial(_changes, options), partial(_stored, options)) if file else None


def _row_approval(options: Any) -> Approval | None:
    is_in_row = options.file is None and options.expected is UNSET
    return Approval(None, partial(_changes, options), partial(_stored, options)) if is_in_row else None


def _changes(options: Any, approved: Any, record: Record) -> list[Finding]:
    gold, actual, comparison = _against(options, approved, record)
    return [finding(each, gold, record, is_old=True) for each in comparison.differences(gold.value, actual)]


def _stored(options: Any, approved: Any, record: Record) -> Any:
    if approved is MISSING:
        return as_gold(record.data)
    gold, actual, comparison = _against(options, approved, record)
    return updated(gold.value, actual, comparison)


def _against(options: Any, approved: Any, record: Record) -> tuple[Gold, Any, Comparison]:
    ignore = options.ignore or _NOTHING
    gold = Gold(approved, ignore.keys) if options.file else Gold.of_cell(approved, record, ignore.keys)
    # A file holds JSON, so an output that is not JSON cannot be approved even where the file has a text.
    actual = record.data if options.file else gold.counterpart(record)
    leniency = (options.unordered, options.tolerance, options.compare, options.null_is_absent, options.fields)
    return gold, actual, _comparison(record, (gold.value, actual), ignore, *leniency)


def _unreadable(record: Record, options: Any) -> list[CountKey]:
    """An output that cannot be read has every field wrong."""
    gold = _gold(record, options.file, options.expected, options.ignore or _NOTHING)
    return _counts(gold, MISSING, [((), gold.value, MISSING)], options.fields, options.null_is_absent)


@check(
    validate=_validate,
    conclude=conclude,
    unreadable=_unreadable,
    approval=_approval,
    row_approval=_row_approval,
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
    expected: Annotated[Any, doc("The right output, inline. Default: `columns.expected`.")] = UNSET,
    ignore: Annotated[Ignored | None, doc("Paths to ignore. A bare key is ignored at any depth.")] = None,
    unordered: Annotated[tuple[FieldPath, ...], doc("Lists to compare in any order.")] = (),
    tolerance: Annotated[Tolerance | None, doc("How far numbers may differ: `0.01`, or `1%` of the gold.")] = None,
    compare: Annotated[Literal["json", "values"], doc("`values` accepts other spellings of each value.")] = "json",
    null_is_absent: Annotated[bool, doc("Treat a null key as a missing one.")] = False,
    fields: Annotated[Fields, doc("Comparison rules and minimum rates for each path.")] = {},  # noqa: B006
) -> Outcome:
    """The output equals an approved one."""
    gold = (file and file.shared) or _gold(record, file, expected, ignore or _NOTHING)
    actual = gold.counterpart(record)
    if gold.is_spelled_like(actual):
        return Outcome(counts=_counts(gold, actual, [], fields, null_is_absent)) if fields else gold.matched
    sides = (gold.value, actual)
    comparison = _comparison(record, sides, ignore or _NOTHING, unordered, tolerance, compare, null_is_absent, fields)
    differences = list(comparison.differences(*sides))
    findings = [finding(each, gold, record, _is_whole_item(each, comparison)) for each in differences]
    if fields:
        for found, (keys, _, _) in zip(findings, differences, strict=True):
            found.rated = is_rated(fields, keys)
    return Outcome(findings, counts=_counts(gold, actual, differences, fields, null_is_absent))


def _gold(record: Record, file: SnapshotFile | None, expected: Any, ignore: Ignored) -> Gold:
    if file:
        return file.shared or file.read(file.name_for(record), record.setup, ignore.keys)
    return Gold.of_cell(record.expected, record, ignore.keys) if expected is UNSET else Gold(expected, ignore.keys)


def _comparison(
    record: Record,
    sides: tuple[Any, Any],
    ignore: Ignored,
    unordered: Iterable[FieldPath],
    tolerance: Tolerance | None,
    compare: str,
    null_is_absent: bool,
    fields: Fields,
) -> Comparison:
    tolerances: dict[Keys, Tolerance] = {(): tolerance} if tolerance else {}
    orders = dict.fromkeys(_places([field.path for field in unordered], sides), AnyOrder())
    for name, field in fields.items():
        if field.tolerance:
            tolerances |= dict.fromkeys(_places([name.path], sides), field.tolerance)
        if field.is_set:
            orders |= dict.fromkeys(_places([name.path], sides), field.order)
    locale = record.setup.locale if compare == "values" else None
    ignored = _places(ignore.paths, sides)
    return Comparison(locale, tolerances, ignore.keys, ignored, orders, null_is_absent=null_is_absent)


def _places(paths: list[Path], sides: tuple[Any, Any]) -> set[Keys]:
    return {keys for path in paths for side in sides for keys, _ in path.locate(side)}


def _is_whole_item(difference: Difference, comparison: Comparison) -> bool:
    """Whether it is an item that a set has too many, or lacks."""
    keys, wanted, found = difference
    order = comparison.unordered.get(keys[:-1]) if keys and type(keys[-1]) is int else None
    return order is not None and order.is_set and (wanted is MISSING or found is MISSING)


def _counts(gold: Gold, actual: Any, differences: list[Difference], fields: Fields, null: bool) -> list[CountKey]:
    (compared,) = gold.matched.counts
    counts = [compared, wrong_fields(compared, differences)] if differences else [compared]
    return [*counts, *field_counts(fields, gold.value, actual, differences, null)] if fields else counts
