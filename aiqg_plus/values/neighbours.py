"""Whether the words on either side of a value leave it as it is. Most do, and then the reader's rules can be skipped.

A yes here must agree with those rules; anything doubtful is a no.
"""

from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.dates import MONTHS
from aiqg_plus.values.lexicon import LETTER, word_key
from aiqg_plus.values.numbers import MINUS_WORDS, SHORT_SCALES
from aiqg_plus.values.spelled import ARTICLES, SCALES, begins_number, joins_number
from aiqg_plus.values.times import CLOCK_WORDS
from aiqg_plus.values.units import CURRENCY_SIGNS, currency_mark, kind_of, may_begin_unit, unit_of

# These join the parts of a date, a range or an amount.
_LINKS = frozenset(("of", "de", "del", "in", "the", "day", "to", "through", "al", "bis", "au", "or", "con"))

following = lazy_pattern(r"[.,;]?+(?:\s{1,8}+\S{1,24}+(?!\S| mil)|\s{0,8}+\Z)")
"""The space and the word after a value. It looks further for the sake of `75 USD millones`."""
_letters = lazy_pattern(rf"[{LETTER}]+")


Answers = Memo


def preceding(text: str, start: int) -> str:
    """The word and the space before a value."""
    floor = start - 24 if start > 24 else 0
    return text[text.rfind(" ", floor, start - 1) + 1 or floor : start] if start else ""


@Answers
def leaves_start(before: str) -> bool:
    """Whether a value begins where it seems to, after what `preceding` gave."""
    words = before.split()
    if not words or not before[-1].isspace():
        return not before
    word = words[-1]
    if word[-1].isdecimal():
        return before[-1] == "\n"
    bare = word.rstrip(".,:;")
    key = word_key(bare)
    is_currency = currency_mark(bare) or (len(bare) == 4 and currency_mark(bare[1:]))
    if not bare.isalpha() or key in MONTHS or is_currency or bare[-1] in CURRENCY_SIGNS:
        return False
    return bare != word or not (key in MINUS_WORDS or key in _LINKS or joins_number(key))


@Answers
def ends_plainly(after: str) -> bool:
    """Whether a value ends where it seems to, before what `following` gave."""
    word = after.lstrip(".,;").lstrip()
    first = _letters().match(word)
    if first is None or not word[0].isalpha():
        return not word or (word[0].isdecimal() and "\n" in after)
    key = word_key(first[0])
    if key in MONTHS or key in _LINKS:
        return False
    if after[0] in ".,;":
        return True
    is_scale = first[0] in SHORT_SCALES or (len(key) == 4 and currency_mark(first[0][1:]))
    return not (is_scale or key in CLOCK_WORDS or joins_number(key) or may_begin_unit(first[0]) or "$" in word)


@Answers
def ends_in_unit(after: str) -> bool:
    """Whether all that follows digits is a currency or a unit, which leaves their number as it is."""
    word = after.strip().rstrip(".,;")
    if not after.startswith(" ") or not (word.isalpha() or len(word) == 1) or word in SHORT_SCALES:
        return False
    key = word_key(word)
    unit = unit_of([word])[0]
    # "3 dollars" may go on with "and 50 cents".
    if not unit or (kind_of(unit) == "money" and word[-1].islower()):
        return False
    return not (key in CLOCK_WORDS or key in _LINKS or joins_number(key))


def is_idle(token: str) -> bool:
    """Whether a piece of prose neither is a value nor changes an amount with a decimal point beside it."""
    if len(token) > 40 or _letters().sub("", token).strip(".,;:!?'’\"“”-/") or "-" in (token[0], token[-1]):
        return False
    for word in _letters().findall(token):
        key = word_key(word)
        if (begins_number(key) and key not in ARTICLES) or key in SCALES or word in SHORT_SCALES or key in MINUS_WORDS:
            return False
        if may_begin_unit(word) or (key in CLOCK_WORDS and key != "a") or (len(key) == 4 and currency_mark(word[1:])):
            return False
    return True
