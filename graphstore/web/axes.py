"""A time axis, on which distance is time. Places along it are percentages, so that it fits any width."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from graphstore.briefing.render import wording
from graphstore.text.dates import typed_period

MOST_TICKS = 6
MOST_LANES = 7
_MARGIN = 5.0
_APART = 3.0
"""Marks that are closer than this stand one above the other."""
_CROWDED = 1 / 8
"""Where most events lie within this share of the axis, that stretch gets an axis of its own."""


class Dot(Struct, frozen=True):
    """The event with this index. One dated only by its month or year spans it."""

    index: int
    start: float
    end: float
    lane: int


class Axis(Struct, frozen=True):
    first: date
    last: date
    dots: list[Dot]
    ticks: list[tuple[float, str]]

    @property
    def lanes(self) -> int:
        return 1 + max(dot.lane for dot in self.dots)


def axes(dates: Sequence[str]) -> list[Axis]:
    """An axis for all the dates, and then one for any short stretch that holds most of them."""
    periods = {index: period for index, text in enumerate(dates) if (period := typed_period(text))}
    found = []
    while periods:
        found.append(whole := _axis(periods))
        ordered, most = sorted(periods.values()), len(periods) // 2 + 1
        runs = [ordered[start : start + most] for start in range(len(ordered) - most + 1)]
        first, last = min(((run[0][0], max(end for _, end in run)) for run in runs), key=lambda run: run[1] - run[0])
        if len(found) > 1 or most < 4 or last - first >= _CROWDED * (whole.last - whole.first):
            break
        slack = (last - first).days // 2
        low, high = first.toordinal() - slack, last.toordinal() + slack
        periods = {i: (a, b) for i, (a, b) in periods.items() if low <= a.toordinal() and b.toordinal() <= high}
    return found


def _axis(periods: dict[int, tuple[date, date]]) -> Axis:
    first, last = min(start for start, _ in periods.values()), max(end for _, end in periods.values())

    def place(day: date) -> float:
        share = (day - first) / (last - first) if last > first else 0.5
        return round(_MARGIN + (100 - 2 * _MARGIN) * share, 2)

    ends: dict[int, float] = {}
    dots = []
    for index, (start, end) in sorted(periods.items(), key=lambda item: item[1]):
        lane = next(
            (lane for lane in range(MOST_LANES) if ends.get(lane, -_APART) + _APART <= place(start)),
            min(ends, key=ends.__getitem__, default=0),
        )
        ends[lane] = max(place(end), ends.get(lane, 0))
        dots.append(Dot(index, place(start), place(end), lane))
    return Axis(first, last, dots, [(place(day), label) for day, label in _ticks(first, last)])


def _ticks(first: date, last: date) -> list[tuple[date, str]]:
    """Days, months or years, whichever gives a few round ones."""
    if (days := (last - first).days) < 90:
        step = next(step for step in (1, 2, 7, 14, 21) if days // step < MOST_TICKS)
        chosen = map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1, step))
        return [(day, wording.day(day).rpartition(" ")[0]) for day in chosen]
    low, high = 12 * first.year + first.month - (first.day == 1), 12 * last.year + last.month - 1
    steps = (1, 2, 3, 6, *(12 * size * 10**power for power in range(4) for size in (1, 2, 5)))
    step = next(step for step in steps if (high - low) // step < MOST_TICKS - (step < 12))
    starts = [date(month // 12, month % 12 + 1, 1) for month in range(-(-low // step) * step, high + 1, step)]
    return [(day, wording.day(day).partition(" ")[2] if step < 12 else str(day.year)) for day in starts]
