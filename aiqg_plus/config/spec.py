"""A case's files, read and merged but not compiled: cheap to make, and to send to a worker."""

import os
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.files import Folder, is_within
from aiqg_plus.base.findings import Place
from aiqg_plus.base.settings import Settings, as_list
from aiqg_plus.check_api.convert import Spellings, convert
from aiqg_plus.check_api.setup import Setup
from aiqg_plus.config.discover import defaults_file, names_in
from aiqg_plus.config.read_yaml import YamlFile

_MERGED_BY_KEY = ("checks", "columns")
_NO_FILE = "<case>"
_UNREAD = Settings(outputs_glob=[], checks={})

DefaultsCache = dict[str, list[YamlFile]]


class CaseSpec(Struct):
    files: list[YamlFile]
    """The case file, then each `gate.yml` above it, nearest first."""
    settings: Settings

    @property
    def path(self) -> str:
        return self.files[0].path

    @property
    def name(self) -> str:
        return self.settings.name or folder_name(self.path)

    @property
    def spellings(self) -> Spellings:
        return [spelling for file in self.files for spelling in file.spellings]

    def folder(self) -> Folder:
        return Folder(self.files[0].folder, self.files[-1].folder)

    def setup(self) -> Setup:
        return Setup(self.settings, self.folder(), self.spellings)

    def place(self, keys: Keys) -> Place:
        return max((file.place(keys) for file in self.files), key=lambda found: found[0])[1]

    def located(self, error: GateError, *keys: str | int) -> GateError:
        """The error, with the file and line of its keys if it has no place of its own."""
        if not error.file and not self.path.endswith(_NO_FILE):
            at = self.place((*keys, *error.keys))
            error.file, error.line, error.column = at.file, at.line, at.column
        return error

    def at(self, *keys: str | int) -> "_Placing":
        """Errors in the `with` block are placed at these keys of the case file."""
        return _Placing(self, keys)

    def output_names(self, globs: list[str] | None = None) -> list[str]:
        """The files of `outputs_glob`, or of `globs` in its place. Each glob must match."""
        folder = self.folder()
        names: dict[str, None] = {}
        with self.at("outputs_glob"):
            for pattern in globs or as_list(self.settings.outputs_glob):
                if not (matched := folder.glob(pattern)):
                    where = folder.path or "the case's folder"
                    can_record = self.settings.record and self.settings.record.inputs
                    remedy = f"{'run `gate record`' if can_record else 'record some'}, or correct the glob"
                    raise GateError(f"no outputs match {pattern} in {where}", remedy)
                names.update(dict.fromkeys(matched))
            if not names:
                raise GateError("outputs_glob names no outputs", "add a glob such as outputs/*.json")
        return list(names)


class _Placing(Struct):
    spec: CaseSpec
    keys: Keys

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error and isinstance(error, GateError):
            raise self.spec.located(error, *self.keys) from None


def folder_name(case_file: str) -> str:
    return os.path.basename(os.path.dirname(os.path.abspath(case_file)))


def spec_of(keys: dict[str, Any], folder: str) -> CaseSpec:
    """A case that is in no file, as if it stood in `folder`. No `gate.yml` applies."""
    file = YamlFile(os.path.normpath(os.path.join(folder, _NO_FILE)), "")
    return CaseSpec([file], convert(keys, Settings))


def read_spec(path: str, cache: DefaultsCache | None = None, text: str | None = None) -> CaseSpec:
    """Read a case file, or `text` as if it stood there, with the defaults above it."""
    above = _defaults(os.path.dirname(os.path.abspath(path)), os.path.isabs(path), {} if cache is None else cache)
    if above and (copy := _copy_around(os.path.abspath(path))):
        above = [file for file in above if is_within(os.path.abspath(file.path), copy)]
    files = [YamlFile(path, text), *above]
    merged: dict[str, Any] = {}
    for file in reversed(files):
        if not isinstance(file.value, dict | None):
            raise GateError("the file must be a mapping of keys", "start from `gate init DIR`", file.path, 1)
        for key, value in (file.value or {}).items():
            if key in _MERGED_BY_KEY and isinstance(merged.get(key), dict) and isinstance(value, dict | None):
                value = {name: item for name, item in (merged[key] | (value or {})).items() if item is not False}
            merged[key] = value
    if merged.get("checks") is None:
        merged["checks"] = {}
    spec = CaseSpec(files, _UNREAD)
    with spec.at():
        spec.settings = convert(merged, Settings, spellings=spec.spellings)
    return spec


def _defaults(folder: str, absolute: bool, cache: DefaultsCache) -> list[YamlFile]:
    """Each `gate.yml` from this folder up to the top of the repository."""
    if folder not in cache:
        parent = os.path.dirname(folder)
        names = names_in(folder)
        at_top = parent == folder or ".git" in names
        found = [] if at_top else _defaults(parent, absolute, cache)
        if path := defaults_file(folder, names):
            found = [YamlFile(path if absolute else os.path.relpath(path)), *found]
        cache[folder] = found
    return cache[folder]


def _copy_around(path: str) -> str | None:
    """The hidden folder in which this case is a copy of another, as `.base/cases/a` is of `cases/a`.

    A baseline is made from such a copy of an earlier commit. Under today's defaults, new failures would count as known.
    """
    parts = path.split(os.sep)
    for index in range(len(parts) - 3, 0, -1):
        if parts[index].startswith(".") and os.path.isfile(os.sep.join(parts[:index] + parts[index + 1 :])):
            return os.sep.join(parts[: index + 1])
    return None
