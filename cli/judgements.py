"""Commands for the links that people set, confirm or reject."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphstore.errors import UsageError

from .common import CollectionName, Format, counted, emit, open_store

if TYPE_CHECKING:
    from graphstore.model.judgements import ShownJudgement

app = typer.Typer(help="People's links, which briefings prefer to detected ones.", no_args_is_help=True)

Legend = Annotated[
    str | None, typer.Option(help="What type numbers mean: paper, milan, gulfair, or a CSV file of number and type.")
]
Side = Annotated[str, typer.Argument(help="DOCUMENT#N or DOCUMENT#N-M, with sentences counted from 1.")]
DifferenceId = Annotated[str, typer.Argument(help="Its id, as `graphstore differences` shows it.")]
Judge = Annotated[str, typer.Option(help="Whose judgement it is.")]
OneJudge = Annotated[str | None, typer.Option(help="Only this judge's.")]


def _side(text: str) -> tuple[str, range]:
    if not (found := re.fullmatch(r"(.+)#(\d{1,9})(?:[-–](\d{1,9}))?", text)):
        raise UsageError(f"'{text}' names no sentence; write DOCUMENT#3, or DOCUMENT#3-4 for several.")
    return found[1], range(int(found[2]) - 1, int(found[3] or found[2]))


def _described(judgements: Sequence["ShownJudgement"]) -> str:
    blocks = []
    for j in judgements:
        head = f"{j.id}  {j.type}, {j.verdict} by {j.judge}"
        ends = [f"  {end.document}#{end.position + 1}: {end.text}" for end in j.source + j.target]
        gone = f"  Not in force: a sentence is gone from {j.source_document} or {j.target_document}."
        blocks.append("\n".join([head, *ends, *([] if j.intact else [gone])]))
    return "\n\n".join(blocks) or "There are no judgements."


@app.command()
def add(
    collection: CollectionName,
    source: Side,
    type: Annotated[str, typer.Argument(help="A link type, read as: SOURCE TYPE TARGET.")],
    target: Side,
    judge: Judge,
    reject: Annotated[bool, typer.Option("--reject", help="Say that the link does not hold.")] = False,
    format: Format = "text",
) -> None:
    """Confirm or reject a link."""
    sides = _side(source), _side(target)
    with open_store() as store:
        made = store.judge(collection, type, *sides, judge=judge, verdict="rejected" if reject else "confirmed")
    emit(made, format, lambda: _described([made]))


@app.command()
def confirm(collection: CollectionName, difference: DifferenceId, judge: Judge, format: Format = "text") -> None:
    """Confirm a whole difference, which makes it sure."""
    with open_store() as store:
        found = store.judge_difference(collection, difference, judge=judge)
    emit(found, format, lambda: f"Confirmed: {found.label}")


@app.command()
def dismiss(collection: CollectionName, difference: DifferenceId, judge: Judge, format: Format = "text") -> None:
    """Reject a whole difference, with its links and its marks."""
    with open_store() as store:
        found = store.judge_difference(collection, difference, judge=judge, verdict="rejected")
    emit(found, format, lambda: f"Dismissed: {found.label}")


@app.command("list")
def list_(collection: CollectionName, judge: OneJudge = None, format: Format = "text") -> None:
    """Show a collection's judgements."""
    with open_store() as store:
        found = store.judgements(collection, judge)
    emit({"judgements": found}, format, lambda: _described(found))


@app.command()
def delete(
    collection: CollectionName,
    ids: Annotated[list[str] | None, typer.Argument(help="As `judgements list` shows them.")] = None,
    judge: OneJudge = None,
    format: Format = "text",
) -> None:
    """Delete judgements, by their ids or all of one judge's."""
    with open_store() as store:
        deleted = store.delete_judgements(collection, ids or None, judge)
    emit({"deleted": deleted}, format, lambda: f"Deleted {counted(deleted, 'judgement')}.")


@app.command("import")
def import_(
    collection: CollectionName,
    file: Annotated[Path, typer.Argument(help="A .sentrel file.")],
    legend: Legend = None,
    shift: Annotated[int, typer.Option(help="Add this to its sentence numbers: 1 if they skip the headline.")] = 0,
    format: Format = "text",
) -> None:
    """Store the links of a .sentrel file."""
    with open_store() as store:
        done = store.import_sentrel(collection, file, legend, shift)
    emit(done, format, lambda: f"Stored {counted(done.stored, 'judgement')}, and skipped {done.skipped:,}.")


@app.command()
def export(collection: CollectionName, legend: Legend = None, judge: OneJudge = None) -> None:
    """Print the confirmed links as a .sentrel file."""
    with open_store() as store:
        sys.stdout.buffer.write(store.export_sentrel(collection, legend, judge).encode())
