"""Put the links that a store holds to the test of agreement."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from graphstore.agreement.verdicts import says
from graphstore.agreement.wording import Utterance
from graphstore.batching import chunks
from graphstore.model.links import EQUAL, OPPOSED, End, ShownLink
from graphstore.model.reports import key_of
from graphstore.notices import log
from graphstore.store import documents, verdicts
from graphstore.store.verdicts import Address

if TYPE_CHECKING:
    from graphstore.store.database import Database

MOST_SENTENCES = 500
_PAGE = 100


def confirmed(database: "Database", candidates: Mapping[Address, Sequence[Address]]) -> dict[Address, list[Address]]:
    """Of the stored sentences that may say each claim, those that do."""
    keys = {key for claim, sources in candidates.items() for key, _ in (claim, *sources)}
    said = {
        (report.key, sentence.position): Utterance(report, sentence)
        for report in documents.load(database, sorted(keys))
        for sentence in report.sentences
    }
    pairs = [(claim, one) for claim, sources in candidates.items() for one in sources if claim in said and one in said]
    found: dict[Address, list[Address]] = {claim: [] for claim in candidates}
    for (claim, source), held in zip(pairs, says([(said[a], said[b]) for a, b in pairs], database), strict=True):
        found[claim] += [source] * held
    return found


def among_linked(
    database: "Database", collection: str, place: tuple[str, int], links: Iterable[ShownLink]
) -> list[End]:
    """The sentences that some links tie to one, and that say it. What people have judged needs no test."""
    judged: dict[End, bool] = {}
    opposed = set()
    for link in links:
        for own, other in ((link.source, link.target), (link.target, link.source)):
            if (own.document, own.position) == place:
                repeats = link.type in EQUAL or (link.type == "subsumption" and other is link.source)
                judged[other] = judged.get(other, False) or (link.judged and repeats)
                opposed |= {other} if link.type in OPPOSED else set()
    ends = {(key_of(collection, end.document), end.position): end for end in judged if end not in opposed}
    (held,) = confirmed(database, {(key_of(collection, place[0]), place[1]): list(ends)}).values()
    return [end for address, end in ends.items() if address in held or judged[end]]


def check_most_repeated(database: "Database", collection: str) -> None:
    """Store the verdicts on the sentences of a collection that its links give most support."""
    candidates = verdicts.candidates(database, collection, MOST_SENTENCES + 1)
    if len(candidates) > MOST_SENTENCES:
        log.info("Only the %d sentences with the strongest links were checked.", MOST_SENTENCES)
    for page in chunks(list(candidates)[:MOST_SENTENCES], _PAGE):
        confirmed(database, {claim: candidates[claim] for claim in page})
