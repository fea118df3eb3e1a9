"""Times of day: `14:30`, `2:30 PM`, `2pm`, `14h30`, `14.30 Uhr`, `noon`."""

import re

from msgspec.structs import replace

from aiqg_plus.text.languages import any_of, pattern_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import numbers_of
from aiqg_plus.values.value import Value

NAMED_HOURS = numbers_of("date_words.named_hours")
_HOUR_WORDS = words_of("date_words.clock") | words_of("date_words.full_hour")
CLOCK_WORDS = frozenset(("am", "pm", "a", "p", "h", *(word.partition("'")[0] for word in _HOUR_WORDS)))
_CLOCK_STARTS = "".join(word[0] + word[0].upper() for word in CLOCK_WORDS)

_CLOCK = any_of("date_words.clock")
_HALF = r"(?:[ \xa0]?(?P<half>[ap])(?:\. ?m\b\.?|m\b))"
_ZONE = r"(?:\.[0-9]{1,9})?(?:Z\b|(?(iso)[+-]|\+)[01][0-9]:?[034][05](?![0-9:]))?"
_with_colon = lazy_pattern(
    rf"(?P<iso>(?<=T))?(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-5][0-9]|0)(?::(?P<second>[0-5][0-9]){_ZONE}|Z\b)?"
    rf"(?![0-9])(?:{_HALF}| ?(?P<full>{_CLOCK}|h)\b)?",
    re.IGNORECASE,
)
_with_word = lazy_pattern(
    rf"(?P<hour>[0-9]{{1,2}})(?: ?h ?(?P<past>[0-5][0-9])\b(?! ?min)"
    rf"|(?:\.(?P<minute>[0-5][0-9]))?(?:{_HALF}| ?(?P<full>{_CLOCK})\b| {any_of('date_words.full_hour')}))",
    re.IGNORECASE,
)
_until = lazy_pattern(rf"(?: ?[-–] ?| {any_of('date_words.until')} )([0-9]{{1,2}})")
_after_other_am = lazy_pattern(" " + pattern_of("date_words.after_other_am"))


def read_time(text: str, start: int, end: int) -> Value | None:
    """The time that begins with the digits at `start:end`."""
    if end - start > 2:
        return None
    if text[end : end + 1] == ":":
        match = _with_colon().match(text, start)
    else:
        following = text[end : end + 6]
        match = _with_word().match(text, start) if following.lstrip(".0123456789 \xa0")[:1] in _CLOCK_STARTS else None
    if match is None:
        return None
    found = match.groupdict()
    hour, half = int(found["hour"]), (found["half"] or "").lower()
    is_other_am = match[0].endswith(" am") and _after_other_am().match(text, match.end(), match.end() + 12)
    if hour > 24 or (half and hour > 12 and not found["minute"]) or is_other_am:
        return None
    unit = ""
    if half and hour <= 12:
        hour, unit = hour % 12 + 12 * (half == "p"), "pm" if half == "p" else ""
    elif 0 < hour <= 12 and not (found["hour"][0] == "0" or found["full"] or found.get("past")):
        unit = "open"
    clock = (hour % 24, int(found["minute"] or found.get("past") or 0), int(found.get("second") or -1))
    return Value("time", start, match.end(), match[0], clock, unit)


def named_time(text: str, start: int, end: int, key: str) -> Value:
    return Value("time", start, end, text[start:end], (NAMED_HOURS[key], 0, -1), spelled=True, implied=True)


def hour_in_words(text: str, number: Value) -> Value | None:
    """The time that an hour in words begins: `three o'clock`, `five pm`."""
    if number.kind != "number" or number.implied or number.content not in range(1, 25):
        return None
    digits = str(int(number.content))
    time = read_time(digits + text[number.end : number.end + 20], 0, len(digits))
    if time is None:
        return None
    end = number.end + time.end - len(digits)
    return replace(time, start=number.start, end=end, text=text[number.start : end], spelled=True)


def possible_times(text: str, number: Value) -> tuple[Value, ...]:
    """The time that a number may also be: the `2` of `2-4 PM`, or `14 h`."""
    hour = number.content
    if hour not in range(25) or not number.text[0].isdigit():
        return ()
    unit = "open" if 0 < hour <= 12 else ""
    if not (number.unit == "hour" and number.text.endswith(tuple(words_of("date_words.hours")))):
        until = None if number.unit else _until().match(text, number.end)
        if until is None or read_time(text, *until.span(1)) is None:
            return ()
    return (Value("time", number.start, number.end, number.text, (int(hour) % 24, 0, -1), unit),)
