"""What happened when in a collection."""

import datetime
import os
from pathlib import Path

from graphstore.api import documents, stories
from graphstore.api.entities import bearers
from graphstore.api.session import Session
from graphstore.errors import UsageError
from graphstore.model.events import Chronology, ChronologyFormat, Event
from graphstore.store import events
from graphstore.text.dates import typed_period
from graphstore.text.words import length, stems


def chronology(
    session: Session,
    collection: str,
    *,
    about: str | None = None,
    story: str | None = None,
    since: str | datetime.date | None = None,
    until: str | datetime.date | None = None,
    limit: int | None = 40,
    words: int | None = None,
) -> Chronology:
    """The most important dated events, oldest first: at most `limit` of them, and at most `words` words.

    `about` is any form of an entity's name, or else words that a sentence must have. `since` and `until` are days,
    months or years, and apply to when things happened. `story` keeps the events that its documents tell.
    """
    period = period_of(since or "0001", "since")[0], period_of(until or "9999", "until")[1]
    if period[0] > period[1]:
        raise UsageError(f"The period from {since} until {until} is empty; give the earlier date as --since.")
    if (limit is not None and limit < 1) or (words is not None and words < 1):
        raise UsageError("The length must be at least 1.")
    if about is not None and not 0 < len(stems(about)) <= 20:
        raise UsageError("Give a name, or up to 20 words, for what the events are about.")
    session._resolve(collection)
    entities = list(bearers(session, collection, about)) if about else []
    # A stem may end in a letter that its word lacks, as "inquiri" does.
    starts = (
        [stem.removesuffix("i") if len(stem) > 3 else stem for stem in stems(about)] if about and not entities else []
    )
    most = limit or words
    found, total = events.listed(session.database, collection, period, entities, starts, None if story else most)
    if story:
        told = set(stories.story(session, collection, story).documents)
        found = [event for event in found if not told.isdisjoint(event.documents)]
        found, total = found[:most], len(found)
    if not total:
        session.documents(collection)
    return Chronology(
        collection, sorted(_within(found, words), key=lambda e: (e.date, e.reported or "", e.document, e.start)), total
    )


def save_chronology(
    session: Session, found: Chronology, path: str | os.PathLike[str], format: ChronologyFormat | None = None
) -> None:
    """Write a file, whole or not at all, and never over a source. Its ending gives the format, unless `format` does."""
    from graphstore.exports import chronologies
    from graphstore.saving import replace_with

    content = chronologies.encode(found, format or chronologies.format_of(path))
    documents.check_output(session, path)
    replace_with(Path(path).expanduser(), content)


def period_of(typed: str | datetime.date, name: str) -> tuple[str, str]:
    """The first and last day of a day, a month or a year that a person gave as `name`."""
    if found := typed_period(str(typed)):
        return found[0].isoformat(), found[1].isoformat()
    raise UsageError(f"{name} must be a date with its year, such as 2026-03-06 or 6 March 2026, not {str(typed)!r}.")


def _within(found: list[Event], words: int | None) -> list[Event]:
    if words is None:
        return found
    kept = []
    for event in found:
        if length(event.text) <= words:
            kept.append(event)
            words -= length(event.text)
    return kept
