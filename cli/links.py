"""The command that shows cross-document links."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from .common import CollectionName, Format, counted, echo, open_store, table

if TYPE_CHECKING:
    from graphstore.model.links import ShownLink

app = typer.Typer()

_SHOWN = 20
_FIRST = {"contradiction": 0, "follow_up": 1, "overlap": 3, "description": 3, "identity": 4}
"""Where sources differ matters most to a reader, and where they copy each other least. Other types rank 2."""


@app.command()
def links(
    collection: CollectionName,
    types: Annotated[
        list[str] | None, typer.Option("--type", help="Only this type, such as contradiction. May be repeated.")
    ] = None,
    document: Annotated[str | None, typer.Option(metavar="ID", help="Only links with an end in this document.")] = None,
    min_confidence: Annotated[float, typer.Option(help="Only links at least this sure, from 0 to 1.")] = 0,
    limit: Annotated[
        int | None, typer.Option(min=0, help=f"Show at most this many. Text shows {_SHOWN} unless told, and JSON all.")
    ] = None,
    format: Format = "text",
) -> None:
    """Show how the sentences of different reports relate: who agrees, who disagrees, what followed."""
    with open_store() as store:
        found = store.iter_links(collection, types=types, document=document, min_confidence=min_confidence)
        if format == "json":
            _stream(islice(found, limit))
        else:
            echo(_overview(found, _SHOWN if limit is None else limit))


def _stream(found: Iterable["ShownLink"]) -> None:
    """A large collection has more links than memory should hold, so each is written as it comes."""
    from msgspec.json import encode

    out = sys.stdout.buffer
    out.write(b'{"links": [')
    for number, link in enumerate(found):
        out.write((b",\n  " if number else b"\n  ") + encode(link))
    out.write(b"\n]}\n")


def _overview(found: Iterable["ShownLink"], limit: int) -> str:
    counts: Counter[str] = Counter()

    def counting() -> Iterator["ShownLink"]:
        for link in found:
            counts[link.type] += 1
            yield link

    best = nsmallest(limit + 1, counting(), key=lambda link: (_FIRST.get(link.type, 2), -link.confidence))[:limit]
    if not counts:
        return "No links."
    parts = [table(("type", "links"), counts.most_common())]
    for link in best:
        ends = (f"  [{end.document}] {end.text}" for end in (link.source, link.target))
        parts.append("\n".join([f"{link.type} {link.confidence:.2f} ({link.evidence})", *ends]))
    if len(best) < counts.total():
        parts.append(f"{len(best)} of {counted(counts.total(), 'link')} shown; --limit or --type shows others.")
    return "\n\n".join(parts)
