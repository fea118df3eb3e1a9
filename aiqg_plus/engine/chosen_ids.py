"""`--id`: the outputs that it selects, and the error for one that selects none."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.ids import id_key
from aiqg_plus.engine.plan import Plan
from aiqg_plus.engine.tasks import open_case
from aiqg_plus.results.format import Batch


def with_ids(batches: Iterable[Batch], flags: list[str], other_shards: Sequence[Plan] = ()) -> Iterator[Batch]:
    """Leave out the cases that have none of the selected outputs, and raise for an id that no case has.

    `flags` is the selection as reports show it. An id in it is masked there once its output turns out to be.
    """
    places: dict[str, list[int]] = {}
    for at in range(1, len(flags), 2):
        if flags[at - 1] == "--id":
            places.setdefault(id_key(flags[at]), []).append(at)
    unmatched = set(places)
    for _, of_case in groupby(batches, key=lambda batch: batch.case):
        kept = [batch for batch in of_case if batch.results or batch.info]
        if not any(batch.results for batch in kept):
            continue
        if kept[-1].info and not kept[-1].info.rules and not kept[-1].results:
            raise GateError("the selected checks compare outputs, and --id leaves them nothing", "drop --id")
        for name in (result.id for batch in kept for result in batch.results if result.id is not None):
            unmatched.discard(id_key(name))
            for at in places.get(id_key(name), ()):
                flags[at] = name
        yield from kept
    if unmatched := _absent_from(other_shards, unmatched):
        remedy = "an id is a file's path inside its case, such as outputs/a.json, or a row's id"
        raise GateError(f"--id {flags[min(places[key][0] for key in unmatched)]} matches no output", remedy)


def _absent_from(plans: Sequence[Plan], keys: set[str]) -> set[str]:
    for plan in plans:
        if not keys:
            break
        try:
            keys = keys.difference(id_key(row.id) for row in open_case(plan).rows(plan.names))
        except GateError:
            # It may have them. Its own shard reports why it cannot be read, or the merge that no shard had them.
            return set()
    return keys
