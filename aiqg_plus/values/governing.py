"""A source's numbers with the unit, rate and scale that a header, a label, a key or a heading gives them."""

from bisect import bisect_right
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import islice, pairwise

from msgspec import Struct
from msgspec.structs import replace

from aiqg_plus.text.languages import table_of, words_of
from aiqg_plus.text.lazy import lazy
from aiqg_plus.text.normalize import lazy_pattern
from aiqg_plus.text.stop_words import ANY_STOP_WORD
from aiqg_plus.text.tables import without_cell_commas
from aiqg_plus.values.labels import Labels, Outline
from aiqg_plus.values.lexicon import word_key
from aiqg_plus.values.locale import Locale
from aiqg_plus.values.rates import period_named, with_rate
from aiqg_plus.values.reader import read_values
from aiqg_plus.values.scales import Declared, at_scale, declared_scales
from aiqg_plus.values.units import HINTS, HUNDREDTHS, kind_of, label_words, needs_unit, unit_of, units_in
from aiqg_plus.values.value import Value, is_year

GoverningUnit = tuple[str, tuple[str, ...]]
"""A unit, and what it goes by."""

_IMPLIED = table_of("units.implied_by")
_MARKS = {'"': "inch", "”": "inch", "″": "inch", "'": "foot", "’": "foot", "′": "foot"}
_ALWAYS_OPEN = {"24": "hour", "7": "day"}
_SMALL_WORDS = ANY_STOP_WORD | words_of("grammar.subordinators")
_PER_ITEM = words_of("units.per") | words_of("units.per_item")
_SUBHEADINGS = words_of("units.share_counts") | {""}
_REACH = 160

_words_after = lazy_pattern(
    r"\+?(?:[ \xa0-]{1,2}|[ \r]{0,2}\n[ \t]{0,8}(?![\w ]{1,40}:))?([^\W\d_]+)(?: ([^\W\d_]+))?(?: ([^\W\d_]+))?"
)
_words_before = lazy_pattern(r"(?:([^\W\d_]+) )?([^\W\d_]+)\W{0,3}\Z")
_four_digits = lazy_pattern("[0-9]{4}")
_sign_below = lazy_pattern(r"[ \r]*\n%")
_after_name = lazy_pattern(r"[A-Z]\w+(?:, | \()\Z")


class _Named(Struct, frozen=True):
    """What a label says of its numbers."""

    units: tuple[GoverningUnit, ...]
    declared: tuple[GoverningUnit, ...]
    """Those that it sets apart, in brackets, after `in` or at the end of a key."""
    implied: tuple[str, ...]
    is_unit: bool
    """It is nothing but a unit."""
    period: str
    scales: tuple[Declared, ...]
    is_per_item: bool


def source_values(text: str, locale: Locale) -> list[Value]:
    """The values of a source, in order. A number that nothing gives a unit is `unitless`."""
    return govern(text, read_values(without_cell_commas(text), locale))


def govern(text: str, values: list[Value]) -> list[Value]:
    """As `source_values`, from the values as they are written."""
    frame = _Frame(text, values)
    return [frame.governed(at) for at in range(len(values))]


@lru_cache(maxsize=4096)
def _named(label: str) -> _Named:
    units: list[GoverningUnit] = []
    declared: list[GoverningUnit] = []
    is_unit, position = False, 0
    for unit, (start, end) in units_in(label):
        before = [word_key(word) for word in label_words(label[position:start])]
        if start < position or label[:start].rstrip(" -_")[-1:].isdigit():
            continue
        if label[:start].rstrip().endswith("/") or not words_of("units.per").isdisjoint(before[-1:]):
            continue
        rate = with_rate(label.replace("_", " "), Value("quantity", start, end, "", Decimal(0), unit))
        units.append((rate.unit, rate.per))
        in_brackets = label.rfind("(", 0, start) > label.rfind(")", 0, start) or any(
            mark in label[:start] for mark in "[（"
        )
        is_last = not any(map(str.isalnum, label[rate.end :]))
        is_unit = is_last and not any(map(str.isalnum, label[:start]))
        is_key = is_last and " " not in label.strip()
        if in_brackets or is_key or unit == "%" or not words_of("units.in_words").isdisjoint(before[-1:]):
            declared.append(units[-1])
        position = rate.end
    words = [word_key(word) for word in label_words(label)]
    implied = () if declared else tuple(_IMPLIED[word] for word in words if word in _IMPLIED)
    is_per_item = not _PER_ITEM.isdisjoint((*words, *map(" ".join, pairwise(words))))
    scales = tuple(declared_scales(label))
    return _Named(tuple(units), tuple(declared), implied, is_unit, period_named(label), scales, is_per_item)


class _Frame:
    def __init__(self, text: str, values: list[Value]) -> None:
        self._text = text
        self._values = values
        self._last_units: dict[int, list[GoverningUnit]] = {}
        self._last_percent: Value | None = None

    @lazy
    def _outline(self) -> Outline:
        return Outline(self._text)

    @lazy
    def _scales(self) -> list[tuple[int, int, list[Declared]]]:
        """The declarations that hold beyond their line, in groups, each after where it starts and stops being sure."""
        groups: list[list[Declared]] = []
        for declared in declared_scales(self._text):
            if self._outline.is_local(declared.start):
                continue
            first = groups[-1][0].start if groups else -_REACH
            if declared.start - first >= _REACH or "\n" in self._text[first : declared.start]:
                groups.append([declared])
            elif all(declared.scale != other.scale for other in groups[-1]):
                groups[-1].append(declared)
        limits = [*(group[0].start for group in groups[1:]), len(self._text)]
        return [
            (group[0].start, self._outline.end_of_data(group[0].start, limit), group)
            for group, limit in zip(groups, limits, strict=False)
        ]

    @lazy
    def _share_with_cents(self) -> float:
        """Where few figures have two decimals, those are prices, as `except per share data` says."""
        figures = [one for one in self._values if one.kind in ("number", "money") and not is_year(one)]
        return sum(one.content.as_tuple().exponent == -2 for one in figures) / len(figures)

    @lazy
    def _groups_thousands(self) -> bool:
        """Whether figures of four digits have a separator, so that `2018` is none of them."""
        figures = [one for one in self._values if one.kind in ("number", "money") and one.scale == 1]
        sized = [one.text for one in figures if 1000 <= abs(one.content) < 10_000 and not is_year(one)]
        return bool(sized) and not any(map(_four_digits().search, sized))

    def _is_surely_year(self, at: int) -> bool:
        value = self._values[at]
        near = self._values[max(0, at - 1) : at + 2]
        return is_year(value) and (
            self._groups_thousands
            or any(one.kind == "number" and is_year(one) and abs(one.content - value.content) == 1 for one in near)
        )

    def governed(self, at: int) -> Value:
        value = self._values[at]
        if value.kind != "number":
            self._last_percent = value if value.kind == "percent" else None
        if value.kind not in ("number", "money") or value.implied:
            return _bare(value) if value.kind in ("number", "date") else value
        labels = self._outline.labels((value.start, value.end), self._values[at - 1].end if at else 0)
        own = [_named(label) for label in labels.own if label]
        # "Price per month" outweighs a row that is labelled "Annual".
        periods = {label.period for label in own if label.is_per_item or not any(one.is_per_item for one in own)} - {""}
        if len(periods) == 1 and not value.per:
            value = replace(value, per=tuple(periods))
        readings = [reading for reading in value.readings if reading.kind == value.kind]
        others = [reading for reading in value.also if reading.kind != value.kind]
        if value.kind == "number":
            # The numbers of "142/88" or "2.1, 2.4, 3.3" have one unit.
            goes_on = (
                at and not labels.in_table and self._text[self._values[at - 1].end : value.start][:3] in ("/", ", ")
            )
            inherited = self._last_units.get(at - 1, []) if goes_on else []
            inherited = [*inherited, *self._percent_above(value, labels)]
            units = list(dict.fromkeys((*self._units_over(labels, own, value), *self._units_around(at), *inherited)))
            self._last_units = {at: units}
            others += (
                replace(reading, kind=kind_of(unit), unit=unit, per=per or value.per, also=())
                for unit, per in units
                for reading in readings
                if needs_unit(unit) or unit in HUNDREDTHS
            )
            others += _in_scaled_units(others, (*own, *map(_named, labels.headings)))
        scaled = self._scaled(readings, labels, own)
        if len(scaled) > len(readings) and self._is_surely_year(at):
            scaled = [one for one in scaled if one.scale == 1]
        first, *rest = (*scaled, *others)
        return _bare(replace(first, also=tuple(rest), parts=value.parts))

    def _percent_above(self, value: Value, labels: Labels) -> list[GoverningUnit]:
        """With a cell to a line, the figures under a percentage are more of them while they have its decimals."""
        places = value.content.as_tuple().exponent
        above = value if _sign_below().match(self._text, value.end) else self._last_percent
        self._last_percent = above
        if above and labels.is_alone and abs(value.content) <= 100 and above.content.as_tuple().exponent == places < 0:
            return [("%", ())]
        self._last_percent = None
        return []

    def _units_over(self, labels: Labels, own: list[_Named], value: Value) -> Iterator[GoverningUnit]:
        for label in own:
            yield from label.units
            yield from ((unit, ()) for unit in label.implied if _may_imply(unit, value))
        for label in map(_named, (cell for cell in labels.beside if 0 < len(cell) < 20 and not cell[0].isdigit())):
            if label.is_unit:
                yield from label.units
        if not any(label.declared for label in own):
            for heading in labels.headings:
                label = _named(heading)
                yield from label.units if label.is_unit or heading[-1:] == ":" or heading[:1] == "#" else label.declared

    def _units_around(self, at: int) -> Iterator[GoverningUnit]:
        """The units that a sentence gives a number from a distance: `5 or more years`, `aged 45`, `Day 14`."""
        text, value = self._text, self._values[at]
        after = _words_after().match(text, value.end)
        following = [word for word in after.groups() if word] if after else []
        before = _words_before().search(text, max(0, value.start - 30), value.start)
        leading = [word_key(word) for word in before.groups() if word] if before else []
        units = [_MARKS.get(text[value.end : value.end + 1], ""), _unit_after(following)]
        units += [_IMPLIED[word] for word in leading if word in _IMPLIED and _may_imply(_IMPLIED[word], value)]
        units += [
            unit_of([word])[0]
            for word in leading[-1:]
            if len(word) > 2 and text[value.start - 2 : value.start - 1].isalpha()
        ]
        if text.startswith((",", ")"), value.end) and _after_name().search(text, max(0, value.start - 30), value.start):
            units.append("year")
        if "24/7" in text[max(0, value.start - 3) : value.end + 2]:
            units.append(_ALWAYS_OPEN.get(value.text, ""))
        yield from ((unit, ()) for unit in units if needs_unit(unit))
        # In "7 days for members and 5 for guests" the unit is said once.
        follows_no_noun = leading and (leading[-1] in _SMALL_WORDS or text[value.start - 2 : value.start] == ", ")
        if (
            follows_no_noun
            and text[value.start - 1] == " "
            and not is_year(value)
            and _SMALL_WORDS.issuperset(following[:1])
        ):
            near = self._values[max(0, at - 3) : at + 3]
            yield from ((one.unit, one.per) for one in near if one.family == "number" and self._are_near(one, value))

    def _are_near(self, one: Value, other: Value) -> bool:
        start, end = min(one.end, other.end), max(one.start, other.start)
        between = self._text[start:end] if end - start < _REACH else ""
        return any(map(str.isalpha, between)) and "\n\n" not in between

    def _scaled(self, readings: list[Value], labels: Labels, own: list[_Named]) -> list[Value]:
        """The readings of a figure under its scale. Where that surely holds, they come before those as printed."""
        value = readings[0]
        readings = [replace(reading, also=(), per=value.per) for reading in readings]
        declared = {unit for label in own for unit, _ in label.declared}
        if value.scale > 1 or value.spelled:
            return readings
        if value.kind == "number" and not declared.isdisjoint(HUNDREDTHS):
            return [*(replace(one, content=one.content / 100) for one in readings), *map(_unscaled, readings)]
        scales, is_sure = self._scales_of(value, labels, own)
        currencies = {unit for unit in declared if kind_of(unit) == "money"} or {one.currency for one in scales[:1]}
        currency = currencies.pop() if len(currencies) == 1 and not value.unit and (is_sure or not scales) else ""
        priced = [replace(one, kind="money", unit=currency) for one in readings] if currency else readings
        scaled = [at_scale(reading, one.scale) for one in scales for reading in priced]
        if is_sure:
            return [*scaled, *map(_unscaled, readings)]
        return [*(priced if labels.is_data else readings), *scaled]

    def _scales_of(self, value: Value, labels: Labels, own: list[_Named]) -> tuple[list[Declared], bool]:
        """The scales that may hold for a figure, and whether one surely does."""
        has_cents = value.content.as_tuple().exponent == -2
        if has_cents and any(label.is_per_item and not label.scales for label in own):
            return [], False
        if scales := [declared for label in own for declared in label.scales]:
            return scales, labels.is_data and not is_year(value)
        if not self._scales:
            return [], False
        at = bisect_right(self._scales, value.start, key=lambda entry: entry[0]) - 1
        _, sure_until, scales = self._scales[max(at, 0)]
        is_per_item = any(label.is_per_item for label in (*own, *_nearest_heading(labels)))
        has_own_unit = any(needs_unit(unit) for label in own for unit, _ in label.declared)
        is_counting = not (labels.is_data or value.unit) and _words_after().match(self._text, value.end)
        is_per_item = is_per_item or (has_cents and scales[0].has_exceptions and self._share_with_cents < 1 / 3)
        if (has_cents and is_per_item) or has_own_unit or (at < 0 and not labels.is_data):
            return [], False
        if is_counting and "|" not in self._text[max(0, value.start - 3) : value.start] and value.content < 100:
            return [], False
        may_be_price = has_cents and (scales[0].has_exceptions or self._share_with_cents < 2 / 3)
        is_excepted = is_per_item or is_year(value) or may_be_price
        return scales, at >= 0 and labels.is_data and value.start < sure_until and not is_excepted


def _nearest_heading(labels: Labels) -> list[_Named]:
    """The last, and the one that `Basic` and `Diluted` divide, unless that declares the scale."""
    above = (one for one in reversed(labels.headings) if word_key(one.strip(": ")) not in _SUBHEADINGS)
    return [*map(_named, labels.headings[-1:]), *(one for one in map(_named, islice(above, 1)) if not one.scales)]


def _in_scaled_units(readings: list[Value], labels: tuple[_Named, ...]) -> list[Value]:
    """Under `square feet in millions`, the unit and the scale go together."""
    return [
        at_scale(reading, declared.scale)
        for label in labels
        for declared in label.scales
        for reading in readings
        if reading.kind == "quantity" and any(unit == reading.unit for unit, _ in label.units)
    ]


def _may_imply(unit: str, value: Value) -> bool:
    """A rate of 0.15 is 15%, and a tax of 18.00 an amount."""
    return unit != "%" or (1 <= abs(value.content) <= 100 and not value.text.endswith(".00"))


def _unit_after(words: list[str]) -> str:
    """The unit of `27 in`, `2 long years` or `5 or more years`."""
    if words and (hint := HINTS.get(words[0]) or HINTS.get(words[0].lower())):
        return hint
    for at, word in enumerate(words):
        if len(word) > 2 and word.islower() and (unit := unit_of(words[at:])[0] or HINTS.get(word, "")):
            return unit
        if not word.islower() or (word in ANY_STOP_WORD and word not in words_of("grammar.or_words")):
            break
    return ""


def _unscaled(reading: Value) -> Value:
    return replace(reading, unscaled=True)


def _bare(value: Value) -> Value:
    """The value with each of its bare numbers marked."""
    also, parts = tuple(map(_bare, value.also)), tuple(map(_bare, value.parts))
    return replace(value, unitless=value.kind == "number", also=also, parts=parts)
