"""MEAD's sentence numbers for stored documents."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graphstore.model.documents import Report, Sentence
from graphstore.model.evaluation import Address
from graphstore.text.hashes import fingerprint


class Numbered(NamedTuple):
    text: str
    sentences: tuple[Sentence, ...]
    """What graphstore made of it: none for a headline, and perhaps several for one `<S>` of a `.docsent` file."""


def _numbered(report: Report) -> list[Numbered]:
    document = report.document
    if not (document.path or "").lower().endswith((".docsent", ".cluster")):
        return [Numbered(sentence.text, (sentence,)) for sentence in report.sentences]
    inside = defaultdict(list)
    for sentence in report.sentences:
        inside[sentence.paragraph].append(sentence)
    headline = [Numbered(document.title, ())] if document.title else []
    return headline + [Numbered(text, tuple(inside[i])) for i, text in enumerate(document.text.split("\n\n"))]


class Numbering:
    """A document from MEAD's files keeps their numbers. Any other's sentences count from 1, without its title."""

    def __init__(self, reports: Iterable[Report]) -> None:
        self.sentences = {
            Address(report.document.id, number): numbered
            for report in reports
            for number, numbered in enumerate(_numbered(report), 1)
        }
        self._holders: dict[str, list[Address]] = defaultdict(list)
        for address, numbered in self.sentences.items():
            for mark in dict.fromkeys(map(fingerprint, [numbered.text, *(s.text for s in numbered.sentences)])):
                self._holders[mark].append(address)

    def holders(self, mark: str) -> list[Address]:
        """The places of the sentence that has this fingerprint."""
        return self._holders.get(mark, [])
