"""Score summaries, rank the systems that wrote them, and measure agreement among judges."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from graphstore.api.judgements import LegendSource, judgements_by
from graphstore.api.links import detected_links
from graphstore.api.provenance import parse_summary
from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.evaluation import Agreement, Grade, LinkAgreement, Ranking, Scores
from graphstore.model.judgements import SentenceMarks, documents_of
from graphstore.model.provenance import Summary
from graphstore.notices import log, progress
from graphstore.store import documents, graphs

if TYPE_CHECKING:
    from graphstore.evaluation.panel import Panel

File = str | os.PathLike[str]
T = TypeVar("T")


def score(
    session: Session,
    collection: str,
    summaries: Sequence[Summary],
    *,
    references: Sequence[Summary] = (),
    utilities: File | None = None,
    query: str | os.PathLike[str] | None = None,
    words: int | None = None,
) -> Scores:
    """Score summaries of a collection by every method whose inputs are given.

    A summary or a reference is a text, a briefing, or a `Path` to either or to an `.extract` file.
    `utilities` is a `.sentjudge` file, and `query` a text or a `Path` to a `.query` file.
    With `words`, every text is cut to that length first.
    """
    from graphstore.evaluation import mead_files

    if isinstance(query, os.PathLike):
        query = mead_files.read_query(query).text
    ratings = mead_files.read_sentjudge(utilities) if utilities else None
    panel = _panel(session, collection, words)
    return panel.score(_listed(summaries), _listed(references), ratings, query)


def extract(session: Session, collection: str, summary: Summary, system: str = "graphstore") -> str:
    """The text of an `.extract` file for a summary whose sentences are the collection's own."""
    return _panel(session, collection, None).extract(summary, system)


def rank(
    session: Session,
    folder: File | None = None,
    *,
    references: File | None = None,
    grades: File | Iterable[Grade] | None = None,
    groups: File | Mapping[str, str] | None = None,
    utilities: File | None = None,
    queries: File | None = None,
    methods: Sequence[str] = (),
    words: int | None = None,
) -> Ranking:
    """Rank the systems of a folder laid out as `SYSTEM/COLLECTION.txt`, by each method and by people's grades.

    `references` is laid out alike. `utilities` and `queries` hold a file for each collection. `grades` and `groups`
    are CSV files or their content; without `groups`, a collection's cohesion makes it similar or diverse.
    """
    from graphstore.evaluation import files, ranking, study

    if folder is None and (grades is None or references or utilities or queries or words):
        raise UsageError("Give a folder of systems' summaries. Only grades can be ranked without one.")
    given = files.read_grades(grades) if isinstance(grades, str | os.PathLike) else list(grades or ())
    group_of = files.read_groups(groups) if isinstance(groups, str | os.PathLike) else dict(groups or {})
    if folder is None:
        return ranking.rank(study.chosen([], given, methods), group_of, study.signature(ranking.SETTINGS))

    tasks = study.tasks(folder, references, utilities, queries)
    if missing := sorted(tasks.keys() - {found.name for found in documents.collections(session.database)}):
        example = next(iter(tasks[missing[0]].systems.values()))
        raise NotFoundError(
            f"There is no collection '{missing[0]}' for {example}; ingest its documents under that name."
        )
    given = study.of_systems(given, tasks)
    study.check_methods(methods, given)
    measured: list[Grade] = []
    with progress("Scoring", len(tasks), "collection") as advance:
        for name, task in tasks.items():
            scores = score(
                session,
                name,
                list(task.systems.values()),
                references=task.references,
                utilities=task.utilities,
                query=task.query,
                words=words,
            )
            for system, scored in zip(task.systems, scores.summaries, strict=True):
                measured += [Grade(method, name, system, value) for method, value in scored.measures.items()]
            if groups is None:
                group_of[name] = graphs.cohesion(session.database, session.documents(name)).verdict
            advance(1)
    settings = study.signature(
        *study.score_settings(words), f"groups:{'cohesion' if groups is None else 'given'}", ranking.SETTINGS
    )
    return ranking.rank(study.chosen(measured, given, methods), group_of, settings)


def agreement(
    session: Session,
    collections: str | Sequence[str] = (),
    *,
    sentrel: Sequence[File] = (),
    legend: LegendSource = None,
    provenance: File | None = None,
) -> Agreement:
    """Judges' agreement on the links stored for collections, on those of `.sentrel` files, and on provenance.

    For a collection, graphstore's own links are also scored against the judges'.
    """
    from graphstore.evaluation import files, mead_files, study
    from graphstore.evaluation.agreement import link_agreement, provenance_agreement
    from graphstore.evaluation.sentrel import by_number

    if not (collections or sentrel or provenance):
        raise UsageError("Name a collection that has judgements, a .sentrel file, or a CSV file of provenance.")
    numbers = files.read_legend(legend)
    links = [_link_agreement(session, name) for name in _listed(collections)]
    for path in _listed(sentrel):
        links.append(link_agreement(Path(path).name, by_number(mead_files.read_sentrel(path, numbers))))
    traced = provenance_agreement(files.read_provenance(provenance)) if provenance else None
    named = f"legend:{'own' if isinstance(legend, Mapping) else Path(legend).name}" if legend else "legend:none"
    return Agreement(links, traced, study.signature(named, "direction:ignored"))


def _link_agreement(session: Session, collection: str) -> LinkAgreement:
    from graphstore.evaluation.agreement import link_agreement

    judged = judgements_by(session, collection)
    reports = documents.present(session.database, collection, documents_of(judged))
    marks = SentenceMarks(reports)
    intact = list(filter(marks.hold, judged))
    if not intact:
        raise NotFoundError(f"'{collection}' has no judgements of its present sentences; add or import some.")
    if len(intact) < len(judged):
        log.warning("Left out %d judgements whose sentences are gone.", len(judged) - len(intact))
    detected = filter(None, map(marks.key, detected_links(session, collection, reports)))
    return link_agreement(collection, intact, {r.document.id: len(r.sentences) for r in reports}, detected)


def _panel(session: Session, collection: str, words: int | None) -> "Panel":
    from graphstore.evaluation.panel import Panel

    if words is not None and words < 1:
        raise UsageError("The number of words must be at least 1.")
    session._refresh(collection)
    entries = session.documents(collection)
    return Panel(
        session.database, collection, entries, lambda text: parse_summary(session, text, collection, entries), words
    )


def _listed(items: Sequence[T]) -> list[T]:
    """One text is never taken for a list of its letters."""
    return list(items) if isinstance(items, Sequence) and not isinstance(items, str) else [cast(T, items)]
