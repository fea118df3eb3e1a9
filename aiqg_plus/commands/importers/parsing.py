"""Reading a file to import, by its suffix."""

import os
from typing import Any

from aiqg_plus.base.errors import GateError, UnreadableOutput
from aiqg_plus.base.files import read_text
from aiqg_plus.commands.record.logs import LARGEST_RECORDING
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.readers.json.parse import parse_json
from aiqg_plus.readers.output_files import suffix_of


def parse_file(path: str) -> Any:
    """JSON or YAML as its value, JSON Lines as a list, and anything else as its text."""
    if os.path.isdir(path):
        raise GateError("this is a folder", f"name the files in it, as in {os.path.join(path, '*.json')}", path)
    suffix = suffix_of(path)
    if suffix in ("yml", "yaml"):
        return YamlFile(path, read_text(path)).value
    text = read_text(path, limit=LARGEST_RECORDING)
    if suffix in ("jsonl", "ndjson"):
        return [_json(line, path, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return _json(text, path, 1) if suffix == "json" else text


def _json(text: str, path: str, first_line: int) -> Any:
    try:
        return parse_json(text)
    except UnreadableOutput as error:
        line = first_line + error.text.count("\n", 0, error.offset)
        raise GateError(error.problem.replace("the output", "the file"), "correct its JSON", path, line) from None
