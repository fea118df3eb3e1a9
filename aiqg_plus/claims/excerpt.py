"""A stretch of a text as it is judged: without its markup, and with the headers or the lead-in that it stands under."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from aiqg_plus.text.markup import Edit, Edited, markup_edits
from aiqg_plus.text.normalize import Span
from aiqg_plus.values.value import Value

_start_of = attrgetter("start")


class Excerpt:
    """`text` is what stands at `start:end` after the `edits`, whose spans count from `start`."""

    __slots__ = ("_edited", "end", "start", "text")

    def __init__(self, whole: str, start: int, end: int, edits: Iterable[Edit] = ()) -> None:
        self.start, self.end = start, end
        self.text = whole[start:end]
        self._edited = None
        if edits := [*edits, *markup_edits(self.text)]:
            self._edited = Edited(self.text, _merged(edits))
            self.text = self._edited.text

    def locate(self, span: Span) -> Span:
        """Where a span of `text` is in the whole text."""
        start, end = self._edited.span(*span) if self._edited else span
        return (self.start + start, self.start + end) if end > start else (self.start, self.end)

    def values_of(self, values: Sequence[Value]) -> dict[Value, Value]:
        """Those of the whole text's values that it still has: each with its span in `text`, and as it was given."""
        at = bisect_left(values, self.start, key=_start_of)
        if at == len(values) or values[at].start >= self.end:
            return {}
        inside = values[at : bisect_left(values, self.end, at, key=_start_of)]
        edits = self._edited.edits if self._edited else []
        moved = {}
        done, shift = 0, -self.start
        for value in inside:
            while done < len(edits) and edits[done][1] + self.start <= value.start:
                shift += len(edits[done][2]) - (edits[done][1] - edits[done][0])
                done += 1
            start, end = value.start + shift, value.end + shift
            for first, last, new in edits[done : done + 8]:
                if first + self.start < value.end:
                    end += len(new) - (min(last, value.end - self.start) - first)
            if end > start:
                moved[replace(value, start=start, end=end)] = value
        return moved


def _merged(edits: Iterable[Edit]) -> Iterable[Edit]:
    """An insertion must come before a removal at its place, so it takes the removal in."""
    merged: dict[int, Edit] = {}
    for first, last, new in edits:
        _, other_last, other = merged.get(first, (first, first, ""))
        merged[first] = first, max(last, other_last), other + new if other_last == first else other
    return merged.values()
