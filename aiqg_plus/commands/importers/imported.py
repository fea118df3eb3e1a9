"""What an importer takes and gives."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import Folder, read_text, stem
from aiqg_plus.base.findings import show
from aiqg_plus.base.settings import Settings
from aiqg_plus.check_api.convert import convert
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.checks._shared.rules import build_rules
from aiqg_plus.commands.record.logs import json_lines
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.readers.json.small_files import LARGEST_FILE, parse_in_file, read_json_lines
from aiqg_plus.readers.output_files import suffix_of

OUTPUTS_FILE = "outputs.jsonl"

ImportedRows = list[dict[str, Any]]


class Uncarried(Exception):
    """Why something has no counterpart."""


class Document(Struct):
    """One of the user's files, parsed."""

    path: str
    value: Any
    outputs: ImportedRows | None = None
    """The answers that were given with it, as rows with `id` and `output`."""
    left: list[str] = []
    """What cannot be carried over, each with the reason."""

    @property
    def name(self) -> str:
        return stem(self.path)

    def leave(self, what: str) -> None:
        if what not in self.left:
            self.left.append(what)

    def leave_other_keys(self, entry: dict[str, Any], known: Iterable[str], where: str) -> None:
        for key in sorted(entry.keys() - set(known)):
            self.leave(f"the key {show(key)} of {where}: it has no counterpart")

    def mapping(self, value: Any, what: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise GateError(f"{what} is {show(value)}, not a mapping", "correct the configuration", self.path)
        return value


class NewCase(Struct):
    name: str
    settings: dict[str, Any]
    checks: dict[str, Any]
    files: dict[str, str] = {}
    next_steps: list[str] = []

    def add_outputs(self, rows: ImportedRows | None) -> None:
        if not rows:
            self.settings["outputs_glob"] = "outputs/*.txt"
            self.next_steps.append("put the answers to check in outputs/, one .txt file each")
            return
        columns = {key: key for key in ("id", "input", "output") if any(key in row for row in rows)}
        self.settings |= {"outputs_glob": OUTPUTS_FILE, "columns": columns}
        self.files[OUTPUTS_FILE] = json_lines(rows)

    def add_recording(self, record: dict[str, Any], *columns: str) -> None:
        layout = {key: key for key in ("id", "group", "input", "output", *columns)}
        self.settings |= {"outputs_glob": OUTPUTS_FILE, "envelope": "auto", "columns": layout, "record": record}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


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


def fault_in(checks: dict[str, Any], files: dict[str, str] | None = None, **settings: Any) -> str:
    """Why a case with these checks would not load; empty if it would."""
    # In a folder with only the new case's own files, since it will have no others that the checks might name.
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (files or {}).items():
            Path(folder, name).write_text(content, encoding="utf-8")
        try:
            case = convert({"outputs_glob": OUTPUTS_FILE, "checks": checks, **settings}, Settings)
            build_rules(checks, Setup(case, Folder(folder)))
        except GateError as error:
            return error.problem
    return ""
