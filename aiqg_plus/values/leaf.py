"""One JSON leaf as a value: a field that is a number, an amount, a date or a text."""

from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from aiqg_plus.base.findings import spell
from aiqg_plus.text.languages import words_of
from aiqg_plus.text.markup import blank_markup
from aiqg_plus.text.normalize import fold, lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.spellings import one_spelling
from aiqg_plus.values.comparators import in_words
from aiqg_plus.values.compare import equal
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.neighbours import UNTIL
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.value import NUMERIC, Value, between_values

_LONGEST = 200
_AROUND_DATES = words_of("calendar.weekdays") | words_of("calendar.short_weekdays") | words_of("date_words.around")
_long_code = lazy_pattern(r"(?=(?:[0-9][ \xa0]?){10})[0-9]{3,}+(?:[ \xa0][0-9]{2,}+)*")
_word = lazy_pattern(r"[^\W_]+")


def leaf_values(leaf: Any, locale: Locale) -> list[Value]:
    """The value that the whole leaf is, or its date and time. Empty for any other text."""
    if type(leaf) in (int, float, Decimal):
        number = Decimal(leaf) if type(leaf) is not float else Decimal(repr(leaf))
        written = str(number)
        return [Value("number", 0, len(written), written, number)] if number.is_finite() else []
    if not isinstance(leaf, str) or len(leaf) > _LONGEST:
        return []
    values = [value for value in read_values(leaf, locale) if not value.implied]
    leaf = blank_markup(leaf)
    if not values or len(values) > 2:
        return []
    between = leaf[values[0].end : values[-1].start] if len(values) == 2 else ""
    rest = f"{leaf[: values[0].start]} {between} {leaf[values[-1].end :]}"
    if {value.kind for value in values} <= {"date", "time"} and len({value.kind for value in values}) == len(values):
        return values if all(word_key(word) in _AROUND_DATES for word in _word().findall(rest)) else []
    return values if len(values) == 1 and not rest.strip(" \t\r\n\xa0.,;:+*#\"'“”<>-/") else []


def parse_value(leaf: Any, locale: Locale) -> Value | None:
    """The one value that the whole leaf is. JSON numbers are read as they are, whatever the locale."""
    values = leaf_values(leaf, locale)
    return values[0] if len(values) == 1 else None


def with_worded_comparator(text: str, locale: Locale) -> Value | None:
    """The number that a text such as `over 90` or `18 or older` is, with its comparator."""
    values = read_values(text, locale) if len(text) <= _LONGEST else []
    if len(values) != 1 or values[0].kind not in NUMERIC:
        return None
    comparator, start, end = in_words(text, values[0])
    is_whole = not phrase_key(text[:start] + text[end:])
    return replace(values[0], comparator=comparator) if comparator and is_whole else None


def compact_code(text: str) -> str:
    """The digits of an account or card number, which may be printed in groups; else nothing."""
    return "".join(text.split()) if _long_code().fullmatch(text.strip()) else ""


def amount_of(leaf: Any, locale: Locale) -> Decimal | None:
    """The leaf as an amount to reckon with. In brackets it is negative, as in accounts."""
    value = parse_value(leaf, locale)
    if value is None or value.kind not in NUMERIC:
        return None
    amount: Decimal = value.content
    return -amount if "(" in value.text and value.kind != "quantity" else amount


def is_padded(value: Value) -> bool:
    """Whether the number is a code such as `00420`, whose zeros count."""
    return len(value.text) > 2 and value.text[0] == "0" and value.text.isdigit()


def same_value(first: Any, second: Any, locale: Locale, tolerance: Decimal | float = 0) -> bool:
    """Whether two JSON leaves are the same typed value, or else the same words with the same values among them."""
    if first is None or second is None:
        return first is second
    if isinstance(first, bool) or isinstance(second, bool):
        return fold(spell(first)) == fold(spell(second))
    if first == second:
        return True
    margin = Decimal(str(tolerance))
    if isinstance(first, str) and isinstance(second, str) and compact_code(first) == compact_code(second) != "":
        return True
    ones, others = _whole_values(first, locale), _whole_values(second, locale)
    if ones and others:
        if isinstance(first, str) and isinstance(second, str) and (is_padded(ones[0]) or is_padded(others[0])):
            return ones[0].text == others[0].text or (
                "phone" in (ones[0].kind, others[0].kind) and equal(ones[0], others[0])
            )
        return _all_equal(ones, others, margin)
    if not (isinstance(first, str) and isinstance(second, str)):
        return False
    return same_text(first, second, locale, margin) or same_text(
        one_spelling(first), one_spelling(second), locale, margin
    )


def _whole_values(leaf: Any, locale: Locale) -> list[Value]:
    bounded = with_worded_comparator(leaf, locale) if isinstance(leaf, str) else None
    return [bounded] if bounded else leaf_values(leaf, locale)


def same_text(first: str, second: str, locale: Locale, tolerance: Decimal = Decimal(0)) -> bool:
    """Whether two texts are the same words and values in the same order: `2 boxes at $5` and `two boxes at USD 5`."""
    ones, others = ([value for value in read_values(text, locale) if not value.implied] for text in (first, second))
    if _words_between(first, ones) == _words_between(second, others) and _all_equal(ones, others, tolerance):
        return bool(ones) or _text_key(first) == _text_key(second)
    return _text_key(first) == _text_key(second) and not amounts_differ(ones, others)


def amounts_differ(ones: list[Value], others: list[Value]) -> bool:
    """Whether two texts of the same words differ in a sign, a currency, a decimal point or a time zone."""
    zones = [[value.utc for value in values if value.utc] for values in (ones, others)]
    if len(zones[0]) == len(zones[1]) and any(map(frozenset.isdisjoint, *zones)):
        return True
    ones, others = ([value for value in values if value.kind in NUMERIC] for values in (ones, others))
    if len(ones) == len(others):
        return any(not equal(one, other) and _has_marks(one, other) for one, other in zip(ones, others, strict=True))
    return _decimals(ones) != _decimals(others)


def _has_marks(one: Value, other: Value) -> bool:
    """Inside a text, a dash before a bare whole number is as often punctuation, as in `Block B -12`."""
    is_inside = one.start > 0 and other.start > 0
    is_bare = not (one.unit or other.unit) and "." not in one.text + other.text
    return not (is_inside and is_bare and one.content == -other.content)


def _decimals(values: list[Value]) -> list[Decimal]:
    return [value.content for value in values if "." in value.text]


def _text_key(text: str) -> tuple[str, str]:
    """The words, and the signs that tell `A+` from `A-` and `C++` from `C`."""
    words = phrase_key(text)
    bare = text.strip()
    ending = bare[len(bare.rstrip("+#-" if len(words) <= 2 or bare[-2:-1].isupper() else "+#")) :]
    return (words, ending) if words else ("", fold(text))


def _words_between(text: str, values: list[Value]) -> list[str]:
    return ["" if words.strip() in UNTIL else phrase_key(words) for words in between_values(text, values)]


def _all_equal(ones: list[Value], others: list[Value], tolerance: Decimal) -> bool:
    return len(ones) == len(others) and all(equal(*pair, tolerance) for pair in zip(ones, others, strict=True))
