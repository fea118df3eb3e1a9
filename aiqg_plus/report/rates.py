"""Pass rates across the cases of a run: by check, and by field."""

from msgspec import Struct

from aiqg_plus.checks._shared.rules import traits_of
from aiqg_plus.results.format import SEVERITY, UNREADABLE, RuleInfo, Status, worst
from aiqg_plus.results.verdict import CheckVerdict, Rate, RunVerdict


class CheckRate(Struct):
    name: str
    status: Status
    rate: Rate


class FieldRate(Struct, frozen=True):
    field: str
    case: str
    check: str
    share: float


def check_rates(run: RunVerdict) -> list[CheckRate]:
    """Checks of one name are taken together. The gravest first."""
    rates: dict[str, CheckRate] = {}
    for case in run.cases:
        for check in case.checks:
            total = rates.setdefault(check.rule.name, CheckRate(check.rule.name, "pass", Rate()))
            total.status = worst((total.status, check.status))
            if has_rate(check, case.info.rules):
                total.rate.judged += check.rate.judged
                total.rate.missed += check.rate.missed
    return sorted(rates.values(), key=lambda total: (-SEVERITY[total.status], not total.rate.judged, total.rate.share))


def has_rate(check: CheckVerdict, rules: list[RuleInfo]) -> bool:
    """A check over the whole case, or a fault in its setup, passes or fails no single output."""
    return not check.rule.whole_case and (check.rule in rules or check.rule.name in UNREADABLE)


def field_rates(run: RunVerdict) -> list[FieldRate]:
    """Among the outputs that could be read, the share with no finding in each field. The lowest first."""
    rates = []
    for case in run.cases:
        unreadable = sum(check.rate.missed for check in case.checks if check.rule.name in UNREADABLE)
        for check in case.checks:
            read = check.rate.judged - unreadable
            shares = {name: max(0.0, 1 - count / read) for name, count in check.fields.items() if read > 0}
            if "accuracy" in traits_of(check.rule.kind).tables:
                shares |= (check.details or {}).get("accuracy", {})
            rates += [FieldRate(name, case.name, check.rule.name, s) for name, s in shares.items() if name != "$"]
    return sorted(rates, key=lambda rate: rate.share)
