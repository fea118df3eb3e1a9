"""Guessing the locale from how the texts write dates and amounts."""

import re
from collections import Counter
from collections.abc import Iterable

from aiqg_plus.base.findings import plural
from aiqg_plus.text.stems import STOP_WORDS

_LOOKED_AT = 5000
_NUMERIC_DATE = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2((?:19|20)?\d\d)(?![\d/-])")
_ISO_DATE = re.compile(r"\d\d(\d\d)-(\d\d)-(\d\d)")
_DECIMAL = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[.,]\d{3}){1,4}|\d{1,9})([.,])\d\d(?![\d/-]|[.,]\d)")
# By language: the locale with a decimal comma, and the one with a decimal point. All put the day first.
_DAY_FIRST = {
    "english": ("en_DE", "en_GB"),
    "german": ("de_DE", "de_CH"),
    "spanish": ("es_ES", "es_MX"),
    "french": ("fr_FR", "en_GB"),
    "portuguese": ("pt_BR", "en_GB"),
    "italian": ("it_IT", "it_CH"),
    "dutch": ("nl_NL", "en_GB"),
    "russian": ("ru_RU", "en_GB"),
}


def guess_locale(pairs: Iterable[tuple[str, str]]) -> tuple[str | None, str]:
    """From each source and its output: the locale and the evidence for it, or None and any doubt that remains."""
    votes: Counter[str] = Counter()
    languages: Counter[str] = Counter()
    for source, output in pairs:
        text = f"{source[:_LOOKED_AT]}\n{output[:_LOOKED_AT]}"
        votes.update({*_date_orders(text, output), *_DECIMAL.findall(text)})
        words = set(re.findall(r"[^\W\d]{3,}", text.lower()))
        languages.update({language: len(stop_words & words) for language, stop_words in STOP_WORDS.items()})
    has_comma = votes[","] > votes["."]
    # A receipt has no stop words. German reads its decimal commas as most languages do.
    language = max(_DAY_FIRST, key=lambda name: (languages[name], has_comma and name == "german"))
    is_settled = bool(votes["dmy"] or votes["mdy"])
    day_first, month_first = (votes[order if is_settled else f"read {order}"] for order in ("dmy", "mdy"))
    if min(day_first, month_first) > max(day_first, month_first) / (4 if is_settled else 2):
        return None, f"{day_first:,} put the day first and {month_first:,} the month, so no one locale fits"
    if has_comma:
        return _DAY_FIRST[language][0], f"amounts have a decimal comma in {plural(votes[','], 'text')}"
    if month_first > day_first:
        return "en_US", f"the month comes first in the dates of {plural(month_first, 'text')}"
    if day_first:
        locale = _DAY_FIRST[language][language == "english" or votes["."] > votes[","]]
        return locale, f"the day comes first in the dates of {plural(day_first, 'text')}"
    return None, "dates such as 03/04/2025 may be read either way; set locale to en_US or en_GB" if votes["?"] else ""


def _date_orders(text: str, output: str) -> Iterable[str]:
    """A part over 12 settles a date. The ISO date that the output made of it shows only how the model read it."""
    made = {tuple(map(int, parts)) for parts in _ISO_DATE.findall(output)}
    for one, _, other, year in _NUMERIC_DATE.findall(text):
        first, second, short_year = int(one), int(other), int(year) % 100
        if first == second or not 0 < min(first, second) <= 12 or max(first, second) > 31:
            continue
        if max(first, second) > 12:
            yield "dmy" if first > 12 else "mdy"
        elif (short_year, second, first) in made:
            yield "read dmy"
        else:
            yield "read mdy" if (short_year, first, second) in made else "?"
