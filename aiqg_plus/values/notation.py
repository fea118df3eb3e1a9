"""Numbers that are written as more than a numeral: `3/4`, `1½`, `2×10⁵`, `1e5`, `2^10`, `6√2`."""

from decimal import Decimal
from unicodedata import numeric

from msgspec import Struct

from aiqg_plus.text.markup import RAISED
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.value import Value, number_at

FRACTION_SIGNS = "¼½¾⅓⅔⅛⅜⅝⅞"
_PI = Decimal("3.141592653589793")
_LOWERED = {raised: plain for plain, raised in RAISED.items()}

# How each of the patterns below begins.
_may_follow = lazy_pattern(rf"[/⁄^eE⁻⁺⁰¹²³⁴-⁹]|[ -][1-9]| ?[×xX*·⋅√π{FRACTION_SIGNS}]")
_fraction = lazy_pattern(rf"(?:[ -]([1-9][0-9]?))?[/⁄]([1-9][0-9]{{0,3}})(?![0-9]|[.,/][0-9])| ?([{FRACTION_SIGNS}])")
_typeset_fraction = lazy_pattern(r"(?: ([1-9][0-9]?))?⁄([1-9][0-9]{0,11})")
_exponent = lazy_pattern(r"[eE]([+-]?[0-9]{1,2})(?![0-9A-Za-z]|[-_][0-9A-Za-z])")
_POWER = r"(\^[-−+]?[0-9]{1,2}(?![0-9]|\.[0-9])|\^\([-−+]?[0-9]{1,2}\)|[⁻⁺]?[⁰¹²³⁴-⁹]{1,2})"
_power = lazy_pattern(_POWER)
_times_ten = lazy_pattern(rf" ?[×xX*·⋅] ?10{_POWER}")
_irrational = lazy_pattern(r" ?√ ?([0-9]{1,9})(?![.,]?[0-9])| ?π")


class Notation(Struct, frozen=True):
    """See `Value` for `parts` and `terms`."""

    number: Decimal
    end: int
    parts: tuple[Value, ...] = ()
    terms: tuple[Value, ...] = ()


def read_notation(text: str, start: int, end: int, number: Decimal) -> Notation | None:
    """What the numeral at `start:end` comes to with the notation that follows it, or the root sign before it."""
    if text[start - 1 : start] != "√" and not _may_follow().match(text, end):
        return None
    written = text[start:end]
    first = Value("number", start, end, written, number)
    if text[start - 1 : start] == "√":
        return Notation(number.sqrt(), end, terms=(first,))
    if written.isdigit() and text[start - 1 : start] != "/" and (fraction := _read_fraction(text, first)):
        return fraction
    if exponent := _exponent().match(text, end):
        is_number = "." in written or "," in written or len(written) == 1
        return Notation(number.scaleb(int(exponent[1])), exponent.end()) if is_number else None
    if power := _times_ten().match(text, end):
        # In a blood count, `×10⁹/L` is the unit.
        return Notation(number.scaleb(_whole(power[1])), power.end(), (first,) * text.startswith("/", power.end()))
    if root := _irrational().match(text, end):
        terms = (first, number_at(text, *root.span(1))) if root[1] else (first,)
        return Notation(number * (Decimal(root[1]).sqrt() if root[1] else _PI), root.end(), terms=terms)
    power = _power().match(text, end)
    # A raised digit after any other number is a footnote.
    if power and number and (power[1][0] == "^" or written == "10"):
        return Notation(number ** _whole(power[1]), power.end(), terms=() if written == "10" else (first,))
    return None


def sign_value(sign: str) -> Decimal:
    """The value of one of `FRACTION_SIGNS`."""
    return Decimal(round(numeric(sign) * 24)) / 24


def _whole(exponent: str) -> int:
    return int(exponent.translate(_LOWERED).replace("−", "-").strip("^()"))


def _read_fraction(text: str, first: Value) -> Notation | None:
    """`3/4`, `1 1/2` or `1½`. Unless it is typeset as a fraction, any of its numbers may be what is meant."""
    whole = first.content
    if typeset := _typeset_fraction().match(text, first.end):
        below = number_at(text, *typeset.span(2))
        if typeset[1]:
            return Notation(whole + int(typeset[1]) / below.content, typeset.end())
        return Notation(whole / below.content, typeset.end(), terms=(first, below))
    match = _fraction().match(text, first.end)
    if match is None:
        return None
    if match[3]:
        return Notation(whole + sign_value(match[3]), match.end())
    below = number_at(text, *match.span(2))
    if not match[1]:
        return Notation(whole / below.content, match.end(), (first, below)) if whole < below.content else None
    if int(match[1]) >= below.content or below.content not in (2, 3, 4, 8, 16):
        return None
    start, end = match.start(1), match.end()
    share = Value("number", start, end, text[start:end], int(match[1]) / below.content)
    return Notation(whole + share.content, end, (first, share))
