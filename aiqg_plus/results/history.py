"""A history folder: one results file a run, named for the time at which it ran."""

import os
import re
from datetime import UTC, datetime

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.results.file import read_summary
from aiqg_plus.results.format import Header, Summary, Totals

TREND_RUNS = 60
_FILES_READ = 500
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_RUN_FILE = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-[0-9a-f]+\.jsonl")


class PastRun(Struct, frozen=True):
    time: datetime
    exit_code: int
    totals: Totals


class History(Struct):
    runs: list[PastRun] = []
    """The latest that are comparable, oldest first."""
    unlike: int = 0
    """Runs of another selection, shard or suite."""
    older: int = 0
    refused: list[GateError] = []


def new_run_file(folder: str) -> str:
    """A name that sorts after the earlier runs', and that no concurrent run can pick too."""
    return os.path.join(folder, f"{datetime.now(UTC).strftime(_STAMP)}-{os.urandom(6).hex()}.jsonl")


def read_history(folder: str, current: Summary) -> History:
    """The runs to draw before `current`. A damaged file is set aside: history never changes a verdict."""
    history = History()
    files = _run_files(folder)
    for count, (time, path) in enumerate(files):
        if count == _FILES_READ or len(history.runs) == TREND_RUNS - 1:
            history.older = len(files) - count
            break
        try:
            header, summary = read_summary(path)
        except GateError as error:
            history.refused.append(error)
            continue
        if summary.totals and _comparable(header, summary, current):
            history.runs.insert(0, PastRun(time, summary.exit_code, summary.totals))
        else:
            history.unlike += 1
    return history


def _run_files(folder: str) -> list[tuple[datetime, str]]:
    """The newest first."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    files = []
    for match in filter(None, map(_RUN_FILE.fullmatch, names)):
        try:
            files.append((datetime.fromisoformat(match[1]), os.path.join(folder, match[0])))
        except ValueError:
            continue
    return sorted(files, reverse=True)


def _comparable(header: Header, past: Summary, current: Summary) -> bool:
    """A suite may gain and lose cases without losing its trend; a shard stands only for its own cases."""
    before, now = ({case.name for case in summary.cases} for summary in (past, current))
    return past.selection == current.selection and (before == now if header.shard else not before.isdisjoint(now))
