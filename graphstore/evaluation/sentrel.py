"""Between a `.sentrel` file's numbered sentences and judgements, which name sentences by their hashes."""

from collections.abc import Iterable, Sequence
from itertools import product

from graphstore.evaluation.mead_files import Label
from graphstore.evaluation.numbering import Numbering
from graphstore.model.documents import Report
from graphstore.model.evaluation import Address
from graphstore.model.judgements import Judgement, SentenceMarks, Span
from graphstore.text.hashes import fingerprint


def _judgement(label: Label, collection: str, source: Span, target: Span) -> Judgement:
    return Judgement(collection=collection, judge=label.judge, type=label.type, source=source, target=target)


def judgements_of(
    labels: Iterable[Label], collection: str, reports: Sequence[Report]
) -> tuple[list[Judgement], list[Label]]:
    """The judgements that can be placed in the reports, and the labels that cannot."""
    spans = {
        address: Span(address.document, tuple(dict.fromkeys(fingerprint(s.text) for s in numbered.sentences)))
        for address, numbered in Numbering(reports).sentences.items()
        if numbered.sentences
    }
    placed, unplaced = [], []
    for label in labels:
        if label.source in spans and label.target in spans and label.source.document != label.target.document:
            placed.append(_judgement(label, collection, spans[label.source], spans[label.target]))
        else:
            unplaced.append(label)
    return placed, unplaced


def by_number(labels: Iterable[Label]) -> list[Judgement]:
    """For counting without the documents: each sentence's number stands in for its hash."""

    def span(address: Address) -> Span:
        return Span(address.document, (str(address.number),))

    return [_judgement(label, "", span(label.source), span(label.target)) for label in dict.fromkeys(labels)]


def labels_of(judgements: Sequence[Judgement], reports: Sequence[Report]) -> tuple[list[Label], int]:
    """A label for each pair of sentences that a judge confirmed, and the number of judgements that give none."""
    numbering, marks = Numbering(reports), SentenceMarks(reports)

    def addresses(span: Span) -> list[Address]:
        return [
            next(a for a in numbering.holders(mark) if a.document == span.document and numbering.sentences[a].sentences)
            for mark in span.sentences
        ]

    kept = [judgement for judgement in judgements if judgement.verdict == "confirmed" and marks.hold(judgement)]
    labels = [
        Label(source, target, judgement.type, judgement.judge)
        for judgement in kept
        for source, target in product(addresses(judgement.source), addresses(judgement.target))
    ]
    return labels, len(judgements) - len(kept)
