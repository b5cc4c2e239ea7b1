"""Where an answer has changed or is disputed: which sentence holds now, and what the other reports say."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from graphstore.answers.ranking import Rated
from graphstore.model.answers import AnswerHistory, AnswerVersion
from graphstore.model.documents import Report
from graphstore.model.figures import Findings
from graphstore.model.selection import Place
from graphstore.text.words import stems


class _Version(NamedTuple):
    text: str
    current: bool
    stated: dict[Place, str]
    """Each sentence that gives it, with its own words for it."""


class Currency(NamedTuple):
    """The state of the matter that an answer speaks of."""

    history: AnswerHistory
    current: list[list[Place]]
    """For each version that still stands, the sentences that give it, newest first."""
    overtaken: frozenset[Place]


def standing(answer: Rated, reports: Sequence[Report], findings: Findings) -> Currency | None:
    """None if what the sentence was asked for has neither changed nor been disputed, whatever else it states."""
    place, asked = answer.candidate.place, set(stems(answer.words or ""))
    for label, kind, versions in _differences(findings):
        given = [version.stated[place] for version in versions if place in version.stated]
        if any(not asked or asked & set(stems(words)) for words in given):
            history = AnswerHistory(label, kind, [_told(version, reports) for version in versions])
            current = [_newest_first(version, reports) for version in versions if version.current]
            overtaken = {at for version in versions for at in version.stated}.difference(*current)
            return Currency(history, current, frozenset(overtaken))
    return None


def _differences(findings: Findings) -> Iterator[tuple[str, Literal["update", "dispute"], list[_Version]]]:
    for one in (*findings.changing, *findings.disputes):
        steps = [
            _Version(
                step.text, step.status != "superseded", {Place(s.report, s.position): s.text for s in step.statements}
            )
            for step in one.versions
        ]
        yield one.label, "update" if one.versions[0].status == "superseded" else "dispute", steps


def _newest_first(version: _Version, reports: Sequence[Report]) -> list[Place]:
    return sorted(sorted(version.stated), key=lambda at: reports[at.report].document.date or "", reverse=True)


def _told(version: _Version, reports: Sequence[Report]) -> AnswerVersion:
    documents = [reports[report].document for report in sorted({place.report for place in version.stated})]
    first = min((document.date for document in documents if document.date), default=None)
    return AnswerVersion(version.text, first, [document.id for document in documents], version.current)
