"""Values in Chinese and Japanese, where no space parts a number from its scale and unit: `15万元`, `三月五日`."""

import re
from decimal import Decimal
from functools import cache

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, any_of, table_of, words_of
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.values.dates import is_day
from aiqg_plus.values.han_numerals import HAN_NUMERALS, Numeral, read_han_numeral
from aiqg_plus.values.lexicon import language_at, numbers_of
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.numbers import currency_before, read_number
from aiqg_plus.values.rates import PERIODS
from aiqg_plus.values.times import Clock, day_part_before
from aiqg_plus.values.units import kind_of
from aiqg_plus.values.value import Value
from aiqg_plus.values.zones import read_zone

_LONGEST_UNIT = 12
_ERAS = numbers_of("date_words.eras")
_TENTHS = words_of("characters.tenths") | words_of("characters.discounts")
_NUMBER = f"[0-9{HAN_NUMERALS}]{{1,4}}"
_YEAR, _MONTH, _DAY, _HOUR, _MINUTE, _SECOND = (
    f" ?{any_of(f'date_words.{part}_signs')}" for part in ("year", "month", "day", "hour", "minute", "second")
)

_opening = lazy_pattern(f"[{HAN_NUMERALS}]+|{any_of('characters.halves')}")
_after_digits = lazy_pattern(r"[0-9.,]+ {0,3}([^\0-\u2fff])")
_date = lazy_pattern(rf"(?:({_NUMBER}){_YEAR} ?)?(?:({_NUMBER}){_MONTH}(?: ?({_NUMBER}){_DAY})?)?")
_time = lazy_pattern(rf"({_NUMBER}){_HOUR}(?: ?({_NUMBER})({_MINUTE})?(?:({_NUMBER}){_SECOND})?)?")
_PERIODS = [word for word in PERIODS if has_unspaced(word)]
_period_before = lazy_pattern(rf"({alternatives(word for word in _PERIODS if word[1:])})[^\W\d]{{0,4}} ?$")
_period_after = lazy_pattern(rf" ?/ ?({alternatives(_PERIODS)})")


def openings(text: str, floor: int, limit: int) -> list[tuple[int, str]]:
    """Each character that a number in Chinese characters can begin with, after its position."""
    runs = _opening().finditer(text, floor, limit)
    return [(run.start(), run[0]) for run in runs if not _is_in_word(text, run.start())]


def read_value(text: str, start: int, floor: int, locale: Locale) -> Value | None:
    """The value that begins at `start`. For digits, None unless the characters after them belong to it."""
    is_plain = text[start] <= "9" and not _after_digits().match(text, start)
    if text[start - 1 : start] in (":", "/") and text[start - 2 : start - 1].isdigit():
        return None
    if is_plain and not _minus_before(text, start):
        return None
    return (
        _read_date(text, start, locale) or _read_time(text, start, locale) or _read_amount(text, start, floor, locale)
    )


def _is_in_word(text: str, at: int) -> bool:
    """Whether the numeral is part of an everyday word or a name: `十分` (very), `四川`. `十分钟` is ten minutes."""
    for word in words_of("characters.look_alikes"):
        if text.find(word, max(0, at - len(word) + 1), at + len(word)) >= 0:
            is_longer = text[at + 1 : at + 2] in HAN_NUMERALS and not text.startswith(word, at)
            return not (is_longer or at + len(word) < _unit_at(text, at + 1, "chinese")[1])
    return False


def _ending(text: str, position: int, words: frozenset[str] | dict[str, int]) -> str:
    """The word of these that ends at `position`, if any."""
    return max((word for word in words if has_unspaced(word) and text.endswith(word, 0, position)), key=len, default="")


def _beginning(text: str, position: int, words: frozenset[str] | dict[str, int]) -> str:
    return max((word for word in words if has_unspaced(word) and text.startswith(word, position)), key=len, default="")


def _minus_before(text: str, position: int, floor: int = 0) -> str:
    """A word for minus, or a dash that follows a word and not another value."""
    if position - 1 > floor and text[position - 1] == "-" and has_unspaced(text[position - 2]):
        return "-"
    return _ending(text, position, words_of("digits.minus"))


def _whole(written: str | None, locale: Locale) -> int:
    numeral = read_han_numeral(written, 0, len(written), locale) if written else None
    return int(numeral.number) if numeral else 0


def _read_date(text: str, start: int, locale: Locale) -> Value | None:
    match = _date().match(text, start)
    assert match is not None
    year, month, day = (_whole(part, locale) for part in match.groups())
    era = _ending(text, start, _ERAS) if year else ""
    year += _ERAS.get(era, 0)
    start -= len(era)
    if year and not (1000 <= year < 2200 and (era or len(match[1]) == 4)):
        if not (month and len(match[1]) == 2 and match[1].isdigit()):
            return None
        year += 2000 if year < 69 else 1900
    written = Value("number", start, match.end(1), text[start : match.end(1)], Decimal(year))
    if not month or not is_day((year, month, day)):
        return written if year else None
    parts = (written,) if year else ()
    return Value("date", start, match.end(), text[start : match.end()], (year, month, day), parts=parts)


def _read_time(text: str, start: int, locale: Locale) -> Value | None:
    match = _time().match(text, start)
    if match is None or _unit_at(text, match.end(1), "japanese")[0]:
        return None
    hour, minute = _whole(match[1], locale), _whole(match[2], locale)
    clock = Clock(hour, match.end(), minute, _whole(match[4], locale) if match[4] else -1)
    after = numbers_of("date_words.after_hours")
    hour_end = match.start(2) if match[2] else match.end()
    if word := _beginning(text, hour_end, after):
        clock.minute, clock.end = after[word], hour_end + len(word)
    clock.earliest = day_part_before(text, start)
    # "三点" is also three points, and "三点五" is 3.5.
    is_plain = text[hour_end - 1] not in words_of("numbers.points") and match[1].isdigit()
    if hour > 24 or minute > 59 or not (clock.earliest is not None or word or match[3] or is_plain):
        return None
    clock.offsets, clock.end = read_zone(text, start, clock.end)
    return clock.value(text, start)


def _read_amount(text: str, start: int, floor: int, locale: Locale) -> Value | None:
    language = language_at(text, start, locale)
    numeral = _numeral(text, start, language, locale)
    if numeral is None:
        return None
    number, unit, end = _with_unit(text, numeral, language, locale)
    if text[start] <= "9":
        # The usual reader knows the sign and the currency before digits.
        digits = read_number(text, start, floor, locale)
        begin, unit, is_negative = digits.start, unit or digits.unit, digits.text[0] in "-−–"
        has_rate = _period_before().search(text, max(floor, begin - 8), begin) or _period_after().match(text, end)
        adds_rate = has_rate and digits.kind == "money" and end == digits.end
        if digits.kind == "id" or (end <= digits.end and not (adds_rate or _minus_before(text, begin))):
            return None
    else:
        currency, begin, is_negative = currency_before(text, start, floor)
        unit = unit or currency
    minus = "" if is_negative else _minus_before(text, begin, floor)
    begin -= len(minus)
    value = Value(kind_of(unit), begin, end, text[begin:end], -number if minus or is_negative else number, unit)
    if value.kind == "money" and (period := _period_before().search(text, max(floor, begin - 8), begin)):
        value = replace(value, per=(PERIODS[period[1]],))
    elif value.kind == "money" and (period := _period_after().match(text, end)):
        value = replace(value, per=(PERIODS[period[1]],), end=period.end(), text=text[begin : period.end()])
    if text[end - 1] in words_of("characters.discounts"):
        # "八折" is 80% of the price, and so 20% off.
        value = replace(value, also=(replace(value, content=100 - number),))
    is_spelled = text[start] > "9"
    # A lone character is as often part of a word, and "一天" is "a day".
    is_weak = end - start == 1 or (numeral.end - start == 1 and number in (1, 100, 1000, 10_000) and unit != "%")
    implied = is_spelled and (is_weak or numeral.is_digit_string)
    return replace(value, scale=numeral.scale, step=numeral.step, spelled=is_spelled, implied=implied)


def _numeral(text: str, start: int, language: str, locale: Locale) -> Numeral | None:
    """It stops short of a unit that begins with a numeral: `5千克`."""
    if text[start] in words_of("characters.halves"):
        is_measure = _unit_at(text, start + 1, language)[0] or text[start + 1 : start + 2] in _TENTHS
        return Numeral(Decimal("0.5"), start + 1) if is_measure else None
    numeral = read_han_numeral(text, start, len(text), locale)
    if numeral and numeral.end - 1 > start and _unit_at(text, numeral.end - 1, language)[1] > numeral.end:
        return read_han_numeral(text, start, numeral.end - 1, locale)
    return numeral


def _with_unit(text: str, numeral: Numeral, language: str, locale: Locale) -> tuple[Decimal, str, int]:
    """The number, unit and end of a numeral with what follows it."""
    number, end = numeral.number, numeral.end
    if _beginning(text, end, words_of("characters.not_units")):
        return number, "", end
    link = _beginning(text, end, words_of("characters.parts_of"))
    if link and number and (share := read_han_numeral(text, end + len(link), len(text), locale)):
        return (share.number, "%", share.end) if number == 100 else (share.number / number, "", share.end)
    if dozen := _beginning(text, end, words_of("numbers.dozens")):
        return number * 12, "", end + len(dozen)
    halves = words_of("characters.halves")
    if text[end : end + 1] in _TENTHS and number < 100:
        is_half = text[end + 1 : end + 2] in halves
        return (number * 10 if number <= 10 else number) + 5 * is_half, "%", end + 1 + is_half
    half = _beginning(text, end, halves)
    unit, stop = _unit_at(text, end + len(half), language)
    if not unit:
        return number, "", end
    if not half and kind_of(unit) == "quantity" and text[stop : stop + 1] in halves:
        half, stop = text[stop], stop + 1
    return number + Decimal("0.5") if half else number, unit, stop


def _unit_at(text: str, position: int, language: str) -> tuple[str, int]:
    """The longest unit that begins here, and where it ends; else no unit."""
    match = _unit(language == "japanese")[0].match(text, position, position + _LONGEST_UNIT)
    return (_unit(language == "japanese")[1][match[1].lower()], match.end()) if match else ("", position)


@cache
def _unit(is_japanese: bool) -> tuple[re.Pattern[str], dict[str, str]]:
    """Japanese has Chinese units too, but `分` is a minute only in Japanese."""
    tables = (
        table_of(f"units.{field}", name) for name in ("japanese", "chinese") for field in ("currencies", "measures")
    )
    units = {word: unit for table in tables for word, unit in table.items()} | {"%": "%"}
    own = () if is_japanese else words_of("date_words.minute_signs")
    return re.compile(f" {{0,3}}({alternatives(units.keys() - own)})"), units
