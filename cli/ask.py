"""The command that answers a question."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from graphstore.notices import log

from .common import CollectionName, Format, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.answers import Answer, AnswerHistory, Answers

app = typer.Typer()

_SHOWN_VERSIONS = 6


@app.command()
def ask(
    collection: CollectionName,
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", help="In plain words.", show_default=False)],
    limit: Annotated[int, typer.Option(min=1, help="The most sentences to give.")] = 3,
    story: Annotated[str | None, typer.Option(metavar="LABEL", help="Ask only this story's reports.")] = None,
    format: Format = "text",
) -> None:
    """Answer a question with the reports' own sentences."""
    with open_store() as store:
        found = store.ask(collection, " ".join(question), limit=limit, story=story)
    if not found.by_meaning:
        log.info("Only the question's words were matched, and not its meaning.")
    emit(found, format, lambda: "\n\n".join(_blocks(found)))


def _blocks(found: "Answers") -> Iterator[str]:
    if not found.answers:
        yield "No sentence was found that answers this." + " The nearest is:" * bool(found.nearest)
    # An answer that is another's context is printed once, with that other.
    whole = (next((b for b in found.answers if a.text in (b.context or "")), a) for a in found.answers)
    yield from map(_quoted, filter(None, (*dict.fromkeys(whole), found.nearest)))
    yield from map(_history, found.differences)


def _quoted(answer: "Answer") -> str:
    from graphstore.briefing.render.wording import day

    facts = (day(answer.date) if answer.date else "undated", answer.source, f"{answer.document}#{answer.position + 1}")
    return f"{answer.display}\n    {', '.join(filter(None, facts))}"


def _history(history: "AnswerHistory") -> str:
    from graphstore.briefing.render.wording import day, listed

    lines = [f"{'What changed' if history.kind == 'update' else 'Sources disagree'}: {history.label}"]
    if earlier := len(history.versions[:-_SHOWN_VERSIONS]):
        lines.append(f"({earlier} before these)")
    for version in history.versions[-_SHOWN_VERSIONS:]:
        facts = filter(None, (version.date and day(version.date), listed(version.documents, 2)))
        withdrawn = history.kind == "dispute" and not version.current
        lines.append(f"{version.text}{' [withdrawn]' * withdrawn} ({', '.join(facts)})")
    return "\n    ".join(lines)
