"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec

_FORMULA_MARKS = tuple("=+-@＝＋－＠")


def cell_text(value: object) -> str:
    """A value as the text of a cell. Lists, maps and truth values are written as JSON, and None as nothing."""
    if value is None:
        return ""
    if isinstance(value, bool | bytes | list | tuple | dict):
        return msgspec.json.encode(value).decode()
    return str(value)


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A header and rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe.

    Lines end in CRLF, so write the result as bytes or with `newline=""`.
    """
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in rows)
    return output.getvalue()


def _inert(value: object) -> str:
    text = cell_text(value)
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_MARKS)
    return f"'{text}" if is_formula and not isinstance(value, int | float) else text
