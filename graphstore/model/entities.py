"""People, organisations and places: as one report names them, and as a collection knows them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from graphstore.model.events import Telling

EntityKind = Literal["person", "organisation", "place"]
NameKind = EntityKind | Literal["other"]
"""Products, laws, storms and nationalities have names too, and are no entities."""


class NameUse(Struct, frozen=True, array_like=True, gc=False):
    """One use of a name, from token `start` up to token `end` of the sentence at `position`."""

    position: int
    start: int
    end: int
    concept: str = ""
    """The concept of the document graph that stands for it there, if any."""
    title: str = ""
    """The title straight before it, in lower case: "mrs", "president"."""
    role: str = ""
    """What the sentence says that its bearer is, word for word."""
    role_noun: str = ""
    says: bool = False
    is_modifier: bool = False
    is_location: bool = False
    """It stands as only a place does: "in Varda"."""


class WrittenName(Struct, frozen=True, array_like=True, gc=False):
    """A name in one spelling, with all its uses in one report."""

    text: str
    uses: list[NameUse]
    odds: tuple[float, ...]
    """The log-odds of each of `entities.kinds.KINDS`."""
    cue: NameKind | None = None
    """The kind that a title, a role or one of its own words shows."""
    stands_for: str = ""
    """The name that the report gives this one as the short form of."""


class ReportNames(Struct, frozen=True, array_like=True):
    """What one report holds of its collection's entities and events. It is stored with the report."""

    names: list[WrittenName]
    tellings: list[Telling] = []


class FoundIn(NamedTuple):
    """A stored report's findings. `date` is empty if it has none."""

    key: str
    id: str
    origin: str
    date: str
    findings: ReportNames


class Naming(NamedTuple):
    """A use of a name that was assigned to an entity."""

    document: str
    """The report's key."""
    text: str
    use: NameUse
    is_sure: bool
    """The report itself says who is meant. Otherwise it takes the rest of the collection to tell."""


class ResolvedEntity(Struct, frozen=True):
    """An entity with every use of its names."""

    name: str
    kind: EntityKind
    aliases: list[str]
    forms: list[str]
    """The keys of all the names by which it can be asked for."""
    role: Naming | None
    weight: float
    texts: int
    namings: list[Naming]


class Entity(Struct, frozen=True):
    """A person, an organisation or a place."""

    name: str
    kind: EntityKind
    aliases: list[str]
    role: str | None
    """In a source's own words."""
    role_document: str | None
    """The id of the document that gives the role."""
    texts: int
    """How many distinct texts name it."""
    sentences: int


class CitedSentence(Struct, frozen=True):
    """A sentence and where it stands. `start` and `end` are offsets in its document's text."""

    document: str
    source: str | None
    date: str | None
    start: int
    end: int
    text: str


class EntitySentence(NamedTuple):
    """A sentence that names an entity."""

    sentence: CitedSentence
    origin: str
    position: int
    says: bool
    gives_role: bool
    others: list[tuple[str, EntityKind]]


class NamedEntity(NamedTuple):
    """An entity that a sentence names."""

    name: str
    kind: EntityKind
    aliases: list[str]
    sure: list[tuple[int, int]]
    """The first and end token of each use that the report itself shows to mean this entity."""


Named = Mapping[tuple[str, int], Sequence[NamedEntity]]
"""The entities of sentences, by the report's key and the sentence's position."""


class Companion(Struct, frozen=True):
    """An entity that shares `sentences` with another, and one of those."""

    name: str
    kind: EntityKind
    sentences: int
    example: CitedSentence


class Portrait(Struct, frozen=True):
    """What a collection tells of one entity."""

    entity: Entity
    role_sentence: CitedSentence | None
    first: CitedSentence
    last: CitedSentence
    said: list[CitedSentence]
    said_of: list[CitedSentence]
    appears_with: list[Companion]


class EntityVote(Struct, frozen=True):
    """An entity with the number of distinct texts that name it, and the concepts that stand for it."""

    name: str
    kind: EntityKind
    role: str | None
    votes: int
    concepts: list[str]
