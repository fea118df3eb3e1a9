"""Shortcuts past the reader, for the common case that a value stands in its source just as the output wrote it.

They say yes only where the reader would, and anything doubtful is left to it.
"""

from functools import lru_cache

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.compare import DENIALS
from aiqg_plus.values.dates import MONTHS
from aiqg_plus.values.lexicon import LETTER, word_key
from aiqg_plus.values.numbers import MINUS_WORDS, SHORT_SCALES
from aiqg_plus.values.spelled import ARTICLES, SCALES, begins_number, joins_number
from aiqg_plus.values.times import CLOCK_WORDS
from aiqg_plus.values.units import currency_mark, may_begin_unit, unit_of

_TRIES = 6
_MAX_IDLE_WORDS = 1 << 16
_DATE_LINKS = frozenset(("of", "de", "del", "in", "the", "day", "to", "through", "al", "bis", "au"))

# The lookahead is for "75 USD millones".
_following = lazy_pattern(r"[.,;]?(?:\s{1,8}\S{1,24}(?!\S|\s+[mM]il)|\s{0,8}\Z)")
_letters = lazy_pattern(rf"[{LETTER}]+")
_amount = lazy_pattern(
    r"((?:0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})\.[0-9]{2}|[1-9][0-9]{0,2}(?:,[0-9]{3}){2,4})[.,;:]?"
)
_idle_words: set[str] = set()


def find_verbatim(text: str, wanted: str) -> int:
    """Where `wanted` stands with nothing around it that could change its reading, or -1."""
    at = text.find(wanted)
    tries = _TRIES
    while at >= 0 and tries:
        after = _following().match(text, at + len(wanted))
        if after and _leaves_end(after[0], wanted[-1] > "9"):
            if not at:
                return at
            before = text[at - 24 if at > 24 else 0 : at]
            if before[-1] in "$€£" and wanted[0] <= "9" and wanted[-1] <= "9":
                before = before[:-1]
            if _leaves_start(before[before.rfind(" ", 0, -1) + 1 :]):
                return at
        tries -= 1
        at = text.find(wanted, at + 1)
    return -1


def plain_amounts(text: str) -> list[str] | None:
    """The values of a prose, in no order, if all are bare amounts such as `1,234.50`; else None."""
    amounts = []
    is_amount = _amount().fullmatch
    for token in set(text.split()) - _idle_words:
        if amount := is_amount(token):
            amounts.append(amount[1])
        elif not _is_idle(token):
            return None
        elif len(_idle_words) < _MAX_IDLE_WORDS:
            _idle_words.add(token)
    return amounts


@lru_cache(maxsize=1 << 12)
def _leaves_start(before: str) -> bool:
    """Whether a value that follows this word and space begins where it seems to."""
    words = before.split()
    if not words or not before[-1].isspace():
        return before in ("", "\n")
    word = words[-1]
    if word[-1].isdecimal():
        return before[-1] == "\n"
    if not word.rstrip(".,:;").isalpha():
        return False
    key = word_key(word.rstrip(".,:;"))
    if key in MONTHS or currency_mark(word.rstrip(".:")):
        return False
    return not word[-1].isalpha() or not (
        key in MINUS_WORDS or key in DENIALS or key in _DATE_LINKS or joins_number(key)
    )


@lru_cache(maxsize=1 << 12)
def _leaves_end(after: str, ends_in_word: bool) -> bool:
    """Whether a value that this space and word follow ends where it seems to."""
    word = after.lstrip(".,;").lstrip()
    first = _letters().match(word)
    if first is None:
        return not word or (word[0].isdecimal() and "\n" in after and not ends_in_word) or word in ("€", "$", "£")
    key = word_key(first[0])
    if key in MONTHS or key in _DATE_LINKS:
        return False
    if after[0] in ".,;":
        return True
    if first[0] in SHORT_SCALES or key in CLOCK_WORDS or joins_number(key):
        return False
    return not (may_begin_unit(first[0]) and (ends_in_word or not unit_of([first[0]])[1]))


def _is_idle(token: str) -> bool:
    """Whether a piece of prose neither is a value nor changes an amount beside it."""
    bare = _letters().sub("", token)
    if len(token) > 40 or bare.strip(".,;:!?'’\"“”-/") or token[0] == "-" or token[-1] == "-":
        return False
    for word in _letters().findall(token):
        key = word_key(word)
        if (begins_number(key) and key not in ARTICLES) or key in SCALES or word in SHORT_SCALES or key in MINUS_WORDS:
            return False
        if may_begin_unit(word) or (key in CLOCK_WORDS and key != "a"):
            return False
    return True
