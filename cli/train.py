"""The command that fits the summarizers' weights."""

from pathlib import Path
from typing import Annotated

import typer

from graphstore.notices import log

from .common import SOME_SKIPPED, Format, counted, emit, open_store

app = typer.Typer()


@app.command()
def train(
    references: Annotated[
        Path, typer.Argument(help="People's summaries of stored collections, as AUTHOR/COLLECTION.txt.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file of weights to write.")] = Path("weights.txt"),
    topics: Annotated[
        Path | None, typer.Option(help="The questions that the summaries answer, as COLLECTION.txt.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    format: Format = "text",
) -> None:
    """Fit the graph and mead methods to your own summaries."""
    with open_store() as store:
        done = store.train(references, output, topics=topics, overwrite=overwrite)
    for skipped in done.skipped:
        log.warning("Skipped %s: %s", skipped.path, skipped.reason)
    fitted = f"Fitted on {counted(done.collections, 'collection')}: {', '.join([*done.models, 'mead'])}."
    emit(done, format, lambda: f"{fitted}\nTo use the weights, set GRAPHSTORE_WEIGHTS to {done.path}")
    if done.skipped:
        raise typer.Exit(SOME_SKIPPED)
