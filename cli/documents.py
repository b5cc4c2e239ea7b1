"""Commands that add, list, correct and remove documents."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from graphstore.errors import UsageError
from graphstore.notices import log

from .common import CollectionName, Format, counted, emit, open_store, table
from .options import Paths, account, exit_code, ingest_options, option_group

if TYPE_CHECKING:
    from graphstore import GraphStore

app = typer.Typer()


@app.command()
@option_group("options", ingest_options)
def ingest(
    paths: Paths,
    options: dict[str, Any],
    links: Annotated[bool, typer.Option(help="Make links now, or leave them until they are needed.")] = True,
    format: Format = "text",
) -> None:
    """Store reports as document graphs."""
    with open_store() as store:
        result = store.ingest(paths, links=links, **options)
    line = account(result)
    emit(result, format, lambda: line)
    raise typer.Exit(exit_code(result))


@app.command("list")
def list_(
    collection: Annotated[str | None, typer.Argument(help="List its documents.", show_default=False)] = None,
    format: Format = "text",
) -> None:
    """List the collections, or the documents of one."""
    with open_store() as store:
        if collection is None:
            found = store.collections()
            rows = [(c.name, c.documents, "to be made" if c.stale else "current", c.root) for c in found]
            empty = "The store is empty. Add reports with `graphstore ingest PATH`."
            header = ("collection", "documents", "links", "named after")
            emit({"collections": found}, format, lambda: table(header, rows, 200) if rows else empty)
        else:
            entries = store.documents(collection)
            lines = ((e.id, e.day, e.source, e.words, e.title) for e in entries)
            emit({"documents": entries}, format, lambda: table(("id", "date", "source", "words", "title"), lines, 200))


@app.command()
def show(
    document: Annotated[str, typer.Argument(metavar="COLLECTION:ID", help="A stored document, or a file.")],
    format: Format = "text",
) -> None:
    """Show a document with its numbered sentences."""
    from msgspec.structs import asdict

    with open_store() as store:
        report = store.report(document)
    facts = asdict(report.document) | {"place": report.place, "agency": report.agency}
    shown = ("id", "collection", "title", "date", "source", "place", "agency", "url", "language", "path")
    sentences = [
        {key: getattr(s, key) for key in ("position", "start", "end", "kind", "text")} for s in report.sentences
    ]

    def as_text() -> str:
        head = [f"{key:<11}{facts[key]}" for key in shown if facts[key]]
        body = [f"{s.position + 1:>4}  {'' if s.kind == 'body' else f'({s.kind}) '}{s.text}" for s in report.sentences]
        return "\n".join([*head, "", *body])

    emit(facts | {"sentences": sentences}, format, as_text)


@app.command()
def remove(
    collection: Annotated[str, typer.Argument(metavar="COLLECTION", help="A collection, or COLLECTION:ID.")],
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these documents.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    purge: Annotated[
        bool, typer.Option("--purge", help="Also erase the text from the disk, as `db purge` does.")
    ] = False,
    format: Format = "text",
) -> None:
    """Remove documents, or a whole collection."""
    with open_store() as store:
        if not ids and ":" in collection and collection not in {found.name for found in store.collections()}:
            document = store.report(collection).document
            collection, ids = document.collection or collection, [document.id]
        if not yes:
            what = counted(len(ids or store.documents(collection)), "document")
            if not sys.stdin.isatty():
                raise UsageError(f"This would remove {what} from '{collection}'; add --yes to go ahead.")
            typer.confirm(f"Remove {what} from '{collection}'?", abort=True, err=True)
        removed = store.remove(collection, ids or None, purge=purge)
    if not purge:
        log.info("Neo4j keeps removed text in its logs and free space; `graphstore db purge` erases it.")
    emit({"removed": removed}, format, lambda: f"Removed {counted(removed, 'document')} from '{collection}'.")


@app.command()
def rename(
    collection: CollectionName,
    name: Annotated[str, typer.Argument(help="Its new name.", show_default=False)],
    format: Format = "text",
) -> None:
    """Give a collection a new name."""
    with open_store() as store:
        count = store.rename(collection, name)
    emit({"collection": name, "documents": count}, format, lambda: f"'{collection}' is now '{name}'.")


@app.command()
def alias(
    collection: CollectionName,
    name: Annotated[str | None, typer.Argument(help="A concept's name. Without it, aliases are listed.")] = None,
    concept: Annotated[str | None, typer.Argument(help="The concept that it means.")] = None,
    split: Annotated[bool, typer.Option("--split", help="Keep NAME apart from the name it was merged with.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Forget the correction for NAME.")] = False,
    format: Format = "text",
) -> None:
    """Merge two concepts, split one, or list such corrections."""
    if (concept is not None) + split + undo != (name is not None):
        raise UsageError("Give NAME with one of CONCEPT, --split and --undo, or none of them to list the aliases.")
    with open_store() as store:
        if name is not None:
            rebuilt = store.unalias(collection, name) if undo else store.alias(collection, name, concept or name)
            if rebuilt or undo:
                log.info("Rebuilt %s.", counted(rebuilt, "graph"))
            elif not _is_an_entity(store, collection, name):
                log.warning("No document has '%s' yet; `graphstore core --threshold 0` lists the names.", name)
        found = store.aliases(collection)
    rows = [(a.name, "(kept apart)" if a.name == a.concept else a.concept) for a in found]
    emit({"aliases": found}, format, lambda: table(("name", "means"), rows) if rows else "No aliases.")


@app.command()
def init(
    share: Annotated[bool, typer.Option("--share", help="Keep the store beside the database's other data.")] = False,
) -> None:
    """Create the store in a database that holds other data."""
    with open_store() as store:
        store.init(share=share)
    log.info("The store is ready.")


def _is_an_entity(store: "GraphStore", collection: str, name: str) -> bool:
    """An entity's name need not be any concept's."""
    from graphstore.api.entities import bearers

    return bool(bearers(store, collection, name))
