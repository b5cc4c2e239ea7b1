"""The chronology and its downloads."""

from flask import Blueprint, Response, render_template

from graphstore.errors import UsageError
from graphstore.exports import chronologies
from graphstore.model.events import Chronology, ChronologyFormat
from graphstore.web import axes, state
from graphstore.web.context import captions, store
from graphstore.web.views.briefings import attachment

EVENTS = 30
views = Blueprint("events", __name__)
_FORMATS: dict[str | None, ChronologyFormat] = {"csv": "csv", "docx": "docx"}


def _asked() -> Chronology:
    return store().chronology(
        state.collection(),
        about=state.setting("naming"),
        story=state.story_label(),
        since=state.setting("since"),
        until=state.setting("until"),
        limit=state.number("events") or EVENTS,
    )


@views.get("/chronology")
def chronology() -> str | tuple[str, int]:
    try:
        found = _asked()
    except UsageError as error:
        return render_template("chronology.html", problem=error), 400
    told = (id for e in found.events for id in (*e.documents, *(other.document for other in e.other_dates)))
    return render_template(
        "chronology.html",
        chronology=found,
        axes=axes.axes([event.date for event in found.events]),
        names=captions(state.collection(), told),
        spelt=chronologies.spelt,
    )


@views.get("/download/chronology")
def download() -> Response:
    format = _FORMATS.get(state.setting("format"), "html")
    return attachment(chronologies.encode(_asked(), format), "chronology", format)
