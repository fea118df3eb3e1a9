"""Finding a phrase whose values a text writes in another way: `2 boxes` in `two boxes`."""

from collections.abc import Callable, Iterator

from aiqg_plus.text.normalize import Offsets, Span
from aiqg_plus.text.phrases import SearchText
from aiqg_plus.values.neighbours import UNTIL
from aiqg_plus.values.value import Value, between_values, values_in

_ANY_VALUE = " 0 "


class Rewordings:
    """A text with one stand-in for each of its values. `search` prepares that for many phrases."""

    def __init__(self, text: str, values: list[Value], search: Callable[[str], SearchText] = SearchText) -> None:
        self._values = values
        self._words = search(_blanked(text, values))
        self._back = Offsets((value.start, value.end, len(_ANY_VALUE)) for value in values)

    def find_all(self, phrase: str, inner: list[Value], same: Callable[[Value, Value], bool]) -> Iterator[Span]:
        """Where the phrase's words stand around values that are the `same` as its `inner` ones."""
        for found in self._words.find_all(_blanked(phrase, inner)):
            span = self._back.span(*found)
            values = values_in(self._values, span)
            if len(values) == len(inner) and all(map(same, values, inner)):
                yield span


def _blanked(text: str, values: list[Value]) -> str:
    """`5 to 7` becomes the same as `5-7`."""
    return _ANY_VALUE.join(
        " " * len(words) if words.strip() in UNTIL else words for words in between_values(text, values)
    )
