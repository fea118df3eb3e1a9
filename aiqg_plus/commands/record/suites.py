"""Memory suites, in llmtests' format: every test is asked after every set-up."""

from typing import Any

from aiqg_plus.base.errors import GateError


def is_suite(value: Any) -> bool:
    return isinstance(value, dict) and "tests" in value and "setups" in value


def suite_rows(suite: dict[str, Any], name: str, path: str) -> list[dict[str, Any]]:
    """An input for each pair of a set-up and a test."""
    setups = named_entries(suite["setups"] or [{}], "setups", path)
    tests = named_entries(suite["tests"], "tests", path)
    for label, test in tests.items():
        for key in ("messages", "expected_response"):
            if test.get(key) in (None, "", []):
                raise GateError(f'the test "{label}" has no {key}', f"add {key}", path)
    return [
        {
            "id": f"{name}/{setup_name}/{test_name}",
            "messages": test["messages"],
            "prior_conversations": setup.get("prior_conversations") or [],
            "expected": test["expected_response"],
            "suite": name,
            "setup": setup_name,
        }
        for setup_name, setup in setups.items()
        for test_name, test in tests.items()
    ]


def named_entries(entries: Any, what: str, path: str) -> dict[str, dict[str, Any]]:
    """Each by its summary, or where that is missing or taken, by its position too."""
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise GateError(f"{what} is not a list of {what}", "write a list of mappings, with at least one", path)
    named: dict[str, dict[str, Any]] = {}
    for number, entry in enumerate(entries, 1):
        name = " ".join(str(entry.get("summary") or number).split())
        while name in named:
            name += f" {number}"
        named[name] = entry
    return named
