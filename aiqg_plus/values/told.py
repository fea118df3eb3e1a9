"""Working that is told in words: `subtracting 4,300 from 4,820 gives 520`, `up 12% from $4,300 to $4,820`."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import accumulate, islice, permutations

from aiqg_plus.text.languages import any_of, words_of
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.phrases import phrase_key
from aiqg_plus.text.tables import TableRow, tables
from aiqg_plus.values.matching import rounds_to
from aiqg_plus.values.steps import one_step
from aiqg_plus.values.units import units_agree
from aiqg_plus.values.value import NUMERIC, Value, is_year, values_in

_REACH = 300
_MOST_OPERANDS = 4
_MOST_TERMS = 12
_MOST_RESULTS = 50
"""How many results are kept, which keeps the time linear."""

# The stop of "vs. $5" ends none.
_sentence_end = lazy_pattern(r"[.!?]\s(?![$€£0-9])|\n")
_before_base = lazy_pattern(rf"(?i)\b{any_of('digits.before_bases')}\.?[ *]+\Z")


class Told:
    """`values` are those that the text states, and `is_known` says which of them may be operands."""

    def __init__(self, text: str, values: list[Value], is_known: Callable[[Value], object]) -> None:
        self._text = text
        self._values = [value for value in values if value.kind in NUMERIC]
        self._is_known = is_known
        self._results = list(islice(self._in_tables(), _MOST_RESULTS)) if "|" in text else []
        for value in self._values:
            if len(self._results) < _MOST_RESULTS and self._is_result(value):
                self._results.append(value)

    def has(self, value: Value) -> bool:
        """Whether a value is one of the results, rounded or as a percentage too."""
        return any(_restates(value, result) for result in self._results)

    def explains(self, value: Value) -> bool:
        """As `has`, or it is the 100 that makes a percentage of a result."""
        is_hundred = value.kind == "number" and value.content == 100
        following = values_in(self._values, (value.end, value.end + _REACH))[:1] if is_hundred else []
        return self.has(value) or any(one.kind == "percent" and self.has(one) for one in following)

    def _in_tables(self) -> Iterator[Value]:
        """The total under a column, and the cells of a column that is headed `Change`."""
        for table in tables(self._text):
            above: dict[int, list[Value]] = {}
            for row in table.rows:
                cells = self._figures(row)
                known = [value for value in cells.values() if self._is_known(value)][:_MOST_TERMS]
                for column, value in cells.items():
                    header = " ".join(self._text[start:end] for start, end in table.headers_of(column))
                    terms = above.setdefault(column, [])
                    pairs = permutations(known, 2) if _names_change(header) else ()
                    if self._is_known(value):
                        terms.append(value)
                    elif _is_total(value, terms) or any(_are_alike(*two) and _is_change(value, *two) for two in pairs):
                        terms[:] = [*terms, value] if pairs else [value]
                        yield value

    def _figures(self, row: TableRow) -> dict[int, Value]:
        """By its column, the number of each cell after the label that has just one."""
        cells = {column: values_in(self._values, cell) for column, cell in enumerate(row) if column}
        return {column: values[0] for column, values in cells.items() if len(values) == 1}

    def _is_result(self, value: Value) -> bool:
        lead = _sentence_end().split(self._text[max(0, value.start - _REACH) : value.start])[-1]
        rest = _sentence_end().split(self._text[value.end : value.end + _REACH])[0]
        has_verb = not words_of("digits.operations").isdisjoint(phrase_key(lead).split())
        has_change = _names_change(f"{lead} {rest}")
        if not (has_verb or has_change) or self._is_known(value):
            return False
        around = self._operands(value.start - _REACH, value.end + len(rest))
        if has_change and any(_is_change(value, *ends) for ends in self._changes(around)):
            return True
        before = [one for one in around if one.end <= value.start]
        in_sentence = [one for one in before if one.start >= value.start - len(lead)]
        return has_verb and (one_step(value, in_sentence[-_MOST_OPERANDS:]) is not None or _is_sum(value, before))

    def _operands(self, start: int, end: int) -> list[Value]:
        return [one for one in values_in(self._values, (start, end)) if self._is_known(one) or self.has(one)]

    def _changes(self, operands: list[Value]) -> Iterator[tuple[Value, Value]]:
        """Each value that follows a word such as `from`, with the like values next to it."""
        for at, base in enumerate(operands):
            if not is_year(base) and _before_base().search(self._text, max(0, base.start - 20), base.start):
                for others in (reversed(operands[:at]), operands[at + 1 :]):
                    if other := next((one for one in others if _are_alike(base, one)), None):
                        yield base, other


def _names_change(words: str) -> bool:
    return not words_of("digits.changes").isdisjoint(phrase_key(words).split())


def _are_alike(one: Value, other: Value) -> bool:
    return one.kind == other.kind and units_agree(one.unit, other.unit) and not is_year(other)


def _is_change(stated: Value, base: Value, other: Value) -> bool:
    """A fall needs its sign, or a word that stands for it."""
    difference = other.content - base.content
    results = [difference] if _are_alike(stated, base) else []
    if stated.unit == "bp" and base.unit == "%":
        results.append(difference * 100)
    if stated.kind == "percent" and base.content:
        results.append(difference / abs(base.content) * 100)
    return any(rounds_to(result, reading) for result in results for reading in stated.readings)


def _is_sum(stated: Value, before: list[Value]) -> bool:
    """`Adding these gives $67` follows a list."""
    terms = [one.content for one in reversed(before) if _are_alike(stated, one)][:_MOST_TERMS]
    return any(rounds_to(total, stated) for total in list(accumulate(terms))[1:])


def _is_total(stated: Value, above: list[Value]) -> bool:
    """Of a whole column, in which an amount in brackets is taken off."""
    if not 1 < len(above) <= _MOST_TERMS:
        return False
    total = sum((-abs(one.content) if "(" in one.text else one.content for one in above), Decimal(0))
    return any(rounds_to(total, reading) for reading in stated.readings)


def _restates(value: Value, result: Value) -> bool:
    if value.kind == "percent" and result.kind == "number":
        return rounds_to(result.content * Decimal(100), value)
    is_alike = value.kind == "number" or _are_alike(value, result)
    is_alike = is_alike or (result.kind, value.kind) == ("number", "money")
    numbers = [one.content for one in result.readings if one.kind in NUMERIC]
    return is_alike and any(rounds_to(number, reading) for number in numbers for reading in value.readings)
