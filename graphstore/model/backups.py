"""The lines of a backup, each named by its field `record`, and what an export or an import did."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from graphstore.model.documents import Document, Skipped
from graphstore.model.judgements import Judgement
from graphstore.model.readers import Reader

VERSION = 1

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Concept = Annotated[str, Meta(min_length=1, max_length=500)]


class Start(Struct, frozen=True, tag_field="record", tag="graphstore"):
    version: int


class CollectionLine(Struct, frozen=True, tag_field="record", tag="collection"):
    name: Name
    root: str | None = None


class AliasLine(Struct, frozen=True, tag_field="record", tag="alias"):
    collection: Name
    name: Concept
    concept: Concept


class JudgementLine(Judgement, frozen=True, tag_field="record", tag="judgement"):
    pass


class ReaderLine(Reader, frozen=True, tag_field="record", tag="reader"):
    pass


class DocumentLine(Document, frozen=True, kw_only=True, tag_field="record", tag="document"):
    collection: Name
    input: Name | None = None
    """The hash by which a later ingest knows the document's file or row."""
    model: str | None = None
    ingested_at: Annotated[datetime, Meta(tz=True)] | None = None
    story_label: str | None = None
    story_texts: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    """Where the document bears its story's name: that name, and the story's size when it was given."""


class EndLine(Struct, frozen=True, tag_field="record", tag="end"):
    """It shows that nothing was cut off."""


Content = CollectionLine | AliasLine | JudgementLine | ReaderLine | DocumentLine


class Moved(Struct, kw_only=True):
    """How many of each thing were exported, or were added or replaced by an import."""

    documents: int = 0
    readers: int = 0
    aliases: int = 0
    judgements: int = 0


class Restored(Moved, kw_only=True):
    unchanged: int = 0
    """How many things the store had already, just as they are in the backup."""
    skipped: list[Skipped] = []


class GraphFiles(Struct, frozen=True):
    """The files that a graph was written to, and its size."""

    files: list[str]
    concepts: int
    relations: int
