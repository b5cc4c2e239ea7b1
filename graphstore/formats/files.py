"""A file in memory, as every format's reader is given it, and the way from its fields to a document."""

import io
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import PurePosixPath
from typing import Literal

from msgspec import Struct, field, structs

from graphstore.formats import characters, labels, limits, own
from graphstore.formats.characters import one_line, storable
from graphstore.formats.dates import DateError, iso_date
from graphstore.model.documents import LONGEST_TEXT, TOO_LONG, Document, NamedBy, Skipped
from graphstore.model.inputs import Note, OwnOutput, ReadOptions
from graphstore.model.reports import ANALYSIS_VERSION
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
    page_kind: Literal["page", "slide"] = "page"
    note_pages: tuple[int, ...] = ()
    ocr_pages: tuple[int, ...] = ()
    scan: str | None = None


class File(Struct, frozen=True, kw_only=True):
    """The content of an input, or of a file inside one."""

    path: str
    """The input's own path or address, also for a file inside it."""
    id: str
    suffix: str
    """The extension that decides the format, in lower case, or empty where the content must."""
    data: bytes
    options: ReadOptions
    charset: str | None = None
    """The encoding that its server or its mail declares."""
    inside: str = ""
    """The way to this file from the input, such as `/march/post.txt` in an archive."""
    is_named: bool = False
    """Whether the user gave it by itself, and not in a folder, an archive or a mail."""
    depth: int = 0
    allowance: limits.Allowance = field(default_factory=limits.Allowance)

    @property
    def place(self) -> str:
        """How a message names this file."""
        return storable(self.path + self.inside)

    def lines(self) -> io.TextIOWrapper:
        return characters.lines(self.data, self.charset)

    def text(self) -> str:
        limits.check_size(len(self.data), limits.TREE_BYTES)
        return self.lines().read()

    def markup(self) -> str:
        """The text of HTML or XML, which may declare its own encoding."""
        limits.check_size(len(self.data), limits.TREE_BYTES)
        return characters.decode_markup(self.data, self.charset)

    def member(self, name: str, data: bytes, charset: str | None = None) -> "File":
        """A file that this one holds."""
        return structs.replace(
            self,
            id=f"{self.id}/{name}",
            inside=f"{self.inside}/{name}",
            suffix=suffix_of(name),
            data=data,
            charset=charset,
            is_named=False,
            depth=self.depth + 1,
        )

    def skipped(self, reason: str, part: str = "") -> Skipped:
        return Skipped(self.place, storable(f"{part}: {reason}" if part else reason))

    def note(self, message: str, part: str = "") -> Note:
        return Note(self.place, storable(f"{part}: {message}" if part else message))

    def whole(self, article: RawArticle) -> Iterator[Result]:
        """The document of a file that holds one."""
        return self._document(article, self.id, "row" if self.inside else "path", "")

    def part(self, article: RawArticle, id: str | None, part: str, named_by: NamedBy = "row") -> Iterator[Result]:
        """One document of several. Without an id it gets one that survives sorting and, given a title, editing."""
        if not (id := one_line(id) or one_line(article.url)):
            known_by = (article.title, article.date, article.source) if one_line(article.title) else (article.text,)
            id = f"{self.id}#{digest(*(one_line(value) or '' for value in known_by))[:10]}"
        return self._document(article, id, named_by, part)

    def _document(self, article: RawArticle, id: str, named_by: NamedBy, part: str) -> Iterator[Result]:
        if not article.text.strip():
            yield self.skipped("no text", part)
            return
        if len(article.text) > LONGEST_TEXT:
            yield self.skipped(TOO_LONG, part)
            return
        if self.options.briefings:
            article = structs.replace(article, text=SEAL.sub("", article.text).rstrip())
        elif is_sealed(f"{article.title or ''} {article.text}") or is_sealed(article.text):
            yield OwnOutput(self.place, f"{part}: " * bool(part) + str(own.OwnOutputError()))
            return
        elif (rest := own.without_briefings(article.text)) != article.text:
            yield self.note("it holds a briefing by graphstore, whose cited paragraphs were left out", part)
            article = structs.replace(article, text=rest)
        name = "" if part or self.path == "-" else PurePosixPath(self.id).name
        try:
            stated = iso_date(article.date or "", self.options.date_order)
            date = stated or labels.date_of(article.title or "", name, self.options.date_order)
        except DateError as error:
            date = labels.settling(article.date or "", name)
            if not date:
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
            page_kind=article.page_kind,
            note_pages=article.note_pages,
            ocr_pages=article.ocr_pages,
            scan=article.scan,
            named_by=named_by,
        )


def scan_hash(data: bytes, options: ReadOptions) -> str:
    return digest(blake2b(data).hexdigest(), repr(options), str(ANALYSIS_VERSION))


def paged(article: RawArticle, text: str, starts: Iterable[int], note_starts: Iterable[int] = ()) -> RawArticle:
    """An article with its pages, which start at these offsets of the `text` that its head was taken from."""
    cut = len(text) - len(article.text)
    pages, note_pages = (tuple(max(0, start - cut) for start in own) for own in (starts, note_starts))
    return structs.replace(article, pages=pages, note_pages=note_pages)


def suffix_of(name: str) -> str:
    """A name's extension in lower case. Digits, as in `APW19990707.0181`, are not one."""
    if re.match(r"\d{9,10}\.\w+\.", PurePosixPath(name).name):  # A Maildir's file ends with the name of a machine.
        return ""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""


def is_litter(name: str) -> bool:
    """Is this a hidden file or folder, or one that a system or an editor left behind?"""
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", ":Zone.Identifier"))
        or name.lower() in {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "icon\r", "__pycache__"}
    )
