"""A report replaces only an earlier report of its kind, or an empty file."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from aiqg_plus.base import files
from aiqg_plus.base.errors import GateError

# By flag: what the file is called, and how every release has begun it.
_KINDS = {
    "junit": ("JUnit report", r'<\?xml[^>]*>\s*<testsuites name="gate"'),
    "html": ("HTML report", r"<!doctype html>(?s:.*?)<title>[^<]* · gate</title>"),
    "markdown": ("Markdown report", r"<!-- gate report -->"),
    "results": ("results file", r'\{\s*"format":\s*\d+,\s*"version":\s*"'),
}
_HEAD_BYTES = 8192


def refuse_other_files(targets: Mapping[str, str | None]) -> None:
    """Raise if writing these reports, each under its flag's name, would destroy something else."""
    for kind, path in targets.items():
        if not path or not os.path.isfile(path):
            continue
        if _takes_our_output(path):
            remedy = f"give --{kind} a file of its own, and print that afterwards"
            raise GateError("this is where gate's own output goes, so a report cannot replace it", remedy, path)
        noun, start = _KINDS[kind]
        head = _head(path, packed=kind == "results")
        if head is None or (head and not re.match(start, head)):
            remedy = f"give --{kind} another name, or remove the file; a glob after --{kind} names its first match"
            raise GateError(f"this file is not an earlier {noun} of gate, and would be overwritten", remedy, path)


def refuse_swallowed_input(target: str, inputs: Sequence[str]) -> None:
    """In `gate report --results *.jsonl`, the shell makes the first file to merge the one to write."""
    from aiqg_plus.results.file import read_summary

    def cases(path: str) -> list[str]:
        return [case.name for case in read_summary(path)[1].cases]

    if not os.path.isfile(target) or not os.path.getsize(target):
        return
    is_earlier_merge = len(inputs) > 1 and sorted(cases(target)) == sorted(n for path in inputs for n in cases(path))
    if not is_earlier_merge:
        remedy = "to read it, leave out --results; to replace it, put --results FILE after the files to merge"
        raise GateError("--results names the file to write, and these results would be overwritten", remedy, target)


def _takes_our_output(path: str) -> bool:
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return True
    return False


def _head(path: str, packed: bool) -> str | None:
    """The start of the file, less leading blanks; None if it cannot be read."""
    try:
        with files.open_bytes(path) if packed else open(path, "rb") as file:
            data = file.read(_HEAD_BYTES)
    except files.READ_ERRORS:
        return None
    text = data.decode("utf-8-sig", errors="replace").lstrip()
    return text if text or len(data) < _HEAD_BYTES else None
