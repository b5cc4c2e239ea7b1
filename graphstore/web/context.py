"""What every view needs: the store, what the server remembers between requests, and names for documents."""

import re
import secrets
from collections.abc import Iterable
from threading import Lock
from typing import Any, Generic, TypeVar

from flask import current_app
from markupsafe import Markup, escape

from graphstore.api.store import GraphStore
from graphstore.briefing.render import wording
from graphstore.errors import UsageError
from graphstore.model.catalog import Entry
from graphstore.text.hashes import digest

T = TypeVar("T")


class Shelf(Generic[T]):
    """The latest few things of one kind, under keys that cannot be guessed. They last until the server stops."""

    def __init__(self, name: str, most: int) -> None:
        self._name, self._most, self._lock = f"graphstore.{name}", most, Lock()

    @property
    def _held(self) -> dict[str, T]:
        held: dict[str, T] = current_app.extensions.setdefault(self._name, {})
        return held

    def put(self, thing: T) -> str:
        with self._lock:
            self._held[key := secrets.token_hex(6)] = thing
            if len(self._held) > self._most:
                del self._held[next(iter(self._held))]
        return key

    def get(self, key: str | None) -> T | None:
        return self._held.get(key or "")

    def take(self, key: str | None) -> T | None:
        with self._lock:
            return self._held.pop(key or "", None)

    def items(self) -> list[tuple[str, T]]:
        """Oldest first."""
        with self._lock:
            return list(self._held.items())


def store() -> GraphStore:
    opened: GraphStore = current_app.extensions["graphstore"]
    return opened


def whole(name: str, text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise UsageError(f"The {name} must be a whole number.")
    return int(text)


def slug(*parts: Any) -> str:
    """An element's id that stays the same from one drawing of a view to the next."""
    return digest(*map(str, parts))[:10]


def byline(source: str | None, date: str | None) -> str:
    return ", ".join(filter(None, (source, date and wording.day(date))))


def oldest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.date or "~", entry.id))


def titles(collection: str, entries: Iterable[Entry]) -> dict[str, str]:
    """Each document's title, or else its first words, by its id."""
    named = {entry.id: entry.title for entry in entries}
    openings = store().openings(collection, [id for id, title in named.items() if not title])
    return {id: title or openings.get(id) or id for id, title in named.items()}


def captions(collection: str, ids: Iterable[str] | None = None) -> dict[str, str]:
    """Names that can be cut short, oldest first: day, outlet and title. Where two are the same, they get the id too."""
    wanted = None if ids is None else set(ids)
    entries = oldest_first(entry for entry in store().documents(collection) if wanted is None or entry.id in wanted)
    titled = titles(collection, entries)
    named = {e.id: " · ".join(filter(None, (e.date and wording.day(e.date), e.source, titled[e.id]))) for e in entries}
    first = {text: id for id, text in reversed(named.items())}
    return {id: text if first[text] == id else f"{text} ({id})" for id, text in named.items()}


def marked(text: str, phrases: Iterable[str | None], most: int = 0) -> Markup:
    """A text with the phrases marked, `most` times or else everywhere. None is found inside a word or a number."""
    ordered = sorted(filter(None, phrases), key=len, reverse=True)
    if not (either := "|".join(filter(None, (r"\s*".join(map(re.escape, phrase.split())) for phrase in ordered)))):
        return escape(text)
    parts = re.split(rf"(?<![A-Za-z\d])(?<!\d[.,])({either})(?![A-Za-z\d]|[.,]\d)", text, maxsplit=most)
    return Markup().join(Markup("<mark>{}</mark>").format(part) if n % 2 else part for n, part in enumerate(parts))
