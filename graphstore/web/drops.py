"""Stores dropped files, and holds back whatever a person must decide first.

Only text is stored, in the graph, so that removing a document leaves no copy behind.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import chain, count
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from graphstore.api.store import GraphStore
from graphstore.briefing.render.wording import count as counted
from graphstore.errors import UsageError
from graphstore.formats import formats, inputs, limits
from graphstore.formats.files import suffix_of
from graphstore.model.catalog import Entry
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, ReadOptions
from graphstore.model.reports import content_hash
from graphstore.text.spelling import known_as

MOST_BYTES = limits.FILE_BYTES
MOST_FILES = 5_000
LIMITS = f"{MOST_BYTES // limits.MB} MB or {MOST_FILES:,} files"
_MOST_COMPARED = 500
_PART = re.compile(r"(.+?\.\w+)#")
_numbers = count()
"""No question ever has the number of one that was answered."""

Tell = Callable[[str, int, int], object]
"""Gets the stage of the work, how much of it is done, and how much there is."""


class Clash(Struct, frozen=True):
    """A dropped document that has the name of stored ones, and another text."""

    document: Document
    stored: list[str]


class Unclear(Struct, frozen=True):
    """A file that cannot be read rightly until a person names its columns or the order of its dates."""

    file: Input
    reason: str
    options: ReadOptions

    @property
    def is_of_dates(self) -> bool:
        return "--date-order" in self.reason

    @property
    def columns(self) -> list[str]:
        return self.reason.partition(" among: ")[2].partition("; name it")[0].split(", ")


class Drop(Struct):
    """What became of some files. It is shown until it is dismissed."""

    collection: str | None
    added: int = 0
    known: int = 0
    replaced: int = 0
    problems: list[Skipped] = []
    clashes: dict[int, Clash] = {}
    unclear: dict[int, Unclear] = {}
    unplaced: list[Input] = []
    """The files, while no collection is chosen for them."""
    options: ReadOptions = ReadOptions()

    @property
    def is_waiting(self) -> bool:
        return bool(self.clashes or self.unclear or self.unplaced)

    @property
    def summary(self) -> str:
        said = [f"Added {counted(self.added, 'document')} to “{self.collection}”."] * bool(self.added)
        said += [f"Replaced {counted(self.replaced, 'document')}."] * bool(self.replaced)
        said += [f"{counted(self.known, 'document was', 'documents were')} there already."] * bool(self.known)
        return " ".join(said) or f"Nothing {'is stored yet' if self.is_waiting else 'was stored'}."


def receive(
    store: GraphStore, drop: Drop, files: Sequence[Input], options: ReadOptions, tell: Tell, ask_dates: bool = True
) -> None:
    """Store what is new, pass over what is there under any name, and hold back what has a stored document's name."""
    held, documents = _entries(store, drop), list(read(drop, files, options, tell, ask_dates))
    contents, dropped = {entry.hash for entry in held}, {content_hash(document) for document in documents}
    sizes = Counter(_file(document.id) for document in documents)
    outdated = defaultdict(list)
    for entry in held:
        if entry.hash not in dropped:
            outdated[_file(entry.id).rpartition("/")[2]].append(entry.id)

    @cache
    def words(id: str) -> set[str]:
        return set(store.reports(drop.collection or "", [id])[0].document.text.split())

    new = []
    for document in documents:
        file = _file(document.id)
        same = [id for id in outdated[file.rpartition("/")[2]] if _is_same_file(_file(id), file)]
        if content_hash(document) in contents:
            drop.known += 1
            continue
        if sizes[file] > 1 and "#" in document.id:
            same = _most_alike(set(document.text.split()), same[:_MOST_COMPARED], words)
        if same:
            hold(drop, Clash(document, same))
        else:
            new.append(document)
    add(store, drop, new, tell)


def _most_alike(text: set[str], ids: list[str], words: Callable[[str], set[str]]) -> list[str]:
    """A row with no id of its own is named after its content, so only its words show which row it corrects."""
    shares = {id: len(text & words(id)) / len(text | words(id)) for id in ids}
    return nlargest(1, (id for id in ids if shares[id] > 0.5), key=shares.__getitem__)


def read(
    drop: Drop, files: Sequence[Input], options: ReadOptions, tell: Tell, ask_dates: bool = True
) -> Iterator[Document]:
    size = 0
    for done, file in enumerate(files):
        tell(f"Opening {file.id}", done, len(files))
        refusal = formats.unknown(suffix_of(file.id), is_named=True)
        documents, remarks = [], []
        for result in [Skipped(file.path, refusal)] if refusal else inputs.read(file, options):
            if not isinstance(result, Document):
                remarks.append(Skipped(result.path, result.message if isinstance(result, Note) else result.reason))
            elif (size := size + len(result.text)) > MOST_BYTES:
                raise UsageError("These files hold too much text for one drop, so none was stored. Drop fewer at once.")
            else:
                documents.append(replace(result, path=None, collection=None))
        doubts = ["--date-order"] * ask_dates + ["--text-column"] * (not documents)
        if reason := next((r.reason for r in remarks if any(doubt in r.reason for doubt in doubts)), None):
            drop.unclear[next(_numbers)] = Unclear(file, reason, options)
        else:
            drop.problems += remarks
            yield from documents


def hold(drop: Drop, clash: Clash) -> None:
    drop.clashes[next(_numbers)] = clash


def add(store: GraphStore, drop: Drop, documents: Iterable[Document], tell: Tell) -> None:
    """Store each under an id that no different document has."""
    held = {entry.id: entry.hash for entry in _entries(store, drop)}
    new = []
    for document in documents:
        content = content_hash(document)
        id = next(id for id in _numbered(document.id) if held.get(id, content) == content)
        if id in held:
            drop.known += 1
        else:
            held[id] = content
            new.append(replace(document, id=id))

    def advance(done: int) -> None:
        stage = f"Analysed {done:,} of {counted(len(new), 'document')}" if done < len(new) else "Linking the reports…"
        tell(stage, done, len(new) + 1)

    if new:
        advance(0)
        ingested = store.ingest(new, drop.collection, on_progress=advance)
        drop.added += ingested.added
        drop.problems += ingested.skipped


def new_name(store: GraphStore, files: Sequence[Input]) -> str:
    """After the dropped folder or the only file, and never that of a stored collection."""
    tops = {PurePosixPath(file.id.strip("/").partition("/")[0]).stem for file in files}
    taken = {found.name for found in store.collections()}
    name = tops.pop()[:100].strip() if len(tops) == 1 else ""
    return next(name for name in _numbered(name or "reports") if known_as(name, taken) not in taken)


def is_stored(store: GraphStore, collection: str | None) -> bool:
    return any(found.name == collection for found in store.collections())


def _entries(store: GraphStore, drop: Drop) -> list[Entry]:
    return store.documents(drop.collection or "") if is_stored(store, drop.collection) else []


def _file(id: str) -> str:
    """The id of a document that is one of several in a file is `FILE#PART`."""
    return (found[1] if (found := _PART.match(id)) else id).casefold()


def _is_same_file(one: str, other: str) -> bool:
    """A file that was first dropped inside its folder has the folder in its id."""
    shorter, longer = sorted((f"/{one}", f"/{other}"), key=len)
    return longer.endswith(shorter)


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name} ({number})" for number in count(2)))
