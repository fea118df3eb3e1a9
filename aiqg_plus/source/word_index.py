"""A source's words: finding a phrase, and the stretches that are most like one."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from aiqg_plus.text.normalize import Span, has_unspaced
from aiqg_plus.text.phrases import SearchText, is_whole, occurrences

LARGE = 30_000
"""A text of more characters is indexed, so that many look-ups do not each read all of it."""

_KEY_LENGTH = 64
_ANCHORS = 12


class WordIndex(SearchText):
    """For a large text, the starts of its words are sorted by what follows, one first letter at a time."""

    __slots__ = ("_by_letter", "_unspaced")

    def __init__(self, original: str) -> None:
        super().__init__(original)
        self._by_letter: dict[str, array[int]] = {}
        self._unspaced = has_unspaced(self.text)

    def _starts(self, wanted: str) -> Iterator[int]:
        text = self.text
        if len(text) <= LARGE:
            return super()._starts(wanted)
        # With the space after it, a short word does not bring up every longer one.
        starts = sorted(self._beginning(wanted if self._unspaced else wanted + " "))
        if not self._unspaced and text.endswith(" " + wanted):
            starts.append(len(text) - len(wanted))
        return (at for at in starts if text.startswith(wanted, at) and is_whole(text, at, at + len(wanted)))

    def windows(self, wanted: str, everywhere: bool = False) -> Iterator[Span]:
        """Stretches of `text`, of about as many words as `wanted`, that share the start of a word with it."""
        words = wanted.split()
        if everywhere and len(self.text) <= LARGE:
            starts = {0, *(space.end() for space in re.finditer(" ", self.text))}
            if self._unspaced:
                starts = set(range(len(self.text)))
        else:
            starts = set()
            for index in sorted(range(len(words)), key=lambda index: -len(words[index]))[:5]:
                for prefix in {" ".join(words[index : index + 2]), words[index], words[index][:3]}:
                    starts.update(self._words_back(at, index) for at in islice(self._beginning(prefix), _ANCHORS))
        for start in sorted(starts):
            if has_unspaced(wanted):
                yield start, min(len(self.text), start + len(wanted))
                continue
            lengths = [
                len(word) + 1 for word in self.text[start : start + 2 * len(wanted) + 40].split(" ", len(words) + 1)
            ]
            for count in range(max(1, len(words) - 1), min(len(words) + 1, len(lengths)) + 1):
                yield start, start + sum(lengths[:count]) - 1

    def _words_back(self, at: int, count: int) -> int:
        floor = max(0, at - 40 * count)
        for _ in range(count):
            at = max(floor, self.text.rfind(" ", floor, max(at - 1, 0)) + 1)
        return at

    def _beginning(self, prefix: str) -> Iterator[int]:
        """Where words begin with the first characters of `prefix`."""
        text = self.text
        prefix = prefix[:_KEY_LENGTH]
        if len(text) <= LARGE:
            return (at for at in occurrences(text, prefix) if is_whole(text, at, len(text)))
        starts = self._by_letter.get(prefix[0])
        if starts is None:
            letter = re.escape(prefix[0])
            found = re.finditer(letter if self._unspaced else f"{letter}(?<![^ ]{letter})", text)
            in_order = sorted((match.start() for match in found), key=lambda at: text[at : at + _KEY_LENGTH])
            starts = self._by_letter[prefix[0]] = array("q", in_order)

        def head(at: int) -> str:
            return text[at : at + len(prefix)]

        return map(
            starts.__getitem__, range(bisect_left(starts, prefix, key=head), bisect_right(starts, prefix, key=head))
        )
