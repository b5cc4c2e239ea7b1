"""Days and quantities that sentences state, the figures that reports track, and what they dispute."""

import datetime
from typing import Literal

from msgspec import Struct

from graphstore.model.selection import Place

Bound = Literal["exact", "about", "at_least", "at_most", "range"]
Status = Literal["current", "superseded", "rival"]
DisputeKind = Literal["figure", "time", "name", "cause", "negation"]


class Day(Struct, frozen=True):
    """A word such as "Tuesday" or "yesterday"."""

    token: int
    """The last token of the expression, after which its date would be printed."""
    date: datetime.date | None
    """None unless the document's date and the tense make it certain."""


class Quantity(Struct, frozen=True, kw_only=True):
    """A number in a sentence, and what it counts or measures."""

    position: int
    """The sentence's."""
    start: int
    end: int
    """Its tokens (`end` is exclusive), with any "at least" but without the unit."""
    text: str
    """Those tokens as they are written: "at least 1,200", "$3 million"."""
    value: float
    """In `unit`. The low end of a range."""
    high: float
    """The high end of a range, and otherwise the same as `value`."""
    bound: Bound = "exact"
    unit: str | None = None
    """Such as "mile", "dollar" or "percent". None for a count."""
    what: str = ""
    """A toll's kind ("dead", "injured", "missing"), or else the thing counted or measured. Empty if unknown."""
    place: str | None = None
    """The place that the sentence ties it to."""


class Statement(Struct, frozen=True, kw_only=True):
    """One report's value for a figure."""

    report: int
    """The report's index among those that were compared."""
    document: str
    """The document's id."""
    position: int
    sentence: str
    date: str | None
    source: str | None
    origin: str
    text: str
    """The number as it is written."""
    value: float
    high: float
    bound: Bound
    status: Status = "current"
    """`superseded` needs evidence of a later value. A `rival` stands against another, with neither known to hold."""


class Step(Struct, frozen=True, kw_only=True):
    """A run of statements that give one value: an entry of a figure's history as a briefing prints it."""

    text: str
    date: str | None
    status: Status
    statements: tuple[Statement, ...]


class Figure(Struct, frozen=True, kw_only=True):
    """One quantity of one event, followed through the reports."""

    label: str
    """For display: "dead", "dead in Varda", "damage (dollars)"."""
    what: str
    unit: str | None
    place: str | None
    when: str | None
    """The day or the year of the event, where the sentences give it."""
    history: tuple[Step, ...]
    """Oldest first. Undated steps come last, in no meaningful order."""
    changed: bool
    """Whether a value is superseded."""
    disputed: bool
    """Whether rival values stand."""
    importance: float

    @property
    def statements(self) -> list[Statement]:
        return [statement for step in self.history for statement in step.statements]


class Claim(Struct, frozen=True, kw_only=True):
    """A sentence that takes a side."""

    report: int
    document: str
    position: int
    sentence: str
    date: str | None
    origin: str


class Side(Struct, frozen=True, kw_only=True):
    """One answer to a disputed question."""

    text: str
    """The words of the first claim that give the answer: "in a fuel store", "at least 60"."""
    claims: tuple[Claim, ...]
    withdrawn: bool = False


class Dispute(Struct, frozen=True, kw_only=True):
    """A question that reports answer differently."""

    kind: DisputeKind
    topic: str
    """For display before the sides: "cause of the fire", "dead"."""
    sides: tuple[Side, ...]
    importance: float

    @property
    def withdrawn(self) -> bool:
        return any(side.withdrawn for side in self.sides)


class Caution(Struct, frozen=True, kw_only=True):
    """Why a sentence must not be shown alone as fact."""

    place: Place
    kind: Literal["superseded", "disputed", "withdrawn"]
    note: str
    """For square brackets after the sentence: "dead: later 19", "disputed: in a crane's motor"."""
    evidence: tuple[Place, ...]
    """The sentences that the note rests on, to be cited with it."""


class Findings(Struct, frozen=True):
    """What a briefing says of differences among its reports, each list with the most important first."""

    changing: tuple[Figure, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    cautions: tuple[Caution, ...] = ()


class DifferenceLink(Struct, frozen=True, kw_only=True):
    """A link between two reports' sentences. The source of a follow-up is the later one."""

    type: Literal["contradiction", "follow_up"]
    source: Place
    target: Place
    """`report` is 0 for the first of the two reports and 1 for the second."""
    confidence: float
    evidence: str
