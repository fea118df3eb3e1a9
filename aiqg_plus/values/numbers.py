"""A number with all that belongs to it: its sign, currency, scale and unit."""

import re
from decimal import Decimal
from itertools import accumulate

from msgspec.structs import replace

from aiqg_plus.text.languages import words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.tex import CLOSE
from aiqg_plus.values.lexicon import GAP, LATIN_1, LETTER, language_at, numbers_of, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.notation import FRACTION_SIGNS, Notation, read_notation, sign_value
from aiqg_plus.values.numerals import MAX_DIGITS, read_numeral, thousands_by_custom
from aiqg_plus.values.spelled import MERE_ARTICLES, SCALES, Spelled, joins_number, read_spelled, scaled
from aiqg_plus.values.units import (
    CURRENCY_SIGNS,
    HUNDREDTHS,
    WITHOUT_CENTS,
    currency_mark,
    kind_of,
    may_begin_unit,
    unit_of,
)
from aiqg_plus.values.value import Value, is_year, number_at

MINUS_WORDS = words_of("digits.minus")
SHORT_SCALES = {word: 10**power for word, power in numbers_of("digits.short_scales").items()}
LATE_SCALES = tuple(f" {word}" for word in words_of("digits.late_scales"))
_OF_UNITS = words_of("digits.of_units")
_NEARBY = 1000
_RATES = tuple(f"{word} " for word in words_of("digits.rates"))
# As in "20 MUSD" and "75 TEUR".
_SCALES_OF_CODES = {"k": 1000, "K": 1000, "T": 1000, "M": 10**6}

_UNIT_WORD = (
    rf"(?:[°º][CFcf]?(?![A-Za-z])|[A-Za-z]{{0,3}}\$|[%℃℉{CURRENCY_SIGNS}]|km/h"
    rf"|(?:k?m|ft)\^?[23²³](?![0-9])|[µμ{LETTER}]+)"
)
_unit_word = lazy_pattern(rf"((?:[,.][-–]{{1,2}})?[ \xa0]{{0,2}}|-|\. )({_UNIT_WORD})")
# Matched against the reversed text before a number.
_mark_before = lazy_pattern(
    rf"(-?)[ \xa0]{{0,2}}(\$[A-Za-z]{{1,3}}(?![{LATIN_1}])|[{CURRENCY_SIGNS}]|[.:]?[A-Za-z]{{2,3}}(?![{LATIN_1}0-9]))"
)
_scale_word = lazy_pattern(rf"(?:{GAP}|[-\xa0])?([{LETTER}]+)")
_price_with_comma = lazy_pattern(r"(?<![0-9.,])(?:[€$] ?[0-9.]+,[0-9]{2}(?![0-9,])|[0-9.]+,[0-9]{2}[ \xa0]?(?:€|EUR))")
_after_article = lazy_pattern(r" ([A-Za-z]+)[ .,]")
# A column is headed "2019 $ million".
_year_before = lazy_pattern(r"\b(?:19|20)[0-9]{2}\Z")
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
        return _finish(text, start, floor, Spelled(sign_value(text[start]), start + 1), locale)
    if _has_bare_point(text, start, floor, locale):
        start -= 1
    end, number, tie = read_numeral(text, start, locale)
    written = text[start:end]
    if number is None:
        return Value("id", start, end, written, written)
    notation = read_notation(text, start, end, number)
    if notation is None:
        notation = Notation(number, end, _cells(text, start, end) if "," in written and locale.decimal == "." else ())
    body = Spelled(notation.number, notation.end)
    value = _finish(text, start, floor, body, locale, tie=tie and notation.end == end, digits=True)
    return replace(value, parts=notation.parts, terms=notation.terms) if notation.parts or notation.terms else value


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


def is_mere_article(text: str, end: int) -> bool:
    """A quick way past most articles: only `a` before a unit or a number word is a value."""
    noun = _after_article().match(text, end)
    return noun is not None and not _is_counted[noun[1]]


@Memo
def _is_counted(word: str) -> bool:
    return may_begin_unit(word) or joins_number(word_key(word))


def _article_counts(text: str, article: Value, floor: int) -> bool:
    """Whether an article is 1, as in `a year` and `un billet`, and not as in `$5 a day` or `un 11%`."""
    if article.unit:
        is_rate = text.endswith(_RATES, 0, article.start) or 0 < floor >= article.start - 1
        return not is_rate
    return article.text.lower() not in MERE_ARTICLES and not text[article.end + 1 : article.end + 2].isdigit()


def _finish(
    text: str, start: int, floor: int, body: Spelled, locale: Locale, tie: bool = False, digits: bool = False
) -> Value:
    """The value that a bare number makes with the words and signs around it."""
    currency, begin, minus = currency_before(text, start, floor)
    # The currency, scale or unit may be outside the brackets: `$(43) million`, `two (2) years`.
    in_brackets = digits and begin > floor and text[begin - 1] == "(" and text.startswith(")", body.end)
    if in_brackets:
        begin, body = begin - 1, replace(body, end=body.end + 1)
        currency, begin, _ = (currency, begin, False) if currency else currency_before(text, begin, floor)
    amount = (_read_scale(text, start, body.end, body.number, currency, locale) if digits else None) or body
    amount, unit = _with_unit(text, amount, currency, locale, digits)
    numbers = [amount.number] if amount.other is None else [amount.number, amount.other]
    if tie and amount.number == body.number:
        numbers = _settle_tie(text, start, amount.number, unit, locale)
    elif tie and amount.scale > 1 and not locale.name and language_at(text, start, locale) != "english":
        numbers = [amount.number * 1000, amount.number]
    end = _past_ending(text, amount.end) if digits and amount.end == body.end and not in_brackets else amount.end
    in_accounts = digits and kind_of(unit) != "quantity"
    if minus or in_brackets:
        signs = "-" if minus else "+-" if in_accounts else "+"
    else:
        begin, end, signs = _read_sign(text, begin, end, floor, in_accounts)
    kind, written = kind_of(unit), text[begin:end]
    first, *others = [
        Value(kind, begin, end, written, number.copy_negate() if sign == "-" and number else number, unit)
        for number in numbers
        for sign in signs
    ]
    others += _in_other_units(first, body, digits) if unit else ()
    if not others and amount.scale == 1:
        return first
    return replace(first, also=tuple(others), scale=amount.scale, step=step_of(body.number, amount.scale))


def _with_unit(text: str, amount: Spelled, currency: str, locale: Locale, digits: bool) -> tuple[Spelled, str]:
    is_large = amount.scale > 1 or (not digits and amount.number >= 10**6)
    unit, end = _read_unit(text, amount.end, currency, is_large)
    if end == amount.end:
        return amount, unit
    # Spanish puts the scale last: "75 USD millones".
    scale_is_last = amount.scale == 1 and kind_of(unit) == "money" and text.startswith(LATE_SCALES, end)
    if (
        scale_is_last
        and text[end - 1] in CURRENCY_SIGNS
        and _year_before().search(text, max(0, amount.end - 5), amount.end)
    ):
        return amount, ""
    larger = scaled(text, end, amount.number, locale) if scale_is_last else None
    return larger or replace(amount, end=end), unit


def _settle_tie(text: str, start: int, number: Decimal, unit: str, locale: Locale) -> list[Decimal]:
    """The readings of a numeral such as `25.000`, which is thousands where prices have no cents or a decimal comma."""
    if unit in WITHOUT_CENTS or (not unit and thousands_by_custom(locale)):
        return [number * 1000]
    if unit and not locale.name and kind_of(unit) == "money":
        if _price_with_comma().search(text, max(0, start - _NEARBY), start + _NEARBY):
            return [number * 1000]
        # English puts the euro's sign first.
        is_foreign = unit == "BRL" or (unit == "EUR" and "€" in text[start : start + len("100.000 €")])
        if is_foreign or language_at(text, start, locale) != "english":
            return [number * 1000, number]
        # Nor does it put a space after the sign.
        if text.endswith(("€ ", "€\xa0"), 0, start):
            return [number, number * 1000]
    return [number, number * 1000] if thousands_by_custom(locale) else [number]


def _in_other_units(value: Value, body: Spelled, digits: bool) -> list[Value]:
    """`5m` is also five million, and `50 cents` is $0.50."""
    if digits and value.unit == "m" and value.end == body.end + 1:
        return [replace(value, kind="number", content=value.content * 10**6, unit="", step=step_of(body.number, 10**6))]
    return [replace(value, content=value.content / 100, unit=whole) for whole in HUNDREDTHS.get(value.unit, ())]


def step_of(number: Decimal, scale: int) -> Decimal | None:
    """What a number with this scale is rounded to. A single whole figure is taken as exact."""
    if scale < 1000:
        return None
    _, figures, exponent = number.as_tuple()
    return Decimal(scale).scaleb(int(exponent)) if len(figures) > 1 or int(exponent) < 0 else None


def _has_bare_point(text: str, start: int, floor: int, locale: Locale) -> bool:
    """Whether the number is written like `.5`, as opposed to standing after a full stop or a row of dots."""
    if start <= floor or text[start - 1] not in (".", locale.decimal):
        return False
    before = text[start - 2 : start - 1]
    if before and before not in " \t\n(-$€£=":
        return False
    end = read_numeral(text, start, locale)[0]
    return text[start:end].isdigit() and end - start <= MAX_DIGITS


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
    word, key = match[1], word_key(match[1])
    if key in SCALES and unit_of([word])[0] in HUNDREDTHS and (currency or locale.language != "fr" or key[-1] == "s"):
        return None
    if key in SCALES or (word in words_of("grammar.and_words") and text[start:end].isdigit()):
        return scaled(text, match.start(1), number, locale)
    if len(word) == 4 and word[0] in _SCALES_OF_CODES and currency_mark(word[1:]):
        return Spelled(number * _SCALES_OF_CODES[word[0]], match.start(1) + 1, _SCALES_OF_CODES[word[0]])
    return _short_scale(text, match, text[start:end], number, currency) if word in SHORT_SCALES else None


def _short_scale(text: str, match: re.Match[str], numeral: str, number: Decimal, currency: str) -> Spelled | None:
    """`3k`, `$2 bn`, `5 Mio. €`."""
    word, gap, after = match[1], match[0].removesuffix(match[1]), match.end()
    if gap not in ("", " ", "\xa0") or text[after : after + 1].isdigit():
        return None
    priced_after = kind_of(_read_unit(text, after, "", False)[0]) == "money"
    if word in words_of("digits.money_scales") and not (currency or priced_after):
        return None
    # Tills print a tax letter after an amount.
    like_till = gap or (word in "BT" and numeral[-3:-2] == ".")
    may_be_label = len(word) == 1 and word.isupper() and like_till and not priced_after
    if word in words_of("digits.dotted_scales") and text[after : after + 2] == ". ":
        after += _read_unit(text, after + 1, "", False)[0] != ""
    return Spelled(number * SHORT_SCALES[word], after, SHORT_SCALES[word], other=number if may_be_label else None)


def _read_unit(text: str, end: int, currency: str, is_large: bool) -> tuple[str, int]:
    """The unit that follows a number, and where it ends. After `$5`, only a more exact currency counts."""
    first = _unit_word().match(text, end)
    if first and is_large and first[2] in _OF_UNITS:
        first = _unit_word().match(text, first.end() + text.startswith("'", first.end()))
    if first is None or first[1] == ". " or not may_begin_unit(first[2].replace("^", "")):
        return currency, end
    words = [first]
    while len(words) < 3 and (following := _unit_word().match(text, words[-1].end())):
        # A full stop stands only inside a unit that is cut short: `sq. ft`.
        if following[1] == ". " and (len(words[-1][2]) > 2 or not following[2].islower()):
            break
        words.append(following)
    unit, count = unit_of([word[2].replace("^", "") for word in words])
    stop = words[count - 1].end()
    if not count or _begins_something_else(first, unit, text[stop : stop + 1]):
        return currency, end
    if not currency:
        return unit, stop
    if not (first[2].isalpha() and _refines(unit, currency)) or text[stop : stop + 2].strip().isdigit():
        return currency, end
    return currency if unit in ("$", "pound") else unit, stop


def _begins_something_else(word: re.Match[str], unit: str, following: str) -> bool:
    """Whether what looks like a unit is the start of a code or a word: `5 m2x`, `2 T-shirts`."""
    if following.isdigit() and unit != "%" and (word[1] or kind_of(unit) != "money"):
        return True
    return len(word[2]) == 1 and word[2].isalpha() and (word[1] == "-" or following in ("'", "-"))


def _refines(unit: str, currency: str) -> bool:
    return kind_of(unit) == "money" and unit != "cent" and (currency == "$" or unit in (currency, "pound"))


def _past_ending(text: str, end: int) -> int:
    """Past the `th` of `4th`, or the `x` of `3x`."""
    match = _scale_word().match(text, end)
    return match.end() if match and match.start(1) == end and word_key(match[1]) in words_of("digits.endings") else end


def _read_sign(text: str, start: int, end: int, floor: int, in_accounts: bool) -> tuple[int, int, str]:
    """The span with its sign, and the signs that it may have, the likelier first. Accounts put losses in brackets."""
    before = text[max(floor, start - 24) : start]
    if in_accounts and before.endswith("(") and text.startswith(")", end):
        return start - 1, end + 1, "+-"
    if in_accounts and before.endswith("( ") and text.startswith(" )", end) and text[end - 1].isdigit():
        return start, end, "+-"
    is_dash = before.endswith(("-", "–", "−", "− "))
    if lead := _dash_before(text, start, end, floor) if is_dash else _word_before(before, start, floor):
        return lead[0], end, lead[1]
    if text[end - 3 : end - 2] in (".", ",") and _trailing_minus().match(text, end):
        return start, end + 1, "-"
    return start, end, "+"


def _dash_before(text: str, start: int, end: int, floor: int) -> tuple[int, str] | None:
    """A dash is a minus unless it joins the number to a word or to another value."""
    at = start - 1 - (text[start - 1] == " ")
    earlier = text[at - 1 : at] if at else " "
    if text[start - 1] == " " and (0 < floor >= at - 1 or text[max(0, at - 2) : at].strip() in (")", "]", CLOSE)):
        return None
    # In "sales for 2025 − 2024 sales" the words hide what the number is taken from.
    if text[start - 1] == " " and text[max(0, at - 2) : at - 1].isalpha() and text[start:end].isdigit():
        return (start, "+") if is_year(number_at(text, start, end)) else (at, "-")
    joins = earlier.isalnum() or earlier in "-–%)/." or (floor and at - floor < 2 and earlier in "'\"")
    if (at > floor and text[start - 1] == "−") or (not joins and (at > floor or not floor)):
        return at, "-"
    return (start, "+-") if earlier.isalpha() and text[start:end][-3:-2] == "." else None


def _word_before(before: str, start: int, floor: int) -> tuple[int, str] | None:
    """`minus 5` is a sign after a verb or a label, and may be a subtraction elsewhere."""
    cue, word = ("", "", *before.lower().split())[-2:]
    if not before.endswith(" ") or word not in MINUS_WORDS or cue in words_of("digits.before_no_signs"):
        return None
    if cue in words_of("digits.before_signs") or cue.endswith(":") or not (cue or floor):
        return start - len(before) + len(before.rstrip()) - len(word), "-"
    return start, "+-"
