"""Put chosen sentences in an order that reads well: what happened, and then the rest as it became known."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from heapq import nlargest
from math import sqrt

from graphstore.model.documents import Report
from graphstore.model.selection import Passage, Place
from graphstore.summarize.passages import adjoins
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import SPEECH
from graphstore.text.words import length, stems

KEY_WORDS = 8
DEEPEST = 8
"""An opener is sought among this many first sentences of each report."""
NEARLY = 0.3
TERSE = 12
"""A lead with fewer words teases more than it tells."""

_CONTENT = frozenset(["NOUN", "PROPN", "VERB"])
_EMPTY = SPEECH.union(WEEKDAYS)
_AFTERTHOUGHTS = frozenset(["also", "another", "again", "still", "other", "too"])


class Openers:
    """Rates passages by how well they would open a briefing."""

    def __init__(self, reports: Sequence[Report], cautioned: Collection[Place]) -> None:
        self._reports, self._cautioned = reports, cautioned
        texts = {report.origin: report for report in reports}.values()
        counts = Counter(stem for report in texts for stem in _headline_stems(report))
        self._shares = {stem: (count / len(texts)) ** 2 for stem, count in counts.items()}
        self._total = sum(nlargest(KEY_WORDS, self._shares.values())) or 1
        days = sorted({day for report in reports if (day := report.document.day)})
        self._lateness = {day: sqrt(index / len(days)) for index, day in enumerate(days)}

    def rating(self, passage: Passage) -> float:
        """High for an early report's lead that has the words of most titles and leads, in the reporter's own voice."""
        report = self._reports[passage.report]
        sentence = report.sentences[passage.positions[0]]
        return (
            min(1, sum(self._shares.get(stem, 0) for stem in dict.fromkeys(sentence.stems)) / self._total)
            + 0.4 / (1 + depth(report, sentence.position))
            - 0.3 * self._lateness.get(report.document.day or date.max, 0)
            - 0.3 * (sentence.text[0] in "\"'`“‘")
            - 0.3 * (length(sentence.text) < TERSE)
            - 0.2 * (not _AFTERTHOUGHTS.isdisjoint(sentence.lemmas))
            - 0.1 * any(place in self._cautioned for place in passage.places)
        )

    def best(self, passages: Iterable[Passage]) -> list[Passage]:
        """Those that are nearly as good as the best."""
        ratings = {passage: self.rating(passage) for passage in passages if passage.positions[0] < DEEPEST}
        bar = max(ratings.values(), default=0) - NEARLY
        return [passage for passage, rating in ratings.items() if rating >= bar]


def _headline_stems(report: Report) -> set[str]:
    """The content words of a report's lead, and of its title where the body has them too."""
    body = [sentence for sentence in report.sentences[:DEEPEST] if sentence.kind == "body"]
    content = {stem for s in body for stem, pos in zip(s.stems, s.pos, strict=True) if pos in _CONTENT}
    lead = [stem for s in body[:1] for stem, lemma in zip(s.stems, s.lemmas, strict=True) if lemma not in _EMPTY]
    return content.intersection([*lead, *stems(report.document.title or "")])


def depth(report: Report, position: int) -> int:
    """How far into a report a sentence stands, not counting the headings and bylines at its top."""
    return position - sum(sentence.kind != "body" for sentence in report.sentences[: min(position, DEEPEST)])


def order(
    reports: Sequence[Report], chosen: Iterable[Passage], openers: Openers, urgent: Iterable[Passage] = ()
) -> list[Place]:
    """The best opener, then what is urgent, then the rest by day and by depth. Neighbours in a report stay together."""
    second = {place for passage in urgent for place in passage.places}
    parts = runs(reports, chosen)
    if len({run.report for run in parts}) > 1:
        first = max(parts, key=openers.rating)
        parts.sort(
            key=lambda run: (
                run != first,
                second.isdisjoint(run.places),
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
