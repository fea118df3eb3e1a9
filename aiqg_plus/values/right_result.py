"""Whether the result that an output gives for its calculation is right, and if not, which is."""

from decimal import ROUND_DOWN, ROUND_UP, Decimal

from msgspec.structs import replace

from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.values.calculation import Calculation
from aiqg_plus.values.matching import last_place, rounds_to
from aiqg_plus.values.value import Value, is_year

# A quotient that was worked out by hand is often off in its fifth figure.
SLIP = Decimal("0.0002")
_FLOAT_ERROR = Decimal("1e-14")
_MOST_PLACES = 6

_numeral = lazy_pattern(r"[0-9](?:[0-9.,]*[0-9])?")
_word_follows = lazy_pattern(r" [^\W\d]")


def is_right(text: str, stated: Value, calculation: Calculation, link: str) -> bool:
    """`link` is as in `Side`. A word such as `less` may stand for the result's sign."""
    results = calculation.results_for(stated)
    unsigned = map(abs, results if link == "(" or _word_follows().match(text, stated.end) else ())
    return any(_is_result(stated, one, calculation.divides, link == "≈") for one in (*results, *unsigned))


def right_result(text: str, stated: Value, calculation: Calculation) -> str | None:
    """What should stand in place of a result that is not right, if the calculation proves that."""
    results = calculation.results_for(stated)
    if not results or not _is_arithmetic(text, calculation, stated):
        return None
    figure = min(results, key=lambda one: abs(one - stated.content)) / stated.scale
    is_numeral = not (stated.parts or stated.terms or stated.spelled)
    places = max(-stated.content.as_tuple().exponent * is_numeral, 0 if figure == int(figure) else 2)
    digits = f"{abs(figure):,.{min(places, _MOST_PLACES)}f}"
    return "-" * (figure < 0) + (_numeral().sub(digits, stated.text.lstrip("-−–"), count=1) if is_numeral else digits)


def _is_result(stated: Value, result: Decimal, is_quotient: bool, is_rough: bool) -> bool:
    """Right after its calculation, a quotient may also be cut short, or rounded up to a whole number."""
    if any(rounds_to(result, replace(one, bound="about" if is_rough else ""), True) for one in stated.readings):
        return True
    if abs(result - stated.content) <= abs(result) * _FLOAT_ERROR:
        return True
    place = last_place(stated)
    steps = result / place
    if not is_quotient or steps == int(steps):
        return False
    roundings = (ROUND_DOWN, ROUND_UP) if place == 1 and stated.kind in ("number", "quantity") else (ROUND_DOWN,)
    is_cut = any(steps.to_integral_value(rounding) * place == stated.content for rounding in roundings)
    return is_cut or bool(abs(result - stated.content) <= abs(result) * SLIP)


def _is_arithmetic(text: str, calculation: Calculation, result: Value) -> bool:
    """Whether it surely is, unlike `2 adults + 1 child = $45`, `18-25 = 40%` or `2025 - 2024 = $520`."""
    node, values = calculation.node, calculation.values
    # Where only the result has a scale, the source is what cannot be read.
    if result.scale > calculation.scale == 1 and all(value.scale == 1 for value in values):
        return False
    if any(map(is_year, values)) or (node.value and "/" in node.value.text and result.unit not in ("", "%")):
        return False
    if ":" in node.written(text):
        return False
    # The "6s" of "6s - 4 = 116" has an unknown, and no seconds.
    if not result.unit and any(value.text[-1].islower() and value.text[-2:-1].isdigit() for value in values):
        return False
    is_rising = len(values) == 2 and 0 <= values[0].content < values[1].content
    if is_rising and text[values[0].end : values[1].start] in ("-", "–") and result.content > 0:
        return False
    has_counts = any(leaf.has_words and leaf.value and not leaf.value.unit for leaf in node.leaves)
    if result.kind == "money" and all(value.kind != "money" for value in values):
        return not (has_counts or any(value.kind == "quantity" for value in values))
    return not (has_counts and node.operator in ("+", "-"))
