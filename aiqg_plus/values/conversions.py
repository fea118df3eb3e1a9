"""Exact conversions between units. A month has no fixed number of days, and no currency has a fixed rate."""

from decimal import Decimal

# For each dimension, its units in terms of one of them.
_SIZES = {
    "time": "ns 1e-9, µs 1e-6, ms 0.001, second 1, minute 60, hour 3600, day 86400, week 604800",
    "calendar": "month 1, year 12, decade 120",
    "mass": "pg 1e-12, ng 1e-9, mcg 1e-6, mg 0.001, g 1, kg 1000, ton 1e6, oz 28.349523125, lb 453.59237",
    "volume": "µl 1e-6, ml 0.001, cl 0.01, dl 0.1, l 1, m³ 1000",
    "spoons": "tsp 1, tbsp 3, fl-oz 6, cup 48, gallon 768",
    "length": "mm 0.001, cm 0.01, m 1, km 1000, inch 0.0254, foot 0.3048, yard 0.9144, mile 1609.344",
    "area": "m² 1, hectare 1e4, km² 1e6, ft² 0.09290304, acre 4046.8564224",
    "speed": "km/h 1, mph 1.609344",
    "amount of substance": "pmol 1e-12, nmol 1e-9, µmol 1e-6, mmol 0.001, mol 1",
    "data": "byte 1, KB 1e3, MB 1e6, GB 1e9, TB 1e12",
    "bandwidth": "kbps 1, Mbps 1e3, Gbps 1e6",
    "frequency": "Hz 1, kHz 1e3, MHz 1e6, GHz 1e9",
    "power": "W 1, kW 1e3, MW 1e6, GW 1e9",
    "energy": "Wh 1, kWh 1e3, MWh 1e6, GWh 1e9",
    "share": "bp 1, % 100",
    "temperature": "°F 1, °C 1.8",
}
_UNITS = {
    unit: (dimension, Decimal(size))
    for dimension, sizes in _SIZES.items()
    for unit, size in map(str.split, sizes.split(","))
}
# As a measure, this word is a weight.
_UNITS["pound"] = _UNITS["lb"]
_ZEROS = {"°C": 32}


def dimension_of(unit: str) -> str:
    """What a unit measures, if it can be converted; else nothing."""
    return _UNITS[unit][0] if unit in _UNITS else ""


def is_period(unit: str) -> bool:
    return dimension_of(unit) in ("time", "calendar") or unit in ("business-day", "quarter", "night")


def in_base_unit(amount: Decimal, unit: str) -> Decimal:
    """The amount in a unit that is the same throughout its dimension."""
    return amount * _UNITS[unit][1] + _ZEROS.get(unit, 0) if unit in _UNITS else amount


def in_base_units(amount: Decimal, unit: str, per: tuple[str, ...]) -> tuple[str, str, Decimal] | None:
    """Both dimensions of a compound unit such as `g/dL`, and the amount in their base units. Periods are left out."""
    measures = [one for one in per if not is_period(one)]
    if len(measures) != 1 or unit not in _UNITS or measures[0] not in _UNITS:
        return None
    dimension, size = _UNITS[measures[0]]
    return dimension_of(unit), dimension, in_base_unit(amount, unit) / size


def in_any_unit(amount: Decimal, unit: str) -> list[Decimal]:
    """The amount in its own unit, and in each that it can be converted to."""
    if unit not in _UNITS:
        return [amount]
    converted = (convert(amount, unit, other) for other, (name, _) in _UNITS.items() if name == _UNITS[unit][0])
    return [number for number in converted if number is not None]


def convert(amount: Decimal, unit: str, to_unit: str) -> Decimal | None:
    """The amount in another unit, or None where no exact conversion leads there."""
    if unit == to_unit:
        return amount
    if not dimension_of(unit) or dimension_of(unit) != dimension_of(to_unit):
        return None
    return (in_base_unit(amount, unit) - _ZEROS.get(to_unit, 0)) / _UNITS[to_unit][1]
