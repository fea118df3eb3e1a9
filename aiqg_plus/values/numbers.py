"""A number with all that belongs to it: its sign, currency, scale and unit."""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate
from unicodedata import numeric

from msgspec.structs import replace

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import GAP, LATIN_1, LETTER, table, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.numerals import MAX_DIGITS, read_numeral, thousands_by_custom
from aiqg_plus.values.spelled import SCALES, Spelled, joins_number, read_spelled, scaled
from aiqg_plus.values.units import CURRENCY_SIGNS, WITHOUT_CENTS, currency_mark, kind_of, may_begin_unit, unit_of
from aiqg_plus.values.value import Value, number_at

FRACTION_SIGNS = "¼½¾⅓⅔⅛⅜⅝⅞"
MINUS_WORDS = frozenset(("minus", "negative", "menos", "moins"))
SHORT_SCALES = {
    name: 10 ** int(power)
    for name, power in table(
        "3: k K Tsd; 6: M m MM mm mn Mn mln Mio mio; 9: B b bn Bn BN bln Mrd Md Mds; 12: T tn trn"
    ).items()
}
# Without a currency these are units or labels.
_SCALES_OF_MONEY = frozenset(("m", "mm", "MM", "b", "T"))
# As in "20 MUSD" and "75 TEUR".
_SCALES_OF_CODES = {"k": 1000, "K": 1000, "T": 1000, "M": 10**6}
_NOT_A_SIGN_AFTER = frozenset(("al", "lo", "au", "du", "plus", "or", "o", "ou", "tested", "test"))
_A_SIGN_AFTER = frozenset(("", "is", "was", "are", "were", "be", "of", "to", "at", "ist", "war", "bei", "es", "est"))
_ORDINAL_ENDINGS = frozenset(("st", "nd", "rd", "th", "er", "re", "e", "eme", "x"))
_RANGE_WORDS = frozenset(("-", "–", "to", "and", "or", "a", "y", "bis", "und", "et"))

_UNIT_WORD = (
    rf"(?:[°º][CFcf]?(?![A-Za-z])|[A-Za-z]{{0,3}}\$|[%℃℉{CURRENCY_SIGNS}]|km/h|k?m[23²³](?![0-9])|[µμ{LETTER}]+)"
)
_unit_word = lazy_pattern(rf"((?:[,.][-–]{{1,2}}|\*\*)?[ \xa0]{{0,2}}|-)({_UNIT_WORD})")
# Matched against the reversed text before a number.
_mark_before = lazy_pattern(
    rf"(-?)[ \xa0]{{0,2}}(\$[A-Za-z]{{1,3}}(?![{LATIN_1}])|[{CURRENCY_SIGNS}]|[.:]?[A-Za-z]{{2,3}}(?![{LATIN_1}0-9]))"
)
_scale_word = lazy_pattern(rf"(?:{GAP}|[-\xa0])?([{LETTER}]+)")
_fraction = lazy_pattern(rf"(?:[ -]([1-9][0-9]?))?[/⁄]([1-9][0-9]{{0,3}})(?![0-9]|[.,/][0-9])| ?([{FRACTION_SIGNS}])")
_exponent = lazy_pattern(r"[eE]([+-]?[0-9]{1,2})(?![0-9A-Za-z]|[-_][0-9A-Za-z])")
_after_article = lazy_pattern(r"[Aa]n? ([A-Za-z]+) ")
_trailing_minus = lazy_pattern(r"-(?![^\s)|;,]| [0-9])")


def currency_before(text: str, position: int, floor: int) -> tuple[str, int, bool]:
    """The currency that stands before a number, where it starts, and whether a minus stands between the two."""
    match = _mark_before().match(text[max(floor, position - 9) : position][::-1])
    if match is None:
        return "", position, False
    written = match[2][::-1]
    currency = currency_mark(written.rstrip(".:"))
    if not currency:
        return "", position, False
    spare = len(written) - 1 if currency == "$" else 0
    return currency, position - match.end() + spare, bool(match[1])


def read_number(text: str, start: int, floor: int, locale: Locale) -> Value:
    """The number whose digits begin at `start`. Nothing before `floor` belongs to it. `1.2.3` is an id."""
    if text[start] in FRACTION_SIGNS:
        return _finish(text, start, floor, Spelled(_sign_value(text[start]), start + 1), locale)
    if _has_bare_point(text, start, floor, locale):
        start -= 1
    end, number, tie = read_numeral(text, start, locale)
    written = text[start:end]
    if number is None:
        return Value("id", start, end, written, written)
    parts: tuple[Value, ...] = ()
    if written.isdigit() and text[start - 1 : start] != "/" and (fraction := _read_fraction(text, start, end, number)):
        number, end, parts = fraction
    elif exponent := _exponent().match(text, end):
        if "." in written or "," in written or len(written) == 1:
            number, end = number.scaleb(int(exponent[1])), exponent.end()
    elif "," in written and locale.decimal == ".":
        parts = _cells(text, start, end)
    value = _finish(text, start, floor, Spelled(number, end), locale, tie=tie, digits=True)
    return replace(value, parts=parts) if parts else value


def read_number_in_words(text: str, start: int, floor: int, locale: Locale) -> Value | None:
    spelled = read_spelled(text, start, locale)
    if spelled is None:
        return None
    value = _finish(text, start, floor, spelled, locale)
    if spelled.standing == "article" and not _article_counts(text, value, floor):
        return None
    if spelled.standing == "implied" and not value.unit and value.content < 1:
        value = replace(
            value, also=(*value.also, replace(value, kind="percent", content=value.content * 100, unit="%"))
        )
    return replace(value, spelled=True, implied=spelled.standing != "stated")


def is_mere_article(text: str, start: int) -> bool:
    """A quick way past most articles: only `a` before a unit or a number word is a value."""
    noun = _after_article().match(text, start)
    return noun is not None and not _is_counted(noun[1])


@lru_cache(maxsize=1 << 14)
def _is_counted(word: str) -> bool:
    return may_begin_unit(word) or joins_number(word_key(word))


def _article_counts(text: str, article: Value, floor: int) -> bool:
    """Whether an article is 1, as in `a year` and `un billet`, and not as in `$5 a day` or `un 11%`."""
    if article.unit:
        is_rate = text.endswith(("times ", "once ", "twice "), 0, article.start) or 0 < floor >= article.start - 1
        return not is_rate
    return article.text[0] not in "aA" and not text[article.end + 1 : article.end + 2].isdigit()


def with_cents(text: str, whole: Value, cents: Value) -> Value | None:
    """`3 dollars and 50 cents` as one amount."""
    if whole.kind != "money" or whole.unit == cents.unit or cents.start - whole.end > 6 or not 0 < cents.content < 100:
        return None
    if text[whole.end : cents.start].strip() not in ("and", "con", "y", "und", "et") or not whole.text[-1].islower():
        return None
    amount = whole.content + (cents.content / 100).copy_sign(whole.content)
    return Value("money", whole.start, cents.end, text[whole.start : cents.end], amount, whole.unit)


def share_scale(text: str, first: Value, second: Value) -> Value:
    """The first number of a range, with the scale that only the second one states: `$3-5 million`."""
    if second.scale == 1 or first.scale != 1 or first.family != "number" or second.start - first.end > 6:
        return first
    number = first.content * second.scale
    if word_key(text[first.end : second.start].strip()) not in _RANGE_WORDS or number > second.content:
        return first
    return replace(first, also=(*first.also, replace(first, content=number, also=())))


def _finish(
    text: str, start: int, floor: int, body: Spelled, locale: Locale, tie: bool = False, digits: bool = False
) -> Value:
    """The value that a bare number makes with the words and signs around it."""
    number, end = body.number, body.end
    others = [] if body.other is None else [body.other]
    unit, begin, minus = currency_before(text, start, floor)
    scale = 1
    if digits and (larger := _read_scale(text, start, end, number, unit, locale)):
        others += [] if larger.other is None else [larger.other]
        number, end, scale = larger.number, larger.end, larger.scale
    bare_end = end
    unit, end = _read_unit(text, end, unit, scale > 1 or (not digits and number >= 10**6))
    # Spanish puts the scale last: "75 USD millones".
    scale_is_last = scale == 1 and end > bare_end and kind_of(unit) == "money" and text.startswith(" mil", end)
    if scale_is_last and (larger := scaled(text, end, number, locale)):
        number, end, scale = larger.number, larger.end, larger.scale
    if tie and number == body.number and (unit in WITHOUT_CENTS or (not unit and thousands_by_custom(locale))):
        number *= 1000
    elif tie and number == body.number and thousands_by_custom(locale):
        others.append(number * 1000)
    if digits and end == body.end:
        end = _past_ending(text, end)
    in_accounts = digits and kind_of(unit) != "quantity"
    begin, end, signs = (begin, end, "-") if minus else _read_sign(text, begin, end, floor, in_accounts)
    written = text[begin:end]
    numbers = [n.copy_negate() if sign == "-" and n else n for n in (number, *others) for sign in signs]
    step = _step(body.number, scale)
    also = [Value(kind_of(unit), begin, end, written, other, unit) for other in numbers[1:]]
    if digits and unit == "m" and end == body.end + 1:
        also.append(Value("number", begin, end, written, numbers[0] * 10**6, step=_step(body.number, 10**6)))
    elif unit in ("cent", "penny"):
        whole = ("GBP",) if unit == "penny" else ("$", "EUR")
        also += [Value("money", begin, end, written, numbers[0] / 100, currency) for currency in whole]
    return Value(kind_of(unit), begin, end, written, numbers[0], unit, tuple(also), scale=scale, step=step)


def _step(number: Decimal, scale: int) -> Decimal | None:
    if scale < 1000:
        return None
    _, figures, exponent = number.as_tuple()
    return Decimal(scale).scaleb(int(exponent)) if len(figures) > 1 else None


def _sign_value(sign: str) -> Decimal:
    return Decimal(round(numeric(sign) * 24)) / 24


def _has_bare_point(text: str, start: int, floor: int, locale: Locale) -> bool:
    """Whether the number is written like `.5`, as opposed to standing after a full stop or a row of dots."""
    if start <= floor or text[start - 1] not in (".", locale.decimal):
        return False
    before = text[start - 2 : start - 1]
    if before and before not in " \t\n(-$€£=":
        return False
    end = read_numeral(text, start, locale)[0]
    return text[start:end].isdigit() and end - start <= MAX_DIGITS


def _read_fraction(text: str, start: int, end: int, whole: Decimal) -> tuple[Decimal, int, tuple[Value, ...]] | None:
    """`3/4`, `1 1/2` or `1½`, with the numbers that it is written with. Any of them may be what is meant."""
    match = _fraction().match(text, end)
    if match is None:
        return None
    first = number_at(text, start, end)
    if match[3]:
        return whole + _sign_value(match[3]), match.end(), ()
    below = number_at(text, *match.span(2))
    if not match[1]:
        return (whole / below.content, match.end(), (first, below)) if whole < below.content else None
    if int(match[1]) >= below.content or below.content not in (2, 3, 4, 8, 16):
        return None
    share = Value(
        "number", match.start(1), match.end(), text[match.start(1) : match.end()], int(match[1]) / below.content
    )
    return whole + share.content, match.end(), (first, share)


def _cells(text: str, start: int, end: int) -> tuple[Value, ...]:
    """The numbers between the commas, where those may part the cells of a row, as in `rope,3,45.90`."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    in_row = (before[1:] == "," and not before[0].isspace()) or (after[:1] == "," and after[1:].isalpha())
    cells = text[start:end].split(",")
    if not in_row or not all(re.fullmatch(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?", cell) for cell in cells):
        return ()
    starts = accumulate((len(cell) + 1 for cell in cells), initial=start)
    return tuple(number_at(text, at, at + len(cell)) for at, cell in zip(starts, cells, strict=False))


def _read_scale(text: str, start: int, end: int, number: Decimal, currency: str, locale: Locale) -> Spelled | None:
    match = _scale_word().match(text, end)
    if match is None:
        return None
    word = match[1]
    if word_key(word) in SCALES or (word in ("and", "y", "et") and text[start:end].isdigit()):
        if word_key(word) in ("cent", "cents") and (currency or locale.language != "fr" or word_key(word) == "cents"):
            return None
        return scaled(text, match.start(1), number, locale)
    if len(word) == 4 and word[0] in _SCALES_OF_CODES and currency_mark(word[1:]):
        return Spelled(number * _SCALES_OF_CODES[word[0]], match.start(1) + 1, _SCALES_OF_CODES[word[0]])
    scale = SHORT_SCALES.get(word)
    gap = text[end : match.start(1)]
    after = match.end()
    if scale is None or gap not in ("", " ", "\xa0") or text[after : after + 1].isdigit():
        return None
    priced_after = kind_of(_read_unit(text, after, "", False)[0]) == "money"
    if word in _SCALES_OF_MONEY and not (currency or priced_after):
        return None
    # Tills print a tax letter after an amount.
    like_till = gap or (word in "BT" and text[start:end][-3:-2] == ".")
    may_be_label = len(word) == 1 and word.isupper() and like_till and not priced_after
    if word in ("Mio", "Mrd", "Tsd") and text[after : after + 2] == ". ":
        after += _read_unit(text, after + 1, "", False)[0] != ""
    return Spelled(number * scale, after, scale, other=number if may_be_label else None)


def _read_unit(text: str, end: int, currency: str, is_large: bool) -> tuple[str, int]:
    """The unit that follows a number, and where it ends. After `$5`, only a more exact currency counts."""
    match = _unit_word().match(text, end)
    if match and is_large and match[2] in ("de", "d"):
        match = _unit_word().match(text, match.end() + (match[2] == "d" and text[match.end() : match.end() + 1] == "'"))
    if match is None or not may_begin_unit(match[2]):
        return currency, end
    matches = [match]
    while len(matches) < 3 and (following := _unit_word().match(text, matches[-1].end())):
        matches.append(following)
    unit, count = unit_of([word[2] for word in matches])
    if not count:
        return currency, end
    stop = matches[count - 1].end()
    if text[stop : stop + 1].isdigit() and (match[1] or kind_of(unit) != "money") and unit != "%":
        return currency, end
    if len(match[2]) == 1 and match[2].isalpha() and (match[1] == "-" or text[stop : stop + 1] in ("'", "-")):
        return currency, end
    if currency:
        same = kind_of(unit) == "money" and match[2].isalpha() and (currency == "$" or unit in (currency, "pound"))
        if not same or unit == "cent" or text[stop : stop + 2].strip().isdigit():
            return currency, end
        return currency if unit in ("$", "pound") else unit, stop
    return unit, stop


def _past_ending(text: str, end: int) -> int:
    """Past the `th` of `4th`, or the `x` of `3x`."""
    match = _scale_word().match(text, end)
    if match and match.start(1) == end and word_key(match[1]) in _ORDINAL_ENDINGS:
        return match.end()
    return end


def _read_sign(text: str, start: int, end: int, floor: int, in_accounts: bool) -> tuple[int, int, str]:
    """The span with its sign, and the signs that it may have, the likelier first. Accounts put losses in brackets."""
    before = text[max(floor, start - 24) : start]
    last = before[-1:]
    if last in ("-", "–", "−") or before.endswith("− "):
        at = start - 1 - (last == " ")
        earlier = text[at - 1 : at] if at else ""
        follows_value = (
            earlier.isalnum() or (earlier and earlier in "-–%)/.") or (floor and at - floor < 2 and earlier in "'\"")
        )
        if not follows_value and (at > floor or not floor):
            return at, end, "-"
        if last == "−" and at > floor:
            return at, end, "-"
        if earlier.isalpha() and text[start:end][-3:-2] == ".":
            return start, end, "+-"
    elif last == "(" and text[end : end + 1] == ")" and in_accounts:
        return start - 1, end + 1, "+-"
    elif last == " ":
        cue, word = ("", "", *before.lower().split())[-2:]
        if word in MINUS_WORDS and cue not in _NOT_A_SIGN_AFTER:
            if (cue in _A_SIGN_AFTER and (cue or not floor)) or cue.endswith(":"):
                return start - len(before) + len(before.rstrip()) - len(word), end, "-"
            return start, end, "+-"
    if text[end - 3 : end - 2] in (".", ",") and _trailing_minus().match(text, end):
        return start, end + 1, "-"
    return start, end, "+"
