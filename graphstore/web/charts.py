"""The geometry of the timelines and the heat map."""

import datetime
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from graphstore.model.figures import Statement, Step
from graphstore.model.graphs import Pair

WIDTH, HEIGHT = 640, 152
MOST_POINTS = 9
SHADES = 8
_LEAST_RANGE = 0.05
_LEFT, _RIGHT, _TOP, _BASE = 56, 584, 34, 106


class Point(Struct, frozen=True):
    step: Step
    label: str
    x: float
    y: float
    new_day: bool
    """Whether it is the first of its day, and so carries the day's label."""


def speaker(step: Step) -> Statement:
    """The first statement that words a value as its step does."""
    return next((said for said in step.statements if said.text == step.text), step.statements[0])


class Timeline(Struct, frozen=True):
    """A figure's latest values from left to right, over a baseline at zero."""

    points: list[Point]
    path: str
    """A line from each superseded value to the next."""
    width: int = WIDTH
    height: int = HEIGHT
    base: int = _BASE


def timeline(history: Sequence[Step]) -> Timeline | None:
    """None unless the versions are numbers, and enough of them to show a course."""
    steps = history[-MOST_POINTS:]
    if len(steps) < 3 or any(speaker(step).bound is None for step in steps):
        return None
    values = [speaker(step).value or 0 for step in steps]
    low, high = min(0, *values), max(0, *values)
    days = [step.date and datetime.date.fromisoformat(step.date[:10]) for step in steps]
    points = [
        Point(
            step,
            _label(step),
            round(_LEFT + (_RIGHT - _LEFT) * index / (len(steps) - 1), 1),
            round(_BASE - (_BASE - _TOP) * (value - low) / (high - low or 1), 1),
            index == 0 or days[index] != days[index - 1],
        )
        for index, (step, value) in enumerate(zip(steps, values, strict=True))
    ]
    ordered = [point for point in points if point.step.date]
    legs = [f"M{a.x} {a.y}L{b.x} {b.y}" for a, b in pairwise(ordered) if a.step.status == "superseded"]
    return Timeline(points, "".join(legs))


def _label(step: Step) -> str:
    """The value in figures, since words would not fit above a point."""
    said = speaker(step)
    sign = {"about": "≈ ", "at_least": "≥ ", "at_most": "≤ "}.get(said.bound or "", "")
    return sign + "–".join(dict.fromkeys(map(_number, (said.value or 0, said.high or 0))))


def _number(value: float) -> str:
    for size, suffix in ((1e12, "tn"), (1e9, "bn"), (1e6, "m")):
        if abs(value) >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{value:,.6g}"


class HeatMap(Struct, frozen=True):
    """The F of each pair of documents, with a shade from 0 to `SHADES`."""

    ids: list[str]
    cells: dict[tuple[str, str], tuple[float, int]]
    lightest: float
    darkest: float
    """The F at which the shades start, and that from which they grow no darker."""


def heat_map(ids: Sequence[str], pairs: Sequence[Pair]) -> HeatMap:
    """A shade is half by value and half by rank, so that neither a few near-copies nor many strangers flatten it."""
    shown = set(ids)
    scores = {(pair.a, pair.b): pair.f for pair in pairs if pair.a in shown and pair.b in shown}
    ranked = sorted(scores.values()) or [0]
    lightest, darkest = ranked[0], max(ranked[0] + _LEAST_RANGE, ranked[int(0.97 * len(ranked))])
    cells = {}
    for (a, b), f in scores.items():
        by_value, by_rank = (f - lightest) / (darkest - lightest), bisect_left(ranked, f) / len(ranked)
        cells[a, b] = cells[b, a] = f, SHADES if by_value >= 1 else round(SHADES * (by_value * by_rank) ** 0.5)
    return HeatMap(list(ids), cells, lightest, darkest)
