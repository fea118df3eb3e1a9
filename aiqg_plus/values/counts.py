"""Small numbers in words, which are values only where the source counts the same thing otherwise."""

from collections.abc import Iterable

from aiqg_plus.text.languages import words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD
from aiqg_plus.values.comparators import comparator_of
from aiqg_plus.values.value import Value, is_year

_next_words = lazy_pattern(r"\)?[ -]([^\W\d_]{3,30})(?: ([^\W\d_]{3,30}))?")
_word_before = lazy_pattern(r"([^\W\d_]+)\s\Z")


def miscounted(stated: Value, text: str, values: Iterable[Value], source: str) -> Value | None:
    """The source's `two` for the `seven` of `seven tablets`, unless it has seven of them too."""
    noun = "".join(counted(stated, text)[:1])
    if not noun or comparator_of(text, stated) or _is_pointed_at(stated, text):
        return None
    counts = [held for held in values if noun in counted(held, source)]
    if any(held.content == stated.content or comparator_of(source, held) for held in counts):
        return None
    return next((held for held in counts if not held.implied and counted(held, source)[0] == noun), None)


def counted(number: Value, text: str) -> list[str]:
    """The stems of the two words after a bare number, as far as they may name what it counts."""
    from aiqg_plus.text.stems import stem

    match = _next_words().match(text, number.end) if number.kind == "number" and not is_year(number) else None
    stems = []
    for word in filter(None, match.groups() if match else ()):
        if word.lower() in ANY_STOP_WORD or word.lower() in words_of("cues.after_pronoun"):
            break
        stems.append(stem(word.lower()))
    return stems


def _is_pointed_at(number: Value, text: str) -> bool:
    """`no one` and `each one` count nothing."""
    before = _word_before().search(text, max(0, number.start - 12), number.start)
    return number.content == 1 and before is not None and before[1].lower() in words_of("cues.before_pronoun")
