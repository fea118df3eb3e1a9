"""The period or measure that a number goes by: `$15 per month`, `8 mg/dL`, `3 meals a day`."""

from functools import lru_cache

from msgspec.structs import replace

from aiqg_plus.text.languages import alternatives, any_of, table_of, words_of
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD, letter_runs
from aiqg_plus.values.conversions import is_period
from aiqg_plus.values.lexicon import GAP, LETTER, word_key
from aiqg_plus.values.units import kind_of, label_words, unit_of
from aiqg_plus.values.value import Value, is_year

PERIODS = table_of("units.periods")
_SHORT_PERIODS = table_of("units.short_periods")
SHORT_RATE_STARTS = frozenset(short.replace("/", ".").partition(".")[0] for short in _SHORT_PERIODS)
RATE_WORDS = words_of("units.per").union(words_of("units.each"), PERIODS, SHORT_RATE_STARTS)
_INITIALS = {short[0] for short in _SHORT_PERIODS}
_SAME_RATE = {"night": "day", "business-day": "day", "pound": "lb"}
_SPEEDS = {("km", "hour"): "km/h", ("mile", "hour"): "mph"}
_MAKING_UP = ((7, "day", "week"), (30, "day", "month"), (12, "month", "year"))
_MOST_LINKS = 3
_REACH = 120

_WORD = rf"[µμ{LETTER}]+[23²³]?"
_PER = rf" ?/ ?|{GAP}(?i:{any_of('units.per')})(?:{GAP}|')"
_link = lazy_pattern(
    rf"(?:(?<=[^\W\d])\.(?= [^\W\dA-ZÀ-ÞА-Я]|/))?"
    rf"(?:(?P<per>{_PER})|{GAP}(?i:{any_of('units.each')}){GAP})(?P<word>{_WORD})(?: ({_WORD}))?"
)
_short_period = lazy_pattern(rf"(?i)[ \xa0]?({alternatives(_SHORT_PERIODS)})(?![\w'’/-]|\.\w)")
_short_anywhere = lazy_pattern(rf"(?i)(?<![a-z])({alternatives(_SHORT_PERIODS)})(?![a-z])")
_next_word = lazy_pattern(rf"{GAP}({_WORD})")
_named_price = lazy_pattern(
    rf"(?i)\b({_WORD}) {any_of('cues.before_prices')}(?::| {any_of('grammar.copulas', 'digits.of_words')})[ *]+\Z"
)
_once_before = lazy_pattern(
    rf"(?i)\b{any_of('units.once')} (?:[a-z-]+ )?{any_of('cues.before_prices')}\w*"
    rf"(?::| {any_of('grammar.copulas', 'digits.of_words')})[ *]+\Z"
)
_once_after = lazy_pattern(rf"(?i)[ ,(*]+{any_of('units.once')}(?: {any_of('cues.before_prices')})?(?! ?\w)")
_billing = lazy_pattern(rf"(?im)^[\w .-]*{any_of('units.billing')}\w*: (\w+)$")


def with_rate(text: str, value: Value) -> Value:
    """The number with its rate. Its span takes in the rate's words, unless a counted noun stands among them."""
    position = end = value.end
    if not _link().match(text, position):
        if short := _short_period_after(text, value):
            return _with(text, value, (_SHORT_PERIODS[short.lower()],), text.index(short, end) + len(short))
        word = _next_word().match(text, position)
        if word is None or word[1] in ANY_STOP_WORD:
            return value
        if value.unit and (period := PERIODS.get(word_key(word[1]))):
            return _with(text, value, (_SAME_RATE.get(period, period),), word.end())
        position = word.end()
    per: list[str] = []
    for _ in range(_MOST_LINKS):
        link = _link().match(text, position)
        if link is None:
            break
        unit, stop = _unit_of_link(link["word"], link[3], link.end("word"), link.end())
        if unit and (link["per"] or is_period(unit)):
            per.append(unit)
            end = stop if end == position else end
        position = stop
    return _with(text, value, tuple(per), end) if per and not is_year(value) else value


def _short_period_after(text: str, value: Value) -> str:
    """`p.a.` or `pcm`. After another number, `pm` is a time, and in capitals `PA` is a state or an assistant."""
    if value.kind not in ("money", "percent") or text[value.end : value.end + 2].lstrip()[:1].lower() not in _INITIALS:
        return ""
    short = _short_period().match(text, value.end)
    return short[1] if short and (len(short[1]) > 2 or short[1].islower()) else ""


def period_before(text: str, start: int) -> tuple[str, ...]:
    """The rate of the amount at `start` that is named before it: `the monthly fee is $15`."""
    named = _named_price().search(text, max(0, start - 40), start)
    word = word_key(named[1]) if named else ""
    return (PERIODS[word],) if PERIODS.get(word, word) != word else ()


def goes_by_other_period(stated: Value, held: Value, text: str) -> bool:
    """Whether an amount of the text, which has no rate of its own, is said to be paid once or in another period."""
    own = set(filter(is_period, stated.per))
    if not own or stated.kind != "money" or any(reading.per for reading in held.readings):
        return False
    before, after = text[max(0, held.start - _REACH) : held.start], text[held.end : held.end + _REACH]
    if own & _periods_implied(f"{before} {after}"):
        return False
    if _once_before().search(before) or _once_after().match(after):
        return True
    record = before.rpartition("\n\n")[2] + after.partition("\n\n")[0]
    named = [periods_in(words) for words in _billing().findall(record)]
    return bool(named) and all(named)


def is_added_rate(stated: Value, text: str, given: str) -> bool:
    """Whether the text gives a plan's price a period of which nothing that was given speaks, in any way.

    Other things have one that goes without saying: a rent, a salary, a hotel room.
    """
    own = set(filter(is_period, stated.per))
    if not own or stated.kind != "money" or has_unspaced(given):
        return False
    near = letter_runs(text[max(0, stated.start - _REACH) : stated.end + _REACH].lower())
    return not words_of("units.plans").isdisjoint(near) and own.isdisjoint(_periods_implied(given))


@lru_cache(maxsize=2)
def _periods_implied(text: str) -> set[str]:
    """As `periods_in`, with their short forms, and the month of `30 days` and the year of `12 months`."""
    periods = periods_in(text) | {PERIODS[word] for word in map(str.lower, label_words(text)) if word in PERIODS}
    periods.update(_SHORT_PERIODS[short.lower()] for short in _short_anywhere().findall(text))
    periods.update(longer for count, unit, longer in _MAKING_UP if unit in periods and f"{count} " in text)
    return {_SAME_RATE.get(period, period) for period in periods}


def periods_in(text: str) -> set[str]:
    """The periods that a text speaks of, in any form."""
    units = (PERIODS.get(word_key(word)) or unit_of([word])[0] for word in set(label_words(text)) if len(word) > 2)
    return set(filter(is_period, units))


def period_named(label: str) -> str:
    """The one period that a label gives its amounts: `Price per month`, `monthly_fee`, `Monthly`."""
    words = [word_key(word) for part in label.split("/") for word in ("/", *label_words(part))][1:]
    periods = set()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if before == "/" or before in words_of("units.per"):
            periods.add(PERIODS.get(word) or unit_of([word])[0])
        # An annual plan may have a price per month.
        elif word in PERIODS and word != PERIODS[word] and (len(words) == 1 or after in words_of("cues.before_prices")):
            periods.add(PERIODS[word])
    found = {_SAME_RATE.get(period, period) for period in periods if is_period(period)}
    return found.pop() if len(found) == 1 else ""


def _unit_of_link(word: str, following: str | None, word_end: int, end: int) -> tuple[str, int]:
    unit, count = unit_of([word, following] if following else [word])
    unit = _SAME_RATE.get(unit := unit or PERIODS.get(word_key(word), ""), unit)
    return "" if kind_of(unit) in ("money", "percent") else unit, end if count == 2 else word_end


def _with(text: str, value: Value, per: tuple[str, ...], end: int) -> Value:
    if speed := _SPEEDS.get((value.unit, per[0])):
        value, per = replace(value, unit=speed), per[1:]
    also = tuple(replace(other, per=per) if other.family == "number" else other for other in value.also)
    return replace(value, per=per, end=end, text=text[value.start : end], also=also)
