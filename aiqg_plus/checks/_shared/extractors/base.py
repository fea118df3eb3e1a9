"""What every extractor does."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from aiqg_plus.base.findings import spell
from aiqg_plus.checks._shared.mentions import AnswerText
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.values.locale import Locale


class StatedFact(Struct, gc=False):
    """Something of a fact's kind. `content` is its `Value`, or the key that its text is compared by."""

    span: Span
    content: Any
    certain: bool = True
    """False where it counts only as the expected value, and never against the output: a bare `40` for money."""


class Extractor:
    """The base of all: compares by text."""

    reach = 3
    """How far from a mention a negation still denies it, in content words."""

    def __init__(self, name: str) -> None:
        self.name = name

    def wanted(self, expected: Any, locale: Locale) -> Any:
        """`expected` as mentions are compared with it, or None where it is not of the kind."""
        return spell(expected) if phrase_key(spell(expected)) else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        raise NotImplementedError

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        """The mentions in order, with all else that could be said to replace one."""
        return self.mentions(passage, wanted)

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return bool(mention.content == phrase_key(wanted))
