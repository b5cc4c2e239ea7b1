"""The command that lists a collection's stories."""

from typing import Annotated

import typer

from graphstore.model.stories import Story

from .common import CollectionName, Format, counted, emit, open_store

app = typer.Typer()


@app.command()
def stories(
    collection: CollectionName,
    limit: Annotated[int, typer.Option(min=1, help="How many stories to print as text. JSON has them all.")] = 30,
    ids: Annotated[bool, typer.Option("--ids", help="List each story's documents.")] = False,
    format: Format = "text",
) -> None:
    """Group a collection into labelled stories."""
    with open_store() as store:
        found = store.stories(collection)

    def as_text() -> str:
        lines = [line for number, story in enumerate(found[:limit], 1) for line in _lines(number, story, ids)]
        if rest := found[limit:]:
            documents = counted(sum(len(story.documents) for story in rest), "document")
            lines.append(f"{len(rest):,} more ({documents}); raise --limit to see them.")
        return "\n".join(lines)

    emit({"stories": found}, format, as_text)


def _lines(number: int, story: Story, ids: bool) -> list[str]:
    facts = [counted(len(story.documents), "document")]
    if story.texts < len(story.documents):
        facts.append(counted(story.texts, "distinct text"))
    if story.first:
        facts.append(story.first if story.first == story.last else f"{story.first} to {story.last}")
    below = [story.headline[:150]] if story.headline else []
    if ids:
        below += [f"- {id}" for id in story.documents]
    return [f"{number:>3}  {story.label} ({', '.join(facts)})", *(f"     {line}" for line in below)]
