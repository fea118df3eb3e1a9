"""What a text says is out of date: `it was $90 but is now $120`."""

from aiqg_plus.text.clauses import clause_breaks
from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.negation import NOT_CONTENT, word_or_number
from aiqg_plus.text.normalize import Span, lazy_pattern

_STOP_WORDS = words_of("grammar.stop_words")

_changed = lazy_pattern(rf"(?i)\b{any_of('grammar.changed')}(?: \w+)? {any_of('grammar.changed_from')} $")
_changed_to = lazy_pattern(rf"(?i)(\b{any_of('grammar.changed')}(?: \w+)?)? {any_of('grammar.changed_to')} $")
_past = lazy_pattern(rf"(?i)\b{any_of('grammar.past')}(?: \w{{1,4}})? $")


def is_past(text: str, start: int) -> bool:
    """Whether a word such as `was` or `formerly` stands just before this position."""
    return _past().search(text, max(0, start - 24), start) is not None


def is_superseded(text: str, old: Span, new: Span) -> bool:
    """Whether the text says that one thing has replaced another: "it was $90 but is now $120".

    The old one is in the past, and the new one follows a word like `now`, or `but is`. Or else it was moved to the new.
    """
    if not 0 < new[0] - old[1] <= 80:
        return False
    if _is_moved(text, old, new):
        return True
    if not is_past(text, old[0]):
        return False
    start = max((end for _, end in clause_breaks(text, old[1], new[0])), default=old[1])
    lead = word_or_number().findall(text[start : new[0]].lower())
    present = words_of("grammar.present")
    idle = NOT_CONTENT | present | words_of("grammar.verbs_of_amounts")
    own = max((at + 1 for at, word in enumerate(lead) if word not in idle), default=0)
    markers = present.intersection(lead[own:])
    is_contrast = not own and not words_of("grammar.but_words").isdisjoint(text[old[1] : new[0]].lower().split())
    return bool(markers if is_contrast else markers - _STOP_WORDS)


def _is_moved(text: str, old: Span, new: Span) -> bool:
    """ "It was moved from Monday to Friday", or "it was due on Monday, but has been delayed to Friday"."""
    to = _changed_to().search(text, old[1], new[0])
    if to is None:
        return False
    if not to[1]:
        return to.start() == old[1] and _changed().search(text, max(0, old[0] - 40), old[0]) is not None
    # The verb must have no subject of its own: "tea is at 4, and dinner has been moved to 7".
    lead = set(word_or_number().findall(text[old[1] : to.start()].lower())) - _STOP_WORDS - words_of("grammar.present")
    return not lead
