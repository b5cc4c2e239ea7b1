"""A document as it is read, and as it is once analysed."""

import datetime
from bisect import bisect_right
from typing import Literal, NamedTuple

from msgspec import Struct

LONGEST_TEXT = 3_000_000
TOO_LONG = f"longer than the limit of {LONGEST_TEXT:,} characters; split it"

NamedBy = Literal["path", "row", "feed", "quote"]


class Document(Struct, frozen=True, kw_only=True):
    """A report's text and what its file says about it."""

    id: str
    text: str
    """Blocks (paragraphs, headings, list items) are separated by a blank line. The title is not part of it.

    Where the file shows them, a heading starts with `#` marks and an item with `- `, and ` | ` parts a row's cells.
    """
    title: str | None = None
    date: str | None = None
    """ISO 8601: a day, or a day with its time and zone where the source gives them."""
    source: str | None = None
    url: str | None = None
    language: str | None = None
    """An ISO 639-1 code. A stored document always has one."""
    collection: str | None = None
    path: str | None = None
    """The absolute path or the address that it was read from."""
    pages: tuple[int, ...] = ()
    """The offset in `text` at which each page starts."""
    page_kind: Literal["page", "slide"] = "page"
    note_pages: tuple[int, ...] = ()
    """Where footnotes were gathered at the end of `text`: the offset at which those of each page start."""
    ocr_pages: tuple[int, ...] = ()
    """The pages, counted from 1, whose text was recognised in a picture."""
    scan: str | None = None
    """For a scan that was read whole: a hash of its file and of how it was read, so that OCR need not run again."""
    named_by: NamedBy = "row"
    """Where `id` comes from: the file's path, a field of it, a feed item's identity, or the mail that quotes it."""

    @property
    def day(self) -> datetime.date | None:
        """The calendar day in the source's own zone."""
        return datetime.date.fromisoformat(self.date[:10]) if self.date else None

    def page_at(self, offset: int) -> int | None:
        """The page, counted from 1, that holds an offset of the text."""
        return bisect_right(self.note_pages, offset) or bisect_right(self.pages, offset) or None


class Skipped(Struct, frozen=True):
    """An input, or a part of one, that did not go in."""

    path: str
    reason: str


class Relation(NamedTuple):
    """An edge of a document graph."""

    source: str
    kind: Literal["isa", "related_to"]
    target: str


class Sentence(Struct, frozen=True, array_like=True, gc=False):
    """A sentence with its parse, kept in columns that have one entry for each token."""

    position: int
    """Counted from 0 over all the document's sentences, whatever their kind."""
    start: int
    end: int
    text: str
    """`Document.text[start:end]`, with each run of white space as one space."""
    paragraph: int
    kind: Literal["body", "heading", "debris"]
    """Debris (bylines, captions, desk notes, page furniture) has no concepts."""
    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    """In lower case."""
    stems: tuple[str, ...]
    """As `text.words.stem` gives them: empty for punctuation."""
    zipf: bytes
    """Ten times the word's Zipf frequency in general text: 77 for "the", 0 for an unknown word."""
    pos: tuple[str, ...]
    """Universal parts of speech."""
    tags: tuple[str, ...]
    """The model's own tags: Penn Treebank for English."""
    deps: tuple[str, ...]
    heads: tuple[int, ...]
    """The index of each token's head. A root is its own head."""
    phrases: tuple[tuple[int, int, str], ...] = ()
    """The noun phrases, as first token, end token (exclusive) and concept."""
    concepts: tuple[str, ...] = ()
    relations: tuple[Relation, ...] = ()

    def offsets(self) -> list[int]:
        """Where each token starts in `text`."""
        found, at = [], 0
        for word in self.words:
            at = self.text.index(word, at)
            found.append(at)
            at += len(word)
        return found


class Analysis(Struct, frozen=True, array_like=True):
    """All that parsing finds in one text, before any names are merged."""

    language: str
    sentences: tuple[Sentence, ...]
    short_forms: dict[str, str]
    """Acronyms and surnames, each with the full name that the text makes certain."""
    place: str | None = None
    agency: str | None = None
    """From the dateline, like `place`."""


class Report(Struct, frozen=True):
    """An analysed document. Its sentences name concepts as the graph does, with short forms and aliases merged."""

    key: str
    origin: str
    """Shared by copies of one text, which count as one source."""
    document: Document
    sentences: tuple[Sentence, ...]
    place: str | None = None
    agency: str | None = None
