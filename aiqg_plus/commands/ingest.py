"""Splitting a log into numbered output files, all or none."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from jiter import to_json

from aiqg_plus.base import files
from aiqg_plus.base.atomic import unwritable
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Columns, Settings
from aiqg_plus.readers.json.parse import embedded
from aiqg_plus.readers.output_files import no_rows, read, split, suffix_of

_NUMBERED = re.compile(r"(\d{4,12})\.json", re.ASCII)


class _Log(files.Folder):
    """One file, whatever name it is read under. The name tells the readers its format."""

    def join(self, name: str) -> str:
        return self.path


def ingest(file: str, out: str, field: str | None = None, encoding: str | None = None, append: bool = False) -> int:
    """Write each row's output as `0000.json`, `0001.json`... and return how many. `-` is standard input."""
    settings = Settings(
        outputs_glob=file, checks={}, columns=Columns(output=field), encoding=files.known_encoding(encoding)
    )
    first = _first_number(out, append)
    try:
        with ExitStack() as stack:
            # On the target's own file system, so that moving a file is a rename.
            target = os.path.realpath(out)
            staging = tempfile.mkdtemp(".gate-tmp", ".", _existing_folder(target))
            stack.callback(shutil.rmtree, staging, ignore_errors=True)
            names: list[str] = []
            for row in _rows(file, staging, settings):
                names.append(f"{first + len(names):04}.json")
                with open(os.path.join(staging, names[-1]), "xb") as output:
                    output.write(to_json(embedded(row.output), indent=2) + b"\n")
            if not names:
                raise no_rows(_shown(file))
            _move(names, staging, target)
    except OSError as error:
        raise unwritable(out, error) from None
    return len(names)


def _first_number(out: str, append: bool) -> int:
    if os.path.lexists(out) and not os.path.isdir(out):
        raise GateError("--out is not a folder", "name a new or an existing folder", out)
    present = os.listdir(out) if os.path.isdir(out) else []
    numbers = [int(match[1]) for name in present if (match := _NUMBERED.fullmatch(name))]
    if numbers and not append:
        remedy = "choose another --out, remove the old files, or add to them with --append"
        raise GateError(f"the folder already holds a recording ({min(numbers):04}.json)", remedy, out)
    return max(numbers, default=-1) + 1


def _existing_folder(path: str) -> str:
    while not os.path.isdir(path) and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return path


def _rows(file: str, staging: str, settings: Settings) -> Iterator[Row]:
    path = file if file != "-" and os.path.isfile(file) else _spooled(file, staging)
    suffix = suffix_of(file)
    log, name = _Log(path), f"log.{suffix if suffix in ('json', 'csv', 'tsv') else 'jsonl'}"
    for piece in split(log, [name], settings):
        for row in read(piece, log, settings):
            problem = row.problem
            if isinstance(problem, GateError):
                problem.file = _shown(file)
                raise problem
            if problem is not None and (problem.code != "no_output" or row.output is MISSING):
                raise GateError(problem.problem, problem.remedy, _shown(file), row.line)
            yield row


def _spooled(file: str, staging: str) -> str:
    """A copy on disk of what comes through a pipe."""
    try:
        source = sys.stdin.buffer if file == "-" else open(file, "rb")  # noqa: SIM115
    except OSError as error:
        raise files.unreadable_file(file, error) from None
    if source.isatty():
        raise GateError("no log was given", "name a file, or pipe JSON Lines into gate ingest")
    path = os.path.join(staging, "log")
    with source, open(path, "xb") as copy:
        shutil.copyfileobj(source, copy)
    return path


def _shown(file: str) -> str:
    return "<stdin>" if file == "-" else file


def _move(names: list[str], staging: str, target: str) -> None:
    moved = 0
    try:
        os.makedirs(target, exist_ok=True)
        for name in names:
            if os.path.lexists(os.path.join(target, name)):
                raise GateError("the file exists already", "choose another --out", os.path.join(target, name))
            moved += 1
            os.rename(os.path.join(staging, name), os.path.join(target, name))
    except BaseException:
        for name in names[:moved]:
            with suppress(OSError):
                os.unlink(os.path.join(target, name))
        raise
