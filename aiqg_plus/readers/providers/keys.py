"""Reading JSON whose keys each SDK spells in its own way."""

from typing import Any


def either(value: Any, *names: str) -> Any:
    """The first of these keys that is set. SDKs spell keys in their own case, and write unset ones as null."""
    for name in names:
        if (found := value.get(name)) is not None:
            return found
    return None


def has(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(keys)


def first(value: Any) -> dict[str, Any]:
    """The first item of a list of objects; an empty object for any other value."""
    return value[0] if isinstance(value, list) and value and isinstance(value[0], dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
