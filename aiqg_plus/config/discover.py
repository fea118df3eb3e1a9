"""Finding case files."""

import os
from collections.abc import Iterable, Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import unreadable_file

CASE_FILES = ("case.yml", "case.yaml")
_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def find_cases(paths: Iterable[str]) -> list[str]:
    return list(each_case(paths))


def each_case(paths: Iterable[str]) -> Iterator[str]:
    """The case files at or under each path, each once. A path with none is an error."""
    seen: set[str] = set()
    for path in map(os.path.normpath, paths):
        if not os.path.exists(path):
            raise GateError("there is no such file or folder", "name a case file, or a folder that holds cases", path)
        real, file = os.path.realpath(path), ""
        for file in [path] if os.path.isfile(path) else _walk(path, top=True):
            identity = os.path.join(real, file) if path == "." else real + file[len(path) :]
            if identity not in seen:
                seen.add(identity)
                yield file
        if not file:
            raise GateError("no case.yml is in or under this folder", "write one with `gate init DIR`", path)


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
