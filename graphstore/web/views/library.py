"""Collections and their documents, story by story."""

from flask import Blueprint, render_template

from graphstore.briefing.render.wording import count
from graphstore.web import drops, state
from graphstore.web.actions import Reply, done, field
from graphstore.web.context import oldest_first, store, titles
from graphstore.web.views import uploads

STORIES_A_PAGE = 20
DOCUMENTS_A_PAGE = 100
MOST_PREVIEWS = 24
LARGEST_PREVIEWED = 500
views = Blueprint("library", __name__)


@views.get("/")
def home() -> str:
    found = store().collections()
    small = [each.name for each in found[:MOST_PREVIEWS] if each.documents <= LARGEST_PREVIEWED]
    latest = {name: sorted(store().documents(name), key=lambda e: (e.date or "", e.id))[:-4:-1] for name in small}
    named = {name: titles(name, entries) for name, entries in latest.items()}
    return render_template("home.html", collections=found, latest=latest, titles=named, collection=None)


@views.get("/stories")
def documents() -> str:
    """Pages of stories or, of a chosen story, pages of its documents."""
    stories, chosen = state.stories(), state.story()
    entries = {entry.id: entry for entry in store().documents(state.collection())}
    size, total = (DOCUMENTS_A_PAGE, len(chosen.documents)) if chosen else (STORIES_A_PAGE, len(stories))
    first = state.first_on_page(size, total)
    shown = [
        (story, oldest_first(entries[id] for id in story.documents if id in entries)[first if chosen else 0 :])
        for story in ([chosen] if chosen else stories[first : first + size])
    ]
    shown = [(story, listed[:DOCUMENTS_A_PAGE]) for story, listed in shown]
    return render_template(
        "stories.html",
        shown=shown,
        titles=titles(state.collection(), [entry for _, listed in shown for entry in listed]),
        documents=len(entries),
        pages=(first, size, total),
    )


@views.post("/document/remove")
def remove() -> Reply:
    name, id = state.collection(), field("document")
    store().remove(name, [id])
    if not drops.is_stored(store(), name):
        return done(f"Removed {id}, which was the last document of “{name}”.", "library.home", **state.entering(None))
    return done(f"Removed {id}.", **state.without({id}))


@views.post("/collection/rename")
def rename() -> Reply:
    old, typed = state.collection(), field("name")
    if typed.split() == old.split() and old == old.strip():
        return done("The name is as it was.")
    store().rename(old, typed)
    uploads.follow(old, new := store().collection_name(typed))
    return done(f"Renamed “{old}” to “{new}”.", collection=new)


@views.post("/collection/delete")
def delete() -> Reply:
    removed = store().remove(name := state.collection())
    uploads.follow(name, None)
    return done(f"Deleted “{name}” and its {count(removed, 'document')}.", "library.home", **state.entering(None))
