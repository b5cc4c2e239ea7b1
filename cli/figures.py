"""The command that shows tracked figures."""

from typing import TYPE_CHECKING, Annotated

import typer

from graphstore.notices import log

from .common import CollectionName, Format, counted, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.figures import Figure, Step

app = typer.Typer()

_SHOWN = 30
_SOURCES = 3


@app.command()
def figures(
    collection: CollectionName,
    what: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only figures with these words in the label.")
    ] = None,
    changing: Annotated[bool, typer.Option("--changing", help="Only figures with more than one value.")] = False,
    quotes: Annotated[bool, typer.Option("--quotes", help="Show a sentence for each value.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"Show this many. [default: {_SHOWN} as text, all as JSON]")
    ] = None,
    format: Format = "text",
) -> None:
    """Show tolls and other figures, with their histories and sources."""
    with open_store() as store:
        found = store.figures(collection, what=what, changing=changing)
    shown = found[: limit or (_SHOWN if format == "text" else None)]
    emit({"figures": shown}, format, lambda: "\n\n".join(_figure(one, quotes) for one in shown) or "No figures found.")
    if len(shown) < len(found):
        log.info("%s left out; --limit shows more.", counted(len(found) - len(shown), "less important figure"))


def _figure(figure: "Figure", quotes: bool) -> str:
    width = max(len(step.text) for step in figure.history)
    lines = [figure.label + (f" ({figure.when})" if figure.when else "")]
    for step in figure.history:
        lines.append(
            f"  {(step.date or 'undated')[:10]:<10}  {step.text:<{width}}  {step.status:<10}  {_sources(step)}"
        )
        if quotes:
            lines.append(f"      {step.statements[0].sentence}")
    return "\n".join(lines)


def _sources(step: "Step") -> str:
    names = list(dict.fromkeys(statement.document for statement in step.statements))
    return ", ".join(names[:_SOURCES]) + (f" and {len(names) - _SOURCES} more" if len(names) > _SOURCES else "")
