"""Numbers in words: `sixteen hundred`, `einhundertdrei`, `3 million`."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from aiqg_plus.text.languages import alternatives, speakers_of, table_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import GAP, LETTER, clashes_in, language_at, numbers_of, word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.units import unit_of

_CARDINALS = {word: Decimal(head) for word, head in table_of("numbers.cardinals").items()}
SCALES = {word: 10**power for word, power in numbers_of("numbers.scales").items()}
SCALES |= dict.fromkeys(words_of("numbers.dozens"), 12)
_FRACTIONS = numbers_of("numbers.fractions")
_ORDINALS = numbers_of("numbers.ordinals")
_MULTIPLES = numbers_of("numbers.multiples")
_BEFORE = table_of("number_rules.fractions_before")
_SCORES = numbers_of("number_rules.scores")
_ROOM = numbers_of("number_rules.room")
_SLANG_SCALES = table_of("number_rules.slang_scales")
ARTICLES = words_of("numbers.articles")
MERE_ARTICLES = words_of("number_rules.mere_articles")
_AND = speakers_of("grammar.and_words")
_POINT = words_of("numbers.points")
_TABLES = ("numbers.cardinals", "numbers.scales", "numbers.ordinals", "numbers.fractions")
_ONLY_IN = clashes_in(*_TABLES)
_ENGLISH = {*table_of("numbers.cardinals", "english"), *words_of("numbers.leading_scales", "english")}
_FIRST_WORDS = words_of("numbers.leading_scales").union(_CARDINALS, _ORDINALS, _MULTIPLES, _FRACTIONS, _BEFORE)
_HALVES = tuple(sorted(words_of("number_rules.halves"), key=len, reverse=True))
_INNER_SCALES = words_of("number_rules.inner_scales")
_MAX_WORDS = 30

_next_word = lazy_pattern(rf"(?:[ ]?-[ ]?|{GAP})?([{LETTER}]+)(?![0-9])")
_inner_scale = lazy_pattern(
    f"({alternatives(_INNER_SCALES)})(?:{alternatives(word for word in _AND if word[1:])}(?=...))?"
)


class Spelled(Struct, frozen=True):
    """A number that words gave or added to."""

    number: Decimal
    end: int
    scale: int = 1
    """What the leading digits were multiplied by, if that is all that the words did."""
    other: Decimal | None = None
    """Another reading: `three quarters` is also 3."""
    standing: Literal["stated", "implied", "article"] = "stated"


def _compound(key: str) -> Decimal | None:
    """A number that is written as one word: `einhundertdrei`, `duemilacento`, `zweieinhalb`."""
    if not 6 < len(key) < 90:
        return None
    total = current = Decimal(0)
    if key.endswith(_HALVES):
        total, key = Decimal("0.5"), key.removesuffix(next(filter(key.endswith, _HALVES)))
    elif not _inner_scale().search(key):
        return None
    for short, full in table_of("number_rules.elisions").items():
        key = key.replace(short, full)
    for piece in filter(None, _inner_scale().split(key)):
        if piece in _INNER_SCALES:
            current = (current or Decimal(1)) * SCALES[piece]
        elif piece in _CARDINALS and piece not in MERE_ARTICLES:
            current += _CARDINALS[piece]
        else:
            return None
        if SCALES.get(piece) == 1000:
            total, current = total + current, Decimal(0)
    return total + current


def _has_number(language: str, key: str) -> bool:
    return any(key in table_of(field, language) for field in _TABLES)


def begins_number(key: str) -> bool:
    """Whether a number can begin with this word."""
    return key in _FIRST_WORDS or _compound(key) is not None


def gives_one_digit(key: str) -> bool:
    """Whether this word is a number with a single significant digit, such as `six`, `sixty` or `million`."""
    numbers = [table[key] for table in (_CARDINALS, _ORDINALS, _MULTIPLES, SCALES) if key in table]
    is_whole = bool(numbers) and key not in _FRACTIONS and key not in _BEFORE
    return is_whole and all(len(str(number).strip("0")) <= 1 for number in numbers)


def is_cardinal(key: str) -> bool:
    return (key in _CARDINALS or key in SCALES) and key not in ARTICLES and key not in _ONLY_IN


def joins_number(key: str) -> bool:
    """Whether this word can be part of a longer number in words."""
    return begins_number(key) or key in SCALES or key in _AND or key in _POINT


def read_spelled(text: str, start: int, locale: Locale) -> Spelled | None:
    """The number in words that begins at `start`."""
    words = _Words(text, start, locale)
    first = words.key(0)
    if first in _MULTIPLES:
        return Spelled(Decimal(_MULTIPLES[first]), words.end(1), standing="implied")
    if first in _BEFORE:
        whole = words.cardinal(1)
        return _then_scale(words, (whole or 1) + Decimal(_BEFORE[first]), 2 if whole else 1)
    if not words.is_number(0):
        return None
    if first in _FRACTIONS or (first in ARTICLES and words.key(1) in _FRACTIONS):
        return _share(words, int(first in ARTICLES))
    if first in _ORDINALS:
        return Spelled(Decimal(_ORDINALS[first]), words.end(1), standing="implied")
    number, count = _whole(words, 0, [])
    if count == 1 and first in ARTICLES:
        return Spelled(number, words.end(1), standing="article")
    return _with_ending(words, number, count) if count else None


def scaled(text: str, position: int, number: Decimal, locale: Locale) -> Spelled | None:
    """A numeral with the words that follow it at `position`: `3 million`, `3 and a half`."""
    words = _Words(text, position, locale)
    scale = 1
    count = 0
    while count < 3 and (factor := words.scale(count)) > scale:
        scale *= factor
        count += 1
    if fraction := _added_fraction(words, count):
        if not count:
            return _then_scale(words, number + fraction[0], fraction[1])
        return Spelled((number + fraction[0]) * scale, words.end(fraction[1]))
    return Spelled(number * scale, words.end(count), scale) if count else None


class _Words:
    """The words that follow a position with only spaces or hyphens between them, fetched as they are asked for."""

    def __init__(self, text: str, position: int, locale: Locale) -> None:
        self._text = text
        self._locale = locale
        self._keys: list[str] = []
        self._ends = [position]

    def key(self, index: int) -> str:
        while len(self._keys) <= index:
            match = _next_word().match(self._text, self._ends[-1]) if len(self._keys) < _MAX_WORDS else None
            if match is None:
                return ""
            self._keys.append(word_key(match[1]))
            self._ends.append(match.end())
        return self._keys[index]

    def end(self, count: int) -> int:
        return self._ends[count]

    def language(self) -> str:
        return language_at(self._text, self._ends[0], self._locale)

    def is_number(self, index: int) -> bool:
        """False for a word that is a number only in another language than the text's."""
        key = self.key(index)
        if key not in _ONLY_IN:
            # "Onze" is 11, except in Dutch.
            speakers = speakers_of("grammar.stop_words").get(key)
            return not speakers or _has_number(speakers[0], key) or self.language() not in speakers
        if self._text[self._ends[index] : self._ends[index + 1]].lower() in words_of("number_rules.look_alikes"):
            return False
        return self._has_company(index) or self.language() in _ONLY_IN[key]

    def _has_company(self, index: int) -> bool:
        """Whether the word beside this one shows it to be a number: "deux cents" is 200, and "two cents" is money."""
        key, following = self.key(index), self.key(index + 1)
        if index > 0 and self._keys[index - 1] not in _ENGLISH:
            return True
        if following in SCALES or (self.is_and(index + 1) and following not in words_of("grammar.and_words")):
            return key not in words_of("number_rules.weak_homonyms")
        return any(
            following in table_of(field, language) and following not in table_of(field, "english")
            for field in ("units.measures", "calendar.months")
            for language in _ONLY_IN[key]
        )

    def is_and(self, index: int) -> bool:
        """`en` joins numbers only beside a Dutch one."""
        key = self.key(index)
        if key not in _AND or key in words_of("grammar.and_words"):
            return key in _AND
        beside = [self.key(index + 1), *self._keys[max(0, index - 1) : index]]
        return any(_has_number(language, word) for language in _AND[key] for word in beside)

    def scale(self, index: int) -> int:
        key = self.key(index)
        if key in _SLANG_SCALES and not self.is_number(index):
            is_slang = self._locale.language == "en" and self.key(index + 1) not in SCALES
            return int(10 ** int(_SLANG_SCALES[key])) if is_slang else SCALES[key]
        if key not in SCALES or not self.is_number(index):
            return 0
        # A German or French "billion" is a thousand English ones.
        power = numbers_of("numbers.scales", self.language()).get(key) if SCALES[key] == 10**9 else None
        return int(10**power) if power else SCALES[key]

    def cardinal(self, index: int) -> Decimal | None:
        key = self.key(index)
        if key in _CARDINALS:
            return _CARDINALS[key] if self.is_number(index) else None
        return _compound(key)


def _whole(words: _Words, index: int, terms: list[tuple[Decimal, int]]) -> tuple[Decimal, int]:
    """A whole number and the count of its words. A term is a part of the sum, and the room left below it."""
    settled = after_scale = (Decimal(0), 0)
    while True:
        joined = bool(terms) and words.is_and(index)
        at = index + joined
        key = words.key(at)
        if not joined and (scale := words.scale(at)):
            base = Decimal(0)
            while terms and (terms[-1][0] < scale or (scale == 12 and terms[-1][0] < 100)):
                base += terms.pop()[0]
            if terms and (not base or base * scale >= terms[-1][1]):
                # "two hundred and three hundred" are two numbers.
                return after_scale if base else settled
            terms.append(((base or 1) * Decimal(scale), scale if scale > 12 else 0))
        elif at and terms and (score := _SCORES.get(f"{words.key(at - 1)} {key}")):
            terms[-1] = (Decimal(score), 20)
        else:
            number = words.cardinal(at)
            if number is None or (terms and not _adds(words, at, number, terms[-1][1], joined)):
                return settled
            terms.append((number, _room(key, number)))
        index = at + 1
        settled = (sum((term for term, _ in terms), Decimal(0)), index)
        if words.scale(at):
            after_scale = settled


def _adds(words: _Words, at: int, number: Decimal, room: int, joined: bool) -> bool:
    key = words.key(at)
    if not 0 < number < room or key in MERE_ARTICLES or (joined and words.key(at + 1) in _FRACTIONS):
        return False
    # "twenty and five" are two numbers; "treinta y cinco" and "vingt et un" are one.
    return not joined or room > 20 or not words_of("number_rules.joined").isdisjoint((words.key(at - 1), key))


def _room(key: str, number: Decimal) -> int:
    if key in _ROOM:
        return _ROOM[key]
    if number >= 100:
        return 1000 if number % 1000 == 0 else 100 if number % 100 == 0 else 0
    return 10 if number >= 20 and number % 10 == 0 else 0


def _with_ending(words: _Words, number: Decimal, count: int) -> Spelled:
    """A whole number with what may follow it: a decimal part, a fraction, or the rest of a year or an ordinal."""
    following = words.key(count)
    if following in _POINT and (decimals := _decimals(words, count + 1)):
        return _then_scale(words, number + decimals[0], decimals[1])
    if fraction := _added_fraction(words, count):
        if scale := words.scale(count - 1):
            last = words.scale(fraction[1])
            return Spelled(number + fraction[0] * (last or scale), words.end(fraction[1] + bool(last)))
        return _then_scale(words, number + fraction[0], fraction[1])
    is_tens = 20 <= number < 1000 and number % 10 == 0
    if is_tens and _ORDINALS.get(following, 10) < 10 and not unit_of([following])[1]:
        return Spelled(number + _ORDINALS[following], words.end(count + 1), standing="implied")
    agrees = number == 1 or following.endswith(tuple(words_of("number_rules.fraction_endings")))
    if following in _FRACTIONS and agrees and words.is_number(count):
        standing: Literal["stated", "implied"] = "implied" if number <= 10 else "stated"
        return Spelled(number / _FRACTIONS[following], words.end(count + 1), other=number, standing=standing)
    if count == 1 and words.key(0) in words_of("number_rules.centuries"):
        rest, end = _whole(words, 1, [])
        if 10 <= rest < 100:
            return Spelled(number * 100 + rest, words.end(end))
    return Spelled(number, words.end(count))


def _then_scale(words: _Words, number: Decimal, count: int) -> Spelled:
    scale = words.scale(count)
    return Spelled(number * (scale or 1), words.end(count + bool(scale)))


def _decimals(words: _Words, index: int) -> tuple[Decimal, int] | None:
    digits = ""
    while words.key(index) not in ARTICLES and (number := words.cardinal(index)) is not None and number % 1 == 0:
        if number >= 20 and number < 100 and (unit := words.cardinal(index + 1)) and unit < 10:
            number, index = number + unit, index + 1
        digits += str(int(number))
        index += 1
    return (Decimal("0." + digits), index) if digits else None


def _added_fraction(words: _Words, index: int) -> tuple[Decimal, int] | None:
    """`and a half`, `y medio`, `et trois quarts`: its value, and the count of words up to its end."""
    if not words.is_and(index):
        return None
    times = _CARDINALS.get(words.key(index + 1))
    at = index + (1 if times is None else 2)
    parts = _FRACTIONS.get(words.key(at))
    needs_numerator = parts != 2 and words.key(index) in words_of("grammar.and_words", "english")
    if parts is None or (times or 1) >= parts or (times is None and needs_numerator):
        return None
    return Decimal(times or 1) / parts, at + 1


def _share(words: _Words, index: int) -> Spelled:
    """`half a million`, `a quarter of a billion`, or a fraction by itself."""
    key = words.key(index)
    share = 1 / Decimal(_FRACTIONS[key])
    at = index + 1
    at += words.key(at) in words_of("digits.of_words")
    at += words.key(at) in ARTICLES
    if scale := words.scale(at):
        return Spelled(share * scale, words.end(at + 1))
    if key in _ORDINALS:
        return Spelled(Decimal(_ORDINALS[key]), words.end(index + 1), other=share, standing="implied")
    return Spelled(share, words.end(at if words.key(at - 1) in MERE_ARTICLES else index + 1), standing="implied")
