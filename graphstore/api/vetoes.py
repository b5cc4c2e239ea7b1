"""Sentences that a reader wants in no briefing."""

from collections.abc import Sequence

from graphstore.api.session import Session
from graphstore.audience.history import checked_name
from graphstore.errors import NotFoundError
from graphstore.model.readers import Seen
from graphstore.store import readers


def veto(session: Session, name: str, collection: str, *sentences: str) -> None:
    """Keep sentences out of a reader's briefings until `unveto`. Each is named as for `drop`, by id or words."""
    for record in _records(session, collection, sentences):
        readers.add_seen(session.database, checked_name(name), [record])


def unveto(session: Session, name: str, collection: str, *sentences: str) -> None:
    """Undo vetoes. Each is named as for `veto`, or by the id that `reader` lists, which needs no stored document."""
    held = [seen for seen in readers.load(session.database, checked_name(name)).seen if seen.vetoed]
    marks: set[int] = set()
    for sentence in sentences:
        found = [seen for seen in held if (seen.collection, seen.vetoed) == (collection, sentence)]
        if not found:
            (record,) = _records(session, collection, [sentence])
            found = [seen for seen in held if seen.sentences == record.sentences]
        if not found:
            raise NotFoundError(f"'{name}' has not vetoed {sentence!r}, so nothing was undone.")
        marks.update(seen.mark for seen in found)
    for mark in sorted(marks):
        readers.remove_seen(session.database, checked_name(name), mark, None, None)


def _records(session: Session, collection: str, names: Sequence[str]) -> list[Seen]:
    from graphstore.briefing.edits import veto_of

    ids, named = {entry.id for entry in session.documents(collection)}, {name.rpartition("#")[0] for name in names}
    reports = session.reports(collection, sorted(named if named <= ids else ids))
    return [veto_of(reports, name) for name in names]
