"""How large and how deep an input may be. docs/formats.md states the same figures."""

from io import BufferedIOBase
from typing import IO

from graphstore.errors import UnreadableError

MB = 1_000_000
FILE_BYTES = 200 * MB
"""Any file, download or archive member."""
TREE_BYTES = 30 * MB
"""A format that is parsed whole, into a tree many times its size."""
EXPANDED_BYTES = 500 * MB
"""All that one input unpacks to."""
MEMBERS = 50_000
"""All the files that one input unpacks to."""
NESTING = 3
"""Archives and attachments inside one another."""
MARKUP_DEPTH = 200
"""Elements inside one another. Not far beyond this, parsers drop the rest without a word."""
PDF_PAGES = 2_000
"""Of a PDF or a picture, and the slides of a presentation."""
SHEET_CELLS = 10_000_000
"""From a sheet's first cell to its last, the empty ones included."""
PIXELS = 100_000_000
OCR_SECONDS = 120
"""For one page."""
DOWNLOAD_SECONDS = 120


def check_size(size: int, limit: int | None = None) -> None:
    if size > (limit := limit or FILE_BYTES):
        raise UnreadableError(f"larger than the limit of {limit // MB} MB; split it into smaller files")


def check_depth(depth: int) -> None:
    if depth > MARKUP_DEPTH:
        raise UnreadableError(f"its markup is nested more than {MARKUP_DEPTH} levels deep; save it as text")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise UnreadableError(f"packed more than {NESTING} levels deep; unpack it first")


def check_pages(count: int) -> None:
    if count > PDF_PAGES:
        raise UnreadableError(f"longer than the limit of {PDF_PAGES:,} pages; split it")


def read_limited(stream: IO[bytes] | BufferedIOBase) -> bytes:
    """All of a stream whose size is not known beforehand."""
    data = stream.read(FILE_BYTES + 1)
    check_size(len(data))
    return data


class Allowance:
    """What one input may still unpack to, however its archives are nested."""

    def __init__(self) -> None:
        self.bytes = EXPANDED_BYTES
        self.members = MEMBERS

    def spend(self, size: int, members: int) -> None:
        self.bytes -= size
        self.members -= members
        if self.bytes < 0 or self.members < 0:
            raise UnreadableError(
                f"unpacks to more than the limit of {EXPANDED_BYTES // MB} MB or {MEMBERS:,} files; unpack it first"
            )
