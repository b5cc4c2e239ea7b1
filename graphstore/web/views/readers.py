"""A reader's profile, and the buttons that change it."""

from flask import Blueprint, render_template
from werkzeug.wrappers import Response

from graphstore.errors import UsageError
from graphstore.web.context import DEFAULT_READER, back, collection, number, optional, required, store
from graphstore.web.views.briefings import asked_briefing, signature

views = Blueprint("readers", __name__)


def _name() -> str:
    return optional("reader") or DEFAULT_READER


@views.get("/reader")
def profile() -> str:
    name, within = optional("reader"), optional("collection")
    return render_template(
        "reader.html",
        readers=store().readers(),
        profile=name and store().reader(name),
        suggestions=store().suggest(within, 24, name) if within else [],
    )


@views.post("/reader/new")
def create() -> Response:
    store().like(required("name"))
    name = store().reader(required("name")).name
    return back(f"You are reading as {name}.", reader=name)


@views.post("/reader/interest")
def interest() -> Response:
    subject, verdict = required("interest"), required("verdict")
    if verdict == "forget":
        store().forget(_name(), subject)
    else:
        store().like(_name(), subject, weight=-1 if verdict == "dislike" else 1)
    done = {"forget": "Removed from the interests", "dislike": "Added to the dislikes"}.get(verdict)
    return back(f"{done or 'Added to the interests'} of {_name()}.", reader=_name(), concept=optional("concept"))


@views.post("/reader/feedback")
def feedback() -> Response:
    more = required("verdict") == "more"
    store().feedback(_name(), collection(), required("document"), number("position"), more=more)
    return back(f"Briefings for {_name()} will have {'more' if more else 'less'} like that.", reader=_name())


@views.post("/reader/read/sentence")
def mark_sentence() -> Response:
    store().mark_sentence_read(_name(), collection(), required("document"), number("position") or 0)
    return back(f"Marked the sentence as read by {_name()}.", reader=_name())


@views.post("/reader/read/document")
def mark_document() -> Response:
    store().mark_read(_name(), collection(), required("document"))
    return back(f"Marked the document as read by {_name()}.", reader=_name())


@views.post("/reader/read/briefing")
def mark_briefing() -> Response:
    briefing = asked_briefing()
    if signature(briefing) != optional("shown"):
        raise UsageError("The briefing has changed since it was shown, so nothing was marked. Update it first.")
    store().mark_briefing_read(_name(), briefing)
    return back(f"Marked the briefing as read by {_name()}. It now tells only what is new.", reader=_name())


@views.post("/reader/unread")
def unmark() -> Response:
    store().mark_unread(_name(), mark=number("mark"))
    return back("The marking is undone.")
