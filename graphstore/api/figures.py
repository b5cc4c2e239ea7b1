"""The figures that a collection's reports give, and where they differ."""

from graphstore.api.session import Session
from graphstore.model.figures import Discrepancy, Figure
from graphstore.model.reports import key_of
from graphstore.store import judgements


def differences(session: Session, collection: str) -> list[Discrepancy]:
    """What changed and where sources differ, as people's judgements have corrected it.

    The sure ones come first, and each lot by importance. `Statement.report` is an index into `documents(collection)`.
    """
    from graphstore.claims.stored import traced

    session._refresh(collection)
    keys = [entry.key for entry in session.documents(collection)]
    return [one.difference for one in traced(session.database, collection, keys)[0]]


def figures(session: Session, collection: str, *, what: str | None = None, changing: bool = False) -> list[Figure]:
    """A collection's tracked quantities with their histories, the most important first.

    `what` keeps those whose label has these words, such as "dead" or "injured Varda". `changing` keeps those that
    have a superseded or a rival value. `Statement.report` is an index into `documents(collection)`.
    """
    from graphstore.claims.figures import track
    from graphstore.claims.judging import Rulings
    from graphstore.claims.stored import pile_of
    from graphstore.text.words import stems

    session._refresh(collection)
    keys = [key_of(collection, entry.id) for entry in session.documents(collection)]
    wanted = set(stems(what or ""))
    return [
        figure
        for figure in track(pile_of(session.database, keys), Rulings(judgements.load(session.database, collection)))
        if (figure.changed or figure.disputed or not changing) and (not wanted or wanted <= set(stems(figure.label)))
    ]
