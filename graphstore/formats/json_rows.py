"""JSON and JSON Lines. Either extension may hold either layout."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from graphstore.errors import UnreadableError
from graphstore.formats import rows
from graphstore.formats.fields import find_columns
from graphstore.formats.files import File, Result

_NOT_DATA = ("```", "//")
_WRAPPERS = 3
_VALUE = re.compile(r"[^\s,]")
# Numbers stay as they are written, so that an id such as 1.10 is not changed.
_decode = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None).raw_decode


def read(file: File) -> Iterator[Result]:
    return rows.documents(file, _by_line if _has_row_a_line(file) else _whole)


def _lines(file: File) -> Iterator[tuple[int, str]]:
    """The lines that hold data. A file that was joined from several may have a byte-order mark on any."""
    stripped = (line.strip().lstrip("\ufeff") for line in file.lines())
    return ((number, line) for number, line in enumerate(stripped, 1) if line and not line.startswith(_NOT_DATA))


def _has_row_a_line(file: File) -> bool:
    first = [line for _, line in islice(_lines(file), 2)]
    if len(first) < 2 or first[0].startswith("[") or first[0].endswith(("{", "[")):
        return False
    return first[0].endswith(("}", "},")) or first[1].startswith("{")


def _by_line(file: File) -> rows.Rows:
    for number, line in _lines(file):
        try:
            for value in _parse(line):
                yield from _rows_in(file, value, f"line {number}")
        except json.JSONDecodeError as error:
            yield file.skipped(f"not valid JSON at column {error.colno}: {error.msg}", f"line {number}")
        except UnreadableError as error:
            yield file.skipped(str(error), f"line {number}")


def _whole(file: File) -> rows.Rows:
    text = "\n".join("" if line.lstrip().startswith(_NOT_DATA) else line for line in file.text().split("\n"))
    try:
        values = _parse(text)
        yield from _rows_in(file, values[0] if len(values) == 1 else values, "")
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None


def _parse(text: str) -> list[object]:
    """The values that stand one after another in a text, as `jq` prints them."""
    values, at = [], 0
    try:
        while start := _VALUE.search(text, at):
            value, at = _decode(text, start.start())
            values.append(value)
        return values
    except RecursionError:
        raise UnreadableError("JSON that is nested too deeply; give a list of flat objects") from None


def _rows_in(file: File, value: object, place: str) -> rows.Rows:
    if isinstance(value, dict):
        own = {key: inner for key, inner in value.items() if key not in ("description", "message")}
        if _is_row(file, own) or not (wrapped := _wrapped_rows(file, value, _WRAPPERS)):
            yield place, value
            return
        value = wrapped
    for number, row in enumerate(value if isinstance(value, list) else [value], 1):
        at = f"{place} item {number}".strip() if isinstance(value, list) else place
        yield (at, row) if isinstance(row, dict) else file.skipped('not an object such as {"text": "..."}', at)


def _wrapped_rows(file: File, value: object, depth: int) -> list[object]:
    """The rows inside an export such as `{"response": {"docs": [...]}}`, or of an object that keys them by id."""
    if isinstance(value, list):
        return value if any(_is_row(file, item) for item in value) else []
    if not isinstance(value, dict) or not depth:
        return []
    if len(value) > 1 and all(_is_row(file, inner) for inner in value.values()):
        return [{"id": key} | inner for key, inner in value.items()]
    return [row for inner in value.values() for row in _wrapped_rows(file, inner, depth - 1)]


def _is_row(file: File, value: object) -> bool:
    if not isinstance(value, dict):
        return False
    column = find_columns(tuple(value), file.options).get("text")
    return isinstance(value.get(column), str)
