"""Finding case files."""

import os
from collections.abc import Iterable, Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import unreadable_file

CASE_FILES = ("case.yml", "case.yaml")
_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def find_cases(paths: Iterable[str]) -> list[str]:
    """The case files at or under each path, each once. A path with none is an error."""
    found: dict[str, str] = {}
    for path in map(os.path.normpath, paths):
        if not os.path.exists(path):
            raise GateError("there is no such file or folder", "name a case file, or a folder that holds cases", path)
        files = [path] if os.path.isfile(path) else list(_walk(path, top=True))
        if not files:
            raise GateError("no case.yml is in or under this folder", "write one with `gate init DIR`", path)
        real = os.path.realpath(path)
        for file in files:
            found.setdefault(os.path.join(real, file) if path == "." else real + file[len(path) :], file)
    return list(found.values())


def _walk(folder: str, top: bool = False) -> Iterator[str]:
    prefix = "" if folder == "." else os.path.join(folder, "")
    cases, folders = [], []
    try:
        for entry in os.scandir(folder):
            name = entry.name
            if name in CASE_FILES:
                cases.append(prefix + name)
            elif name in _ENVIRONMENT_MARKS and not top:
                return
            elif entry.is_dir(follow_symlinks=False) and name[0] != "." and name not in _NOT_OURS:
                folders.append(prefix + name)
    except OSError as error:
        raise unreadable_file(folder, error) from None
    yield from sorted(cases)
    for child in sorted(folders):
        yield from _walk(child)
