"""Commands that fetch programs and models, and control the private server."""

from typing import TYPE_CHECKING, Annotated

import typer

from .common import Format, counted, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.server import ServerStatus

app = typer.Typer()
db = typer.Typer(no_args_is_help=True)
app.add_typer(db, name="db", help="Start, stop, inspect or purge the private Neo4j.")


@app.command()
def fetch(
    model: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Another spaCy model. Repeatable.")] = None,
    format: Format = "text",
) -> None:
    """Fetch all programs and models now, for a machine that will be offline."""
    with open_store() as store:
        found = store.fetch(model or ())
    advice = "For another machine of this kind, copy that folder, and name the copy in GRAPHSTORE_CACHE."
    emit(found, format, lambda: f"All that graphstore needs is in {found.cache}.\n{advice}")


@db.command()
def start(
    keep: Annotated[bool, typer.Option("--keep", help="Stay up until `db stop`, however long it is idle.")] = False,
    format: Format = "text",
) -> None:
    """Start the private Neo4j. Other commands do this when they need it."""
    with open_store() as store:
        found = store.start_server(keep=keep)
    emit(found, format, lambda: _described(found))


@db.command()
def stop(format: Format = "text") -> None:
    """Stop the private Neo4j, if it is running."""
    with open_store() as store:
        stopped = store.stop_server()
    emit({"stopped": stopped}, format, lambda: f"The private Neo4j {'has stopped' if stopped else 'was not running'}.")


@db.command()
def status(
    show_password: Annotated[bool, typer.Option("--show-password", help="Print the password too.")] = False,
    format: Format = "text",
) -> None:
    """Show whether Neo4j is running, and how to connect other tools."""
    with open_store() as store:
        found = store.server_status(password=show_password)
    emit(found, format, lambda: _described(found))
    raise typer.Exit(1 if found.problem else 0)


@db.command()
def purge(format: Format = "text") -> None:
    """Rebuild the private store with no trace of removed text. All that is stored is kept."""
    with open_store() as store:
        kept = store.purge()
    counts = f"{counted(kept.nodes, 'node')} and {counted(kept.relationships, 'relationship')}"
    emit(kept, format, lambda: f"The store holds {counts}, and nothing that was removed.")


def _described(found: "ServerStatus") -> str:
    if found.problem:
        headline = found.problem
    elif not found.running:
        headline = "The private Neo4j is not running. It starts when a command needs it."
    elif found.private:
        headline = f"The private Neo4j is running, and stops {'only at `db stop`' if found.keep else 'when long idle'}."
    else:
        headline = "The Neo4j that NEO4J_URI names is running."
    facts = {
        "version": found.version,
        "home": found.home,
        "size": found.size and f"{found.size / 1e6:,.1f} MB",
        "process": found.pid,
        "address": found.uri,
        "database": found.database,
        "username": found.username,
        "password": found.password or (found.running and "see `graphstore db status --show-password`"),
        "connect": found.running and f"cypher-shell -a {found.uri} -u {found.username}",
    }
    return "\n".join([headline, *(f"  {name:<10}{value}" for name, value in facts.items() if value)])
