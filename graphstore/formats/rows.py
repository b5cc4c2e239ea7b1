"""Rows of a table or of JSON, one document each."""

from collections.abc import Callable, Iterator, Mapping

from msgspec import structs

from graphstore.formats.dates import AmbiguousDateError, DateError, iso_date, shared_order
from graphstore.formats.fields import find_columns, named_columns, no_text_column
from graphstore.formats.files import File, RawArticle, Result
from graphstore.model.documents import Skipped

Rows = Iterator[tuple[str, Mapping[str, object]] | Skipped]
"""Each row with its place, such as `line 4`, or the reason why a row cannot be read."""


def documents(file: File, rows: Callable[[File], Rows]) -> Iterator[Result]:
    """The rows' documents. A row's text is kept exactly as given."""
    order_sought, count = False, 0
    absent = named_columns(file.options)
    for row in rows(file):
        count += 1
        if isinstance(row, Skipped):
            yield row
            continue
        place, cells = row
        values = _fields(file, cells)
        if "text" not in values:
            yield file.skipped(no_text_column(cells, file.options), place)
            continue
        absent = {field: name for field, name in absent.items() if field not in values}
        if not order_sought and _is_ambiguous(values.get("date", ""), file):
            order_sought = True
            dates = (_fields(file, other[1]).get("date", "") for other in rows(file) if isinstance(other, tuple))
            file = structs.replace(file, options=structs.replace(file.options, date_order=shared_order(dates)))
        article = RawArticle(
            text=values["text"],
            title=values.get("title"),
            date=values.get("date"),
            source=values.get("source"),
            url=values.get("url"),
            collection=values.get("collection"),
        )
        yield from file.part(article, values.get("id"), place)
    if not count:
        yield file.skipped("no rows")
    elif "text" not in absent:
        yield from (file.note(f"no column {name!r}, which --{field}-column names") for field, name in absent.items())


def _fields(file: File, cells: Mapping[str, object]) -> dict[str, str]:
    return {field: _as_text(cells[name]) for field, name in find_columns(tuple(cells), file.options).items()}


def _as_text(value: object) -> str:
    """A cell as text. JSON may give a list of paragraphs, or an object such as `{"name": "Ellin Post"}`."""
    if isinstance(value, list):
        return "\n\n".join(item for item in value if isinstance(item, str))
    if isinstance(value, dict):
        inner = (value.get(key) for key in ("name", "title", "text", "rendered", "value", "$date", "$oid"))
        return next((item for item in inner if isinstance(item, str)), "")
    return "" if value is None else str(value)


def _is_ambiguous(date: str, file: File) -> bool:
    try:
        iso_date(date, file.options.date_order)
    except DateError as error:
        return isinstance(error, AmbiguousDateError)
    return False
