"""Shortcuts past the reader, for the common case that a value stands in its source just as the output wrote it."""

from collections.abc import Iterable
from itertools import filterfalse

from aiqg_plus.text.negation import is_negated, may_negate
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.dates import MONTHS
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.neighbours import Answers, ends_in_unit, ends_plainly, following, is_idle, leaves_start, preceding
from aiqg_plus.values.spelled import joins_number

_DIGITS = frozenset("0123456789")
_TRIES = 6
_MAX_IDLE_WORDS = 1 << 16

_amount = lazy_pattern(r"([$€£]?(?:[1-9][0-9]{0,2}+(?:(?:,[0-9]{3}){1,4}+|[0-9]{0,12}+)|0)\.[0-9]{2})[.,;:]?")
_idle_words: set[str] = set()


def find_verbatim(text: str, spellings: Iterable[str]) -> int:
    """Where the last spelling is, if each stands in the text clear of whatever could change its reading; else -1."""
    after_value = following().match
    negates = len(text) > 4000 or may_negate(text)
    at = 0
    for wanted in spellings:
        ends_in_digit = wanted[-1:] in _DIGITS
        if not (ends_in_digit or wanted[-1:].isalpha() or (wanted[-1:] == "%" and wanted[-2:-1] in _DIGITS)):
            return -1
        if not (wanted[0].isalnum() or (wanted[0] in "$€£" and wanted[1:2] in _DIGITS)):
            return -1
        at = text.find(wanted)
        tries = _TRIES
        while at >= 0 and tries:
            after = after_value(text, at + len(wanted))
            if after and (
                ends_plainly[after[0]] or (ends_in_digit and wanted[0] not in "$€£" and ends_in_unit[after[0]])
            ):
                if not at:
                    break
                is_clear = leaves_start[preceding(text, at)] or _is_clear_anyway(text, at, wanted)
                if is_clear and not (negates and is_negated(text, at, at + len(wanted), reach=0)):
                    break
            tries -= 1
            at = text.find(wanted, at + 1)
        else:
            return -1
    return at


def plain_amounts(text: str) -> list[str] | None:
    """The values of a prose if all are plain amounts such as `1,234.50` or `$9.90`; else None."""
    amounts = []
    is_amount = _amount().fullmatch
    for token in filterfalse(_idle_words.__contains__, text.split()):
        if amount := is_amount(token):
            amounts.append(amount[1])
        elif not is_idle(token):
            return None
        elif len(_idle_words) < _MAX_IDLE_WORDS:
            _idle_words.add(token)
    return amounts


def _is_clear_anyway(text: str, start: int, wanted: str) -> bool:
    """A word that is no value cannot be changed by the one before it, nor a bare amount by its currency's sign."""
    if text[start - 1] == " " and wanted.isalpha():
        return _is_mere_word[wanted]
    is_bare = text[start - 1] in "$€£" and wanted.replace(",", "").replace(".", "").isdigit()
    return is_bare and leaves_start[preceding(text, start - 1)]


@Answers
def _is_mere_word(word: str) -> bool:
    return is_idle(word) and word_key(word) not in MONTHS and not joins_number(word_key(word))
