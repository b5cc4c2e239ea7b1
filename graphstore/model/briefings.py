"""A briefing: what is asked for, and what the analyst reads. Its JSON is these records, field for field."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct

from graphstore.model.catalog import Ingested
from graphstore.model.figures import Status
from graphstore.model.graphs import Edge
from graphstore.model.selection import Budget, Unit

Method = Literal["graph", "core", "mead", "lead", "random"]
Format = Literal["text", "markdown", "json", "html", "docx"]
Reason = Literal["chosen", "pinned", "toll", "context"]
"""`toll` is the current value of the main figure, and `context` a sentence that the next one needs."""
Heading = Literal["latest", "earlier", "new", "leftover"]
"""Where things stand, and how they got there; for a reader who knows the story, what is new, and what is left over."""
_Number = Annotated[float, Meta(ge=-1000, le=1000)]
_Count = Annotated[int, Meta(ge=0)]


class Mead(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """MEAD's settings. What is left as None takes a trained weight if there is one, or else the paper's value."""

    centroid: _Number | None = None
    """The paper has 3 for up to 100 words, and 4 for more."""
    position: _Number | None = None
    first: _Number | None = None
    links: _Number | None = None
    topic: _Number = 2.0
    """The weight of a sentence's overlap with the topic and the reader's interests, where there are any."""
    redundancy: Annotated[float, Meta(gt=0, le=1)] | None = None
    """The cosine at which a sentence repeats a chosen one: 0.7, or 0.95 for one document."""
    shortest: _Count = 9
    shortest_first: _Count = 15
    default_idf: Annotated[float, Meta(ge=0, le=1000)] = 5.0
    word_utility_power: Annotated[float, Meta(ge=-10, le=10)] = 0.0
    reranker: Literal["cosine", "links"] = "cosine"


class Options(TypedDict, total=False):
    """What `GraphStore.summarize` and `GraphStore.brief` take. Give at most one of the three budgets."""

    words: int | None
    """The most words, or characters of Chinese."""
    sentences: int | None
    percent: float | None
    """A share of the sentences of the distinct texts, rounded up."""
    method: Method
    about: str | None
    """A topic, in free words."""
    reader: str | None
    """A stored reader, whose interests and knowledge shape the briefing."""
    mark_read: bool
    """Record the briefing as read by `reader`."""
    leftovers: bool
    """Also draw on the reports that `reader` was already briefed on, under a heading of their own."""
    since: date | str | None
    until: date | str | None
    """The first and the last day of the documents to use. Either leaves out the undated ones."""
    source: Sequence[str]
    """Use only documents from these outlets."""
    story: str | None
    """Use only one story's documents, by its label or its number."""
    digest: bool | None
    """Go story by story. By default, mixed documents are told so."""
    pin: Sequence[str]
    drop: Sequence[str]
    """Sentences to keep or to veto, each as its `Line.id` or as words that only it has."""
    explain: bool
    threshold: float
    """A unit is in the core when more than this share of the distinct texts have it."""
    seed: int
    """For the `random` method."""
    mead: Mead


class Source(Struct, frozen=True, kw_only=True):
    """A cited document. Copies of one text share a number."""

    number: int
    collection: str
    document: str
    hash: str
    """`text.hashes.digest` of the document's text when the briefing was written."""
    title: str | None = None
    source: str | None = None
    agency: str | None = None
    date: str | None = None
    url: str | None = None
    path: str | None = None


class Citation(Struct, frozen=True, kw_only=True):
    """A sentence that supports a statement."""

    number: int
    """That of its `Source`."""
    document: str
    position: int
    page: int | None = None
    page_kind: Literal["page", "slide"] = "page"
    ocr: bool = False
    """Whether the sentence was recognised in a picture, and so may have slips."""
    citing: str | None = None
    """The outlet that the sentence relays."""


class Path(Struct, frozen=True):
    """How a concept of a sentence meets an interest. There are no steps where it is the interest."""

    concept: str
    interest: str
    steps: tuple[Edge, ...] = ()


class Why(Struct, frozen=True, kw_only=True):
    """Why a sentence is in the briefing."""

    reason: Reason
    score: float
    votes: tuple[Unit, ...] = ()
    """Its concepts and relations that most texts have."""
    units: tuple[Unit, ...] = ()
    """What weighed most in the choice."""
    features: dict[str, float] = {}
    """MEAD's, from 0 to 1."""
    paths: tuple[Path, ...] = ()
    new: tuple[str, ...] = ()
    """What it adds to the lines above it and to what the reader knows."""


class Line(Struct, frozen=True, kw_only=True):
    """A sentence of the briefing."""

    id: str
    """`DOCUMENT#N`, with N counted from 1: the name by which it is pinned or dropped."""
    collection: str
    document: str
    position: int
    text: str
    """The source's own words, `start` to `end` of its text."""
    start: int
    end: int
    display: str
    """The text with the square brackets that graphstore adds: names, dates and cautions."""
    citations: tuple[Citation, ...]
    """One for each distinct text that supports it, its own first."""
    continues: bool = False
    """Whether it comes straight after the line above in their source, so that the two are printed as one."""
    date: str | None = None
    """Its document's, or that of a dated heading above it."""
    section: Heading | None = None
    story: str | None = None
    why: Why | None = None


class Version(Struct, frozen=True, kw_only=True):
    """A value in a figure's history, or a side of a dispute."""

    text: str
    citations: tuple[Citation, ...]
    date: str | None = None
    status: Status | Literal["withdrawn"] = "current"
    """`withdrawn` occurs in briefings that release 0.1.0 saved."""
    known: bool = False
    """Whether the reader had seen it."""


class Difference(Struct, frozen=True, kw_only=True):
    """A figure that changed, or a question that the sources answer differently."""

    label: str
    versions: tuple[Version, ...]
    story: str | None = None


class Scope(Struct, frozen=True, kw_only=True):
    """The documents that a briefing, or one story of it, speaks for."""

    documents: int
    texts: int
    """How many are not copies of another."""
    first_day: date | None = None
    last_day: date | None = None
    cohesion: float | None = None
    verdict: Literal["similar", "diverse"] | None = None
    sampled: int | None = None
    """How many documents were read, where that is not all of them."""


class Section(Struct, frozen=True):
    """A story of a digest. Its lines and differences carry its label."""

    label: str
    scope: Scope


class Covered(Struct, frozen=True):
    """A document that a briefing speaks for, whether or not it cites it."""

    collection: str
    document: str
    hash: str


class BriefingRecord(Struct, frozen=True, kw_only=True):
    """A cited summary, as its JSON holds it. `graphstore.Briefing` adds the ways to print and save it."""

    collections: tuple[str, ...]
    method: Method
    budget: Budget
    scope: Scope
    sentences: tuple[Line, ...] = ()
    changing: tuple[Difference, ...] = ()
    disputes: tuple[Difference, ...] = ()
    worth_checking: tuple[Difference, ...] = ()
    """Pairs of whole sentences that may conflict."""
    sources: tuple[Source, ...] = ()
    notes: tuple[str, ...] = ()
    """What the reader must know of how it was made: a diverse set, a sample, a topic not found, nothing new."""
    about: str | None = None
    reader: str | None = None
    stories: tuple[Section, ...] = ()
    """Empty unless it is a digest."""
    left_out: str | None = None
    """A digest's last line."""
    covered: tuple[Covered, ...] = ()
    """Once the briefing is marked as read, these hold nothing new for the reader until they change."""
    ingested: Ingested | None = None
    """What `brief` stored, and what it could not read."""
