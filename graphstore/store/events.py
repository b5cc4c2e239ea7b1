"""Keep a collection's events as nodes, and read them back."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from graphstore.model.events import Event, OtherDate, ResolvedEvent
from graphstore.store.entities import NodeRow, by_document

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

Starts = Mapping[tuple[str, int], Sequence[tuple[int, str]]]
"""For a document's key and a sentence's position: the token at which each name starts, and its entity's key."""


def row_of(event: ResolvedEvent, named: Starts) -> NodeRow:
    shown = event.tellings[0]
    roles = [(shown, "shown"), *((told, "differs") for told in event.rivals), *((t, "repeats") for t in event.tellings)]
    edges: dict[tuple[str, int], dict[str, Any]] = {}
    for told, role in roles:
        edge = {"role": role, "date": told.telling.date, "when": told.telling.when}
        edges.setdefault((told.document, told.telling.position), edge)
    involved = {
        key
        for told in event.tellings
        for token, key in named.get((told.document, told.telling.position), ())
        if told.telling.tokens[0] <= token < told.telling.tokens[1]
    }
    properties = {
        "date": shown.telling.date,
        "status": shown.telling.status,
        "texts": event.texts,
        "weight": event.weight,
        "minor": event.is_minor,
    }
    return NodeRow.of(properties, [(*place, edge) for place, edge in edges.items()], entities=sorted(involved))


def create(tx: "Transaction", collection: str, rows: Sequence[NodeRow], ids: Mapping[str, str]) -> None:
    """`ids` has the element id of each entity, by its key."""
    nodes = [row.node | {"entities": [ids[key] for key in row.node["entities"]]} for row in rows]
    tx.run("events/create", collection=collection, events=nodes, documents=by_document(rows))


def listed(
    database: "Database",
    collection: str,
    period: tuple[str, str],
    entities: list[str],
    starts: list[str],
    top: int | None,
) -> tuple[list[Event], int]:
    """The most important events, and how many there are. `starts` are the beginnings of words that must occur.

    Minor events are given only where `top` is None.
    """
    words = [
        rf"(?isU).*\b{re.escape(start)}.*" if start.isascii() else rf"(?isU).*{re.escape(start)}.*" for start in starts
    ]
    since, until = period
    rows = database.read(
        "events/list",
        collection=collection,
        since=since,
        until=until,
        entities=entities,
        words=words,
        top=top or 2**31 - 1,
        minor=not top,
    )
    return [_event(found) for row in rows for found in row["events"] if found["tellings"]], sum(
        [row["total"] for row in rows]
    )


def _event(found: dict[str, Any]) -> Event:
    tellings = found["tellings"]
    shown = min(tellings, key=lambda told: told["role"] != "shown")
    return Event(
        date=found["date"],
        status=found["status"],
        **{field: shown[field] for field in ("when", "text", "document", "source", "reported", "start", "end")},
        documents=list(dict.fromkeys([told["document"] for told in tellings if told["role"] != "differs"])),
        entities=found["entities"],
        other_dates=[OtherDate(t["date"], t["document"], t["text"]) for t in tellings if t["role"] == "differs"],
    )
