"""Commands that write briefings."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from graphstore.errors import UsageError
from graphstore.notices import log

from .common import CollectionName, open_store
from .options import Paths, account, exit_code, ingest_options, option_group, undoing

if TYPE_CHECKING:
    from graphstore.briefing.result import Briefing

WIDEST = 110

app = typer.Typer()


def _repeatable(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} Repeatable.")


def briefing_options(
    words: Annotated[
        int | None, typer.Option(min=1, help="The most words, or Chinese characters. [default: 200; a digest: 400]")
    ] = None,
    sentences: Annotated[int | None, typer.Option(min=1, help="The most sentences.")] = None,
    percent: Annotated[float | None, typer.Option(help="The most sentences, as a share of the documents'.")] = None,
    method: Annotated[
        Literal["graph", "core", "mead", "lead", "random"], typer.Option(help="How sentences are chosen.")
    ] = "graph",
    about: Annotated[str | None, typer.Option(metavar="TEXT", help="A topic to lean toward.")] = None,
    reader: Annotated[str | None, typer.Option(metavar="NAME", help="Write it for this reader.")] = None,
    mark_read: Annotated[bool, typer.Option("--mark-read", help="Record that the reader has seen it.")] = False,
    leftovers: Annotated[
        bool, typer.Option("--leftovers", help="Also draw on reports that the reader was briefed on.")
    ] = False,
    since: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Only documents from this day on.")] = None,
    until: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Only documents up to this day.")] = None,
    source: Annotated[list[str] | None, _repeatable("--source", "NAME", "Only this outlet's documents.")] = None,
    story: Annotated[str | None, typer.Option(metavar="NAME", help="Only this story, by label or number.")] = None,
    digest: Annotated[
        bool | None, typer.Option(help="Go story by story. [default: for mixed documents]", show_default=False)
    ] = None,
    pin: Annotated[list[str] | None, _repeatable("--pin", "SENTENCE", "Keep this one, by id or words.")] = None,
    drop: Annotated[list[str] | None, _repeatable("--drop", "SENTENCE", "Veto this one, by id or words.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show why each sentence is there.")] = False,
    threshold: Annotated[float, typer.Option(help="The core is what more than this share of texts have.")] = 0.5,
    seed: Annotated[int, typer.Option(help="For the random method.")] = 0,
    mead: Annotated[list[str] | None, _repeatable("--mead", "KEY=VALUE", "A setting of the mead method.")] = None,
    format: Annotated[
        Literal["text", "markdown", "json", "html", "docx"] | None,
        typer.Option(help="[default: text, or as the name of --output says]"),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this file.")] = None,
) -> dict[str, Any]:
    """Keyword arguments for `GraphStore.summarize`, checked before any work is done."""
    options: Any = dict(locals())
    from graphstore.briefing.request import checked, mead_settings

    del options["format"], options["output"]
    options["mead"] = mead_settings(mead or ())
    checked(options)
    return {**options, "deliver": _delivery(format, output), "output": output}


def _delivery(format: Any, output: Path | None) -> "Callable[[Briefing], None]":
    from graphstore.briefing import render

    format = format or (render.format_of(output) if output else "text")
    if format == "docx" and not output:
        raise UsageError("A DOCX briefing needs a file. Add --output NAME.docx.")

    def deliver(briefing: "Briefing") -> None:
        if output:
            render.save(briefing, output, format)
            log.info("Wrote %s.", output)
        else:
            width = min(WIDEST, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else None
            print(render.render(briefing, format, width), flush=True)
        if output or format == "json":
            for note in briefing.notes:
                log.warning("%s", note)
        if advice := _advice(briefing):
            log.info("%s", advice)

    return deliver


def _advice(briefing: "Briefing") -> str | None:
    """What to try next. It is no part of the briefing, which may be sent on."""
    if not briefing.sentences:
        if any(note.startswith("Nothing fits") for note in briefing.notes):
            return f"Raise --{briefing.budget.unit}."
        return briefing.reader and "--leftovers gives what earlier briefings left out."
    if any(note.startswith("This rests on a sample") for note in briefing.notes):
        return "Narrow the documents with --about, --story, --since or --source."
    return None


@app.command()
@option_group("storing", ingest_options)
@option_group("options", briefing_options)
def brief(paths: Paths, options: dict[str, Any], storing: dict[str, Any]) -> None:
    """Store reports, and write a cited briefing of exactly those."""
    with open_store() as store:
        if output := options.pop("output"):
            store.check_output(output, paths)
        result = store.ingest(paths, briefing=True, **storing)
        log.info("%s", account(result))
        if result.new:
            log.info("%s", undoing(result, is_private=not store.server))
        if not result.collections:
            raise typer.Exit(1)
        store.brief(result, **options)
    raise typer.Exit(exit_code(result))


@app.command()
@option_group("options", briefing_options)
def summarize(collection: CollectionName, options: dict[str, Any]) -> None:
    """Write a cited briefing of a stored collection."""
    with open_store() as store:
        if output := options.pop("output"):
            store.check_output(output)
        store.summarize(collection, **options)
