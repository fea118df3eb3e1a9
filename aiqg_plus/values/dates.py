"""Dates: in digits, and with the month's name."""

import re
from decimal import Decimal

from msgspec.structs import replace

from aiqg_plus.text.languages import any_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import GAP, LETTER, clashes_in, language_at, numbers_of, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.spelled import ARTICLES, read_spelled
from aiqg_plus.values.times import with_utc_day
from aiqg_plus.values.units import unit_of
from aiqg_plus.values.value import Day, Value, number_at

MONTHS = numbers_of("calendar.months") | numbers_of("calendar.short_months")
# In lower case these need a day and a year, or "of", to be a month.
_ALSO_WORDS = words_of("calendar.also_words")
_ENGLISH_MONTHS = table_of("calendar.months", "english") | table_of("calendar.short_months", "english")
_VERBS = words_of("calendar.also_words", "english") - set(table_of("calendar.short_months", "english"))
# These are names or everyday words elsewhere, and need their language around them, or a day and a year.
_ONLY_IN = clashes_in("calendar.months", "calendar.short_months")
_LONGEST_LINK = 40
_DAYS_IN = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

_END = r"(?![0-9]|[.,:][0-9]{1,2}(?![0-9:]))"
_TH = rf"(?:\.?[º°]|(?i:{any_of('date_words.day_endings')})(?![a-z]))?"
_OF, _THE, _IN = (any_of(f"date_words.before_{part}") for part in ("months", "days", "years"))
DAY_ENDINGS = tuple(words_of("date_words.day_endings", "english"))
_in_digits = lazy_pattern(
    r"([0-9]{1,4})( ?[-/.\\] ?| )([0-9]{1,2})\2([0-9]{4}|[0-9]{1,2})(?:(?![0-9])|(?<=[0-9]{4})(?=[0-9]{2}:))"
)
_month_and_year = lazy_pattern(
    r"(?:(?P<year>(?:19|20)[0-9]{2})[-/](?P<month>[01][0-9])|([01]?[0-9])/((?:19|20)[0-9]{2}))(?![0-9]|[-/.][0-9])"
)
_day_and_month = lazy_pattern(r"([0-3]?[0-9])(?:/([0-3]?[0-9])(?![0-9]|[/.,][0-9])|\.([01]?[0-9])\.(?![0-9]))")
_to_month = lazy_pattern(
    rf"([0-9]{{1,4}}(?:[-/][0-9]{{1,2}}(?=[-/]))?)?{_TH}(?:[-/]|\.?{GAP}?(?P<of>(?i:{_OF}){GAP})?)([{LETTER}]+)"
)
_day_after = lazy_pattern(
    # The number of the next item of a list is no day.
    rf"(?![.:]?[ \t\r]*\n[ \t]*[0-9]{{1,2}}[.)] \**[A-Z])(?:[-/]|(?:\.(?![ \t\r]*\n))?{GAP}?(?:{_THE} )?)"
    rf"([0-9]{{1,2}}){_TH}"
    # Text that was taken from a table's header may have lost the line break: "December 312014".
    r"(?:(?![0-9]|[.:][0-9]|,[0-9]{3}(?![0-9])| ?%)|(?<=[0-9]{2})(?=(?:19|20)[0-9]{2}\b))"
)
_year_after = lazy_pattern(rf"([-/]|[.,]{{0,2}}{GAP}?(?:(?i:{_IN}) )?'?)([0-9]{{4}}|[0-9]{{2}}){_END}")
_range_end = lazy_pattern(rf"{_TH}\.?(?: ?[-–] ?| {any_of('date_words.until')} )([0-9]{{1,2}}){_TH}(?![0-9:])")
_year_with_word = lazy_pattern(
    rf"(?:(?<![\w./:#-])|(?<= [0-9]{{4}}-))(?:1[89]|20)[0-9]{{2}} ?{any_of('date_words.after_years')}(?![{LETTER}])"
)
_word_after = lazy_pattern(rf"[ -]?([{LETTER}%]+)")


def read_date(text: str, start: int, digits: str, locale: Locale) -> Value | None:
    """The date that begins with `digits` at `start`."""
    end = start + len(digits)
    if len(digits) > 4 or len(digits) == 3 or end == len(text):
        return None
    following = text[end : end + 4].lstrip(" -/.\\")[:1]
    date = _date_in_digits(text, start, locale) if following.isdigit() else None
    if date is None and not (text[end] in ".,:" and text[end + 1 : end + 2].isdigit()):
        date = _day_first(text, start, start, locale)
    if date is None and not following.isascii() and _year_with_word().match(text, start):
        # In "2025 года" the word for a year is no unit.
        return number_at(text, start, end)
    return with_utc_day(text, date) if date else None


def read_date_in_words(text: str, start: int, end: int, locale: Locale) -> Value | None:
    """The date that begins with the month's name at `start:end`."""
    # Most often it is a word such as `may`, with no day or year near it.
    if text[start].islower() and not any(map(str.isdigit, text[end : end + _LONGEST_LINK])):
        return None
    date = None if _is_foreign(text, start, end, locale) else _month_first(text, start, end, locale)
    return with_utc_day(text, date) if date else None


def _is_foreign(text: str, start: int, end: int, locale: Locale) -> bool:
    """Whether the word is a month only in another language than the text's: `Gen 3`, `San Marco 12`."""
    languages = _ONLY_IN.get(word_key(text[start:end]))
    return languages is not None and text[start:end].isascii() and language_at(text, start, locale) not in languages


def _month_first(text: str, start: int, end: int, locale: Locale) -> Value | None:
    word = text[start:end]
    month = MONTHS[word_key(word)]
    day_match = _day_after().match(text, end)
    day = int(day_match[1]) if day_match and is_day((0, month, int(day_match[1]))) else 0
    if day and day_match:
        end = day_match.end()
        if (until := _range_end().match(text, end)) and day < int(until[1]) <= 31 and text[start + len(word)] != "-":
            return _range_of_days(text, start, month, day, until)
    elif text[end : end + 1] == " " and word.istitle():
        spelled = read_spelled(text, end + 1, locale)
        if spelled and text.endswith(DAY_ENDINGS, 0, spelled.end) and 1 <= spelled.number <= 31:
            day, end = int(spelled.number), spelled.end
    year = _year(text, end, short=bool(day))
    if (
        year
        and not day
        and year[1] in "-/"
        and (late := _day_after().match(text, year.end()))
        and year[1] == late[0][0]
    ):
        return _date(text, start, late.end(), (int(year[2]), month, int(late[1])), year.span(2))
    if not (day or year) or (word in _ALSO_WORDS and not year):
        return None
    return _with_year(text, start, end, month, day, year)


def read_decade(text: str, start: int) -> Value | None:
    """`1970s`: the number 1970, which any year of that decade bears out."""
    match = re.match(r"(?:1[0-9]|20)[0-9]0'?s\b", text[start : start + 7])
    if match is None:
        return None
    decade = Value("number", start, start + match.end(), match[0], Decimal(match[0][:4]))
    any_year = replace(decade, content=decade.content + Decimal("4.5"), step=Decimal(9))
    return replace(decade, also=(any_year,))


def spelled_day(text: str, number: Value, locale: Locale) -> Value | None:
    """The date that a day in words begins: `third of May`, `quince de marzo`."""
    if number.kind != "number" or number.content not in range(1, 32):
        return None
    date = _day_first(text, number.start, number.end, locale, int(number.content))
    if date is None or word_key(number.text) in ARTICLES:
        return None
    date = replace(date, spelled=True)
    has_link = not words_of("date_words.before_months").isdisjoint(date.text.split())
    # "Two May reports" has no date, and "deux mai" is one.
    is_english = any(word_key(word).strip(".,") in _ENGLISH_MONTHS for word in date.text.split())
    return date if has_link or not is_english or language_at(text, number.start, locale) != "english" else None


def possible_dates(text: str, number: Value, locale: Locale) -> tuple[Value, ...]:
    """The dates that a number may also be: `20250314`, `3/14`, `14.3.`."""
    digits = number.text
    days: list[Day] = []
    if len(digits) == 8 and digits.isdigit():
        if digits[:2] in ("19", "20"):
            days.append((int(digits[:4]), int(digits[4:6]), int(digits[6:])))
        if digits[4:6] in ("19", "20") and locale.date_order:
            days += _by_locale(int(digits[4:]), int(digits[:2]), int(digits[2:4]), locale)
    elif text[number.start + 1 : number.start + 3].strip("0123456789") and (
        match := _day_and_month().match(text, number.start)
    ):
        first = int(match[1])
        days = _by_locale(0, first, int(match[2]), locale) if match[2] else [(0, int(match[3]), first)]
    return tuple(Value("date", number.start, number.end, digits, day) for day in days if is_day(day) and day[2])


def _by_locale(year: int, first: int, second: int, locale: Locale) -> list[Day]:
    days = [day for day in ((year, second, first), (year, first, second)) if is_day(day)]
    return [days[locale.date_order != "dmy"]] if len(days) == 2 and locale.date_order else days


def is_day(day: Day) -> bool:
    return 1 <= day[1] <= 12 and 0 <= day[2] <= _DAYS_IN[day[1] - 1]


def _date(text: str, start: int, end: int, day: Day, year_span: tuple[int, int] = (-1, -1)) -> Value | None:
    if not is_day(day):
        return None
    parts: tuple[Value, ...] = ()
    if year_span[0] >= 0:
        written = number_at(text, *year_span)
        day = (_full_year(day[0]) if len(written.text) == 2 else day[0], day[1], day[2])
        parts = (replace(written, content=Decimal(day[0])),)
    return Value("date", start, end, text[start:end], day, parts=parts)


def _full_year(year: int) -> int:
    """A year of two digits in its century. From 30 to 68 it could be a birth or an expiry, and stays open."""
    return year + 2000 if year < 30 else year + 1900 if year > 68 else year


def _date_in_digits(text: str, start: int, locale: Locale) -> Value | None:
    match = _in_digits().match(text, start)
    if match is None:
        return _date_without_day(text, start)
    first, separator, second, third = match.groups()
    end = match.end()
    if separator in "./" and re.match(r"[0-9]", text[end + 1 : end + 2]) and text[end] == separator:
        return None
    if separator == " " and not (len(third) == 4 and third[:2] in ("19", "20") and locale.date_order == "dmy"):
        return None
    if len(first) == 4:
        if len(third) > 2 or not (int(third) and first[0] in "12") or separator == " ":
            return None
        return _date(text, start, end, (int(first), int(second), int(third)), match.span(1))
    if len(third) == 1 or not (int(first) and int(second)) or (len(third) == 4 and third[0] not in "12"):
        return None
    if len(third) == 2 and (separator.strip() != separator or (separator == "." and len(first + second) == 2)):
        return None
    date = _ordered(text, match, locale)
    if date and separator == " ":
        return replace(date, parts=tuple(number_at(text, *match.span(group)) for group in (1, 3, 4)))
    return date


def _ordered(text: str, match: re.Match[str], locale: Locale) -> Value | None:
    """The reading of `03/04/25` that is a day; of several, the locale's."""
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    day_first = _date(text, *match.span(), (third, second, first), match.span(4))
    month_first = _date(text, *match.span(), (third, first, second), match.span(4))
    year_first = None
    if len(match[1]) == len(match[4]) == 2 and third:
        year_first = _date(text, *match.span(), (first, second, third), match.span(1))
    if locale.date_order == "ymd" and year_first:
        return year_first
    if not (day_first and month_first) or first == second:
        return day_first or month_first or year_first
    if locale.date_order == "mdy" or locale.language in ("ja", "ko", "zh"):
        return month_first
    return day_first if locale.date_order else replace(day_first, swapped=month_first.content)


def _date_without_day(text: str, start: int) -> Value | None:
    match = _month_and_year().match(text, start)
    if match is None:
        return None
    year, month = (1, 2) if match["year"] else (4, 3)
    date = _date(text, *match.span(), (int(match[year]), int(match[month]), 0), match.span(year))
    if date and match["year"] and int(match[month]) == int(match[year]) % 100 + 1:
        # 2010-11 is as likely a season.
        later = replace(number_at(text, *match.span(month)), content=date.parts[0].content + 1)
        return replace(date, parts=(*date.parts, later))
    return date


def _day_first(text: str, start: int, position: int, locale: Locale, day: int = 0) -> Value | None:
    """A date with the month's name after a day, or after a year: `14 March 2025`, `2025/Mar/14`."""
    match = _to_month().match(text, position)
    month = MONTHS.get(word_key(match[3])) if match else None
    if match is None or month is None:
        return None if day else _day_of_range(text, start, locale)
    digits = match[1] or ""
    if len(digits) > 2:
        late = _day_after().match(text, match.end()) if len(digits) == 4 else None
        if not digits[:4].isdigit() or not (late or digits[5:]):
            return None
        day, end = (int(late[1]), late.end()) if late else (int(digits[5:]), match.end())
        return _date(text, start, end, (int(digits[:4]), month, day), (start, start + 4)) if day else None
    year = _year(text, match.end(), short=True)
    if (day and digits) or not (day or int(digits or 0)):
        return None
    # "4. May cause drowsiness" is an item of a list.
    is_word = match[3] in _ALSO_WORDS or (match[3].istitle() and match[3].lower() in _VERBS and "." in match[0])
    if is_word and not (year or match["of"]):
        return None
    if not (year and (len(year[2]) == 4 or year[1] in "-/")) and _is_foreign(text, *match.span(3), locale):
        return None
    # In "room 5 March 14, 2025" the month belongs to the day after it.
    late = _day_after().match(text, match.end())
    if late and late[0][0] == " " and (_year(text, late.end(), short=False) or late[0][-1].isalpha()):
        return None
    return _with_year(text, start, match.end(), month, day or int(digits), year)


def _day_of_range(text: str, start: int, locale: Locale) -> Value | None:
    """The `3` of `3-5 March 2025`."""
    end = start + 1 + text[start + 1 : start + 2].isdecimal()
    until = _range_end().match(text, end)
    if until is None or not 0 < int(text[start:end]) < int(until[1]):
        return None
    named = _to_month().match(text, until.start(1))
    last = _day_first(text, until.start(1), until.start(1), locale) if named and word_key(named[3]) in MONTHS else None
    if last is None:
        return None
    day = (*last.content[:2], int(text[start:end]))
    return Value("date", start, end, text[start:end], day, also=(number_at(text, start, end),))


def _range_of_days(text: str, start: int, month: int, day: int, until: re.Match[str]) -> Value | None:
    """`March 3-5, 2025`: the first day, with the last as a part."""
    word = _word_after().match(text, until.end())
    if word and (word_key(word[1]) in MONTHS or word[1].lower() in ("am", "pm") or unit_of([word[1]])[1]):
        return _date(text, start, until.start(), (0, month, day))
    date = _with_year(text, start, until.end(), month, day, _year(text, until.end(), short=False))
    if date is None:
        return None
    last = Value("date", *until.span(1), until[1], (date.content[0], month, int(until[1])))
    return replace(date, parts=(*date.parts, last))


def _year(text: str, position: int, short: bool) -> re.Match[str] | None:
    """The year that follows a day or a month. Two digits are one only where they count nothing."""
    match = _year_after().match(text, position)
    if match is None:
        return None
    word = _word_after().match(text, match.end())
    if len(match[2]) == 4:
        is_amount = word is not None and len(word[1]) > 1 and unit_of([word[1]])[1] and "," in match[1]
        return match if "1000" <= match[2] < "2200" and not is_amount else None
    if match[1].endswith("'") or (short and match[1] in ("-", "/", "")):
        return match
    if not short or "\n" in match[1] or match[1].startswith(". ") or text[match.end() : match.end() + 1] == "%":
        return None
    counts = word is not None and (not word[1][0].isupper() or word[1] in ("AM", "PM") or "," in match[1])
    return None if counts or re.match(r"[-,/][0-9]", text[match.end() : match.end() + 2]) else match


def _with_year(text: str, start: int, end: int, month: int, day: int, year: re.Match[str] | None) -> Value | None:
    if year is None:
        return _date(text, start, end, (0, month, day))
    return _date(text, start, year.end(), (int(year[2]), month, day), year.span(2))
