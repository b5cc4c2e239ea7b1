"""What goes into the choice of a briefing's sentences, and what comes out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from graphstore.model.documents import Report, Sentence
from graphstore.model.graphs import Vote
from graphstore.model.readers import Focus, Knowledge
from graphstore.text.words import length


class Budget(Struct, frozen=True):
    """A limit that a briefing never exceeds."""

    amount: int
    unit: Literal["words", "sentences"] = "words"

    def cost(self, sentences: Iterable[Sentence]) -> int:
        return sum(length(sentence.text) if self.unit == "words" else 1 for sentence in sentences)


class Place(NamedTuple):
    """A sentence, by its report's index among those being summarized and its position there."""

    report: int
    position: int


class Passage(Struct, frozen=True, order=True):
    """Sentences of one report that are chosen together or not at all: one, with any that it needs before it."""

    report: int
    positions: tuple[int, ...]

    @property
    def places(self) -> list[Place]:
        return [Place(self.report, position) for position in self.positions]

    def sentences(self, reports: Sequence[Report]) -> list[Sentence]:
        return [reports[self.report].sentences[position] for position in self.positions]


class Task(Struct, frozen=True, kw_only=True):
    """Everything that a method may use to choose passages."""

    reports: Sequence[Report]
    """Copies included: those with one `origin` count once."""
    passages: Sequence[Passage]
    """The candidates. Two that share a sentence are never both chosen."""
    budget: Budget
    vote: Vote
    """The store's vote over exactly these reports. Units with a single vote may be left out."""
    focus: Focus | None = None
    knowledge: Knowledge | None = None
    known: Callable[[Sequence[Place]], Sequence[bool]] | None = None
    """Tells which sentences, worded like what the reader has seen, say nothing more, from stored verdicts."""
    pinned: Sequence[Passage] = ()
    """Always chosen, and paid for first. The caller sees that they fit the budget."""
    openers: Mapping[Passage, float] = {}
    """Some of `passages` that can open the briefing, of which one is chosen if one fits. Each has what it gains or
    loses by being that one, in typical sentences."""
    exclusions: Sequence[tuple[Place, Place]] = ()
    """Pairs of which at most one is chosen, because one subsumes or equals the other."""
    degrees: Mapping[Place, int] = {}
    """How many other origins each sentence has a cross-document link to."""
    worth: Mapping[Place, float] = {}
    """What a sentence's worth is multiplied by, where it is old, outdated, current or mere background."""
    merit: Mapping[Place, float] = {}
    """What a sentence earns besides its units, as a share of what a typical sentence of its length is worth."""
    threshold: float = 0.5
    """A unit is in the core when more than this share of the origins have it."""


class Unit(Struct, frozen=True):
    """Something that a passage adds to the briefing."""

    kind: Literal["concept", "relation", "word", "pair"]
    text: str
    votes: int
    weight: float


class Choice(Struct, frozen=True):
    """A chosen passage, and why."""

    passage: Passage
    score: float
    """The weight that it covers by itself."""
    units: tuple[Unit, ...] = ()
    """Its heaviest units."""
