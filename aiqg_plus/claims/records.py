"""Records of `key: value` lines, which is how a JSON source reads."""

from collections.abc import Iterator

from aiqg_plus.text.markup import Edit
from aiqg_plus.text.normalize import Span, lazy_pattern

_MOST_MEMBERS = 16

_member = lazy_pattern(r"(?m)^( *)(\w[\w /-]{0,40}):(?: ([^\n]{0,120}))?(?<![.!?\r])\r?$(?!\n[a-z][^:\n]*+$)")
"""A line's indent, its key, and its value: `""` for null, and None where the lines below hold it."""
_joint = lazy_pattern(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def key_edits(record: str) -> Iterator[Edit]:
    """They make `outdoor Seating` of `outdoorSeating`."""
    for line in _member().finditer(record):
        yield from ((joint.start(), joint.start(), " ") for joint in _joint().finditer(record, *line.span(2)))


def record_spans(text: str) -> Iterator[Span]:
    """An object's members stay together, so that a value stays with what it describes. A repeated key starts anew."""
    start = end = depth = 0
    keys: set[str] = set()
    has_values = False
    for line in _member().finditer(text):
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
