"""What time, and a document's form, do to each sentence's claim on a place in the briefing."""

from collections.abc import Mapping, Sequence
from datetime import date

from graphstore.briefing.ordering import DEEPEST
from graphstore.briefing.provisional import MAIN, is_imminent, provisional
from graphstore.briefing.timeline import ReportOrder
from graphstore.model.documents import Report, Sentence
from graphstore.model.figures import Findings
from graphstore.model.selection import Passage, Place
from graphstore.summarize.structure import is_decisive, settings

AGE, FEW, MANY = 0.6, 4, 8
"""The share of its worth that a first report's sentence loses among few texts. Among many, the vote says enough."""
OUTDATED = 0.5
LIKELY = {"superseded": 0.7, "current": 1.1}
"""What a sentence's worth is multiplied by where it is a version of a difference that is only worth checking."""
CURRENT = 0.15
"""The share that a sentence gains for the current value of something that changed."""
KEY, DECISIVE = 0.8, 0.8
"""In a document with a form: what a sentence earns under a heading such as "Findings", and for giving a decision."""
ASIDE = 0.4
"""What is left of the worth of any other sentence of such a document."""
PLENTY = 3


class Weighting:
    def __init__(
        self,
        reports: Sequence[Report],
        passages: Sequence[Passage],
        findings: Findings,
        timelines: Mapping[int, ReportOrder],
    ) -> None:
        """`timelines` has each report's, which is that of its story."""
        self.settings = [settings(report) for report in reports]
        self.outdated = {caution.place for caution in findings.cautions if caution.kind != "disputed"}
        self.current = {
            Place(statement.report, statement.position)
            for figure in findings.changing
            for statement in figure.versions[-1].statements
            if statement.status == "current"
        } - self.outdated
        # A forecast can be the current value of something. It then stays, unless a firmer sentence gives that too.
        needed: set[Place] = set()
        for change in findings.changing:
            stating = {Place(one.report, one.position) for one in change.versions[-1].statements} & self.current
            if all(provisional(reports[at].sentences[position]) == MAIN for at, position in stating):
                needed |= stating
        likely = {
            Place(statement.report, statement.position): statement.status
            for difference in reversed(findings.likely)
            for statement in difference.statements
        }
        self.overtaken: set[Place] = set()
        """Old reports' forecasts and passing states, which later events may have settled either way."""
        self.worth: dict[Place, float] = {}
        self.merit: dict[Place, float] = {}
        for place in {place for passage in passages for place in passage.places}:
            sentence, timeline = reports[place.report].sentences[place.position], timelines[place.report]
            fewness = min(1, max(0, (MANY - timeline.texts) / (MANY - FEW)))
            worth = 1 + CURRENT if place in self.current else 1 - AGE * fewness * (1 - timeline.lateness(place.report))
            is_open = timeline.is_old(place.report) and place not in needed and provisional(sentence) == MAIN
            if is_open and not _is_yet_to_come(sentence, timeline.days[-1]):
                self.overtaken.add(place)
            if timeline.shares_day(place.report) and is_imminent(sentence, timeline.day(place.report) or date.max):
                self.overtaken.add(place)
            if placed := self.settings[place.report]:
                earned = KEY * placed[place.position].is_key + DECISIVE * is_decisive(sentence)
                self.merit[place] = earned * worth
                if is_decisive(sentence):
                    self.overtaken.discard(place)
            doubt = LIKELY.get(likely.get(place, ""), 1) if place not in self.current else 1
            self.worth[place] = worth * (1 - OUTDATED if place in self.outdated else doubt)
        self._weighty = {place.report for place, earned in self.merit.items() if earned}
        rest = [place for place, earned in self.merit.items() if not earned and place.report in self._weighty]
        self.worth |= {place: ASIDE * self.worth[place] for place in rest}
        is_plenty = sum(map(bool, self.merit.values())) >= PLENTY
        self.talk = {p for p in rest if is_plenty and "NUM" not in reports[p.report].sentences[p.position].pos}
        """What has no decision, finding or figure, in documents that have plenty of those."""

    def may_open(self, passage: Passage) -> bool:
        """A report's news is at its top or, where it has decisions or findings, in those."""
        if passage.report in self._weighty:
            return self.merit[passage.places[-1]] > 0
        return passage.positions[0] < DEEPEST


def _is_yet_to_come(sentence: Sentence, last: date) -> bool:
    """Whether a forecast names a year after the last report's, and so cannot have come due."""
    years = [int(word) for word in sentence.words if len(word) == 4 and word.isdecimal() and word[:2] in ("19", "20")]
    return bool(years) and min(years) > last.year
