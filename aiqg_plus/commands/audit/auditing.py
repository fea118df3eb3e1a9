"""Auditing cases: plant faults in passing outputs, in memory, and see which would block a run."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import error_finding
from aiqg_plus.base.settings import as_list
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import Rule, written_traits
from aiqg_plus.commands.audit.agreement import agreements, label_of
from aiqg_plus.commands.audit.bench import LARGEST_SLACK, Bench, Noticed
from aiqg_plus.commands.audit.faults import PlantedFault, Planter
from aiqg_plus.commands.audit.fixes import Fixer, with_checks
from aiqg_plus.commands.audit.outcomes import CaseAudit, Survivor, Tally
from aiqg_plus.commands.audit.subject import Subject
from aiqg_plus.commands.shared.sample import Sample
from aiqg_plus.config.case import Case
from aiqg_plus.config.write_yaml import yaml_text
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.plan import Plan, Selection
from aiqg_plus.engine.run_checks import CheckRunner
from aiqg_plus.engine.tasks import open_case, selected_plans

OUTPUTS_MUTATED = 40
_OUTPUTS_JUDGED = 1000
_OUTPUTS_LABELLED = 5000
_OUTPUTS_FOR_FIXES = 150

Planted = tuple[PlantedFault, Noticed, Rule]


def audit_cases(
    paths: Sequence[str], selection: Selection, seed: int = 0, outputs: int = OUTPUTS_MUTATED
) -> Iterator[CaseAudit]:
    """Audit the cases under each path, planting faults in up to `outputs` of each. One seed gives one result."""
    for plan in selected_plans(list(paths), selection):
        audit = CaseAudit(plan.name, plan.path)
        try:
            case = open_case(plan)
            try:
                _audit(case, plan, audit, seed, outputs)
            except GateError as error:
                hide = CheckRunner(case, plan.name).mask.text
                error.problem, error.remedy, error.trace = map(hide, (error.problem, error.remedy, error.trace))
                raise
        except GateError as error:
            error.file = error.file or plan.path
            audit.error = error_finding(error, "error")
        yield audit


def _audit(case: Case, plan: Plan, audit: CaseAudit, seed: int, outputs: int) -> None:
    sample, labelled = _samples(case, plan.names, seed, max(outputs, _OUTPUTS_JUDGED))
    if case.setup.columns.label:
        if not labelled.kept:
            error = GateError(f'no row has a label in "{case.setup.columns.label}"', "label some, or remove the key")
            raise case.spec.located(error, "columns", "label")
        audit.labels = agreements(case, [case.record(row) for row in labelled.rows])
    bench = Bench(case, [case.record(row) for row in sample.rows], sample.is_whole)
    audit.not_passing = bench.passing.count(False)
    subjects = [Subject(record, case.rules) for record in _right_outputs(bench)]
    random = Random(seed)
    chosen = random.sample(subjects, min(max(outputs, _OUTPUTS_FOR_FIXES), len(subjects)))
    mutated = set(map(id, chosen[:outputs]))
    planter = Planter(subjects, _ignored(case), case.rules)
    numbers = {id(record): number for number, record in enumerate(bench.records)}
    planted: list[Planted] = [
        (fault, *bench.effect(numbers[id(subject.record)], fault.row))
        for subject in subjects
        if id(subject) in mutated
        for fault in planter.faults(subject, random)
    ]
    audit.outputs = len(mutated)
    _count(planted, audit)
    if not audit.planted:
        remedy = "add a check that needs no recorded verdict"
        raise GateError("no planted fault could be judged, so there is no score", remedy)
    fixer = Fixer(case, planter, chosen)
    survived = [entry for entry in planted if entry[1] < Noticed.UNJUDGED]
    audit.survivors = _survivors(survived, fixer)
    if patch := fixer.patch():
        patched = Bench(with_checks(case, case.settings.checks | patch), bench.records, sample.is_whole)
        faulty = ((numbers[id(fault.subject.record)], fault.row) for fault, _, _ in survived)
        effects = (patched.effect(number, row)[0] for number, row in faulty if patched.passing[number])
        audit.patch_also_fails = sum(was and not now for was, now in zip(bench.passing, patched.passing, strict=True))
        audit.patched_score = (audit.caught + sum(effect.is_caught for effect in effects)) / audit.planted
        audit.patch = _masked(yaml_text({"checks": patch}), [subject.record for subject in chosen])


def _samples(case: Case, names: list[str], seed: int, size: int) -> tuple[Sample, Sample]:
    """Some of all the outputs, and some of the labelled ones."""
    sample, labelled = Sample(size, seed), Sample(_OUTPUTS_LABELLED, seed)
    columns = case.setup.columns
    # Labels, and the other runs of an input, may be anywhere in a log; and only the case joins its dataset.
    is_scanned = columns.label or columns.group or case.dataset
    for row in (
        case.rows(names) if is_scanned else sample.spread(case.folder, names, case.settings, case.setup.row_paths)
    ):
        sample.add(row)
        if label_of(row) is not None:
            labelled.add(row, alone=True)
    return sample, labelled


def _right_outputs(bench: Bench) -> list[Record]:
    """Those that pass, answer, and are not labelled bad."""
    passing = [record for record, passes in zip(bench.records, bench.passing, strict=True) if passes]
    if right := [r for r in passing if not r.row.problem and label_of(r.row) is not False and not r.abstains]:
        return right
    outcomes = (outcome for own in bench.recorded for outcome in own)
    if error := next((outcome for outcome in outcomes if isinstance(outcome, GateError)), None):
        raise error
    raise GateError("no output passes, so there is none to plant faults in", "see why with `gate run`")


def _ignored(case: Case) -> set[str]:
    lists = (options.get(traits.ignore_option) for _, traits, options in written_traits(case.settings.checks))
    return {str(entry).removeprefix("$.") for entries in lists for entry in as_list(entries)}


def _count(planted: list[Planted], audit: CaseAudit) -> None:
    for fault, effect, _ in planted:
        if effect is Noticed.UNJUDGED:
            audit.unjudged += 1
            continue
        tally = audit.kinds.setdefault(fault.kind, Tally())
        tally.planted += 1
        tally.caught += effect.is_caught
        audit.in_numbers += effect is Noticed.IN_NUMBERS


def _survivors(survived: list[Planted], fixer: Fixer) -> list[Survivor]:
    """A survivor for each kind of fault in each field, the commonest first, and wrong values before absent ones."""
    groups: dict[tuple[str, str], list[Planted]] = {}
    for entry in survived:
        groups.setdefault((entry[0].kind, entry[0].path), []).append(entry)
    survivors = []
    for group in sorted(groups.values(), key=lambda group: (group[0][0].kind == "dropped", -len(group))):
        fault, effect, rule = group[0]
        why = {
            Noticed.DOUBTED: f"{rule.name} gives it a lower score, which still passes",
            Noticed.WARNS: f"{rule.name} sees it, and only warns",
            Noticed.TOLERATED: f"{rule.name} sees it, but its rate lets over {LARGEST_SLACK:.0%} of outputs have it",
        }.get(effect, "")
        records = [fault.subject.record, Record(fault.row, fixer.case.setup)]
        change = fault.edit.described(partial(_masked, records=records))
        fix = fixer.fix([entry[0] for entry in group], rule if why else None)
        fix = fix and replace(fix, yaml=_masked(fix.yaml, records))
        survivors.append(Survivor(fault.kind, fault.path, len(group), Excerpts(records[0]).id, change, why, fix))
    return survivors


def _masked(value: Any, records: list[Record]) -> Any:
    """What the case keeps out of its reports stays out of this one."""
    for record in records:
        value = record.mask().json(value)
    return value
