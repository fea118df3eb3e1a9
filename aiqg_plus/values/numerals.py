"""Digits with their separators, as a number: `1,234.56`, `1.234,56`, `1 234,56`, `1'234.56`, `12,34,567`."""

from decimal import Decimal

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.locale import Locale

MAX_DIGITS = 28
"""A longer run of digits is an id."""

# The reader has turned every kind of no-break space into \xa0.
_chain = lazy_pattern(r"[.,]?[0-9]+(?:[.,][0-9]+|['\xa0][0-9]{3}(?![0-9])){0,12}")
_spaced = lazy_pattern(r"[1-9][0-9]{0,2}((?: [0-9]{3}){1,8})(?:([.,])[0-9]{1,2})?(?![0-9]|[.,:/-][0-9])")
_grouped = lazy_pattern(
    r"([1-9][0-9]{0,2}([.,'\xa0])(?:[0-9]{3}\2)*[0-9]{3}|[1-9][0-9]?(,)(?:[0-9]{2},)+[0-9]{3})(?:(?!\2|\3)[.,]([0-9]+))?"
)
_simple = lazy_pattern(r"([0-9]*)(?:[.,]([0-9]+))?")
_WHOLE_AMOUNT_COUNTRIES = ("ID", "VN")


def read_numeral(text: str, start: int, locale: Locale) -> tuple[int, Decimal | None, bool]:
    """Where the numeral at `start` ends, its value if it has one (`1.2.3` has none), and whether it is a tie.

    A tie, such as `1.234`, is a decimal by the locale and could have been a thousand times that.
    """
    chain = _chain().match(text, start)
    assert chain is not None
    written, end = chain[0], chain.end()
    if written.isdigit():
        spaced = _spaced().match(text, start) if text[end : end + 1] == " " else None
        # A group that begins with 0 is no number by itself.
        if spaced and (locale.space_groups or spaced[2] == "," or " 0" in spaced[1]):
            return spaced.end(), Decimal(spaced[0].replace(" ", "").replace(",", ".")), False
        return end, Decimal(written) if len(written) <= MAX_DIGITS else None, False
    number, tie = _interpret(written, locale)
    if number is None and "," in written[1:]:
        # A list without spaces, as in a CSV file: take the longest first item that is a number.
        while number is None and "," in written[1:]:
            written = written.rpartition(",")[0]
            if "," not in written or _grouped().fullmatch(written):
                number, tie = _interpret(written, locale)
        end = start + len(written)
    return end, number, tie


def thousands_by_custom(locale: Locale) -> bool:
    """Whether the country's prices have no cents, and its tills print `25.000` and `25,000` alike."""
    return locale.territory in _WHOLE_AMOUNT_COUNTRIES


def _interpret(written: str, locale: Locale) -> tuple[Decimal | None, bool]:
    if len(written) > 2 * MAX_DIGITS:
        return None, False
    grouped = _grouped().fullmatch(written)
    tie = grouped is not None and not grouped[4] and written.count(locale.decimal) == 1
    if grouped and not tie:
        whole = grouped[1].replace(grouped[2] or grouped[3], "")
        return Decimal(f"{whole}.{grouped[4]}" if grouped[4] else whole), False
    if _simple().fullmatch(written):
        return Decimal(written.replace(",", ".")), tie
    return None, False
