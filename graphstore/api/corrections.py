"""Putting mistakes right: a wrong document, a wrong name, and a change that a person regrets."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from graphstore.api import figures
from graphstore.api.session import Session
from graphstore.audience.history import checked_name
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.model.documents import Document
from graphstore.model.figures import Discrepancy
from graphstore.model.judgements import Judgement, Span
from graphstore.model.readers import Interest
from graphstore.model.reports import content_hash, key_of
from graphstore.store import documents, judgements, readers
from graphstore.text.hashes import fingerprint
from graphstore.text.spelling import known_as


def replace_document(session: Session, collection: str, id: str, document: Document) -> None:
    """Store `document` in the place of the one with this id, in one step. If it cannot be read, the old one stays."""
    from graphstore.ingest.pool import Pool
    from graphstore.ingest.sources import checked
    from graphstore.ingest.writing import Job, write
    from graphstore.parsing.analysis import MODELS

    if not (old := next(documents.stored(session.database, [key_of(collection, id)]), None)):
        raise NotFoundError(f"'{collection}' has no document '{id}', so nothing was replaced.")
    new = replace(checked(document), id=id, collection=collection, named_by=old.document.named_by)
    job = Job(new, old.input, MODELS | {old.document.language or "": old.model}, content_hash(old.document))
    with Pool() as pool:
        ((_, reason),) = write(session.database, [job], pool)
    if reason:
        raise UnreadableError(f"'{id}' stays as it is, since the new text was refused: {reason}.")
    session._resolve(collection, changed=1)


def rename_reader(session: Session, name: str, new: str) -> str:
    """Give a reader a new name, and return it as it is stored. Their interests and history go along."""
    readers.rename(session.database, checked_name(name), checked_name(new))
    return checked_name(new)


def set_interests(session: Session, name: str, interests: Iterable[Interest]) -> None:
    """Give a reader exactly these interests, such as those that `reader` gave before a change."""
    held = list(interests)
    readers.change_interests(session.database, checked_name(name), lambda _: held)


def remove_marking(session: Session, name: str, mark: int, collection: str) -> None:
    """Undo a reader's marking or veto in one collection, by its number. One that is gone already is no error."""
    readers.remove_seen(session.database, checked_name(name), mark, collection, None)


def judge_name(session: Session, collection: str, typed: str) -> str:
    """The name under which a judge's work is stored in a collection, whatever its case and spaces."""
    return known_as(typed, {judgement.judge for judgement in judgements.load(session.database, collection)})


def dismissed_differences(session: Session, collection: str) -> list[Discrepancy]:
    """The differences that were detected, and that people's judgements have taken out of `differences`."""
    from graphstore.claims.stored import traced

    standing = {one.id for one in figures.differences(session, collection)}
    keys = [entry.key for entry in session.documents(collection)]
    detected = (one.difference for one in traced(session.database, collection, keys, is_judged=False)[0])
    return [one for one in detected if one.id not in standing]


def reopen_difference(session: Session, collection: str, id: str, *, judge: str) -> int:
    """Withdraw a judge's `judge_difference`, and return how many judgements went."""
    known = (one for listing in (figures.differences, dismissed_differences) for one in listing(session, collection))
    if not (found := next((one for one in known if one.id == id), None)):
        raise NotFoundError(f"'{collection}' has no difference {id[:40]}, so nothing was withdrawn.")
    spans = {Span(said.document, (fingerprint(said.sentence),)) for said in found.statements}
    judge = judge_name(session, collection, judge)
    own = [j for j in judgements.load(session.database, collection) if j.judge == judge and j.about]
    own = [j for j in own if {j.source, j.target} <= spans]
    # The same sentences may differ on something else too, which has a verdict of its own.
    own = [j for j in own if j.about == found.what] or own
    revert_judgements(session, [], own)
    return len(own)


def revert_judgements(session: Session, before: Sequence[Judgement], after: Sequence[Judgement]) -> None:
    """Undo what changed between two results of `judgement_records`. Other judgements are left alone."""
    added, lost = set(after).difference(before), set(before).difference(after)
    if len(collections := {judgement.collection for judgement in added | lost}) > 1:
        raise UsageError("The judgements must be of one collection.")
    judgements.save(session.database, lost)
    judgements.delete(session.database, sorted({one.id for one in added} - {one.id for one in lost}))
    session._refresh(*collections)
