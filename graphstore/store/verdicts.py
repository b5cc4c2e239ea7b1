"""Keep the verdicts on whether one sentence says what another does."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from graphstore.store.database import Database

Address = tuple[str, int]
"""A document's key, and a sentence's position."""
Quoted = tuple[str, int, str]
"""An address, and the sentence's text."""


class Check(NamedTuple):
    held: bool
    by: str
    """What decided it: "words", or the identifier of a model."""


def load(database: "Database", pairs: Sequence[tuple[Address, Address]]) -> dict[tuple[Address, Address], Check]:
    """The verdicts that are stored for some pairs of a claim and a source."""
    rows = database.read("verdicts/load", pairs=[[*claim, *source] for claim, source in pairs])
    return {(tuple(row["pair"][:2]), tuple(row["pair"][2:])): Check(row["held"], row["by"]) for row in rows}


def save(database: "Database", verdicts: Iterable[tuple[Quoted, Quoted, Check]]) -> None:
    rows = [{"claim": claim, "source": source, **check._asdict()} for claim, source, check in verdicts]
    if rows:
        database.write("verdicts/save", verdicts=rows)


def candidates(database: "Database", collection: str, most: int) -> dict[Address, list[Address]]:
    """The sentences that, by their links, most other texts say too, each with the sentences that may say it."""
    rows = database.read("verdicts/candidates", collection=collection, most=most)
    return {(row["key"], row["position"]): sorted(map(tuple, row["sources"])) for row in rows}
