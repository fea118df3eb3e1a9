"""Currencies and units: their signs and codes, and which of them agree."""

import re
from collections.abc import Iterator
from functools import lru_cache

from aiqg_plus.text.languages import table, table_of, words_of
from aiqg_plus.text.normalize import Span, lazy_pattern
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.value import Kind

CURRENCY_SIGNS = "$€£¥₹₩₽₺₫₱฿₪₴₦₡₾₸₲₭₮₵¢元円원"
WITHOUT_CENTS = frozenset(("IDR", "VND", "CLP", "COP", "PYG", "KRW"))
"""Three digits after a dot or a comma are thousands in these: `Rp 25.000`."""
HUNDREDTHS = {"cent": ("$", "EUR"), "penny": ("GBP",)}

# A sign or a word that several currencies share is a unit of its own, and agrees with each of them.
_SHARED = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL UYU DOP peso",
    "¥": "JPY CNY",
    "peso": "MXN ARS CLP COP PHP UYU DOP",
    "franc": "CHF XOF XAF",
    "krona": "SEK NOK DKK ISK CZK",
    "rupee": "INR PKR LKR NPR",
    "pound": "GBP EGP lb",
    "degree": "°C °F",
    "oz": "fl-oz",
    "unit": "IU",
}
_AGREEING = {(shared, unit) for shared, units in _SHARED.items() for unit in units.split()}

_CODES = """AED ARS AUD BDT BGN BHD BRL BTC CAD CHF CLP CNY COP CZK DKK DOP EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY
    KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NPR NZD OMR PHP PKR PLN PYG QAR RON RUB SAR SEK SGD THB TRY TWD UAH USD UYU
    VND XAF XOF ZAR"""
# These stand on either side of an amount, and their letter case counts.
_MARKS = {code: code for code in _CODES.split()} | table(
    """$: $; EUR: € Eur eur; GBP: £ gbp; ¥: ¥; INR: ₹ inr; KRW: ₩ 원; RUB: ₽; TRY: ₺ TL; VND: ₫ đ; PHP: ₱; THB: ฿;
    ILS: ₪; UAH: ₴; NGN: ₦; CRC: ₡; GEL: ₾; KZT: ₸; PYG: ₲; LAK: ₭; MNT: ₮; GHS: ₵; cent: ¢; CNY: 元 RMB; JPY: 円;
    USD: usd Usd US$ U$S; CAD: cad C$ CA$; AUD: aud A$ AU$; NZD: NZ$; SGD: S$; HKD: HK$; TWD: NT$; MXN: MX$; BRL: R$;
    CHF: chf SFr; MYR: RM Rm rm; IDR: Rp RP rp; rupee: Rs RS; krona: kr Kr; PLN: zł; CZK: Kč"""
)
_CURRENCY_WORDS = table_of("units.currencies")
_UNIT_WORDS = table_of("units.measures") | table(
    """ms: ms; minute: min; mcg: mcg ug μg; mg: mg; kg: kg; ml: ml; cl: cl; dl: dl; mm: mm; cm: cm; km: km; km/h: kmh
    km/h; m²: m2 m²; km²: km2 km²; m³: m3 m³; KB: kb; MB: mb; GB: gb; TB: tb; kbps: kbps; Mbps: mbps; Gbps: gbps; Hz:
    hz; kHz: khz; MHz: mhz; GHz: ghz; kW: kw; MW: mw; kWh: kwh; MWh: mwh; mAh: mah; calorie: kcal; degree: ° º; °C: °c
    ºc; °F: °f ºf; ft²: ft2 ft²; ng: ng; µl: μl; µs: μs; mmol: mmol; µmol: μmol umol; mol: mol; mEq: meq; mmHg: mmhg;
    pg: pg; nmol: nmol; pmol: pmol; mIU: miu; GW: gw; Wh: wh; GWh: gwh"""
)
_UNIT_LETTERS = table("%: %; g: g; l: l L; m: m; hour: h; second: s; ton: t; W: W; V: V; °C: ℃; °F: ℉")
_PHRASES = {name: unit for name, unit in (_CURRENCY_WORDS | _UNIT_WORDS).items() if " " in name}
_QUALIFIERS = words_of("units.qualifiers")
_CURRENCIES = frozenset((*_MARKS.values(), *_CURRENCY_WORDS.values()))
HINTS = table_of("units.hints")
_HALF_UNITS = frozenset(phrase.split()[0] for phrase in _PHRASES) | _QUALIFIERS
UNIT_ENDINGS = frozenset(phrase.split()[1] for phrase in _PHRASES)
"""These make another unit of the word before them: `jours ouvrés`."""

_label_word = lazy_pattern(
    rf"[°º][CFcf]?|[A-Z]{{0,3}}\$|[%℃℉{CURRENCY_SIGNS}]|km/h|(?:k?m|ft)[23²³]|[kMG]Wh?|mmHg|mEq|mAh|[kMG]Hz|[mdµμ]L\b|kB"
    r"|[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*"
)


def currency_mark(word: str) -> str:
    """The currency of a sign or a code, such as `€`, `RM` or `usd$`; else nothing."""
    if word in _MARKS or not word.endswith("$"):
        return _MARKS.get(word, "")
    return _MARKS.get(word.upper()) or _MARKS.get(word[:-1].upper()) or "$"


def unit_of(words: list[str]) -> tuple[str, int]:
    """The unit or currency that these words begin with, and how many of them name it; else `("", 0)`."""
    keys = list(map(word_key, words))
    for count in range(len(keys), 1, -1):
        if unit := _PHRASES.get(" ".join(keys[:count])):
            return unit, count
    unit = currency_mark(words[0]) or _UNIT_LETTERS.get(words[0]) or _named(keys[0])
    following = _UNIT_WORDS.get(keys[1], "") if len(keys) > 1 else ""
    if (following and keys[0] in _QUALIFIERS) or (unit == "degree" and following in ("°C", "°F")):
        return following, 2
    if unit == "degree" and words[1:2] in (["C"], ["F"]):
        return "°" + words[1], 2
    return (unit, 1) if unit else ("", 0)


@lru_cache(maxsize=1 << 12)
def may_begin_unit(word: str) -> bool:
    return word_key(word) in _HALF_UNITS or unit_of([word])[1] > 0


def label_words(label: str) -> list[str]:
    """The words and signs of a label or a key: `unit`, `Price` and `USD` in `unitPriceUSD`."""
    return _label_word().findall(label)


def units_in(label: str) -> Iterator[tuple[str, Span]]:
    """The units and currencies that a header or a key names, with their spans: `Height (cm)`, `latency_ms`."""
    words = list(_label_word().finditer(label))
    at = 0
    while at < len(words):
        word = words[at]
        unit, count = unit_of([following[0] for following in words[at : at + 3]])
        is_set_apart = label[word.start() - 1 : word.start()] in ("(", "[", "（", "_", ".", "/")
        if len(word[0]) == 1 and word[0].isalpha() and not (is_set_apart or _follows_in(words, at)):
            unit = unit if len(words) == 1 or label[word.end() : word.end() + 1] == "/" else ""
        elif not unit and is_set_apart:
            in_brackets = label[word.end() : word.end() + 1] in (")", "]", "")
            short = HINTS.get(word[0]) or _UNIT_LETTERS.get(word[0].lower(), "")
            unit = currency_mark(word[0].upper()) or (short if in_brackets else "")
        at += max(count, 1)
        if unit:
            yield unit, (word.start(), words[at - 1].end())


def _follows_in(words: list[re.Match[str]], at: int) -> bool:
    return at > 0 and words[at - 1][0].lower() in words_of("units.in_words")


def _named(key: str) -> str:
    return _CURRENCY_WORDS.get(key) or _UNIT_WORDS.get(key, "")


def kind_of(unit: str) -> Kind:
    return "number" if not unit else "percent" if unit == "%" else "money" if unit in _CURRENCIES else "quantity"


def needs_unit(unit: str) -> bool:
    """Whether a source must have this unit too. A bare amount grounds any currency, and a count any `units`."""
    return unit not in ("", "unit") and unit not in _CURRENCIES


def units_agree(first: str, second: str) -> bool:
    """Units are compared only where both sides state one."""
    return first == second or not first or not second or (first, second) in _AGREEING or (second, first) in _AGREEING
