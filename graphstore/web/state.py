"""The page's one state, which is all in the address, and the links that change it."""

from typing import Any
from urllib.parse import urlencode

from flask import g, request, url_for
from markupsafe import Markup

from graphstore.api.readers import SAMPLED_TEXTS
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.stories import Story
from graphstore.text.spelling import known_as
from graphstore.web.context import store, whole

DEFAULT_READER = "me"
"""Who gives feedback, marks and judges while no reader is chosen."""
PERSONAL = ("reader", "judge", "words")
"""What is kept from one collection to another."""
PLACE = ("document", "position", "offset")
"""The sentence that is open in its source: by its position, or by where it starts in the text."""
WITHIN_STORY = (*PLACE, "concept", "pin")


def setting(name: str) -> str | None:
    return request.args.get(name, "").strip() or None


def required(name: str) -> str:
    """An id or a stored name, whose spaces may matter."""
    if not (value := request.args.get(name)):
        raise UsageError(f"This address lacks its {name}. Start again from the list of collections.")
    return value


def number(name: str) -> int | None:
    return whole(name, text) if (text := setting(name)) else None


def collection() -> str:
    return required("collection")


def reader() -> str | None:
    """The chosen reader's stored name."""
    if not (typed := setting("reader")):
        return None
    if (name := known_as(typed, everyone := store().readers())) in everyone:
        return name
    _forget("reader", f"There is no reader “{typed}” now, so none is chosen.")
    return None


def acting_reader() -> str:
    """Whose profile an action changes. It is made if need be."""
    return known_as(setting("reader") or DEFAULT_READER, store().readers())


def judge() -> str:
    return store().judge_name(collection(), setting("judge") or setting("reader") or DEFAULT_READER)


def stories() -> list[Story]:
    if "stories" not in g:
        g.stories = store().stories(collection())
    found: list[Story] = g.stories
    return found


def story() -> Story | None:
    """The chosen story. Stories merge as reports are added, so it may be gone."""
    from graphstore.stories.grouping import pick

    if not (label := setting("story")):
        return None
    known = stories()
    try:
        return pick(known, label)
    except (NotFoundError, UsageError):
        _forget("story", f"There is no story “{label}” now, so this is the whole collection.")
        return None


def story_label() -> str | None:
    return chosen.label if (chosen := story()) else None


def sampled(label: str | None = None) -> int | None:
    """How many texts the graph and the suggestions are drawn from, where that is not all of them."""
    texts = sum(story.texts for story in stories() if label in (None, story.label))
    return SAMPLED_TEXTS if texts > SAMPLED_TEXTS else None


def _forget(name: str, reason: str) -> None:
    g.setdefault("forgotten", {})[name] = reason


def first_on_page(size: int, total: int | None = None) -> int:
    """The index of the first item of the chosen page. A list that has shrunk shows its last page."""
    page = max(1, number("page") or 1)
    return size * (page - 1 if total is None else min(page - 1, max(0, total - 1) // size))


def entering(name: str | None) -> dict[str, str | None]:
    """The changes that lead into a collection, or out of all."""
    if name == request.args.get("collection"):
        return {}
    return {key: None for key in request.args if key not in PERSONAL} | {"collection": name}


def link(endpoint: str, **changes: Any) -> str:
    """The address of a view, with the present state but for `changes`."""
    state = request.args.to_dict(flat=False) | {"page": None} | changes
    query = urlencode({name: value for name, value in state.items() if value not in (None, "")}, doseq=True)
    return f"{url_for(endpoint)}?{query}" if query else url_for(endpoint)


def to(endpoint: str | None = None, **changes: Any) -> Markup:
    """The attributes of a link. The state may move on after it is drawn, so it also names the parts that it sets."""
    address = link(endpoint or request.endpoint or "library.home", **changes)
    return Markup('href="{}" data-sets="{}"').format(address, " ".join(changes))


def to_source(document: str, position: int | None = None, offset: int | None = None, **changes: Any) -> Markup:
    """The attributes of a link to a sentence in its source, which opens in the side panel where there is one."""
    place = dict(zip(PLACE, (document, position, offset), strict=True))
    return to("sources.source", **changes | place)


def to_story(endpoint: str, label: str | None) -> Markup:
    return to(endpoint, story=label, **dict.fromkeys(WITHIN_STORY))


def without(documents: set[str]) -> dict[str, Any]:
    """The changes that let go of documents which are gone or have another text."""
    changes: dict[str, Any] = dict.fromkeys(PLACE) if request.args.get("document") in documents else {}
    if not documents.isdisjoint(request.args.get(side) for side in "ab"):
        changes |= dict.fromkeys(("a", "b", "link"))
    pins = request.args.getlist("pin")
    kept = [pin for pin in pins if pin.rpartition("#")[0] not in documents]
    return changes | ({"pin": kept} if kept != pins else {})
