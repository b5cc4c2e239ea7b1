"""Document graphs, and what the first paper computes from them."""

from typing import Literal, TypeVar

from msgspec import Struct

from graphstore.model.documents import Relation, Report


class Edge(Struct, frozen=True):
    """A relation, with named fields for JSON."""

    source: str
    kind: Literal["isa", "related_to"]
    target: str

    @property
    def relation(self) -> Relation:
        return Relation(self.source, self.kind, self.target)


class Graph(Struct, frozen=True):
    """One text's concepts and relations, sorted."""

    concepts: list[str]
    relations: list[Edge]


def graph_of(report: Report) -> Graph:
    concepts = {name for sentence in report.sentences for name in sentence.concepts}
    relations = {relation for sentence in report.sentences for relation in sentence.relations}
    return Graph(sorted(concepts), [Edge(*relation) for relation in sorted(relations)])


class Comparison(Struct, frozen=True):
    """Equations 1 and 2: `n` of `N1` and `N2` concepts match, and `m` of `M1` and `M2` relations."""

    n: int
    N1: int
    N2: int
    m: int
    M1: int
    M2: int
    precision: float
    recall: float
    f: float


class Pair(Struct, frozen=True):
    """The F of two documents, by their ids."""

    a: str
    b: str
    f: float


class Cohesion(Struct, frozen=True):
    """The mean F over pairs of distinct texts. It is None where there is only one text."""

    mean_f: float | None
    verdict: Literal["similar", "diverse"]
    texts: int
    sampled: int | None
    """How many texts the mean was taken over, where that is not all of them."""
    pairs: list[Pair]


class ConceptVote(Struct, frozen=True, gc=False):
    name: str
    votes: int


class RelationVote(Edge, frozen=True, gc=False):
    votes: int


Unit = TypeVar("Unit", ConceptVote, RelationVote)


class Vote(Struct, frozen=True):
    """Units by falling votes. A vote is a distinct text or, where there is only one text, a sentence of it."""

    origins: int
    concepts: list[ConceptVote]
    relations: list[RelationVote]

    def core(self, threshold: float = 0.5) -> "Vote":
        """The units that more than this share of the texts have.

        For one text: those that it repeats, in more than this share of the sentences that its strongest unit has.
        """

        def kept(units: list[Unit]) -> list[Unit]:
            most = self.origins if self.origins > 1 else max((unit.votes for unit in units), default=0)
            least = threshold * most if self.origins > 1 else max(threshold * most, 1)
            return [unit for unit in units if unit.votes > least]

        return Vote(self.origins, kept(self.concepts), kept(self.relations))
