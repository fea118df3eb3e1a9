"""Reading results files. A cut-off, foreign or newer one is refused by name."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO, TypeVar

import msgspec

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import READ_ERRORS, open_bytes, unreadable_file
from aiqg_plus.results.format import FORMAT, Accepted, Before, Fixed, Header, Result, Summary

T = TypeVar("T")

_BLOCK = 1 << 18
_NOT_DESCRIBED = "a finding that this older file does not describe"
ACCEPTED_LINE = b'{"accepted"'
_BOM = b"\xef\xbb\xbf"


class _Version(msgspec.Struct):
    format: int


class SummaryLine(msgspec.Struct):
    summary: Summary


class AcceptedLine(msgspec.Struct):
    accepted: Accepted


def read_summary(path: str) -> tuple[Header, Summary]:
    """The first and last lines, without reading those between."""
    try:
        with open_bytes(path) as file:
            header = _header(file.readline(_BLOCK).removeprefix(_BOM), path)
            last = _last_line(file)
    except READ_ERRORS as error:
        raise unreadable_file(path, error) from None
    try:
        return header, msgspec.json.decode(last, type=SummaryLine).summary
    except (msgspec.DecodeError, ValueError):
        problem = "the results file is cut off: it does not end with its summary line"
        raise GateError(problem, "write it again with `gate run --results`", path) from None


def read_lines(path: str, as_type: type[T]) -> Iterator[tuple[list[bytes], list[T]]]:
    """The lines of results, a block at a time: as they are, and decoded."""
    decoder = msgspec.json.Decoder(as_type)
    try:
        with open_bytes(path) as file:
            file.readline()
            number = 2
            block = file.readlines(_BLOCK)
            while block:
                following = file.readlines(_BLOCK)
                lines = [line for line in block if _is_result(line)]
                if not any(not line.isspace() for line in following):
                    lines = lines[:-1]
                try:
                    yield lines, list(map(decoder.decode, lines))
                except (msgspec.DecodeError, ValueError):
                    raise _damaged(path, block, number, decoder) from None
                number += len(block)
                block = following
    except READ_ERRORS as error:
        raise unreadable_file(path, error) from None


def read_results(path: str) -> Iterator[list[Result]]:
    for _, results in read_lines(path, Result):
        for result in results:
            if result.before and result.before.fixed:
                counts, result.before = result.before.fixed, Before(result.before.missed)
                result.fixed = [Fixed(check, _NOT_DESCRIBED) for check in Counter(counts).elements()]
        yield results


def read_accepted(path: str) -> list[Accepted]:
    accepted = []
    try:
        with open_bytes(path) as file:
            for number, line in enumerate(file, 1):
                if line.startswith(ACCEPTED_LINE):
                    try:
                        accepted.append(msgspec.json.decode(line, type=AcceptedLine).accepted)
                    except (msgspec.DecodeError, ValueError) as error:
                        remedy = "delete the line, and run `gate accept` again"
                        raise GateError(f"this accepted finding is damaged: {error}", remedy, path, number) from None
    except READ_ERRORS as error:
        raise unreadable_file(path, error) from None
    return accepted


def check_counts(path: str, summary: Summary, results: int, outputs: int) -> None:
    """Refuse a file that has lost or gained a line since it was written."""
    remedy = "restore it from version control, or write it again with `gate run --results`"
    # A run that broke off has not counted the outputs of its last case.
    if summary.totals and outputs != summary.totals.outputs and not summary.errors:
        problem = f"the results file holds {outputs:,} outputs, and its summary counts {summary.totals.outputs:,}"
        raise GateError(problem, remedy, path)
    if summary.results not in (None, results):
        problem = f"the results file holds {results:,} results, and its summary counts {summary.results:,}"
        raise GateError(problem, remedy, path)


def _is_result(line: bytes) -> bool:
    return not (line.isspace() or line.startswith(ACCEPTED_LINE))


def _header(line: bytes, path: str) -> Header:
    try:
        version = msgspec.json.decode(line, type=_Version).format
        if version > FORMAT:
            problem = f"the results file has format {version}, and this gate reads up to {FORMAT}"
            raise GateError(problem, "upgrade gate", path, 1)
        return msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, ValueError):
        raise GateError("this is not a results file", "name one written by `gate run --results`", path, 1) from None


def _last_line(file: BinaryIO) -> bytes:
    size = file.seek(0, os.SEEK_END)
    length = 4096
    while True:
        file.seek(max(0, size - length))
        _, found, line = file.read().rstrip().rpartition(b"\n")
        if found or length >= size:
            return line
        length *= 4


def _damaged(path: str, block: list[bytes], first: int, decoder: msgspec.json.Decoder[T]) -> GateError:
    for number, line in enumerate(block, first):
        try:
            if _is_result(line):
                decoder.decode(line)
        except (msgspec.DecodeError, ValueError) as error:
            return GateError(f"this line is not a result: {error}", "write the file again", path, number)
    return GateError("the results file is damaged", "write it again", path)
