"""A stored reader's history: what it makes them know, and what a briefing adds to it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphstore.audience import knowledge
from graphstore.errors import UsageError
from graphstore.model.briefings import BriefingRecord
from graphstore.model.documents import Report
from graphstore.model.readers import Interest, Knowledge
from graphstore.model.reports import key_of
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


def mark_briefing(database: "Database", name: str, briefing: BriefingRecord, briefed: Sequence[Report] = ()) -> int:
    """Record that a reader has read a briefing, and return how many stored sentences that marked.

    `briefed` are the reports that it spoke for: until one of them changes, they hold nothing new for the reader.
    """
    covered = {report.key: report for report in briefed}
    cited = {key_of(source.collection, source.document) for source in briefing.sources}
    reports = [*covered.values(), *documents.load(database, sorted(cited - covered.keys()))]
    history = [knowledge.sighting(r, knowledge.told(briefing, r), r.key in covered) for r in reports]
    readers.add_seen(database, checked_name(name), [seen for seen in history if seen.sentences or seen.briefed])
    return sum(len(seen.sentences) for seen in history)
