"""Where each sentence of a summary came from."""

import os
from typing import Literal

from msgspec import Struct

from graphstore.model.briefings import BriefingRecord

Summary = str | os.PathLike[str] | BriefingRecord
"""A summary's text, a `Path` to its file, or a briefing."""

Status = Literal["supported", "partial", "unsupported", "number_differs", "negation_differs", "contradicted"]
ProblemKind = Literal["name", "number", "time", "opposite", "negation", "role", "wording", "outdated", "disputed"]
State = Literal["intact", "changed", "removed"]


class Evidence(Struct, frozen=True):
    """A source's sentence. Its score is 1 for a copy, and otherwise the chance that a judge would name it."""

    document: str
    position: int
    text: str
    score: float


class Stated(Struct, frozen=True):
    """Some words of a source's sentence."""

    text: str
    document: str
    position: int


class Mismatch(Struct, frozen=True):
    """A number of the summary that its sources do not give, and what they give in its place, if anything."""

    text: str
    what: str
    stated: list[Stated]


class Problem(Struct, frozen=True):
    """Words of the summary that no source bears out, and what the sources have in their place, if anything."""

    kind: ProblemKind
    text: str
    contradicted: bool
    """Whether a source says otherwise. If not, the words may be true."""
    stated: tuple[Stated, ...]


class Traced(Struct, frozen=True, kw_only=True):
    text: str
    status: Status
    support: float
    """The share of its wording, by rarity, that its sources hold."""
    sources: list[Evidence]
    """Best first. An unsupported sentence has none."""
    problems: list[Problem] = []
    numbers: list[Mismatch] = []
    unknown_names: list[str] = []
    """Its proper nouns that no document has."""
    quoted: State | None = None
    """For a briefing's line: whether its own document still has these very words."""


class Article(Struct, frozen=True, kw_only=True):
    """A document's contribution and features: a row of the MEAD paper's Tables 9 and 10."""

    document: str
    title: str | None
    date: str | None
    contribution: int
    """How many of the summary's sentences it is a source of."""
    words: int
    sentences: int
    proper_nouns: int
    occurrences: int | None
    """Of the term that was asked for."""
    period: Literal["early", "middle", "late"] | None
    """Its third of the dated documents. None if it is undated, or if all have one date."""


class Cited(Struct, frozen=True):
    """A source of a saved briefing, and what has become of it."""

    number: int
    collection: str
    document: str
    state: State


class Trace(Struct, frozen=True, kw_only=True):
    collection: str
    sentences: list[Traced]
    articles: list[Article]
    """Those that were searched, the largest contribution first."""
    cited: list[Cited] = []
    """Only for a briefing."""

    @property
    def is_supported(self) -> bool:
        """Whether every sentence is."""
        return all(sentence.status == "supported" for sentence in self.sentences)
