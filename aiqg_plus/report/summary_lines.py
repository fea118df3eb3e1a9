"""The sentences that all reports share. They hold recorded text as it is: each report escapes it in its own way."""

import os
import shlex

from aiqg_plus.base.findings import Finding, Place, percent, plural
from aiqg_plus.results.format import CaseInfo, RuleInfo
from aiqg_plus.results.stats import mcnemar, wilson
from aiqg_plus.results.verdict import CaseVerdict, Mention, Rate, RunVerdict

VERDICTS = ("PASSED", "FAILED", "ERROR")
"""By exit code."""
EFFECT_LABELS = {"error": "ERROR", "blocks": "FAIL", "warns": "WARN", "allowed": "ALLOWED"}


def rate_with_interval(rate: Rate) -> str:
    low, high = wilson(rate.passed, rate.judged)
    return f"{percent(rate.share)} (95% interval {low * 100:.1f}-{high * 100:.1f}%)"


def totals_line(run: RunVerdict) -> str:
    totals = run.totals
    line = f"{plural(len(run.cases), 'case')}, {plural(totals.outputs, 'output')}: {totals.passed:,} passed"
    line += f", {totals.failed:,} failed" if totals.failed else ""
    line += f", {totals.errors:,} could not be judged" if totals.errors else ""
    if totals.failed:
        line += f"; pass rate {percent(totals.passed / (totals.passed + totals.failed))}"
    for status, words in (("fail", "failing"), ("error", "with errors")):
        count = sum(case.status == status for case in run.cases)
        goes_without_saying = status == "fail" and len(run.cases) == 1 and totals.failed
        line += f"; {plural(count, 'case')} {words}" if count and not goes_without_saying else ""
    return line


def baseline_line(run: RunVerdict) -> str:
    """What got worse, what got better, and how sure that is."""
    change, totals = run.change, run.totals
    findings = f"findings: {change.new:,} new, {change.fixed:,} fixed, {change.known:,} known"
    if not change.pairs:
        only_accepted = all(case.info.only_accepted for case in run.cases)
        return findings if only_accepted else f"no output pairs with the baseline; {findings}"
    sure = how_sure(change.worse, change.better)
    now = Rate(totals.passed + totals.failed, totals.failed)
    return (
        f"{plural(change.worse, 'output')} got worse and {change.better:,} better ({sure}); "
        f"pass rate {rate_with_interval(now)}, was {rate_with_interval(change.rate_before)}; {findings}"
    )


def how_sure(worse: int, better: int) -> str:
    if worse == better:
        return "no net change"
    p_value = mcnemar(max(worse, better), min(worse, better))
    direction = "worse" if worse > better else "better"
    return f"{f'likely {direction}' if p_value <= 0.05 else 'could be chance'}, p = {p_value:.2g}"


def mention_lines(case: CaseVerdict, most: int, check: str | None = None) -> list[tuple[str, str]]:
    """A label and a line for each of the first fixed and accepted findings of the case, or of one check."""
    changes = [each.change for each in case.checks if check in (None, each.rule.name)]
    lines = []
    for label, mentions, count in (
        ("FIXED", case.fixed, sum(change.fixed for change in changes)),
        ("ACCEPTED", case.accepted, sum(change.accepted for change in changes)),
    ):
        shown = [mention_line(mention) for mention in mentions if check in (None, mention.check)][:most]
        more = [f"{count - len(shown):,} more; --all lists them"] if count > len(shown) else []
        lines += [(label, line) for line in shown + more]
    return lines


def mention_line(mention: Mention) -> str:
    where = "" if mention.id is None else f"{mention.id}  "
    what = "/".join(filter(None, (mention.check, mention.code)))
    return f"{where}{what}: {mention.message}" + (f" (reason: {mention.reason})" if mention.reason else "")


def rule_of(case: CaseInfo, check: str) -> RuleInfo | None:
    return next((rule for rule in case.rules if rule.name == check), None)


def rule_place(case: CaseInfo, check: str, finding: Finding) -> Place | None:
    """The line of the case file that asked for a finding."""
    rule = rule_of(case, check)
    return (rule.places.get(finding.option) or rule.places.get("")) if rule else None


def rerun_command(case: CaseInfo, output_id: str | None, check: str, selection: list[str]) -> str:
    """The command that runs just this again."""
    folder, name = os.path.split(case.file)
    target = ((folder or ".") if name == "case.yml" else case.file).replace(os.sep, "/")
    words = ["gate", "run", f"./{target}" if target.startswith("-") else target]
    for flag, value in zip(selection[::2], selection[1::2], strict=True):
        words += [flag, value] if flag == "--outputs" else []
    words += ["--id", output_id] if output_id is not None else []
    words += ["--check", check] if rule_of(case, check) else []
    return shlex.join(words)
