"""How each check's verdicts agree with the user's own labels, and the threshold that would serve them best."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, Outcome, show, spell
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.conditions import SKIPPED
from aiqg_plus.check_api.from_row import references
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.traits import PassMark
from aiqg_plus.checks._shared.rules import Rule, rule_entries
from aiqg_plus.commands.audit.bench import Bench
from aiqg_plus.commands.audit.fixes import with_checks
from aiqg_plus.commands.audit.outcomes import Agreement, Errors, Threshold
from aiqg_plus.commands.init.column_names import verdict_of
from aiqg_plus.config.case import Case
from aiqg_plus.engine.excerpts import Excerpts

WHOLE_CASE = "all checks"


def label_of(row: Row) -> bool | None:
    """Whether the row is labelled good. None where it has no label."""
    if row.label is MISSING or row.label is None or not spell(row.label).strip():
        return None
    verdict = verdict_of(row.label)
    if verdict is None:
        remedy = "write 1, true, yes or pass for a good output, 0, false, no or fail for a bad one, or leave it blank"
        raise GateError(f"the label {show(row.label)} is no verdict", remedy, row.file, row.line)
    return verdict


def agreements(case: Case, records: list[Record]) -> list[Agreement]:
    """For these labelled outputs: each check that judges outputs one by one, then all that block."""
    bench = Bench(case, records, is_whole=True)
    found = []
    for rank, rule in enumerate(case.rules):
        if not rule.declaration.whole_case:
            applied = [
                (r, own[rank]) for r, own in zip(records, bench.recorded, strict=True) if own[rank] is not SKIPPED
            ]
            judged = [(r, not o.findings) for r, o in applied if isinstance(o, Outcome)]
            errors = _errors(judged)
            best = _best_threshold(case, rule, [r for r, _ in applied]) if errors.good and errors.bad else None
            found.append(Agreement(rule.name, errors, len(applied) - len(judged), best))
    rows = zip(records, bench.passing, bench.recorded, strict=True)
    judged = [(record, passes) for record, passes, own in rows if all(isinstance(o, Outcome) for o in own)]
    if len(found) != 1 or found[0].errors != _errors(judged):
        found.append(Agreement(WHOLE_CASE, _errors(judged), len(records) - len(judged)))
    return found


def _errors(verdicts: Iterable[tuple[Record, bool]]) -> Errors:
    errors = Errors()
    for record, passes in verdicts:
        is_good = bool(label_of(record.row))
        errors.good += is_good
        errors.bad += not is_good
        if passes != is_good:
            (errors.false_passes if passes else errors.false_failures).append(Excerpts(record).id)
    return errors


def _best_threshold(case: Case, rule: Rule, records: list[Record]) -> Threshold | None:
    """Run with no threshold at all, the check shows what fails whatever the score, such as a contradiction."""
    mark = rule.declaration.traits.pass_mark
    mark = mark(rule.options) if callable(mark) else mark
    if mark is None or (current := getattr(rule.options, mark.option)) is None:
        return None
    body = next(body or {} for name, _, _, body in rule_entries(case.settings.checks) if name == rule.name)
    rising = mark.rising or (mark.option,)
    if any(keys[0] in rising for keys, _ in references(body)):
        return None
    rank = rising.index(mark.option)
    lowest = dict.fromkeys(rising[: rank + 1], mark.lowest)
    bench = Bench(with_checks(case, {rule.kind: body | lowest}), records, is_whole=True)
    scored = [
        (record, None if outcome.findings else _measure(mark, outcome))
        for record, (outcome, *_) in zip(records, bench.recorded, strict=True)
        if isinstance(outcome, Outcome)
    ]
    good, bad = ([s for r, s in scored if label_of(r.row) is side and s is not None] for side in (True, False))
    totals = _errors((record, True) for record, _ in scored)
    if not totals.good or not totals.bad:
        return None
    good.sort()
    bad.sort()

    def merit(threshold: float) -> tuple[float, float]:
        kept, let_through = (len(scores) - bisect_left(scores, threshold) for scores in (good, bad))
        return round(kept / totals.good - let_through / totals.bad, 9), -abs(threshold - float(current))

    steps = sorted({*good, *bad})
    value = max([float(current), *steps[:1], *(_between(low, high) for low, high in pairwise(steps))], key=merit)
    levels = [value if name == mark.option else getattr(rule.options, name) for name in rising]
    option = mark.option if levels == sorted(levels) else " and ".join(rising)
    return Threshold(option, value, _errors((r, score is not None and score >= value) for r, score in scored))


def _measure(mark: PassMark, outcome: Outcome) -> float:
    """What the threshold is compared with. An output that passes without a score passes at any threshold."""
    if mark.detail and outcome.details:
        return float(outcome.details[mark.detail])
    return 1.0 if outcome.score is None else outcome.score


def _between(low: float, high: float) -> float:
    """The shortest number near the middle that is above `low`, and not above `high`."""
    return next((value for digits in range(1, 7) if low < (value := round((low + high) / 2, digits)) <= high), high)
