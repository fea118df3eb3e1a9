"""Quick ways to the values of a plain answer. Each gives what the value reader would, or declines."""

from functools import lru_cache

from msgspec.structs import replace

from aiqg_plus.checks.facts.mentions import AnswerText, says
from aiqg_plus.text.normalize import ASCII_LETTERS, Span, lazy_pattern
from aiqg_plus.text.stems import word_set
from aiqg_plus.values.leaf import parse_value
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.reader import begins_value
from aiqg_plus.values.value import NUMERIC, Value

_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_UNMISTAKABLE = ("money", "percent", "email", "date")
_BEFORE_PLAIN_VALUE = word_set("is was are for at on paid pay owe costs")
_SIGN_WORDS = word_set("minus negative menos moins")
_after_plain_value = lazy_pattern(
    r"[.,;!?](?:\s*$|\s+[^\W\d])|$"
    r"| (?:an? (?:day|week|month|year)|(?:and|or) (?:the|your?|it|we|is|by|[a-z]+s)|each|for|on|with|is|was|by|will)\b"
)
_next_word = lazy_pattern(r" [A-Za-z]+[ .,]")
_MOST_RESTATED = 20


@lru_cache(maxsize=1024)
def usual_spellings(value: Value) -> tuple[str, ...]:
    """The commonest ways to write a value, without its currency or percent sign."""
    found = [value.text.strip("$€£%")]
    if value.kind in NUMERIC and abs(value.content.adjusted()) < 15:
        found += [f"{value.content:,.2f}", f"{value.content:,f}", f"{value.content:f}"]
    elif value.kind == "date" and all(value.content):
        year, month, day = value.content
        name = _MONTHS[month - 1]
        found += [f"{name} {day}, {year}", f"{day} {name} {year}", f"{year}-{month:02}-{day:02}"]
    return tuple(dict.fromkeys(found))


def plainly_stated(passage: AnswerText, wanted: Value, spellings: tuple[str, ...]) -> tuple[Span, Value] | None:
    """A place of the wanted value, in one of these spellings and among words that cannot change its reading.

    That is how most right answers state a value, and it saves reading all the others. The value's own offsets
    are not those of this text.
    """
    text = passage.text
    for spelling in spellings if passage.is_string else ():
        start = text.find(spelling)
        if start <= 0:
            continue
        end = start + len(spelling)
        start -= text[start - 1] in "$€£"
        end += text[end : end + 1] == "%"
        value = _read_as(text[start:end], wanted, passage.locale)
        if value and _is_among_plain_words(text, start, end, value):
            return (start, end), value
    return None


def _is_among_plain_words(text: str, start: int, end: int, value: Value) -> bool:
    if text[start - 1 : start] != " " or not _after_plain_value().match(text, end):
        return False
    word = text[text.rfind(" ", 0, start - 1) + 1 : start - 1]
    is_word = word.isalpha() and word.islower() and word not in _SIGN_WORDS
    return word in _BEFORE_PLAIN_VALUE or (is_word and value.kind in _UNMISTAKABLE)


def restated(text: str, original: str, values: list[Value]) -> list[Value] | None:
    """`stated_or_spelled`, quickly, for a text that has just the values of `original` as they are written there."""
    if not text.isascii() or len(values) > _MOST_RESTATED:
        return None
    found, rest = [], text
    for value in values:
        start = rest.find(value.text)
        end = start + len(value.text)
        if start < 0:
            return None
        before = original[original.rfind(" ", 0, max(0, value.start - 1)) + 1 : value.start]
        after = _next_word().match(original, value.end)
        has_same_lead = before[:-1].isalpha() and text.endswith(" " + before, 0, start)
        has_same_neighbours = has_same_lead and after and text.startswith(after[0], end)
        if not (has_same_neighbours or _is_among_plain_words(text, start, end, value)):
            return None
        found.append(replace(value, start=start, end=end))
        rest = rest[:start] + " " * (end - start) + rest[end:]
    if "@" in rest or any(map(_may_state_value, rest.encode().translate(ASCII_LETTERS).split())):
        return None
    return sorted(found, key=lambda value: value.start)


@lru_cache(maxsize=1 << 14)
def _may_state_value(word: bytes) -> bool:
    """A month is no value without a number, and "a day" states none."""
    if word in (b"a", b"an", b"may"):
        return False
    return not word.isalpha() or begins_value[word.decode()]


@lru_cache(maxsize=1024)
def _read_as(spelling: str, wanted: Value, locale: Locale) -> Value | None:
    """The value that the whole spelling is, if that is the wanted one."""
    value = parse_value(spelling, locale)
    return (
        value
        if value and value.text == spelling and not (value.swapped or wanted.swapped) and says(value, wanted)
        else None
    )
