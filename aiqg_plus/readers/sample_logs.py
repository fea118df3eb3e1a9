"""The log of an evaluation is one file with many samples in it, and must never be judged as one output.

Here such files are told apart and cut into samples, which `providers` then reads.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any

from jiter import from_json
from msgspec.structs import replace

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import MISSING, show
from aiqg_plus.base.row import Row
from aiqg_plus.base.settings import Columns, Settings, as_list
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.readers import byte_stream
from aiqg_plus.readers.columns import cell
from aiqg_plus.readers.piece import Items, Piece

_MARKS = frozenset(
    ("eval", "epoch", "testCases", "testRunData", "test_results", "metricsData", "filtered_resps", "evalId")
)
"""A log or sample has at least one of these keys."""

_INSPECT = r'\{\s*"version":\s*\d+,\s*"status":\s*"(\w+)",\s*"eval":'
_DEEPEVAL: list[tuple[str, ...]] = [("testCases",), ("conversationalTestCases",)]
# How a log begins, and where its samples are.
_LAYOUTS: list[tuple[str, list[tuple[str, ...]]]] = [
    (_INSPECT, [("samples",)]),
    (r'\{\s*(?:"testFile":\s*"[^"]*",\s*)?"testCases":\s*\[', _DEEPEVAL),
    (r'\{\s*"testRunData":', [("testRunData", *path) for path in _DEEPEVAL]),
]
_PROMPTFOO = r'\{\s*"evalId":[^,]*,\s*"results":\s*\{'
_HEAD_BYTES = 4096
_SAMPLES_LOOKED_AT = 20


def unless_a_log(row: Row) -> Row:
    """The row, which is an error if its output is a log, or a sample together with its target."""
    output = row.output
    if kind := log_kind(output[0] if type(output) is list and output else output):
        remedy = "set envelope: auto to judge each reply in it; to judge this JSON itself, set columns.output to $"
        row.problem = GateError(f"this is a whole {kind}, not one output", remedy, row.file, row.line)
    return row


def log_kind(value: Any) -> str:
    """The name of the log or sample that a value is; empty for any other."""
    if type(value) is not dict or _MARKS.isdisjoint(value):
        return ""
    from aiqg_plus.readers.providers import EVAL_LOGS

    return next((name for name, keys, is_it, _ in EVAL_LOGS if not keys.isdisjoint(value) and is_it(value)), "")


def require_finished(status: Any) -> None:
    """A run that stopped early lacks the samples that might have failed."""
    if status != "success":
        problem = f"Inspect's run did not finish: its status is {show(status)}"
        raise GateError(problem, "finish it with `inspect eval-retry`")


def sample_paths(head: str, path: str) -> list[tuple[str, ...]]:
    """Where a file that begins so has its arrays of samples; empty if it is not known to be such a log."""
    if inspect := re.match(_INSPECT, head):
        require_finished(inspect[1])
    # Baselines know promptfoo's rows by their number in the whole file, so it is read whole where it can be.
    if re.match(_PROMPTFOO, head) and os.path.getsize(path) > MAX_ITEM_BYTES:
        return [("results", "results")]
    return next((paths for start, paths in _LAYOUTS if re.match(start, head)), [])


def split_archive(file: IO[bytes], name: str) -> Iterator[Piece]:
    """The samples of an Inspect `.eval` file. Each one's number stands for its line."""
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile
    from zlib import error as DeflateError

    try:
        with zipfile.ZipFile(file) as archive:
            header = from_json(_member(archive, "header.json")) if "header.json" in archive.namelist() else {}
            require_finished(header.get("status", "started"))
            # A sample that was run again is in the archive twice, and the later one is read.
            samples = [path for path in dict.fromkeys(archive.namelist()) if re.fullmatch(r"samples/.+\.json", path)]
            items: list[tuple[int, int, bytes]] = []
            size = 0
            for number, path in enumerate(samples, 1):
                items.append((number, 1, _member(archive, path)))
                size += len(items[-1][2])
                if size >= byte_stream.PIECE_BYTES or number == len(samples):
                    yield Items(size, name, items)
                    items, size = [], 0
    except (zipfile.BadZipFile, ZstdError, DeflateError, EOFError, RuntimeError, ValueError, AttributeError) as error:
        raise GateError(f"the file is not a whole Inspect archive: {error}", "copy or write it again") from None


def _member(archive: Any, path: str) -> bytes:
    if archive.getinfo(path).file_size > MAX_ITEM_BYTES:
        raise GateError(f"{path} in the archive is past the limit of {MAX_ITEM_BYTES >> 20} MiB", "log fewer images")
    data: bytes = archive.read(path)
    return data


def with_sample_columns(columns: Columns, settings: Settings, folder: files.Folder) -> Columns:
    """The case's columns, with `source` and `expected` filled in where its outputs are samples that have them."""
    from aiqg_plus.readers.output_files import read, split

    rows = []
    # What is wrong with the files is reported when they are read in earnest.
    with suppress(GateError, OSError):
        names = list(islice(chain.from_iterable(map(folder.glob, as_list(settings.outputs_glob))), 1))
        if columns.output is None and names and _may_be_log(folder.join(names[0])):
            every = (row for piece in split(folder, names, settings) for row in read(piece, folder, settings))
            rows = list(islice(every, _SAMPLES_LOOKED_AT))
    has_own_source = columns.source or settings.source_file or settings.source_from
    if not has_own_source and any(row.source is not MISSING for row in rows):
        columns = replace(columns, source="source")
    if not columns.expected and any(row.expected is not MISSING for row in rows):
        columns = replace(columns, expected="target")
    if not columns.expected and any(cell(row, "expected_tools") not in (MISSING, None) for row in rows):
        columns = replace(columns, expected="expected_tools")
    return columns


def _may_be_log(path: str) -> bool:
    with files.open_bytes(path) as file:
        head = file.read(_HEAD_BYTES).replace(b"\0", b"")
    return path.endswith(".eval") or any(f'"{key}"'.encode() in head for key in (*_MARKS, "doc_id"))
