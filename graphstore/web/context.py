"""What every view needs: the store, the collection and reader of the request, links and captions."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import current_app, flash, redirect, request, url_for
from werkzeug.wrappers import Response

from graphstore.api.store import GraphStore
from graphstore.briefing.render import wording
from graphstore.errors import UsageError
from graphstore.model.catalog import Entry
from graphstore.model.documents import Document

DEFAULT_READER = "me"
"""Who gives feedback, marks and judges while no reader is chosen."""


def store() -> GraphStore:
    opened: GraphStore = current_app.extensions["graphstore"]
    return opened


def optional(name: str) -> str | None:
    return request.values.get(name) or None


def required(name: str) -> str:
    if not (value := optional(name)):
        raise UsageError(f"This address lacks its {name}. Start again from the list of collections.")
    return value


def number(name: str) -> int | None:
    return _whole(name, text) if (text := optional(name)) else None


def numbers(name: str) -> list[int]:
    return [_whole(name, text) for text in request.values.getlist(name)]


def _whole(name: str, text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise UsageError(f"The {name} must be a whole number.")
    return int(text)


def collection() -> str:
    return required("collection")


def link(endpoint: str, **values: Any) -> str:
    """The address of a view, which keeps the collection and the reader unless they are given."""
    kept: dict[str, Any] = {name: request.args.get(name) or None for name in ("collection", "reader")}
    return url_for(endpoint, **kept | values)


def back(message: str, **changes: str | None) -> Response:
    """Return to the view that sent a form, with a message and with some of its settings changed."""
    flash(message)
    home = url_for("library.home")
    path, _, asked = (request.referrer or "").removeprefix(request.origin or "").partition("?")
    settings = dict(parse_qsl(asked)) | changes
    query = urlencode({name: value for name, value in settings.items() if value})
    return redirect(f"{path if path.startswith(home) else home}?{query}", 303)


def byline(source: str | None, date: str | None) -> str:
    return ", ".join(filter(None, (source, date and wording.day(date))))


def caption(document: Document | Entry) -> str:
    """A name for a document that can be cut short: its day, its outlet and then its title."""
    day = document.date and wording.day(document.date)
    return " · ".join(
        filter(None, (day, document.source, document.title or (None if document.source else document.id)))
    )


def captions(entries: Iterable[Entry]) -> dict[str, str]:
    """Each document's caption by its id, oldest first. Where two would be the same, they get the id too."""
    ordered = {entry.id: caption(entry) for entry in sorted(entries, key=lambda entry: (entry.date or "~", entry.id))}
    first = {text: id for id, text in reversed(ordered.items())}
    return {id: text if first[text] == id else f"{text} ({id})" for id, text in ordered.items()}
