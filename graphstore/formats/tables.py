"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, zip_longest

from graphstore.errors import UnreadableError
from graphstore.formats import characters, limits, rows
from graphstore.formats.fields import find_columns, no_text_column
from graphstore.formats.files import File, Result

Records = Iterator[tuple[int, list[str] | None]]
"""Each record's first line and its cells, which are None if a quotation mark is left open."""

_SEPARATORS = ",\t;|"
LINES_ABOVE_HEADER = 30
_LINES_READ_AGAIN = 2_000_000


def read(file: File) -> Iterator[Result]:
    return rows.documents(file, _rows)


def table(data: bytes, fit: Callable[[list[str]], int], charset: str | None = None) -> tuple[list[str], Records]:
    """A table's header and records. The header is the line near the top that `fit` scores best, or else the first."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))
    lines = characters.lines(data, charset)
    top = list(islice(lines, LINES_ABOVE_HEADER)) or [""]
    candidates = [
        (number, separator, next(_reader(iter([line]), separator), []))
        for number, line in enumerate(top, 1)
        for separator in _SEPARATORS
    ]
    number, separator, header = max(candidates, key=lambda one: (fit(one[2]), -one[0], len(one[2])))
    records = _records(enumerate(chain(top[number:], lines), number + 1), separator)
    if len(header) == 1:
        records = ((at, cells and [separator.join(cells)]) for at, cells in records)
    return header, ((at, cells) for at, cells in records if cells is None or _is_data(cells, header))


def _is_data(cells: list[str], header: list[str]) -> bool:
    return any(cell.strip() for cell in cells) and cells not in (header, ["```"])


def header_fit(file: File, names: list[str]) -> int:
    """How well some cells serve as the header of a table of reports: 0 if they name no text."""
    columns = find_columns(tuple(names), file.options)
    return len(columns) + (len(names) > 1) if "text" in columns else 0


def _rows(file: File) -> rows.Rows:
    fit = partial(header_fit, file)
    header, records = table(file.data, fit, file.charset)
    if not fit(header):
        raise UnreadableError(no_text_column(header, file.options))
    for number, cells in records:
        place = f"line {number}"
        if cells is None:
            yield file.skipped("a quotation mark opens a cell and never closes it", place)
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield file.skipped("more cells than columns; put text that holds the separator in quotation marks", place)
        else:
            # Of two columns with one name, the first counts.
            yield place, dict(reversed(list(zip_longest(header, cells[: len(header)], fillvalue=""))))


def _records(lines: Iterator[tuple[int, str]], separator: str) -> Records:
    """A stray quotation mark never swallows the records after it."""
    again: list[tuple[int, str]] = []
    taken: list[tuple[int, str]] = []
    read_again = 0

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
            if (read_again := read_again + len(taken) - 1) > _LINES_READ_AGAIN:
                raise UnreadableError(f"line {taken[0][0]}: too many stray quotation marks; export it again") from None
            again.extend(reversed(taken[1:]))
            cells = _with_bare_quotes(taken[0][1].rstrip("\n"), separator)
        yield taken[0][0], cells


def _with_bare_quotes(line: str, separator: str) -> list[str] | None:
    """The cells of a line that was typed or joined with no regard for quotation marks, as TSV often is."""
    if separator == "\t":
        return line.split(separator)
    if line.count('"') % 2:
        return None
    mark = re.escape(separator)
    quoted = rf' *"((?:(?!{mark} *").)*?)" *(?:{mark}|$)'
    bare = rf"([^{separator}]*)(?:{mark}|$)"
    return [inner.replace('""', '"') or cell for inner, cell in re.findall(f"{quoted}|{bare}", line)]


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
