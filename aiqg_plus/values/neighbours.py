"""What a number takes from the one next to it: `$3-6 million`, `5 to 7 days`, `2 hours 30 minutes`, `2019-20`."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, any_of, speakers_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.conversions import convert, dimension_of
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.units import HUNDREDTHS, needs_unit, units_agree
from aiqg_plus.values.value import NUMERIC, Value, is_year

_AND = words_of("grammar.and_words")
UNTIL = words_of("digits.ranges") - _AND - words_of("grammar.or_words") | {"-", "–", "—", "~"}
"""What stands between the ends of a range, and never between the items of a list."""
_LINKS = UNTIL | words_of("digits.ranges") | words_of("date_words.until") | {",", "/", "x", "×", "±", "+/-"}
_FRACTIONS = table_of("numbers.fractions")
_LONGEST_LINK = 10
_LONGEST_LIST = 8

_between = lazy_pattern(rf"(?i)\b{any_of('digits.between')}\s\Z")
_and_a_half = lazy_pattern(
    rf" {alternatives(speakers_of('grammar.and_words'))} (?:{any_of('numbers.articles')} )?(\w+)\b"
    rf"(?! {any_of('digits.of_words')}\b)"
)


def add_number(text: str, found: list[Value], value: Value) -> None:
    """Add a number to the values of a text, which may change the numbers just before it or make one with them."""
    value = _with_half(text, value) if value.kind == "quantity" else value
    last = found[-1] if found else None
    if last is None or last.kind not in NUMERIC or value.start - last.end > _LONGEST_LINK:
        found.append(value)
    elif whole := _with_cents(text, last, value) or _in_two_units(text, last, value):
        found[-1] = whole
    elif last.content == value.content and "(" in text[last.end : value.start + 1]:
        # "Two thousand dollars ($2,000) per month" says one thing twice.
        found[-1:] = replace(last, per=last.per or value.per), value
    else:
        found.append(_rest_of_years(text, last, value))
        links = list(_links_back(text, found))
        # One comma alone makes no list: "Of 84, 31% flowered".
        for back, link in enumerate(links if links != [","] else (), 2):
            found[-back] = _sharing(text, found[-back], value, link)


def _links_back(text: str, found: list[Value]) -> Iterator[str]:
    """What links each number to the next, from the end of a range or a list back to its start."""
    for at in range(len(found) - 2, max(-1, len(found) - _LONGEST_LIST), -1):
        first, second = found[at], found[at + 1]
        link = word_key(text[first.end : second.start]).split() if second.start - first.end <= _LONGEST_LINK else []
        if first.kind not in ("number", "money", found[-1].kind) or not link or not _LINKS.issuperset(link):
            return
        if link == [","] and (first.unit or first.scale > 1):
            return
        yield link[-1]


def _sharing(text: str, first: Value, last: Value, link: str) -> Value:
    """A number of a range or a list, with the scale, unit and rate that only the last one states."""
    if not units_agree(first.unit, last.unit):
        return first
    takes_scale = first.scale == 1 < last.scale and link != "," and abs(first.content) * last.scale <= abs(last.content)
    shared = replace(first, also=(), per=first.per or last.per * (link in UNTIL))
    if takes_scale:
        shared = replace(shared, content=first.content * last.scale, scale=last.scale)
    if needs_unit(last.unit) and not is_year(first):
        shared = replace(shared, kind=last.kind, unit=last.unit)
    if shared == replace(first, also=()):
        return first
    is_tight = last.start - first.end == 1 and first.content < last.content
    is_between = takes_scale and _between().search(text, max(0, first.start - 12), first.start)
    if is_between or (link in UNTIL and (takes_scale or is_tight or shared.unit == first.unit)):
        return replace(shared, also=first.also)
    return replace(first, also=(*first.also, shared))


def _with_cents(text: str, whole: Value, cents: Value) -> Value | None:
    """`3 dollars and 50 cents` as one amount."""
    if whole.kind != "money" or cents.unit not in HUNDREDTHS or whole.unit == cents.unit or not 0 < cents.content < 100:
        return None
    if text[whole.end : cents.start].strip() not in words_of("digits.with_cents") or not whole.text[-1].islower():
        return None
    amount = whole.content + (cents.content / 100).copy_sign(whole.content)
    return Value("money", whole.start, cents.end, text[whole.start : cents.end], amount, whole.unit, per=cents.per)


def _in_two_units(text: str, first: Value, rest: Value) -> Value | None:
    """`2 hours and 30 minutes` as 150 minutes, and `three quarters of an hour` as one quantity."""
    between = text[first.end : rest.start].strip(" ")
    whole = Value(rest.kind, first.start, rest.end, text[first.start : rest.end], None, rest.unit, per=rest.per)
    is_share = first.kind == "number" and 0 < first.content < 1 and rest.spelled and rest.content == 1
    if is_share and rest.kind == "quantity" and (not between or between in words_of("digits.of_words")):
        return replace(whole, content=first.content, spelled=first.spelled, implied=first.implied)
    if rest.kind != "quantity" or first.per or (between and between not in _AND) or first.content != int(first.content):
        return None
    one = convert(Decimal(1), first.unit, rest.unit)
    if one is None or dimension_of(rest.unit) == "temperature" or not 0 < rest.content < one or one % 1 or one == 1:
        return None
    # "2 kg and 500 g" are two things, and "2 hours and 30 minutes" is one.
    if between and dimension_of(rest.unit) not in ("time", "calendar"):
        return None
    return replace(whole, content=first.content * one + rest.content, parts=(*(first.parts or (first,)), rest))


def _with_half(text: str, value: Value) -> Value:
    """`an hour and a half`."""
    rest = _and_a_half().match(text, value.end)
    if rest is None or _FRACTIONS.get(word_key(rest[1])) != "2" or value.per:
        return value
    end = rest.end()
    return replace(value, content=value.content + Decimal("0.5"), end=end, text=text[value.start : end], implied=False)


def _rest_of_years(text: str, first: Value, second: Value) -> Value:
    """The `20` of `2019-20`, which is also 2020."""
    if len(second.text) != 2 or not is_year(first) or not second.text.isdigit():
        return second
    if text[first.end : second.start] not in ("-", "–", "/"):
        return second
    year = first.content // 100 * 100 + second.content
    return replace(second, also=(replace(second, content=year if year > first.content else year + 100),))
