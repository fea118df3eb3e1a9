"""Where each check is. Only those that a case names are imported."""

from functools import cache
from importlib import import_module

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.check_api.declare import Declaration, declaration_of

# The check NAME is the function NAME in checks/NAME.py, or in checks/NAME/check.py if it has several files.
BUILT_IN = (
    "json_schema",
    "required_fields",
    "regex",
    "grounding",
    "forbidden_phrases",
    "snapshot",
    "stability",
    "totals",
    "facts",
    "similarity",
    "claims",
    "expected_response",
    "retention",
    "rubric",
    "tool_calls",
    "leaks",
    "retrieval",
    "language",
    "limits",
    "python",
)
ENTRY_POINT_GROUP = "aiqg_plus.checks"


def check_names() -> list[str]:
    """The built-in checks, then those of other installed packages."""
    from importlib.metadata import entry_points

    return [*BUILT_IN, *sorted(entry_points(group=ENTRY_POINT_GROUP).names - set(BUILT_IN))]


@cache
def find_check(name: str) -> Declaration:
    if name in BUILT_IN:
        module = import_module(f"aiqg_plus.checks.{name}")
        if hasattr(module, "__path__"):
            module = import_module(f"{module.__name__}.check")
        return declaration_of(getattr(module, name))
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        try:
            return declaration_of(entry.load())
        except Exception as error:
            problem = f'the check "{name}" cannot be loaded from {entry.value}: {error!r}'
            raise GateError(problem, "reinstall or update the package that provides it") from error
    raise GateError(f'unknown check "{name}"', suggest(name, check_names()))
