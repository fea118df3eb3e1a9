"""Finds every typed value of a text, in one pass."""

import re
import unicodedata
from functools import lru_cache

from msgspec.structs import replace

from aiqg_plus.text.languages import words_of
from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.markup import Edited, markup_edits
from aiqg_plus.text.normalize import CharacterTable, has_unspaced, lazy_pattern
from aiqg_plus.values import codes, comparators, dates, numbers, times
from aiqg_plus.values.fast_path import plain_number_at
from aiqg_plus.values.lexicon import LATIN_1, LETTER, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.neighbours import add_number
from aiqg_plus.values.notation import FRACTION_SIGNS
from aiqg_plus.values.rates import with_rate
from aiqg_plus.values.spelled import MERE_ARTICLES, begins_number
from aiqg_plus.values.value import NUMERIC, Value, number_at

_numeral = lazy_pattern(rf"[0-9{FRACTION_SIGNS}](?:(?<=[0-9])[0-9]+)?")
_any_letter = lazy_pattern(rf"[{LETTER}]")
_LETTERS = CharacterTable(lambda character: character if _any_letter().match(character) else " ")
_letter = lazy_pattern(rf"[{LATIN_1}]")
_unusual = lazy_pattern(r"[^\0-\x7f](?<=[‐‑‒’ʼ\u2007\u2009\u202f\uff01-\uff5e￥٫٬٪\d])")
_USUAL = {
    **dict.fromkeys("‐‑‒", "-"),
    **dict.fromkeys("’ʼ٬", "'"),
    **dict.fromkeys("\u2007\u2009\u202f", "\xa0"),
    "٫": ".",
    "٪": "%",
    # A Chinese comma parts clauses, and digits only where those are as wide as it is.
    "，": "、",
}
_COMPARING = frozenset(comparators.SIGNS)
_wide_group = lazy_pattern("(?<=[０-９])，[０-９]{3}(?![０-９])")
_digits = lazy_pattern("[0-9]+")


def read_values(text: str, locale: Locale) -> list[Value]:
    """Every value that a person sees in the text, in order. No two overlap."""
    edits = markup_edits(text)
    if not edits:
        return read_plain(text, locale)
    seen = Edited(text, edits)
    return [_as_written(value, text, seen) for value in read_plain(seen.text, locale)]


def read_plain(text: str, locale: Locale) -> list[Value]:
    """As `read_values`, for a text in which nothing is markup."""
    return _read_plain(text, locale).copy()


# A reply's values are read, and then the numbers of its working.
@lru_cache(maxsize=1)
def _read_plain(text: str, locale: Locale) -> list[Value]:
    usual = text if text.isascii() else _unusual().sub(_usual_character, text)
    found: list[Value] = []
    position = 0
    for email in codes.emails(usual):
        _read_between(usual, position, email.start, locale, found)
        found.append(email)
        position = email.end
    _read_between(usual, position, len(usual), locale, found)
    return found if usual == text else [_as_written(value, text) for value in found]


@Memo
def begins_value(word: str) -> bool:
    """Whether a value can begin with this word."""
    key = word.lower() if word.isascii() else word_key(word)
    return key in dates.MONTHS or key in times.NAMED_HOURS or begins_number(key) or word in FRACTION_SIGNS


def _usual_character(match: re.Match[str]) -> str:
    character = match[0]
    if character == "，" and _wide_group().match(match.string, match.start()):
        return ","
    if character.isdecimal():
        return str(int(character))
    return _USUAL.get(character) or unicodedata.normalize("NFKC", character)


def _as_written(value: Value, text: str, seen: Edited | None = None) -> Value:
    also, parts, terms = groups = value.also, value.parts, value.terms
    if any(groups):
        also, parts, terms = (tuple(_as_written(inner, text, seen) for inner in group) for group in groups)
    start, end = seen.span(value.start, value.end) if seen else (value.start, value.end)
    return replace(value, start=start, end=end, text=text[start:end], also=also, parts=parts, terms=terms)


def _openings(text: str, floor: int, limit: int) -> list[tuple[int, str]]:
    """The numerals and the words that a value can begin with, each after its position."""
    found = [(numeral.start(), numeral[0]) for numeral in _numeral().finditer(text, floor, limit)]
    letters = f" {text[floor:limit].translate(_LETTERS)} "
    at = -1
    for word in filter(begins_value.__getitem__, letters.split()):
        at = letters.find(f" {word} ", at + 1)
        found.append((floor + at, word))
    return sorted(found)


def _read_between(text: str, floor: int, limit: int, locale: Locale, found: list[Value]) -> None:
    """Add the values that lie in `floor:limit`."""
    openings, read = _openings(text, floor, limit), _at_opening
    if not text.isascii() and has_unspaced(text[floor:limit]):
        from aiqg_plus.values import unspaced

        openings, read = sorted(openings + unspaced.openings(text, floor, limit)), _among_unspaced
    for start, word in openings:
        if start < floor:
            continue
        value = read(text, start, word, floor, locale)
        if value is None or value.end > limit:
            continue
        if value.kind in NUMERIC:
            value = with_rate(text, value)
            if text[max(0, value.start - 2) : value.start].strip(" ")[-1:] in _COMPARING:
                value = comparators.with_sign(text, value, floor)
            add_number(text, found, value)
        else:
            found.append(value)
        floor = found[-1].end


def _at_opening(text: str, start: int, word: str, floor: int, locale: Locale) -> Value | None:
    if word[0] <= "9":
        return plain_number_at(text, start, locale) or _at_digits(text, start, word, floor, locale)
    if word in FRACTION_SIGNS:
        return numbers.read_number(text, start, floor, locale)
    return _at_word(text, start, start + len(word), floor, locale)


def _among_unspaced(text: str, start: int, word: str, floor: int, locale: Locale) -> Value | None:
    from aiqg_plus.values import unspaced

    if has_unspaced(word):
        return unspaced.read_value(text, start, floor, locale)
    is_code = _letter().match(text[max(floor, start - 1) : start])
    value = unspaced.read_value(text, start, floor, locale) if word[0] <= "9" and not is_code else None
    return value or _at_opening(text, start, word, floor, locale)


def _at_word(text: str, start: int, end: int, floor: int, locale: Locale) -> Value | None:
    key = word_key(text[start:end])
    if key in MERE_ARTICLES and numbers.is_mere_article(text, end):
        return None
    if start > floor and text[start - 1].isalpha() and text[start - 1] < "\u0e00":
        return None
    if key in dates.MONTHS and (date := dates.read_date_in_words(text, start, end, locale)):
        return date
    if key in times.NAMED_HOURS:
        return times.named_time(text, start, end, key)
    if not begins_number(key) or text[end : end + 1].isdigit():
        return None
    number = numbers.read_number_in_words(text, start, floor, locale)
    if number is None:
        return None
    return dates.spelled_day(text, number, locale) or times.hour_in_words(text, number) or number


def _at_digits(text: str, start: int, digits: str, floor: int, locale: Locale) -> Value:
    end = start + len(digits)
    before = text[max(floor, start - 2) : start]
    if before.isupper() and (account := codes.read_account(text, start, floor)):
        return account
    if before.lower() in words_of("digits.fiscal_years") and len(digits) == 2:
        return replace(year := number_at(text, start, end), content=2000 + year.content, also=(year,))
    if _letter().match(before.removesuffix("-").removesuffix("_")[-1:]) and (
        code := _with_letters_first(text, start, floor, locale)
    ):
        return code
    value = dates.read_date(text, start, digits, locale) or times.read_time(text, start, end)
    if value:
        return value
    may_be_phone = before[-1:] in ("+", "(") or text[end : end + 3].lstrip(" .-/(")[:1].isdigit()
    if may_be_phone and (phone := codes.read_phone(text, start, floor)):
        return phone
    if text[end : end + 1] in ("-", "_") and codes.is_digit_chain(text, start):
        return codes.read_id(text, start, start)
    if text[end : end + 1] in ("s", "'") and (decade := dates.read_decade(text, start)):
        return decade
    number = numbers.read_number(text, start, floor, locale)
    if number.kind == "id":
        return codes.read_id(text, start, start)
    if _runs_into_letters(text, number, end):
        code = codes.read_id(text, start, start)
        return replace(code, parts=(number,)) if number.end == end and text[end : code.end].isalpha() else code
    also = dates.possible_dates(text, number, locale) + times.possible_times(text, number)
    return replace(number, also=number.also + also) if also else number


def _runs_into_letters(text: str, number: Value, digits_end: int) -> bool:
    """Whether the digits only begin an id, as in `7903F711` or `12B`. `75.00SR` is an amount with a tax code."""
    is_product = text[digits_end : digits_end + 1] in ("x", "X") and text[digits_end + 1 : digits_end + 2].isdigit()
    if not _letter().match(text, digits_end) or (is_product and number.text != "0x"):
        return False
    return number.end == digits_end or (text[number.end : number.end + 1].isalnum() and number.kind != "money")


def _with_letters_first(text: str, digit: int, floor: int, locale: Locale) -> Value | None:
    """The id that has letters before its first digit, unless they are a currency or a label such as `TOTAL-5.00`."""
    start = codes.id_start(text, digit, floor)
    if start is None or numbers.currency_before(text, digit, floor)[1] == start:
        return None
    if text[start:digit] == "T" and start == floor > 0:
        return None
    if (
        re.match(r"(?:[0-9,]+\.[0-9]{2}|[0-9]{1,3}(?:[.,][0-9]{3})+)(?![0-9]|\.[0-9])", text[digit : digit + 20])
        and text[start:digit] not in "vV"
    ):
        return None
    code = codes.with_sign(text, codes.read_id(text, start, digit))
    return replace(code, parts=tuple(_dates_inside(text, code, locale)))


def _dates_inside(text: str, code: Value, locale: Locale) -> list[Value]:
    """The dates in a name such as `report-2025-03-14.pdf`."""
    found: list[Value] = []
    for run in _digits().finditer(text, code.start, code.end):
        date = dates.read_date(text, run.start(), run[0], locale)
        if date and all(date.content) and date.end <= code.end:
            found.append(date)
        elif len(run[0]) == 8:
            found += dates.possible_dates(text, Value("number", *run.span(), run[0], None), locale)
    return found
