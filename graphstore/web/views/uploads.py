"""Dropped files, and the answers to what a drop asks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

import msgspec
from flask import Blueprint, current_app, request
from markupsafe import Markup

from graphstore.errors import NotFoundError, UsageError
from graphstore.formats.characters import storable
from graphstore.ingest.identity import checked_name
from graphstore.model.documents import Document
from graphstore.model.inputs import Input, ReadOptions
from graphstore.web import drops, state
from graphstore.web.actions import Reply, done, field, field_numbers
from graphstore.web.context import Shelf, marked, store
from graphstore.web.drops import Clash, Drop

views = Blueprint("uploads", __name__)
_drops = Shelf[Drop]("drops", 50)
_one_at_a_time = Lock()
_SHOWN_WORDS = 30


@views.app_template_global()
def unread_drops() -> list[tuple[str, Drop]]:
    """Those of the open collection, and those that have no other view to be shown in."""
    if not (held := _drops.items()):
        return []
    others = {found.name for found in store().collections()} - {request.args.get("collection")}
    return [(key, drop) for key, drop in reversed(held) if drop.collection not in others]


@views.app_template_global()
def first_change(collection: str, id: str, new: Document) -> list[Markup]:
    """The stored text and the new one, from a little before the first place where they part."""
    try:
        old = store().reports(collection, [id])[0].document
    except NotFoundError:
        return []
    texts = [" · ".join(filter(None, (d.title, d.source, d.date, d.text, d.url))).split() for d in (old, new)]
    same = next((n for n, pair in enumerate(zip(*texts, strict=False)) if pair[0] != pair[1]), min(map(len, texts)))
    start = max(0, same - _SHOWN_WORDS // 3)
    shown = [words[start:][:_SHOWN_WORDS] for words in texts]
    common = set(shown[0]) & set(shown[1])
    return [
        Markup("…") * bool(start)
        + marked(" ".join(part), set(part) - common)
        + "…" * bool(words[start + _SHOWN_WORDS :])
        for words, part in zip(texts, shown, strict=True)
    ]


def follow(collection: str, name: str | None) -> None:
    """Drops go along with a collection that is renamed, and away with one that is deleted."""
    for key, drop in _drops.items():
        if drop.collection == collection:
            drop.collection = name
            if name is None:
                _drops.take(key)


@views.get("/progress")
def progress() -> Reply:
    return dict(current_app.extensions.get("graphstore.progress", {}))


def _tell(stage: str, done: int, total: int) -> None:
    current_app.extensions["graphstore.progress"] = {"stage": stage, "done": done, "total": total}


@contextmanager
def _working() -> Iterator[None]:
    with _one_at_a_time:
        try:
            yield
        finally:
            current_app.extensions.pop("graphstore.progress", None)


def _options() -> ReadOptions:
    names = [name for name in ReadOptions.__struct_fields__ if name.endswith(("_column", "_order"))]
    try:
        return msgspec.convert({name: request.form.get(name, "").strip() or None for name in names}, ReadOptions)
    except msgspec.ValidationError as error:
        raise UsageError("Choose the order of dates from the list.") from error


def _named() -> str | None:
    typed = request.form.get("into", "")
    return checked_name(store().collection_name(typed)) if typed.strip() else None


@views.post("/upload")
def upload() -> Reply:
    sent = [(storable(file.filename), file) for file in request.files.getlist("files") if file.filename]
    if not (files := [Input(name, name, file.read()) for name, file in sent]):
        raise UsageError("No file was given. Drop one, or choose some.")
    drop = Drop(request.args.get("collection") or _named(), options=_options())
    with _working():
        if replaces := request.form.get("replaces"):
            _offer(drop, files, replaces)
        elif drop.collection or not store().collections():
            drop.collection = drop.collection or drops.new_name(store(), files)
            drops.receive(store(), drop, files, drop.options, _tell)
        else:
            drop.unplaced = files
    for key in request.form.getlist("seen"):
        _drops.take(key)
    _drops.put(drop)
    return _landing(drop)


def _offer(drop: Drop, files: Sequence[Input], id: str) -> None:
    """A file that was chosen to replace a document is first shown beside it."""
    documents = list(drops.read(drop, files, drop.options, _tell, ask_dates=False))
    if len(documents) > 1:
        raise UsageError(f"That file holds {len(documents):,} documents. Choose one that holds only the replacement.")
    for document in documents:
        drops.hold(drop, Clash(document, [id]))


def _landing(drop: Drop) -> Reply:
    """From outside a collection or from its list of documents, a drop leads to the briefing. Other views stay."""
    is_outside = not request.args.get("collection")
    leads_on = is_outside or (drop.added and request.form.get("lands"))
    if leads_on and drops.is_stored(store(), drop.collection):
        return done(go="briefings.briefing", **state.entering(drop.collection))
    return done()


@views.post("/upload/place")
def place() -> Reply:
    with _working():
        if not (drop := _drops.get(field("drop"))) or not drop.unplaced:
            return done()
        drop.collection = _named() or drops.new_name(store(), drop.unplaced)
        drops.receive(store(), drop, drop.unplaced, drop.options, _tell)
        drop.unplaced = []
    return _landing(drop)


@views.post("/upload/clash")
def settle() -> Reply:
    """A choice is `keep` (both), `discard`, `replace`, or `replace:ID` where several have the name."""
    (choice, _, id), changed = field("choice").partition(":"), set()
    with _working():
        if not (drop := _drops.get(field("drop"))):
            return done()
        clashes = {number: drop.clashes[number] for number in field_numbers("number") if number in drop.clashes}
        if choice == "keep":
            drops.add(store(), drop, [clash.document for clash in clashes.values()], _tell)
        for count, (number, clash) in enumerate(clashes.items()):
            if choice == "replace":
                _tell(f"Replacing {(target := id or clash.stored[0])}", count, len(clashes))
                store().replace_document(drop.collection or "", target, clash.document)
                drop.replaced += 1
                changed.add(target)
            del drop.clashes[number]
    return done(**state.without(changed))


@views.post("/upload/clarify")
def clarify() -> Reply:
    with _working():
        if not (drop := _drops.get(field("drop"))):
            return done()
        for number in field_numbers("number"):
            if unclear := drop.unclear.get(number):
                if not request.form.get("discard"):
                    drops.receive(store(), drop, [unclear.file], _options(), _tell, ask_dates=not unclear.is_of_dates)
                del drop.unclear[number]
    return _landing(drop)


@views.post("/upload/dismiss")
def dismiss() -> Reply:
    _drops.take(field("drop"))
    return done()
