"""The user's own functions, named as `FILE.py:function`."""

import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.errors import GateError, UnreadableOutput, suggest
from aiqg_plus.base.files import read_bytes
from aiqg_plus.base.findings import PASSED, Finding, Outcome, outcome, show
from aiqg_plus.check_api.setup import Setup

_PACKAGE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "")
_neighbours: dict[str, str] = {}
"""The folder of each module that was imported from beside a user's file."""


def load_function(reference: str, setup: Setup) -> Callable[..., Any]:
    """The function that a case names; its file is inside the case's folder."""
    file, name = _split(reference)
    return import_function(f"{setup.folder.resolve(file)}:{name}")


def import_function(reference: str) -> Callable[..., Any]:
    """The function in any file. Call it inside `user_code`."""
    file, name = _split(reference)
    with user_code(file):
        module = _module(os.path.abspath(file), read_bytes(file))
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        functions = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
        raise GateError(f'{file} has no function "{name}"', suggest(name, functions))
    return function


@contextmanager
def user_code(what: str) -> Iterator[None]:
    """Turn whatever the block raises, `sys.exit` included, into an error with the user's own traceback."""
    try:
        yield
    except (GateError, UnreadableOutput, KeyboardInterrupt):
        raise
    except BaseException as error:
        raise _crashed(what, error) from error


def run_user_check(name: str, function: Callable[[Any], Any], record: Any) -> Outcome:
    """A user's check may return an `Outcome`, a boolean, or what it found: nothing, or messages and findings."""
    with user_code(name):
        found = function(record)
        # A comparison of NumPy values gives NumPy's own boolean.
        found = found.item() if getattr(found, "ndim", None) == 0 else found
        if isinstance(found, Outcome):
            return _sound(name, found)
        if found is None or isinstance(found, bool):
            # False does not say what is wrong, so a baseline knows it only while the output stays the same.
            return (
                PASSED
                if found is not False
                else Outcome([Finding(name, f"{name} returned False", subject=record.text)])
            )
        items: list[Any] = [found] if isinstance(found, str | dict) or not isinstance(found, Iterable) else list(found)
    if not all(isinstance(item, str | Finding) for item in items):
        remedy = "return the messages of what is wrong, a boolean or an Outcome"
        raise GateError(f"{name} returned {show(found)}, which is no verdict", remedy)
    return outcome([Finding(name, item) if isinstance(item, str) else item for item in items if item != ""])


def _sound(name: str, found: Outcome) -> Outcome:
    findings = list(found.findings)
    if not all(isinstance(finding, Finding) for finding in findings):
        raise GateError(f"{name} returned the findings {show(findings)}", "make each a Finding(code, message)")
    score = None if found.score is None else float(found.score)
    if score is not None and not math.isfinite(score):
        raise GateError(f"{name} returned the score {score}", "return a finite number, or None")
    return replace(found, findings=findings, score=score)


def _crashed(what: str, error: BaseException) -> GateError:
    import traceback

    summary = traceback.TracebackException.from_exception(error)
    own = [frame for frame in summary.stack if not frame.filename.startswith(_PACKAGE)]
    failure = GateError(f"{what} raised {type(error).__name__}: {error}", "correct that code")
    summary.stack = traceback.StackSummary.from_list([frame for frame in own if "contextlib" not in frame.filename])
    failure.trace = "".join(summary.format(chain=False)).rstrip()
    return failure


def _split(reference: str) -> tuple[str, str]:
    file, _, name = reference.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise GateError(f'"{reference}" does not name a function', "write it as FILE.py:function")
    return file, name


@lru_cache(maxsize=128)
def _module(path: str, code: bytes) -> ModuleType:
    """Keyed by content, so that an edited file is run anew. Leaves no `__pycache__` of its own in the case."""
    module = ModuleType(f"gate_user_{abs(hash((path, code))):x}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    with _importing_from(os.path.dirname(path)):
        exec(compile(code, path, "exec", dont_inherit=True), vars(module))
    return module


@contextmanager
def _importing_from(folder: str) -> Iterator[None]:
    """As for a script, the modules in the folder can be imported, also where another case had one of the same name."""
    beside = {name.removesuffix(".py") for name in os.listdir(folder)}
    shadowing = {name for name in beside if _neighbours.get(name, folder) != folder}
    for name in [name for name in sys.modules if name.partition(".")[0] in shadowing]:
        del sys.modules[name]
    absent = beside - sys.modules.keys()
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        for name in absent & sys.modules.keys():
            module = sys.modules[name]
            places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
            if folder in map(os.path.dirname, places):
                _neighbours[name] = folder
