"""Finding a phrase as whole words, whatever the case, form, quotes, dashes, line breaks and punctuation."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import AnyStr

from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import (
    ASCII_LETTERS,
    UNSPACED,
    CharacterTable,
    Folded,
    Span,
    fold,
    fold_characters,
    has_unspaced,
    is_mark,
    lazy_pattern,
)

_LETTERS = CharacterTable(lambda character: character if character.isalnum() or is_mark(character) else " ")
_CURRENCY_SIGNS = "$€£¥₹₩₽"

_negative_marker = lazy_pattern(r"\b[A-Z][A-Za-z]{0,2}[A-Z]?[0-9]{0,2}[-−]\Z")
_minus = lazy_pattern(r"[-−–](?!\w)")
_spare_gap = lazy_pattern(r"\A +|(?<= ) +")
_unspaced_gap = lazy_pattern(rf"\A +|(?<=[{UNSPACED}]) +|(?<! ) +(?=[{UNSPACED}]|\Z)|(?<= ) +")


class SearchText(Folded):
    """A text prepared once for many phrases. `text` is its folded words, with single spaces between them."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._back = None
        self._spaced = only_words(original)
        self._by_character = has_unspaced(self._spaced)

    @lazy
    def text(self) -> str:
        return _unspaced_gap().sub("", self._spaced) if self._by_character else " ".join(self._spaced.split())

    @lazy
    def _padded(self) -> str:
        return f" {self.text} "

    @lazy
    def _folded(self) -> Folded:
        return Folded(self.original)

    def _dropped(self) -> re.Pattern[str]:
        return _unspaced_gap() if self._by_character else _spare_gap()

    def __contains__(self, phrase: str) -> bool:
        return self.find(phrase) is not None

    def find(self, phrase: str) -> Span | None:
        """The span in the original of the phrase's first occurrence."""
        return next(self.find_all(phrase), None)

    def find_all(self, phrase: str) -> Iterator[Span]:
        """The span in the original of each occurrence, in order. A blank phrase occurs nowhere."""
        wanted, lead, tail = _prepare(phrase)
        if not wanted:
            yield from self._find_symbols(fold(phrase))
            return
        original = self.original
        for at in self._starts(wanted):
            start, end = self.span(at, at + len(wanted))
            if not _is_cut(original, start, end) and _has_signs(original, start, end, lead, tail):
                yield start, end

    def _starts(self, wanted: str) -> Iterator[int]:
        if not self._by_character:
            return occurrences(self._padded, f" {wanted} ")
        return (at for at in occurrences(self.text, wanted) if is_whole(self.text, at, at + len(wanted)))

    def _find_symbols(self, wanted: str) -> Iterator[Span]:
        """A phrase without a word, such as an emoji, is found as it stands."""
        folded = self._folded
        return (folded.span(at, at + len(wanted)) for at in occurrences(folded.text, wanted))


def phrase_key(text: str) -> str:
    """The same for any two texts that are the same words."""
    return " ".join(phrase_words(text))


def phrase_words(text: str) -> list[str]:
    """The words of `phrase_key`."""
    spaced = only_words(text)
    return spaced.split() if spaced.isascii() or not has_unspaced(spaced) else _unspaced_gap().sub("", spaced).split()


def only_words(text: str) -> str:
    """Folded, with a space for each character that is no part of a word."""
    if text.isascii() or (text := fold_characters(text)).isascii():
        return text.encode().translate(ASCII_LETTERS).decode()
    return text.translate(_LETTERS)


def occurrences(text: AnyStr, wanted: AnyStr) -> Iterator[int]:
    """Where each occurrence starts. They may overlap, since a caller may turn the first of two down."""
    at = text.find(wanted) if wanted else -1
    while at >= 0:
        yield at
        at = text.find(wanted, at + 1)


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether the span begins and ends at the edge of a word."""
    return _is_edge(text, start) and _is_edge(text, end)


def _is_edge(text: str, position: int) -> bool:
    if not 0 < position < len(text):
        return True
    before, after = text[position - 1], text[position]
    if is_mark(after):
        return False
    return not ((before.isalnum() or is_mark(before)) and after.isalnum()) or has_unspaced(before + after)


@lru_cache(maxsize=4096)
def _prepare(phrase: str) -> tuple[str, str, str]:
    """A phrase's words, and the signs around them that count: `$5`, `5%`, `C++`, `ER-`."""
    bare = phrase.strip()
    lead = bare[:1] if bare[:1] in _CURRENCY_SIGNS else ""
    if _negative_marker().search(bare):
        return phrase_key(phrase), lead, "-"
    return phrase_key(phrase), lead, bare[len(bare.rstrip("+#%" + _CURRENCY_SIGNS)) :]


def _has_signs(text: str, start: int, end: int, lead: str, tail: str) -> bool:
    if lead and not text[max(0, start - 2) : start].rstrip().endswith(lead):
        return False
    if tail == "-":
        return _minus().match(text, end) is not None
    if tail:
        return fold_characters(text[end : end + len(tail) + 1]).lstrip().startswith(tail)
    # C is not C++ or C#, and A is not A+.
    is_letter = text[end - 1].isalpha() and not text[max(0, end - 2) : end - 1].isalnum()
    return not (is_letter and text[end : end + 1] in ("+", "#") and not text[end + 1 : end + 2].isalnum())


def _is_cut(text: str, start: int, end: int) -> bool:
    """Whether the span is part of a decimal number, or the `can` of `can't`."""
    if text[end : end + 2] in ("'t", "’t", "'T", "’T") and not text[end + 2 : end + 3].isalnum():
        return True
    return _splits_number(text, end) or _splits_number(text, start - 1)


def _splits_number(text: str, at: int) -> bool:
    return 0 < at < len(text) - 1 and text[at] in ".," and text[at - 1].isdigit() and text[at + 1].isdigit()
