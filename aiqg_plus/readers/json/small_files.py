"""JSON and JSON Lines files that are read whole. A log of outputs is streamed instead."""

from collections.abc import Iterator
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.files import read_text
from aiqg_plus.readers.json.parse import parse_json

LARGEST_FILE = 2**30


def read_json_lines(path: str, noun: str, remedy: str, encoding: str | None = None) -> Iterator[tuple[int, Any]]:
    """The number and value of each line that is not blank."""
    for number, line in enumerate(read_text(path, encoding, LARGEST_FILE).split("\n"), 1):
        if line.strip():
            yield number, parse_in_file(line, path, noun, remedy, number)


def parse_in_file(text: str, path: str, noun: str, remedy: str, first_line: int = 1) -> Any:
    """The JSON of a text from this file. An error calls the text `noun`, and has the code `not_json`."""
    try:
        return parse_json(text)
    except UnreadableOutput as fault:
        line = first_line + fault.text.count("\n", 0, fault.offset)
        raise GateError(fault.about(noun), remedy, path, line, code="not_json") from None
    except GateError as error:
        raise GateError(error.problem, error.remedy, path, first_line, code="not_json") from None
