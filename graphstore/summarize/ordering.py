"""Put chosen sentences in an order that reads well: what happened, and then the rest as it became known."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date

from graphstore.model.documents import Report
from graphstore.model.graphs import Vote
from graphstore.model.selection import Passage, Place
from graphstore.summarize.passages import adjoins

_AFTERTHOUGHTS = frozenset(["also", "another", "again", "still", "other", "too"])


class Openers:
    """Rates passages by how well they would open a briefing."""

    def __init__(self, reports: Sequence[Report], vote: Vote, cautioned: Collection[Place]) -> None:
        self._reports, self._cautioned = reports, cautioned
        most = max((concept.votes for concept in vote.concepts), default=1)
        self._shares = {concept.name: (concept.votes / most) ** 2 for concept in vote.concepts}
        self._total = sum(sorted(self._shares.values(), reverse=True)[:8]) or 1
        days = sorted({day for report in reports if (day := report.document.day)})
        self._lateness = {day: index / len(days) for index, day in enumerate(days)}

    def rating(self, passage: Passage) -> float:
        """High for an early report's lead that names what most reports name, in the reporter's own words."""
        report = self._reports[passage.report]
        sentence = report.sentences[passage.positions[0]]
        return (
            sum(self._shares.get(concept, 0) for concept in sentence.concepts) / self._total
            + 0.5 / (1 + depth(report, sentence.position))
            - 0.3 * self._lateness.get(report.document.day or date.max, 0)
            - 0.3 * (sentence.text[0] in "\"'`“‘")
            - 0.2 * (not _AFTERTHOUGHTS.isdisjoint(sentence.lemmas))
            - 0.3 * any(place in self._cautioned for place in passage.places)
        )


def depth(report: Report, position: int) -> int:
    """How many sentences of the report's body come before a position."""
    return sum(sentence.kind == "body" for sentence in report.sentences[:position])


def order(reports: Sequence[Report], chosen: Iterable[Passage], openers: Openers) -> list[Place]:
    """The best opener, then the rest by day and by depth in their reports. Neighbours in a report stay together."""
    parts = runs(reports, chosen)
    if len({run.report for run in parts}) > 1:
        first = max(parts, key=openers.rating)
        parts.sort(
            key=lambda run: (
                run != first,
                reports[run.report].document.day or date.max,
                depth(reports[run.report], run.positions[0]),
            )
        )
    return [place for run in parts for place in run.places]


def runs(reports: Sequence[Report], chosen: Iterable[Passage]) -> list[Passage]:
    """Join the passages that overlap or adjoin."""
    joined: list[Passage] = []
    for report, position in sorted({place for passage in chosen for place in passage.places}):
        sentences = reports[report].sentences
        if joined and joined[-1].report == report and adjoins(sentences[joined[-1].positions[-1]], sentences[position]):
            joined[-1] = Passage(report, (*joined[-1].positions, position))
        else:
            joined.append(Passage(report, (position,)))
    return joined
