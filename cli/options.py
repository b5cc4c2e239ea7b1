"""The options that `ingest` and `brief` share."""

import inspect
import shlex
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from graphstore.notices import log

from .common import SOME_SKIPPED, counted, expanded

if TYPE_CHECKING:
    from graphstore.model.catalog import Ingested

Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...", callback=expanded, help="Files, folders, http(s) addresses, or - for standard input."
    ),
]
_IDS_SHOWN = 10
Column = Annotated[str | None, typer.Option(metavar="NAME", help="The column or field that has this.")]


def option_group(name: str, group: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of the function `group`, whose result it gets as its parameter `name`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own, shared = inspect.signature(command).parameters, inspect.signature(group).parameters

        @wraps(command)
        def merged(**given: Any) -> None:
            result = group(**{key: given.pop(key) for key in shared})
            command(**given, **{name: result})

        parameters = [p for key, parameter in own.items() for p in (shared.values() if key == name else [parameter])]
        keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
        merged.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
        merged.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return merged

    return decorate


def ingest_options(
    collection: Annotated[
        str | None, typer.Option(metavar="NAME", help="Where to store them. [default: named after the folder]")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove documents whose files or rows are gone.")] = False,
    text_column: Column = None,
    id_column: Column = None,
    title_column: Column = None,
    date_column: Column = None,
    source_column: Column = None,
    url_column: Column = None,
    date_order: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How to read 03/04/2026.")] = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Take every text to be in this one.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A spaCy model for its language. Repeatable.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="Parser processes. [default: one a core]")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Parse on this Dask cluster.")] = None,
) -> dict[str, Any]:
    """Keyword arguments for `GraphStore.ingest`."""
    from graphstore.model.inputs import ReadOptions

    read = ReadOptions(
        text_column=text_column,
        id_column=id_column,
        title_column=title_column,
        date_column=date_column,
        source_column=source_column,
        url_column=url_column,
        date_order=date_order,
    )
    return {
        "collection": collection,
        "prune": prune,
        "read": read,
        "language": language,
        "models": model or (),
        "workers": workers,
        "scheduler": scheduler,
    }


def account(result: "Ingested") -> str:
    """Log each skipped input and each caveat, and return the line that says what was stored, and where."""
    for skipped in result.skipped:
        log.warning("Skipped %s: %s", skipped.path, skipped.reason)
    for note in result.notes:
        log.warning("Note on %s: %s", note.path, note.message)
    names = list(result.collections)
    counts = {"added": result.added, "updated": result.updated, "unchanged": result.unchanged}
    counts |= {"removed": result.removed, "skipped": len(result.skipped)}
    said = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items() if count) or "no documents found"
    if not names:
        return f"Nothing was stored: {said}."
    where = f"the collection '{names[0]}'" if len(names) == 1 else counted(len(names), "collection")
    return f"Stored in {where}: {said}."


def undoing(result: "Ingested", is_private: bool) -> str:
    """How to take out what an ingest added. The command never covers a document that was there before."""
    name, ids = next(iter(result.new.items()))
    erase = " --purge" * is_private
    if len(result.new) == 1 and name in result.created:
        return f"To undo that: graphstore remove{erase} {_arguments(name)}"
    if len(result.new) == 1 and len(ids) <= _IDS_SHOWN:
        return f"To undo that: graphstore remove{erase} {_arguments(name, *ids)}"
    return f"To undo that: graphstore remove{erase} COLLECTION ID... (`graphstore list COLLECTION` has the ids)"


def _arguments(*words: str) -> str:
    return shlex.join(["--", *words] if any(word.startswith("-") for word in words) else words)


def exit_code(result: "Ingested") -> int:
    """3 where only some inputs went in, and 1 where none did."""
    if not result.collections and not result.removed:
        return 1
    return SOME_SKIPPED if result.skipped else 0
