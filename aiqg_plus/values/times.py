"""Times of day: `14:30`, `2pm`, `14h30`, `14.30 Uhr`, `half past five`, `noon`, each with its zone."""

import re
from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.languages import any_of, pattern_of, speakers_of, table_of, words_of
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.values.lexicon import LETTER, clashes_in, numbers_of, phrase_after, word_key, words_before
from aiqg_plus.values.units import may_begin_unit
from aiqg_plus.values.value import Value
from aiqg_plus.values.zones import read_zone

NAMED_HOURS = numbers_of("date_words.named_hours")
DAY_PARTS = numbers_of("date_words.day_parts")
_BEFORE_HOURS = numbers_of("date_words.before_hours")
_AFTER_HOURS = numbers_of("date_words.after_hours")
_PAST = dict.fromkeys(words_of("date_words.past_hours"), True)
_AT = speakers_of("date_words.at_hours")
_HOUR_WORDS = {word: kind for kind in ("hours", "full_hour", "clock") for word in words_of(f"date_words.{kind}")}
_FOLLOWERS = {"am", "pm", "a", "p"} | {words.split()[0] for words in (*_HOUR_WORDS, *_AFTER_HOURS, *DAY_PARTS, *_PAST)}
CLOCK_WORDS = frozenset(_FOLLOWERS - words_of("grammar.stop_words", "english") | {"a", "am"})
"""A number before one of these may be a time."""
_LEADS = frozenset(words.split()[0] for words in _BEFORE_HOURS)
_ONLY_IN = clashes_in("date_words.before_hours")
_DAY = 24 * 60

_minutes = lazy_pattern(
    r":(?P<minute>[0-5][0-9]|0)(?::(?P<second>[0-5][0-9])(?:\.[0-9]{1,9})?)?(?![0-9])"
    r"| ?[hH] ?(?P<past>[0-5][0-9])\b(?! ?min)|\.(?P<dotted>[0-5][0-9])(?![0-9])"
)
_follower = lazy_pattern(rf"[ \xa0]?'?([{LETTER}]+)")
_am_or_pm = lazy_pattern(r"[ \xa0]?([ap])(?:\. ?m\b\.?|m\b)", re.IGNORECASE)
_hour = lazy_pattern(rf" (?:([0-9]{{1,2}})(?![0-9%:]|[.,][0-9])|([{LETTER}]+))")
_until = lazy_pattern(rf"(?: ?[-–—] ?| {any_of('date_words.until')} )([0-9]{{1,2}})")
_after_date = lazy_pattern(rf"(?:T|,? (?:[{LETTER}]{{1,4}} ){{0,2}})([0-9]{{1,2}})")
_after_other_am = lazy_pattern(" " + pattern_of("date_words.after_other_am"))


class Clock(Struct):
    """A time as far as it has been read."""

    hour: int
    end: int
    minute: int = 0
    """Below 0 for `quarter to five`."""
    second: int = -1
    earliest: int | None = None
    """The first of the twelve hours that it must be among: 12 for `pm`."""
    is_full: bool = False
    """It is written for a 24-hour clock."""
    is_sure: bool = False
    """It can be nothing but a time."""
    offsets: tuple[int, ...] = ()
    """The minutes by which its zone may be ahead of UTC."""

    @property
    def is_open(self) -> bool:
        return self.earliest is None and not self.is_full and 0 < self.hour <= 12

    @property
    def minutes(self) -> int:
        """Since midnight."""
        hour = self.hour
        if self.earliest is not None and hour <= 12:
            hour = self.earliest + (hour - self.earliest) % 12
        minutes = (hour * 60 + self.minute) % _DAY
        return minutes + _DAY // 2 if self.is_open and minutes < 60 else minutes

    def value(self, text: str, start: int) -> Value:
        hour, minute = divmod(self.minutes, 60)
        unit = "open" if self.is_open else "pm" if self.earliest and self.hour <= 12 <= hour else ""
        halves = (0, _DAY // 2) if self.is_open else (0,)
        utc = frozenset(divmod((self.minutes + half - offset) % _DAY, 60) for offset in self.offsets for half in halves)
        return Value("time", start, self.end, text[start : self.end], (hour, minute, self.second), unit, utc=utc)


def read_time(text: str, start: int, end: int) -> Value | None:
    """The time that begins with the digits at `start:end`."""
    clock = _in_digits(text, start, end)
    return _with_range(text, clock).value(text, start) if clock else None


def named_time(text: str, start: int, end: int, key: str) -> Value:
    clock = Clock(NAMED_HOURS[key], end, is_full=True)
    clock.offsets, clock.end = read_zone(text, start, end)
    return replace(clock.value(text, start), spelled=True, implied=True)


def hour_in_words(text: str, number: Value) -> Value | None:
    """The time that a number in words begins: `three o'clock`, `five pm`, `half past 5`."""
    clock = _with_minutes_first(text, number.start)
    first = _follower().match(text, number.start)
    if clock is None and first and (not number.implied or _is_introduced(text, number.start)):
        if number.kind == "number" and number.content in range(1, 30):
            clock = _read(text, number.start, number.end, int(number.content))
        elif hour := _hour_named(first[1]):
            # The number has taken in the words after its hour: "cinco y media", "cinq heures".
            clock = _read(text, number.start, first.end(), hour)
    return replace(clock.value(text, number.start), spelled=True) if clock else None


def possible_times(text: str, number: Value) -> tuple[Value, ...]:
    """The time that a number may also be: the `2` of `2-4 PM`, or `14 h`."""
    if number.content not in range(25) or not number.text[0].isdigit():
        return ()
    clock = Clock(int(number.content), number.end)
    is_hour = number.unit == "hour" and number.text.endswith(tuple(words_of("date_words.hours")))
    if not is_hour and (number.unit or _range_end(text, number.end) is None):
        return ()
    return (_with_range(text, clock).value(text, number.start),)


def with_utc_day(text: str, day: Value) -> Value:
    """A date with the day that it is in UTC, if a time with a zone follows it."""
    digits = _after_date().match(text, day.end) if all(day.content) else None
    clock = _in_digits(text, *digits.span(1)) if digits else None
    if clock is None or not clock.offsets or clock.is_open:
        return day
    year, month, number = day.content
    first = date(max(year, 2), month, 1)
    days = (first + timedelta(days=number - 1 + (clock.minutes - offset) // _DAY) for offset in clock.offsets)
    return replace(day, utc=frozenset((each.year, each.month, each.day) for each in days))


def _in_digits(text: str, start: int, end: int) -> Clock | None:
    return _read(text, start, end, int(text[start:end])) if end - start <= 2 else None


def _read(text: str, start: int, end: int, number: int) -> Clock | None:
    """The time that begins with the number at `start:end`."""
    clock = Clock(int(number), end, is_full=text[start] == "0")
    if minutes := _minutes().match(text, end):
        clock.minute = int(minutes["minute"] or minutes["past"] or minutes["dotted"])
        clock.second, clock.end = int(minutes["second"] or -1), minutes.end()
        clock.is_full |= bool(minutes["past"])
        clock.is_sure = not minutes["dotted"]
    elif not (word := _follower().match(text, end)) or word_key(word[1]) not in _FOLLOWERS:
        return None
    elif 0 < number < 30 and (past := phrase_after(text, end, _PAST)):
        return _from_hour(text, start, past[1], int(number), is_sure=False)
    return _finished(text, start, clock) if number <= 24 else None


def _with_minutes_first(text: str, start: int) -> Clock | None:
    """`half past five`, `halb sechs`."""
    first = _follower().match(text, start)
    lead = phrase_after(text, start, _BEFORE_HOURS) if first and word_key(first[1]) in _LEADS else None
    if lead is None:
        return None
    minutes, end = lead
    # "Half zes" is 5:30 only after a Dutch "at".
    languages = _ONLY_IN.get(word_key(text[start:end]))
    if languages and languages.isdisjoint(_AT.get("".join(words_before(text, start)[-1:]), ())):
        return None
    return _from_hour(text, start, end, minutes, is_sure=minutes > 0 and " " in text[start:end])


def _from_hour(text: str, start: int, position: int, minutes: int, is_sure: bool) -> Clock | None:
    """The time whose minutes stand before `position`. "From last quarter to 5" is none."""
    match = _hour().match(text, position)
    if match is None:
        return None
    named = NAMED_HOURS.get(word_key(match[2] or ""))
    hour = int(match[1]) if match[1] else _hour_named(match[2]) if named is None else named
    following = _follower().match(text, match.end())
    counts = following and may_begin_unit(following[1]) and word_key(following[1]) not in _FOLLOWERS
    if counts or not (0 < hour <= 12 or named is not None):
        return None
    is_sure = is_sure or named is not None or _is_introduced(text, start)
    return _finished(text, start, Clock(hour, match.end(), minutes, is_full=named is not None, is_sure=is_sure))


def _hour_named(word: str) -> int:
    hour = table_of("numbers.cardinals").get(word_key(word), "")
    return int(hour) if hour.isdecimal() and word.lower() not in words_of("number_rules.mere_articles") else 0


def _is_introduced(text: str, start: int) -> bool:
    return any(word in _AT for word in words_before(text, start)[-1:])


def _finished(text: str, start: int, clock: Clock) -> Clock | None:
    """The clock with the words and the zone that follow it, if they make it a time."""
    has_minutes = clock.is_sure or clock.minute != 0
    _read_hour_words(text, start, clock)
    half = _am_or_pm().match(text, clock.end)
    if half and not (half[0] == " am" and _after_other_am().match(text, half.end(), half.end() + 12)):
        if clock.hour > 12 and not has_minutes:
            return None
        clock.earliest, clock.end, clock.is_sure = 12 * (half[1] in "pP"), half.end(), True
    elif (part := phrase_after(text, clock.end, DAY_PARTS)) and (clock.is_sure or _is_introduced(text, start)):
        # Without "at", "take 2 in the morning" is a count.
        (clock.earliest, clock.end), clock.is_sure = part, True
    elif clock.is_sure:
        clock.earliest = day_part_before(text, start)
    if not clock.is_sure:
        return None
    clock.offsets, clock.end = read_zone(text, start, clock.end)
    if clock.offsets and not (text[clock.end - 1].isalpha() and text[clock.end - 1] != "Z"):
        clock.is_full = True
    return clock


def _read_hour_words(text: str, start: int, clock: Clock) -> None:
    """Take in `Uhr`, `o'clock` or `y media`. A word for hours is as often a duration, and settles little."""
    has_minutes = text[start : clock.end].rstrip("0123456789")[-1:] in (".", ":")
    if word := phrase_after(text, clock.end, _HOUR_WORDS):
        kind, clock.end = word
        clock.is_full |= kind == "clock" or (kind == "hours" and has_minutes)
        clock.is_sure |= kind != "hours" or (has_minutes and _is_introduced(text, start))
    if not clock.minute and (more := phrase_after(text, clock.end, _AFTER_HOURS)) and _is_introduced(text, start):
        (clock.minute, clock.end), clock.is_sure = more, True


def day_part_before(text: str, start: int) -> int | None:
    """`abends um 8 Uhr`, `下午5:30`."""
    if has_unspaced(before := text[max(0, start - 4) : start].rstrip()):
        return next((DAY_PARTS[before[at:]] for at in range(len(before)) if before[at:] in DAY_PARTS), None)
    words = words_before(text, start)
    if words and words[-1] in _AT:
        words.pop()
    return next((DAY_PARTS[part] for at in range(len(words)) if (part := " ".join(words[at:])) in DAY_PARTS), None)


def _range_end(text: str, position: int) -> Clock | None:
    until = _until().match(text, position)
    return _in_digits(text, *until.span(1)) if until else None


def _with_range(text: str, first: Clock) -> Clock:
    """The start of a range lies in the twelve hours before its end: `2-4 pm`, `11:00 to 2:00 pm`."""
    last = _range_end(text, first.end) if first.is_open else None
    if last is None or last.earliest is None:
        return first
    before = (last.minutes - first.minutes) % (_DAY // 2) or _DAY // 2
    return replace(first, earliest=12 * ((last.minutes - before) % _DAY >= _DAY // 2))
