"""Units, and whether two stated values are the same figure."""

import re

from graphstore.model.figures import Bound, Quantity
from graphstore.text.english import word_classes

UNITS = word_classes(
    percent="% percent pct",
    dollar="dollar dollars dlr dlrs usd",
    euro="euro euros",
    yen="yen",
    yuan="yuan",
    rupee="rupee rupees",
    rupiah="rupiah",
    franc="franc francs",
    krona="krona kronor krone kroner",
    peso="peso pesos",
    cent="cent cents cts",
    kilometre="km kms kilometer kilometers kilometre kilometres",
    metre="m meter meters metre metres",
    centimetre="cm centimeter centimeters centimetre centimetres",
    millimetre="mm millimeter millimeters millimetre millimetres",
    mile="mile miles",
    yard="yard yards",
    foot="foot feet ft",
    inch="inch inches",
    mph="mph",
    kph="kph kmh km/h",
    knot="knot knots",
    acre="acre acres",
    hectare="hectare hectares ha",
    kilogram="kg kilo kilos kilogram kilograms",
    pound="pound pounds lb lbs",
    tonne="ton tons tonne tonnes",
    litre="liter liters litre litres",
    gallon="gallon gallons",
    barrel="barrel barrels",
    degree="degree degrees",
    second="second seconds",
    minute="minute minutes",
    hour="hour hours",
    day="day days",
    week="week weeks",
    month="month months",
    year="year years",
    megawatt="megawatt megawatts mw",
    storey="story stories storey storeys",
)
_DIMENSIONS: dict[str, dict[str, float]] = {
    "length": {"kilometre": 1e3, "metre": 1, "centimetre": 0.01, "millimetre": 0.001, "mile": 1609.344},
    "speed": {"kph": 1, "mph": 1.609344, "knot": 1.852},
    "area": {"hectare": 1, "acre": 0.404686, "square kilometre": 100, "square mile": 258.999},
    "mass": {"kilogram": 1, "pound": 0.453592, "tonne": 1e3},
    "volume": {"litre": 1, "gallon": 3.78541, "barrel": 158.987},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    "months": {"month": 1, "year": 12},
}
_DIMENSIONS["length"] |= {"yard": 0.9144, "foot": 0.3048, "inch": 0.0254}
_SIZES = {unit: (name, size) for name, sizes in _DIMENSIONS.items() for unit, size in sizes.items()}
_VAGUE = re.compile(r"several|few |(?:dozen|score|hundred|thousand|illion)s")
_CONVERSION_SLACK = 0.06


def dimension(unit: str | None) -> str | None:
    """What the units that convert to this one have in common."""
    return _SIZES[unit][0] if unit in _SIZES else unit


def size(unit: str | None) -> float:
    """How much one of this unit is, on its dimension's common scale."""
    return _SIZES[unit][1] if unit in _SIZES else 1


def is_vague(quantity: Quantity) -> bool:
    """Such as "dozens", "several hundred" and "400 to 1,500"."""
    text = quantity.text.lower()
    return quantity.bound == "range" and (quantity.high > 2 * quantity.value + 1 or _VAGUE.search(text) is not None)


def agree(first: Quantity, second: Quantity) -> bool:
    """Whether one could be a fair rendering of the other: "over 100" of 180, or 10 miles of 16 km.

    What they count is not compared. A bound reaches to twice or half its value, so "at least 5" is not 500.
    """
    return _overlap(first, second, loose=True)


def same(first: Quantity, second: Quantity) -> bool:
    """Whether they are one figure but for rounding: "more than 300" is 305, but "at least 30" is not 35."""
    return _overlap(first, second, loose=False)


def _overlap(first: Quantity, second: Quantity, loose: bool) -> bool:
    slack = 1e-9
    scale = 1.0
    if first.unit != second.unit and first.unit and second.unit:
        if dimension(first.unit) != dimension(second.unit):
            return False
        scale, slack = size(second.unit) / size(first.unit), _CONVERSION_SLACK
    elif first.value == second.value:
        return True
    elif first.bound == second.bound != "range":
        # Two sources that round the same way, to different numbers, differ.
        return first.bound != "exact" and _rounds_to(first.value, second.value, first.bound)
    (low, high), (other_low, other_high) = _span(first, loose), _span(second, loose)
    margin = slack * max(abs(high), abs(other_high * scale))
    return low <= other_high * scale + margin and other_low * scale <= high + margin


def _rounds_to(one: float, other: float, bound: Bound) -> bool:
    """As "more than 150" does for "at least 156"."""
    coarse, fine = sorted((one, other), key=_step, reverse=True)
    if _step(coarse) <= _step(fine) or coarse < 100:
        return False
    return abs(fine - coarse) <= 0.05 * coarse and (bound != "at_least" or fine > coarse)


def _step(value: float) -> float:
    """The place of the last digit that is not a zero."""
    digits = f"{abs(value):.6f}".rstrip("0")
    whole, fraction = digits.split(".")
    return 10.0 ** (-len(fraction) if fraction else len(whole) - len(whole.rstrip("0")))


def _span(quantity: Quantity, loose: bool) -> tuple[float, float]:
    value, bound = quantity.value, quantity.bound
    if bound == "range" or value <= 0:
        return value, quantity.high
    step = _step(value)
    if bound == "exact":
        # "2.5 million" is rounded, and "30" is not.
        half = min(step / 2, 0.05 * value) if value >= 1e4 and step >= 1e3 else 0
        return value - half, value + half
    if bound == "about":
        reach = 0.15 * value if loose else min(max(step, 1), 0.12 * value)
        short = not loose and quantity.text.lower().startswith(("almost", "nearly", "just under"))
        return value - reach, value + (0 if short else reach)
    # "At least 30" is the count so far, where "more than 30" is a rounding of it.
    if quantity.text.lower().startswith(("at least", "up to", "as many")):
        reach = min(step - 1, 0.1 * value) if value >= 100 else 0
    else:
        reach = max(0.12 * value, min(step - 1, 0.25 * value))
    if bound == "at_least":
        return value, 2 * value if loose else value + reach
    return value / 2 if loose else value - reach, value + min(reach, 0.02 * value)
