"""The briefing of one set of reports: choose its sentences, order them, and add what a reader needs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from graphstore.agreement.repeats import already_known
from graphstore.agreement.verdicts import Says, says
from graphstore.audience.expansion import expand
from graphstore.briefing import edits
from graphstore.briefing.brackets import Brackets
from graphstore.briefing.citations import Bibliography
from graphstore.briefing.differences import Differences
from graphstore.briefing.explain import explain
from graphstore.briefing.ordering import Openers, order
from graphstore.briefing.request import Request
from graphstore.briefing.support import Ties
from graphstore.claims.figures import findings
from graphstore.model.briefings import Difference, Line, Mead, Scope
from graphstore.model.documents import Report
from graphstore.model.figures import Caution, Findings
from graphstore.model.graphs import Vote
from graphstore.model.links import Link
from graphstore.model.readers import Focus, Interest, Knowledge
from graphstore.model.reports import content_hash
from graphstore.model.selection import Budget, Choice, Passage, Place, Task
from graphstore.summarize import mead, ranking
from graphstore.summarize.passages import MOST_SENTENCES, adjoins
from graphstore.summarize.vote import methods, weights

MOST_DIFFERENCES = 3
"""For each of the two sections. A story of a digest gets one fewer."""
SPARE = {"words": 50, "sentences": 1}
KNOWN = 0.6
"""A reader to whom less than this share of a lead is new knows what happened."""


class Material(Struct, frozen=True, kw_only=True):
    """All that is known of the reports to be briefed, whatever is asked for."""

    reports: Sequence[Report]
    passages: Sequence[Passage]
    findings: Findings
    vote: Vote
    links: Mapping[str | None, Iterable[Link]] = {}
    """By collection."""
    says: Says = says
    """The test of agreement."""


class Audience(Struct, frozen=True, kw_only=True):
    """What the reader likes and knows, and the sentences that they want kept or left out."""

    interests: Sequence[Interest] = ()
    knowledge: Knowledge | None = None
    earlier: Sequence[Report] = ()
    """Other reports that the reader has seen, whose figures may have changed since."""
    only_unbriefed: bool = False
    """Whether to pass over the reports that an earlier briefing for this reader spoke for."""
    pins: frozenset[str] = frozenset()
    drops: frozenset[str] = frozenset()
    """As `edits.resolve` gives them."""


class Draft:
    """One set of reports, made ready for a method to choose from."""

    def __init__(self, material: Material, request: Request, budget: Budget, audience: Audience) -> None:
        self._material, self._request, self._audience = material, request, audience
        reports = material.reports
        self._ties = Ties(reports, material.links, material.says)
        self._findings = material.findings
        self._cautions: dict[Place, list[Caution]] = {}
        for caution in self._findings.cautions:
            self._cautions.setdefault(caution.place, []).append(caution)
        self._openers = Openers(reports, self._cautions)
        self.focus: Focus | None = expand(reports, material.vote, request.about, audience.interests, request.threshold)
        self._aim = (
            self.focus if self.focus and (self.focus.stems or self.focus.concepts or self.focus.relations) else None
        )
        pinned = edits.pinned(reports, audience.pins, audience.drops)
        edits.check_fit(edits.cost(reports, pinned, budget), budget)
        offered = self._offered(material.passages)
        self._toll = [] if pinned else self._current_toll(offered, budget)
        openings = [] if pinned else self._openings(offered, budget)
        excused = {opening.sentences(reports)[0].text for opening in openings if self._toll}
        outdated = (caution.place for caution in self._findings.cautions if caution.kind != "disputed")
        self.task = Task(
            reports=reports,
            passages=offered,
            openers=openings,
            budget=budget,
            vote=material.vote,
            focus=self._aim,
            knowledge=audience.knowledge,
            known=partial(already_known, audience.knowledge, reports, audience.earlier, material.says),
            pinned=pinned or self._toll,
            exclusions=self._ties.exclusions,
            degrees=self._ties.degrees(),
            superseded=frozenset(
                at for at in outdated if reports[at.report].sentences[at.position].text not in excused
            ),
            threshold=request.threshold,
        )

    def choose(self) -> list[Choice]:
        task, choices = self.task, self._choose(self.task)
        room = task.budget.amount - edits.cost(task.reports, (choice.passage for choice in choices), task.budget)
        is_personal = task.knowledge or (task.focus and task.focus.personal)
        if self._request.method in ("graph", "core") and room >= SPARE[task.budget.unit] and not is_personal:
            # A vote runs out long before a large budget does. MEAD's ranking fills the rest.
            current = [passage for passage in task.passages if task.superseded.isdisjoint(passage.places)]
            rest = replace(task, passages=current, pinned=[choice.passage for choice in choices])
            choices += mead.choose(rest, Mead(redundancy=0.5, shortest=0, shortest_first=0))[len(choices) :]
        return choices

    def has_news(self) -> bool:
        """Whether anything would be chosen if there were room for it."""
        return bool(self._choose(replace(self.task, budget=Budget(MOST_SENTENCES, "sentences"))))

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

    def lines(
        self, choices: Sequence[Choice], scope: Scope, bibliography: Bibliography, story: str | None = None
    ) -> list[Line]:
        reports = self._material.reports
        places = order(reports, (choice.passage for choice in choices), self._openers, self._toll)
        reasons = explain(self.task, choices, places, self._features(), self._toll) if self._request.explain else {}
        brackets, backing, lines = Brackets(scope), self._ties.backing(places), []
        for before, place in zip([None, *places], places, strict=False):
            report = reports[place.report]
            sentence = report.sentences[place.position]
            citations = bibliography.cite(reports, backing[place])
            display = brackets.display(report, sentence)
            if cautions := self._cautions.get(place):
                evidence = bibliography.cite(reports, (at for caution in cautions for at in caution.evidence[:2]))
                see = [f"see {', '.join(map(str, sorted(c.number for c in evidence)))}"] if evidence else []
                display += f" [{'; '.join([*dict.fromkeys(caution.note for caution in cautions), *see])}]"
            lines.append(
                Line(
                    id=edits.line_id(report, place.position),
                    collection=report.document.collection or "",
                    document=report.document.id,
                    position=place.position,
                    text=sentence.text,
                    start=sentence.start,
                    end=sentence.end,
                    display=display,
                    citations=citations,
                    continues=before is not None
                    and before.report == place.report
                    and adjoins(report.sentences[before.position], sentence),
                    story=story,
                    why=reasons.get(place),
                )
            )
        return lines

    def differences(
        self, bibliography: Bibliography, story: str | None = None
    ) -> tuple[list[Difference], list[Difference]]:
        """The changing figures and the disputes."""
        reports = self._material.reports
        earlier = [report for report in self._audience.earlier if self._is_of_the_story(report)]
        writer = Differences([*reports, *earlier], self._audience.knowledge, bibliography, story)
        figures = list(self._findings.changing)
        if earlier:
            longer = [
                figure
                for figure in findings([*reports, *earlier]).changing
                if writer.was_known(figure) and any(statement.report < len(reports) for statement in figure.statements)
            ]
            figures = longer + [figure for figure in figures if figure.label not in {f.label for f in longer}]
        most = MOST_DIFFERENCES - bool(story)
        return writer.changing(figures, most), writer.disputes(self._findings.disputes, most)

    def _openings(self, offered: Sequence[Passage], budget: Budget) -> list[Passage]:
        """The passages that say what happened, for a reader who does not know yet."""
        reports, knowledge = self._material.reports, self._audience.knowledge
        leads = self._openers.best(self._material.passages) if knowledge else ()
        if knowledge and any(knowledge.novelty(lead.sentences(reports)[0]) < KNOWN for lead in leads):
            return []
        room = budget.amount // 2 if self._aim else budget.amount
        best = [p for p in self._openers.best(offered) if budget.cost(p.sentences(reports)) <= room]
        # A first report tells the event best, and its early toll does no harm where the current one comes next.
        first = [p for p in best if self._toll and reports[p.report].document.day == reports[0].document.day]
        return first or best

    def _current_toll(self, offered: Sequence[Passage], budget: Budget) -> list[Passage]:
        """A short statement of where a changing death toll stands: few reports have it, so a vote would miss it."""
        toll = next((figure for figure in self._findings.changing if figure.what == "dead"), None)
        if not toll or toll.disputed or self._aim or self._request.method != "graph":
            return []
        stating = {Place(one.report, one.position) for one in toll.history[-1].statements if one.status == "current"}
        costs = {p: budget.cost(p.sentences(self._material.reports)) for p in offered if p.places[-1] in stating}
        return sorted((p for p, cost in costs.items() if cost <= budget.amount / 4), key=self._openers.rating)[-1:]

    def _is_of_the_story(self, report: Report) -> bool:
        leading = {concept.name for concept in self._material.vote.concepts[:10]}
        return 3 * len(leading & {name for s in report.sentences for name in s.concepts}) >= len(leading)

    def _offered(self, fit: Sequence[Passage]) -> list[Passage]:
        """Without what was dropped or seen, and with only the first report's of a passage that several have."""
        material, audience, knowledge = self._material, self._audience, self._audience.knowledge
        dropped = edits.places(material.reports, audience.drops)
        briefed = knowledge.briefed if knowledge and audience.only_unbriefed else ()
        closed = {
            i for i, report in enumerate(material.reports) if briefed and content_hash(report.document) in briefed
        }
        first: dict[tuple[str, ...], Passage] = {}
        for passage in fit:
            sentences = passage.sentences(material.reports)
            if passage.report in closed or (dropped and any(place in dropped for place in passage.places)):
                continue
            if not (knowledge and knowledge.has_seen(sentences[-1])):
                origin = material.reports[passage.report].origin
                first.setdefault((origin, *(sentence.text for sentence in sentences)), passage)
        return list(first.values())

    def _features(self) -> dict[Place, dict[str, float]]:
        if self._request.method != "mead":
            return {}
        rows = mead.features(self.task.reports, self._request.mead, self.task.degrees)
        return {
            place: {name: round(value, 3) for name, value in zip(mead.FEATURES, row, strict=True)}
            for place, row in rows.items()
        }
