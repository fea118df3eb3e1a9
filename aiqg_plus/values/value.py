"""A typed value, as read from a text."""

from bisect import bisect_left, bisect_right
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct

Kind = Literal["number", "money", "quantity", "percent", "date", "time", "id", "email", "phone"]
NUMERIC = frozenset(("number", "money", "quantity", "percent"))

Derived = Literal["none", "shown", "simple"]
"""Which worked-out numbers count as grounded."""

Day = tuple[int, int, int]
"""Year, month and day, with 0 for a part that is left out. A year under 100 does not say its century."""


class Value(Struct, frozen=True, gc=False):
    """`text` is the value as written, and stands at `start:end` of what was read."""

    kind: Kind
    start: int
    end: int
    text: str
    content: Any
    """A `Decimal`; a `Day`; a time's hour, minute and second (-1 if left out); or a text in one spelling."""
    unit: str = ""
    """A currency or unit; a phone's country code; the sign of an id such as `HER2+`; for a time, `pm`, or `open`
    where it names no half of the day."""
    also: tuple["Value", ...] = ()
    """Other readings that are as good, such as the negative one of `(45.00)`."""
    parts: tuple["Value", ...] = ()
    """Values inside this one that count by themselves: a date's year, the 4 and the 5 of `4/5`."""
    scale: int = 1
    step: Decimal | None = None
    """What a scaled number is rounded to: 100,000 for `1.2M`."""
    swapped: Day | None = None
    """The month-first reading of a date that only a locale can settle; `content` is the day-first one."""
    spelled: bool = False
    implied: bool = False
    """It supports a value and states none: `a day`, `third`, `twice`."""
    bound: str = ""
    """`over`, `under` or `about`, for a round number that prose states so."""
    comparator: str = ""
    """`>`, `≥`, `<` or `≤`."""
    per: tuple[str, ...] = ()
    """What a rate goes by: `kg` and `day` for `5 mg/kg/day`."""
    terms: tuple["Value", ...] = ()
    """Numbers that this one is worked out from, and that do not count by themselves: the 6 and the 2 of `6√2`."""
    utc: frozenset[tuple[int, ...]] = frozenset()
    """For a time with a zone, the hour and minute that it may be in UTC; for the date before one, its day in UTC."""
    unitless: bool = False
    """A source's number that has no unit, beside it or over it, and so grounds none."""
    unscaled: bool = False
    """A source's figure as it is printed under `in millions`, which grounds no amount in prose."""

    @property
    def readings(self) -> tuple["Value", ...]:
        return (self, *self.also)

    @property
    def family(self) -> str:
        """The kind, with all numbers as one."""
        return "number" if self.kind in NUMERIC else self.kind


def number_at(text: str, start: int, end: int) -> Value:
    """The run of digits at `start:end`, as a bare number."""
    return Value("number", start, end, text[start:end], Decimal(text[start:end]))


def is_year(value: Value) -> bool:
    return len(value.text) == 4 and value.text.isdigit() and value.text[:2] in ("18", "19", "20")


def values_in(values: list[Value], span: tuple[int, int]) -> list[Value]:
    """Those of a text's values that lie in the span, or reach into it."""
    first = bisect_right(values, span[0], key=lambda value: value.end)
    return values[first : bisect_left(values, span[1], key=lambda value: value.start)]


def between_values(text: str, values: list[Value]) -> list[str]:
    """What stands before, between and after a text's values."""
    edges = [0, *(edge for value in values for edge in (value.start, value.end)), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def describe(value: Value) -> str:
    """How a value was read, on one line: `the amount 1234.56 EUR`."""
    names = {"money": "amount", "percent": "percentage", "email": "email address", "phone": "phone number"}
    spellings = [_spelling(reading) for reading in value.readings]
    if value.swapped:
        spellings.append(_day(value.swapped))
    return f"the {names.get(value.kind, value.kind)} {' or '.join(dict.fromkeys(spellings))}"


def plain_digits(number: Decimal) -> str:
    """A number without an exponent or zeros at the end of its fraction."""
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _spelling(value: Value) -> str:
    if value.kind == "date":
        return _day(value.content)
    if value.kind == "time":
        zoned = "".join(f" ({hour:02}:{minute:02} UTC)" for hour, minute in sorted(value.utc)[:1])
        return ":".join(f"{part:02}" for part in value.content if part >= 0) + zoned
    if value.kind == "phone" and value.unit:
        return f"+{value.unit} {value.content}"
    if value.kind in NUMERIC:
        unit = "/".join((value.unit if value.unit in ("", "%") else f" {value.unit}", *value.per))
        return f"{value.comparator}{plain_digits(value.content)}{unit}"
    return str(value.content)


def _day(day: Day) -> str:
    year, month, number = (f"{part:02}" if part else "??" for part in day)
    return f"{year:?>4}-{month}-{number}"
