"""What is to be read, how to read it, and what there is to say about it afterwards."""

from typing import Literal

from msgspec import Struct

DateOrder = Literal["dmy", "mdy"]


class Input(Struct, frozen=True):
    """One file, one address, or standard input."""

    path: str
    """The absolute path, the http(s) address, or `-`."""
    id: str
    """The POSIX path below the ingested folder, the file's name, or the address."""
    data: bytes | None = None
    """The content, where it cannot be read a second time: standard input or a pipe."""
    is_named: bool = True
    """Whether the user gave it by itself, and not in a folder."""


class ReadOptions(Struct, frozen=True, kw_only=True):
    """What a file cannot say for itself. A column that is not named here is found by its usual names."""

    text_column: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    source_column: str | None = None
    url_column: str | None = None
    date_order: DateOrder | None = None
    """Whether 03/04/2026 has its day or its month first."""
    language: str | None = None
    """The language of scans, as an ISO 639-1 code. `ingest` sets it from its own `language`."""
    briefings: bool = False
    """Whether graphstore's own briefings are read like any text. They are no sources, so an ingest passes them over."""


class Note(Struct, frozen=True):
    """A caveat about an input that did go in."""

    path: str
    message: str


class OwnOutput(Note, frozen=True):
    """An input that was passed over, because graphstore wrote it."""
