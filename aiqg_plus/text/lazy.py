"""An attribute that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class lazy(Generic[Result]):
    """`functools.cached_property` without the lock that it takes in Python 3.11, or the dict that it makes."""

    def __init__(self, method: Callable[[Any], Result]) -> None:
        self._method = method
        self._name = method.__name__

    def __get__(self, instance: object, owner: type | None = None) -> Result:
        result = self._method(instance)
        setattr(instance, self._name, result)
        return result
