"""Whether an answer states a fact: it mentions it, and neither denies it nor says that it is out of date."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import Quote
from aiqg_plus.checks._shared.extractors.base import Extractor, StatedFact
from aiqg_plus.checks._shared.mentions import AnswerText
from aiqg_plus.text.negation import is_negated
from aiqg_plus.text.normalize import Span
from aiqg_plus.text.superseded import is_superseded
from aiqg_plus.values.value import Value


class FoundValue(Struct, gc=False):
    passage: AnswerText
    mention: StatedFact

    @property
    def text(self) -> str:
        return self.passage.text[slice(*self.mention.span)]

    def quote(self, note: str = "") -> Quote:
        return Quote(self.passage.text, *self.mention.span, note)


class Sought(Struct, frozen=True):
    """A fact, as the extractor that finds it and the `wanted` value that the extractor compares mentions with."""

    extractor: Extractor
    wanted: Any

    def mentions_in(self, parts: list[AnswerText]) -> Iterator[FoundValue]:
        """Every mention of the fact's kind."""
        for passage in parts:
            for mention in self.extractor.mentions(passage, self.wanted):
                yield FoundValue(passage, mention)

    def matches(self, mention: StatedFact) -> bool:
        return self.extractor.is_wanted(mention, self.wanted)

    def is_denied(self, found: FoundValue) -> bool:
        value = found.mention.content
        is_amount = isinstance(value, Value) and value.kind == "money"
        return is_negated(found.passage.text, *found.mention.span, self.extractor.reach, is_amount)

    def stated_in(self, parts: list[AnswerText], expected: Sequence["Sought"]) -> FoundValue | None:
        """The first mention that states the fact. A date that needs a locale is an error only if there is none.

        "It was $90 and is now $120" states the old price only if the new one is among the `expected` facts too.
        """
        undecided = None
        successors: dict[AnswerText, dict[Span, StatedFact]] = {}
        for found in self.mentions_in(parts):
            try:
                if self.is_denied(found) or not self.matches(found.mention):
                    continue
                if found.passage not in successors:
                    successors[found.passage] = self._successors(found.passage)
                newer = successors[found.passage].get(found.mention.span)
                if newer is None or any(fact.extractor is self.extractor and fact.matches(newer) for fact in expected):
                    return found
            except GateError as error:
                undecided = undecided or error
        if undecided:
            raise undecided
        return None

    def _successors(self, passage: AnswerText) -> dict[Span, StatedFact]:
        """By the span of each mention that is said to be out of date, the one that replaces it."""
        pairs = pairwise(self.extractor.alternatives(passage, self.wanted))
        return {
            old.span: new
            for old, new in pairs
            if is_superseded(passage.text, old.span, new.span) and _is_share(old) == _is_share(new)
        }

    def withdrawn_in(self, parts: list[AnswerText]) -> tuple[FoundValue, str] | None:
        """For a fact that is not stated: where it occurs all the same, and how."""
        for found in self.mentions_in(parts):
            try:
                if self.matches(found.mention):
                    return found, "negated" if self.is_denied(found) else "as what no longer holds"
            except GateError:  # A negated date that only a locale could read.
                continue
        return None

    def rivals_in(self, parts: list[AnswerText]) -> list[FoundValue]:
        """For a fact that does not occur: what may stand in its place."""
        found = list(self.mentions_in(parts))
        return [one for one in found if one.mention.certain] or found


def _is_share(mention: StatedFact) -> bool:
    """A share replaces no other number: "it was 1500 and is now 20% off"."""
    return isinstance(mention.content, Value) and mention.content.kind == "percent"
