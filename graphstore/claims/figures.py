"""The quantities that reports track: those on which they differ, those that they share, and every toll."""

from collections.abc import Iterator

from graphstore.claims.differences import chief_of, importance, label_of, step
from graphstore.claims.grouping import Members, Pile
from graphstore.claims.histories import histories
from graphstore.claims.judging import Rulings
from graphstore.claims.labels import past_year
from graphstore.claims.order import ordered
from graphstore.model.figures import Figure


def track(pile: Pile, panel: Rulings | None = None) -> list[Figure]:
    """The most important first. A figure has several values only where the difference is sure."""
    panel = panel or Rulings()
    differing = [
        (history.versions, panel.order(pile, history.contrasts)) for history in histories(pile, panel) if history.sure
    ]
    taken = {version for versions, _ in differing for version in versions}
    figures = []
    for versions, ruled in [*differing, *(([version], {}) for version in _steady(pile) if version not in taken)]:
        chief = pile.claim(chief_of(pile, versions))
        if chief.quantity and chief.kind == "quantity":
            history = tuple(step(pile, *version) for version in ordered(pile, versions, ruled))
            figures.append(
                Figure(
                    label=label_of(pile, versions),
                    what=chief.attribute,
                    unit=chief.quantity.unit,
                    place=chief.place or None,
                    when=past_year([pile.claim(at) for version in versions for at in version]),
                    history=history,
                    changed=history[0].status == "superseded",
                    disputed=history[-1].status == "rival",
                    importance=round(importance(pile, versions) * (2 if len(versions) > 1 else 1), 3),
                )
            )
    return sorted(figures, key=lambda figure: (-figure.importance, figure.label))


def _steady(pile: Pile) -> Iterator[Members]:
    for report, account in enumerate(pile.accounts):
        for index, claim in enumerate(account.claims):
            version = pile.versions.get((report, index), Members([(report, index)]))
            if claim.kind == "quantity" and version[0] == (report, index) and any(map(pile.is_stated, version)):
                is_shared = len({pile.accounts[at[0]].origin for at in version}) > 1
                if is_shared or ("toll" in claim.cues and claim.cues.isdisjoint(("part", "increment", "denied"))):
                    yield version
