"""One spelling for text that differs only in case, Unicode form, quotes, dashes or spacing, and the way back."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate

from aiqg_plus.text.lazy import Memo, lazy

Span = tuple[int, int]
Word = tuple[str, int, int]
"""A folded word, and its span in the original."""

UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3005-\u3007\u3040-\u31ff\u3400-\u9fff"
    "\uac00-\ud7ff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
"""The scripts that go by character, as the inside of a regex class. Korean is one, since its particles attach."""

ASCII_LETTERS = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
"""For `bytes.translate`: letters in lower case, digits as they are, and a space for all else."""

_INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\u2064\ufe0e\ufe0f\ufeff"
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_PLAIN = {
    **dict.fromkeys("‘’‚‛′´ʼʹ‹›＇｀", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–—―−⁃﹘﹣", "-"),
    **dict.fromkeys(_INVISIBLE + _BIDI_CONTROLS, ""),
    # NFKC would join these to the word before as letters, and casefold would leave a dot on the i.
    **dict.fromkeys("™℠", "®"),
    "İ": "i",
}


def lazy_pattern(source: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """A regex that is compiled on first use, so that importing its module costs nothing."""
    return cache(lambda: re.compile(source, flags))


_fancy = lazy_pattern(f"[{''.join(_PLAIN)}]")
_beyond_ascii = lazy_pattern(r"[\0-\x7f]?[^\0-\x7f]+")
_spare_space = lazy_pattern(r"\A\s+|(?<=\s)\s+")
_shape_of_word = lazy_pattern(r"a[am_]*|c[m_]*")
_ascii_word = lazy_pattern(r"([a-z0-9]++(?:'(?<=n')t(?![a-z0-9])|))")
_raised_digit = lazy_pattern("(?<=[0-9])(?=[¹²³⁰⁴-⁹¼-¾⅐-⅞])")
_many_marks = lazy_pattern(r"(?:[^\w\s\0-\u02ff]|[\uff9e\uff9f]){32}")
_unspaced = lazy_pattern(f"[{UNSPACED}]")


def fold(text: str) -> str:
    """The text in lower case and NFKC, with plain quotes and dashes, nothing invisible, and single spaces."""
    return " ".join(fold_characters(text).split())


def fold_characters(text: str) -> str:
    """As `fold`, but the spacing stays. ASCII keeps its offsets."""
    if text.isascii() or (text := plain(text)).isascii():
        return text.lower()
    if not unicodedata.is_normalized("NFKC", text):
        # NFKC alone would make 102 of 10², and 11⁄2 of 1½.
        text = _raised_digit().sub(" ", text)
        # NFKC sorts a run of marks in quadratic time, so a joiner (which `plain` removes) cuts long runs.
        text = unicodedata.normalize("NFKC", _many_marks().sub("\\g<0>\u034f", text)).replace("\u034f", "")
    return text.casefold()


def plain(text: str) -> str:
    """The text with plain quotes and dashes, and nothing invisible."""
    return text if text.isascii() else _fancy().sub(lambda match: _PLAIN[match[0]], text)


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _unspaced().search(text) is not None


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


class CharacterTable(Memo[int, str]):
    """A table for `str.translate` that works out each character when it first occurs."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        super().__init__(lambda code: rule(chr(code)))


def _shape(character: str) -> str:
    if _PLAIN.get(character) == "":
        return "_"
    if _PLAIN.get(character, character) == "'":
        return "'"
    if is_mark(character):
        return "m"
    return " " if not character.isalnum() else "c" if has_unspaced(character) else "a"


_SHAPES = CharacterTable(_shape)


def words(text: str) -> list[Word]:
    """Each word, folded, with its span. Punctuation parts words, but `doesn't` is one; see also `UNSPACED`."""
    if (simple := plain(text)).isascii() and len(simple) == len(text):
        pieces = _ascii_word().split(simple.lower())
        bounds = list(accumulate(map(len, pieces)))
        return list(zip(pieces[1::2], bounds[::2], bounds[1::2], strict=False))
    shapes = text.translate(_SHAPES)
    found: list[Word] = []
    for match in _shape_of_word().finditer(shapes):
        start, end = match.span()
        word = fold_characters(text[start:end])
        if word == "t" and found and found[-1][2] == start - 1 and shapes[start - 1] == "'" and found[-1][0][-1] == "n":
            found[-1] = (found[-1][0] + "'t", found[-1][1], end)
        else:
            found.append((word, start, end))
    return found


class Offsets:
    """Maps spans of an edited text back to the text before. An edit is `(start, end, length of the replacement)`."""

    __slots__ = ("_ends", "_old_ends", "_old_starts", "_starts")

    def __init__(self, edits: Iterable[tuple[int, int, int]]) -> None:
        self._starts, self._ends, self._old_starts, self._old_ends = (array("q", [0]) for _ in range(4))
        shift = 0
        for start, end, length in edits:
            self._old_starts.append(start)
            self._old_ends.append(end)
            self._starts.append(start + shift)
            self._ends.append(start + shift + length)
            shift += length - (end - start)

    def span(self, start: int, end: int) -> Span:
        first = self._character(start)[0]
        return first, self._character(end - 1)[1] if end > start else first

    def _character(self, position: int) -> Span:
        edit = bisect_right(self._starts, position) - 1
        if position < self._ends[edit]:
            return self._old_starts[edit], self._old_ends[edit]
        old = self._old_ends[edit] + position - self._ends[edit]
        return old, old + 1


class Folded:
    """A text, its `fold` as `text`, and the way back from a span of that. The way back is worked out on first use."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._spaced = fold_characters(original)
        self._back: list[Offsets] | None = None

    @lazy
    def text(self) -> str:
        return " ".join(self._spaced.split())

    def span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` is in the original."""
        if self._back is None:
            self._back = []
            if len(self.text) != len(self._spaced):
                self._back.append(Offsets((*match.span(), 0) for match in self._dropped().finditer(self._spaced)))
            if not self.original.isascii():
                self._back.append(Offsets(_character_edits(self.original)))
        for offsets in self._back:
            start, end = offsets.span(start, end)
        return start, end

    def _dropped(self) -> re.Pattern[str]:
        """What `text` leaves out."""
        return _spare_space()


def _character_edits(text: str) -> Iterator[tuple[int, int, int]]:
    """Where `fold_characters` changes the length of the text."""
    if _keeps_offsets(text):
        return
    for run in _beyond_ascii().finditer(text):
        if _keeps_offsets(run[0]):
            continue
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            if end == run.end() or not _joins(text[max(start, end - 3) : end], text[end]):
                length = len(fold_characters(text[start:end]))
                if length != end - start:
                    yield start, end, length
                start = end


def _keeps_offsets(text: str) -> bool:
    simple = plain(text)
    return len(simple) == len(text) == len(simple.casefold()) and unicodedata.is_normalized("NFKC", simple)


def _joins(before: str, character: str) -> bool:
    """Whether the character belongs to the one before: a mark, something invisible, or half of a Korean syllable."""
    alone = fold_characters(character)
    if not alone or is_mark(alone[0]):
        return True
    return len(fold_characters(before + character)) != len(fold_characters(before)) + len(alone)
