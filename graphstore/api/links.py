"""Cross-document links."""

from collections.abc import Iterable, Iterator, Sequence

from graphstore.api.session import Session
from graphstore.batching import chunks
from graphstore.errors import UsageError
from graphstore.model.documents import Report
from graphstore.model.judgements import DIFFERING, documents_of, overlay
from graphstore.model.links import TYPES, End, Link, ShownLink
from graphstore.model.reports import key_of
from graphstore.store import documents, judgements
from graphstore.store.links import among, listed

_PAGE = 100


def links(
    session: Session,
    collection: str,
    *,
    types: Iterable[str] | None = None,
    document: str | None = None,
    min_confidence: float = 0,
) -> list[ShownLink]:
    """The links between a collection's sentences, as people's judgements have corrected them.

    `document` keeps those with an end in that document. They are sorted by source, and then by target.
    """
    return list(iter_links(session, collection, types=types, document=document, min_confidence=min_confidence))


def iter_links(
    session: Session,
    collection: str,
    *,
    types: Iterable[str] | None = None,
    document: str | None = None,
    min_confidence: float = 0,
) -> Iterator[ShownLink]:
    """Like `links`, but with few in memory at a time."""
    asked = {*([types] if isinstance(types, str) else types or TYPES)}
    asked = {kind.strip().lower().replace("-", "_").replace(" ", "_") for kind in asked}
    if unknown := asked - {*TYPES}:
        raise UsageError(f"'{min(unknown)}' is not a type of link; choose from {', '.join(TYPES)}.")
    if not 0 <= min_confidence <= 1:
        raise UsageError("A confidence runs from 0 to 1.")
    kinds = [kind for kind in TYPES if kind in asked]
    if document is None:
        ids = [entry.id for entry in session.documents(collection)]
    else:
        ids = [report.document.id for report in session.reports(collection, [document])]
    session._refresh(collection)
    judged = judgements.load(session.database, collection)
    named = documents.present(session.database, collection, documents_of(judged))
    judged_texts = {(report.document.id, s.position): s.text for report in named for s in report.sentences}

    def shown(page: list[str]) -> Iterator[ShownLink]:
        keys = [key_of(collection, id) for id in page]
        found, texts = listed(session.database, keys, kinds, min_confidence, incoming=document is not None)
        texts |= judged_texts
        own = set(page)
        for link in sorted(overlay(found, judged, named), key=lambda link: (link[1:5], link.type)):
            if link.type in asked and (link.source in own or link.target == document):
                source, target = (End(*end, texts[end]) for end in (link[1:3], link[3:5]))
                yield ShownLink(link.type, link.confidence, source, target, link.evidence, link.judged)

    return (link for page in chunks(ids, _PAGE) for link in shown(page))


def agreeing(session: Session, collection: str, document: str, position: int) -> list[End]:
    """The linked sentences of other documents that say all that one sentence says, by the test that citations pass."""
    from graphstore.agreement.stored import among_linked

    links = iter_links(session, collection, document=document)
    return among_linked(session.database, collection, (document, position), links)


def detected_links(session: Session, collection: str, reports: Sequence[Report]) -> list[Link]:
    """The links among some of a collection's reports as they were detected, whatever people have judged."""
    from graphstore.claims.differences import differences, links_of
    from graphstore.claims.stored import pile_of

    session._refresh(collection)
    keys = [report.key for report in reports]
    others = [link for link in among(session.database, keys) if link.type not in DIFFERING]
    return sorted(others + links_of(differences(pile_of(session.database, keys))))
