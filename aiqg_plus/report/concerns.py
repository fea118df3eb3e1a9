"""What a reviewer must look at first, for the reports that have room for only some of a run."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.results.format import SEVERITY, UNREADABLE
from aiqg_plus.results.verdict import CaseVerdict, CheckVerdict, Group, RunVerdict

T = TypeVar("T")


class Concern(Struct, frozen=True):
    """A check that did not pass. It has no groups where known findings alone bring it under its rate."""

    case: CaseVerdict
    check: CheckVerdict
    groups: list[Group]


def concerns(run: RunVerdict) -> list[Concern]:
    """The gravest first, and among equals the cases take turns."""
    found = in_turns([_of_case(case) for case in run.cases if case.status != "pass"])
    return sorted(found, key=lambda concern: -SEVERITY[concern.check.status])


def gravest_cases(run: RunVerdict) -> list[CaseVerdict]:
    return sorted(run.cases, key=lambda case: (-SEVERITY[case.status], case.totals.passed == case.totals.outputs))


def in_turns(lists: list[list[T]]) -> list[T]:
    """The first of each list, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*lists)) if item is not None]


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _of_case(case: CaseVerdict) -> list[Concern]:
    found = [Concern(case, check, list(_groups(case, check))) for check in case.checks if check.status != "pass"]
    # An unreadable output fails every check, and is worth saying once.
    if any(concern.check.rule.name in UNREADABLE for concern in found):
        return [concern for concern in found if concern.groups]
    return found


def _groups(case: CaseVerdict, check: CheckVerdict) -> Iterator[Group]:
    """With `per`, only the findings in the values that fall short."""
    for group in (group for group in case.groups if group.check == check.rule.name):
        parts = [part for value in check.short if (part := group.parts.get((check.rule.per or "", value)))]
        count = sum(part.count for part in parts)
        if not (check.short and group.parts) or group.status == "error" or count == group.count:
            yield group
        elif count:
            examples = [part.first for part in parts if part.first][: len(group.examples)]
            yield replace(group, count=count, examples=examples or group.examples)
