"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from graphstore.errors import UnreadableError
from graphstore.readers import limits, rows
from graphstore.readers.fields import find_columns, no_text_column
from graphstore.readers.files import File, Result

_SEPARATORS = ",\t;|"
_LINES_ABOVE_HEADER = 30


def read(file: File) -> Iterator[Result]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    return rows.documents(file, _rows)


def _rows(file: File) -> rows.Rows:
    above, separator, header = _find_header(file)
    for number, cells in _records(file, above + 1, separator):
        place = f"line {number}"
        if cells is None:
            yield file.skipped("a quotation mark opens a cell and never closes it", place)
        elif not any(cell.strip() for cell in cells) or cells == header or cells == ["```"]:
            continue
        elif len(header) == 1:
            yield place, {header[0]: separator.join(cells)}
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield file.skipped(f"more cells than columns; put text that holds {separator!r} in quotation marks", place)
        else:
            # Of two columns with one name, the first counts.
            yield place, dict(reversed(list(zip_longest(header, cells[: len(header)], fillvalue=""))))


def _records(file: File, start: int, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each record with the number of its first line. A stray quotation mark never swallows the records after it."""
    lines = enumerate(islice(file.lines(), start, None), start + 1)
    again: list[tuple[int, str]] = []
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        try:
            cells: list[str] | None = next(_reader(feed(), separator, strict=True))
        except StopIteration:
            return
        except csv.Error:
            again.extend(reversed(taken[1:]))
            cells = _with_bare_quotes(taken[0][1].rstrip("\n"), separator)
        yield taken[0][0], cells


def _with_bare_quotes(line: str, separator: str) -> list[str] | None:
    """The cells of a line that was typed or joined with no regard for quotation marks, as TSV often is."""
    if separator == "\t":
        return line.split(separator)
    if line.count('"') % 2:
        return None
    quoted = rf' *"(.*?)" *(?:{re.escape(separator)}|$)'
    bare = rf"([^{separator}]*)(?:{re.escape(separator)}|$)"
    return [inner.replace('""', '"') or cell for inner, cell in re.findall(f"{quoted}|{bare}", line)]


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(file: File) -> tuple[int, str, list[str]]:
    """The line, separator and names of the header: the row near the top that names the most fields, text among them."""
    candidates = [
        (number, separator, next(_reader(iter([line]), separator), []))
        for number, line in enumerate(islice(file.lines(), _LINES_ABOVE_HEADER))
        for separator in _SEPARATORS
    ]

    def fit(candidate: tuple[int, str, list[str]]) -> tuple[int, int]:
        columns = find_columns(tuple(candidate[2]), file.options)
        return (len(columns), len(candidate[2])) if "text" in columns else (0, 0)

    best = max(candidates, key=fit)
    if fit(best) == (0, 0):
        names = max((names for _, _, names in candidates[: len(_SEPARATORS)]), key=len)
        raise UnreadableError(no_text_column(names, file.options))
    return best
