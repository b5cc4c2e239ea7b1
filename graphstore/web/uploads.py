"""Stores dropped files. Only their text is kept, in the graph, so that removing a document leaves no copy behind."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PurePosixPath
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any

from flask import Blueprint, Response, request, stream_with_context
from msgspec.structs import replace

from graphstore.api.store import GraphStore
from graphstore.briefing.render.wording import count as counted
from graphstore.errors import GraphStoreError, UsageError
from graphstore.formats import formats, inputs, limits
from graphstore.formats.characters import storable
from graphstore.formats.files import suffix_of
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, ReadOptions
from graphstore.model.reports import content_hash
from graphstore.notices import log
from graphstore.web import context

MOST_BYTES = limits.FILE_BYTES
MOST_FILES = 5_000
LIMITS = f"{MOST_BYTES // limits.MB} MB or {MOST_FILES:,} files"

Event = dict[str, Any]
views = Blueprint("uploads", __name__)
_one_at_a_time = Lock()


@views.post("/upload")
def upload() -> Response:
    """Answers with a line of JSON for each step, and a last one with the outcome."""
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files:
        raise UsageError("No file was given. Drop one, or choose some.")
    folder = TemporaryDirectory(prefix="graphstore-")
    saved = [Input(str(Path(folder.name, f"{n}.in")), storable(file.filename or "")) for n, file in enumerate(files)]
    for file, input in zip(files, saved, strict=True):
        file.save(input.path)
    store, name, events = context.store(), request.form.get("collection", ""), SimpleQueue[Event]()

    # In a thread of its own, the work is finished even if the browser goes away.
    def work() -> None:
        outcome: Event = {"error": "The files could not be stored. The terminal that runs graphstore has the details."}
        try:
            with folder, _one_at_a_time:
                outcome = _store(store, saved, name if name.strip() else _new_name(store, saved), events.put)
        except GraphStoreError as error:
            outcome = {"error": str(error)}
        except Exception:
            log.exception("An upload failed.")
        events.put(outcome)

    def lines() -> Iterator[str]:
        while "stage" in (event := events.get()):
            yield f"{json.dumps(event)}\n"
        if collection := event.get("collection"):
            event["url"] = context.link("briefings.briefing", collection=collection)
        yield f"{json.dumps(event)}\n"

    Thread(target=work).start()
    return Response(stream_with_context(lines()), mimetype="application/x-ndjson")


def _store(store: GraphStore, saved: Sequence[Input], collection: str, tell: Callable[[Event], object]) -> Event:
    exists = any(found.name == collection for found in store.collections())
    held = {entry.id: entry.hash for entry in store.documents(collection)} if exists else {}
    new: list[Document] = []
    problems: list[Skipped] = []
    known = size = 0
    for done, input in enumerate(saved):
        tell({"stage": f"Opening {input.id}", "done": done, "total": len(saved)})
        reason = formats.unknown(suffix_of(input.id), is_named=True)
        for result in [Skipped(input.path, reason)] if reason else inputs.read(input, ReadOptions()):
            if not isinstance(result, Document):
                remark = result.message if isinstance(result, Note) else result.reason
                problems.append(Skipped(result.path.replace(input.path, input.id), remark))
            elif (size := size + len(result.text)) > MOST_BYTES:
                raise UsageError("These files hold too much text for the page. Store them with `graphstore ingest`.")
            elif id := _free_id(result, held):
                new.append(replace(result, id=id, path=None, collection=None))
            else:
                known += 1

    def advance(done: int) -> None:
        stage = f"Analysed {done:,} of {counted(len(new), 'document')}" if done < len(new) else "Linking the reports…"
        tell({"stage": stage, "done": done, "total": len(new) + 1})

    advance(0)
    ingested = store.ingest(new, collection, on_progress=advance)
    summary = f"Added {counted(ingested.added, 'document')} to “{collection}”."
    return {
        "summary": summary + (f" {known:,} {'was' if known == 1 else 'were'} there already." if known else ""),
        "skipped": [{"path": problem.path, "reason": problem.reason} for problem in (*problems, *ingested.skipped)],
        "collection": collection if exists or ingested.added else None,
    }


def _free_id(document: Document, held: dict[str, str]) -> str | None:
    """Claim an id that no different document has. None if the collection has this very document."""
    content = content_hash(document)
    id = next(id for id in _numbered(document.id) if held.get(id, content) == content)
    if id in held:
        return None
    held[id] = content
    return id


def _new_name(store: GraphStore, saved: Sequence[Input]) -> str:
    """After the dropped folder or the only file, and never that of a stored collection."""
    tops = {PurePosixPath(input.id.strip("/").partition("/")[0]).stem for input in saved}
    taken = {found.name for found in store.collections()}
    name = tops.pop()[:100].strip() if len(tops) == 1 else ""
    return next(name for name in _numbered(name or "reports") if name not in taken)


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name} ({number})" for number in count(2)))
