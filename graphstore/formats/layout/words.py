"""Put a page's words into rows, and those that stand close together into runs."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from statistics import median

from msgspec import Struct

from graphstore.formats import raised

GAP = 0.85
"""A wider space, in font sizes, may part columns or cells."""
WIDE = 2.5
"""A space of so many font sizes parts cells, even with no row above or below to bear it out."""
BULLET = re.compile(r"[•▪◦●○■□‣➢✓*–\uf000-\uf0ff-]")
NUMBERING = re.compile(r"\(?(?:\d{1,2}|[a-z])[.)]")


class Printed(Struct, gc=False):
    """A word, a run of words or a line. `y` is its baseline, measured down from the top of the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool = False
    is_spaced: bool = True
    """Whether the file has a space before it."""


Row = list[Printed]
"""What stands on one baseline, from left to right."""


class Page(Struct):
    words: list[Printed]
    height: float
    is_recognised: bool = False
    """Whether the words come from OCR, so that their sizes are rough."""
    sideways: "list[Page]" = []
    """Long passages that are turned against the rest, such as a wide table."""


def usual_size(printed: Iterable[Printed]) -> float:
    """The size of most of the text."""
    sizes: Counter[float] = Counter()
    for one in printed:
        sizes[one.size] += len(one.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


def runs_of(page: Page) -> list[Printed]:
    if page.is_recognised:
        usual = median([word.size for word in page.words] or [0])
        for word in page.words:
            word.size = usual if 0.88 < word.size / usual < 1.2 else word.size
    else:
        _attach_shifted(page.words)
    return [run for row in _without_line_numbers(rows_of(page.words)) for run in _runs(row)]


def rows_of(printed: Iterable[Printed]) -> list[Row]:
    rows: list[Row] = []
    for one in sorted(printed, key=attrgetter("y")):
        if rows and one.y - (first := rows[-1][0]).y <= 0.3 * min(one.size, first.size):
            rows[-1].append(one)
        else:
            rows.append([one])
    for row in rows:
        row.sort(key=attrgetter("left"))
    return rows


def joined(row: Row, text: str | None = None) -> Printed:
    if len(row) == 1 and text is None:
        return row[0]
    main = max(row, key=lambda one: len(one.text))
    text = " ".join([one.text for one in row]) if text is None else text
    return Printed(text, row[0].left, row[-1].right, main.y, usual_size(row), all(one.is_bold for one in row))


def _attach_shifted(words: list[Printed]) -> None:
    """Mark each word that is raised or lowered beside another, and put it on that one's baseline."""
    levels: dict[tuple[float, float], Row] = defaultdict(list)
    for word in words:
        levels[round(word.y, 1), word.size].append(word)
    keys = sorted(levels)
    for y, size in keys:
        for host_y, host_size in keys[bisect_left(keys, (y - size,)) : bisect_right(keys, (y + size,))][:50]:
            rise, is_smaller = (host_y - y) / host_size, size < 0.92 * host_size
            if is_smaller and (0.14 < rise < 0.65 or -0.4 < rise < -0.08) and size > 0.35 * host_size:
                _attach(levels[y, size], levels[host_y, host_size], 0.4 * host_size, rise > 0)
            elif size == host_size and 0.2 < rise < 0.55:
                digits = [word for word in levels[y, size] if word.text.isdigit() and len(word.text) < 3]
                _attach(digits, levels[host_y, host_size], 0.1 * size, True)


def _attach(words: Row, hosts: Row, reach: float, is_up: bool) -> None:
    last = None
    for word in sorted(words, key=attrgetter("left")):
        if word.text.endswith(raised.END):
            continue
        beside = (
            h for h in hosts if -reach < word.left - h.right < reach or -reach < h.left - word.right < 1.5 * reach
        )
        if host := last if last and word.left - last.right < reach else next(beside, None):
            word.text = (raised.up if is_up else raised.down)(word.text)
            word.y, word.size, word.is_bold, last = host.y, host.size, host.is_bold, word


def _runs(row: Row) -> list[Printed]:
    runs: list[Printed] = []
    start, parts, before = 0, [row[0].text], row[0]
    for at, word in enumerate(row[1:], 1):
        gap = (word.left - before.right) / min(word.size, before.size)
        if word.text == before.text and word.left - before.left < 0.4 * (before.right - before.left):
            continue  # It is printed twice, to look bold.
        is_marker = at == start + 1 and gap < 4 and (BULLET.fullmatch(before.text) or NUMBERING.fullmatch(before.text))
        if gap > GAP and not (is_marker and (word.text[0].isalpha() or before.text in "•▪◦●")):
            runs.append(joined(row[start:at], "".join(parts)))
            start, parts = at, []
        elif gap > 0.17 or (
            word.is_spaced and not -0.5 < gap < 0.03 and raised.END not in (word.text[-1], before.text[-1])
        ):
            parts.append(" ")
        parts.append(word.text)
        before = word
    return [*runs, joined(row[start:], "".join(parts))]


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """Numbers in a margin that count the lines. Those of a list or a table never stand within a sentence."""
    for end in (0, -1):
        numbered = [row for row in rows if row[end].text.isdecimal() and len(row[end].text) < 6]
        edges = Counter(round(row[end].right / 8) for row in numbered)
        edge = max(edges, key=edges.__getitem__, default=0)
        numbered = [row for row in numbered if abs(row[end].right / 8 - edge) < 1.5]
        steps = [int(b[end].text) - int(a[end].text) for a, b in pairwise(numbered)]
        if len(steps) < 2 or max(map(steps.count, (1, 5, 10))) < 0.85 * len(steps):
            continue
        texts = [row[1:] if end == 0 else row[:-1] for row in numbered]
        numbers = [row[end] for row in numbered]
        between = (
            w for row in rows if numbers[0].y <= row[0].y <= numbers[-1].y for w in row if not w.text.isdecimal()
        )
        left, right = min(number.left for number in numbers), max(number.right for number in numbers)
        if any(word.left < right if end == 0 else word.right > left for word in between):
            continue
        running_on = sum(len(text) > 3 and text[0].text[0].islower() for text in texts)
        is_whole_page = len(numbered) >= max(20, 0.8 * len(rows)) and int(numbers[0].text) == 1
        cells = sum(b.left - a.right > 2 * a.size for text in texts for a, b in pairwise(text))
        if (4 * running_on >= len(texts) or is_whole_page) and 2 * cells < len(texts):
            for row in numbered:
                del row[end]
            rows = [row for row in rows if row]
    return rows
