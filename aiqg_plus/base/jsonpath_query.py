"""JSONPath beyond plain steps. `match()` and `search()` have the time limit of any other regex."""

from typing import Any

import jsonpath
from jsonpath.function_extensions import Match

from aiqg_plus.base.errors import GateError, Keys, regex_too_slow
from aiqg_plus.base.size_limits import MOST_TIMEOUTS, REGEX_SECONDS


class _TimedRegex(Match):
    def __init__(self, method: str) -> None:
        super().__init__()
        self._method = method
        self._timeouts = 0

    def __call__(self, value: object, pattern: object) -> bool:
        if not isinstance(value, str) or not isinstance(pattern, str) or not (compiled := self.check_cache(pattern)):
            return False
        if self._timeouts < MOST_TIMEOUTS:
            try:
                return bool(getattr(compiled, self._method)(value, timeout=REGEX_SECONDS))
            except TimeoutError:
                self._timeouts += 1
        raise regex_too_slow(pattern)


class Query:
    def __init__(self, text: str) -> None:
        environment = jsonpath.JSONPathEnvironment(strict=True)
        environment.function_extensions |= {"match": _TimedRegex("fullmatch"), "search": _TimedRegex("search")}
        try:
            self._compiled = environment.compile(text)
        except (jsonpath.JSONPathError, ValueError, OverflowError, RecursionError) as error:
            problem = f'"{text}" is not valid JSONPath: {getattr(error, "message", error)}'
            raise GateError(problem, "see RFC 9535, or use a dotted path") from None

    def locate(self, data: Any) -> list[tuple[Keys, Any]]:
        # The library would parse a string as JSON; a query finds nothing inside a scalar anyway.
        if not isinstance(data, dict | list):
            return []
        try:
            return [(tuple(match.parts), match.obj) for match in self._compiled.finditer(data)]
        except jsonpath.JSONPathError as error:
            raise GateError(f"the JSONPath query failed: {error.message}", "simplify the query") from None
