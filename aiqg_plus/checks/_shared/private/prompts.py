"""Finding the parts of a text that quote a prompt."""

from collections.abc import Iterator
from functools import lru_cache

from aiqg_plus.text.markup import as_seen
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, fold_characters, has_unspaced, words

RUN = 8


class PromptRuns:
    """Every run of eight words in a prompt, less those of the sentences that may be said."""

    def __init__(self, prompt: str, allowed: tuple[str, ...]) -> None:
        own = _words_of(prompt)
        # Chinese and Japanese are read by character, and a word has about two.
        self._length = 2 * RUN if 2 * sum(map(has_unspaced, own)) > len(own) else RUN
        self.runs = set(self._runs_of(own)).difference(*(self._runs_of(_words_of(text)) for text in allowed))
        self._pieces = set(_pieces_of(prompt)) if all(map(str.isascii, own)) else None

    def _runs_of(self, own: list[str]) -> Iterator[tuple[str, ...]]:
        return zip(*(own[at:] for at in range(self._length)), strict=False)

    def spans_in(self, text: str) -> list[Span]:
        """Whatever their case, punctuation and markup. Runs that overlap are one."""
        spans = self._spans_in(text)
        if ("<" in text or "&" in text) and (seen := as_seen(text)).edits:
            spans += [seen.span(*span) for span in self._spans_in(seen.text)]
        joined: list[Span] = []
        for start, end in sorted(spans):
            if joined and start < joined[-1][1]:
                start, end = joined[-1][0], max(end, joined.pop()[1])
            joined.append((start, end))
        return joined

    def _spans_in(self, text: str) -> list[Span]:
        # Most texts do not even have eight of the prompt's words next to each other, in any order.
        if self._pieces and b"\1" * RUN not in bytes(map(self._pieces.__contains__, _pieces_of(text))):
            return []
        found = words(text)
        runs = enumerate(self._runs_of([word for word, _, _ in found]))
        return [(found[at][1], found[at + self._length - 1][2]) for at, run in runs if run in self.runs]


def _pieces_of(text: str) -> list[bytes]:
    return fold_characters(text).encode("ascii", errors="replace").translate(ASCII_LETTERS).split()


def _words_of(text: str) -> list[str]:
    return [word for word, _, _ in words(text)]


prompt_runs = lru_cache(maxsize=64)(PromptRuns)
