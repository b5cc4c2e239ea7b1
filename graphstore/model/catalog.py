"""What the store holds, and what an ingest or a removal did to it."""

import datetime

from msgspec import Struct

from graphstore.model.documents import Skipped
from graphstore.model.inputs import Note


class Collection(Struct, frozen=True):
    name: str
    documents: int
    stale: bool
    """Whether links are still to be made. The next command that needs them makes them."""
    root: str | None
    """The folder or file that it is named after."""


class Entry(Struct, frozen=True, gc=False):
    """A stored document, without its text."""

    key: str
    id: str
    title: str | None
    date: str | None
    source: str | None
    url: str | None
    language: str
    path: str | None
    named_by: str
    origin: str
    hash: str
    words: int

    @property
    def day(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.date[:10]) if self.date else None


class Alias(Struct, frozen=True):
    """`name` means `concept`. Where the two are equal, the name is kept apart from any longer one."""

    name: str
    concept: str


class Ingested(Struct, frozen=True):
    added: int
    updated: int
    unchanged: int
    removed: int
    skipped: list[Skipped]
    notes: list[Note]
    """Caveats about inputs that went in."""
    collections: dict[str, list[str]]
    """The ids of all the documents that the inputs held, by collection."""
    new: dict[str, list[str]] = {}
    """Those of them that were added."""
    created: list[str] = []
    """The collections that hold nothing else."""
