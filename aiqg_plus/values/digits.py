"""Which significant digits the numbers of a text can have, told without reading them.

A scale, a sign or a percentage moves the point and keeps the digits. The reader's rules that make other digits all
need one of the pieces that `_kind` tells apart, so a new rule of that sort must be added there.
"""

from decimal import Decimal
from unicodedata import normalize

from aiqg_plus.text.lazy import Memo
from aiqg_plus.text.normalize import has_unspaced, lazy_pattern
from aiqg_plus.values.conversions import in_any_unit, is_period
from aiqg_plus.values.lexicon import LETTER, word_key
from aiqg_plus.values.spelled import MERE_ARTICLES, SCALES, begins_number, gives_one_digit, joins_number
from aiqg_plus.values.units import HUNDREDTHS, kind_of, may_begin_unit, unit_of
from aiqg_plus.values.value import NUMERIC, Value

_SHAPES = bytes(
    48 if 48 <= code < 58 else code if code > 127 or chr(code) in "%/^" or chr(code).isalpha() else 32
    for code in range(256)
)
"""For `bytes.translate`: each digit as 0, and a space for the signs that make no number."""
_CENTURIES = ("18", "19", "20", "21")
_LONGEST_REMEMBERED = 100

_piece = lazy_pattern(rf"0+(?:/0+)*|[{LETTER}]+|\S")
# "Twenty-five" and "2 hours and 30 minutes", in the letters of `_kind`. A first literal is quick to find.
_makes_digits = lazy_pattern("x|wj?[wb]|bj?[wb]|u.{0,2}j?[nwb].{0,4}[ub]|b.{0,2}j?[nwb].{0,4}[ub]")


def significant_digits(number: Decimal) -> str:
    return str(number).partition("E")[0].replace(".", "").strip("-0")


def matching_digits(stated: Value) -> list[str] | None:
    """The significant digits that a number must have to match this one, in any unit. None if they may be any."""
    digits: list[str] = []
    for reading in stated.readings:
        if reading.kind not in NUMERIC or reading.step or reading.bound or not all(map(is_period, reading.per)):
            return None
        digits += map(significant_digits, in_any_unit(reading.content, reading.unit))
    return digits


def needs_writing(digits: str) -> bool:
    """False for the significant digits that one word may give, and for a year, whose century may be left out."""
    return len(digits) > 5 or (len(digits) > 1 and not digits.startswith(_CENTURIES))


def has_only_written_digits(text: str) -> bool:
    """True only if each number of a text without markup has its significant digits in writing, or does not need to."""
    if has_unspaced(text):
        return False
    tokens = text.encode(errors="replace").translate(_SHAPES).split()
    return not _makes_digits().search("".join(map(_KINDS.__getitem__, tokens)))


def _kinds(token: bytes) -> str:
    return "".join(map(_kind, _piece().findall(token.decode())))


_KINDS = Memo(_kinds, 1 << 15, keeps=lambda token: len(token) <= _LONGEST_REMEMBERED)


def _kind(piece: str) -> str:
    """`n` is a numeral, `w` a number in a word, `j` a word that joins those, `u` a unit, and `b` a unit or either.

    `x` may make other digits by itself: `3/4`, `2^10`, `√`, `twelve`, or the `cents` of `3 dollars and 50 cents`.
    """
    if piece[0] == "0":
        return "x" if piece.count("/") == 1 else "n"
    key, unit = word_key(piece), unit_of([piece])[0]
    if piece in "^√π⁄" or piece.isnumeric() or unit in HUNDREDTHS or normalize("NFKC", piece) != piece:
        return "x"
    is_unit = unit == "pound" or (may_begin_unit(piece) and kind_of(unit) != "money")
    if begins_number(key) or key in SCALES:
        return "x" if not gives_one_digit(key) else "b" if is_unit else "n" if key in MERE_ARTICLES else "w"
    return ("b" if is_unit else "j") if joins_number(key) else "u" if is_unit else "."
