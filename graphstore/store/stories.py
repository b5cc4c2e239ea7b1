"""The names that stories have been given."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from graphstore.batching import chunks
from graphstore.model.reports import key_of
from graphstore.model.stories import Name

if TYPE_CHECKING:
    from graphstore.store.database import Database

_SAVED_AT_ONCE = 2_000


def load_names(database: "Database", collection: str) -> dict[str, Name]:
    """Each name, by the id of the document that bears it."""
    return {
        row["id"]: Name(row["label"], row["texts"]) for row in database.read("stories/names", collection=collection)
    }


def save_names(database: "Database", collection: str, names: Mapping[str, Name]) -> None:
    rows = ({"key": key_of(collection, id), "label": name.label, "texts": name.texts} for id, name in names.items())
    for batch in chunks(rows, _SAVED_AT_ONCE):
        database.write("stories/name", names=batch)
