"""The extractors of `facts` and `retention`: what counts as a mention of each kind, and which is the expected one."""

from functools import lru_cache
from typing import Any, Literal

from aiqg_plus.base.errors import GateError, suggest
from aiqg_plus.base.findings import show, spell
from aiqg_plus.checks._shared.extractors.base import Extractor
from aiqg_plus.checks._shared.extractors.names import NameExtractor, ShortNameExtractor, WordsExtractor
from aiqg_plus.checks._shared.extractors.patterns import CategoryExtractor, RegexExtractor
from aiqg_plus.checks._shared.extractors.values import (
    EmailExtractor,
    HoursExtractor,
    IdExtractor,
    PhoneExtractor,
    ValueExtractor,
)
from aiqg_plus.values.locale import Locale

ExtractorName = Literal[
    "money", "number", "percentage", "date", "time", "hours", "email", "phone", "id", "person", "location",
    "categorical", "regex",
]  # fmt: skip

# For each extractor: what a message calls a mention, and an example of an `expected`.
KINDS = {
    "money": ("an amount", "40, $40 or EUR 39.90"),
    "number": ("a number", "1500"),
    "percentage": ("a percentage", "15%"),
    "date": ("a date", "2026-03-14"),
    "time": ("a time", "14:30 or 2:30 PM"),
    "hours": ("a number of hours", "4 or 1.5 hours"),
    "email": ("an email address", "desk@example.org"),
    "phone": ("a phone number", "+1 202 555 0117"),
    "id": ("an id", "ORD-4821"),
    "person": ("a person's name", "Nora Vale"),
    "location": ("a place", "Lisbon"),
    "categorical": ("a label", "gold"),
    "regex": ("a match of the pattern", "the text that the pattern must find"),
}
_CLASSES = {
    "hours": HoursExtractor, "email": EmailExtractor, "phone": PhoneExtractor, "id": IdExtractor,
    "person": NameExtractor, "location": NameExtractor, "words": WordsExtractor, "short name": ShortNameExtractor,
}  # fmt: skip


@lru_cache(maxsize=512)
def extractor_for(name: str, pattern: str | None = None, patterns: tuple[tuple[str, ...], ...] = ()) -> Extractor:
    """`patterns` has each label with its synonyms."""
    if pattern is not None:
        return RegexExtractor(name, pattern)
    return CategoryExtractor(patterns) if name == "categorical" else _CLASSES.get(name, ValueExtractor)(name)


@lru_cache(maxsize=1024, typed=True)
def read_expected(extractor: Extractor, expected: str | float, locale: Locale) -> Any:
    wanted = extractor.wanted(expected, locale)
    if wanted is not None:
        return wanted
    if isinstance(extractor, CategoryExtractor) and extractor.labels:
        remedy = suggest(spell(expected), set(extractor.labels.values()))
        raise GateError(f"the expected {show(expected)} is not a label of patterns", remedy)
    noun, example = KINDS[extractor.name]
    raise GateError(f"the expected {show(expected)} is not {noun}", f"write it like {example}")
