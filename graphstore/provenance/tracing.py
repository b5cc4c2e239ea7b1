"""Trace a summary to its sources (section 5.2 of the MEAD paper), and check a saved briefing's."""

from collections.abc import Iterable, Mapping, Sequence

from graphstore.model.briefings import BriefingRecord, Line
from graphstore.model.documents import Document, Report, Sentence
from graphstore.model.provenance import Cited, Evidence, State, Status, Traced
from graphstore.model.reports import content_hash
from graphstore.model.selection import Place
from graphstore.provenance.checks import Grounds, Source, is_negated, mismatches
from graphstore.provenance.matching import Match, Sources
from graphstore.text.words import stem, stems

_UNSUPPORTED, _PARTIAL = 0.2, 0.5
"""Below these shares of its wording, a sentence has no source, or is only partly found."""
_CLOSE = 0.7
"""Only a sentence this close to its source is checked for negation, since a loose paraphrase can turn it round."""

Stored = Mapping[tuple[str, str], Document]
"""Documents by their collection and id."""


def trace(summary: Sequence[Sentence], reports: Sequence[Report]) -> list[Traced]:
    index = Sources(reports)
    labels = (label for r in reports for label in (r.document.title, r.document.source, r.place, r.agency) if label)
    titles = {word for label in labels for word in stems(label)}
    return [
        _traced(sentence, match, reports, _unknown_names(sentence, index, titles))
        for sentence, match in zip(summary, index.match(summary), strict=True)
    ]


def _traced(sentence: Sentence, match: Match, reports: Sequence[Report], unknown: list[str]) -> Traced:
    def at(places: Iterable[Place]) -> list[Source]:
        return [(reports[report].document.id, reports[report].sentences[position]) for report, position in places]

    support = round(match.support, 3)
    # One word in common says nothing for a sentence about someone whom no source names.
    if support < _UNSUPPORTED or (unknown and match.words < 2):
        return Traced(text=sentence.text, status="unsupported", support=support, sources=[], unknown_names=unknown)
    scores = dict(match.sources)
    sources = at(scores)
    named = [reports[report] for report in sorted({place.report for place in scores})]
    documents = [(report.document.id, other) for report in named for other in report.sentences]
    numbers = mismatches(sentence, Grounds(sources, at(match.nearby), documents))
    status: Status = "supported" if support >= _PARTIAL and not unknown else "partial"
    if numbers:
        status = "number_differs"
    elif support >= _CLOSE and is_negated(sentence, sources[0][1]):
        status = "negation_differs"
    evidence = [
        Evidence(name, s.position, s.text, score) for (name, s), score in zip(sources, scores.values(), strict=True)
    ]
    return Traced(
        text=sentence.text, status=status, support=support, sources=evidence, numbers=numbers, unknown_names=unknown
    )


def _unknown_names(sentence: Sentence, index: Sources, titles: set[str]) -> list[str]:
    tokens = zip(sentence.words, sentence.lemmas, sentence.pos, strict=True)
    names = (
        word
        for word, lemma, part in tokens
        if part == "PROPN" and word.isalpha() and word[0].isupper() and stem(lemma) not in index
    )
    return [name for name in dict.fromkeys(names) if stem(name) not in index and stem(name) not in titles]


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
