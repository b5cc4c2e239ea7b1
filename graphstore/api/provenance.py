"""Trace any summary to the stored sentences that it came from."""

from collections.abc import Sequence

from msgspec.structs import replace

from graphstore.api.session import Session
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.model.briefings import BriefingRecord
from graphstore.model.catalog import Entry
from graphstore.model.documents import Document, Report, Sentence
from graphstore.model.provenance import Summary, Trace, Traced
from graphstore.model.reports import key_of
from graphstore.notices import log
from graphstore.store import documents
from graphstore.text.words import letters

SEARCHED = 200
"""In a larger collection, only about this many documents are read: those that share the summary's rare concepts."""


def trace(session: Session, collection: str, summary: Summary, *, term: str | None = None) -> Trace:
    """Whether and where the sources say each sentence, and each document's contribution and count of `term`.

    For a briefing, or its JSON file, it also tells whether each source is intact, changed or removed.
    """
    from graphstore.provenance import articles, pasted, summaries

    given = summaries.load(summary)
    if isinstance(given, BriefingRecord):
        return _trace_briefing(session, collection, given, term)
    entries = session.documents(collection)
    parsed = parse_summary(session, given, collection, entries)
    if parsed is None:
        raise UsageError("The summary has no sentences, so there is nothing to trace.")
    prose = pasted.prose(given)
    sentences = pasted.statements(parsed.sentences)
    reports = _searched(session, collection, entries, sentences)
    traced = _checked(
        session, [(parsed, s) for s in sentences], reports, {s.text for s in sentences if prose.is_dated(s.text)}
    )
    return Trace(collection=collection, sentences=traced, articles=articles.articles(reports, traced, term))


def _trace_briefing(session: Session, collection: str, briefing: BriefingRecord, term: str | None) -> Trace:
    from graphstore.provenance import articles, pasted, tracing

    try:
        entries = session.documents(collection)
    except NotFoundError:
        # The removal of every source is an answer, and no error.
        if collection not in briefing.collections:
            raise
        entries = []
    if collection not in briefing.collections:
        log.warning("The briefing is of %s; its cited sources are looked for there.", ", ".join(briefing.collections))
    names = {(source.collection, source.document) for source in briefing.sources}
    names |= {(line.collection, line.document) for line in briefing.sentences}
    found = documents.stored(session.database, [key_of(*name) for name in sorted(names)])
    stored = {(row.document.collection or "", row.document.id): row.document for row in found}

    # Each line is parsed by itself, so that its sentences can be given its state.
    parsed = [parse_summary(session, line.text, collection, entries) for line in briefing.sentences]
    lines = [
        (line, (report, s))
        for line, report in zip(briefing.sentences, parsed, strict=True)
        if report
        for s in report.sentences
    ]
    reports = _searched(session, collection, entries, [sentence for _, (_, sentence) in lines])
    marked = {sentence.text for line, (_, sentence) in lines if pasted.is_marked(line.display)}
    traced = [
        replace(result, quoted=tracing.quoted(line, stored))
        for (line, _), result in zip(
            lines, _checked(session, [said for _, said in lines], reports, marked), strict=True
        )
    ]
    return Trace(
        collection=collection,
        sentences=traced,
        articles=articles.articles(reports, traced, term),
        cited=tracing.cited(briefing, stored),
    )


def _checked(
    session: Session, summary: Sequence[tuple[Report, Sentence]], reports: Sequence[Report], dated: set[str]
) -> list[Traced]:
    from graphstore.agreement.wording import Utterance
    from graphstore.claims.stored import findings
    from graphstore.provenance import tracing

    histories = []
    if len(reports) > 1:
        session._refresh(*{report.document.collection or "" for report in reports})
        histories = [one.versions for one in findings(session.database, reports).differences if one.sure]
    return tracing.trace([Utterance(*said) for said in summary], reports, histories, dated)


def parse_summary(session: Session, text: str, collection: str, entries: Sequence[Entry]) -> Report | None:
    """None if it has no sentences. A summary is too short to tell its language by, so it has its sources'."""
    from graphstore.provenance.pasted import prose

    languages = {entry.language for entry in entries}
    document = Document(id="summary", text=prose(text).text, language=min(languages) if len(languages) == 1 else None)
    try:
        report = session._parse(document, collection)
    except UnreadableError as error:
        if "no sentences" in str(error):
            return None
        raise UnreadableError(f"Cannot read the summary: {error}.") from None
    return replace(report, sentences=tuple(sentence for sentence in report.sentences if letters(sentence.text)))


def _searched(
    session: Session, collection: str, entries: Sequence[Entry], sentences: Sequence[Sentence]
) -> list[Report]:
    ids = [entry.id for entry in entries]
    if len(ids) > SEARCHED:
        rows = session.database.read(
            "evaluation/likely_sources",
            collection=collection,
            sentences=[list(sentence.concepts) for sentence in sentences],
            documents=len(ids),
            each=min(20, max(1, 2 * SEARCHED // max(1, len(sentences)))),
        )
        ids = [row["id"] for row in rows]
        log.info("Searched the %d of %s documents that share most with the summary.", len(ids), f"{len(entries):,}")
    return session.reports(collection, ids)
