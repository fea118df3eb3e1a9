"""`gate compare`: run the cases on each of several recordings, and pair the outputs."""

import os
import posixpath
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from hashlib import blake2b
from itertools import chain, groupby

from msgspec.structs import replace

from aiqg_plus.base.atomic import write_file
from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import MISSING, error_finding, show, spell
from aiqg_plus.base.ids import shown_id
from aiqg_plus.base.paths import compile_path
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Columns
from aiqg_plus.check_api.output import Record
from aiqg_plus.commands.deliver import Reporting, check_targets, decide_cases
from aiqg_plus.config.case import Case
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.plan import Plan, Selection, choose
from aiqg_plus.engine.pool import LocalWorkers, Workers
from aiqg_plus.engine.tasks import Request, open_case, plan_run, stream
from aiqg_plus.report.compare import NAMED, comparison_lines, comparison_markdown
from aiqg_plus.results.comparison import CaseComparison, Compared, ComparedOutput
from aiqg_plus.results.stored_runs import PairedBy, Runs
from aiqg_plus.results.verdict import RunVerdict

_COLUMN = "column:"
_IN_HTML = 100
_MOST_VALUES = 30
_LONGEST_VALUE = 200


def compare(
    path: str, recordings: Sequence[str], selection: Selection, reporting: Reporting, shown: int, jobs: int | None
) -> Compared:
    """`shown` is how many outputs of each kind of change the terminal gets."""
    check_targets(reporting, [])
    screen = reporting.screen
    assert screen
    compared = Compared()
    runs, stored = Runs(), RunVerdict()
    with closing(LocalWorkers(jobs)) as workers:
        by_recording = [_plans(path, recording, selection, workers) for recording in recordings]
        _refuse_expanded_globs(by_recording)
        plans = list(chain.from_iterable(by_recording))
        screen.start_progress(sum(plan.size for plan in plans))
        for some in by_recording:
            batches = stream(some, Request(selection, token=os.urandom(8)), workers, screen.advance)
            decide_cases(runs.keep(batches), stored, [])
    cases = len(by_recording[0])
    most = max(shown + NAMED, _IN_HTML // (len(plans) - cases) if reporting.html else 0)
    for case in range(cases):
        verdicts = stored.cases[case::cases]
        compared.cases.append(comparison := CaseComparison(list(recordings), verdicts))
        errors = [g.examples[0].finding for verdict in verdicts for g in verdict.groups if g.status == "error"]
        compared.errors += [error for index, error in enumerate(errors) if error not in errors[:index]]
        try:
            if not errors:
                _contrast(comparison, {run: plans[run] for run in range(case, len(plans), cases)}, runs, most)
        except GateError as error:
            compared.errors.append(error_finding(error, "error"))
    _report(compared, reporting)
    screen.write(comparison_lines(compared, shown))
    screen.flush()
    return compared


def _plans(path: str, recording: str, selection: Selection, workers: Workers) -> list[Plan]:
    is_column = recording.startswith(_COLUMN)
    is_folder = os.path.isdir(recording) or os.path.isdir(os.path.join(path, recording))
    outputs = () if is_column else (os.path.join(recording, "*") if is_folder else recording,)
    plans = choose(plan_run([path], replace(selection, outputs=outputs), workers), selection)
    for plan in plans:
        if is_column and plan.spec:
            if not (name := recording.removeprefix(_COLUMN)):
                raise GateError("column: names no column", "write it as column:NAME")
            columns = replace(plan.spec.settings.columns or Columns(), output=name)
            plan.spec = replace(plan.spec, settings=replace(plan.spec.settings, columns=columns))
            plan.has_logs = True
    return plans


def _refuse_expanded_globs(by_recording: list[list[Plan]]) -> None:
    """The shell turns `old/* new/*` into a recording for each file, and the first would be compared with the rest."""
    single = [plans[0].names[0] for plans in by_recording if len(plans[0].names) == 1 and not plans[0].has_logs]
    folders, names = ({posixpath.split(name)[part] for name in single} for part in (0, 1))
    if len(single) > max(len(folders), len(names)):
        raise GateError("these are single files of a few folders", "put each glob in quotes, or name the folders")


def _contrast(comparison: CaseComparison, plans: dict[int, Plan], runs: Runs, most: int) -> None:
    """`plans` has the case on each recording, by the number of its run."""
    checks = [rule.name for rule in comparison.verdicts[0].info.rules]
    wanted: dict[int, list[tuple[ComparedOutput, list[str]]]] = {run: [] for run in plans}
    first, *others = plans
    for later, label in zip(others, comparison.labels[1:], strict=True):
        pairing = _pair(runs, plans, first, later)
        if not pairing[1]:
            problem = f"no output of {label} pairs with one of {comparison.labels[0]}"
            remedy = "give the outputs for one input the same id or file name, or set columns.input"
            raise GateError(problem, remedy, plans[first].path)
        comparison.contrasts.append(contrast := runs.contrast(first, later, pairing, checks, most))
        for before, after in chain.from_iterable(contrast.examples.values()):
            paths = dict.fromkeys(finding.path for _, finding in (*after.findings, *before.findings))
            fields = [path for path in paths if path not in ("", "$")][:_MOST_VALUES]
            wanted[first].append((before, fields))
            wanted[later].append((after, fields))
    for run, plan in plans.items():
        _read_texts(plan, runs.batch_sizes[run], wanted[run])


def _pair(runs: Runs, plans: dict[int, Plan], first: int, later: int) -> PairedBy:
    """Pair two runs' outputs by the best thing that they share."""
    old, new = plans[first], plans[later]
    assert old.spec
    columns = old.spec.settings.columns or Columns()
    if runs.have_same_ids(first, later):
        return "id" if columns.id or not old.has_logs else "row", runs.pair_in_order(first, later)
    if not old.has_logs and not new.has_logs:
        return "file name", runs.pair_by(_file_keys(runs.ids(first), old), _file_keys(runs.ids(later), new))
    if columns.id and (pairs := runs.pair_by_id(first, later)):
        return "id", pairs
    for part in ("input", "group", "source"):
        if getattr(columns, part) and (pairs := runs.pair_by(_row_keys(old, part), _row_keys(new, part))):
            return part, pairs
    # Rows that say what they answer, and share none of it, are no pairs even if they are equally many.
    is_nameless = not (columns.id or columns.input or columns.group or columns.source)
    return "order", runs.pair_in_order(first, later) if is_nameless and runs.sizes[first] == runs.sizes[later] else 0


def _file_keys(ids: Iterator[str], plan: Plan) -> Iterator[str]:
    """Each file's path less its suffix, and less the folder that all of the recording's files share."""
    start = len(posixpath.commonpath([posixpath.dirname(name) for name in plan.names]))
    names = [posixpath.splitext(name[start:].lstrip("/"))[0] for name in plan.names]
    keys = dict(zip(plan.names, names if len(names) > 1 else [""], strict=True))
    return (keys.get(output_id, output_id) for output_id in ids)


def _row_keys(plan: Plan, part: str) -> Iterator[str | None]:
    for row in open_case(plan).rows(plan.names):
        value = getattr(row, part)
        text = "" if value is MISSING or value is None else spell(value).strip()
        yield blake2b(text.encode(errors="replace"), digest_size=12).hexdigest() if text else None


def _read_texts(plan: Plan, batch_sizes: list[int], sides: list[tuple[ComparedOutput, list[str]]]) -> None:
    """Results hold no outputs, so the few that are shown are read again."""
    if not sides:
        return
    case = open_case(plan)
    rows = _rows_at(case, plan, batch_sizes, sorted({side.number for side, _ in sides}))
    for row, (_, same) in zip(rows, groupby(sorted(sides, key=_number), _number), strict=True):
        evidence = Excerpts(case.record(row))
        for side, fields in same:
            side.id, side.preview = shown_id(side.id, row.line), evidence.preview()
            values = ((path, _value_at(evidence.record, path)) for path in fields)
            side.values = {path: show(evidence.mask.json(v), _LONGEST_VALUE) for path, v in values if v is not MISSING}


def _number(wanted: tuple[ComparedOutput, list[str]]) -> int:
    return wanted[0].number


def _rows_at(case: Case, plan: Plan, batch_sizes: list[int], numbers: list[int]) -> Iterator[Row]:
    """The rows with these rising numbers. A large case gave a batch for each piece, so most need not be parsed."""
    parts = [case.rows(plan.names)] if len(batch_sizes) == 1 else map(case.read, case.pieces(plan.names))
    wanted, start = deque(numbers), 0
    for rows, size in zip(parts, batch_sizes, strict=False):
        numbered = enumerate(rows, start)
        start += size
        while wanted and wanted[0] < start:
            row = next((row for number, row in numbered if number == wanted[0]), None)
            if row is None:
                raise GateError("the recording changed while it was being compared", "compare again", plan.path)
            wanted.popleft()
            yield row
        if not wanted:
            return


def _value_at(record: Record, path: str) -> object:
    """In the output or, as for a limit, in its row."""
    with suppress(GateError, UnreadableOutput):
        if (value := compile_path(path).get(record.data)) is not MISSING:
            return value
    return record.cell(path) if path in record.setup.row_paths else MISSING


def _report(compared: Compared, reporting: Reporting) -> None:
    try:
        if reporting.html:
            from aiqg_plus.report.html.compare import comparison_page

            write_file(reporting.html, comparison_page(compared))
        if reporting.markdown:
            write_file(reporting.markdown, comparison_markdown(compared, NAMED))
    except GateError as error:
        compared.errors.append(error_finding(error, "unwritable"))
