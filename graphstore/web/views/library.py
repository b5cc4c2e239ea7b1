"""Collections and their stories."""

from flask import Blueprint, render_template

from graphstore.web.context import collection, number, store

STORIES_A_PAGE = 20
MOST_PREVIEWS = 24
LARGEST_PREVIEWED = 500
views = Blueprint("library", __name__)


@views.get("/")
def home() -> str:
    found = store().collections()
    small = [each.name for each in found[:MOST_PREVIEWS] if each.documents <= LARGEST_PREVIEWED]
    latest = {name: sorted(store().documents(name), key=lambda e: (e.date or "", e.id))[:-4:-1] for name in small}
    return render_template("home.html", collections=found, latest=latest, collection=None)


@views.get("/stories")
def documents() -> str:
    stories, start = store().stories(collection()), number("start") or 0
    entries = {entry.id: entry for entry in store().documents(collection())}
    shown = [
        (story, sorted((entries[id] for id in story.documents if id in entries), key=lambda e: (e.date or "~", e.id)))
        for story in stories[start : start + STORIES_A_PAGE]
    ]
    return render_template(
        "stories.html", stories=shown, total=len(stories), documents=len(entries), start=start, step=STORIES_A_PAGE
    )
