"""Dated events: as one sentence tells them, and as a collection knows them."""

from typing import Literal, NamedTuple

from msgspec import Struct

EventStatus = Literal["happened", "planned", "reported"]
"""The date is when a thing happened, when it was to happen, or only when someone told of it."""
ChronologyFormat = Literal["text", "csv", "json", "html", "docx"]


class Telling(Struct, frozen=True, array_like=True, gc=False):
    """A clause that dates something, in the sentence at `position`."""

    position: int
    date: str
    """A day, a month or a year: `2026-03-04`, `2026-03` or `2026`."""
    when: str
    """The words that give the date, or none where it is the month of the report."""
    status: EventStatus
    action: str
    """The stem of the verb or noun that is dated, or the name of its class."""
    subject: tuple[str, ...]
    """The stems of whom or what it befell."""
    words: tuple[str, ...]
    """The stems of the clause's content words."""
    names: tuple[str, ...]
    """Those of them that belong to names."""
    tokens: tuple[int, int]
    """Where the clause starts and ends."""
    clarity: float
    """From 0 to 1: how well the sentence, read alone, tells this event and no other."""
    is_year_inferred: bool = False


class Told(NamedTuple):
    """A telling in a stored report, which has this key, origin and date."""

    document: str
    origin: str
    written: str
    telling: Telling


class ResolvedEvent(NamedTuple):
    """All the tellings of one event, the clearest first."""

    tellings: list[Told]
    rivals: list[Told]
    """One telling for each other date that is given."""
    texts: int
    weight: float
    is_minor: bool = False
    """It probably repeats another event, or is a part of one."""


class OtherDate(Struct, frozen=True):
    """Another date for an event, with the sentence that gives it."""

    date: str
    document: str
    text: str


class Event(Struct, frozen=True):
    """A line of a chronology. `text` is a whole sentence of `document`, at offsets `start` to `end`."""

    date: str
    status: EventStatus
    when: str
    """The words of `text` that give the date."""
    text: str
    document: str
    source: str | None
    reported: str | None
    """The document's own date."""
    start: int
    end: int
    documents: list[str]
    """The ids of all the documents that tell the event with this date."""
    entities: list[str]
    other_dates: list[OtherDate]


class Chronology(Struct, frozen=True):
    """Events, oldest first. They are the most important of `total`."""

    collection: str
    events: list[Event]
    total: int
