"""Reading a file to import, by its suffix."""

import os
from typing import Any

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import read_text
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.readers.json.small_files import LARGEST_FILE, parse_in_file, read_json_lines
from aiqg_plus.readers.output_files import suffix_of


def parse_file(path: str) -> Any:
    """JSON or YAML as its value, JSON Lines as a list, and anything else as its text."""
    if os.path.isdir(path):
        raise GateError("this is a folder", f"name the files in it, as in {os.path.join(path, '*.json')}", path)
    suffix = suffix_of(path)
    if suffix in ("yml", "yaml"):
        return YamlFile(path, read_text(path)).value
    if suffix in ("jsonl", "ndjson"):
        return [value for _, value in read_json_lines(path, "the file", "correct its JSON")]
    text = read_text(path, limit=LARGEST_FILE)
    return parse_in_file(text, path, "the file", "correct its JSON") if suffix == "json" else text
