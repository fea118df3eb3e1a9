"""Field paths: `vendor.name`, `items.*.sku`, `items[0].sku`, `$`, and JSONPath."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from aiqg_plus.base.errors import GateError, Keys
from aiqg_plus.base.findings import MISSING

if TYPE_CHECKING:
    from aiqg_plus.base.jsonpath_query import Query

Match = tuple[str, Any]
"""Where a path led, such as `items.2.sku`, and the value there or `MISSING`."""

# A step is None for a wildcard, an int for a list index, and a str for a key.
Step = str | int | None

_DOTTED_STEP = re.compile(r"""(?:^|\.)([^.\[\]]+)|\.?\[(?:(\*|-?\d{1,18})|'([^']*)'|"([^"]*)")\]""")
_PLAIN_QUERY = re.compile(r"\$(?:\.(?:[A-Za-z_]\w*|\*)|\[(?:0|-?[1-9]\d{0,8}|\*|'[\w -]*')\])+", re.ASCII)
_INDEX = re.compile(r"-?\d{1,18}", re.ASCII)


class Path:
    """A compiled path. Build one with `compile_path`."""

    __slots__ = ("_query", "is_root", "is_singular", "keys", "label", "optional", "steps", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.optional = text.endswith("?")
        body = text.removesuffix("?")
        self.is_root = body == "$"
        self._query: Query | None = None
        self.steps: tuple[Step, ...] = ()
        if body[:1] == "$" and body[1:2] in (".", "[", " ", "\t", "\r", "\n"):
            if _PLAIN_QUERY.fullmatch(body):
                self.steps = _steps(body[1:].removeprefix("."), text)
            else:
                from aiqg_plus.base import jsonpath_query

                self._query = jsonpath_query.Query(body)
        elif not self.is_root:
            self.steps = _steps(body, text)
        self.is_singular = self._query is None and None not in self.steps
        self.label = body if self._query else label(["*" if step is None else step for step in self.steps])
        self.keys = self.steps if all(isinstance(step, str) for step in self.steps) else ()
        """The steps, if each is a key: such a path can be followed by plain look-ups."""

    def __repr__(self) -> str:
        return self.text

    def get(self, data: Any) -> Any:
        """The first value that the path leads to, or `MISSING`."""
        return self.select(data)[0][1]

    def select(self, data: Any) -> list[Match]:
        """Every place the path leads to, at least one. A dead end, or a wildcard over nothing, gives `MISSING`."""
        value = data if self.keys else None
        for key in self.keys:
            value = value.get(key) if type(value) is dict else None
        if value is not None:
            return [(self.label, value)]
        return [(label(keys), value) for keys, value in self.locate(data)] or [(self.label, MISSING)]

    def locate(self, data: Any) -> list[tuple[Keys, Any]]:
        """As `select`, with each place as its keys and indexes; empty where a JSONPath query finds nothing."""
        if self._query is not None:
            return self._query.locate(data)
        found: list[tuple[Keys, Any]] = [((), data)]
        for step in self.steps:
            found = [((*keys, key), child) for keys, value in found for key, child in _children(value, step)]
        return found


@lru_cache(maxsize=1024)
def compile_path(text: str) -> Path:
    return Path(text)


def label(keys: "Keys | list[str | int]") -> str:
    """The dotted spelling of a place; `$` is the whole output."""
    return ".".join(map(str, keys)) if keys else "$"


@lru_cache(maxsize=1024)
def generalise(where: str) -> str:
    """`items.2.sku` as `items.*.sku`: the field that a place belongs to."""
    return ".".join("*" if step.isdigit() else step for step in where.split("."))


def lineage(place: str) -> Iterator[str]:
    """`a.b.c` as `a`, `a.b` and `a.b.c`."""
    return accumulate(place.split("."), "{}.{}".format)


def _children(value: Any, step: Step) -> list[tuple[str | int, Any]]:
    if step is None:
        items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        return list(items) or [("*", MISSING)]
    if isinstance(value, dict) and isinstance(step, str):
        return [(step, value.get(step, MISSING))]
    if isinstance(value, list) and (isinstance(step, int) or (type(step) is str and _INDEX.fullmatch(step))):
        index = int(step)
        if -len(value) <= index < len(value):
            return [(index % len(value), value[index])]
    return [(step, MISSING)]


class _QuotedKey(str):
    """A key in quotes, which never indexes a list."""


def _steps(body: str, text: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    position = 0
    while position < len(body) or not steps:
        match = _DOTTED_STEP.match(body, position)
        if match is None or body[0] == "." or (body[0].isspace() and body.lstrip()[:1] == "$"):
            raise GateError(f'"{text}" is not a path', "write it like vendor.name, items.0.sku or items.*.sku")
        name, index, single, double = match.groups()
        if "*" in (name, index):
            steps.append(None)
        else:
            steps.append(name or (int(index) if index else _QuotedKey(double if single is None else single)))
        position = match.end()
    return tuple(steps)
