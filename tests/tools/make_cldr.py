"""Write `text/languages/cldr.json`: the words that Unicode's CLDR has for each language.

Babel takes longer to load one locale than `gate` takes to judge a small case, so runs read this table instead.
Numbers in words come from CLDR's spelling rules, which Babel leaves out and unicode-rbnf has.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

from babel import Locale
from babel.numbers import get_currency_name
from unicode_rbnf import RbnfEngine

from aiqg_plus.text import languages
from aiqg_plus.text.normalize import has_unspaced
from aiqg_plus.values.lexicon import word_key

TABLE = Path(languages.__file__).with_name("cldr.json")

LOCALES = {
    "en": "en en_GB",
    "es": "es es_MX",
    "de": "de de_AT",
    "fr": "fr",
    "pt": "pt pt_PT",
    "it": "it",
    "nl": "nl",
    "ru": "ru",
    "zh": "zh zh_Hant",
    "ja": "ja",
    "hi": "hi",
}
# Our name for a unit, and CLDR's.
UNITS = languages.table(
    """%: concentr-percent; ms: duration-millisecond; second: duration-second; minute: duration-minute; hour:
    duration-hour; day: duration-day; week: duration-week; month: duration-month; year: duration-year; mcg:
    mass-microgram; mg: mass-milligram; g: mass-gram; kg: mass-kilogram; oz: mass-ounce; ton: mass-tonne; ml:
    volume-milliliter; cl: volume-centiliter; dl: volume-deciliter; l: volume-liter; gallon: volume-gallon; m³:
    volume-cubic-meter; mm: length-millimeter; cm: length-centimeter; m: length-meter; km: length-kilometer; inch:
    length-inch; foot: length-foot; yard: length-yard; mile: length-mile; acre: area-acre; hectare: area-hectare; m²:
    area-square-meter; km²: area-square-kilometer;
    ft²: area-square-foot;  mph: speed-mile-per-hour; km/h: speed-kilometer-per-hour; KB:
    digital-kilobyte; MB: digital-megabyte; GB: digital-gigabyte; TB: digital-terabyte; W: power-watt; kW:
    power-kilowatt; MW: power-megawatt; kWh: energy-kilowatt-hour; V: electric-volt; calorie: energy-foodcalorie
    energy-kilocalorie; degree: angle-degree; °C: temperature-celsius; °F: temperature-fahrenheit"""
)
CURRENCIES = "USD EUR GBP JPY CNY INR RUB BRL CHF CAD AUD MXN HKD TWD SGD KRW"
# After a number, these are more often another word than a unit: "5 an hour", "2 once a day", "3 pies".
NO_UNITS = "an once pie pies mille milles verge verges iarde duim pés pé अंश 度 分 日 月 吋 呎 码 碼"
# These rules give the forms that a count or a day of the month takes.
CASES = r"(-genitive|-dative|-ablative|-locative)?"
CARDINAL_RULES = rf"spellout-(numbering|cardinal(-(masculine|feminine|neuter|[mnrs]){CASES})?)"
# These have a commoner meaning: a coin, a part of "per cento", and "family".
NO_CARDINALS = ["cent", "cento", "семью"]
ORDINAL_RULES = r"spellout-ordinal(-(masculine(-adjective|-genitive)?|feminine|neuter|[nr]))?"


def months(locale, width):
    for context in ("format", "stand-alone"):
        yield from locale.months[context][width].items()


def scales(locale):
    for patterns in locale.compact_decimal_formats["long"].values():
        for magnitude, pattern in patterns.items():
            if match := re.fullmatch(r"(0+)\s?([^\s0]+)", pattern.pattern):
                yield len(magnitude) - len(match[1]), match[2]


def measures(locale):
    for name, unit in UNITS.items():
        widths = locale._data["unit_patterns"].get(name, {})
        # Short forms are mostly other words as well, but Chinese and Japanese often have no long one.
        short = widths.get("short", {}) if locale.language in ("zh", "ja") else {}
        for count, pattern in {**short, **widths.get("long", {})}.items():
            word = pattern.removeprefix("{0}").strip()
            if count != "per" and pattern.startswith("{0}") and word not in NO_UNITS.split():
                yield unit, word


def currencies(locale):
    for code in CURRENCIES.split():
        yield from ((code, get_currency_name(code, count, locale)) for count in (None, 1, 2, 5))


def spelled(code, rules, numbers):
    """The numbers that are one word."""
    engine = RbnfEngine.for_language(code)
    for rule in filter(re.compile(rules).fullmatch, engine.rulesets):
        for number in numbers:
            word = engine.format_number(number, ruleset_names=[rule]).text
            if not re.search(r"[\s-]", word):
                yield number, word


def spellings(word):
    """As the tables spell a word, and as Germans type it without umlauts. Digits and signs make it no word."""
    word = re.sub(r"[\s-]+", "" if has_unspaced(word) else "_", word.rstrip(".॰"))
    typed = word.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}))
    return set() if re.search(r"[0-9%°/.()'’²³]", word) else {word_key(word), word_key(typed)}


def as_table(pairs, leave_out=()):
    rows = defaultdict(set)
    for head, word in pairs:
        rows[head] |= spellings(word) - set(leave_out)
    return "; ".join(f"{head}: {' '.join(sorted(rows[head]))}" for head in sorted(rows) if rows[head])


def words_for(code):
    locales = [Locale.parse(name) for name in LOCALES[code].split()]

    def gathered(find, *arguments):
        return [pair for locale in locales for pair in find(locale, *arguments)]

    words = {
        "numbers": {"scales": as_table(gathered(scales))},
        "units": {"measures": as_table(gathered(measures)), "currencies": as_table(gathered(currencies))},
    }
    if code in ("zh", "ja"):
        return words
    full = [word_key(name) for _, name in gathered(months, "wide")]
    days = locales[0].days["format"]["wide"]
    words["calendar"] = {
        "months": as_table(gathered(months, "wide")),
        "short_months": as_table(gathered(months, "abbreviated"), leave_out=full),
        "weekdays": " ".join(word_key(days[day]).partition("-")[0] for day in range(7)),
    }
    words["numbers"] |= {
        "cardinals": as_table(spelled(code, CARDINAL_RULES, [*range(100), *range(100, 1000, 100)]), NO_CARDINALS),
        "ordinals": as_table(spelled(code, ORDINAL_RULES, [*range(1, 32), 40, 50, 100])),
    }
    return words


def table_text():
    return json.dumps({code: words_for(code) for code in LOCALES}, ensure_ascii=False, indent=1) + "\n"


if __name__ == "__main__":
    TABLE.write_text(table_text(), encoding="utf-8")
