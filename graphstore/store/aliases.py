"""The analyst's corrections to concept names."""

from typing import TYPE_CHECKING

from graphstore.errors import NotFoundError, UsageError
from graphstore.model.catalog import Alias
from graphstore.model.reports import Aliases, resolved

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction


def listed(database: "Database", collection: str) -> list[Alias]:
    return [Alias(**row) for row in database.read("aliases/list", collection=collection)]


def load(database: "Database", collection: str) -> Aliases:
    return resolved({alias.name: alias.concept for alias in listed(database, collection)})


def assign(database: "Database", collection: str, name: str, concept: str | None) -> int:
    """Let a name mean a concept, or undo that with None. Returns how many documents are now marked for rebuilding."""

    def work(tx: "Transaction") -> int:
        aliases = {row["name"]: row["concept"] for row in tx.run("aliases/list", collection=collection)}
        if concept is None and name not in aliases:
            raise NotFoundError(f"'{collection}' has no alias for '{name}'.")
        if concept not in (None, name) and resolved(aliases | {name: name}).get(concept or "") == name:
            raise UsageError(f"'{concept}' already means '{name}'; undo that alias first.")
        before = resolved(aliases).get(name, name)
        (row,) = tx.run("aliases/set", collection=collection, name=name, concept=concept, before=before)
        return int(row["documents"])

    return database.transaction(work)
