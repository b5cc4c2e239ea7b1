"""`graphstore reader`: a reader's interests, and what they have read."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphstore.errors import UsageError

from .common import CollectionName, Format, counted, emit, open_store, table

if TYPE_CHECKING:
    from graphstore import GraphStore
    from graphstore.model.briefings import BriefingRecord

app = typer.Typer()
reader = typer.Typer(no_args_is_help=True, help="Keep a reader's interests and what they have read.")
app.add_typer(reader, name="reader")

Name = Annotated[str, typer.Argument(metavar="READER", help="The reader's name.", show_default=False)]
Subjects = Annotated[
    list[str], typer.Argument(metavar="INTEREST...", help="A concept, 'A -isa-> B' or 'A -related_to-> B'.")
]
Weight = Annotated[float, typer.Option(min=0.01, max=1, help="How strongly.")]
Sentences = Annotated[list[str], typer.Argument(metavar="SENTENCE...", help="By its id, or by words that only it has.")]
Holder = Annotated[str, typer.Option("--collection", help="The sentences' collection.", show_default=False)]
Ids = Annotated[list[str] | None, typer.Option("--document", metavar="ID", help="Only this document. Repeatable.")]


@reader.command("list")
def list_(format: Format = "text") -> None:
    """List the readers."""
    with open_store() as store:
        names = store.readers()
    emit({"readers": names}, format, lambda: "\n".join(names) or "No readers yet. `graphstore reader like` makes one.")


@reader.command()
def show(name: Name, format: Format = "text") -> None:
    """Show a reader's interests and markings."""
    with open_store() as store:
        _show(store, name, format)


@reader.command()
def like(name: Name, subjects: Subjects, weight: Weight = 1.0, format: Format = "text") -> None:
    """Add interests, or change their weight."""
    with open_store() as store:
        store.like(name, *subjects, weight=weight)
        _show(store, name, format)


@reader.command()
def dislike(name: Name, subjects: Subjects, weight: Weight = 1.0, format: Format = "text") -> None:
    """Name what a reader wants less of."""
    with open_store() as store:
        store.dislike(name, *subjects, weight=weight)
        _show(store, name, format)


@reader.command()
def forget(name: Name, subjects: Subjects, format: Format = "text") -> None:
    """Remove likes and dislikes."""
    with open_store() as store:
        store.forget(name, *subjects)
        _show(store, name, format)


@reader.command()
def feedback(
    name: Name,
    verdict: Annotated[Literal["more", "less"], typer.Argument(help="More like it, or less.")],
    target: Annotated[str, typer.Argument(metavar="ID[#N]", help="A document, or its Nth sentence.")],
    collection: Annotated[str, typer.Option(help="The document's collection.", show_default=False)],
    format: Format = "text",
) -> None:
    """Ask for more or less like a sentence or a document."""
    with open_store() as store:
        document, _, number = target.rpartition("#")
        if number.isdecimal() and document and target not in {entry.id for entry in store.documents(collection)}:
            store.feedback(name, collection, document, int(number) - 1, more=verdict == "more")
        else:
            store.feedback(name, collection, target, more=verdict == "more")
        _show(store, name, format)


@reader.command()
def suggest(
    collection: CollectionName,
    name: Annotated[str | None, typer.Option("--reader", help="Leave out this reader's interests.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    format: Format = "text",
) -> None:
    """List a collection's key concepts, to pick interests from."""
    with open_store() as store:
        found = store.suggest(collection, limit, name)
    emit({"concepts": found}, format, lambda: table(("votes", "concept"), [(c.votes, c.name) for c in found]))


@reader.command()
def mark_read(
    name: Name,
    collection: Annotated[str | None, typer.Option(help="Mark this collection's documents.")] = None,
    ids: Ids = None,
    briefing: Annotated[Path | None, typer.Option(help="Mark the sentences of a briefing saved as JSON.")] = None,
    format: Format = "text",
) -> None:
    """Record what a reader has read, so that briefings leave it out."""
    if (collection is None) == (briefing is None) or (ids and briefing):
        raise UsageError("Give either --collection, with any --document, or --briefing.")
    with open_store() as store:
        if briefing:
            unit, count = "sentence", store.mark_briefing_read(name, _saved(briefing))
        else:
            unit, count = "document", store.mark_read(name, collection or "", ids or None)
    emit({f"{unit}s": count}, format, lambda: f"Marked {counted(count, unit)} as read by {name}.")


@reader.command()
def mark_unread(
    name: Name,
    collection: Annotated[str | None, typer.Option(help="Undo all markings in this collection.")] = None,
    ids: Ids = None,
    mark: Annotated[int | None, typer.Option(min=1, max=2**62, help="Undo the marking with this number.")] = None,
    format: Format = "text",
) -> None:
    """Undo markings: by default, the last one."""
    with open_store() as store:
        count = store.mark_unread(name, collection, ids or None, mark)
    emit({"documents": count}, format, lambda: f"Marked {counted(count, 'document')} as unread by {name}.")


@reader.command()
def veto(name: Name, sentences: Sentences, collection: Holder, format: Format = "text") -> None:
    """Keep sentences out of a reader's briefings, until `unveto`."""
    with open_store() as store:
        store.veto(name, collection, *sentences)
        _show(store, name, format)


@reader.command()
def unveto(name: Name, sentences: Sentences, collection: Holder, format: Format = "text") -> None:
    """Undo vetoes."""
    with open_store() as store:
        store.unveto(name, collection, *sentences)
        _show(store, name, format)


@reader.command()
def export(name: Name) -> None:
    """Print all that is stored of a reader, as JSON."""
    with open_store() as store:
        emit(store.export_reader(name), "json", str)


@reader.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A file from `reader export`, edited or not.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a reader of the same name.")] = False,
    format: Format = "text",
) -> None:
    """Store an exported reader."""
    with open_store() as store:
        _show(store, store.import_reader(file, replace=replace), format)


@reader.command()
def rename(
    name: Name, new: Annotated[str, typer.Argument(metavar="NAME", help="The new name.")], format: Format = "text"
) -> None:
    """Give a reader a new name."""
    with open_store() as store:
        _show(store, store.rename_reader(name, new), format)


@reader.command()
def delete(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    format: Format = "text",
) -> None:
    """Delete a reader with their interests and history."""
    with open_store() as store:
        store.reader(name)
        if not yes:
            if not sys.stdin.isatty():
                raise UsageError(f"This would delete the reader '{name}'; add --yes to go ahead.")
            typer.confirm(f"Delete the reader '{name}'?", abort=True, err=True)
        store.delete_reader(name)
    emit({"deleted": name}, format, lambda: f"Deleted the reader {name}.")


def _show(store: "GraphStore", name: str, format: str) -> None:
    profile = store.reader(name)
    interests = [(f"{i.weight:+.2f}", i.basis, i.name) for i in profile.interests]
    read = [(r.mark, r.documents, r.sentences, "documents" if r.whole else "lines", r.collection) for r in profile.read]
    vetoes = [(veto.sentence, veto.collection) for veto in profile.vetoes]
    parts = (
        table(("weight", "from", "interest"), interests) if interests else "No interests.",
        table(("mark", "documents", "sentences", "read", "collection"), read) if read else "Nothing marked as read.",
        *([table(("vetoed", "collection"), vetoes)] if vetoes else []),
    )
    emit(profile, format, lambda: "\n\n".join(parts))


def _saved(path: Path) -> "BriefingRecord":
    from graphstore.provenance.summaries import load

    if isinstance(briefing := load(path), str):
        raise UsageError(f"{path} is not a briefing saved with --format json.")
    return briefing
