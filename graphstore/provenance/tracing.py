"""Trace a summary to its sources (section 5.2 of the MEAD paper) and check it, and check a saved briefing's."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from graphstore.agreement.verdicts import notice_of_language
from graphstore.agreement.wording import Utterance, same_words
from graphstore.meaning import encoders
from graphstore.model.briefings import BriefingRecord, Line
from graphstore.model.documents import Document, Report
from graphstore.model.provenance import Cited, Evidence, Mismatch, Problem, State, Status, Traced
from graphstore.model.reports import content_hash
from graphstore.model.selection import Place
from graphstore.provenance import confirming, evidence
from graphstore.provenance.checks import SentenceCheck
from graphstore.provenance.evidence import PartReading
from graphstore.provenance.matching import Match, Sources
from graphstore.provenance.outdated import History, overtaken

_UNSUPPORTED = 0.2

Stored = Mapping[tuple[str, str], Document]
"""Documents by their collection and id."""


class Examination(NamedTuple):
    """What was found out about one sentence. A copy of a source's sentence has only its match."""

    match: Match
    readings: Sequence[PartReading] = ()
    check: SentenceCheck | None = None


def trace(
    summary: Sequence[Utterance],
    reports: Sequence[Report],
    histories: Sequence[History] = (),
    dated: Container[str] = (),
) -> list[Traced]:
    """`histories` are the reports' differences. `dated` are the sentences that say themselves when they were true."""
    sources = Sources(reports)
    return [
        _traced(claim, examined, sources, () if claim.sentence.text in dated else histories)
        for claim, examined in zip(summary, examine(summary, sources), strict=True)
    ]


def examine(summary: Sequence[Utterance], sources: Sources) -> list[Examination]:
    found = [Examination(match) for match in sources.match([claim.sentence for claim in summary])]
    asked = [at for at, examined in enumerate(found) if not examined.match.is_copy]
    is_english = all(claim.is_english for claim in summary) and any(
        report.document.language in ("en", None) for report in sources.reports
    )
    if asked and sources.reports and not is_english:
        notice_of_language()
    with_model = bool(asked) and is_english and encoders.available("entail")
    for at, readings in zip(asked, evidence.read(sources, [summary[at] for at in asked], with_model), strict=True):
        match = found[at].match
        near = list(dict.fromkeys([*dict(match.sources), *evidence.places_of(readings), *match.nearby]))
        found[at] = Examination(match, readings, SentenceCheck(summary[at], readings, near, sources))
    return found


def settled(claim: Utterance, examined: Examination, sources: Sources) -> bool | None:
    """Whether the sources say a sentence, or None if the fitted model must decide."""
    if examined.check is None:
        return True
    if examined.check.problems:
        return False
    if any(same_words(claim, sources.at(place)) for place, _ in examined.match.sources):
        return True
    return False if confirming.is_ruled_out(claim.sentence, examined.readings, sources) else None


def _traced(claim: Utterance, examined: Examination, sources: Sources, histories: Sequence[History]) -> Traced:
    match, readings, check = examined
    if (is_said := settled(claim, examined, sources)) is None:
        is_said = confirming.passes(sources.models["confirmed"], confirming.features(claim.sentence, readings, sources))
    problems = [] if is_said or not check else [*check.problems, *check.unconfirmed()]
    status: Status = "supported" if is_said else _status(problems, match)
    later = [] if status == "unsupported" else list(overtaken(claim, histories, sources))
    if status in ("supported", "partial") and any(problem.contradicted for problem in later):
        status = "contradicted"
    return Traced(
        text=claim.sentence.text,
        status=status,
        support=round(match.support, 3),
        sources=[] if status == "unsupported" else list(_evidence(match.sources, sources)),
        problems=[*later, *problems],
        numbers=[
            Mismatch(one.text, _counted(claim, one.text), list(one.stated)) for one in problems if _is_number(one)
        ],
        unknown_names=[one.text for one in problems if one.kind == "name" and not one.stated],
    )


def _is_number(problem: Problem) -> bool:
    return problem.kind == "number" or (problem.kind == "time" and any(map(str.isdigit, problem.text)))


def _counted(claim: Utterance, text: str) -> str:
    years = ("year" for time in claim.details.times if time.kind == "year" and time.text == text)
    return next((one.what for one in claim.details.quantities if text.startswith(one.text)), next(years, ""))


def _status(problems: Sequence[Problem], match: Match) -> Status:
    kinds = {problem.kind for problem in problems if problem.contradicted}
    if any(problem.contradicted and _is_number(problem) for problem in problems):
        return "number_differs"
    if kinds:
        return "negation_differs" if "negation" in kinds else "contradicted"
    # One word in common is chance, where it is little of the sentence or that is about someone whom no source names.
    is_stray = match.support < _UNSUPPORTED or any(problem.kind == "name" for problem in problems)
    return "unsupported" if match.words < 2 and is_stray else "partial"


def _evidence(scored: Iterable[tuple[Place, float]], sources: Sources) -> Iterable[Evidence]:
    for place, score in scored:
        report, sentence = sources.at(place)
        yield Evidence(report.document.id, place.position, sentence.text, score)


def cited(briefing: BriefingRecord, stored: Stored) -> list[Cited]:
    """Whether each source of a briefing is as it was when the briefing was written."""

    def state(document: Document | None, then: str) -> State:
        return "removed" if document is None else "intact" if content_hash(document) == then else "changed"

    return [
        Cited(s.number, s.collection, s.document, state(stored.get((s.collection, s.document)), s.hash))
        for s in briefing.sources
    ]


def quoted(line: Line, stored: Stored) -> State:
    """Whether a line's own document still has its words, wherever they now stand."""
    if (document := stored.get((line.collection, line.document))) is None:
        return "removed"
    return "intact" if " ".join(line.text.split()) in " ".join(document.text.split()) else "changed"
