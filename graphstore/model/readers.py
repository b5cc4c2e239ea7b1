"""A reader: what interests them, what they have seen, and what that means for one set of reports."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Literal
from zlib import crc32

from msgspec import Meta, Struct

from graphstore.model.documents import Relation, Sentence
from graphstore.text.hashes import fingerprint


class Interest(Struct, frozen=True, forbid_unknown_fields=True):
    """A concept or, with `kind` and `target`, a relation. The weight runs from -1 (a dislike) to 1."""

    concept: str
    weight: float = 1.0
    kind: Literal["isa", "related_to"] | None = None
    target: str | None = None
    basis: Literal["stated", "feedback"] = "stated"

    @property
    def name(self) -> str:
        """The interest as it is typed: `fire`, `fuel store -isa-> store`."""
        return f"{self.concept} -{self.kind}-> {self.target or ''}" if self.kind else self.concept


class Route(Struct, frozen=True):
    """How the graph ties a concept to an interest: the edges from the one to the other, none where it is one."""

    interest: str
    steps: tuple[Relation, ...] = ()


class Focus(Struct, frozen=True, kw_only=True):
    """A topic and a reader's interests, laid over some reports. Weights run from -1 to 1; a dislike is negative."""

    stems: Mapping[str, float] = {}
    """The content stems of the topic and the interests themselves."""
    pairs: Mapping[tuple[str, str], float] = {}
    """Their adjacent stems, as `stem_pairs` gives them."""
    near: Mapping[str, float] = {}
    """Other stems: those of the concepts that occur near the topic's words."""
    concepts: Mapping[str, float] = {}
    """The concepts that match, and those reached by walking from the core toward them."""
    relations: Mapping[Relation, float] = {}
    shunned: Mapping[str, float] = {}
    """The concepts of sentences that the reader wants less of. Only a sentence that has many of them is like those."""
    routes: Mapping[str, Route] = {}
    """For each of `concepts`, the shortest way to the interest that it serves."""
    answers: Mapping[str, float] = {}
    """The texts of the sentences that answer a short topic, whatever their words."""
    asks: bool = False
    """Whether the topic is a question that they answer."""
    unmatched: tuple[str, ...] = ()
    """The topic's words and the stated interests that the reports never mention."""
    topic_matched: bool = True
    """False where there is a topic and none of its words occur."""
    personal: bool = False
    """Whether a reader's own interests went in, and not a topic alone."""

    @property
    def aims(self) -> bool:
        """Whether anything in the reports meets it."""
        return bool(self.stems or self.answers or self.concepts or self.relations or self.shunned)


def stem_pairs(sentence: Sentence) -> list[tuple[str, str]]:
    """A sentence's adjacent stems, with punctuation passed over."""
    return list(pairwise(filter(None, sentence.stems)))


def fact_hash(fact: tuple[str, ...]) -> int:
    """The 32-bit hash by which a pair of stems or a relation is remembered."""
    return crc32("\t".join(fact).encode(errors="replace"))


def fact_hashes(sentence: Sentence) -> set[int]:
    return {fact_hash(fact) for fact in (*stem_pairs(sentence), *sentence.relations)}


class Knowledge(Struct, frozen=True):
    """What a reader has seen, as hashes: `text.hashes.fingerprint` of sentences and `fact_hash` of their facts."""

    sentences: frozenset[str] = frozenset()
    facts: frozenset[int] = frozenset()
    briefed: frozenset[str] = frozenset()
    """The `content_hash` of each document that was read, or that a briefing which was read spoke for."""
    documents: tuple[str, ...] = ()
    """The keys of the documents of which a sentence was seen, the latest first. Some may be gone from the store."""
    vetoed: frozenset[str] = frozenset()
    """The sentences that the reader wants in no briefing. These do not count as seen."""

    def has_seen(self, sentence: Sentence) -> bool:
        return fingerprint(sentence.text) in self.sentences

    def knows(self, fact: tuple[str, ...]) -> bool:
        """Whether a pair of stems or a relation was in something that the reader saw."""
        return fact_hash(fact) in self.facts

    def novelty(self, sentence: Sentence) -> float:
        """The share of a sentence's facts that are new: 0 for one that was seen."""
        if self.has_seen(sentence):
            return 0.0
        facts = fact_hashes(sentence)
        return len(facts - self.facts) / len(facts) if facts else 1.0


class Seen(Struct, frozen=True, kw_only=True):
    """What a reader has read of one document. It holds no text."""

    mark: Annotated[int, Meta(ge=0, lt=2**62)]
    """Counts the reader's markings, so that the last can be undone."""
    collection: str
    document: str
    whole: bool
    """Whether the document was marked, and not just some of its sentences."""
    sentences: tuple[str, ...]
    facts: bytes
    """The `fact_hash`es, four bytes each, with the least significant byte first."""
    briefed: str | None = None
    """The document's `content_hash`, if it was read whole or a briefing that was read spoke for it."""
    vetoed: str | None = None
    """Where this records a veto and no reading: the sentence's id, as `DOCUMENT#N`."""


class Reader(Struct, frozen=True, forbid_unknown_fields=True):
    """All that is stored of a reader: the form in which one is exported."""

    name: str
    interests: list[Interest] = []
    seen: list[Seen] = []


class Marked(Struct, frozen=True):
    """What one marking covers in one document."""

    mark: int
    collection: str
    document: str
    whole: bool
    sentences: dict[int, str]
    """By position. There are none where the document was marked whole."""


class Reading(Struct, frozen=True):
    """How much one marking covered in one collection."""

    mark: int
    collection: str
    documents: int
    sentences: int
    whole: bool


class Veto(Struct, frozen=True):
    """A sentence that a reader wants in no briefing."""

    mark: int
    collection: str
    sentence: str
    """Its id when it was vetoed. The veto holds for its words, wherever they are."""


class ReaderProfile(Struct, frozen=True):
    """A reader as they are shown."""

    name: str
    interests: list[Interest]
    read: list[Reading]
    """Newest first."""
    vetoes: list[Veto] = []
