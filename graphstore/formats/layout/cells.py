"""The lines of one region of a page, with a table's rows each as one line."""

from collections.abc import Iterator
from itertools import pairwise

from graphstore.formats.layout.columns import runs_on
from graphstore.formats.layout.hyphens import LineJoiner
from graphstore.formats.layout.words import WIDE, Printed, Row, joined
from graphstore.formats.markup import row_text


def lines_of(rows: list[Row], joiner: LineJoiner) -> Iterator[tuple[Printed, bool]]:
    """Each line, and whether it is a row of a table."""
    table: list[Row] = []
    for at, row in enumerate(rows):
        is_near = bool(table) and row[0].y - table[-1][0].y < 3 * row[0].size
        has_cells = _has_cells(row, [*rows[max(0, at - 2) : at], *rows[at + 1 : at + 3]])
        if table and not (is_near and (has_cells or _is_wrapped_cell(joined(row), table))):
            yield from _table(table, joiner)
            table = []
        if has_cells or table:
            table.append(row if has_cells else [joined(row)])
        else:
            yield joined(row), False
    yield from _table(table, joiner)


def _has_cells(row: Row, neighbours: list[Row]) -> bool:
    """A justified line has wide spaces too, but they are all alike and line up with nothing."""
    gaps = [(b.left - a.right) / a.size for a, b in pairwise(row)]
    if not gaps:
        return False
    is_stretched = len(gaps) > 1 and max(gaps) < min(5, 1.15 * min(gaps)) and not any(" " in run.text for run in row)
    if not any(" " in run.text for run in row) and any(_is_beside_prose(row, other) for other in neighbours):
        return False
    if max(gaps) > WIDE and not is_stretched:
        return True

    def is_aligned(a: Printed, b: Printed) -> bool:
        return min(abs(a.left - b.left), abs(a.left + a.right - b.left - b.right) / 2, abs(a.right - b.right)) < 1.5

    # The last runs of justified lines all end at the margin, which proves nothing.
    return any(
        all(any(is_aligned(a, b) for b in other[1:]) for a in row[1:-1])
        and (
            abs(row[-1].left - other[-1].left) < 1.5
            or (is_aligned(row[-1], other[-1]) and not row[-1].text[-1].isalpha() and " " not in row[-1].text)
        )
        for other in neighbours
        if len(other) > 1
    )


def _is_beside_prose(row: Row, other: Row) -> bool:
    """Are these words stretched to the margins of a line of prose?"""
    is_level = abs(row[0].left - other[0].left) < 2.5 * row[0].size and abs(row[-1].right - other[-1].right) < 1.5
    is_wordy = any(map(str.isalpha, row[-1].text)) and abs(row[0].y - other[0].y) < 2.2 * row[0].size
    return is_level and is_wordy and len(other) == 1


def _is_wrapped_cell(line: Printed, table: list[Row]) -> bool:
    """Is this line, with only one cell, the rest of a cell above?"""
    cells = next(row for row in reversed(table) if len(row) > 1)
    above = [cell for cell in cells if cell.left < line.right and line.left < cell.right]
    is_close = line.y - table[-1][0].y < _pitch(line)
    return len(above) == 1 and is_close and (line.text[0].islower() or above[0] is not cells[0])


def _pitch(line: Printed) -> float:
    """The farthest that a cell's line may stand below the one before it."""
    return (2.2 if line.text[0].islower() and " " in line.text else 1.45) * line.size


def _table(rows: list[Row], joiner: LineJoiner) -> Iterator[tuple[Printed, bool]]:
    fullest = max(map(len, rows), default=0)
    full = [row for row in rows if len(row) == fullest]
    columns = [(min(run.left for run in own), max(run.right for run in own)) for own in zip(*full, strict=True)]

    def column_of(run: Printed) -> int:
        return max(range(len(columns)), key=lambda i: min(run.right, columns[i][1]) - max(run.left, columns[i][0]))

    records: list[tuple[Row, dict[int, Printed]]] = []
    for row in rows:
        cells: dict[int, Printed] = {}
        for at, run in enumerate(row):
            at = at if len(row) == fullest else max(column_of(run), max(cells, default=-1) + 1)
            cells[at] = run
        if records and _continues(records[-1][1], cells):
            for at, run in cells.items():
                above = records[-1][1].get(at)
                text = joiner.lead_into(above.text, run.text) + run.text if above else run.text
                records[-1][1][at] = joined([run], text)
        else:
            records.append((row, cells))
    for row, cells in records:
        yield joined(row, row_text([cells[at].text if at in cells else "" for at in range(max(cells) + 1)])), True


def _continues(above: dict[int, Printed], cells: dict[int, Printed]) -> bool:
    """Are these the next lines of the cells above, and not a new row?"""
    if not cells.keys() <= above.keys() or any(run.y - above[at].y > _pitch(run) for at, run in cells.items()):
        return False
    if any(not any(map(str.isalpha, run.text)) for run in cells.values()):
        return False
    goes_on = [
        runs_on(above[at], run) or (run.text[0].islower() and not above[at].text[0].islower())
        for at, run in cells.items()
    ]
    return (
        all(goes_on) and all(run.text[0].islower() for run in cells.values()) if min(above) in cells else any(goes_on)
    )
