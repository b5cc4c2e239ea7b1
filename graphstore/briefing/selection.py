"""Choose the sentences of one briefing: what is on offer, what must be in it, and a second look at the result."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from graphstore.agreement.repeats import already_known
from graphstore.answers.focus import with_answers
from graphstore.audience.expansion import expand
from graphstore.briefing import edits, latest, review
from graphstore.briefing.cues import Cues
from graphstore.briefing.material import Audience, Material
from graphstore.briefing.names import joined, on_entity
from graphstore.briefing.ordering import Openers, Outline, Segment
from graphstore.briefing.request import Request
from graphstore.briefing.support import Ties
from graphstore.briefing.timeline import ReportOrder
from graphstore.briefing.weighting import Weighting
from graphstore.model.briefings import Mead
from graphstore.model.readers import Focus
from graphstore.model.selection import Budget, Choice, Passage, Place, Task
from graphstore.summarize import mead, ranking
from graphstore.summarize.passages import MOST_SENTENCES
from graphstore.summarize.vote import methods, weights

LONG = {"words": 400, "sentences": 0}
"""A budget above this is filled, where the vote leaves more than `SPARE` of it. A shorter briefing may end early."""
SPARE = {"words": 50, "sentences": 1}
KNOWN = 0.6
"""A reader to whom less than this share of a lead is new knows what happened."""
LEFTOVER = 0.3
"""What is left of a sentence's worth where the reader was already briefed on its report."""
NAMED = 0.7
"""A briefing says what happened if a line has this share of the key words that the best early lead has."""
KEEP = {100: 0.5, 200: 0.7}
"""By a budget's words: the chance that an editor would keep a line, below which it is not offered. A long briefing
reaches further down the vote, where more is filler."""
FULL_LENGTH = 12
"""In a report of fewer sentences, none is taken for filler."""
REVIEWS = 3

Stories = Mapping[str | None, Sequence[int]]
"""The indexes of each story's reports, the main story first. A briefing of one story has no label."""


class Selection:
    """One set of reports, made ready for a method to choose from."""

    def __init__(
        self, material: Material, request: Request, budget: Budget, audience: Audience, stories: Stories, ties: Ties
    ) -> None:
        self._material, self._request, self._audience = material, request, audience
        reports, findings = material.reports, material.findings
        follows = [
            (later.report, c.place.report) for c in findings.cautions if c.kind != "disputed" for later in c.evidence
        ]
        self.timelines = {label: ReportOrder(reports, members, follows) for label, members in stories.items()}
        self._of_report = {at: timeline for timeline in self.timelines.values() for at in timeline.members}
        self.weighting = Weighting(reports, material.passages, findings, self._of_report)
        self._openers = Openers(reports, {caution.place for caution in findings.cautions})
        self._cues = Cues(reports, self._openers)
        self._briefed = {at for at, report in enumerate(reports) if audience.was_briefed_on(report)}
        self._is_known = self._knows_the_story()
        self._by_vote = request.method in ("graph", "core")
        voting, vote = joined(reports, material.vote, material.named, findings)
        focus = expand(voting, vote, request.about, audience.interests, request.threshold)
        self.focus: Focus | None = on_entity(focus, request.about, reports, material.named) or with_answers(
            focus, request.about, reports
        )
        pinned = edits.pinned(reports, audience.pins, audience.drops)
        edits.check_fit(edits.cost(reports, pinned, budget), budget)
        offered = self._offered()
        self._latest = {label: self._latest_of(timeline, offered) for label, timeline in self.timelines.items()}
        room = replace(budget, amount=budget.amount - edits.cost(reports, pinned, budget))
        openings, self.urgent = self._musts(offered, room, pinned)
        offered, worth = self._edited(offered, [*openings, *self.urgent], budget), self.weighting.worth
        self.task = Task(
            reports=voting,
            passages=offered,
            openers={passage: next(iter(self._latest.values())).get(passage, 0.0) for passage in openings},
            budget=budget,
            vote=vote,
            focus=self.focus if self.focus and self.focus.aims else None,
            knowledge=audience.knowledge,
            known=partial(already_known, audience.knowledge, reports, audience.earlier, material.says),
            pinned=[*pinned, *(passage for passage in self.urgent if passage not in pinned)],
            exclusions=ties.exclusions,
            degrees=ties.degrees(),
            worth=worth | {place: LEFTOVER * worth[place] for place in worth if place.report in self._briefed},
            merit=self.weighting.merit,
            threshold=request.threshold,
        )

    def choose(self) -> list[Choice]:
        task, choices = self.task, self._choose(self.task)
        if not self._by_vote:
            return choices
        if retold := self._with_its_origin(task, [choice.passage for choice in choices]):
            task, choices = retold, self._choose(retold)
        for attempt in reversed(range(REVIEWS)):
            chosen = [choice.passage for choice in choices]
            rank = {
                place: at for at, place in enumerate(place for part in self.outline(chosen) for place in part.places)
            }
            ordered = sorted(chosen, key=lambda passage: rank[passage.places[0]])
            if not (faulty := review.faults(task.reports, self._cues, ordered, {*task.pinned, *ordered[:1]})):
                break
            banned = {passage.places[-1] for passage in faulty}
            task = replace(task, passages=[p for p in task.passages if banned.isdisjoint(p.places)])
            choices = self._choose(task) if attempt else [choice for choice in choices if choice.passage not in faulty]
        budget = task.budget
        room = budget.amount - edits.cost(task.reports, (choice.passage for choice in choices), budget)
        is_personal = task.knowledge or (task.focus and task.focus.personal)
        if budget.amount > LONG[budget.unit] and room >= SPARE[budget.unit] and not is_personal:
            # A vote runs out long before a large budget does. MEAD's ranking fills the rest.
            current = [passage for passage in task.passages if self.weighting.outdated.isdisjoint(passage.places)]
            rest = replace(task, passages=current, pinned=[choice.passage for choice in choices])
            choices += mead.choose(rest, Mead(redundancy=0.5, shortest=0, shortest_first=0))[len(choices) :]
        return choices

    def _with_its_origin(self, task: Task, chosen: Sequence[Passage]) -> Task | None:
        """Where nothing chosen says what happened in the first place: the task again, with room made for that."""
        opener = next((p for p in next(iter(self._latest.values())) if p in chosen), None)
        if self._is_known or not opener or self._request.about:
            return None
        timeline = self._of_report[opener.report]
        early = [
            p
            for p in task.passages
            if p.report in timeline.members and timeline.rank(p.report) < timeline.rank(opener.report)
        ]
        leads = self._openers.best(filter(self.weighting.may_open, early))
        if not leads or max(map(self._openers.naming, chosen)) >= NAMED * max(map(self._openers.naming, leads)):
            return None
        pinned = list(dict.fromkeys([*task.pinned, opener]))
        return replace(task, pinned=pinned, openers=dict.fromkeys(leads, 0.0))

    def has_news(self) -> bool:
        """Whether anything would be chosen if there were room for it."""
        return bool(self._choose(replace(self.task, budget=Budget(MOST_SENTENCES, "sentences"))))

    def outline(self, chosen: Sequence[Passage]) -> list[Segment]:
        """The chosen sentences in the order in which they are read, by story and section."""
        return [
            part
            for label, timeline in self.timelines.items()
            for part in Outline(self._material.reports, timeline, self._openers, label).parts(
                [passage for passage in chosen if self._of_report[passage.report] is timeline],
                list(self._latest[label]),
                self.urgent,
                self._briefed if self._is_known else None,
            )
        ]

    def _choose(self, task: Task) -> list[Choice]:
        match self._request.method:
            case "graph":
                return methods.choose(task)
            case "core":
                return methods.choose_core(task)
            case "mead":
                return mead.choose(task, self._request.mead, weights.load().mead)
            case "lead":
                return ranking.lead(task)
            case "random":
                return ranking.random(task, self._request.seed)

    def _knows_the_story(self) -> bool:
        reports, knowledge = self._material.reports, self._audience.knowledge
        leads = self._openers.best(filter(self.weighting.may_open, self._material.passages)) if knowledge else ()
        return bool(self._briefed) or any(
            knowledge and knowledge.novelty(lead.sentences(reports)[0]) < KNOWN for lead in leads
        )

    def _offered(self) -> list[Passage]:
        """Without what was dropped, seen or overtaken, and with only the first report's of a text's passage."""
        reports, knowledge = self._material.reports, self._audience.knowledge
        dropped = edits.places(reports, self._audience.drops)
        first: dict[tuple[str, ...], Passage] = {}
        closed = set() if self._request.leftovers else {reports[at].origin for at in self._briefed}
        for passage in self._material.passages:
            sentences, report = passage.sentences(reports), reports[passage.report]
            if report.origin in closed or (dropped and any(place in dropped for place in passage.places)):
                continue
            if not (knowledge and knowledge.has_seen(sentences[-1])):
                first.setdefault((report.origin, *(sentence.text for sentence in sentences)), passage)
        # What answers the reader's question is wanted even if it is old. Its date is beside it.
        answers = self.focus.answers if self.focus else {}
        overtaken = {
            p
            for p in self.weighting.overtaken
            if self._by_vote and reports[p.report].sentences[p.position].text not in answers
        }
        return [passage for passage in first.values() if overtaken.isdisjoint(passage.places)]

    def _edited(self, offered: list[Passage], musts: Sequence[Passage], budget: Budget) -> list[Passage]:
        """Without likely filler. The model knows English news, and not what a reader has asked for."""
        reports, weighting = self._material.reports, self.weighting
        if not self._by_vote or (self.focus and self.focus.aims) or budget.amount > LONG[budget.unit]:
            return offered
        news = {
            at
            for at, report in enumerate(reports)
            if report.document.language == "en" and len(report.sentences) >= FULL_LENGTH and not weighting.settings[at]
        }
        judged = [p for p in offered if p.report in news and p.places[-1] not in weighting.current and p not in musts]
        talk = weighting.talk - weighting.current
        chances = review.fitness(self._cues, judged)
        bar = min(float(np.interp(budget.amount, [*KEEP], [*KEEP.values()])), 0.7 * max(chances.values(), default=0))
        return [passage for passage in offered if chances.get(passage, 1) >= bar and passage.places[-1] not in talk]

    def _latest_of(self, timeline: ReportOrder, offered: Sequence[Passage]) -> dict[Passage, float]:
        """The passages that say where a story stands, or none where its reports are of one moment."""
        if not timeline.spans_time:
            return {}
        weighting = self.weighting
        own = [
            passage
            for passage in offered
            if self._of_report[passage.report] is timeline
            and passage.report not in self._briefed
            and weighting.outdated.isdisjoint(passage.places)
            and weighting.may_open(passage)
        ]
        return latest.candidates(self._material.reports, timeline, self._cues, own)

    def _musts(
        self, offered: Sequence[Passage], room: Budget, pinned: Sequence[Passage]
    ) -> tuple[list[Passage], list[Passage]]:
        """The passages of which one opens the briefing, and any other that gives the main figure's current value."""
        reports, is_topical = self._material.reports, bool(self._request.about and self.focus and self.focus.aims)

        def cost(passage: Passage) -> int:
            return room.cost(passage.sentences(reports))

        main = next(iter(self.timelines.values()))
        fresh = [p for p in offered if self._of_report[p.report] is main and p.report not in self._briefed]
        fresh = list(filter(self.weighting.may_open, fresh))
        best = [] if self._is_known else list(next(iter(self._latest.values()))) or self._openers.best(fresh)
        openings = [p for p in best if cost(p) <= (room.amount // 2 if is_topical else room.amount)]
        openings = [p for p in openings if self.weighting.outdated.isdisjoint(p.places)] or openings
        figure = next((one for one in self._material.findings.changing if one.about in ("toll", "quantity")), None)
        if not figure or figure.kind == "dispute" or is_topical or self._request.method != "graph":
            return openings, []
        places = {Place(one.report, one.position) for one in figure.versions[-1].statements} & self.weighting.current
        stating = [p for p in offered if p.places[-1] in places and cost(p) <= room.amount]
        if held := [passage for passage in pinned if not places.isdisjoint(passage.places)]:
            return openings, held[:1]
        if both := [passage for passage in openings if passage in stating]:
            return both, []
        # Few reports have the current value, so a vote would miss it. Where only one fits, it has the place.
        spare = room.amount - min(map(cost, openings), default=0)
        short = [p for p in stating if cost(p) <= spare] or stating
        return openings, sorted(short, key=lambda p: self._openers.clarity(p) - cost(p) / max(1, room.amount))[-1:]
