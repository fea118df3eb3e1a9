"""The `synonyms` option: a text with one spelling for each group of words that mean the same."""

from collections.abc import Iterator
from functools import lru_cache

from aiqg_plus.base.findings import Quote
from aiqg_plus.text.normalize import Offsets, Span, words
from aiqg_plus.text.stems import stem

Synonyms = tuple[tuple[str, ...], ...]
_Stems = tuple[str, ...]


class Reworded:
    """`text` is the `original` with each synonym replaced by the shortest of its group."""

    def __init__(self, original: str, synonyms: Synonyms, language: str) -> None:
        self.original = original
        edits = list(_edits(original, synonyms, language)) if synonyms else []
        pieces, position = [], 0
        for start, end, spelling in edits:
            pieces += [original[position:start], spelling]
            position = end
        self.text = "".join(pieces) + original[position:]
        self._offsets = Offsets((start, end, len(spelling)) for start, end, spelling in edits)

    def quote(self, span: Span) -> Quote:
        """The place in the original of a span of `text`."""
        return Quote(self.original, *self._offsets.span(*span))

    def spelling(self, span: Span) -> str:
        return self.original[slice(*self._offsets.span(*span))]


def _edits(text: str, synonyms: Synonyms, language: str) -> Iterator[tuple[int, int, str]]:
    spellings = _spellings(synonyms, language)
    lengths = sorted(set(map(len, spellings)), reverse=True)
    found = words(text)
    stems = tuple(stem(word, language) for word, _, _ in found)
    at = 0
    while at < len(stems):
        phrase = next((stems[at : at + length] for length in lengths if stems[at : at + length] in spellings), ())
        if phrase:
            yield found[at][1], found[at + len(phrase) - 1][2], spellings[phrase]
        at += len(phrase) or 1


@lru_cache(maxsize=64)
def _spellings(groups: Synonyms, language: str) -> dict[_Stems, str]:
    """The spelling for each synonym, by its stems. Groups that overlap are one."""
    spellings: dict[_Stems, str] = {}
    for group in groups:
        members = {tuple(stem(word, language) for word, _, _ in words(phrase)): phrase for phrase in group}
        joined = {spellings[stems] for stems in members if stems in spellings}
        members |= {stems: spelling for stems, spelling in spellings.items() if spelling in joined}
        spellings |= dict.fromkeys(members, min(members.values(), key=lambda phrase: len(words(phrase))))
    return spellings
