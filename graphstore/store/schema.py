"""Create the store, bring an older one up to date, and keep out of other people's data."""

from typing import TYPE_CHECKING

from graphstore.errors import DatabaseError
from graphstore.model.reports import ANALYSIS_VERSION

if TYPE_CHECKING:
    from graphstore.store.database import Database

MIGRATIONS = ["schema/migration_1"]
"""The store's format version is the number of these that have run. Only ever append."""


def prepare(database: "Database", share: bool = False) -> bool:
    """Make the database ready for use, and say whether any documents wait to be rebuilt."""
    state = database.greet("schema/version")
    if not state:
        (occupants,) = database.read("schema/occupants")
        # What was just seen may be the work of another first command.
        if not (state := database.read("schema/version")):
            _check_vacant(occupants["labels"], occupants["occupied"] and not share)
    found = state[0] if state else {"version": 0, "analysis": ANALYSIS_VERSION, "outdated": False}
    if found["version"] > len(MIGRATIONS) or found["analysis"] > ANALYSIS_VERSION:
        raise DatabaseError("This store was written by a newer graphstore; upgrade graphstore to open it.")
    for version, name in enumerate(MIGRATIONS[found["version"] :], found["version"] + 1):
        database.define(name)
        database.read("schema/await_indexes")
        database.write("schema/record", version=version, analysis=ANALYSIS_VERSION)
    if found["analysis"] < ANALYSIS_VERSION:
        database.write("documents/outdate_all", version=ANALYSIS_VERSION)
        return True
    return bool(found["outdated"])


def _check_vacant(labels: list[str], needs_consent: bool) -> None:
    if labels:
        names = ", ".join(sorted(labels))
        raise DatabaseError(f"Other data in this database uses graphstore's labels ({names}); use another database.")
    if needs_consent:
        raise DatabaseError("This database holds other data; run `graphstore init --share` to keep a store beside it.")
