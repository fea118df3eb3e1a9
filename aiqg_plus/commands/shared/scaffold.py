"""Writing a new case's folder: all of its files or none, and never over an existing one."""

import os
from collections.abc import Mapping
from pathlib import Path

from aiqg_plus.base.atomic import create_files
from aiqg_plus.base.errors import GateError
from aiqg_plus.config.discover import CASE_FILES
from aiqg_plus.config.schema import case_schema_text

CASE_FILE = CASE_FILES[0]
_EDITOR_SCHEMA = ".case.schema.json"


def refuse_existing_case(folder: str) -> None:
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise GateError("this is a file, and the case needs a folder", "name a folder, new or existing", folder)
    for name in CASE_FILES:
        if os.path.lexists(path := os.path.join(folder, name)):
            raise GateError("a case exists here already", "choose another folder, or remove the file first", path)


def write_case(folder: str, case_text: str, files: Mapping[str, str | Path]) -> list[str]:
    """Write the case, wired to the editor's schema, with its files: a text each, or a file to copy."""
    contents = {
        **files,
        _EDITOR_SCHEMA: case_schema_text(),
        CASE_FILE: f"# yaml-language-server: $schema={_EDITOR_SCHEMA}\n{case_text}",
    }
    create_files({os.path.normpath(os.path.join(folder, name)): content for name, content in contents.items()})
    return [CASE_FILE, *files]
