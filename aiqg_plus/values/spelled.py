"""Numbers in words, in English, Spanish, German and French: `sixteen hundred`, `einhundertdrei`, `3 million`."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.lexicon import GAP, LETTER, language_at, table, word_key
from aiqg_plus.values.locale import Locale


def _numbers(entries: str) -> dict[str, int]:
    return {name: int(head) for name, head in table(entries).items()}


_GERMAN = _numbers(
    """1: ein eins; 2: zwei zwo; 3: drei; 4: vier; 5: funf fuenf; 6: sechs; 7: sieben; 8: acht; 9: neun; 10: zehn;
    11: elf; 12: zwolf zwoelf; 13: dreizehn; 14: vierzehn; 15: funfzehn fuenfzehn; 16: sechzehn; 17: siebzehn;
    18: achtzehn; 19: neunzehn; 20: zwanzig; 30: dreissig; 40: vierzig; 50: funfzig fuenfzig; 60: sechzig;
    70: siebzig; 80: achtzig; 90: neunzig"""
)
_CARDINALS = _GERMAN | _numbers(
    """0: zero cero null; 1: one uno un una une eine einen einem einer eines a an; 2: two dos deux; 3: three tres trois;
    4: four cuatro quatre; 5: five cinco cinq; 6: six seis; 7: seven siete sept; 8: eight ocho huit; 9: nine nueve neuf;
    10: ten diez dix; 11: eleven once onze; 12: twelve doce douze; 13: thirteen trece treize;
    14: fourteen catorce quatorze; 15: fifteen quince quinze; 16: sixteen dieciseis seize; 17: seventeen diecisiete;
    18: eighteen dieciocho; 19: nineteen diecinueve; 20: twenty veinte vingt vingts; 21: veintiuno veintiun veintiuna;
    22: veintidos; 23: veintitres; 24: veinticuatro; 25: veinticinco; 26: veintiseis; 27: veintisiete; 28: veintiocho;
    29: veintinueve; 30: thirty treinta trente; 40: forty cuarenta quarante; 50: fifty cincuenta cinquante;
    60: sixty sesenta soixante; 70: seventy setenta septante; 80: eighty ochenta huitante octante;
    90: ninety noventa nonante; 100: cien ciento; 200: doscientos doscientas; 300: trescientos trescientas;
    400: cuatrocientos cuatrocientas; 500: quinientos quinientas; 600: seiscientos seiscientas;
    700: setecientos setecientas; 800: ochocientos ochocientas; 900: novecientos novecientas"""
)
SCALES = {
    name: 10**power
    for name, power in _numbers(
        """2: hundred hundert cent cents; 3: thousand tausend mil mille; 5: lakh lakhs; 7: crore crores;
        6: million millions millionen millon millones;
        9: billion billions milliard milliards milliarde milliarden millardo millardos;
        12: trillion trillions billon billones billionen"""
    ).items()
} | dict.fromkeys(("dozen", "dozens", "docena", "docenas", "dutzend", "douzaine", "douzaines"), 12)
_FRACTIONS = _numbers(
    """2: half halves medio media halb halbe halben halbes demi demie; 3: third thirds tercio tercios drittel tiers;
    4: quarter quarters fourths cuarto cuartos viertel quart quarts; 5: fifth fifths quintos funftel cinquiemes;
    6: sixths sextos sechstel sixiemes; 7: sevenths; 8: eighths octavos achtel huitiemes; 9: ninths;
    10: tenth tenths decimos zehntel dixiemes"""
)
ORDINALS = _numbers(
    """1: first primero primer primera erste ersten erster premier premiere;
    2: second segundo segunda zweite zweiten deuxieme;
    3: third tercero tercer tercera dritte dritten troisieme; 4: fourth cuarto cuarta vierte vierten quatrieme;
    5: fifth quinto quinta funfte funften cinquieme; 6: sixth; 7: seventh; 8: eighth; 9: ninth; 10: tenth; 11: eleventh;
    12: twelfth; 13: thirteenth; 14: fourteenth; 15: fifteenth; 16: sixteenth; 17: seventeenth; 18: eighteenth;
    19: nineteenth; 20: twentieth; 30: thirtieth; 40: fortieth; 50: fiftieth; 100: hundredth"""
)
_MULTIPLES = {"twice": 2, "thrice": 3, "zweimal": 2, "dreimal": 3}
ARTICLES = frozenset(("a", "an", "un", "una", "une", "ein", "eine", "einen", "einem", "einer", "eines"))
_AND = frozenset(("and", "y", "und", "et"))
_POINT = frozenset(("point", "coma", "punto", "komma", "virgule"))
# Numbers in one language, and other words in another.
_ONLY_IN = table("es: once quince dos mil tres media; fr: seize sept cent cents neuf tiers quart quarts; de: elf null")
_STANDS_ALONE = frozenset(("hundred", "thousand", "dozen", "hundert", "tausend", "mil", "mille", "cent", "millon"))
_MAX_WORDS = 30

_next_word = lazy_pattern(rf"(?:[ ]?-[ ]?|{GAP})?([{LETTER}]+)(?![0-9])")
_german_piece = lazy_pattern("|".join(sorted([*_GERMAN, "hundert", "tausend", "und", "halb"], key=len, reverse=True)))
_GERMAN_STARTS = frozenset(word[:3] for word in (*_GERMAN, "hundert", "tausend"))


class Spelled(Struct, frozen=True):
    """A number that words gave or added to."""

    number: Decimal
    end: int
    scale: int = 1
    """What the leading digits were multiplied by, if that is all that the words did."""
    other: Decimal | None = None
    """Another reading: `three quarters` is also 3."""
    standing: Literal["stated", "implied", "article"] = "stated"


def _german_compound(key: str) -> Decimal | None:
    if key == "anderthalb":
        return Decimal("1.5")
    if key[:3] not in _GERMAN_STARTS or not 7 < len(key) < 90:
        return None
    pieces = _german_piece().findall(key)
    if "".join(pieces) != key or pieces[-1] == "und":
        return None
    half = pieces[-2:] == ["ein", "halb"]
    total = current = 0
    for piece in pieces[:-2] if half else pieces:
        if piece == "tausend":
            total, current = (current or 1) * 1000, 0
        elif piece == "hundert":
            current = (current or 1) * 100
        else:
            current += _GERMAN.get(piece, 0)
    return total + current + (Decimal("0.5") if half else Decimal(0))


_FIRST_WORDS = frozenset[str]().union(_CARDINALS, _STANDS_ALONE, ORDINALS, _MULTIPLES, _FRACTIONS)


def begins_number(key: str) -> bool:
    """Whether a number can begin with this word."""
    return key in _FIRST_WORDS or _german_compound(key) is not None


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
    if not words.is_number(0):
        return None
    if first in _FRACTIONS or (first in ARTICLES and words.key(1) in _FRACTIONS):
        return _share(words, int(first in ARTICLES))
    if first in ORDINALS:
        return Spelled(Decimal(ORDINALS[first]), words.end(1), standing="implied")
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
        language = _ONLY_IN.get(key)
        if language is None:
            return True
        if self._text.startswith(("très", "Très"), self._ends[index]):
            return False
        in_company = key not in ("once", "cent", "cents") and self.key(index + 1) in SCALES
        return in_company or self.language() == language or _is_foreign(self._keys[:index])

    def scale(self, index: int) -> int:
        key = self.key(index)
        if key == "mil" and not self.is_number(index):
            return 1000 if self.key(index + 1).startswith("millon") or self._locale.language != "en" else 10**6
        if key in ("billion", "billions") and self.language() in ("de", "fr"):
            return 10**12
        return SCALES[key] if key in SCALES and self.is_number(index) else 0

    def cardinal(self, index: int) -> Decimal | None:
        key = self.key(index)
        if key in _CARDINALS:
            return Decimal(_CARDINALS[key]) if self.is_number(index) else None
        return _german_compound(key)


_ENGLISH_ENDINGS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "teen", "ty", "ve")


def _is_foreign(keys: list[str]) -> bool:
    """Whether the number's last word so far is not English: `deux cents` is 200, and `two cents` is money."""
    return bool(keys) and keys[-1] not in ("a", "an", "hundred", "zero") and not keys[-1].endswith(_ENGLISH_ENDINGS)


def _whole(words: _Words, index: int, terms: list[tuple[Decimal, int]]) -> tuple[Decimal, int]:
    """A whole number and the count of its words. A term is a part of the sum, and the room left below it."""
    settled = after_scale = (Decimal(0), 0)
    while True:
        joined = bool(terms) and words.key(index) in _AND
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
        elif key.startswith("vingt") and words.key(max(at - 1, 0)) == "quatre":
            terms[-1] = (Decimal(80), 20)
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
    if not 0 < number < room or key in ("a", "an") or (joined and words.key(at + 1) in _FRACTIONS):
        return False
    # "twenty and five" are two numbers; "treinta y cinco" and "vingt et un" are one.
    return not joined or room > 20 or words.key(at - 1) == "y" or key in ("un", "une", "onze")


def _room(key: str, number: Decimal) -> int:
    if key == "soixante":
        return 20
    if number >= 100:
        return 1000 if number % 1000 == 0 else 100 if number % 100 == 0 else 0
    return 10 if key == "dix" or (number >= 20 and number % 10 == 0) else 0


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
    if is_tens and following != "second" and ORDINALS.get(following, 10) < 10:
        return Spelled(number + ORDINALS[following], words.end(count + 1), standing="implied")
    if following in _FRACTIONS and (number == 1 or following.endswith(("s", "tel"))) and words.is_number(count):
        standing: Literal["stated", "implied"] = "implied" if number <= 10 else "stated"
        return Spelled(number / _FRACTIONS[following], words.end(count + 1), other=number, standing=standing)
    if count == 1 and words.key(0) in ("nineteen", "twenty"):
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
    if words.key(index) not in _AND:
        return None
    times = _CARDINALS.get(words.key(index + 1))
    at = index + (1 if times is None else 2)
    parts = _FRACTIONS.get(words.key(at))
    if parts is None or (times or 1) >= parts or (times is None and words.key(index) == "and" and parts > 2):
        return None
    return Decimal(times or 1) / parts, at + 1


def _share(words: _Words, index: int) -> Spelled:
    """`half a million`, `a quarter of a billion`, or a fraction by itself."""
    key = words.key(index)
    share = 1 / Decimal(_FRACTIONS[key])
    at = index + 1
    at += words.key(at) in ("of", "de")
    at += words.key(at) in ARTICLES
    if scale := words.scale(at):
        return Spelled(share * scale, words.end(at + 1))
    if key in ORDINALS:
        return Spelled(Decimal(ORDINALS[key]), words.end(index + 1), other=share, standing="implied")
    return Spelled(share, words.end(at if words.key(at - 1) in ("a", "an") else index + 1), standing="implied")
