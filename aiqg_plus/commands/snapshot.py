"""Approving outputs as snapshots."""

import json
import os
from typing import Any

from aiqg_plus.base.atomic import replacing_packed
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import error_finding, plural
from aiqg_plus.check_api.output import Record
from aiqg_plus.check_api.traits import Approval
from aiqg_plus.config.case import Case
from aiqg_plus.engine.conclude import CaseRun
from aiqg_plus.engine.plan import Plan, Selection
from aiqg_plus.engine.run_checks import CheckRunner, selected
from aiqg_plus.engine.tasks import open_case, refuse_inputs, selected_plans
from aiqg_plus.report.escape import printable
from aiqg_plus.report.render import Line
from aiqg_plus.report.screen import Screen
from aiqg_plus.report.terminal import error_lines

_CHANGES_SHOWN = 20


def approve_snapshots(paths: list[str], selection: Selection, screen: Screen) -> tuple[int, int]:
    """Write the selected cases' snapshots. Gives how many files are now current, and how many cases were refused."""
    for variable in ("CI", "GITHUB_ACTIONS"):
        if os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "no", "off"):
            raise GateError(f"snapshots are not approved in CI ({variable} is set)", "approve them locally and commit")
    current = refused = 0
    for plan in selected_plans(paths, selection):
        try:
            approvals = _approvals(plan, selection)
            # Nothing of a case is written until all of it is known to be fit.
            for path, (approval, record) in approvals.items():
                screen.write(_write(path, approval, record))
            current += len(approvals)
        except GateError as error:
            screen.write([*error_lines(error_finding(error, "error")), []])
            refused += 1
    return current, refused


def _approvals(plan: Plan, selection: Selection) -> dict[str, tuple[Approval, Record]]:
    """For each snapshot file, the output that it will hold."""
    case = open_case(plan, approving=True)
    hooks = [(rule.declaration.traits.approval, rule.options) for rule in selected(case.rules, selection.checks)]
    snapshots = [approval for hook, options in hooks if hook and (approval := hook(options))]
    if not snapshots:
        return {}
    runner = CheckRunner(case, plan.name, [rule for rule in case.rules if not rule.declaration.traits.approval])
    run = CaseRun(runner, has_logs=False, partial=bool(selection.ids))
    approvals: dict[str, tuple[Approval, Record]] = {}
    for row in case.rows(plan.names):
        if selection.ids and row.id not in selection.ids:
            continue
        (result,) = run.add(runner.judge_rows([row])).results
        if fault := next((check for check in result.checks if check.status in ("fail", "error")), None):
            problem = f"{row.id} cannot be approved, because it fails {fault.check}: {fault.findings[0].message}"
            raise GateError(problem, "fix it, or choose a sound output with --id", row.file, row.line)
        record = case.record(row)
        for approval in snapshots:
            path = case.folder.resolve(approval.file_for(record), must_exist=False)
            refuse_inputs([row.file, *case.source_files, *(file.path for file in case.spec.files)], (path,))
            chosen = approvals.setdefault(path, (approval, record))
            _check_agreement(case, approval, chosen[1], record)
    across = (check for result in run.close().results for check in result.checks)
    if fault := next((check for check in across if check.status == "fail"), None):
        problem = f"the outputs cannot be approved, because they fail {fault.check}: {fault.findings[0].message}"
        raise GateError(problem, "fix them, or choose a sound output with --id", case.spec.path)
    return approvals


def _value(record: Record) -> Any:
    try:
        return record.data
    except UnreadableOutput as error:
        problem = f"{record.row.id} cannot be approved: {error.problem}"
        raise GateError(
            problem, "fix it, or choose a sound output with --id", record.row.file, record.row.line
        ) from None


def _check_agreement(case: Case, approval: Approval, first: Record, record: Record) -> None:
    _value(record)
    if findings := approval.changes(_value(first), record):
        problem = f"{first.row.id} and {record.row.id} disagree at {record.mask().text(findings[0].path)}"
        raise GateError(problem, "choose the right one with --id, or ignore what may vary", case.spec.path)


def _write(path: str, approval: Approval, record: Record) -> list[Line]:
    changes: list[str] = []
    mask = record.mask()
    verb = "Created"
    if os.path.exists(path):
        verb = "Updated"
        try:
            old = record.setup.read_json(approval.file_for(record))
            changes = [mask.text(found.message) for found in approval.changes(old, record)]
        except GateError as error:
            changes = [f"the old snapshot could not be read: {error.problem}"]
        if not changes:
            return [[("Unchanged ", "dim"), (printable(path), "")]]
    with replacing_packed(path) as file:
        file.write(json.dumps(_value(record), indent=2, ensure_ascii=False).encode() + b"\n")
    lines: list[Line] = [[(f"{verb} ", "bold green"), (printable(f"{path} from {record.row.id}"), "")]]
    lines += [[(printable(f"  - {change}"), "")] for change in changes[:_CHANGES_SHOWN]]
    if len(changes) > _CHANGES_SHOWN:
        lines.append([(f"  and {plural(len(changes) - _CHANGES_SHOWN, 'more change')}", "dim")])
    return lines
