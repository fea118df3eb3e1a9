"""What a reviewer must look at first, for the reports that have room for only some of a run."""

from itertools import chain, zip_longest
from typing import TypeVar

from msgspec import Struct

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
    found = [
        Concern(case, check, [group for group in case.groups if group.check == check.rule.name])
        for check in case.checks
        if check.status != "pass"
    ]
    # An unreadable output fails every check, and is worth saying once.
    if any(concern.check.rule.name in UNREADABLE for concern in found):
        return [concern for concern in found if concern.groups]
    return found
