"""Approving outputs as right: in snapshot files, or as the gold of a dataset's rows."""

import json
import os
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from aiqg_plus.base.atomic import replacing_packed
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING, error_finding, plural
from aiqg_plus.base.ids import ChosenIds, shown_id
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.traits import Approval
from aiqg_plus.checks._shared.rules import Rule
from aiqg_plus.commands.shared.outside_ci import refuse_in_ci
from aiqg_plus.config.case import Case
from aiqg_plus.engine.conclude import CaseRun
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.plan import Plan, Selection
from aiqg_plus.engine.run_checks import CheckRunner, selected
from aiqg_plus.engine.tasks import open_case, refuse_inputs, selected_plans
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import Line
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.terminal import error_lines
from aiqg_plus.results.shown_ids import ShownIds

_CHANGES_SHOWN = 20
_CHOOSE = "fix it, or choose a sound output with --id"


class _Target(Struct):
    """A file or a dataset's row, and the output that it will hold."""

    place: str
    approval: Approval
    record: Record
    old: Any = MISSING
    new: Any = MISSING
    changes: list[str] = []
    verb: str = "Created"
    row_number: int = 0
    rows: list[Row] = []
    """That output, and others that were chosen with `--id` and agree with it."""


def approve_snapshots(paths: list[str], selection: Selection, screen: Screen) -> tuple[list[Row], int]:
    """Write the selected cases' snapshots. Gives the approved outputs, and how many cases were refused."""
    refuse_in_ci("snapshots are not approved", "approve them locally and commit")
    approved: list[Row] = []
    refused = 0
    for plan in selected_plans(paths, selection):
        try:
            case = open_case(plan, approving=True)
            targets = _targets(case, plan, selection)
            # Nothing of a case is written until all of it is known to be fit.
            for path, content in dict(_contents(case, targets)).items():
                with replacing_packed(path) as file:
                    file.write(content)
            screen.write([line for target in targets for line in _lines(target)])
            approved += (row for target in targets for row in target.rows)
        except GateError as error:
            screen.write([*error_lines(error_finding(error, "error")), []])
            refused += 1
    return approved, refused


def _approval_of(rule: Rule, options: Any, by_row: bool) -> Approval | None:
    traits = rule.declaration.traits
    hooks = (traits.approval, traits.row_approval if by_row else None)
    return next((approval for hook in hooks if hook and (approval := hook(options))), None)


def _targets(case: Case, plan: Plan, selection: Selection) -> list[_Target]:
    # A dataset is somebody's labelling, so its rows are approved only one by one.
    by_row = bool(case.dataset and selection.ids)
    approving = {rule.name for rule in case.rules if _approval_of(rule, rule.options, by_row)}
    rules = [rule for rule in selected(case.rules, selection.checks) if rule.name in approving]
    targets: dict[str | int, _Target] = {}
    for record in _sound_records(case, plan, selection, approving) if rules else ():
        for rule in rules:
            if rule.condition and not rule.condition.may_hold(record):
                continue
            try:
                approval = _approval_of(rule, rule.options_of(record) if rule.options_of else rule.options, by_row)
                assert approval
                target = _target(case, approval, record)
                first = targets.setdefault(target.row_number or target.place, target)
                _check_agreement(case, first, target)
                first.rows += [record.row] if selection.ids or first is target else []
            except UnreadableOutput as error:
                row = record.row
                raise GateError(
                    f"{_id(record)} cannot be approved: {record.mask().text(error.problem)}",
                    _CHOOSE,
                    row.file,
                    row.line,
                ) from None
    if files := tuple(target.place for target in targets.values() if target.approval.file_for):
        # A case that is only compiled has named its other files, and not its snapshots.
        own = Case(case.spec, approving=True).folder.inputs
        outputs = map(case.folder.join, plan.names)
        refuse_inputs([*own, *outputs, *case.source_files, *(file.path for file in case.spec.files)], files)
    return list(targets.values())


def _sound_records(case: Case, plan: Plan, selection: Selection, approving: set[str]) -> Iterator[Record]:
    """The selected outputs. Raises unless they pass the other checks."""
    runner = CheckRunner(case, plan.name, [rule for rule in case.rules if rule.name not in approving])
    run = CaseRun(runner, has_logs=False, partial=bool(selection.ids))
    chosen = ChosenIds(selection.ids)
    for row in case.rows(plan.names):
        if selection.ids and not chosen.naming(row.id, row.line):
            continue
        (result,) = run.add(runner.judge_rows([row])).results
        if fault := next((check for check in result.checks if check.status in ("fail", "error")), None):
            name, message = shown_id(result.id or "", row.line), ShownIds().finding(fault.findings[0]).message
            problem = f"{name} cannot be approved, because it fails {fault.check}: {message}"
            raise GateError(problem, _CHOOSE, row.file, row.line)
        yield case.record(row)
    across = (check for result in run.close().results for check in result.checks)
    if fault := next((check for check in across if check.status == "fail"), None):
        message = ShownIds().finding(fault.findings[0]).message
        problem = f"the outputs cannot be approved, because they fail {fault.check}: {message}"
        raise GateError(problem, "fix them, or choose a sound output with --id", case.spec.path)


def _target(case: Case, approval: Approval, record: Record) -> _Target:
    target = (
        _in_file(case, approval.file_for(record), approval, record) if approval.file_for else _in_row(approval, record)
    )
    if target.old is not MISSING:
        changes = approval.changes(target.old, record)
        target.changes = [record.mask().text(found.message) for found in changes]
        target.verb = "Updated" if changes else "Unchanged"
    target.new = approval.stored(target.old, record)
    return target


def _in_file(case: Case, name: str, approval: Approval, record: Record) -> _Target:
    path = case.folder.resolve(name, must_exist=False)
    refuse_inputs(case.source_files, (path,))
    target = _Target(path, approval, record)
    if os.path.exists(path):
        try:
            target.old = case.setup.read_json(name)
        except GateError as error:
            if not name.lower().removesuffix(".gz").endswith(".json") and os.path.getsize(path):
                problem = "this file is no snapshot, and would be overwritten"
                raise GateError(problem, "name another file, or remove this one first", path) from None
            target.verb, target.changes = "Updated", [f"the old snapshot could not be read: {error.problem}"]
    return target


def _in_row(approval: Approval, record: Record) -> _Target:
    row = record.row
    file, line = record.place_of(record.setup.columns.expected)
    if row.joined is None or file != row.joined.file:
        problem = f"the gold of {_id(record)} is in the output's own row, not in the dataset"
        raise GateError(problem, "remove that column from the log", file, line)
    return _Target(
        f"{file}:{line}",
        approval,
        record,
        MISSING if row.expected in (None, "") else row.expected,
        row_number=row.joined.number,
    )


def _check_agreement(case: Case, first: _Target, other: _Target) -> None:
    if first is not other and (findings := other.approval.changes(first.new, other.record)):
        where = other.record.mask().text(findings[0].path)
        problem = f"{_id(first.record)} and {_id(other.record)} disagree at {where}"
        raise GateError(problem, "choose the right one with --id, or ignore what may vary", case.spec.path)


def _contents(case: Case, targets: list[_Target]) -> Iterator[tuple[str, bytes]]:
    cells = []
    for target in targets:
        if target.verb == "Unchanged":
            continue
        if target.approval.file_for:
            yield target.place, json.dumps(target.new, indent=2, ensure_ascii=False).encode() + b"\n"
        elif target.record.row.joined:
            cells.append((target.record.row.joined, target.new))
    if cells:
        from aiqg_plus.commands.shared.dataset_cells import with_cells

        yield cells[0][0].file, with_cells(case.folder, case.settings, case.setup.columns.expected or "", cells)


def _id(record: Record) -> str:
    return shown_id(Excerpts(record).id, record.row.line)


def _lines(target: _Target) -> list[Line]:
    if target.verb == "Unchanged":
        return [[("Unchanged ", "dim"), (printable(target.place), "")]]
    lines: list[Line] = [
        [(f"{target.verb} ", "bold green"), (printable(f"{target.place} from {_id(target.record)}"), "")]
    ]
    lines += [[(printable(f"  - {change}"), "")] for change in target.changes[:_CHANGES_SHOWN]]
    if len(target.changes) > _CHANGES_SHOWN:
        lines.append([(f"  and {plural(len(target.changes) - _CHANGES_SHOWN, 'more change')}", "dim")])
    return lines
