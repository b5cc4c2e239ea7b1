"""The differences among stored reports, as people's judgements have corrected them."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from graphstore.claims.cautions import cautions
from graphstore.claims.differences import LinkedDifference, added, differences, links_of
from graphstore.claims.grouping import Pile
from graphstore.claims.judging import Rulings
from graphstore.claims.matching import match
from graphstore.model.documents import Report
from graphstore.model.figures import Findings
from graphstore.model.judgements import DIFFERING, Judgement, documents_of, overlay
from graphstore.model.links import Link
from graphstore.model.reports import key_of
from graphstore.store import claims, documents, judgements

if TYPE_CHECKING:
    from graphstore.store.database import Database

_MOST_ACROSS = 30
"""Up to this many reports, those of different collections are compared too."""


def findings(database: "Database", reports: Sequence[Report]) -> Findings:
    """The differences among some reports whose links are current. `Statement.report` is an index into `reports`."""
    keys = [report.key for report in reports]
    accounts, matches = claims.load(database, keys)
    collections = [report.document.collection or "" for report in reports]
    for a, b in combinations(range(len(reports)), 2) if len(reports) <= _MOST_ACROSS else ():
        if collections[a] != collections[b]:
            matches[a, b] = match(accounts[a], accounts[b])
    judged = [judgement for name in sorted({*collections}) for judgement in judgements.load(database, name)]
    found = tuple(one.difference for one in _judged(Pile(accounts, matches), judged, reports)[0])
    return Findings(found, cautions(found))


def pile_of(database: "Database", keys: Sequence[str]) -> Pile:
    return Pile(*claims.load(database, keys))


def traced(
    database: "Database", collection: str, keys: Sequence[str], is_judged: bool = True
) -> tuple[list[LinkedDifference], list[Link]]:
    """The differences among some documents of a collection, and the links of the sure ones."""
    judged = judgements.load(database, collection) if is_judged else []
    named = {key_of(collection, id) for id in documents_of(judged)}
    reports = list(documents.load(database, [key for key in keys if key in named]))
    return _judged(pile_of(database, keys), judged, reports)


def _judged(
    pile: Pile, judged: Sequence[Judgement], reports: Sequence[Report]
) -> tuple[list[LinkedDifference], list[Link]]:
    found = differences(pile, Rulings(judged))
    links = overlay(links_of(found), judged, reports) if judged else links_of(found)
    links = [link for link in links if link.type in DIFFERING]
    return [*added(pile, found, links, reports), *found], links


def settle(database: "Database", collection: str) -> None:
    """Store anew the differences that a change of documents or of judgements may have touched, and their links."""
    (marked,) = database.read("claims/unsettled", name=collection)
    if not marked["keys"]:
        return
    tied = {
        (key_of(collection, one.source.document), key_of(collection, one.target.document))
        for one in judgements.load(database, collection)
    }
    keys = claims.with_partners(database, marked["keys"], tied)
    found, links = traced(database, collection, keys)
    write = partial(claims.settle, collection=collection, keys=keys, stamps=marked["stamps"])
    database.transaction(partial(write, differences=[one.difference for one in found], links=links))
