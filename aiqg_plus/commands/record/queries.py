"""What to search for: the input and the claims of each output, as a run would read them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.findings import PASSED, Outcome
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Policy
from aiqg_plus.check_api.binding import BoundCheck, bind
from aiqg_plus.check_api.conditions import Condition
from aiqg_plus.check_api.convert import convert
from aiqg_plus.check_api.declare import Declaration
from aiqg_plus.check_api.options import FieldPath
from aiqg_plus.check_api.output import Record
from aiqg_plus.checks._shared.rules import rule_entries, traits_of
from aiqg_plus.claims.split import Splitter, without_phrases
from aiqg_plus.commands.record.session import Session
from aiqg_plus.readers.dataset import Dataset
from aiqg_plus.readers.output_files import read, split


def output_queries(session: Session) -> list[str]:
    """A collector stands in for each check: the case cannot be loaded while its corpus does not exist."""
    settings, setup = session.spec.settings, session.setup
    abstain = settings.abstain.phrases if settings.abstain else ()
    queries: list[str] = []

    def collect(record: Record, *, field: FieldPath | None = None, ignore: tuple[str, ...] = ()) -> Outcome:
        if isinstance(record.input, str) and record.input.strip():
            queries.append(" ".join(record.input.split()))
        for _, text in record.texts(field, []):
            claims = Splitter(without_phrases(text, ignore), abstain=abstain).claims()
            queries.extend(claim.in_place for claim in claims if claim.role == "statement")
        return PASSED

    runs: list[BoundCheck] = []
    for _, kind, keys, body in rule_entries(settings.checks):
        if option := traits_of(kind).evidence_option:
            with session.spec.at("checks", *keys):
                runs.append(_as_check(Declaration(collect), body if isinstance(body, dict) else {}, option, session))
    for row in _rows(session):
        if isinstance(row.problem, GateError):
            raise row.problem
        for run in () if row.problem else runs or [collect]:
            with suppress(UnreadableOutput):
                run(Record(row, setup))
    return queries


def _as_check(collector: Declaration, body: dict[str, Any], field_option: str, session: Session) -> BoundCheck:
    """The collector, on the rows, turns and field that a check is written for."""
    policy = convert({key: body[key] for key in ("when", "turns") if key in body}, Policy, session.setup)
    condition = Condition(policy.when, session.setup) if policy.when else None
    options = {ours: body[key] for ours, key in (("field", field_option), ("ignore", "ignore")) if key in body}
    run = bind(collector, options, session.setup, policy.turns, condition).run
    return condition.limit(run) if condition else run


def _rows(session: Session) -> Iterator[Row]:
    folder, settings = session.folder, session.spec.settings
    dataset = Dataset(folder, settings) if settings.dataset else None
    settings = dataset.log_settings if dataset else settings
    paths = [*session.setup.row_paths, *(dataset.columns if dataset else ())]
    for piece in split(folder, session.output_names(), settings, paths):
        rows = read(piece, folder, settings)
        yield from dataset.join(rows) if dataset else rows
