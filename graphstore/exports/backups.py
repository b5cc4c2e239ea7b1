"""A store as JSON Lines. Only sources and what people made are kept: graphs and links are derived again."""

import gzip
import io
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import msgspec
from msgspec.structs import asdict

from graphstore.batching import chunks
from graphstore.errors import UnreadableError
from graphstore.model import backups
from graphstore.model.backups import Content, Moved
from graphstore.notices import progress
from graphstore.store import aliases, documents, judgements, readers

if TYPE_CHECKING:
    from graphstore.store.database import Database

LONGEST_LINE = 200_000_000
_AT_ONCE = 100
_decoder: "msgspec.json.Decoder[Content | backups.Start | backups.EndLine]" = msgspec.json.Decoder(
    Content | backups.Start | backups.EndLine
)


def write(database: "Database", file: IO[bytes], collection: str | None, with_readers: bool | None) -> Moved:
    """Write the whole store, or one collection. The same store always gives the same bytes."""
    moved = Moved()
    file.write(msgspec.json.encode(backups.Start(backups.VERSION)) + b"\n")
    for line in _lines(database, collection, with_readers):
        file.write(msgspec.json.encode(line) + b"\n")
        moved.documents += isinstance(line, backups.DocumentLine)
        moved.readers += isinstance(line, backups.ReaderLine)
        moved.aliases += isinstance(line, backups.AliasLine)
        moved.judgements += isinstance(line, backups.JudgementLine)
    file.write(msgspec.json.encode(backups.EndLine()) + b"\n")
    return moved


def _lines(database: "Database", collection: str | None, with_readers: bool | None) -> Iterator[Content]:
    stored = [found for found in documents.collections(database) if collection in (None, found.name)]
    yield from (backups.CollectionLine(found.name, found.root) for found in stored)
    for name in database.read("transfer/annotated")[0]["names"] if collection is None else [collection]:
        yield from (backups.AliasLine(name, alias.name, alias.concept) for alias in aliases.listed(database, name))
        yield from (backups.JudgementLine(**asdict(judgement)) for judgement in judgements.load(database, name))
    for name in readers.names(database) if with_readers is not False else ():
        reader = readers.load(database, name)
        if with_readers or collection is None:
            yield backups.ReaderLine(**asdict(reader))
        # Interests are left out too: they name the concepts of whatever the reader follows.
        elif history := [seen for seen in reader.seen if seen.collection == collection]:
            yield backups.ReaderLine(name, seen=history)
    with progress("Exporting", sum(found.documents for found in stored), " documents") as advance:
        for found in stored:
            for entries in chunks(documents.catalog(database, found.name), _AT_ONCE):
                for row in database.read("transfer/documents", keys=[entry.key for entry in entries]):
                    time = datetime.fromtimestamp(row["document"]["ingested_at"] / 1000, UTC)
                    yield msgspec.convert(row["document"] | {"ingested_at": time}, backups.DocumentLine)
                advance(len(entries))


def read(path: Path) -> Iterator[tuple[int, Content]]:
    """A backup's lines with their numbers. A fault is raised when it is reached, so read it through before use."""
    started = ended = False
    for number, text in enumerate(_texts(path), 1):
        if not text.strip():
            continue
        try:
            line = _decoder.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            if started:
                raise UnreadableError(f"{path}, line {number}: {error}. Nothing was imported.") from error
            break
        if isinstance(line, backups.Start):
            if line.version > backups.VERSION:
                raise UnreadableError(f"{path} was written by a newer graphstore; upgrade graphstore to import it.")
            if started and not ended:
                break
            started, ended = True, False
        elif not started:
            break
        elif isinstance(line, backups.EndLine):
            ended = True
        else:
            ended = False
            yield number, line
    if not started:
        raise UnreadableError(f"{path} was not written by `graphstore export`; for reports, use `graphstore ingest`.")
    if not ended:
        raise UnreadableError(f"{path} is cut off: its last line is missing. Nothing was imported.")


def _texts(path: Path) -> Iterator[str]:
    with path.open("rb") as raw:
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        try:
            # PowerShell writes UTF-16 when output is redirected to a file.
            is_wide = file.peek(2).startswith((b"\xff\xfe", b"\xfe\xff"))
            with io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig") as lines:
                for text in iter(partial(lines.readline, LONGEST_LINE), ""):
                    if len(text) == LONGEST_LINE:
                        raise UnreadableError(f"{path} has a line of over {LONGEST_LINE:,} characters.")
                    yield text
        except UnicodeError as error:
            raise UnreadableError(f"{path} is not UTF-8 text, as a backup is. Nothing was imported.") from error
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise UnreadableError(f"{path} is damaged or cut off ({error}). Nothing was imported.") from error
