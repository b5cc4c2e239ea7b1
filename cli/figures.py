"""The commands that show differences and tracked figures."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from graphstore.notices import log

from .common import CollectionName, Format, counted, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.figures import Discrepancy, Figure, Step

app = typer.Typer()

_SHOWN = 30
_SOURCES = 3
_WIDEST = 40
Limit = Annotated[int | None, typer.Option(min=1, help=f"Show this many. [default: {_SHOWN} as text, all as JSON]")]


@app.command()
def differences(
    collection: CollectionName,
    sure: Annotated[bool, typer.Option("--sure", help="Leave out those that are only worth checking.")] = False,
    quotes: Annotated[bool, typer.Option("--quotes", help="Show a sentence for each version.")] = False,
    limit: Limit = None,
    format: Format = "text",
) -> None:
    """Show what changed and where sources differ, the most important first."""
    with open_store() as store:
        found = [one for one in store.differences(collection) if one.sure or not sure]
    shown = found[: limit or (_SHOWN if format == "text" else None)]
    emit({"differences": shown}, format, lambda: _sections(shown, quotes) or "No differences found.")
    if len(shown) < len(found):
        log.info("%s left out; --limit shows more.", counted(len(found) - len(shown), "less important difference"))


def _sections(found: Sequence["Discrepancy"], quotes: bool) -> str:
    sections = {
        "What changed": [one for one in found if one.sure and one.kind == "update"],
        "Sources disagree": [one for one in found if one.sure and one.kind == "dispute"],
        "Worth checking": [one for one in found if not one.sure],
    }
    blocks = (
        f"{heading}\n" + "\n\n".join(_difference(one, quotes) for one in own)
        for heading, own in sections.items()
        if own
    )
    return "\n\n".join(blocks)


def _difference(difference: "Discrepancy", quotes: bool) -> str:
    head = f"{difference.id}  {difference.label}"
    if difference.sure:
        return "\n".join([head, *_history(difference.versions, quotes)])
    # It gets no verdict, so its sentences stand side by side.
    said = [version.statements[0] for version in difference.versions]
    return "\n".join([head, *(f"  {_day(one.date)}  {one.sentence} [{one.document}]" for one in said)])


@app.command()
def figures(
    collection: CollectionName,
    what: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Only figures with these words in the label.")
    ] = None,
    changing: Annotated[bool, typer.Option("--changing", help="Only figures with more than one value.")] = False,
    quotes: Annotated[bool, typer.Option("--quotes", help="Show a sentence for each value.")] = False,
    limit: Limit = None,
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
    when = f" ({figure.when})" if figure.when and figure.when not in figure.label else ""
    return "\n".join([figure.label + when, *_history(figure.history, quotes)])


def _history(steps: Sequence["Step"], quotes: bool) -> Iterator[str]:
    width = min(max(len(step.text) for step in steps), _WIDEST)
    for step in steps:
        yield f"  {_day(step.date)}  {step.text:<{width}}  {step.status:<10}  {_sources(step)}"
        if quotes:
            yield f"      {step.statements[0].sentence}"


def _day(date: str | None) -> str:
    return f"{(date or 'undated')[:10]:<10}"


def _sources(step: "Step") -> str:
    names = list(dict.fromkeys(statement.document for statement in step.statements))
    return ", ".join(names[:_SOURCES]) + (f" and {len(names) - _SOURCES} more" if len(names) > _SOURCES else "")
