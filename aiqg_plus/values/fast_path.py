"""Every shortcut past the reader's rules, for the common case of a plain value between ordinary words.

A yes here must agree with those rules, and anything doubtful is a no. Only `read_values` and `Source` call these.
"""

from collections.abc import Iterable
from decimal import Decimal
from itertools import filterfalse

from aiqg_plus.text.languages import table_of, words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.negation import is_negated, may_lead_negation
from aiqg_plus.text.negators import may_negate
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.dates import MONTHS
from aiqg_plus.values.lexicon import LETTER, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.numbers import LATE_SCALES, MINUS_WORDS, SHORT_SCALES
from aiqg_plus.values.rates import PERIODS, RATE_WORDS, SHORT_RATE_STARTS
from aiqg_plus.values.spelled import ARTICLES, SCALES, begins_number, joins_number
from aiqg_plus.values.times import CLOCK_WORDS, NAMED_HOURS
from aiqg_plus.values.units import CURRENCY_SIGNS, UNIT_ENDINGS, currency_mark, kind_of, may_begin_unit, unit_of
from aiqg_plus.values.value import Value

# These join the parts of a date, a range or an amount.
_LINKS = words_of("digits.with_cents").union(
    *(" ".join(words_of(f"date_words.{field}")).split() for field in ("before_days", "before_months", "before_years")),
    words_of("date_words.until"),
) - words_of("grammar.and_words")
_BETWEEN = words_of("digits.between")
_OPERATORS = frozenset(words.split()[0] for words, sign in table_of("digits.operators").items() if sign == "=")
_SIDES = {words.split()[0] for words, sign in table_of("digits.comparators").items() if sign in "<>"} - _LINKS
_QUALIFIERS = words_of("names.qualifiers") | {words.split()[-1] for words in table_of("date_words.before_hours")}
_NAMED_VALUES = frozenset((*MONTHS, *NAMED_HOURS, *ARTICLES))
_DIGITS = frozenset("0123456789")
_SIGNS = {"$": "$", "€": "EUR", "£": "GBP"}
_TRIES = 6
_LONGEST_NAME = 100

# The space and the word after a value. It looks further for the sake of "75 USD millones".
_following = lazy_pattern(rf"[.,;]?+(?:\s{{1,8}}+\S{{1,24}}+(?!\S|{'|'.join(LATE_SCALES)})|\s{{0,8}}+\Z)")
_letters = lazy_pattern(rf"[{LETTER}]+")
_plain_number = lazy_pattern(
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|[0-9]{1,15})\.[0-9]{2}"
    r"|(?P<grouped>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})|[0-9]{1,7}"
)
_amount = lazy_pattern(r"([$€£]?(?:[1-9][0-9]{0,2}+(?:(?:,[0-9]{3}){1,4}+|[0-9]{0,12}+)|0)\.[0-9]{2})[.,;:]?")
_idle_words: set[str] = set()


def plain_number_at(text: str, start: int, locale: Locale) -> Value | None:
    """`12.50`, `$12.50` or `1,250` between ordinary words."""
    plain = _plain_number().match(text, start)
    after = _following().match(text, plain.end()) if plain else None
    if not (plain and after and _ends_plainly[after[0]]) or (plain["grouped"] and locale.decimal != "."):
        return None
    currency = _SIGNS.get(text[start - 1 : start], "")
    start -= bool(currency)
    if not _leaves_number[_preceding(text, start)]:
        return None
    number = Decimal(plain[0].replace(",", ""))
    return Value("money" if currency else "number", start, plain.end(), text[start : plain.end()], number, currency)


def find_verbatim(text: str, spellings: Iterable[str]) -> dict[str, int]:
    """Where each spelling starts that stands in the text clear of whatever could change its reading."""
    found: dict[str, int] = {}
    # Markup may hide a spelling, or strike it out.
    if "<" in text or "~" in text or "\\" in text:
        return found
    after_value = _following().match
    for wanted in spellings:
        if not (wanted[:1] in _DIGITS and wanted[-1] in _DIGITS) and not _has_plain_edges(wanted):
            continue
        at, tries = text.find(wanted), _TRIES
        while at >= 0 and tries:
            after = after_value(text, at + len(wanted))
            ends = after and (_ends_plainly[after[0]] or _ends_anyway(wanted, after[0]))
            if ends and (not at or _is_clear[_preceding(text, at)] or _is_clear_anyway(text, at, wanted)):
                found[wanted] = at
                break
            at, tries = text.find(wanted, at + 1), tries - 1
    return found


def _has_plain_edges(wanted: str) -> bool:
    last = wanted[-1:]
    if not (last in _DIGITS or last.isalpha() or (last == "%" and wanted[-2:-1] in _DIGITS)):
        return False
    return wanted[0].isalnum() or (wanted[0] in _SIGNS and wanted[1:2] in _DIGITS)


def _preceding(text: str, start: int) -> str:
    """The word and the space before a value."""
    floor = start - 24 if start > 24 else 0
    return text[text.rfind(" ", floor, start - 1) + 1 or floor : start] if start else ""


@Memo
def _leaves_number(before: str) -> bool:
    """Whether what `_preceding` gave is no part of a number that the reader has come to."""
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
    return bare != word or key not in MINUS_WORDS


@Memo
def _leaves_start(before: str) -> bool:
    """Whether a value begins where it seems to, and is not the rest of a date, a range or a number in words."""
    key = word_key("".join(before.split()[-1:]))
    return _leaves_number[before] and not (key in _LINKS or key in _BETWEEN or joins_number(key))


@Memo
def _ends_plainly(after: str) -> bool:
    """Whether a value ends where it seems to, before what `_following` gave."""
    word = after.lstrip(".,;").lstrip()
    first = _letters().match(word)
    if first is None or not word[0].isalpha():
        return not word or (word[0].isdecimal() and "\n" in after)
    key = word_key(first[0])
    if key in MONTHS or key in _LINKS or key in RATE_WORDS or key in UNIT_ENDINGS:
        return False
    if after[0] in ".,;":
        return True
    is_scale = first[0] in SHORT_SCALES or (len(key) == 4 and currency_mark(first[0][1:]))
    return not (is_scale or key in CLOCK_WORDS or joins_number(key) or may_begin_unit(first[0]) or "$" in word)


@Memo
def _ends_in_unit(after: str) -> bool:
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


def _is_idle(token: str) -> bool:
    """Whether a piece of prose neither is a value nor changes an amount with a decimal point beside it."""
    if len(token) > 40 or _letters().sub("", token).strip(".,;:!?'’\"“”-/") or "-" in (token[0], token[-1]):
        return False
    for word in _letters().findall(token):
        key = word_key(word)
        if (begins_number(key) and key not in ARTICLES) or key in SCALES or word in SHORT_SCALES or key in MINUS_WORDS:
            return False
        if key in PERIODS or key in SHORT_RATE_STARTS or key in _OPERATORS or key in _SIDES:
            return False
        if may_begin_unit(word) or (key in CLOCK_WORDS and key != "a") or (len(key) == 4 and currency_mark(word[1:])):
            return False
    return True


_is_idle_token = Memo(_is_idle, 1 << 12, keeps=lambda token: len(token) <= 40)


def has_price(text: str) -> bool:
    """Whether one of `plain_amounts` may have a currency."""
    return "$" in text or "€" in text or "£" in text


def plain_amounts(text: str) -> list[str] | None:
    """The values of a prose if all are plain amounts such as `1,234.50` or `$9.90`; else None."""
    amounts = []
    is_amount = _amount().fullmatch
    for token in filterfalse(_idle_words.__contains__, text.split()):
        if amount := is_amount(token):
            amounts.append(amount[1])
        elif token[0] in _DIGITS or not _is_idle_token[token]:
            return None
        elif len(_idle_words) < 1 << 16:
            _idle_words.add(token)
    return amounts


@Memo
def _is_clear(before: str) -> bool:
    line = before.rpartition("\n")[2]
    if line != before and line.strip():
        return _is_clear[line]
    return _leaves_start[before] and not (may_lead_negation(before) or _is_qualifier(before))


def _is_qualifier(before: str) -> bool:
    """`West Virginia` is not Virginia, and `half past 5 pm` is not 5 pm."""
    return "".join(_letters().findall(before)[-1:]).casefold() in _QUALIFIERS


def _ends_anyway(wanted: str, after: str) -> bool:
    """Digits are not changed by their unit, nor a name by the next word."""
    if wanted[-1] in _DIGITS:
        return wanted[0] not in _SIGNS and _ends_in_unit[after]
    return after.lstrip(".,;").lstrip()[:1].isalpha() and _is_name[wanted]


def _is_clear_anyway(text: str, start: int, wanted: str) -> bool:
    """A bare amount is not changed by its currency's sign, nor a value by a negation that does not reach it."""
    end = start + len(wanted)
    start -= text[start - 1] in _SIGNS and wanted.replace(",", "").replace(".", "").isdigit()
    before = _preceding(text, start)
    is_apart = _leaves_start[before] and not _is_qualifier(before)
    # The `to` of `sent to Leeds` joins no date or range.
    follows_link = not is_apart and before[:-1] in _LINKS and before[-1].isspace() and _is_name[wanted]
    if not (is_apart or follows_link) or is_negated(text, start, end, reach=0):
        return False
    # "Did not pay $9.90" has the amount, but does not ground "paid $9.90".
    return wanted[-3:-2] != "." or not may_negate(text[max(0, start - 40) : start])


def _has_no_value(wanted: str) -> bool:
    """Whether it has only words that are no part of any value."""
    return all(word.isalpha() and _is_idle(word) and word_key(word) not in _NAMED_VALUES for word in wanted.split(" "))


_is_name = Memo(_has_no_value, 1 << 12, keeps=lambda wanted: len(wanted) <= _LONGEST_NAME)
