"""From a case's counts to its verdict: pass rates, known findings and significance."""

from aiqg_plus.base.findings import Figure, Finding, percent, plural
from aiqg_plus.base.paths import lineage
from aiqg_plus.base.settings import Policy
from aiqg_plus.results.figures import tables_in_details
from aiqg_plus.results.format import UNREADABLE, CaseInfo, CheckResult, RuleInfo, Status, path_in, worst
from aiqg_plus.results.stats import fisher, mcnemar, pairs_needed
from aiqg_plus.results.tally import CaseTally, Slice, count_pairs
from aiqg_plus.results.verdict import CaseVerdict, Change, CheckVerdict, Effect, Example, Group, Rate

_EFFECTS: dict[str, Effect] = {"fail": "blocks", "error": "blocks", "warn": "warns", "pass": "allowed"}
_OF_WHOLE_ROWS = (*UNREADABLE, "row")
_SKIPPED = "outputs skipped by when"
_GRAVITY = ("error", "blocks", "warns", "allowed")


def decide(tally: CaseTally, info: CaseInfo, baseline: bool) -> CaseVerdict:
    named = {rule.name for rule in info.rules}
    rules = [_judge(tally, rule, baseline and not info.only_accepted) for rule in info.rules]
    others = [_judge_other(tally, name, rules) for name in list(tally.checks) if name not in named]
    checks = others + rules
    statuses = {check.rule.name: check.status for check in checks}
    for group in tally.groups.values():
        group.effect = "error" if group.status == "error" else _EFFECTS[statuses[group.check]]
        if group.rated and not _is_under_its_rate(group, tally):
            group.effect = "allowed"
    groups = sorted(tally.groups.values(), key=lambda g: (_GRAVITY.index(g.effect), g.check != "setup"))
    change = Change()
    if baseline:
        count_pairs(tally.transitions, [rule.name for rule in info.rules if can_block(rule)], change, with_rated=True)
    for counts in tally.checks.values():
        change.new += counts.change.new
        change.known += counts.change.known
        change.fixed += counts.change.fixed
        change.accepted += counts.change.accepted
    for kind in dict.fromkeys(check.rule.kind for check in rules if check.score is not None):
        scores = [check.score for check in rules if check.rule.kind == kind and check.score is not None]
        tally.totals.scores[kind] = round(sum(scores) / len(scores), 4)
    return CaseVerdict(
        info, worst(statuses.values()), tally.totals, checks, groups, change, tally.fixed, tally.accepted
    )


def required_rate(rule: RuleInfo | Policy) -> float:
    return 1.0 if rule.min_pass_rate is None else rule.min_pass_rate


def falls_short(rule: RuleInfo | Policy, rate: Rate) -> bool:
    """Whether so many misses fail the check, before any baseline."""
    return rate.missed > 0 and rate.share < required_rate(rule)


def can_block(rule: RuleInfo | Policy) -> bool:
    """Whether failing the check fails the run."""
    return rule.severity == "error"


def _is_under_its_rate(group: Group, tally: CaseTally) -> bool:
    """Whether the group's field, or one that contains it, misses its minimum in the case or for a `per` value."""
    conclusion = tally.checks[group.check].conclusion
    short = {finding.path for finding in conclusion.findings if not finding.known} if conclusion else set()
    fields = ("", "$", *lineage(group.field))
    return bool(short) and any(path_in(part, field) in short for part in (None, *tally.sizes) for field in fields)


def _rate(tally: CaseTally, name: str, part: Slice) -> Rate:
    rate = Rate(tally.sizes[part])
    for check in {name, *_OF_WHOLE_ROWS} & tally.checks.keys():
        counts = tally.checks[check]
        rate.judged -= counts.errors[part]
        if part in counts.rates:
            rate.missed += counts.rates[part].missed
            rate.newly_missed += counts.rates[part].newly_missed
        if left_out := counts.left_out.get(part):
            rate.judged -= left_out.judged
            rate.missed -= left_out.missed
            rate.newly_missed -= left_out.newly_missed
    return rate


def _judge(tally: CaseTally, rule: RuleInfo, baseline: bool) -> CheckVerdict:
    if tally.checks.keys().isdisjoint((rule.name, *_OF_WHOLE_ROWS)) and not (baseline or rule.per or rule.in_baseline):
        return CheckVerdict(rule, "pass", "", Rate(tally.totals.outputs))
    verdict = _measured(tally, rule)
    if baseline and rule.significance is not None and not rule.whole_case:
        status, reason = _by_test(tally, verdict)
    else:
        status, reason = _by_rate(verdict, excuse_known=True)
    conclusion = tally.checks[rule.name].conclusion if rule.name in tally.checks else None
    if verdict.errors:
        status, reason = "error", f"{plural(verdict.errors, 'output')} could not be judged"
    elif conclusion and _overrules(conclusion, rule, status):
        status, reason = conclusion.status, next(f.message for f in conclusion.findings if not f.known)
    verdict.status = "warn" if status == "fail" and not can_block(rule) else status
    verdict.reason = reason
    # Outputs with only rated findings have had no say in that, but no report should show them as passing.
    for part, count in tally.checks[rule.name].only_rated.items() if rule.name in tally.checks else ():
        if part is None or part[0] == rule.per:
            (verdict.per[part[1]] if part else verdict.rate).missed += count
    return verdict


def _measured(tally: CaseTally, rule: RuleInfo) -> CheckVerdict:
    """A check's figures, with no status yet."""
    verdict = CheckVerdict(rule, "pass", "", _rate(tally, rule.name, None))
    if counts := tally.checks.get(rule.name):
        verdict.errors = counts.errors[None]
        verdict.score = counts.score_sum / counts.scored if counts.scored else None
        verdict.fields = counts.fields
        verdict.change = counts.change
        verdict.figures, verdict.tables = counts.figures.single_and_tables()
        if counts.conclusion:
            verdict.details = counts.conclusion.details
            has_tables = any(figure.table for figure in counts.conclusion.figures)
            verdict.tables += tables_in_details(verdict.details or {}, has_tables)
        if left_out := counts.left_out.get(None):
            verdict.figures[_SKIPPED] = Figure(_SKIPPED, left_out.judged)
    if rule.per:
        parts = sorted(part for part in tally.sizes if part and part[0] == rule.per)
        verdict.per = {part[1]: rate for part in parts if (rate := _rate(tally, rule.name, part)).judged}
    if rule.in_baseline:
        count_pairs(tally.transitions, [rule.name], verdict.change)
    return verdict


def _overrules(conclusion: CheckResult, rule: RuleInfo, status: Status) -> bool:
    """Whether what a check found in the whole case replaces the status that its single outputs gave it."""
    if conclusion.status == "pass" or all(finding.known for finding in conclusion.findings):
        return False
    # A score over a whole case is the share of its groups that hold.
    required = required_rate(rule)
    is_within_rate = required < 1 and conclusion.score is not None and conclusion.score >= required
    return conclusion.status == "error" or (status == "pass" and not is_within_rate)


def _by_rate(verdict: CheckVerdict, excuse_known: bool) -> tuple[Status, str]:
    """Fails when a rate is short and, with a baseline, some finding in it is new. Fills in `verdict.short`."""
    if not verdict.rate.missed:
        return "pass", ""
    rule = verdict.rule
    rates = verdict.per or {"": verdict.rate}
    short = sorted((value for value in rates if falls_short(rule, rates[value])), key=lambda value: rates[value].share)
    blocking = [value for value in short if rates[value].newly_missed or not excuse_known]
    verdict.short = blocking if verdict.per else []
    rate = rates[blocking[0]] if blocking else verdict.rate
    where = f" where {rule.per} is {blocking[0]}" if verdict.short else ""
    reason = f"{_misses(rate, bool(blocking) and excuse_known)}{where}; pass rate {percent(rate.share)}"
    reason += f", required {required_rate(rule) * 100:g}%" if required_rate(rule) else ""
    if len(blocking) > 1:
        reason += f" (and {plural(len(blocking) - 1, 'more value')} short of it)"
    return ("fail", reason) if blocking else ("pass", reason + ("; none is new" if short else ""))


def _misses(rate: Rate, new_ones_block: bool) -> str:
    known = rate.missed - rate.newly_missed
    count = f"{rate.newly_missed:,} new and {known:,} known" if new_ones_block and known else f"{rate.missed:,}"
    return f"{count} of {plural(rate.judged, 'output')}"


def _by_test(tally: CaseTally, verdict: CheckVerdict) -> tuple[Status, str]:
    rule, change = verdict.rule, verdict.change
    assert rule.significance is not None
    needed = pairs_needed(rule.significance)
    if change.pairs < needed:
        problem = (
            f"significance {rule.significance:g} needs at least {needed} outputs that the baseline has too, "
            f"and there are {change.pairs}"
        )
        finding = Finding("too_few_pairs", problem, option="significance", help="record more, or renew the baseline")
        finding.at = rule.places.get("significance")
        key = (rule.name, finding.code, "", "error")
        tally.groups[key] = Group(rule.name, finding.code, "", "error", 1, [Example(None, finding)])
        return "error", problem
    p_value = mcnemar(change.worse, change.better)
    reason = f"{change.worse:,} worse and {change.better:,} better of {plural(change.pairs, 'pair')}; "
    if p_value <= rule.significance:
        return "fail", reason + f"worse than the baseline (p = {p_value:.2g}, level {rule.significance:g})"
    if shortfall := _unpaired_shortfall(tally, verdict, rule.significance):
        return "fail", shortfall
    if rule.min_pass_rate is not None and (floor := _by_rate(verdict, excuse_known=False))[0] == "fail":
        return floor
    return "pass", reason + f"not shown to be worse (p = {p_value:.2g}, level {rule.significance:g})"


def _unpaired_shortfall(tally: CaseTally, verdict: CheckVerdict, level: float) -> str:
    """Outputs that have no earlier verdict of the check are compared with the baseline's rate."""
    # At the full level, these tests and McNemar's together would block an unchanged system nearly twice as often.
    level /= 5
    name, change = verdict.rule.name, verdict.change
    missed = sum(tally.checks[check].unpaired_misses for check in {name, *UNREADABLE} & tally.checks.keys())
    added = Rate(verdict.rate.judged - change.pairs, min(missed, verdict.rate.judged - change.pairs))
    for rate, before, how in (
        (added, change.rate_before, "lacks"),
        (*tally.once_unreadable(name), "could not read"),
    ):
        p_value = fisher(rate.missed, rate.judged, before.missed, before.judged) if rate.missed else 1
        said = f"{rate.missed:,} of {plural(rate.judged, 'output')} that the baseline {how}"
        if rate.missed and not before.judged:
            return said
        if p_value <= level:
            rates = f"pass rate {percent(rate.share)}, worse than its {percent(before.share)}"
            return f"{said}; {rates} (p = {p_value:.2g}, level {level:g})"
    return ""


def _judge_other(tally: CaseTally, name: str, rules: list[CheckVerdict]) -> CheckVerdict:
    """What is listed as a check without being one of the case's rules."""
    counts = tally.checks[name]
    if name in UNREADABLE:
        rate = Rate(tally.totals.outputs, counts.rates[None].missed, counts.rates[None].newly_missed)
        # These block through the rates of the rules, if at all; `abstain` has no such rate.
        spoilt = [rule.status for rule in rules if rule.status != "error" and rule.rule.kind != "abstain"] or ["fail"]
        status = worst(spoilt) if rate.newly_missed else "pass"
        reason = f"{_misses(rate, status != 'pass')} cannot be read" if rate.missed else ""
        return CheckVerdict(RuleInfo(name, name), status, reason, rate, change=counts.change)
    is_warning = any(group.check == name and group.status == "warn" for group in tally.groups.values())
    return _judge(tally, RuleInfo(name, name, "warn" if is_warning else "error"), baseline=False)
