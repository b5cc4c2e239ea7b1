"""Commands that score summaries, rank systems and measure agreement."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from . import judgements
from .common import CollectionName, emit, expanded, open_store, table
from .judgements import Legend

if TYPE_CHECKING:
    from graphstore import GraphStore
    from graphstore.evaluation.tables import Result

app = typer.Typer()
evaluate = typer.Typer(help="Score summaries, rank systems, and measure agreement among judges.", no_args_is_help=True)
app.add_typer(evaluate, name="evaluate")
app.add_typer(judgements.app, name="judgements")

Format = Annotated[Literal["text", "table", "csv", "json"], typer.Option("--format", help="How to print the result.")]
Plot = Annotated[Path | None, typer.Option(help="Also draw the result in this .png, .svg or .pdf file.")]
Words = Annotated[int | None, typer.Option(help="Cut every summary and reference to this many words first.")]


def _report(measure: Callable[["GraphStore"], "Result"], format: str, plot: Path | None) -> None:
    from graphstore.evaluation import plots, tables

    if plot:
        plots.check(plot)
    with open_store() as store:
        result = measure(store)
    if plot:
        plots.plot(result, plot)

    def as_text() -> str:
        blocks = [f"{found.title}\n{table(found.header, found.rows)}" for found in tables.tables(result)]
        return "\n\n".join([*blocks, result.signature])

    if format == "csv":
        sys.stdout.buffer.write(tables.as_csv(result).encode(errors="replace"))
    else:
        emit(result, format, as_text)


@evaluate.command()
def score(
    collection: CollectionName,
    summaries: Annotated[
        list[Path], typer.Argument(callback=expanded, help="Texts, briefings saved as JSON, or .extract files.")
    ],
    reference: Annotated[list[Path] | None, typer.Option(help="A person's summary. Repeat it for several.")] = None,
    utilities: Annotated[Path | None, typer.Option(help="A .sentjudge file, for relative utility.")] = None,
    query: Annotated[str | None, typer.Option(help="Words or a .query file, for relevance correlation.")] = None,
    words: Words = None,
    format: Format = "text",
    plot: Plot = None,
) -> None:
    """Score summaries of a collection, with or without references."""
    asked = Path(query) if query and query.lower().endswith(".query") else query
    _report(
        lambda store: store.score(
            collection, summaries, references=reference or (), utilities=utilities, query=asked, words=words
        ),
        format,
        plot,
    )


@evaluate.command()
def rank(
    folder: Annotated[Path | None, typer.Argument(help="Summaries, as SYSTEM/COLLECTION.txt.")] = None,
    references: Annotated[Path | None, typer.Option(help="People's summaries, as AUTHOR/COLLECTION.txt.")] = None,
    grades: Annotated[Path | None, typer.Option(help="CSV: collection, system, grade; judge, method.")] = None,
    groups: Annotated[Path | None, typer.Option(help="CSV: collection, group. By default cohesion decides.")] = None,
    utilities: Annotated[Path | None, typer.Option(help="A folder of COLLECTION.sentjudge files.")] = None,
    queries: Annotated[Path | None, typer.Option(help="A folder of COLLECTION.query files.")] = None,
    method: Annotated[
        list[str] | None, typer.Option(help="A measure to rank by, or all. Repeat it for several.")
    ] = None,
    words: Words = None,
    format: Format = "text",
    plot: Plot = None,
) -> None:
    """Rank systems by each method, and correlate the rankings."""
    _report(
        lambda store: store.rank(
            folder,
            references=references,
            grades=grades,
            groups=groups,
            utilities=utilities,
            queries=queries,
            methods=method or (),
            words=words,
        ),
        format,
        plot,
    )


@evaluate.command()
def agreement(
    collections: Annotated[list[str] | None, typer.Argument(help="Collections that have judgements.")] = None,
    sentrel: Annotated[list[Path] | None, typer.Option(help="A .sentrel file. Repeat it for several.")] = None,
    legend: Legend = None,
    provenance: Annotated[Path | None, typer.Option(help="CSV: sentence, judge, document; summary.")] = None,
    format: Format = "text",
    plot: Plot = None,
) -> None:
    """Show how far judges agree on links and provenance, and score detected links against theirs."""
    _report(
        lambda store: store.agreement(collections or (), sentrel=sentrel or (), legend=legend, provenance=provenance),
        format,
        plot,
    )


@evaluate.command()
def extract(
    collection: CollectionName,
    summary: Annotated[Path, typer.Argument(help="A briefing saved as JSON, or a text of the collection's sentences.")],
    system: Annotated[str, typer.Option(help="The name to give the system.")] = "graphstore",
) -> None:
    """Print a summary as MEAD's .extract."""
    with open_store() as store:
        sys.stdout.buffer.write(store.extract(collection, summary, system).encode())
