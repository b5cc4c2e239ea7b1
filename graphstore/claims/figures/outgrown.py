"""Tolls that a later report exceeds, found on looser evidence than a figure's history needs."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from graphstore.claims.figures.history import ReportFigure
from graphstore.claims.figures.matching import is_prominent
from graphstore.claims.figures.mentions import Key
from graphstore.claims.figures.tallies import DEAD, Ledger
from graphstore.claims.quantities.values import is_vague, same
from graphstore.claims.scenes import RECURRING, age, order, same_incident

_RUNNING = frozenset({"dead", "injured", "homeless"})
_NEXT = 12
"""For each of its names, a toll is compared with this many later ones."""


def outgrown(ledgers: Sequence[Ledger]) -> Iterator[tuple[ReportFigure, ReportFigure]]:
    """Each such toll, with the latest one for the same ground."""
    later: dict[tuple[Key, str], deque[ReportFigure]] = defaultdict(lambda: deque(maxlen=_NEXT))
    successors: dict[int, ReportFigure] = {}
    for report in sorted(range(len(ledgers)), key=lambda at: age(ledgers[at].scene), reverse=True):
        scene = ledgers[report].scene
        for key, tallies in ledgers[report].tallies.items() if scene.written else ():
            for tally in tallies:
                chief, old = tally.chief, ReportFigure(report, scene, tally)
                if chief.quantity.what not in _RUNNING or chief.when or chief.role != "stated":
                    continue
                postings = [
                    later[key, name] for name in sorted(tally.ground | (scene.names if tally.overall else set()))
                ]
                new = max(
                    (one for posting in postings for one in posting if _covers(one, old)), key=_rank, default=None
                )
                if (
                    new
                    and new.tally.amount > chief.quantity.high
                    and not same(new.tally.chief.quantity, chief.quantity)
                ):
                    successors[id(tally)] = successors.get(id(new.tally), new)
                    yield old, successors[id(tally)]
                for posting in () if chief.part or is_vague(chief.quantity) else postings:
                    posting.append(old)


def _rank(entry: ReportFigure) -> tuple[object, ...]:
    return age(entry.scene)[:3], entry.tally.amount, entry.scene.document


def _covers(new: ReportFigure, old: ReportFigure) -> bool:
    if order(new.scene, old.scene) <= 0 or not same_incident(new.scene, old.scene):
        return False
    # Where bombs and clashes recur, a place has a new toll every day.
    if not (new.scene.events & old.scene.events) - RECURRING:
        return False
    ours, theirs = old.tally.chief, new.tally.chief
    if theirs.several & ours.events - ours.several or ours.listed:
        return False
    if new.tally.overall and old.tally.overall and not (new.tally.place or old.tally.place):
        blamed = ours.key == DEAD and bool(ours.events & old.scene.events)
        return (blamed or is_prominent(old.tally, old.scene)) and is_prominent(new.tally, new.scene)
    return bool(new.tally.place) and new.tally.place == old.tally.ground
