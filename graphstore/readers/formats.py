"""Which reader a file goes to."""

import re
from collections.abc import Iterator
from importlib import import_module

from graphstore.errors import UnreadableError
from graphstore.readers import limits
from graphstore.readers.files import File, Result

# Each module has a `read(file)`, and is imported only when a file needs it.
_SUFFIXES = {
    "text": ".txt .text",
    "json_rows": ".json .jsonl .ndjson",
    "tables": ".csv .tsv .tab",
}
READERS = {suffix: module for module, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
SLOW = {"html", "pdf", "docx"}


def unknown(suffix: str) -> str | None:
    """Why a file with this extension cannot be read, if it cannot."""
    if not suffix or suffix in READERS:
        return None
    return f"{suffix} is not a format that graphstore reads; save it as text, HTML, PDF, DOCX, CSV or JSON"


def read_file(file: File) -> Iterator[Result]:
    """A file's documents. Whatever is wrong with it ends as a `Skipped`."""
    try:
        if file.depth > limits.NESTING:
            raise UnreadableError(f"packed more than {limits.NESTING} levels deep; unpack it first")
        if not file.data or file.data.isspace():
            raise UnreadableError("empty file")
        yield from import_module(f"graphstore.readers.{_reader(file)}").read(file)
    except UnreadableError as error:
        yield file.skipped(str(error))
    except (
        Exception
    ) as error:  # Parsers raise all kinds of errors on damaged files, and one file must not stop the rest.
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        yield file.skipped(f"damaged, or not what its name says ({cause}); save it again")


def _reader(file: File) -> str:
    return READERS.get(file.suffix, "json_rows" if re.match(rb"\s*[{\[]", file.data) else "text")
