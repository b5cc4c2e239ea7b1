"""Keep the record of which documents were compared, with the links and the origins that came of it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from graphstore.model.documents import Report
from graphstore.model.judgements import overlay
from graphstore.model.links import Link, LinkType, Relationship
from graphstore.store import claims, judgements

if TYPE_CHECKING:
    from graphstore.store.database import Database, Transaction

Read = Callable[..., list[dict[str, Any]]]
"""`Database.read`, or `Transaction.run` to read under the write lock."""


class Revision(NamedTuple):
    """A document as it is stored now. Work that was done on another version of it is thrown away."""

    key: str
    stamp: str


Pair = tuple[Revision, Revision]
"""The lower key first."""


class Neighbours(NamedTuple):
    """The documents that one should be compared with, and the keys of those that it has been."""

    document: Revision
    wanted: list[Revision]
    compared: set[str]
    is_merged: bool
    """Whether it has the origin of another text."""

    def missing(self) -> list[Pair]:
        new = (other for other in self.wanted if other.key not in self.compared)
        return [(self.document, other) if self.document < other else (other, self.document) for other in new]

    def surplus(self) -> set[tuple[str, str]]:
        key = self.document.key
        return {(min(key, other), max(key, other)) for other in self.compared - {other.key for other in self.wanted}}


def members(read: Read, names: Sequence[str], most: int) -> list[Neighbours]:
    """The standing of every document in those collections that have at most `most`."""
    rows = read("links/members", names=names, most=most)
    peers = defaultdict(list)
    for row in rows:
        peers[row["name"]].append(Revision(row["key"], row["version"]))
    return [
        Neighbours(
            Revision(row["key"], row["version"]),
            [peer for peer in peers[row["name"]] if peer.key != row["key"]],
            set(row["compared"]),
            row["merged"],
        )
        for row in rows
    ]


def neighbours(read: Read, keys: Sequence[str], window: int) -> list[Neighbours]:
    """The standing of those documents that are filed in a collection with this window."""
    return [
        Neighbours(
            Revision(row["key"], row["version"]),
            [Revision(*other) for other in row["wanted"]],
            {*row["compared"]},
            row["merged"],
        )
        for row in read("links/neighbours", keys=keys, window=window)
    ]


def file(tx: "Transaction", places: Mapping[Revision, list[str]], window: int) -> set[str]:
    """File documents, and mark as pending the neighbours that they come between. Returns the keys of those filed."""
    rows = [{"key": key, "version": stamp, "places": own} for (key, stamp), own in places.items()]
    filed = [row["key"] for row in tx.run("links/file", documents=rows, window=window)]
    near = {other.key for standing in neighbours(tx.run, filed, window) for other in standing.wanted}
    tx.run("links/mark", keys=sorted(near))
    return set(filed)


def save(tx: "Transaction", comparisons: Mapping[Pair, Relationship]) -> None:
    index: dict[str, int] = {}
    pairs, links = [], []
    for pair, comparison in comparisons.items():
        a, b = (index.setdefault(document.key, len(index)) for document in pair)
        pairs.append((a, b, comparison.is_copy, claims.packed(comparison.matches)))
        for kind, source, source_position, _, target_position, confidence, evidence, _ in comparison.links:
            ours, theirs = (a, b) if source == comparison.first else (b, a)
            links.append((ours, source_position, theirs, target_position, kind, confidence, evidence))
    if pairs:
        tx.run("links/create", keys=list(index), pairs=pairs, links=links)


def merge_copies(tx: "Transaction", keys: Iterable[str]) -> None:
    """Give these documents, and all that a chain of copies ties them to, the least hash of their chain as origin."""
    known: dict[str, dict[str, Any]] = {}
    wanted = set(keys)
    while wanted:
        rows = tx.run("links/copies", keys=sorted(wanted))
        known |= {row["key"]: row for row in rows}
        wanted = {copy for row in rows for copy in row["copies"]} - known.keys()
    origins: dict[str, str] = {}
    for first in sorted(known.values(), key=lambda row: row["text_hash"]):
        waiting = [first["key"]]
        while waiting:
            if (key := waiting.pop()) not in origins:
                origins[key] = first["text_hash"]
                waiting += known[key]["copies"]
    if changed := [(key, origin) for key, origin in origins.items() if origin != known[key]["origin"]]:
        tx.run("links/set_origins", origins=changed)


def among(database: "Database", keys: Sequence[str]) -> list[Link]:
    """The links among some documents, without their evidence."""
    (row,) = database.read("links/among", keys=keys)
    ends = list(zip(row["documents"], row["positions"], strict=False))
    by_id = dict(zip(row["ids"], ends, strict=False))
    links = zip(row["types"], row["sources"], row["targets"], row["confidences"], strict=False)
    return sorted(Link._make((kind, *ends[a], *by_id[b], sure, "", False)) for kind, a, b, sure in links if b in by_id)


def listed(
    database: "Database", keys: Sequence[str], types: Collection[LinkType], least: float, incoming: bool
) -> tuple[list[Link], dict[tuple[str, int], str]]:
    """The links from some documents, or to them as well, and the text of each of their ends."""
    links, texts = [], {}
    for row in database.read("links/list", keys=keys, types=list(types), least=least, incoming=incoming)[0]["links"]:
        link = Link(*row[:8])
        links.append(link)
        texts[link.source, link.source_position], texts[link.target, link.target_position] = row[8:]
    return links, texts


def judged_among(database: "Database", collection: str, reports: Sequence[Report]) -> list[Link]:
    """Like `among`, for reports of one collection, and as people's judgements have corrected them."""
    found = among(database, [report.key for report in reports])
    judged = judgements.load(database, collection)
    return overlay(found, judged, reports) if judged else found
