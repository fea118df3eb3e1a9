"""Whether a run would block if one of its outputs had a fault."""

from collections import Counter
from enum import IntEnum

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import Count, CountKey, Outcome, failed, spell
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.conditions import SKIPPED
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.commands.shared.trial import source_of
from aiqg_plus.config.case import Case
from aiqg_plus.engine.run_checks import outcomes_of
from aiqg_plus.results.decide import can_block, falls_short, required_rate
from aiqg_plus.results.verdict import Rate

LARGEST_SLACK = 0.25
"""A check catches nothing if a fault may hit more than this share of the outputs before it blocks."""
_NOTICEABLE = 0.05


class Noticed(IntEnum):
    """What a fault does to a run, from the least to the most."""

    MISSED = 0
    DOUBTED = 1
    WARNS = 2
    TOLERATED = 3
    UNJUDGED = 4
    IN_NUMBERS = 5
    BLOCKS = 6

    @property
    def is_caught(self) -> bool:
        return self >= Noticed.IN_NUMBERS


Outcomes = list[Outcome | GateError]


class Bench:
    """A case's rules with their outcomes on the recorded outputs, which lend their sources to the faulty ones."""

    def __init__(self, case: Case, records: list[Record], is_whole: bool) -> None:
        self.case = case
        self.rules = case.rules
        self.records = records
        self.is_whole = is_whole
        self.recorded = [self.outcomes(record.row, record) for record in records]
        self.passing = [all(map(_does_not_block, self.rules, outcomes)) for outcomes in self.recorded]
        self._rates: dict[tuple[int, str], Rate] = {}

    def outcomes(self, row: Row, original: Record) -> Outcomes:
        source = source_of(original) if row.source is original.row.source else None
        try:
            return outcomes_of(self.rules, Record(row, self.case.setup_for(row), source))
        except UnreadableOutput as problem:
            miss = failed(problem.code, problem.problem)
            return [
                SKIPPED if rule.condition and not rule.condition.may_hold(original) else miss for rule in self.rules
            ]
        except GateError as error:
            return [error] * len(self.rules)

    def holds_across_outputs(self) -> bool:
        """Whether the recorded outputs pass the checks over the whole case."""
        for rank, rule in enumerate(self.rules):
            if rule.declaration.whole_case and rule.kind != "abstain":
                own = (outcomes[rank] for outcomes in self.recorded)
                if _concluded(rule, Counter(key for o in own if isinstance(o, Outcome) for key in o.counts)):
                    return False
        return True

    def effect(self, number: int, row: Row) -> tuple[Noticed, Rule]:
        """What comes of it when the output with this number is `row` instead, and the rule that does most."""
        outcomes = self.outcomes(row, self.records[number])
        effects = [self._of_output(rank, number, outcome) for rank, outcome in enumerate(outcomes)]
        for rank, outcome in enumerate(outcomes):
            if Noticed.BLOCKS not in effects and isinstance(outcome, Outcome):
                effects[rank] = max(effects[rank], self._across_outputs(rank, number, outcome))
        best = max(effects)
        return best, self.rules[effects.index(best)]

    def _of_output(self, rank: int, number: int, outcome: Outcome | GateError) -> Noticed:
        rule = self.rules[rank]
        if isinstance(outcome, GateError):
            return Noticed.UNJUDGED
        if not outcome.findings or rule.kind == "abstain":
            return Noticed.DOUBTED if _scores_lower(outcome, self.recorded[number][rank]) else Noticed.MISSED
        if not can_block(rule.policy):
            return Noticed.MISSED if _has_findings(self.recorded[number][rank]) else Noticed.WARNS
        if all(finding.rated for finding in outcome.findings):
            return Noticed.TOLERATED
        if required_rate(rule.policy) == 1:
            return Noticed.IN_NUMBERS if rule.policy.significance else Noticed.BLOCKS
        rate = self._recorded_rate(rank, number)
        if self.is_whole and falls_short(rule.policy, Rate(rate.judged, rate.missed + 1)):
            return Noticed.BLOCKS
        with_many = Rate(rate.judged, rate.missed + _many_of(rate.judged))
        return Noticed.IN_NUMBERS if falls_short(rule.policy, with_many) else Noticed.TOLERATED

    def _recorded_rate(self, rank: int, number: int) -> Rate:
        """The rule's rate among the outputs that share this one's value of `per`."""
        rule = self.rules[rank]
        part = self._part(rule, number)
        if (rank, part) not in self._rates:
            peers = [own[rank] for peer, own in enumerate(self.recorded) if self._part(rule, peer) == part]
            self._rates[rank, part] = Rate(sum(peer is not SKIPPED for peer in peers), sum(map(_has_findings, peers)))
        return self._rates[rank, part]

    def _part(self, rule: Rule, number: int) -> str:
        return spell(self.records[number].cell(rule.policy.per)) if rule.policy.per else ""

    def _across_outputs(self, rank: int, number: int, outcome: Outcome) -> Noticed:
        """What a check concludes of the case once the fault is in one output, and once it is in more."""
        rule, recorded = self.rules[rank], self.recorded[number][rank]
        has_own_rate = any(finding.rated for finding in outcome.findings) or rule.policy.min_pass_rate == 0
        concludes = rule.declaration.whole_case or (rule.declaration.conclude and has_own_rate)
        if not concludes or isinstance(recorded, GateError) or recorded.counts == outcome.counts:
            return Noticed.MISSED
        group = rule.declaration.traits.by_group and self.records[number].group
        counts: Counter[CountKey] = Counter()
        peers = 0
        for peer, outcomes in enumerate(self.recorded):
            if self._part(rule, peer) == self._part(rule, number) and (not group or self.records[peer].group == group):
                # A run that fails today counts as it will once it is repaired, so that it hides no new fault.
                own = outcomes[rank] if self.passing[peer] else recorded
                counts.update(own.counts if isinstance(own, Outcome) else ())
                peers += 1
        known = _concluded(rule, counts)
        for times in (1, _many_of(peers)):
            moved = counts - Counter(list(recorded.counts) * times) + Counter(list(outcome.counts) * times)
            if _concluded(rule, moved) - known:
                if not can_block(rule.policy):
                    return Noticed.WARNS
                if not group or required_rate(rule.policy) == 1:
                    return Noticed.BLOCKS if times == 1 else Noticed.IN_NUMBERS
                return Noticed.IN_NUMBERS if required_rate(rule.policy) >= 1 - LARGEST_SLACK else Noticed.TOLERATED
        return Noticed.MISSED


def _scores_lower(outcome: Outcome, recorded: Outcome | GateError) -> bool:
    before = recorded.score if isinstance(recorded, Outcome) else None
    return before is not None and outcome.score is not None and outcome.score < before - _NOTICEABLE


def _many_of(outputs: int) -> int:
    """The fewest that are more than the largest slack."""
    return int(LARGEST_SLACK * outputs) + 1


def _concluded(rule: Rule, counts: Counter[CountKey]) -> set[tuple[str, str]]:
    assert rule.declaration.conclude
    try:
        outcome = rule.declaration.conclude([Count(key, counts[key], "") for key in sorted(counts)], rule.options)
    except GateError:
        return set()
    return {(finding.code, finding.path) for finding in outcome.findings} if outcome else set()


def _has_findings(outcome: Outcome | GateError) -> bool:
    return isinstance(outcome, Outcome) and bool(outcome.findings)


def _does_not_block(rule: Rule, outcome: Outcome | GateError) -> bool:
    return isinstance(outcome, Outcome) and (not outcome.findings or not can_block(rule.policy))
