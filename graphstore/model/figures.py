"""Days and quantities that sentences state, the figures that reports track, and where reports differ."""

import datetime
from typing import Literal

from msgspec import Struct

from graphstore.model.selection import Place

Bound = Literal["exact", "about", "at_least", "at_most", "range"]
Status = Literal["current", "superseded", "rival"]
ClaimKind = Literal["quantity", "date", "name", "cause", "state"]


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
    """A sentence that gives a value."""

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
    """The value as it is written."""
    value: float | None = None
    high: float | None = None
    bound: Bound | None = None
    """These three are a quantity's."""
    status: Status = "current"
    """`superseded` needs evidence of a later value. A `rival` stands against another, with neither known to hold."""


class Step(Struct, frozen=True, kw_only=True):
    """The statements that give one value, oldest first: one version of a figure or of a difference."""

    text: str
    date: str | None
    status: Status
    statements: tuple[Statement, ...]


class Figure(Struct, frozen=True, kw_only=True):
    """One quantity of one event, followed through the reports."""

    label: str
    """For display: "dead in the Varda flood", "Norda will cut … jobs"."""
    what: str
    unit: str | None
    place: str | None
    when: str | None
    """The year that it is of, where the sentences give an earlier one than their own."""
    history: tuple[Step, ...]
    """Superseded values first, and otherwise oldest first."""
    changed: bool
    """Whether a value is superseded."""
    disputed: bool
    """Whether rival values stand."""
    importance: float

    @property
    def statements(self) -> list[Statement]:
        return [statement for step in self.history for statement in step.statements]


class Discrepancy(Struct, frozen=True, kw_only=True):
    """A difference: one thing to which reports give more than one value."""

    id: str
    label: str
    """What it is about, with its event: "dead in the Varda flood", "Norda will cut … jobs"."""
    kind: Literal["update", "dispute"]
    """An update has one version that stands, and a dispute has several."""
    sure: bool
    """One that is not sure is worth checking. It marks no sentence and makes no link."""
    about: Literal["toll"] | ClaimKind
    what: str
    """The attribute, such as "dead", "job" or "cause"."""
    importance: float
    versions: tuple[Step, ...]
    """Superseded ones first, and otherwise oldest first. The last of an update is current."""
    judged: bool = False
    """Whether a person confirmed it."""

    @property
    def statements(self) -> list[Statement]:
        return [statement for version in self.versions for statement in version.statements]


class Caution(Struct, frozen=True, kw_only=True):
    """Why a sentence must not be shown alone as fact."""

    place: Place
    kind: Literal["superseded", "disputed"]
    note: str
    """For square brackets after the sentence: "dead: later 19", "disputed: in a crane's motor"."""
    evidence: tuple[Place, ...]
    """The sentences that the note rests on, to be cited with it."""


class Findings(Struct, frozen=True):
    """The differences among some reports, the most important first, and the marks that the sure ones call for."""

    differences: tuple[Discrepancy, ...] = ()
    cautions: tuple[Caution, ...] = ()

    @property
    def changing(self) -> list[Discrepancy]:
        """The sure differences in which a value is superseded."""
        return [one for one in self.differences if one.sure and one.versions[0].status == "superseded"]

    @property
    def disputes(self) -> list[Discrepancy]:
        """The other sure differences."""
        return [one for one in self.differences if one.sure and one.versions[0].status != "superseded"]

    @property
    def likely(self) -> list[Discrepancy]:
        """Those that are only worth checking."""
        return [one for one in self.differences if not one.sure]
