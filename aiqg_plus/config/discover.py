"""Finding case files, and the defaults above them."""

import os
import re
from collections.abc import Iterable, Iterator

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.files import is_within, unreadable_file

CASE_FILES = ("case.yml", "case.yaml")
_DEFAULTS_FILES = ("gate.yml", "gate.yaml")
_NOT_OURS = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
# Capitals, stray spaces, and the second suffix that an editor adds. A copy such as case.yml.bak is meant to lie idle.
_NEAR_MISS = re.compile(r"\s*(?:case|gate)\s*\.ya?ml(?:\.txt|\.ya?ml)?\s*", re.IGNORECASE)


def find_cases(paths: Iterable[str]) -> list[str]:
    return list(each_case(paths))


def each_case(paths: Iterable[str]) -> Iterator[str]:
    """The case files at or under each path, each once. A path with none is an error.

    A folder whose case file is misnamed gives the name that it should have; `misnamed_case` explains that.
    """
    seen: set[str] = set()
    for path in map(os.path.normpath, paths):
        if not os.path.exists(path):
            raise GateError("there is no such file or folder", "name a case file, or a folder that holds cases", path)
        file = ""
        for file, real in _cases_under(path) if os.path.isdir(path) else [(path, os.path.realpath(path))]:
            if real not in seen:
                seen.add(real)
                yield file
        if not file:
            raise GateError("no case.yml is in or under this folder", "write one with `gate init DIR`", path)


def _cases_under(top: str) -> Iterator[tuple[str, str]]:
    """Each case file, and where it really is. Links come last, so that a case keeps its own path if it has one."""
    real_top = os.path.realpath(top)
    roots = [top]
    walked: set[str] = set()

    def walk(folder: str, real: str) -> Iterator[tuple[str, str]]:
        if real in walked:
            return
        walked.add(real)
        cases, folders, links = _contents(folder, folder == top)
        if not (cases or folders or links):
            return
        prefix, real_prefix = "" if folder == "." else os.path.join(folder, ""), os.path.join(real, "")
        for name in cases:
            yield prefix + name, real_prefix + name
        for name in links:
            roots.append(prefix + name)
        for name in folders:
            yield from walk(prefix + name, real_prefix + name)

    for root in roots:
        real = os.path.realpath(root)
        # A link that leads up would take in cases that were not asked for.
        if root == top or not is_within(real_top, real):
            yield from walk(root, real)


def _contents(folder: str, is_top: bool) -> tuple[list[str], list[str], list[str]]:
    """The names of a folder's case files, of its folders, and of its links to folders."""
    cases, folders, links, others = [], [], [], []
    try:
        for entry in os.scandir(folder):
            name = entry.name
            if name in CASE_FILES:
                cases.append(name)
            elif name in _ENVIRONMENT_MARKS and not is_top:
                return [], [], []
            elif name[0] == "." or name in _NOT_OURS:
                continue
            elif entry.is_dir(follow_symlinks=False):
                folders.append(name)
            elif entry.is_symlink() and os.path.isdir(entry.path):
                links.append(name)
            else:
                others.append(name)
    except OSError as error:
        raise unreadable_file(folder, error) from None
    if not cases and _near_miss("case", others):
        cases = [CASE_FILES[0]]
    return sorted(cases), sorted(folders), sorted(links)


def misnamed_case(path: str) -> GateError | None:
    """The error for a case file that is absent, where another in its folder was meant for it."""
    folder = os.path.dirname(path)
    return None if os.path.lexists(path) else _misnamed("case", folder, names_in(folder))


def defaults_file(folder: str, names: list[str]) -> str | None:
    """The `gate.yml` or `gate.yaml` among a folder's names, if there is one."""
    found = [os.path.join(folder, name) for name in _DEFAULTS_FILES if name in names]
    if len(found) > 1:
        raise GateError("this folder has both gate.yml and gate.yaml", "merge them into one", folder)
    if not found and (error := _misnamed("gate", folder, names)):
        raise error
    return found[0] if found else None


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder or ".")
    except OSError:
        # Such as /home, which may be entered and not listed.
        return [name for name in (*_DEFAULTS_FILES, ".git") if os.path.lexists(os.path.join(folder, name))]


def _near_miss(stem: str, names: list[str]) -> str | None:
    near = [name for name in names if stem in name.lower() and _NEAR_MISS.fullmatch(name)]
    return min(near) if near else None


def _misnamed(stem: str, folder: str, names: list[str]) -> GateError | None:
    if name := _near_miss(stem, names):
        problem = f'the file is named "{name}", so it would not be read'
        return GateError(problem, f"rename it to {stem}.yml", os.path.join(folder, name))
    return None
