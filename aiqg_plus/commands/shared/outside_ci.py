"""Approving is a person's decision: in CI it would make the gate pass whatever it was given."""

import os

from aiqg_plus.base.errors import GateError


def refuse_in_ci(problem: str, remedy: str) -> None:
    for variable in ("CI", "GITHUB_ACTIONS"):
        if os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "no", "off"):
            raise GateError(f"{problem} in CI ({variable} is set)", remedy)
