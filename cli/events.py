"""The command that tells what happened when."""

import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from graphstore.errors import UsageError
from graphstore.notices import log

from .briefings import WIDEST
from .common import CollectionName, harmless, open_store

app = typer.Typer()

_SHOWN = 40


@app.command()
def chronology(
    collection: CollectionName,
    story: Annotated[str | None, typer.Option(metavar="LABEL", help="Only the events of this story.")] = None,
    about: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only events with this name or these words.")
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only events from this date on.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Only events up to this date.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, help=f"The most events; 0 for all. [default: {_SHOWN}, unless --words]")
    ] = None,
    words: Annotated[int | None, typer.Option(min=1, help="The most words.")] = None,
    format: Annotated[
        Literal["text", "csv", "json", "html", "docx"] | None,
        typer.Option(help="[default: text, or as the name of --output says]"),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this file.")] = None,
) -> None:
    """List events by the day on which they happened, one cited line for each."""
    from graphstore.exports import chronologies

    format = format or (chronologies.format_of(output) if output else "text")
    if format == "docx" and not output:
        raise UsageError("A DOCX chronology needs a file. Add --output NAME.docx.")
    most = _SHOWN if limit is None and words is None else limit or None
    with open_store() as store:
        found = store.chronology(
            collection, about=about, story=story, since=since, until=until, limit=most, words=words
        )
        if output:
            store.save_chronology(found, output, format)
            log.info("Wrote %s.", output)
            return
    width = min(WIDEST, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else None
    text = chronologies.render(found, format, width)
    sys.stdout.flush()
    sys.stdout.buffer.write((harmless(text) if format == "csv" and width else text).encode())
