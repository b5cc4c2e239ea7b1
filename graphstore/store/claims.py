"""Keep each document's claims, their matches, and the differences that come of them."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from graphstore.batching import chunks
from graphstore.model.claims import Account, ClaimMatch, StoredClaims
from graphstore.model.figures import Discrepancy, Quantity
from graphstore.model.links import Link
from graphstore.model.reports import key_of

if TYPE_CHECKING:
    from graphstore.store.database import Database, Row, Transaction

_AT_ONCE = 500
_encoder = msgspec.msgpack.Encoder(order="deterministic")
_accounts = msgspec.msgpack.Decoder(Account)
_matches = msgspec.msgpack.Decoder(list[ClaimMatch])


def packed(matches: list[ClaimMatch]) -> bytes | None:
    return _encoder.encode(matches) if matches else None


def write(tx: "Transaction", stated: Mapping[str, StoredClaims]) -> None:
    """`stated` is by documents' keys. This is safe to repeat."""
    documents = [
        {"key": key, "sentences": _by_sentence(quantities), "claims": _compressed(account)}
        for key, (account, quantities) in stated.items()
    ]
    tx.run("claims/write", documents=documents)


def _compressed(account: Account) -> bytes:
    # The origin changes as copies come and go, so it is read from the document.
    return zlib.compress(_encoder.encode(replace(account, origin="")), 1)


def _by_sentence(quantities: Iterable[Quantity]) -> "dict[str, list[Row]]":
    found = defaultdict(list)
    for one in quantities:
        properties: Row = {"what": one.what or None, "place": one.place, "unit": one.unit, "text": one.text}
        properties |= {
            "value": float(one.value),
            "high": float(one.high) if one.bound == "range" else None,
            "bound": one.bound,
        }
        found[str(one.position)].append(properties)
    return found


def load(database: "Database", keys: Sequence[str]) -> tuple[list[Account], dict[tuple[int, int], list[ClaimMatch]]]:
    """An account for each key, and the matches among them by index. A document that is not linked claims nothing."""
    index = {key: number for number, key in enumerate(keys)}
    accounts = [Account(document="", date=None, source=None, origin="")] * len(keys)
    matches: dict[tuple[int, int], list[ClaimMatch]] = {}
    for batch in chunks(keys, _AT_ONCE):
        for row in database.read("claims/load", keys=batch):
            if row["claims"] and row["origin"]:
                own = index[row["key"]]
                accounts[own] = replace(_accounts.decode(zlib.decompress(row["claims"])), origin=row["origin"])
                matches |= {(own, index[key]): _matches.decode(data) for key, data in row["matches"] if key in index}
    # Another command may have replaced a document between two batches.
    return accounts, {
        (a, b): found
        for (a, b), found in matches.items()
        if all(one.first < len(accounts[a].claims) and one.second < len(accounts[b].claims) for one in found)
    }


def with_partners(database: "Database", keys: Iterable[str], tied: Collection[tuple[str, str]]) -> list[str]:
    """These documents, and all that a chain of matches, or of the pairs in `tied`, leads to."""
    known: set[str] = set()
    new = set(keys)
    while new:
        known |= new
        near = {key for pair in tied if not new.isdisjoint(pair) for key in pair}
        new = near.union(database.read("claims/partners", keys=sorted(new))[0]["keys"]) - known
    return sorted(known)


def settle(
    tx: "Transaction",
    collection: str,
    keys: Sequence[str],
    stamps: Sequence[str],
    differences: Iterable[Discrepancy],
    links: Iterable[Link],
) -> None:
    """Replace the differences of some documents, unless another command has seen to the marks that called for it."""
    if not set(tx.run("claims/unsettled", name=collection)[0]["stamps"]).issuperset(stamps):
        return
    tx.run("claims/clear", keys=keys, stamps=stamps)
    nodes = [
        {
            "properties": {
                field: getattr(one, field) for field in ("id", "label", "kind", "sure", "about", "what", "importance")
            },
            "statements": [
                (
                    key_of(collection, said.document),
                    said.position,
                    {"version": n, "value": step.text, "status": step.status},
                )
                for n, step in enumerate(one.versions)
                for said in step.statements
            ],
        }
        for one in differences
    ]
    edges = [
        (
            *(key_of(collection, link.source), link.source_position),
            *(key_of(collection, link.target), link.target_position),
            {
                "type": link.type,
                "confidence": link.confidence,
                "evidence": link.evidence,
                "judged": link.judged or None,
            },
        )
        for link in links
    ]
    if nodes or edges:
        tx.run("claims/create", differences=nodes, links=edges)
