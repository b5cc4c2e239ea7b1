"""What the evaluation methods give."""

from typing import NamedTuple

from msgspec import Struct

from graphstore.model.graphs import ConceptVote, RelationVote


class Address(NamedTuple):
    """A sentence as MEAD's files name it: `DID` and `SNO`."""

    document: str
    number: int


class Overlap(NamedTuple):
    precision: float
    recall: float
    f: float

    @classmethod
    def of(cls, shared: float, found: float, expected: float) -> "Overlap":
        if not shared:
            return cls(0.0, 0.0, 0.0)
        return cls(shared / found, shared / expected, 2 * shared / (found + expected))


class Utility(NamedTuple):
    """Relative utility: the extract's S, the judges' J, chance's R, and (S - R) / (J - R) where J exceeds R."""

    system: float
    judges: float | None
    chance: float
    normalised: float | None


class Score(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One summary's scores. A measure whose inputs were not given is None, and left out of JSON."""

    name: str
    words: int
    dg_precision: float
    dg_recall: float
    dg_f: float
    coverage: float
    matches: float | None = None
    precision: float | None = None
    recall: float | None = None
    f: float | None = None
    kappa: float | None = None
    cosine: float | None = None
    binary_cosine: float | None = None
    word_overlap: float | None = None
    lcs: float | None = None
    rouge_1: float | None = None
    rouge_2: float | None = None
    rouge_su4: float | None = None
    rouge_1_f: float | None = None
    rouge_2_f: float | None = None
    rouge_su4_f: float | None = None
    utility: float | None = None
    utility_judges: float | None = None
    utility_chance: float | None = None
    utility_normalised: float | None = None
    relevance_pearson: float | None = None
    relevance_spearman: float | None = None
    missed_concepts: list[ConceptVote]
    missed_relations: list[RelationVote]

    @property
    def measures(self) -> dict[str, float]:
        return {name: value for name in MEASURES if (value := getattr(self, name)) is not None}


MEASURES = Score.__struct_fields__[2:-2]
"""The names of a score's measures, in its order."""


class Scores(Struct, frozen=True):
    collection: str
    summaries: list[Score]
    signature: str


class Grade(NamedTuple):
    """A number given to one system's summary of one collection. Higher is better."""

    method: str
    collection: str
    system: str
    value: float
    judge: str = ""


class Standing(Struct, frozen=True, kw_only=True):
    """A system's place by one method in one group of collections."""

    group: str
    method: str
    system: str
    rank: float
    """Tied systems share the mean of their places."""
    mean: float
    low: float | None
    high: float | None
    """The 95% bootstrap interval of the mean. One collection gives none."""
    collections: int
    p_next: float | None
    """The paired test against the next system down, adjusted for all the pairs of this ranking."""
    beats: list[str]
    """The systems that it is ahead of at an adjusted p below 0.05."""


class Correlation(Struct, frozen=True):
    """Spearman's r between two rankings, with its one-sided p. Both are None where a ranking is one big tie."""

    within: str
    a: str
    b: str
    r: float | None
    p: float | None
    systems: int


class Ranking(Struct, frozen=True, kw_only=True):
    """The first paper's Tables 2 to 5."""

    groups: dict[str, list[str]]
    standings: list[Standing]
    between_methods: list[Correlation]
    between_groups: list[Correlation]
    between_judges: list[Correlation]
    signature: str


class DocumentPair(Struct, frozen=True):
    a: str
    b: str
    links: int


class Accuracy(Struct, frozen=True):
    """Detected links against the judges', for one type, or for `linked` pairs, or for all `typed` links."""

    type: str
    detected: int
    judged: int
    precision: float
    recall: float
    f: float


class LinkAgreement(Struct, frozen=True, kw_only=True):
    """The MEAD paper's Tables 4 to 8 for one collection or file."""

    name: str
    types: dict[str, dict[str, int]]
    """Table 4: for each type, each judge's links."""
    document_pairs: list[DocumentPair]
    """Table 5."""
    no_judge: int | None
    """Table 6: sentence pairs by how many judges linked them. The unlinked are known only with the documents."""
    one_judge: int
    several_judges: int
    all_agree: int
    """Table 7: the pairs of several judges, by how many gave the same type."""
    two_agree: int
    none_agree: int
    subsumptions: int
    """Table 8."""
    detected: list[Accuracy] = []


class Attribution(NamedTuple):
    """A judge's word that a summary's sentence came from a document or, if that is empty, from none."""

    summary: str
    sentence: str
    judge: str
    document: str


class ProvenanceAgreement(Struct, frozen=True):
    """The MEAD paper's Tables 9 and 11."""

    judges: list[str]
    contributions: dict[str, dict[str, int]]
    """For each document, how many sentences each judge traced to it."""
    high: int
    medium: int
    low: int


class Agreement(Struct, frozen=True):
    links: list[LinkAgreement]
    provenance: ProvenanceAgreement | None
    signature: str
