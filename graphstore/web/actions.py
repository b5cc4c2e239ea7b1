"""What an action is sent, what it answers, and how it is undone.

An action names its target in its form, and never means "the last one", so a second send does no further harm.
It answers with a message and with changes to the address. The browser then draws whatever its address has become.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from flask import Blueprint, g, request, url_for

from graphstore.errors import UsageError
from graphstore.web.context import Shelf, store, whole

Reply = dict[str, Any]
views = Blueprint("actions", __name__)


class Undo(NamedTuple):
    reverse: Callable[[], object]
    message: str
    scope: tuple[str, ...]
    """The piece of work that it belongs to, within which actions can be undone one after another."""


_undos = Shelf[Undo]("undos", 500)


def field(name: str) -> str:
    if not (value := request.form.get(name, "")).strip():
        raise UsageError(f"The {name} is empty, so nothing was done.")
    return value


def field_number(name: str) -> int | None:
    return whole(name, text) if (text := request.form.get(name)) else None


def field_numbers(name: str) -> list[int]:
    return [whole(name, text) for text in request.form.getlist(name)]


def undoable(reverse: Callable[[], object], message: str, *scope: str) -> None:
    """Offer to undo the action that is being answered."""
    g.undo = _undos.put(Undo(reverse, message, scope))


@contextmanager
def judging(collection: str, judge: str, *scope: str) -> Iterator[None]:
    """Lets all that a judge does inside it be undone as one."""
    before = store().judgement_records(collection, judge)
    yield
    if set(after := store().judgement_records(collection, judge)) != set(before):
        undoable(lambda: store().revert_judgements(before, after), f"Undid the last judgement of {judge}.", *scope)


def done(message: str | None = None, go: str | None = None, **changes: Any) -> Reply:
    """`go` is the view to show next, as a new step of the browser's history."""
    return {"message": message, "undo": g.get("undo"), "go": go and url_for(go), "changes": changes}


def undo_latest(*scope: str) -> Reply:
    return _undo(next((key for key, undo in reversed(_undos.items()) if undo.scope == scope), None))


@views.post("/undo")
def undo() -> Reply:
    return _undo(field("undo"))


def _undo(key: str | None) -> Reply:
    if not (found := _undos.take(key)):
        return done("There is nothing more to undo.")
    found.reverse()
    return done(found.message)
