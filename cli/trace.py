"""The command that checks a summary against its sources."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .common import CollectionName, Format, counted, emit, open_store, table

if TYPE_CHECKING:
    from graphstore.model.provenance import Trace, Traced

app = typer.Typer()

_STATUS = {
    "supported": "supported",
    "partial": "not confirmed",
    "unsupported": "unsupported",
    "number_differs": "number differs",
    "negation_differs": "negation differs",
    "contradicted": "contradicted",
}
_QUOTED = {"changed": "its document no longer has these words", "removed": "its document has been removed"}
_INSTEAD = {"outdated": "later reports have", "disputed": "other sources have"}
_SHOWN = 3


@app.command()
def trace(
    collection: CollectionName,
    summary: Annotated[Path, typer.Argument(help="Any summary, or a briefing saved as JSON.", show_default=False)],
    term: Annotated[str | None, typer.Option(help="Count this word or phrase in each document.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 unless every sentence is supported.")] = False,
    format: Format = "text",
) -> None:
    """Check each sentence of a summary against the sources, and find where it came from."""
    with open_store() as store:
        found = store.trace(collection, summary, term=term)
    emit(found, format, lambda: "\n\n".join(_blocks(found, term)))
    if strict and not found.is_supported:
        raise typer.Exit(1)


def _blocks(found: "Trace", term: str | None) -> Iterator[str]:
    counts: Counter[str] = Counter(sentence.status for sentence in found.sentences)
    tally = ", ".join(f"{counts[status]} {words}" for status, words in _STATUS.items() if counts[status])
    yield f"{counted(len(found.sentences), 'sentence')}: {tally or 'nothing to trace'}."
    for number, sentence in enumerate(found.sentences, 1):
        yield "\n   ".join([f"{number}. [{_STATUS[sentence.status]}] {sentence.text}", *_details(sentence)])
    if found.articles:
        header = ("document", "contribution", "words", "sentences", "proper nouns", "period", f'"{term}"')
        rows = [
            (a.document, a.contribution, a.words, a.sentences, a.proper_nouns, a.period, a.occurrences)
            for a in found.articles
        ]
        yield table(header if term else header[:-1], (row if term else row[:-1] for row in rows))
    if found.cited:
        rows_cited = [(f"[{source.number}]", source.state, source.document) for source in found.cited]
        yield table(("source", "since the briefing", "document"), rows_cited)


def _details(sentence: "Traced") -> Iterator[str]:
    if sentence.quoted in _QUOTED:
        yield f"! {_QUOTED[sentence.quoted]}"
    unsourced = [problem.text for problem in sentence.problems if not problem.stated]
    for problem in (problem for problem in sentence.problems if problem.stated):
        firsts = {other.text: other for other in reversed(problem.stated)}
        shown = [other for other in problem.stated if firsts[other.text] is other][:_SHOWN]
        stated = ", ".join(f"{other.text} ({other.document}#{other.position + 1})" for other in shown)
        yield f"! {problem.text}: {_INSTEAD.get(problem.kind, 'the sources have')} {stated}"
    if unsourced and sentence.sources:
        yield f"! not borne out: {'; '.join(unsourced)}"
    for source in sentence.sources[:_SHOWN]:
        yield f"{source.score:.3f} {source.document}#{source.position + 1}: {source.text}"
    if others := sentence.sources[_SHOWN:]:
        yield "also " + ", ".join(f"{source.document}#{source.position + 1}" for source in others)
