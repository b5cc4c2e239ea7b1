"""What sentences claim, and which claims of two reports speak of one thing."""

from typing import Literal, NamedTuple

from msgspec import Struct

from graphstore.model.figures import ClaimKind, Quantity

Cue = Literal[
    "former", "corrected", "moved", "forecast", "hedged", "denied", "part", "increment", "past", "cumulative",
    "running", "rate", "toll", "several", "main", "yet", "supposed",
]  # fmt: skip
"""How a sentence presents a value.

former      as one that held before: "up from 12", "an earlier figure of 12"
corrected   as a correction: "revised to 12"
moved       as the result of a change: "rose to 12", "now 12"
forecast    as expected, planned or feared
hedged      as possible
supposed    as a condition or a question
denied      as not so
part        as a share of something: "including three children"
increment   as a step: "two more", "rose by 12"
past        as of an earlier year
cumulative  as a sum over time: "this year", "since January"
running     as a running total: "the toll stands at 12"
rate        as so much for each day, share or the like
toll        as a count of people harmed, or of things destroyed
several     as of more than one incident: "the storms killed 12"
yet         as how things stand so far: "has not been arrested"
main        in the main clause
"""


class Claim(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """One value that a sentence gives to one attribute of one thing."""

    kind: ClaimKind
    position: int
    """The sentence's."""
    attribute: str
    """Such as "dead", "job", "cause" or "approval"."""
    text: str
    """The value in the sentence's own words."""
    quantity: Quantity | None = None
    """The value of a quantity, or of a date as a number."""
    words: frozenset[str] = frozenset()
    """The value of a name, a cause or a state, as stems."""
    label: str = ""
    """The attribute and its thing, for a person to read."""
    subject: str = ""
    """The stem of the thing, and `verb` that of what is said of it."""
    verb: str = ""
    group: str = ""
    """Whom a toll counts, where that is not simply people."""
    place: str = ""
    period: frozenset[str] = frozenset()
    """The times that the value is of, each as a type and a value: "year 1998", "quarter 3"."""
    speaker: str = ""
    cues: frozenset[Cue] = frozenset()
    context: dict[str, float] = {}
    """A unit vector of the sentence's stems, which weigh more the rarer they are and the nearer in the parse."""
    names: frozenset[str] = frozenset()
    """The stems of the names that stand near it."""
    successor: int | None = None
    """For a former value, the index of the report's claim that takes its place."""


class ClaimSentence(Struct, frozen=True, array_like=True, gc=False):
    """A sentence that makes a claim."""

    text: str = ""
    rank: int = 0
    """Its place among the sentences of the report's body."""
    stems: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()


class Account(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """All that one report claims, with what has to be known of the report to compare it with others."""

    document: str
    date: str | None
    source: str | None
    origin: str
    claims: tuple[Claim, ...] = ()
    sentences: tuple[ClaimSentence, ...] = ()
    """By position. Those that claim nothing are blank."""
    length: int = 0
    """How many sentences its body has."""
    topic: dict[str, float] = {}
    """A unit vector of the report's weightiest stems."""
    names: frozenset[str] = frozenset()
    """The stems of all its names, and `lead_names` of those in its title and first sentence."""
    lead_names: frozenset[str] = frozenset()
    certain_names: frozenset[str] = frozenset()
    """Those of its names that do not owe their capital to their place in a sentence."""
    title: frozenset[str] = frozenset()
    lead: frozenset[str] = frozenset()
    """The stems of its title and its first sentence."""
    incidents: tuple[str, ...] = ()
    """The kinds of incident that its opening tells of, and `incident_day` the day that it gives the first."""
    incident_day: int | None = None
    is_breaking: bool = False
    """Whether it tells of its incident as one that has just happened."""
    protagonist: frozenset[str] = frozenset()
    """The stems of the first name in its first sentence."""
    event: str = ""
    """A few words for its incident, and `chief_names` the names that it is about, as it writes them."""
    chief_names: tuple[str, ...] = ()


class StoredClaims(NamedTuple):
    """What is stored of a report's claims: all of them, and its quantities again for people who query the graph."""

    account: Account
    quantities: list[Quantity]


class ClaimMatch(NamedTuple):
    """Two claims of two reports, by their indexes, and the chance that they are of one thing."""

    first: int
    second: int
    chance: float
    agree: bool
    """Whether their values are the same."""
