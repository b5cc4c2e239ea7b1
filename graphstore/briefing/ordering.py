"""Put chosen sentences in an order that reads well: where things stand, and then how they got there."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from heapq import nlargest
from math import sqrt
from typing import NamedTuple

from graphstore.briefing.provisional import MAIN, provisional
from graphstore.briefing.timeline import ReportOrder
from graphstore.model.briefings import Heading
from graphstore.model.documents import Report
from graphstore.model.selection import Passage, Place
from graphstore.summarize.passages import adjoins
from graphstore.text.dates import MONTHS, WEEKDAYS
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

    def naming(self, passage: Passage) -> float:
        """From 0 to 1: how fully it has the words of most titles and leads, which name the event."""
        sentence = self._reports[passage.report].sentences[passage.positions[0]]
        return min(1, sum(self._shares.get(stem, 0) for stem in dict.fromkeys(sentence.stems)) / self._total)

    def clarity(self, passage: Passage) -> float:
        """High for a lead that names the event, in the reporter's own voice."""
        report = self._reports[passage.report]
        sentence = report.sentences[passage.positions[0]]
        return (
            self.naming(passage)
            + 0.4 / (1 + depth(report, sentence.position))
            - 0.3 * (sentence.text[0] in "\"'`“‘")
            - 0.3 * (length(sentence.text) < TERSE)
            - 0.2 * (not _AFTERTHOUGHTS.isdisjoint(sentence.lemmas))
            - 0.1 * self.is_cautioned(passage)
        )

    def is_cautioned(self, passage: Passage) -> bool:
        return any(place in self._cautioned for place in passage.places)

    def rating(self, passage: Passage) -> float:
        """How well it tells what happened: by its clarity, and by how early its report is."""
        return self.clarity(passage) - 0.3 * self._lateness.get(
            self._reports[passage.report].document.day or date.max, 0
        )

    def best(self, passages: Iterable[Passage]) -> list[Passage]:
        """Those that are nearly as good as the best."""
        ratings = {passage: self.rating(passage) for passage in passages}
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


class Segment(NamedTuple):
    """Sentences that are read under one heading."""

    story: str | None
    section: Heading | None
    places: list[Place]


class Outline(NamedTuple):
    """Orders the sentences of one story. Neighbours in a report stay together."""

    reports: Sequence[Report]
    timeline: ReportOrder
    openers: Openers
    story: str | None

    def parts(
        self,
        chosen: Iterable[Passage],
        latest: Sequence[Passage],
        urgent: Sequence[Passage],
        briefed: Collection[int] | None,
    ) -> list[Segment]:
        """`latest` say where things stand, best first, and `urgent` give the current value of the main figure.

        For a reader who knows the story, `briefed` are the reports that they were briefed on.
        """
        told = sorted(runs(self.reports, chosen), key=self._when)
        opening, current = _holding(told, latest)[:1], _holding(told, urgent)
        if briefed is not None:
            new = [run for run in dict.fromkeys([*current, *opening, *told]) if run.report not in briefed]
            sections: dict[Heading | None, list[Passage]] = {"new": new, "leftover": [r for r in told if r not in new]}
        elif self.timeline.spans_time and (lead := opening + current):
            since = (opening and self.timeline.day(opening[0].report)) or self.timeline.days[-1]
            recent = [run for run in told if run not in lead and (self.timeline.day(run.report) or date.min) >= since]
            now = list(dict.fromkeys([*lead, *filter(self._is_news, recent)]))
            sections = {"latest": now, "earlier": [run for run in told if run not in now]}
        elif len({run.report for run in told}) > 1 and not self.timeline.spans_time:
            first = max(told, key=self.openers.rating)
            lead = [*current, first] if self.openers.is_cautioned(first) else [first, *current]
            sections = {None: list(dict.fromkeys([*lead, *told]))}
        else:
            sections = {None: told}
        return [
            Segment(self.story, section, [place for run in found for place in run.places])
            for section, found in sections.items()
            if found
        ]

    def _is_news(self, run: Passage) -> bool:
        """Whether a late report's sentence tells of its own day or of what is to come, and is no recap."""
        report = self.reports[run.report]
        sentence, day = report.sentences[run.positions[0]], report.document.day or date.max
        lately = {"today", "yesterday", "tonight", WEEKDAYS[day.weekday()], WEEKDAYS[day.weekday() - 1]}
        if not lately.isdisjoint(sentence.lemmas) or provisional(sentence) == MAIN:
            return True
        is_dated = any(lemma in MONTHS or lemma in WEEKDAYS for lemma in sentence.lemmas if lemma != "may")
        return not is_dated and ("VBD" not in sentence.tags or depth(report, sentence.position) < DEEPEST // 2)

    def _when(self, run: Passage) -> tuple[int, int]:
        return self.timeline.rank(run.report), depth(self.reports[run.report], run.positions[0])


def _holding(told: Sequence[Passage], wanted: Iterable[Passage]) -> list[Passage]:
    return [run for passage in wanted for run in told if passage.places[-1] in run.places]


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
