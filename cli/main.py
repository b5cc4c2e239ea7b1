"""The entry point: mounts the commands, and turns errors into one line and an exit code."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from graphstore.errors import GraphStoreError, UsageError
from graphstore.notices import log
from graphstore.tuning import collect_seldom

from . import (
    ask,
    briefings,
    db,
    documents,
    entities,
    evaluate,
    events,
    figures,
    graphs,
    links,
    query,
    reader,
    serve,
    stories,
    trace,
    train,
    transfer,
)
from .common import harmless

SHOW_CYPHER = "--show-cypher"

app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False, no_args_is_help=True)
for module in (briefings, documents, graphs, links, figures, stories, trace, reader, query, evaluate, train, transfer):
    app.add_typer(module.app)
app.add_typer(ask.app)
app.add_typer(entities.app)
app.add_typer(events.app)
app.add_typer(serve.app)
app.add_typer(db.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"graphstore {version('graphstore-dg')}")
        raise typer.Exit


@app.callback()
def main(
    show_cypher: Annotated[bool, typer.Option(SHOW_CYPHER, help="With any command: print its queries.")] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Cited briefings from related reports. Start with: graphstore brief FOLDER"""
    logging.getLogger("graphstore.cypher").setLevel(logging.DEBUG if show_cypher else logging.INFO)


class _Notice(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(record.getMessage())


def run(argv: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if argv is None else argv
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if SHOW_CYPHER in options:
        arguments = [SHOW_CYPHER, *(word for word in options if word != SHOW_CYPHER), *arguments[len(options) :]]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Notice())
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    # The work is many small products, for which starting BLAS threads costs more than they give.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    try:
        app(arguments, prog_name="graphstore")
    except GraphStoreError as error:
        log.error("Error: %s", error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        log.error("Error: %s.", f"{error.strerror}: {error.filename}" if error.filename else error.strerror or error)
        sys.exit(1)
