"""The extractors of names, and of facts in plain words."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from aiqg_plus.checks._shared.extractors.base import Extractor, StatedFact
from aiqg_plus.checks._shared.mentions import AnswerText, says, stated_or_spelled
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.names import find_names, follows_title, is_that_name, names_of_kind
from aiqg_plus.text.normalize import Span, fold
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.stems import other_numbers, stem
from aiqg_plus.values.leaf import amounts_differ
from aiqg_plus.values.rewording import Rewordings
from aiqg_plus.values.value import values_in


class NameExtractor(Extractor):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.reach = 1 if name == "person" else 3

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        names = names_of_kind(passage.text, self.name)
        if self.name == "person":
            names = (span for span in names if not _is_everyday(passage.text, span))
        return self._with_others(passage, wanted, names)

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        return self._with_others(passage, wanted, find_names(passage.text))

    def _places(self, passage: AnswerText, wanted: str) -> Iterator[Span]:
        is_place = self.name == "location"
        return (span for span in passage.find_all(wanted) if is_that_name(passage.text, span, wanted, is_place))

    def _with_others(self, passage: AnswerText, wanted: Any, names: Iterable[Span]) -> list[StatedFact]:
        own_key = phrase_key(wanted or "")
        found = [StatedFact(span, own_key) for span in self._places(passage, wanted or "")]
        taken = {at for mention in found for at in range(*mention.span)}
        for start, end in names:
            key = phrase_key(passage.text[start:end])
            # "Ms Vale" is Nora Vale again, and no other person.
            if taken.isdisjoint(range(start, end)) and not set(key.split()) <= set(own_key.split()):
                found.append(StatedFact((start, end), key))
        return sorted(found, key=lambda mention: mention.span)


def _is_everyday(text: str, span: Span) -> bool:
    """Several dictionary words, of which the first is too common to be a given name: a menu, a button or a team."""
    from aiqg_plus.claims.wordnet import WordKind, entries

    name = fold(text[slice(*span)]).split()
    if len(name) < 2 or name[0] in words_of("names.everyday") or follows_title(text, span[0]):
        return False
    known = [entries("english")[stem(word)] for word in name]
    screens = words_of("names.of_screens")
    if name[-1] in screens:
        return all(entry.kind > WordKind.NAME or word in screens for word, entry in zip(name, known, strict=True))
    if any(word.kind <= WordKind.NAME for word in known):
        return False
    return (
        known[0].commonness > 2
        or known[0].kind in (WordKind.ACTION, WordKind.STATE)
        or known[-1].kind is WordKind.ACTION
    )


class WordsExtractor(NameExtractor):
    """A fact of no known kind. The values among its words may be respelt: `$1,500 a month` for `1500 a month`."""

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        return (StatedFact(span, phrase_key(wanted)) for span in self._places(passage, wanted))

    def alternatives(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        """Only a name is replaced by a name."""
        return super().alternatives(passage, wanted) if wanted[:1].isupper() else ()

    def _places(self, passage: AnswerText, wanted: str) -> Iterator[Span]:
        inner = _values_of_fact(wanted, passage.locale)
        for span in super()._places(passage, wanted):
            if not (inner and amounts_differ(inner, values_in(passage.values, span))):
                yield span
        if inner:
            yield from Rewordings(passage.text, passage.values).find_all(wanted, inner, says)
        elif wanted.islower():
            yield from (span for form in other_numbers(wanted) for span in passage.find_all(form))


class ShortNameExtractor(NameExtractor):
    """A person by the first name or the surname alone: `Of course, Nora`, `Ms Vale`."""

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        text, (first, *_, last) = passage.text, wanted.split()
        people = set(names_of_kind(text, "person"))
        spans = [span for span in passage.find_all(last) if span in people and follows_title(text, span[0])]
        spans += (span for span in passage.find_all(first) if span in people or _is_addressed(text, span))
        return [StatedFact(span, phrase_key(wanted)) for span in sorted(spans)]


def _is_addressed(text: str, span: Span) -> bool:
    start, end = span
    is_set_apart = (not start or text[:start].endswith((", ", ". ", "! "))) and text[end : end + 1] in ",.!?"
    return is_set_apart and text[start].isupper()


_values_of_fact = lru_cache(maxsize=1024)(stated_or_spelled)
