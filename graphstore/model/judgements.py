"""People's verdicts on cross-document links, and how they override detected ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from graphstore.model.documents import Report
from graphstore.model.links import SYMMETRIC, TYPES, End, Link, LinkType
from graphstore.text.hashes import digest, fingerprint
from graphstore.text.words import letters

Verdict = Literal["confirmed", "rejected"]
Mark = tuple[str, str]
"""A sentence, by its document's id and its hash."""
Key = tuple[LinkType, Mark, Mark]

_TYPE_NAMES: dict[str, LinkType] = {letters(name): name for name in TYPES} | {
    "paraphrase": "equivalence",
    "refinement": "elaboration",
    "elaborationrefinement": "elaboration",
    "fulfilment": "fulfillment",
}
AGREEING: frozenset[LinkType] = frozenset({"identity", "equivalence", "subsumption"})
DIFFERING: frozenset[LinkType] = frozenset({"contradiction", "follow_up"})
"""The types of the links that stand for sure differences."""


class Span(Struct, frozen=True, order=True):
    """Sentences of one document, by their `text.hashes.fingerprint`, so that they are found again after an edit."""

    document: str
    sentences: tuple[str, ...]


class Judgement(Struct, frozen=True, kw_only=True):
    """One judge's word that "source TYPE target" holds, or does not."""

    collection: str
    judge: str
    type: LinkType
    source: Span
    target: Span
    verdict: Verdict = "confirmed"
    about: str | None = None
    """Where it was given on a whole difference, that one's attribute. Two sentences can differ on several."""

    @property
    def id(self) -> str:
        """The same whatever the verdict, so a judge who thinks again replaces the first one."""
        ends = sorted([self.source, self.target]) if self.type in SYMMETRIC else [self.source, self.target]
        spans = (digest(span.document, *span.sentences) for span in ends)
        return digest(self.collection, self.judge, self.type, *spans, *filter(None, [self.about]))

    def pairs(self) -> Iterator[Key]:
        """The type with each pair of sentences that the two spans make."""
        for source, target in product(self.source.sentences, self.target.sentences):
            yield key(self.type, (self.source.document, source), (self.target.document, target))


class ShownJudgement(Struct, frozen=True, kw_only=True):
    """A judgement with those of its sentences that the store holds now."""

    id: str
    judge: str
    type: LinkType
    verdict: Verdict
    source_document: str
    target_document: str
    source: list[End]
    target: list[End]
    intact: bool
    """False while a sentence is missing from its document. The judgement then has no effect."""


class Imported(Struct, frozen=True):
    """How many labels of a `.sentrel` file were stored, and how many name sentences that are not in the collection."""

    stored: int
    skipped: int


def type_named(name: str) -> LinkType | None:
    """The link type that a person means by "Follow-up" or "historical background"."""
    return _TYPE_NAMES.get(letters(name))


def key(kind: LinkType, source: Mark, target: Mark) -> Key:
    return (kind, target, source) if kind in SYMMETRIC and target < source else (kind, source, target)


class SentenceMarks:
    """Finds the sentences of reports by position and by hash. Of sentences with one hash, the first stands for all."""

    def __init__(self, reports: Iterable[Report]) -> None:
        self.at: dict[tuple[str, int], Mark] = {}
        self.ends: dict[Mark, End] = {}
        for report in reports:
            name = report.document.id
            for sentence in report.sentences:
                mark = self.at[name, sentence.position] = name, fingerprint(sentence.text)
                self.ends.setdefault(mark, End(name, sentence.position, sentence.text))

    def find(self, span: Span) -> list[End]:
        return [end for mark in span.sentences if (end := self.ends.get((span.document, mark)))]

    def hold(self, judgement: Judgement) -> bool:
        return all(len(self.find(span)) == len(span.sentences) for span in (judgement.source, judgement.target))

    def key(self, link: Link) -> Key | None:
        source, target = (
            self.at.get((link.source, link.source_position)),
            self.at.get((link.target, link.target_position)),
        )
        return key(link.type, source, target) if source and target else None


def documents_of(judgements: Iterable[Judgement]) -> set[str]:
    return {span.document for judgement in judgements for span in (judgement.source, judgement.target)}


def _ruled_out(confirmed: Key) -> Iterator[Key]:
    """The links that cannot hold beside a confirmed one."""
    kind, source, target = confirmed
    if kind not in SYMMETRIC:
        yield kind, target, source
    rivals: Iterable[LinkType] = AGREEING if kind == "contradiction" else ["contradiction"] * (kind in AGREEING)
    for rival in rivals:
        yield key(rival, source, target)
        yield key(rival, target, source)


def _panels(judgements: Iterable[Judgement], marks: SentenceMarks) -> dict[Key, dict[str, Verdict]]:
    """Each link that was judged on its own, with each judge's verdict."""
    verdicts: dict[Key, dict[str, Verdict]] = defaultdict(dict)
    for judgement in filter(marks.hold, judgements):
        for judged in judgement.pairs() if not judgement.about else ():
            verdicts[judged][judgement.judge] = judgement.verdict
    return verdicts


def not_agreeing(judgements: Sequence[Judgement], reports: Iterable[Report]) -> set[frozenset[tuple[str, str]]]:
    """The pairs of sentences that most judges deny to say the same, each as its document's id and its text."""
    named = documents_of(judgements)
    marks = SentenceMarks(report for report in reports if report.document.id in named)
    return {
        frozenset((marks.ends[mark].document, marks.ends[mark].text) for mark in ends)
        for (kind, *ends), panel in _panels(judgements, marks).items()
        if kind in AGREEING and 2 * list(panel.values()).count("confirmed") < len(panel)
    }


def overlay(links: Iterable[Link], judgements: Sequence[Judgement], reports: Iterable[Report]) -> list[Link]:
    """The detected links among some reports, as people have corrected them.

    The judges' majority decides each link, and a tie leaves it to detection. A confirmed link is added or marked as
    judged, and displaces detected links that it rules out. Judgements of whole differences are left to `claims`,
    which makes their links. Only the reports that judgements name are needed.
    """
    named = documents_of(judgements)
    marks = SentenceMarks(report for report in reports if report.document.id in named)
    confirmed: dict[Key, Link] = {}
    dropped: set[Key] = set()
    for judged, panel in sorted(_panels(judgements, marks).items()):
        backers = sorted(judge for judge, verdict in panel.items() if verdict == "confirmed")
        if 2 * len(backers) < len(panel):
            dropped.add(judged)
        elif 2 * len(backers) > len(panel):
            source, target = marks.ends[judged[1]], marks.ends[judged[2]]
            ends = (source.document, source.position, target.document, target.position)
            confirmed[judged] = Link(judged[0], *ends, 1.0, f"confirmed by {', '.join(backers)}", judged=True)
            dropped.update([judged, *_ruled_out(judged)])
    return [*confirmed.values(), *(link for link in links if marks.key(link) not in dropped)]
