"""What a set of outputs holds in each field."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from aiqg_plus.base.findings import spell

Steps = tuple[str | None, ...]
"""The keys that lead to a field; None is every item of a list."""

_DEEPEST = 8
_MOST_KEYS = 200
_MOST_ITEMS = 50
_PROSE_WORDS = 6
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*")
_BARE_KEY = re.compile(r"[^\W\d][\w -]*")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_VOLATILE = re.compile(
    r"(?:\w+_)?(?:confidence|probability|logprobs?|timestamp|latency|elapsed|tokens|uuid|nonce|seed|fingerprint)(?:_\w+)?"
    r"|(?:request|trace|span|run|response|message|session|call|generation)_id|(?:created|generated|processed|updated)"
    r"(?:_at|_on)?|score|ts|model(?:_\w+)?|\w+_ms"
)
_REASONING = frozenset(("reasoning", "rationale", "thought", "thoughts", "thinking"))
_CITATIONS = frozenset(("citations", "sources", "references", "cited", "source_ids", "passage_ids", "doc_ids"))
_PLACEHOLDERS = frozenset(("", "n/a", "na", "none", "null", "unknown", "-", "not found", "not available"))
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def key_words(key: str) -> list[str]:
    """`invoiceNo` and `Invoice no.` as `invoice`, `no`."""
    return [word.lower() for word in _WORD.findall(key)]


def name_of(steps: Sequence[str | int | None]) -> str:
    """The last key on the way to a field, in snake case."""
    return "_".join(key_words(next((step for step in reversed(steps) if isinstance(step, str)), "")))


def path_text(steps: Steps) -> str:
    """The path to a field, or nothing where a key cannot be written in one."""
    text = ""
    for step in steps:
        if step is None or _BARE_KEY.fullmatch(step):
            text += f"{'.' if text else ''}{step or '*'}"
        elif quote := next((mark for mark in "'\"" if mark not in step), ""):
            text += f"[{quote}{step}{quote}]"
        else:
            return ""
    return text or "$"


def is_prose(value: Any) -> bool:
    """Whether a value is running text, as opposed to a name, an address, a label or a code."""
    if not isinstance(value, str):
        return False
    words = value.split(maxsplit=60)
    running = sum(word[0].isalpha() and not word[0].isupper() for word in words)
    if value.rstrip()[-1:] in ".!?" and running >= 2 and 3 * running >= len(words):
        return True
    return (len(words) >= _PROSE_WORDS and 2 * running >= len(words)) or len(_UNSPACED.findall(value[:200])) >= 20


def is_volatile(name: str) -> bool:
    """Whether a field of this name changes from run to run without being wrong."""
    return name in _REASONING or _VOLATILE.fullmatch(name) is not None


def is_citations(name: str) -> bool:
    return name in _CITATIONS


def is_blank(value: Any) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def strays_among(count: int) -> int:
    """How many of so many outputs may break a rule, and be taken for wrong rather than for another way to be right."""
    return 0 if count < 4 else max(1, count // 20)


class Field:
    """Every value that the outputs have at one path, with the number of the output that has it."""

    def __init__(self, steps: Steps = (), parent: "Field | None" = None) -> None:
        self.steps = steps
        self.parent = parent
        self.path = path_text(steps)
        self.name = name_of(steps)
        self.found: list[tuple[int, Any]] = []
        self.children: dict[str | None, Field] = {}

    def add(self, output: int, value: Any) -> None:
        self.found.append((output, value))
        if len(self.steps) >= _DEEPEST or not isinstance(value, dict | list):
            return
        for key, child in value.items() if isinstance(value, dict) else ((None, item) for item in value[:_MOST_ITEMS]):
            if key not in self.children and len(self.children) < _MOST_KEYS:
                self.children[key] = Field((*self.steps, key), self)
            if key in self.children:
                self.children[key].add(output, child)

    def walk(self) -> Iterator["Field"]:
        """This field and those under it, less keys so rare that they are data, such as those of a map."""
        yield self
        for child in self.children.values():
            if child.path and (child.steps[-1] is None or 10 * len(child.found) >= len(self.found)):
                yield from child.walk()

    @cached_property
    def values(self) -> list[Any]:
        """Those that say something."""
        return [value for _, value in self.found if not is_blank(value)]

    @cached_property
    def outputs(self) -> list[int]:
        """The outputs with a value here."""
        return list(dict.fromkeys(output for output, value in self.found if not is_blank(value)))

    @cached_property
    def types(self) -> Counter[str]:
        return Counter(_TYPES[type(value)] for _, value in self.found if value is not None)

    @property
    def type(self) -> str:
        return self.types.most_common(1)[0][0] if self.types else "null"

    @cached_property
    def spellings(self) -> Counter[str]:
        return Counter(map(spell, self.values))

    @cached_property
    def is_prose(self) -> bool:
        return 2 * sum(map(is_prose, self.values)) > len(self.values)

    @cached_property
    def has_placeholders(self) -> bool:
        """Whether a text such as "n/a" is the outputs' way to give no value, rather than a stray."""
        count = sum(isinstance(value, str) and value.strip().lower() in _PLACEHOLDERS for _, value in self.found)
        return count > strays_among(len(self.found))

    @property
    def chances(self) -> int:
        """How often the field might have been there."""
        return len(self.found) if self.parent is None or self.steps[-1] is None else self.parent.types["object"]

    @property
    def absences(self) -> int:
        return self.chances - len(self.found)

    @property
    def gaps(self) -> int:
        """How often it is absent, null or empty."""
        return self.chances - len(self.values)


def fields_of(outputs: Sequence[Any]) -> Field:
    root = Field()
    for number, output in enumerate(outputs):
        root.add(number, output)
    return root
