"""Fitting the summarizers' weights to people's summaries."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.model.documents import Skipped
from graphstore.model.selection import Budget, Task
from graphstore.model.training import Trained
from graphstore.notices import log, progress
from graphstore.store import graphs
from graphstore.store.links import judged_among

if TYPE_CHECKING:
    from graphstore.summarize.vote.fitting import Example

FEW_COLLECTIONS = 30
MOST_COLLECTIONS = 1000

File = str | os.PathLike[str]


def train(
    session: Session, references: File, output: File, *, topics: File | None = None, overwrite: bool = False
) -> Trained:
    """Fit the weights of the `graph` and `mead` methods, and write them to a file for `GRAPHSTORE_WEIGHTS`.

    `references` holds people's summaries of stored collections, as `AUTHOR/COLLECTION.txt`.
    `topics` holds the question that a collection's summaries answer, if any, as `COLLECTION.txt`.
    """
    from threadpoolctl import threadpool_limits

    from graphstore.evaluation.files import by_collection, read_folder
    from graphstore.saving import check_free, created
    from graphstore.summarize.vote import fitting, weights

    check_free(Path(output), overwrite)
    files, asked = read_folder(references), by_collection(topics) if topics else {}
    if len(files) > MOST_COLLECTIONS:
        raise UsageError(f"{references} is for {len(files):,} collections. Give at most {MOST_COLLECTIONS:,}.")
    examples: list[Example] = []
    collections = summaries = 0
    skipped = [Skipped(str(asked[name]), "there is no summary for it") for name in asked if name not in files]
    with threadpool_limits(1), progress("Reading", len(files), "collection") as advance:
        for collection, paths in files.items():
            try:
                topic = _text(asked[collection]) if collection in asked else None
                examples += examples_of(session, collection, [_text(path) for path in paths.values()], topic)
                collections += 1
                summaries += len(paths)
            except (NotFoundError, UnreadableError) as error:
                skipped.append(Skipped(collection, str(error)))
            advance(1)
        if not examples:
            raise UsageError(f"There is nothing to train on. {skipped[-1].path}: {skipped[-1].reason}")
        fitted = fitting.fit(examples)
    if collections < FEW_COLLECTIONS:
        log.warning("With fewer than %d collections, the shipped weights are likely to be better.", FEW_COLLECTIONS)
    note = f"Fitted on {collections:,} collections with {summaries:,} summaries."
    with created(Path(output), overwrite) as file:
        file.write(weights.dumps(replace(fitted, notes=(note,))).encode())
    return Trained(
        path=str(Path(output).resolve()),
        collections=collections,
        summaries=summaries,
        models=sorted({name.partition(".")[0] for name in fitted.models}),
        mead={name: round(value, 3) for name, value in fitted.mead.items()},
        skipped=skipped,
    )


def _text(path: Path) -> str:
    from graphstore.provenance.summaries import load, text_of

    if not (text := text_of(load(path))).strip():
        raise UnreadableError(f"{path} is empty.")
    return text


def examples_of(session: Session, collection: str, references: list[str], topic: str | None) -> "list[Example]":
    """What a collection and people's summaries of it give to fit on: the whole, and a few of its texts alone."""
    from graphstore.summarize.vote.fitting import Example, parts

    task = task_of(session, collection, topic)
    summaries = [session._parse(text, collection) for text in references]
    examples = [Example(task, summaries)]
    for reports in parts(task.reports):
        vote = graphs.vote(session.database, [report.key for report in reports], least=2)
        with suppress(UnreadableError):
            few = replace(task, reports=reports, vote=vote, focus=None, degrees={})
            examples.append(Example(few, summaries, whole=examples[0]))
    return examples


def task_of(session: Session, collection: str, about: str | None) -> Task:
    """What the models see of a collection. It offers no passages, since nothing is to be chosen."""
    from graphstore.audience.expansion import expand
    from graphstore.briefing.narrowing import is_small
    from graphstore.briefing.support import Ties

    session._refresh(collection)
    entries = sorted(session.documents(collection), key=lambda entry: (entry.date or "~", entry.id))
    if not is_small(entries):
        raise UnreadableError("It is too large to be summarized whole. Train on smaller collections.")
    reports = session.reports(collection, [entry.id for entry in entries])
    vote = graphs.vote(session.database, [report.key for report in reports], least=2)
    degrees = Ties(reports, {collection: judged_among(session.database, collection, reports)}).degrees()
    focus = expand(reports, vote, about)
    return Task(reports=reports, passages=(), budget=Budget(100), vote=vote, focus=focus, degrees=degrees)
