"""Which cases run, under which names, and on which files."""

import os
from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.files import is_litter, relative
from aiqg_plus.checks._shared.rules import rule_entries
from aiqg_plus.config.discover import misnamed_case
from aiqg_plus.config.read_yaml import YamlFile
from aiqg_plus.config.spec import CaseSpec, DefaultsCache, folder_name, read_spec
from aiqg_plus.readers.output_files import log_names
from aiqg_plus.results.format import Shard

_BYTES_A_FILE = 2000


class Selection(Struct, frozen=True):
    """What to run. An empty part selects everything."""

    cases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()

    def flags(self) -> list[str]:
        names = ("--case", "--tag", "--check", "--id", "--outputs")
        parts = (self.cases, self.tags, self.checks, self.ids, self.outputs)
        return [word for flag, values in zip(names, parts, strict=True) for value in values for word in (flag, value)]


class Plan(Struct):
    """One case: its output files, or the error that stops it."""

    path: str
    name: str
    spec: CaseSpec | None = None
    error: GateError | None = None
    names: list[str] = []
    has_logs: bool = False
    size: int = 0
    """About how many bytes there are to read."""


def plan_cases(paths: list[str], outputs: tuple[str, ...] = ()) -> list[Plan]:
    cache: DefaultsCache = {}
    plans = [_read_plan(path, cache) for path in paths]
    for plan in plans:
        try:
            if plan.spec:
                _list_outputs(plan, plan.spec, outputs)
        except GateError as error:
            plan.error = error
    return plans


def _read_plan(path: str, cache: DefaultsCache) -> Plan:
    try:
        spec = read_spec(path, cache)
    except GateError as error:
        return Plan(path, str(_stated(path, "name") or folder_name(path)), error=misnamed_case(path) or error)
    return Plan(path, spec.name, spec)


def _list_outputs(plan: Plan, spec: CaseSpec, outputs: tuple[str, ...]) -> None:
    plan.names = _other_recording(spec, outputs) if outputs else spec.output_names()
    logs = log_names(spec.folder(), plan.names, spec.settings)
    plan.has_logs = bool(logs)
    plan.size = _BYTES_A_FILE * (len(plan.names) - len(logs))
    for name in logs:
        with suppress(OSError):
            plan.size += os.path.getsize(spec.folder().join(name))


def _other_recording(spec: CaseSpec, globs: tuple[str, ...]) -> list[str]:
    """`--outputs` is relative to the case, or as the shell sees it. The user typed it, so it may lead anywhere."""
    folder = os.path.dirname(spec.path) or "."
    names = []
    for pattern in globs:
        in_case, here = _matches(pattern, folder), _matches(pattern, ".")
        if here and pattern.replace(os.sep, "/").startswith(("./", "../")):
            in_case = []
        if in_case and here and set(map(os.path.realpath, in_case)) != set(map(os.path.realpath, here)):
            problem = f"--outputs {pattern} matches both {here[0]} and {in_case[0]}"
            raise GateError(problem, f"write ./{pattern} or ./{relative(folder)}/{pattern}", spec.path)
        if not in_case and not here:
            remedy = "give a glob relative to the case's folder or to this one"
            raise GateError(f"--outputs {pattern} matches no outputs", remedy, spec.path)
        names += [relative(file, folder) for file in in_case or here]
    return list(dict.fromkeys(names))


def _matches(pattern: str, folder: str) -> list[str]:
    """The file of that very name, such as `run[1].json`, or else those that the glob matches."""
    import glob

    names = [pattern]
    if not os.path.lexists(os.path.join(folder, pattern)):
        found = glob.glob(pattern, root_dir=folder, recursive=True)
        names = sorted(name for name in found if not is_litter(os.path.basename(name)))
    paths = (os.path.normpath(os.path.join(folder, name)) for name in names)
    return [path for path in paths if not os.path.isdir(path)]


def _stated(path: str, key: str) -> Any:
    """What a case that does not load says for a key, if even that much can be read."""
    with suppress(GateError):
        if isinstance(value := YamlFile(path).value, dict):
            return value.get(key)
    return None


def make_names_unique(plans: list[Plan]) -> None:
    """Cases that share a name are called by their folder's path, or failing that by their file's."""
    for rename in (lambda path: os.path.dirname(path) or ".", str):
        uses = Counter(plan.name for plan in plans)
        for plan in plans:
            if uses[plan.name] > 1:
                plan.name = rename(relative(plan.path))
    for plan in plans:
        # A folder's name need not be Unicode, and results must be.
        plan.name = plan.name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def choose(plans: list[Plan], selection: Selection) -> list[Plan]:
    """The selected cases. A value that matches nothing is an error; a broken case stays if it might have matched."""
    for flag, wanted, labels in (
        ("--case", selection.cases, _names),
        ("--tag", selection.tags, _tags),
        ("--check", selection.checks, _checks),
    ):
        if not wanted:
            continue
        offered = [labels(plan) for plan in plans]
        known = {label for own in offered for label in own or ()}
        for value in wanted:
            if value not in known and None not in offered:
                raise GateError(f"{flag} {value} matches nothing", suggest(value, known))
        plans = [plan for plan, own in zip(plans, offered, strict=True) if own is None or not own.isdisjoint(wanted)]
    return plans


def _names(plan: Plan) -> set[str] | None:
    return {plan.name, plan.spec.name} if plan.spec else {plan.name}


def _tags(plan: Plan) -> set[str] | None:
    return set(plan.spec.settings.tags) if plan.spec else None


def _checks(plan: Plan) -> set[str] | None:
    if plan.spec is None:
        return None
    settings = plan.spec.settings
    named = {label for name, kind, _, _ in rule_entries(settings.checks) for label in (name, kind)}
    return named | {"abstain"} if settings.abstain else named


def share_out(plans: list[Plan], index: int, count: int, selection: Selection) -> tuple[list[Plan], Shard]:
    """Every `count`-th case, starting from the `index`-th (from 1)."""
    import hashlib

    suite = repr(([(plan.name, plan.spec and plan.spec.settings) for plan in plans], selection))
    return plans[index - 1 :: count], Shard(index, count, hashlib.sha256(suite.encode()).hexdigest()[:16])
