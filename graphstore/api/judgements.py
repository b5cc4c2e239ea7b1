"""People's links: add, list and delete them, and move them in and out as MEAD's `.sentrel`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from graphstore.api.corrections import judge_name
from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Report
from graphstore.model.figures import Discrepancy
from graphstore.model.judgements import (
    Imported,
    Judgement,
    SentenceMarks,
    ShownJudgement,
    Span,
    Verdict,
    documents_of,
    type_named,
)
from graphstore.model.links import TYPES, LinkType
from graphstore.notices import log
from graphstore.store import documents
from graphstore.store import judgements as stored_judgements
from graphstore.text.hashes import fingerprint
from graphstore.text.spelling import known_as

Side = tuple[str, int | Sequence[int]]
"""A document's id, and the position of a sentence (from 0) or of several."""
LegendSource = str | os.PathLike[str] | Mapping[int, LinkType] | None
"""What a file's type numbers mean: "paper", "milan" or "gulfair", a CSV file, or a mapping."""

LONGEST_SPAN = 50
_LONGEST_NAME = 100


def judge(
    session: Session,
    collection: str,
    type: str,
    source: Side,
    target: Side,
    *,
    judge: str,
    verdict: Verdict = "confirmed",
) -> ShownJudgement:
    """Record that "source TYPE target" holds, or does not. It replaces this judge's earlier word on that link."""
    if not (kind := type_named(type)):
        raise UsageError(f"There is no link type {type[:40]!r}; use one of {', '.join(TYPES)}.")
    judge = _checked(judge, verdict)
    if source[0] == target[0]:
        raise UsageError("A link joins two documents; name a different one on each side.")
    reports = session.reports(collection, [source[0], target[0]])
    ends = _span(reports[0], source[1]), _span(reports[1], target[1])
    judge = judge_name(session, collection, judge)
    made = Judgement(collection=collection, judge=judge, type=kind, source=ends[0], target=ends[1], verdict=verdict)
    stored_judgements.save(session.database, [made])
    session._refresh(collection)
    return _shown(made, SentenceMarks(reports))


def judge_difference(
    session: Session, collection: str, id: str, *, judge: str, verdict: Verdict = "confirmed"
) -> Discrepancy:
    """Confirm or dismiss one of `differences` as a whole, and return it as it was. Each link gets a judgement."""
    from graphstore.claims.stored import traced

    judge = judge_name(session, collection, _checked(judge, verdict))
    session._refresh(collection)
    keys = [entry.key for entry in session.documents(collection)]
    # One that was dismissed is not listed, and can still be confirmed by its id.
    searches = (traced(session.database, collection, keys, judged)[0] for judged in (True, False))
    found = next((one for listed in searches for one in listed if one.difference.id == id), None)
    if not found:
        raise NotFoundError(f"'{collection}' has no difference {id[:40]}; `graphstore differences` shows the ids.")
    spans = {
        (s.document, s.position): Span(s.document, (fingerprint(s.sentence),)) for s in found.difference.statements
    }
    made = [
        Judgement(
            collection=collection,
            judge=judge,
            type=link.type,
            source=spans[link[1:3]],
            target=spans[link[3:5]],
            verdict=verdict,
            about=about,
        )
        for link, about in found.links.items()
    ]
    stored_judgements.save(session.database, made)
    session._refresh(collection)
    return found.difference


def judgements(session: Session, collection: str, judge: str | None = None) -> list[ShownJudgement]:
    """A collection's judgements, or one judge's, with their sentences. They are kept when documents are not."""
    found = judgements_by(session, collection, judge)
    marks = SentenceMarks(documents.present(session.database, collection, documents_of(found)))
    shown = (_shown(judgement, marks) for judgement in found)
    return sorted(
        shown,
        key=lambda j: (
            j.source_document,
            j.target_document,
            [e.position for e in j.source + j.target],
            j.type,
            j.judge,
        ),
    )


def delete_judgements(
    session: Session, collection: str, ids: Iterable[str] | None = None, judge: str | None = None
) -> int:
    """Delete the judgements with these ids, or all of one judge's, and say how many there were."""
    if ids is None and judge is None:
        raise UsageError("Name the judgements to delete, by their ids or by their judge.")
    known = {judgement.id for judgement in judgements_by(session, collection, judge)}
    wanted = known if ids is None else {ids} if isinstance(ids, str) else set(ids)
    if missing := wanted - known:
        raise NotFoundError(f"There is no judgement {min(missing)}; `graphstore judgements list` shows the ids.")
    stored_judgements.delete(session.database, sorted(wanted))
    session._refresh(collection)
    return len(wanted)


def import_sentrel(
    session: Session, collection: str, path: str | os.PathLike[str], legend: LegendSource = None, shift: int = 0
) -> Imported:
    """Store a `.sentrel` file's links. `shift` is added to its sentence numbers: 1 if they skip the headline."""
    from graphstore.evaluation import files, mead_files, sentrel

    labels = mead_files.read_sentrel(path, files.read_legend(legend), shift)
    session.documents(collection)
    named = {address.document for label in labels for address in (label.source, label.target)}
    made, unplaced = sentrel.judgements_of(labels, collection, documents.present(session.database, collection, named))
    if unplaced:
        reason = f"name a sentence that '{collection}' lacks, a headline, or one document twice"
        first = " and ".join(f"{name}#{number}" for name, number in (unplaced[0].source, unplaced[0].target))
        if not made:
            raise UsageError(f"All the links of {path} {reason}, such as {first}. Ingest its documents first.")
        log.warning("Skipped %d links that %s, such as %s.", len(unplaced), reason, first)
    stored_judgements.save(session.database, made)
    session._refresh(collection)
    return Imported(len({judgement.id for judgement in made}), len(unplaced))


def export_sentrel(session: Session, collection: str, legend: LegendSource = None, judge: str | None = None) -> str:
    """The confirmed links as the text of a `.sentrel` file. Without a legend, types are written by name."""
    from graphstore.evaluation import files, mead_files, sentrel

    found = judgements_by(session, collection, judge)
    labels, left_out = sentrel.labels_of(found, documents.present(session.database, collection, documents_of(found)))
    if left_out:
        log.warning("Left out %d that are rejections, or whose sentences are gone: .sentrel has neither.", left_out)
    return mead_files.write_sentrel(labels, files.read_legend(legend))


def judgements_by(session: Session, collection: str, judge: str | None = None) -> list[Judgement]:
    """A collection's judgements, or one judge's, as they are stored."""
    found = stored_judgements.load(session.database, collection)
    if not found:
        session.documents(collection)
    judge = judge and known_as(judge, {judgement.judge for judgement in found})
    return [judgement for judgement in found if judge in (None, judgement.judge)]


def _checked(judge: str, verdict: Verdict) -> str:
    """The judge's name as it is stored."""
    if verdict not in get_args(Verdict):
        raise UsageError("The verdict must be confirmed or rejected.")
    judge = " ".join(judge.split())
    if not 0 < len(judge) <= _LONGEST_NAME or not judge.isprintable():
        raise UsageError(f"A judge needs a name of 1 to {_LONGEST_NAME} printable characters.")
    return judge


def _span(report: Report, positions: int | Sequence[int]) -> Span:
    wanted = [positions] if isinstance(positions, int) else positions
    if not 0 < len(wanted) <= LONGEST_SPAN:
        raise UsageError(f"Each side of a link needs 1 to {LONGEST_SPAN} sentences.")
    if not all(0 <= position < len(report.sentences) for position in wanted):
        raise NotFoundError(f"'{report.document.id}' has no such sentence; it has {len(report.sentences)} in all.")
    marks = (fingerprint(report.sentences[position].text) for position in sorted(wanted))
    return Span(report.document.id, tuple(dict.fromkeys(marks)))


def _shown(judgement: Judgement, marks: SentenceMarks) -> ShownJudgement:
    return ShownJudgement(
        id=judgement.id,
        judge=judgement.judge,
        type=judgement.type,
        verdict=judgement.verdict,
        source_document=judgement.source.document,
        target_document=judgement.target.document,
        source=marks.find(judgement.source),
        target=marks.find(judgement.target),
        intact=marks.hold(judgement),
    )
