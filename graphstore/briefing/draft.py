"""The briefing of one set of reports: its chosen sentences, with the citations and brackets that a reader needs."""

import re

from graphstore.briefing import edits
from graphstore.briefing.brackets import Brackets
from graphstore.briefing.citations import Bibliography
from graphstore.briefing.differences import Differences
from graphstore.briefing.explain import explain
from graphstore.briefing.material import Audience, Material
from graphstore.briefing.request import Request
from graphstore.briefing.selection import Selection, Stories
from graphstore.briefing.support import Ties
from graphstore.model.briefings import Difference, Line, Scope
from graphstore.model.documents import Report
from graphstore.model.figures import Caution
from graphstore.model.selection import Budget, Place
from graphstore.summarize import mead
from graphstore.summarize.passages import adjoins
from graphstore.summarize.structure import DONE, context, own_titles

MOST_DIFFERENCES = 3
"""For each of the two sections. A story of a digest gets one fewer."""


_MARKS = re.compile(r"\s*[:\[\]]+\s*")
"""A colon marks a bracket as a warning, so a heading or a speaker's name is shown without one."""


class Draft:
    def __init__(
        self, material: Material, request: Request, budget: Budget, audience: Audience, stories: Stories
    ) -> None:
        self._material, self._request, self._audience, self._stories = material, request, audience, stories
        self._ties = Ties(material.reports, material.links, material.says, material.not_agreeing)
        self._findings = material.findings
        self._cautions: dict[Place, list[Caution]] = {}
        for caution in self._findings.cautions:
            self._cautions.setdefault(caution.place, []).append(caution)
        self.selection = Selection(material, request, budget, audience, stories, self._ties)

    def lines(self, scope: Scope, bibliography: Bibliography) -> list[Line]:
        reports, selection = self._material.reports, self.selection
        choices = selection.choose()
        parts = {place: part for part in selection.outline([c.passage for c in choices]) for place in part.places}
        places = list(parts)
        reasons = (
            explain(selection.task, choices, places, self._features(), selection.urgent)
            if self._request.explain
            else {}
        )
        brackets, backing, lines = Brackets(scope, self._material.named), self._ties.backing(places), []
        titles, needed = own_titles(reports), ""
        for before, place in zip([None, *places], places, strict=False):
            report = reports[place.report]
            sentence = report.sentences[place.position]
            citations = bibliography.cite(reports, backing[place])
            display = brackets.display(report, sentence)
            continues = bool(
                before and before.report == place.report and adjoins(report.sentences[before.position], sentence)
            )
            placed, before_it = selection.weighting.settings[place.report], needed
            setting = placed[place.position] if placed else None
            needed = context(report, sentence, setting, titles[place.report]) if setting else ""
            continues &= not setting or setting.date == placed[place.position - 1].date
            if needed and not (needed == before_it != DONE and before and before.report == place.report):
                display = f"[{_MARKS.sub(' ', needed).strip()}] {display}"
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
                    continues=continues,
                    date=(setting and setting.date) or report.document.date,
                    section=parts[place].section,
                    story=parts[place].story,
                    why=reasons.get(place),
                )
            )
        return lines

    def differences(self, bibliography: Bibliography) -> tuple[list[Difference], list[Difference]]:
        """The changing figures and the disputes."""
        story = next(iter(self._stories)) if len(self._stories) == 1 else None
        reports = self._material.reports
        earlier = [report for report in self._audience.earlier if self._is_of_the_story(report)]
        writer = Differences([*reports, *earlier], self._audience.knowledge, bibliography, story)
        figures = list(self._findings.changing)
        if earlier:
            longer = [
                figure
                for figure in self._material.compare([*reports, *earlier]).changing
                if writer.was_known(figure) and any(statement.report < len(reports) for statement in figure.statements)
            ]
            figures = longer + [figure for figure in figures if figure.label not in {f.label for f in longer}]
        most = MOST_DIFFERENCES - bool(story)
        return writer.changing(figures, most), writer.disputes(self._findings.disputes, most)

    def worth_checking(self, lines: list[Line], bibliography: Bibliography, most: int) -> tuple[Difference, ...]:
        """Likely differences that some of a briefing's lines have a part in."""
        story = next(iter(self._stories)) if len(self._stories) == 1 else None
        reports, quoted = self._material.reports, {line.text for line in lines}
        shown = {
            Place(at, s.position) for at, report in enumerate(reports) for s in report.sentences if s.text in quoted
        }
        writer = Differences(reports, self._audience.knowledge, bibliography, story)
        return tuple(writer.worth_checking(self._findings.likely, shown, most))

    def _is_of_the_story(self, report: Report) -> bool:
        leading = {concept.name for concept in self._material.vote.concepts[:10]}
        return 3 * len(leading & {name for s in report.sentences for name in s.concepts}) >= len(leading)

    def _features(self) -> dict[Place, dict[str, float]]:
        if self._request.method != "mead":
            return {}
        rows = mead.features(self._material.reports, self._request.mead, self.selection.task.degrees)
        return {
            place: {name: round(value, 3) for name, value in zip(mead.FEATURES, row, strict=True)}
            for place, row in rows.items()
        }
