"""The figures that a collection's reports give, and what they dispute."""

from graphstore.api.session import Session
from graphstore.model.figures import Figure
from graphstore.model.reports import key_of
from graphstore.store import documents


def figures(session: Session, collection: str, *, what: str | None = None, changing: bool = False) -> list[Figure]:
    """A collection's tracked quantities with their histories, the most important first.

    `what` keeps those whose label has these words, such as "dead" or "injured Varda". `changing` keeps those that
    have a superseded or a rival value. `Statement.report` is an index into `documents(collection)`.
    """
    from graphstore.claims.figures import track
    from graphstore.text.words import stems

    session._refresh(collection)
    keys = [key_of(collection, entry.id) for entry in session.documents(collection)]
    wanted = set(stems(what or ""))
    return [
        figure
        for figure in track(documents.load(session.database, keys))
        if (figure.changed or figure.disputed or not changing) and (not wanted or wanted <= set(stems(figure.label)))
    ]
