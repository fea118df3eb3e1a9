"""What the words before a number say that it is."""

import re

from aiqg_plus.text.languages import any_of
from aiqg_plus.text.normalize import lazy_pattern

_REACH = 48
_reference = lazy_pattern(
    rf"(?i)(?<![a-z]){any_of('cues.before_references')}(?:\W{{1,3}}{any_of('cues.in_references')}){{0,3}}[^\w,;!?\n]*$"
)


def words_before(text: str, start: int, label: str) -> str:
    """A field's name stands before its value, as words: `homePhone` is `home Phone`."""
    before = text[max(0, start - _REACH) : start] if start else label.rstrip(".0123456789") + ": "
    return re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])(?!App)", " ", before)


def is_reference(before: str) -> bool:
    """Whether these words end as "your order number is" does."""
    return _reference().search(before) is not None
