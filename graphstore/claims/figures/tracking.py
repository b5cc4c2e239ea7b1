"""Follow each figure through any number of reports."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from graphstore.claims.figures.history import ReportFigure, history
from graphstore.claims.figures.matching import FigureMatch, matches
from graphstore.claims.figures.mentions import CUMULATIVE, Key, Mention
from graphstore.claims.figures.tallies import Ledger, Tally, ledger
from graphstore.claims.scenes import RECURRING, Scene, age, apart
from graphstore.model.documents import Report
from graphstore.model.figures import Figure

_RECENT = 12
"""For each of its words, a report is looked up among this many of the latest that give a figure of the same kind."""
_COMPARED = 9
"""Of those, the ones that share most words."""
_WEIGHTS = {"dead": 1.0, "injured": 0.7, "missing": 0.6, "casualties": 0.5}


class _Chain:
    """Tallies that are taken to be of one figure."""

    def __init__(self, entry: ReportFigure) -> None:
        self.entries = [entry]
        self.by_report = {entry.report: entry.tally}
        self.places = set(entry.tally.place)
        self.local = bool(entry.tally.place) and not (
            entry.tally.overall and entry.tally.chief.quantity.position in entry.scene.opening
        )
        """Whether some report gives it as the toll of one place among others."""

    def admits(self, other: "_Chain") -> bool:
        for report, tally in other.by_report.items():
            if report in self.by_report and not _rivals(tally, self.by_report[report]):
                return False
        if (self.local or other.local) and self.places and other.places and self.places.isdisjoint(other.places):
            return any(
                one.tally.amount == two.tally.amount
                for one in self.entries[:_RECENT]
                for two in other.entries[:_RECENT]
            )
        if self.entries[0].tally.chief.group == CUMULATIVE:
            return True
        # A vague report may match the reports of two incidents, and must not join them.
        ours, theirs = self._located(), other._located()
        conflicts = sum(apart(one, two) for one in ours for two in theirs)
        recurring = any(scene.events & RECURRING or not scene.events for scene in ours + theirs)
        return 3 * conflicts <= (1 if recurring else 2) * len(ours) * len(theirs)

    def take(self, other: "_Chain") -> None:
        self.entries += other.entries
        self.by_report |= other.by_report
        self.places |= other.places
        self.local |= other.local

    def _located(self) -> list[Scene]:
        return [one.scene for one in self.entries[:6] if one.tally.overall and (one.scene.sites or one.scene.day)]


def _rivals(one: Tally, other: Tally) -> bool:
    """Whether two tallies of one report could be two estimates of one toll."""
    lesser = other if one.overall else one
    plain = lesser.chief.toll and not (lesser.place or lesser.chief.part or lesser.chief.when)
    return plain and min(one.amount, other.amount) >= max(20, max(one.amount, other.amount) / 2)


def chains(ledgers: Sequence[Ledger]) -> list[list[ReportFigure]]:
    """The tallies of each figure, oldest first. Cost grows linearly with the number of reports.

    The surest matches are joined first, and a report that gives both a country's toll and a region's keeps the two
    apart for all the others.
    """
    by_key: dict[Key, list[int]] = defaultdict(list)
    for report in sorted(range(len(ledgers)), key=lambda at: age(ledgers[at].scene)):
        for key in ledgers[report].tallies:
            by_key[key].append(report)
    found: list[list[ReportFigure]] = []
    for key, reports in by_key.items():
        divided = {at: ledgers[at].is_divided(key) for at in reports}
        entries = [
            ReportFigure(at, ledgers[at].scene, one, divided[at]) for at in reports for one in ledgers[at].tallies[key]
        ]
        chain_of = {id(entry.tally): _Chain(entry) for entry in entries}
        for match in sorted(_matches(key, reports, ledgers), key=lambda match: -match.closeness):
            small, large = sorted((chain_of[id(match.one)], chain_of[id(match.other)]), key=lambda c: len(c.entries))
            if small is not large and large.admits(small):
                large.take(small)
                chain_of.update((id(entry.tally), large) for entry in small.entries)
        joined: dict[int, list[ReportFigure]] = defaultdict(list)
        for entry in entries:
            joined[id(chain_of[id(entry.tally)])].append(entry)
        found += (part for chain in joined.values() for part in _by_extent(chain) if part)
    return found


def _by_extent(chain: list[ReportFigure]) -> tuple[list[ReportFigure], list[ReportFigure]]:
    """A higher toll of "the storms" is not that of "the storm"."""
    for kind in sorted(frozenset().union(*(entry.tally.chief.several for entry in chain))):
        several = [entry.tally.amount for entry in chain if kind in entry.tally.chief.several]
        single = [one.tally.amount for one in chain if kind in one.tally.chief.events - one.tally.chief.several]
        # Where a toll of several has been no higher than that of one, reports use the two words alike.
        if single and (least := min(several)) > max(single):
            return [e for e in chain if e.tally.amount < least], [e for e in chain if e.tally.amount >= least]
    return chain, []


def _matches(key: Key, reports: list[int], ledgers: Sequence[Ledger]) -> Iterator[FigureMatch]:
    index: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_RECENT))
    for report in reports if len(reports) > 1 else ():
        scene, tallies = ledgers[report].scene, ledgers[report].tallies[key]
        postings = [index[word] for word in _words(tallies, scene)]
        shared = Counter(other for posting in postings for other in reversed(posting))
        for other, _ in shared.most_common(_COMPARED):
            yield from matches(tallies, scene, ledgers[other].tallies[key], ledgers[other].scene)
        for posting in postings:
            posting.append(report)


def _words(tallies: list[Tally], scene: Scene) -> list[str]:
    if tallies[0].chief.toll:
        return sorted(
            scene.topic.union(scene.names, scene.events, tallies[0].chief.content, *(tally.place for tally in tallies))
        )
    return sorted(frozenset().union(*(tally.chief.content for tally in tallies)))


def track(reports: Iterable[Report]) -> list[Figure]:
    """Every toll, and every other figure that is revised or that two origins give, the most important first.

    Reports are read one at a time and are not kept.
    """
    ledgers = [ledger(report) for report in reports]
    origins = len({own.scene.origin for own in ledgers})
    found = (describe(chain, origins) for chain in chains(ledgers) if chain[0].tally.chief.toll or is_followed(chain))
    return sorted((figure for figure in found if figure.history), key=lambda figure: (-figure.importance, figure.label))


def is_followed(chain: Sequence[ReportFigure]) -> bool:
    """Whether a figure is given more than once, by two origins or within one report."""
    return len({entry.scene.origin for entry in chain}) > 1 or any(len(one.tally.mentions) > 1 for one in chain)


def describe(chain: list[ReportFigure], origins: int) -> Figure:
    steps = history(chain)
    chief = chain[0].tally.chief
    what, unit = chief.quantity.what, chief.quantity.unit
    overall = sum(entry.tally.overall for entry in chain) / len(chain)
    places = Counter(entry.tally.chief.quantity.place for entry in chain)
    place = next((name for name, count in places.most_common() if name and 2 * count >= len(chain)), None)
    day = next((entry.scene.day for entry in chain if entry.tally.overall and entry.scene.day), None)
    day = None if chief.group == CUMULATIVE else day
    weight = _WEIGHTS.get(what, 0.4) * (0.4 + 0.6 * overall) * (0.7 if chief.group else 1) if chief.toll else 0.1
    return Figure(
        label=label(chief, place),
        what=what,
        unit=unit,
        place=place,
        when=day.isoformat() if day else chief.when,
        history=steps,
        changed=any(step.status == "superseded" for step in steps),
        disputed=any(step.status == "rival" for step in steps),
        importance=round(weight * math.sqrt(len({entry.scene.origin for entry in chain}) / origins), 3),
    )


def label(mention: Mention, place: str | None) -> str:
    what, unit, group = mention.quantity.what, mention.quantity.unit, mention.group
    if group == CUMULATIVE:
        what = f"total {what}"
    elif mention.toll and group:
        what = f"{mention.counted} {what}"
    elif mention.counted and not unit and not mention.toll:
        what = mention.counted
    name = f"{what} ({unit})" if what and unit else what or unit or ""
    return f"{name} in {place}" if place else name
