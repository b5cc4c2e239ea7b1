"""Commands that move a store in and out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphstore.errors import UsageError
from graphstore.notices import log

from .common import SOME_SKIPPED, Format, counted, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.backups import Moved

app = typer.Typer()


@app.command()
def export(
    file: Annotated[Path, typer.Argument(help="A backup (.jsonl or .jsonl.gz), or a graph (.graphml or .csv).")],
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one. A graph needs it.")] = None,
    readers: Annotated[
        bool | None,
        typer.Option(
            help="All readers whole, or none. [default: with --collection, what they read in it]", show_default=False
        ),
    ] = None,
    document: Annotated[list[str] | None, typer.Option(metavar="ID", help="Graph only this. Repeatable.")] = None,
    core: Annotated[bool, typer.Option("--core", help="Graph only the core.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
    format: Format = "text",
) -> None:
    """Back up the store or a collection, or write a graph for other tools."""
    with open_store() as store:
        if file.name.lower().endswith((".jsonl", ".jsonl.gz")):
            if document or core:
                raise UsageError("--document and --core are for graphs; end the file's name in .graphml or .csv.")
            moved = store.export(file, collection, readers=readers, overwrite=overwrite)
            emit(moved, format, lambda: f"Wrote {_counts(moved)} to {file}.")
        elif file.suffix.lower() not in (".graphml", ".csv"):
            raise UsageError(
                "End the file's name in .jsonl or .jsonl.gz for a backup, or .graphml or .csv for a graph."
            )
        elif collection is None:
            raise UsageError("A graph is of one collection; name it with --collection.")
        else:
            graph = store.export_graph(file, collection, document or None, core=core, overwrite=overwrite)
            size = f"{counted(graph.concepts, 'concept')} and {counted(graph.relations, 'relation')}"
            emit(graph, format, lambda: f"Wrote {size} to {' and '.join(graph.files)}.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A backup from `graphstore export`.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace stored things that differ.")] = False,
    links: Annotated[bool, typer.Option(help="Make links now, or leave them until they are needed.")] = True,
    model: Annotated[list[str] | None, typer.Option(metavar="NAME", help="As for `ingest`. Repeatable.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="As for `ingest`.")] = None,
    format: Format = "text",
) -> None:
    """Add a backup to the store."""
    with open_store() as store:
        result = store.import_(file, overwrite=overwrite, links=links, models=model or (), workers=workers)
    for skipped in result.skipped:
        log.warning("Skipped %s: %s", skipped.path, skipped.reason)
    rest = {"already there": result.unchanged, "skipped": len(result.skipped)}
    said = "".join(f"; {count:,} {outcome}" for outcome, count in rest.items() if count)
    emit(result, format, lambda: f"Imported {_counts(result)}{said}.")
    raise typer.Exit(SOME_SKIPPED if result.skipped else 0)


def _counts(moved: "Moved") -> str:
    aliases = "1 alias" if moved.aliases == 1 else f"{moved.aliases:,} aliases"
    documents, readers = counted(moved.documents, "document"), counted(moved.readers, "reader")
    return f"{documents}, {readers}, {aliases} and {counted(moved.judgements, 'judgement')}"
