from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from typing import Annotated, Any

from msgspec import Meta

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Count, CountKey, Finding, Outcome, plural
from aiqg_plus.base.keys import Share, doc
from aiqg_plus.check_api.declare import check
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.jsondiff import canonical

_ABSENT = ""
_SHOWN = 60
_MOST_FINDINGS = 1000


def _conclude(counts: Iterable[Count], options: Any) -> Outcome:
    findings: list[Finding] = []
    groups = compared = unstable = unlisted = 0
    for group, of_group in groupby(counts, key=lambda count: count.key[0]):
        fields = [_Field(path, values) for path, values in groupby(of_group, key=lambda count: count.key[1])]
        found = [finding for field in fields if (finding := field.finding(group, options.min_agreement))]
        has_runs = any(field.outputs > 1 for field in fields)
        compared += has_runs
        groups += has_runs or bool(found)
        unstable += bool(found)
        if len(findings) < _MOST_FINDINGS:
            findings += found
        else:
            unlisted += bool(found)
    if not compared:
        remedy = "record each input at least twice; in a log, columns.group says which rows are runs of one input"
        raise GateError("stability has no two outputs to compare", remedy)
    if unlisted:
        message = f"{plural(unlisted, 'more group')} are unstable"
        findings.append(Finding("unstable", message, f"{unlisted} more", "fields", measure=unlisted))
    # Rounded down, so that it never reaches a `min_pass_rate` that the groups do not.
    return Outcome(findings, score=(groups - unstable) * 10_000 // groups / 10_000 if groups > 1 else None)


class _Field:
    """The values that one field took in one group."""

    def __init__(self, path: str, values: Iterable[Count]) -> None:
        self.path = path
        self.outputs = self.distinct = 0
        self.absent: Count | None = None
        self.commonest: list[Count] = []
        for _, spellings in groupby(values, key=lambda count: count.key[2]):
            # Masking can show one value in several ways.
            count = reduce(lambda one, other: Count(one.key, one.times + other.times, one.first_id), spellings)
            self.outputs += count.times
            if count.key[2] == _ABSENT:
                self.absent = count
            else:
                self.distinct += 1
                self.commonest = sorted([*self.commonest, count], key=lambda value: -value.times)[:3]

    def finding(self, group: str, min_agreement: float) -> Finding | None:
        among = f" in the group {group}" if group else ""
        # Naming the group keeps a newly unstable one from passing as a known one.
        where = f"{self.path} [{group}]" if group else self.path
        if self.absent:
            share = f"{self.absent.times:,} of {plural(self.outputs, 'output')}"
            return Finding(
                "missing",
                f"{self.path} is missing in {share}{among}, first in {self.absent.first_id}",
                where,
                "fields",
                measure=self.absent.times / self.outputs,
                outputs=[self.absent.first_id],
            )
        agreeing = self.commonest[0].times
        if agreeing / self.outputs >= min_agreement:
            return None
        values = "; ".join(f"{value.key[-1]} in {value.times:,} (first {value.first_id})" for value in self.commonest)
        more = f"; and {self.distinct - 3:,} more" if self.distinct > 3 else ""
        agreement = f"{agreeing:,} of {self.outputs:,} outputs agree, required {min_agreement * 100:g}%"
        message = f"{self.path} varies{among}: {values}{more}. {agreement}"
        firsts = [value.first_id for value in self.commonest]
        return Finding("unstable", message, where, "fields", measure=1 - agreeing / self.outputs, outputs=firsts)


@check(conclude=_conclude, whole_case=True, by_group=True, lists_grow=True)
def stability(
    record: Record,
    *,
    fields: Annotated[list[FieldPath], Meta(min_length=1), doc("The paths that must not vary between runs.")],
    min_agreement: Annotated[Share, doc("The share of a group's outputs that must agree.")] = 1.0,
) -> Outcome:
    """Repeated runs of one input agree on each field."""
    group = record.group
    if (not group or record.row.group is None) and (column := record.setup.columns.group):
        raise GateError(f'the row has no group in "{column}"', "fill in the column, or remove the row")
    counts: list[CountKey] = []
    for field in fields:
        if type(text := record.plain(field)) is str:
            counts.append((group, field.text, *_identity(text, record)))
        elif matches := record.select(field):
            value = matches[0][1] if field.path.is_singular else [value for _, value in matches]
            is_absent = value is MISSING or (type(value) is list and MISSING in value)
            counts.append((group, field.text, _ABSENT) if is_absent else (group, field.text, *_identity(value, record)))
    return Outcome(counts=counts)


def _identity(value: Any, record: Record) -> tuple[str, str]:
    """What tells a value from others, and how it is shown."""
    spelling = canonical(value)
    if len(spelling) <= _SHOWN and not record.setup.secret_finders:
        return spelling, spelling
    from hashlib import blake2b

    digest = blake2b(spelling.encode(errors="surrogatepass"), digest_size=12).hexdigest()
    shown = record.mask().text(spelling)
    return digest, shown if len(shown) <= _SHOWN else shown[:_SHOWN] + "…"
