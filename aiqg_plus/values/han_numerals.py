"""Numbers in Chinese characters, alone or mixed with digits: `两千三百五`, `14億1402万`, `2.3万`."""

from decimal import Decimal

from msgspec import Struct

from aiqg_plus.text.languages import words_of
from aiqg_plus.values.lexicon import language_at, numbers_of
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.numerals import MAX_DIGITS, read_numeral

_DIGITS = numbers_of("numbers.cardinals", "chinese") | numbers_of("numbers.cardinals", "japanese")
_POWERS = numbers_of("numbers.scales", "chinese") | numbers_of("numbers.scales", "japanese")
_SCALES = {word: 10**power for word, power in _POWERS.items() if len(word) == 1 and power <= 12}
HAN_NUMERALS = "".join([*_DIGITS, *_SCALES])
_LONGEST = 60
_MYRIAD = 10_000


class Numeral(Struct, frozen=True):
    number: Decimal
    end: int
    scale: int = 1
    """What the leading number was multiplied by, if that is all."""
    step: Decimal | None = None
    """What it is rounded to."""
    is_digit_string: bool = False
    """It begins with several digits, as a holiday or a rough figure does: `五一`, `两三天`, `二三十`."""


def read_han_numeral(text: str, start: int, limit: int, locale: Locale) -> Numeral | None:
    """The numeral at `start`, which ends at `limit` at the latest."""
    terms: list[Decimal] = []
    scale = 1
    limit = min(limit, start + _LONGEST)
    number, end = _digits(text, start, limit, locale)
    first, after_scale = number, start
    is_string = end - start > 1 and text[start] > "9" and "." not in str(number)
    while (at := _next_scale(text, end, limit)) is not None:
        factor = _SCALES[text[at]]
        base = number or Decimal(0)
        while terms and (terms[-1] < factor or (factor >= _MYRIAD and not base)):
            base += terms.pop()
        if (base or 1) * factor >= (terms[-1] if terms else 10**MAX_DIGITS):
            # "三百五百" are two numbers.
            return read_han_numeral(text, start, after_scale, locale)
        terms.append((base or 1) * factor)
        scale, after_scale = factor, at + 1
        number, end = _digits(text, after_scale, limit, locale)
    if not terms:
        return None if number is None else Numeral(number, end, is_digit_string=is_string)
    if number is not None and number < scale:
        return Numeral(sum(terms, number * _place(text, after_scale, end, scale, locale)), end)
    total = sum(terms, Decimal(0))
    if first is None or text[start] > "9" or len(terms) > 1 or scale < 1000 or not first or total % first:
        return Numeral(total, after_scale, is_digit_string=is_string and scale < _MYRIAD)
    _, figures, exponent = first.as_tuple()
    step = (total / first).scaleb(int(exponent)) if len(figures) > 1 else None
    return Numeral(total, after_scale, int(total / first), step)


def _place(text: str, start: int, end: int, scale: int, locale: Locale) -> int:
    """In Chinese a last digit takes the place below its scale: `一百五` is 150, and in Japanese 105."""
    is_short = end - start == 1 and scale > 10 and text[start - 2 : start - 1] in _DIGITS
    return scale // 10 if is_short and language_at(text, start, locale) != "japanese" else 1


def _next_scale(text: str, position: int, limit: int) -> int | None:
    """Where the scale stands that follows, after spaces or a word for `more than`."""
    fillers = words_of("characters.or_more")
    for at in range(position, min(limit, position + 4)):
        if text[at] in _SCALES:
            return at
        if text[at] != " " and text[at] not in fillers:
            return None
    return None


def _digits(text: str, start: int, limit: int, locale: Locale) -> tuple[Decimal | None, int]:
    """The number without a scale that stands at `start`, if any, and its end."""
    if start < limit and "0" <= text[start] <= "9":
        end, number, _ = read_numeral(text, start, locale)
        return (None, start) if number is None else (number, end)
    written, end = "", start
    while end < limit and len(written) < MAX_DIGITS:
        is_point = text[end] in words_of("numbers.points") and "." not in written and text[end + 1 : end + 2] in _DIGITS
        if not (is_point or text[end] in _DIGITS):
            break
        written += "." if is_point else str(_DIGITS[text[end]])
        end += 1
    return (Decimal(written), end) if written else (None, start)
