"""The sentences that an analyst keeps or vetoes."""

from collections.abc import Iterable, Sequence

from graphstore.briefing.ordering import runs
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Report
from graphstore.model.readers import Seen
from graphstore.model.selection import Budget, Passage, Place
from graphstore.summarize.passages import passages
from graphstore.text.hashes import fingerprint
from graphstore.text.words import letters


def line_id(report: Report, position: int) -> str:
    return f"{report.document.id}#{position + 1}"


def resolve(reports: Sequence[Report], names: Iterable[str]) -> frozenset[str]:
    """The letters of the sentences that are named, by id or by their words. They stand for every copy of each."""
    return frozenset(_resolve(reports, name) for name in names)


def veto_of(reports: Sequence[Report], name: str) -> Seen:
    """The record by which a reader's veto of a sentence is stored. It holds no text."""
    found = list(places(reports, resolve(reports, [name])))
    at, position = next((place for place in found if line_id(reports[place.report], place.position) == name), found[0])
    document, text = reports[at].document, reports[at].sentences[position].text
    return Seen(
        mark=0,
        collection=document.collection or "",
        document=document.id,
        whole=False,
        sentences=(fingerprint(text),),
        facts=b"",
        vetoed=line_id(reports[at], position),
    )


def vetoed(reports: Sequence[Report], fingerprints: frozenset[str]) -> frozenset[str]:
    """The letters of the sentences that a reader's stored vetoes name."""
    texts = (sentence.text for report in (reports if fingerprints else ()) for sentence in report.sentences)
    return frozenset(letters(text) for text in texts if fingerprint(text) in fingerprints)


def places(reports: Sequence[Report], wanted: frozenset[str]) -> dict[Place, str]:
    """Where the sentences that `resolve` found stand."""
    return {
        Place(index, sentence.position): found
        for index, report in enumerate(reports if wanted else ())
        for sentence in report.sentences
        if (found := letters(sentence.text)) in wanted
    }


def pinned(reports: Sequence[Report], pins: frozenset[str], drops: frozenset[str]) -> list[Passage]:
    """Each pinned sentence once, with the ones before it that it needs unless they are dropped."""
    first = {text: place for place, text in reversed(places(reports, pins).items())}
    if not first:
        return []
    dropped = places(reports, drops)
    ending = {p.places[-1]: p for p in passages(reports) if not any(place in dropped for place in p.places)}
    return runs(reports, (ending.get(place) or Passage(place.report, (place.position,)) for place in first.values()))


def cost(reports: Sequence[Report], chosen: Iterable[Passage], budget: Budget) -> int:
    return sum(budget.cost(passage.sentences(reports)) for passage in chosen)


def check_fit(pinned_cost: int, budget: Budget) -> None:
    if pinned_cost > budget.amount:
        raise UsageError(
            f"What is pinned needs {pinned_cost} {budget.unit} and the budget is {budget.amount}. "
            f"Raise --{budget.unit} or pin less."
        )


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
