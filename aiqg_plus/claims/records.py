"""Cutting evidence into statements: sentences, and records of `key: value` lines, which is how a JSON source reads."""

from collections.abc import Iterator

from aiqg_plus.text.languages import any_of
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.text.sentences import sentences

_MOST_MEMBERS = 16

member = lazy_pattern(r"(?m)^( *)(\w[\w /-]{0,40}):(?: ([^\n]{0,120}))?(?<![.!?\r])\r?$(?!\n[a-z][^:\n]*+$)")
"""A line's indent, its key, and its value: `""` for null, and None where the lines below hold it."""
_plain_no = lazy_pattern(rf"(?i)[\s*]{{1,8}}(?:\w+:[ *]{{1,4}})?{any_of('padding.no')}(?=[,.!]|\s*$|\r?\n)")
_joint = lazy_pattern(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def key_words(key: str) -> str:
    """`outdoorSeating` as `outdoor Seating`."""
    return _joint().sub(" ", key)


def statement_spans(text: str) -> list[tuple[int, int, bool]]:
    """Each statement's span, and whether it is a record."""
    spans = []
    position = 0
    records = list(_records(text)) if ":" in text else []
    for start, end in [*records, (len(text), len(text))]:
        if start > position:
            spans += [(position + first, position + last, False) for first, last in _prose(text[position:start])]
        if end > start:
            spans.append((start, end, True))
        position = end
    return spans


def _prose(text: str) -> Iterator[Span]:
    """A question goes with a plain no that follows it, or else it would support what it asks."""
    for start, end in sentences(text):
        answer = _plain_no().match(text, end) if text[end - 1] == "?" else None
        yield start, answer.end() if answer else end


def _records(text: str) -> Iterator[Span]:
    """An object's members stay together, so that a value stays with what it describes. A repeated key starts anew."""
    start = end = depth = 0
    keys: set[str] = set()
    has_values = False
    for line in member().finditer(text):
        indent, key, value = len(line[1]), line[2], line[3]
        goes_on = keys and line.start() == end + 1 and key not in keys and len(keys) < _MOST_MEMBERS
        if not goes_on or (has_values and (value is None or indent != depth)):
            if has_values:
                yield start, end
            start, keys, has_values = line.start(2), set(), False
        keys.add(key)
        end, depth = line.end(), indent
        has_values |= value is not None
    if has_values:
        yield start, end
