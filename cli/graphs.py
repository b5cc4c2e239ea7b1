"""Commands that show and compare document graphs."""

from typing import Annotated

import typer

from graphstore.notices import log

from .common import CollectionName, Format, counted, emit, open_store, table

app = typer.Typer()

Text = Annotated[str, typer.Argument(help="A file, or COLLECTION:ID.", show_default=False)]
_KINDS = {"isa": "isa", "related_to": "related to"}


@app.command()
def graph(document: Text, format: Format = "text") -> None:
    """Show a document's concepts and relations."""
    with open_store() as store:
        found = store.graph(document)

    def as_text() -> str:
        related = {name for edge in found.relations for name in (edge.source, edge.target)}
        lines = [f"{edge.source} - {_KINDS[edge.kind]} - {edge.target}" for edge in found.relations]
        sizes = f"{counted(len(found.concepts), 'concept')}, {counted(len(found.relations), 'relation')}"
        return "\n".join([sizes, "", *lines, *(name for name in found.concepts if name not in related)])

    emit(found, format, as_text)


@app.command()
def compare(a: Text, b: Text, format: Format = "text") -> None:
    """Measure how much of two documents' graphs is the same."""
    with open_store() as store:
        c = store.compare(a, b)
    counts = table(("", "shared", "in A", "in B"), [("concepts", c.n, c.N1, c.N2), ("relations", c.m, c.M1, c.M2)])
    emit(c, format, lambda: f"{counts}\n\nprecision {c.precision:.3f}, recall {c.recall:.3f}, F {c.f:.3f}")


@app.command()
def cohesion(
    collection: CollectionName,
    sample: Annotated[int, typer.Option(help="Compare every pair of at most this many texts.")] = 60,
    format: Format = "text",
) -> None:
    """Tell whether a collection's reports are similar or diverse."""
    with open_store() as store:
        found = store.cohesion(collection, sample)

    def as_text() -> str:
        if found.mean_f is None:
            return "There is only one distinct text, so there is nothing to compare."
        over = f"a sample of {found.sampled} of the " if found.sampled else ""
        return f"{found.verdict.capitalize()}: mean F {found.mean_f:.3f} over {over}{found.texts:,} distinct texts."

    emit(found, format, as_text)


@app.command()
def core(
    collection: CollectionName,
    threshold: Annotated[float, typer.Option(help="Keep what more than this share of the texts have.")] = 0.5,
    format: Format = "text",
) -> None:
    """Show the concepts and relations that most reports share."""
    with open_store() as store:
        found = store.core(collection, threshold)
    if len(found.relations) < 3:
        log.warning("The core is nearly empty: these texts share little. A lower --threshold shows more.")

    def as_text() -> str:
        voters = f"{found.origins:,} distinct texts" if found.origins > 1 else "the sentences of one text"
        concepts = table(("votes", "concept"), [(c.votes, c.name) for c in found.concepts])
        edges = [(r.votes, f"{r.source} - {_KINDS[r.kind]} - {r.target}") for r in found.relations]
        relations = table(("votes", "relation"), edges)
        return f"The core of '{collection}', by the vote of {voters}.\n\n{concepts}\n\n{relations}"

    emit(found, format, as_text)
