"""Who is who, and the merging and splitting of names."""

from typing import get_args

from flask import Blueprint, render_template

from graphstore.api.entities import READ_SENTENCES
from graphstore.model.entities import EntityKind
from graphstore.web import state
from graphstore.web.actions import Reply, done, field, undoable
from graphstore.web.context import captions, store

NAMES_A_PAGE = 40
MOST_SENTENCES = 100
MOST_OFFERED = 500
views = Blueprint("entities", __name__)


def _kind(name: str) -> EntityKind | None:
    return next((kind for kind in get_args(EntityKind) if kind == state.setting(name)), None)


@views.get("/who")
def listing() -> str:
    found, wanted = store().entities(state.collection(), kind=_kind("kinds")), (state.setting("name") or "").casefold()
    found = [one for one in found if any(wanted in name.casefold() for name in (one.name, *one.aliases))]
    first = state.first_on_page(NAMES_A_PAGE, len(found))
    return render_template(
        "who.html",
        entities=found[first : first + NAMES_A_PAGE],
        pages=(first, NAMES_A_PAGE, len(found)),
        aliases=store().aliases(state.collection()),
    )


@views.get("/entity")
def portrait() -> str:
    name = state.collection()
    found = store().who(name, state.required("entity"), kind=_kind("kind"), limit=MOST_SENTENCES)
    quoted = (found.role_sentence, found.first, found.last, *found.said, *found.said_of)
    return render_template(
        "entity.html",
        portrait=found,
        names=captions(name, (sentence.document for sentence in quoted if sentence)),
        others=[one.name for one in store().entities(name, limit=MOST_OFFERED) if one.name != found.entity.name],
        most=MOST_SENTENCES,
        read=READ_SENTENCES,
    )


def _assign(within: str, name: str, meaning: str | None) -> None:
    if meaning is None:
        store().unalias(within, name)
    else:
        store().alias(within, name, meaning)


def _correct(name: str, meaning: str | None) -> None:
    within = state.collection()
    earlier = next((one.concept for one in store().aliases(within) if one.name.split() == name.lower().split()), None)
    if meaning or earlier:
        _assign(within, name, meaning)
        undoable(lambda: _assign(within, name, earlier), f"“{name}” means what it did before.")


@views.post("/name/merge")
def merge() -> Reply:
    name, other = field("name"), field("other").strip()
    _correct(name, other)
    message = f"“{name}” now means “{other}”."
    return done(message, concept=other.lower()) if field("of") == "concept" else done(message, entity=other, kind=None)


@views.post("/name/split")
def split() -> Reply:
    _correct(field("name"), field("name"))
    return done(f"“{field('name')}” is kept apart.")


@views.post("/name/reset")
def reset() -> Reply:
    _correct(field("name"), None)
    return done(f"“{field('name')}” is left to the reports again.")
