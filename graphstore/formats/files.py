"""A file in memory, as every format's reader is given it, and the way from its fields to a document."""

import io
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Literal

from msgspec import Struct, field, structs

from graphstore.formats import characters, limits, own
from graphstore.formats.characters import one_line, storable
from graphstore.formats.dates import DateError, iso_date
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Note, OwnOutput, ReadOptions
from graphstore.text.hashes import digest
from graphstore.text.seal import SEAL, is_sealed

Result = Document | Skipped | Note


class RawArticle(Struct, frozen=True, kw_only=True):
    """A report's fields, as its file spells them."""

    text: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
    url: str | None = None
    language: str | None = None
    collection: str | None = None
    pages: tuple[int, ...] = ()


class File(Struct, frozen=True, kw_only=True):
    """The content of an input, or of a file inside one."""

    path: str
    """The input's own path or address, also for a file inside it."""
    id: str
    suffix: str
    """The extension that decides the format, in lower case, or empty where the content must."""
    data: bytes
    options: ReadOptions
    inside: str = ""
    """The way to this file from the input, such as `/march/post.txt` in an archive."""
    depth: int = 0
    allowance: limits.Allowance = field(default_factory=limits.Allowance)

    @property
    def place(self) -> str:
        """How a message names this file."""
        return storable(self.path + self.inside)

    def lines(self) -> io.TextIOWrapper:
        return characters.lines(self.data)

    def text(self) -> str:
        limits.check_size(len(self.data), limits.TREE_BYTES)
        return self.lines().read()

    def member(self, name: str, data: bytes) -> "File":
        """A file that this one holds."""
        return structs.replace(
            self,
            id=f"{self.id}/{name}",
            inside=f"{self.inside}/{name}",
            suffix=suffix_of(name),
            data=data,
            depth=self.depth + 1,
        )

    def skipped(self, reason: str, part: str = "") -> Skipped:
        return Skipped(self.place, storable(f"{part}: {reason}" if part else reason))

    def note(self, message: str, part: str = "") -> Note:
        return Note(self.place, storable(f"{part}: {message}" if part else message))

    def whole(self, article: RawArticle) -> Iterator[Result]:
        """The document of a file that holds one."""
        return self._document(article, self.id, "row" if self.inside else "path", "")

    def part(
        self, article: RawArticle, id: str | None, part: str, named_by: Literal["row", "feed"] = "row"
    ) -> Iterator[Result]:
        """One document of several. Without an id it gets one that survives sorting and, given a title, editing."""
        if not (id := one_line(id) or one_line(article.url)):
            known_by = (article.title, article.date, article.source) if one_line(article.title) else (article.text,)
            id = f"{self.id}#{digest(*(one_line(value) or '' for value in known_by))[:10]}"
        return self._document(article, id, named_by, part)

    def _document(
        self, article: RawArticle, id: str, named_by: Literal["path", "row", "feed"], part: str
    ) -> Iterator[Result]:
        if not article.text.strip():
            yield self.skipped("no text", part)
            return
        if len(article.text) > limits.TEXT_CHARACTERS:
            yield self.skipped(f"longer than the limit of {limits.TEXT_CHARACTERS:,} characters; split it", part)
            return
        if self.options.briefings:
            article = structs.replace(article, text=SEAL.sub("", article.text).rstrip())
        elif is_sealed(f"{article.title or ''} {article.text}") or is_sealed(article.text):
            yield OwnOutput(self.place, f"{part}: " * bool(part) + str(own.OwnOutputError()))
            return
        elif (rest := own.without_briefings(article.text)) != article.text:
            yield self.note("it holds a briefing by graphstore, whose cited paragraphs were left out", part)
            article = structs.replace(article, text=rest)
        date = None
        try:
            date = iso_date(article.date or "", self.options.date_order)
        except DateError as error:
            yield self.note(f"left undated: {error}", part)
        if broken := characters.first_broken(text := storable(article.text)):
            yield self.note(f"has broken characters, as in {broken!r}", part)
        yield Document(
            id=storable(id),
            text=text,
            title=one_line(article.title),
            date=date,
            source=one_line(article.source),
            url=one_line(article.url),
            language=article.language,
            collection=one_line(article.collection),
            path=storable(self.path),
            pages=article.pages,
            named_by=named_by,
        )


def suffix_of(name: str) -> str:
    """A name's extension in lower case. Digits, as in `APW19990707.0181`, are not one."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""


def is_litter(name: str) -> bool:
    """Is this a hidden file or folder, or one that a system or an editor left behind?"""
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ":Zone.Identifier"))
        or name.lower() in {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "icon\r", "__pycache__"}
    )
