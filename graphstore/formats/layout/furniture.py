"""Running headers and footers, and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from graphstore.formats.layout.columns import runs_on
from graphstore.formats.layout.words import Page, Printed, Row, joined, rows_of, usual_size

_MARGIN = 0.16
_TOP = 110
"""Points from the top of a page within which a header stands."""
_YEAR = re.compile(r"(?:19|20)\d\d")
_MOST_ROWS = 4
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,4})(?: ?(?:of|/) ?\d+)?[^\w.,;]*", re.IGNORECASE)


def without_furniture(pages: Sequence[Page], runs: Sequence[list[Printed]]) -> list[list[Printed]]:
    """Each page's runs, but for what stands at one height in the margin of page after page."""
    body = usual_size(run for own in runs for run in own)
    found: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    dropped: list[Row] = []
    for number, (page, own) in enumerate(zip(pages, runs, strict=True)):
        rows = rows_of(own)
        prose = {id(row) for a, b in pairwise(rows) if _is_prose(a, b, body) for row in (a, b)}
        for row, is_apart in _in_margins(rows, page.height):
            if id(row) in prose:
                continue
            text = joined(row).text
            is_sentence = text.endswith(".") and row[0].size >= 0.95 * body
            if is_apart and _is_numbered(row, body):
                dropped.append(row)
            # The rows of a table differ only in their digits too, but do not stand apart.
            found[re.sub(r"\d+", "0", text) if is_apart and not is_sentence else text].append((number, row))
    least = max(2, min(3, len(pages) - 1))
    for places in found.values():
        levels: dict[int, set[int]] = defaultdict(set)
        for number, row in places:
            for near in (-1, 0, 1):
                levels[round(row[0].y / 4) + near].add(number)
        for number, row in places:
            is_title = number == 0 and row[0].size > 1.3 * body and row[0].y < pages[0].height / 2
            if len(levels[round(row[0].y / 4)]) >= least and not is_title:
                dropped.append(row)
    gone = {id(run) for row in dropped for run in row}
    return [[run for run in own if id(run) not in gone] for own in runs]


def _is_prose(row: Row, below: Row, body: float) -> bool:
    """Are these two lines of one sentence? A form's pages may all begin with the same."""
    is_full = row[-1].right - row[0].left > 0.8 * (below[-1].right - below[0].left)
    return row[0].size == below[0].size == body and is_full and runs_on(row[-1], below[0])


def _in_margins(rows: list[Row], height: float) -> Iterator[tuple[Row, bool]]:
    """The outermost rows, each with whether a space sets it apart from the body."""
    for side in (rows, rows[::-1]):
        outer = [
            row for row in side[:_MOST_ROWS] if (row[0].y if side is rows else height - row[0].y) < _MARGIN * height
        ]
        gaps = [
            at
            for at, row in enumerate(outer)
            if at + 1 == len(side) or abs(side[at + 1][0].y - row[0].y) > 1.7 * row[0].size
        ]
        yield from ((row, at <= max(gaps, default=-1)) for at, row in enumerate(outer))


def _is_numbered(row: Row, body: float) -> bool:
    """Is this a page's number, alone or at the end of a header in small type?"""
    numbers = [run for run in row if _PAGE_NUMBER.fullmatch(run.text) and not _YEAR.fullmatch(run.text)]
    if len(row) == 1:
        return bool(numbers)
    return len(row) == 2 and len(numbers) == 1 and row[0].y < _TOP and row[0].size < body and len(joined(row).text) > 12
