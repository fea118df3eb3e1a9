"""The case's `abstain` key as a rule over the whole case."""

from collections.abc import Iterable

from aiqg_plus.base.findings import Count, Finding, Outcome
from aiqg_plus.base.settings import Abstain, Policy
from aiqg_plus.check_api.declare import Declaration
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule

_ABSTAINED = Outcome(counts=[("abstained",)])
_ANSWERED = Outcome(counts=[("answered",)])


def abstain_rule(options: Abstain) -> Rule:
    declaration = Declaration(_count, conclude=_conclude, whole_case=True)
    # Unreadable outputs are the other checks' business, so they spoil no rate here.
    return Rule("abstain", "abstain", (), Policy(min_pass_rate=0), declaration, options, _count)


def _count(record: Record) -> Outcome:
    return _ABSTAINED if record.abstains else _ANSWERED


def _conclude(counts: Iterable[Count], options: Abstain) -> Outcome:
    by_kind = {count.key[0]: count for count in counts}
    total = sum(count.times for count in by_kind.values())
    abstained = by_kind.get("abstained", Count((), 0, ""))
    details = {"abstained": abstained.times, "outputs": total}
    if not total or abstained.times / total <= options.max_rate:
        return Outcome(details=details)
    message = (
        f"{abstained.times:,} of {total:,} outputs abstain ({abstained.times / total:.1%}), "
        f"at most {options.max_rate * 100:g}% may; the first is {abstained.first_id}"
    )
    return Outcome([Finding("too_many", message, option="max_rate", measure=abstained.times / total)], details=details)
