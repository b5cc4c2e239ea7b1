"""Commands that ask the store: Cypher and full-text search."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphstore.errors import UsageError
from graphstore.notices import log

from .common import Format, counted, echo, emit, harmless, open_store, table

if TYPE_CHECKING:
    from graphstore.model.queries import Found, NamedQuery, Rows

app = typer.Typer()


@app.command()
def query(
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[QUERY]", help="A name, a file, Cypher, or - for standard input. None lists the names."
        ),
    ] = None,
    param: Annotated[list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="Repeatable.")] = None,
    show: Annotated[bool, typer.Option("--show", help="Print a named query's Cypher, and do not run it.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the store.")] = False,
    limit: Annotated[int, typer.Option(min=0, help="The most rows to give; 0 gives all.")] = 1000,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="When to give up.")] = 30,
    format: Annotated[Literal["text", "table", "csv", "json"], typer.Option(help="How to print the rows.")] = "text",
) -> None:
    """Run a named query or your own Cypher, read-only."""
    with open_store() as store:
        known = store.named_queries()
        if what is None:
            emit({"queries": known}, format, lambda: _listed(known))
        elif show:
            found = store.named_query(what)
            emit(found, format, found.cypher.rstrip)
        else:
            is_named = any(what == named.name for named in known)
            # Not `Path.is_file`, which raises on Cypher that is too long to be a file's name.
            is_file = not is_named and os.path.isfile(what)  # noqa: PTH113
            source = Path(what) if is_file else sys.stdin.read() if what == "-" else what
            values = dict(_parameter(text, as_text=is_named) for text in param or ())
            _print(store.query(source, values, write=write, limit=limit or None, timeout=timeout), format)


@app.command()
def search(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help='Words, and "phrases", that must all be there.')],
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Look only here.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most sentences to give.")] = 20,
    skip: Annotated[int, typer.Option(min=0, help="Pass over this many first, for a further page.")] = 0,
    format: Format = "text",
) -> None:
    """Find sentences by their words."""
    # The shell takes the quotation marks off a phrase. Among other words, it can still be told by its spaces.
    typed = [f'"{part}"' if len(text) > 1 and " " in part and '"' not in part else part for part in text]
    with open_store() as store:
        found = store.search(" ".join(typed), collection, limit=limit, skip=skip)
    if not found.total:
        log.info("No sentence, title or id has all of these words.")
    elif found.total > limit and not skip:
        log.info("These are the first %d of %s; raise --limit for more.", limit, counted(found.total, "hit"))
    emit(found, format, lambda: _hits(found))


def _parameter(text: str, as_text: bool) -> tuple[str, object]:
    """A named query knows its parameters' types. For other Cypher, a value is JSON if it can be, and else text."""
    import msgspec

    name, equals, value = text.partition("=")
    if not (name and equals):
        raise UsageError(f"--param takes NAME=VALUE, not '{text}'.")
    try:
        return name, value if as_text else msgspec.json.decode(value)
    except (ValueError, RecursionError):
        return name, value


def _listed(queries: "list[NamedQuery]") -> str:
    lines = []
    for named in queries:
        parameters = (p.name if p.default is None else f"[{p.name}={p.default}]" for p in named.parameters)
        lines += [f"{named.name:<18}{named.description}", f"{'':<18}  {' '.join(parameters)}".rstrip()]
    return "\n".join([*filter(None, lines), "", "Run one with: graphstore query NAME --param collection=NAME ..."])


def _print(rows: "Rows", format: str) -> None:
    from graphstore.exports.tables import cell_text, csv_text

    if rows.changes:
        log.info("%s.", ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in rows.changes.items()))
    if format == "json":
        emit(rows, format, str)
    elif format == "csv":
        text = csv_text(rows.columns, (list(row.values()) for row in rows))
        sys.stdout.buffer.write((harmless(text) if sys.stdout.isatty() else text).encode())
    elif rows:
        cells = [[cell_text(v) if isinstance(v, list | dict | bool | bytes) else v for v in r.values()] for r in rows]
        echo(table(rows.columns, cells, 90))
    elif not rows.changes:
        log.info("No rows.")


def _hits(found: "Found") -> str:
    blocks = []
    for hit in found.hits:
        facts = filter(None, (f"{hit.collection}:{hit.document}", hit.source, (hit.date or "")[:10]))
        where = "" if hit.field == "text" else f"[{hit.field}] "
        blocks.append(f"{where}{'**'.join(hit.parts())}\n    {', '.join(facts)}")
    return "\n".join(blocks)
