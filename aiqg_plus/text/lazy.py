"""What is worked out on first use, and then kept."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Key = TypeVar("Key")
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


class Memo(dict[Key, Result]):
    """A function's results by its argument. Indexing it is several times quicker than a call to `lru_cache`."""

    def __init__(
        self, function: Callable[[Key], Result], size: int = 1 << 16, keeps: Callable[[Key], bool] | None = None
    ) -> None:
        self._function = function
        self._size = size
        self._keeps = keeps

    def __missing__(self, key: Key) -> Result:
        if self._keeps and not self._keeps(key):
            return self._function(key)
        if len(self) >= self._size:
            self.clear()
        self[key] = result = self._function(key)
        return result
