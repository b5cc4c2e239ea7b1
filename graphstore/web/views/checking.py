"""The fact-check of a pasted text."""

from flask import Blueprint, render_template

from graphstore.errors import UnreadableError, UsageError
from graphstore.web import state
from graphstore.web.actions import Reply, done, field
from graphstore.web.context import Shelf, captions, store

views = Blueprint("checking", __name__)
_pasted = Shelf[str]("pasted", 100)
"""Too long for the address, which has a key to them."""


@views.post("/trace")
def paste() -> Reply:
    return done(go="checking.trace", summary=_pasted.put(field("text")), **dict.fromkeys(state.PLACE))


@views.get("/trace")
def trace() -> str:
    name, summary = state.collection(), _pasted.get(state.setting("summary"))
    total, found, problem = len(store().documents(name)), None, None
    try:
        found = store().trace(name, summary) if summary else None
    except (UsageError, UnreadableError) as error:
        problem = error
    names = captions(name, [article.document for article in found.articles] if found else [])
    return render_template("trace.html", summary=summary, trace=found, problem=problem, names=names, total=total)
