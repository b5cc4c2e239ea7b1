"""A stored reader's history: what it makes them know, and what a briefing adds to it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphstore.audience import knowledge
from graphstore.errors import UsageError
from graphstore.model.briefings import BriefingRecord
from graphstore.model.documents import Report
from graphstore.model.readers import Interest, Knowledge
from graphstore.model.reports import content_hash, key_of
from graphstore.store import documents, readers

if TYPE_CHECKING:
    from graphstore.store.database import Database

LONGEST_NAME = 200


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UsageError(f"A reader's name must have 1 to {LONGEST_NAME} printable characters.")
    return name


def model_of(database: "Database", name: str, reports: Sequence[Report]) -> tuple[list[Interest], Knowledge]:
    """A reader's interests, and their knowledge as far as it bears on these reports."""
    reader = readers.load(database, checked_name(name))
    return reader.interests, knowledge.recall(reader.seen, reports)


def mark_briefing(database: "Database", name: str, briefing: BriefingRecord, loaded: Sequence[Report] = ()) -> int:
    """Record that a reader has read a briefing, and return how many stored sentences that marked.

    The reports that it spoke for hold nothing new for the reader until they change. Some may be `loaded` already.
    """
    covered = {key_of(one.collection, one.document): one.hash for one in briefing.covered}
    wanted = covered.keys() | {key_of(source.collection, source.document) for source in briefing.sources}
    reports = [report for report in loaded if report.key in wanted]
    reports += documents.load(database, sorted(wanted - {report.key for report in reports}))
    history = [
        knowledge.sighting(r, knowledge.told(briefing, r), covered.get(r.key) == content_hash(r.document))
        for r in sorted(reports, key=lambda report: report.key)
    ]
    readers.add_seen(database, checked_name(name), [seen for seen in history if seen.sentences or seen.briefed])
    return sum(len(seen.sentences) for seen in history)
