"""The extractors that a case defines: labels with their synonyms, and regular expressions."""

from collections.abc import Iterable
from typing import Any

from aiqg_plus.base.findings import spell
from aiqg_plus.check_api.options import Pattern
from aiqg_plus.checks._shared.extractors.base import Extractor, StatedFact
from aiqg_plus.checks._shared.mentions import AnswerText
from aiqg_plus.text.normalize import fold
from aiqg_plus.values.compare import equal
from aiqg_plus.values.leaf import is_padded, parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.value import Value


class CategoryExtractor(Extractor):
    def __init__(self, patterns: tuple[tuple[str, ...], ...]) -> None:
        super().__init__("categorical")
        self.labels = {fold(phrase): fold(label) for label, *synonyms in patterns for phrase in synonyms}
        self.labels.update((fold(label), fold(label)) for label, *_ in patterns)

    def wanted(self, expected: Any, locale: Locale) -> Any:
        phrase = fold(spell(expected))
        return self.labels.get(phrase) if self.labels else phrase or None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        labels = self.labels or {wanted: wanted}
        found = [StatedFact(span, label) for phrase, label in labels.items() for span in passage.find_all(phrase)]
        # The longest wins: "partly paid" is no mention of "paid".
        longest: list[StatedFact] = []
        for mention in sorted(found, key=lambda mention: (mention.span[0], -mention.span[1])):
            if not longest or mention.span[1] > longest[-1].span[1]:
                longest.append(mention)
        return longest

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        return bool(mention.content == wanted)


class RegexExtractor(Extractor):
    def __init__(self, name: str, pattern: str) -> None:
        super().__init__(name)
        self.reach = 2 if name == "regex" else 0
        self.pattern = Pattern(pattern, ignore_case=name == "regex")

    def wanted(self, expected: Any, locale: Locale) -> Any:
        return self._content(expected, locale) if fold(spell(expected)) else None

    def mentions(self, passage: AnswerText, wanted: Any) -> Iterable[StatedFact]:
        position = 0
        while position <= len(passage.text) and (match := self.pattern.search(passage.text, position)):
            start, end = match.span(next((group for group in range(1, match.re.groups + 1) if match[group]), 0))
            if end > start and (self.name == "regex" or not passage.cuts_value((start, end))):
                yield StatedFact((start, end), self._content(passage.text[start:end], passage.locale))
            position = max(match.end(), match.start() + 1)

    def _content(self, found: Any, locale: Locale) -> tuple[str, Value | None]:
        value = parse_value(found, locale) if self.name == "regex" else None
        return fold(spell(found)), None if value and is_padded(value) else value

    def is_wanted(self, mention: StatedFact, wanted: Any) -> bool:
        (text, value), (wanted_text, wanted_value) = mention.content, wanted
        return bool(text == wanted_text or (value and wanted_value and equal(value, wanted_value)))
