"""Bring links, claims, differences and origins up to date."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from graphstore.ingest.pool import Pool

if TYPE_CHECKING:
    from graphstore.store.database import Database

SMALL = 30
"""Up to this many documents, every pair of a collection is compared."""
MEDIUM = 300


def window(documents: int) -> int:
    """How many neighbours a document has on either side under each of its keys. 0 means all pairs."""
    return 0 if documents <= SMALL else 4 if documents <= MEDIUM else 2


def refresh(database: "Database", collections: Iterable[str], pool: Pool | None = None) -> None:
    """Make the links of these collections' pending documents. With none pending, this is one cheap query.

    What another command changes meanwhile stays pending, and is taken up in the next round.
    """
    names = sorted(set(collections))
    while True:
        rows = database.read("links/due", names=names)
        if not (due := [row for row in rows if row["pending"] or row["window"] != window(row["size"])]):
            if not (unsettled := [row["name"] for row in rows if row["unsettled"]]):
                return
            from graphstore.claims.stored import settle

            for name in unsettled:
                settle(database, name)
            continue
        from graphstore.ingest.comparing import Round

        for row in due:
            if row["window"] != window(row["size"]):
                database.write("links/regroup", name=row["name"], window=window(row["size"]))
        work = Round(database, pool or Pool(1))
        work.small({row["name"]: row["size"] for row in due if not window(row["size"])}, SMALL)
        for row in due:
            if window(row["size"]):
                work.large(row["name"], window(row["size"]))
