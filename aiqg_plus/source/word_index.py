"""A source's words: finding a phrase, and the stretches that are most like one."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice

from aiqg_plus.text.normalize import Span, has_unspaced
from aiqg_plus.text.phrases import SearchText, is_whole, occurrences

LARGE = 30_000
"""A text of more characters is indexed, so that many look-ups do not each read all of it."""

_SMALL = 3000
_KEY_LENGTH = 64
_ANCHORS = 12


class WordIndex(SearchText):
    """For a large text, the starts of its words are sorted by what follows, one first letter at a time."""

    def __init__(self, original: str) -> None:
        super().__init__(original)
        self._by_letter: dict[str, memoryview] = {}
        self._by_ending: dict[tuple[str, int], list[str]] = {}

    def _starts(self, wanted: str) -> Iterator[int]:
        text = self.text
        if len(text) <= LARGE:
            return super()._starts(wanted)
        # With the space after it, a short word does not bring up every longer one.
        padded = wanted if self._by_character else wanted + " "
        offsets = {wanted.rfind(" ", 0, at) + 1 for at in range(0, len(wanted), _KEY_LENGTH // 2)}
        offset, rarest = min(((at, self._sorted(padded[at:])) for at in offsets), key=lambda pair: len(pair[1]))
        starts = sorted({*(at - offset for at in rarest), len(text) - len(wanted)})
        return (at for at in starts if at >= 0 and text.startswith(wanted, at) and self._is_whole(at, at + len(wanted)))

    def _is_whole(self, start: int, end: int) -> bool:
        if self._by_character:
            return is_whole(self.text, start, end)
        return self.text[max(0, start - 1) : start] in " " and self.text[end : end + 1] in " "

    def windows(self, wanted: str, thorough: bool = False) -> Iterator[Span]:
        """Stretches of `text`, of about as many words as `wanted`, that may be like it."""
        text, words = self.text, wanted.split()
        if thorough and len(text) <= _SMALL:
            starts = {at for at in range(len(text)) if text[at] != " " and is_whole(text, at, len(text))}
        else:
            starts = {
                self._words_back(at, index)
                for index in sorted(range(len(words)), key=lambda index: -len(words[index]))[:5]
                for prefix in self._anchors(words, index, thorough)
                for at in self._first_few(prefix)
            }
        for start in sorted(starts):
            if has_unspaced(wanted):
                yield start, min(len(text), start + len(wanted))
                continue
            lengths = [len(word) + 1 for word in text[start : start + 2 * len(wanted) + 40].split(" ", len(words) + 1)]
            for count in range(max(1, len(words) - 1), min(len(words) + 1, len(lengths)) + 1):
                yield start, start + sum(lengths[:count]) - 1

    def _anchors(self, words: list[str], index: int, thorough: bool) -> set[str]:
        """What the source may have in place of a word: itself, a word that begins like it, or one that ends like it."""
        word = words[index]
        anchors = {" ".join(words[index : index + 2]), word, word[: max(3, len(word) // 2)], word[:3]}
        if thorough:
            if not self._by_ending:
                for known in dict.fromkeys(self.text.split()):
                    self._by_ending.setdefault((known[-4:], len(known)), []).append(known)
            for length in range(len(word) - 1, len(word) + 2):
                anchors.update(self._by_ending.get((word[-4:], length), ())[:_ANCHORS])
        return anchors

    def _words_back(self, at: int, count: int) -> int:
        floor = max(0, at - 40 * count)
        for _ in range(count):
            at = max(floor, self.text.rfind(" ", floor, max(at - 1, 0)) + 1)
        return at

    def _first_few(self, prefix: str) -> Iterator[int]:
        text = self.text
        if len(text) > LARGE:
            return islice(self._sorted(prefix), _ANCHORS)
        return islice((at for at in occurrences(text, prefix) if is_whole(text, at, len(text))), _ANCHORS)

    def _sorted(self, prefix: str) -> Sequence[int]:
        """Where the text goes on, from the start of a word, with the first characters of `prefix`."""
        text = self.text
        prefix = prefix[:_KEY_LENGTH]
        starts = self._by_letter.get(prefix[0])
        if starts is None:
            letter = re.escape(prefix[0])
            found = re.finditer(letter if self._by_character else f"{letter}(?<![^ ]{letter})", text)
            in_order = sorted((match.start() for match in found), key=lambda at: text[at : at + _KEY_LENGTH])
            starts = self._by_letter[prefix[0]] = memoryview(array("q", in_order))

        def head(at: int) -> str:
            return text[at : at + len(prefix)]

        return starts[bisect_left(starts, prefix, key=head) : bisect_right(starts, prefix, key=head)]
