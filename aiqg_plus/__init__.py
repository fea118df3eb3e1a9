"""An offline quality gate over recorded LLM outputs. Public names are imported on first use, so `gate` starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

if TYPE_CHECKING:
    from aiqg_plus.api.evaluation import Evaluation, evaluate
    from aiqg_plus.api.memory import Checked, Checker, check_output, score_claims, score_retention
    from aiqg_plus.api.runs import assert_passes, run
    from aiqg_plus.base.errors import GateError
    from aiqg_plus.base.findings import PASSED, Figure, Finding, Outcome, Quote, failed
    from aiqg_plus.base.keys import doc
    from aiqg_plus.check_api.declare import check
    from aiqg_plus.check_api.options import FieldPath
    from aiqg_plus.check_api.output import Record
    from aiqg_plus.check_api.traits import Approval, PassMark
    from aiqg_plus.results.verdict import RunVerdict

__all__ = [
    "PASSED",
    "Approval",
    "Checked",
    "Checker",
    "Evaluation",
    "FieldPath",
    "Figure",
    "Finding",
    "GateError",
    "Outcome",
    "PassMark",
    "Quote",
    "Record",
    "RunVerdict",
    "assert_passes",
    "check",
    "check_output",
    "doc",
    "evaluate",
    "failed",
    "run",
    "score_claims",
    "score_retention",
]
_MODULES = (
    "base.errors",
    "base.keys",
    "base.findings",
    "check_api.traits",
    "check_api.options",
    "check_api.declare",
    "check_api.output",
    "results.verdict",
    "api.memory",
    "api.runs",
    "api.evaluation",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module_name in _MODULES:
            if hasattr(module := import_module(f"{__name__}.{module_name}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
