"""A reader's profile, and the actions that change it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, render_template, request

from graphstore.errors import UsageError
from graphstore.model.readers import Marked, ReaderProfile
from graphstore.text.spelling import known_as
from graphstore.web import drops, state
from graphstore.web.actions import Reply, done, field, field_number, undoable
from graphstore.web.context import captions, store
from graphstore.web.state import acting_reader, collection
from graphstore.web.views.briefings import asked_briefing, signature

MARKINGS_A_PAGE = 10
views = Blueprint("readers", __name__)


@views.get("/reader")
def profile() -> str:
    name, within = state.reader(), request.args.get("collection")
    found = store().reader(name) if name else ReaderProfile("", [], [])
    first = state.first_on_page(MARKINGS_A_PAGE, len(found.read))
    readings = found.read[first : first + MARKINGS_A_PAGE]
    marks = [*(reading.mark for reading in readings), *(veto.mark for veto in found.vetoes)]
    marked: dict[tuple[int, str], list[Marked]] = defaultdict(list)
    for one in store().markings(name, marks) if name else ():
        marked[one.mark, one.collection].append(one)
    names = {
        held: captions(held, (one.document for ones in marked.values() for one in ones))
        for held in {held for _, held in marked}
        if drops.is_stored(store(), held)
    }
    return render_template(
        "reader.html",
        profile=found,
        readings=readings,
        covered=marked,
        names=names,
        pages=(first, MARKINGS_A_PAGE, len(found.read)),
        sampled=within and state.sampled(state.story_label()),
        suggestions=store().suggest(within, 24, name, state.story_label()) if within else [],
    )


@views.post("/reader/new")
def create() -> Reply:
    store().like(field("name"))
    name = store().reader(field("name")).name
    return done(f"You are reading as {name}.", reader=name)


@views.post("/reader/rename")
def rename() -> Reply:
    new = store().rename_reader(field("reader"), field("name"))
    return done(f"Renamed {field('reader')} to {new}.", reader=new)


@views.post("/reader/delete")
def delete() -> Reply:
    kept = store().export_reader(field("reader"))
    store().delete_reader(kept.name)
    undoable(lambda: store().import_reader(kept), f"The reader {kept.name} is back.")
    return done(f"Deleted the reader {kept.name}.", reader=None)


def _profile(name: str) -> ReaderProfile:
    everyone = store().readers()
    return store().reader(name) if known_as(name, everyone) in everyone else ReaderProfile(name, [], [])


@contextmanager
def _changing_interests() -> Iterator[str]:
    before = _profile(name := acting_reader()).interests
    yield name
    undoable(lambda: store().set_interests(name, before), f"The interests of {name} are as they were.")


@contextmanager
def _marking() -> Iterator[str]:
    """Lets the marking or the veto that is made inside it be undone, and no other."""

    def marks() -> set[int]:
        found = _profile(name)
        return {reading.mark for reading in found.read} | {veto.mark for veto in found.vetoes}

    name, within = acting_reader(), collection()
    before = marks()
    yield name
    if made := marks() - before:
        undoable(lambda: store().remove_marking(name, max(made), within), "That is undone.")


@views.post("/reader/interest")
def interest() -> Reply:
    subject, verdict = field("interest"), field("verdict")
    with _changing_interests() as name:
        if verdict == "forget":
            store().forget(name, subject)
        else:
            store().like(name, subject, weight=-1 if verdict == "dislike" else 1)
    said = {"forget": "Removed “{}” from the interests", "dislike": "Added “{}” to the dislikes"}
    return done(f"{said.get(verdict, 'Added “{}” to the interests').format(subject.strip())} of {name}.", reader=name)


@views.post("/reader/feedback")
def feedback() -> Reply:
    more = field("verdict") == "more"
    with _changing_interests() as name:
        store().feedback(name, collection(), field("document"), field_number("position"), more=more)
    return done(f"Briefings for {name} will have {'more' if more else 'less'} like that.", reader=name)


@views.post("/reader/veto")
def veto() -> Reply:
    sentence = f"{field('document')}#{(field_number('position') or 0) + 1}"
    with _marking() as name:
        store().veto(name, collection(), sentence)
    pins = [pin for pin in request.args.getlist("pin") if pin != sentence]
    return done(f"No briefing for {name} will have that sentence.", reader=name, pin=pins)


@views.post("/reader/read")
def mark() -> Reply:
    document, position = field("document"), field_number("position")
    with _marking() as name:
        if position is None:
            store().mark_read(name, collection(), document)
        else:
            store().mark_sentence_read(name, collection(), document, position)
    return done(f"Marked the {'document' if position is None else 'sentence'} as read by {name}.", reader=name)


@views.post("/reader/read/briefing")
def mark_briefing() -> Reply:
    briefing = asked_briefing()
    if signature(briefing) != field("shown"):
        raise UsageError("The briefing has changed since it was shown, so nothing more was marked. Here it is now.")
    with _marking() as name:
        store().mark_briefing_read(name, briefing)
    return done(f"Marked the briefing as read by {name}. It now tells only what is new.", reader=name)


@views.post("/reader/unread")
def unmark() -> Reply:
    store().remove_marking(field("reader"), field_number("mark") or 0, field("within"))
    return done("That is undone.")
