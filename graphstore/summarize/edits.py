"""The sentences that an analyst keeps or vetoes."""

from collections.abc import Iterable, Sequence

from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Report
from graphstore.model.selection import Place
from graphstore.terms import letters


def line_id(report: Report, position: int) -> str:
    return f"{report.document.id}#{position + 1}"


def resolve(reports: Sequence[Report], names: Iterable[str]) -> frozenset[str]:
    """The letters of the sentences that are named, by id or by their words. They stand for every copy of each."""
    return frozenset(_resolve(reports, name) for name in names)


def places(reports: Sequence[Report], wanted: frozenset[str]) -> dict[Place, str]:
    """Where the sentences that `resolve` found stand."""
    return {
        Place(index, sentence.position): found
        for index, report in enumerate(reports if wanted else ())
        for sentence in report.sentences
        if (found := letters(sentence.text)) in wanted
    }


def _resolve(reports: Sequence[Report], name: str) -> str:
    document, _, number = name.rpartition("#")
    for report in reports:
        if report.document.id == document and number.isdecimal() and 0 < int(number[:9]) <= len(report.sentences):
            return letters(report.sentences[int(number[:9]) - 1].text)
    words = letters(name)
    found: dict[str, str] = {}
    for report in reports if words else ():
        for sentence in report.sentences:
            if words in (text := letters(sentence.text)):
                found.setdefault(text, line_id(report, sentence.position))
    if not found:
        raise NotFoundError(f"No sentence of these documents is {name!r}. Give its id from --explain, or its words.")
    if words in found or len(found) == 1:
        return words if words in found else next(iter(found))
    examples = ", ".join(list(found.values())[:3])
    raise UsageError(f"{len(found)} sentences have the words {name!r}. Give more words, or an id such as {examples}.")
