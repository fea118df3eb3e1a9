"""`--id`: the outputs that it selects, and the error for one that selects none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.ids import ChosenIds, shown_id
from aiqg_plus.base.row import Row
from aiqg_plus.check_api.output import Record
from aiqg_plus.config.case import Case
from aiqg_plus.engine.excerpts import Excerpts
from aiqg_plus.engine.plan import Plan
from aiqg_plus.engine.tasks import open_case
from aiqg_plus.results.format import Batch


def with_ids(batches: Iterable[Batch], flags: list[str], other_shards: Sequence[Plan] = ()) -> Iterator[Batch]:
    """Leave out the cases that have none of the selected outputs, and raise for an id that no case has.

    `flags` is the selection as reports show it. An id in it is masked there once its output turns out to be.
    """
    given = {at: flags[at] for at in range(1, len(flags), 2) if flags[at - 1] == "--id"}
    chosen = ChosenIds(given.values())
    shown: dict[str, str] = {}
    is_checked = bool(other_shards)
    for _, of_case in groupby(batches, key=lambda batch: batch.case):
        kept = [batch for batch in of_case if batch.results or batch.info]
        if not (results := [result for batch in kept for result in batch.results]):
            continue
        if kept[-1].info and not kept[-1].info.rules and not kept[-1].results:
            raise GateError("the selected checks compare outputs, and --id leaves them nothing", "drop --id")
        is_checked |= any(result.checks or not result.skipped for result in results)
        for result in results:
            if result.id is not None:
                shown |= dict.fromkeys(chosen.naming(result.id, result.line), shown_id(result.id, result.line))
        for at, name in given.items():
            flags[at] = shown.get(name, name)
        yield from kept
    shown |= _shown_by(other_shards, set(given.values()) - shown.keys())
    for at, name in given.items():
        flags[at] = shown.get(name, name)
    if unmatched := set(given.values()) - shown.keys():
        remedy = "an id is a file's path inside its case, such as outputs/a.json, or a row's id"
        raise GateError(f"--id {next(name for name in given.values() if name in unmatched)} matches no output", remedy)
    if not is_checked:
        raise GateError("`when` leaves the selected outputs out, so nothing was checked", "select others")


def _shown_by(plans: Sequence[Plan], names: set[str]) -> dict[str, str]:
    """Those of the ids that these cases have, each as its own shard shows it."""
    chosen = ChosenIds(names)
    shown: dict[str, str] = {}
    unread: dict[str, str] = {}
    for plan in plans:
        if len(shown) == len(names):
            break
        try:
            case = open_case(plan)
            for row in case.rows(plan.names):
                if naming := chosen.naming(row.id, row.line):
                    shown |= dict.fromkeys(naming, shown_id(Excerpts(_record(case, row)).id, row.line))
        except GateError:
            # It may have them. Its own shard reports why it cannot be read, or the merge that no shard had them.
            unread = {name: name for name in names}
    return unread | shown


def _record(case: Case, row: Row) -> Record:
    try:
        return case.record(row)
    except GateError:
        return Record(row, case.setup)
