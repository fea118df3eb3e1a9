"""Small numbers in words, which are values only where the source counts the same thing otherwise."""

from collections.abc import Iterable

from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD
from aiqg_plus.values.comparators import comparator_of
from aiqg_plus.values.value import Value, is_year

# A small count beside one of hundreds is a part of it, and no slip.
_LARGEST_RIVAL = 99

_next_words = lazy_pattern(r"\)?[ -]([^\W\d_]{1,30}(?:[ -][^\W\d_]{1,30}){0,3})")
_word_before = lazy_pattern(r"([^\W\d_]+)\s\Z")


def miscounted(stated: Value, text: str, values: Iterable[Value], source: str) -> Value | None:
    """The source's `two` for the `seven` of `seven tablets`, unless it has seven of them too."""
    noun = "".join(counted(stated, text)[:1])
    if not noun or comparator_of(text, stated) or _counts_nothing(stated, text):
        return None
    counts = [held for held in values if noun in counted(held, source)]
    if any(held.content == stated.content for held in counts):
        return None
    counts = [held for held in counts if counted(held, source)[0] == noun and not held.implied]
    if any(comparator_of(source, held) for held in counts):
        return None
    return next((held for held in counts if held.content <= _LARGEST_RIVAL), None)


def counted(number: Value, text: str) -> list[str]:
    """The stems of the few words after a bare number, with a blank for each that cannot name what it counts."""
    from aiqg_plus.text.stems import stem

    match = _next_words().match(text, number.end) if number.kind == "number" and not is_year(number) else None
    words = match[1].lower().replace("-", " ").split() if match else []
    return ["" if word in ANY_STOP_WORD or word in words_of("cues.after_pronoun") else stem(word) for word in words]


def _counts_nothing(number: Value, text: str) -> bool:
    """As in `no one`, `each one` and `Formula One`."""
    before = _word_before().search(text, max(0, number.start - 12), number.start)
    if before is None:
        return False
    return number.text[0].isupper() or (number.content == 1 and before[1].lower() in words_of("cues.before_pronoun"))
