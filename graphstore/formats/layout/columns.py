"""The order in which a page is read: columns of prose in turn, and all else row by row."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from graphstore.formats.layout.words import WIDE, Printed, Row, joined, rows_of
from graphstore.text.words import length

_MOST_GUTTERS = 12
_DEEPEST = 30


def regions(runs: list[Printed], depth: int = 0) -> Iterator[list[Row]]:
    """The parts of a page in reading order, each with no columns of prose in it."""
    if not (rows := rows_of(runs)):
        return
    splits = _splits(rows) if depth < _DEEPEST else iter(())
    if not (best := max(splits, key=lambda split: split[0], default=None)):
        yield rows
        return
    _, x, start, end = best
    beside = [run for row in rows[start:end] for run in row]
    for part in (
        [run for row in rows[:start] for run in row],
        [run for run in beside if run.left < x],
        [run for run in beside if run.left >= x],
        [run for row in rows[end:] for run in row],
    ):
        yield from regions(part, depth + 1)


def runs_on(line: Printed, following: Printed) -> bool:
    """Does the following line look like the rest of this one's sentence?"""
    if following.y - line.y > 2.6 * line.size or length(line.text) < 3:
        return False
    last = line.text.rpartition(" ")[2]
    is_unfinished = last[-1] in ",-，" or (last[-1].isalpha() and length(line.text) > 5)
    return following.text[0].islower() or is_unfinished


def _splits(rows: list[Row]) -> Iterator[tuple[int, float, int, int]]:
    """Each gutter between columns of prose: how much runs on beside it, where it is, and its first and end rows."""
    margin = min(row[0].left for row in rows)
    starts = Counter((round(run.left / 3), round(run.size)) for row in rows for run in row if run.left > margin + 40)
    for (place, size), count in starts.most_common(_MOST_GUTTERS):
        if count < 2:
            break
        x = 3 * place - 1.5 - 0.4 * size  # Quotation marks may hang into the gutter.
        is_clear = [not any(run.left < x < run.right for run in row) for row in rows]
        for clear, group in groupby(range(len(rows)), is_clear.__getitem__):
            if clear and len(span := list(group)) > 1:
                start, end = _trimmed(rows, x, span[0], span[-1] + 1)
                if _is_gutter(rows[start:end], x) and (score := _flow_beside(*_sides(rows[start:end], x))):
                    yield score, x, start, end


def _is_gutter(rows: list[Row], x: float) -> bool:
    """The wide spaces of justified lines may happen to lie below one another, but they have lone words beside them."""
    pairs = [(a, b) for row in rows for a, b in pairwise(row) if a.left < x <= b.left]
    if len(rows) < 5 and any(b.left - a.right < 1.5 * a.size for a, b in pairs):
        return False
    lone = sum(length(a.text) == 1 == length(b.text) for a, b in pairs)
    starts = [next(run for run in row if run.left >= x) for row in rows if row[-1].left >= x]
    return (2 * lone <= len(pairs) or len(pairs) > 7) and sum(run.left < x + 3 * run.size for run in starts) >= max(
        2, 0.4 * len(starts)
    )


def _sides(rows: list[Row], x: float) -> tuple[list[Printed], list[Printed]]:
    """The lines next to a gutter on its left and on its right, as far as both sides reach."""
    left, right = [], []
    for row in rows:
        cut = sum(run.left < x for run in row)
        edges = [0, *(at for at, (a, b) in enumerate(pairwise(row), 1) if _are_apart(a, b)), len(row)]
        if cut:
            left.append(joined(row[max(edge for edge in edges if edge < cut) : cut]))
        if cut < len(row):
            right.append(joined(row[cut : min(edge for edge in edges if edge > cut)]))
    if not left or not right:
        return [], []
    top, bottom = max(left[0].y, right[0].y), min(left[-1].y, right[-1].y)
    left, right = (
        [one for one in side if top - 1.6 * one.size < one.y < bottom + 1.6 * one.size] for side in (left, right)
    )
    return left, right


def _are_apart(a: Printed, b: Printed) -> bool:
    """Are these of two columns or cells, and not words of one justified line?"""
    return b.left - a.right > WIDE * a.size or (" " in a.text and " " in b.text and not a.text.endswith("."))


def _trimmed(rows: list[Row], x: float, start: int, end: int) -> tuple[int, int]:
    """Leave out what stands apart above or below the columns, such as a date or the next section's heading."""

    def is_gap(at: int, sizes: float) -> bool:
        return rows[at][0].y - rows[at - 1][0].y > sizes * min(rows[at][0].size, rows[at - 1][0].size)

    if not (with_right := [at for at in range(start, end) if rows[at][-1].left >= x]):
        return start, start
    if end < len(rows):
        end = next((at for at in range(with_right[-1] + 1, end) if is_gap(at, 2.2) and end - at < 3), end)
    first_left = next((at for at in range(start, end) if rows[at][0].left < x), start)
    above = range(start + 1, min(max(first_left, with_right[0]), start + 3) + 1)
    return max((at for at in above if at < end and is_gap(at, 1.7)), default=start), end


def _flow_beside(left: list[Printed], right: list[Printed]) -> int:
    """How many lines run on in two sides that are columns. It is 0 for a table, whose cells start level."""
    if len(left) < 2 or len(right) < 2:
        return 0
    openings = [[b for a, b in pairwise(side) if not runs_on(a, b)] for side in (left, right)]
    flows = [len(side) - 1 - len(own) for side, own in zip((left, right), openings, strict=True)]
    if not any(flow >= max(1, 0.4 * len(side)) for flow, side in zip(flows, (left, right), strict=True)):
        return 0
    level = [(a, b) for a in openings[0] for b in openings[1] if abs(a.y - b.y) < 0.3 * a.size]
    # Paragraphs may start level by chance, but only in a table does one side wait for the other.
    space = {id(b): b.y - a.y for side in (left, right) for a, b in pairwise(side)}
    waits = any(abs(space[id(a)] - space[id(b)]) > 0.8 * a.size for a, b in level)
    widths = [max(line.right for line in side) - min(line.left for line in side) for side in (left, right)]
    is_even = min(widths) > 0.8 * max(widths) and all(flows) and not waits
    is_labelled = flows[0] == 0 and len(level) >= 0.8 * len(openings[0])
    if is_labelled or (not is_even and len(level) >= max(2, 0.7 * max(map(len, openings)))):
        return 0
    return 3 * min(flows) + sum(flows)
