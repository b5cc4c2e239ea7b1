"""The first paper's measures, which Cypher computes: similarity, cohesion and the vote."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from graphstore.model.catalog import Entry
from graphstore.model.documents import Report
from graphstore.model.graphs import Cohesion, Comparison, ConceptVote, Graph, Pair, RelationVote, Vote

if TYPE_CHECKING:
    from graphstore.store.database import Database

SIMILAR_FROM = 0.10
"""The mean F from which a set counts as similar."""

SAMPLE = 60
"""Cohesion compares every pair of this many texts at most."""


def vote(database: "Database", keys: Sequence[str], least: int = 1) -> Vote:
    """The units of these documents that have at least `least` votes."""
    (row,) = database.read("graphs/vote", keys=list(keys), least=least)
    concepts = map(ConceptVote, row["concepts"], row["concept_votes"])
    relations = map(RelationVote, row["sources"], row["kinds"], row["targets"], row["relation_votes"])
    return Vote(row["origins"], list(concepts), list(relations))


def compare(database: "Database", a: str | Graph, b: str | Graph) -> Comparison:
    """Each side is a stored document's key, or a graph that is not stored."""
    return compare_each(database, [a], [b])[0][0]


def compare_each(
    database: "Database", firsts: Sequence[str | Graph], seconds: Sequence[str | Graph]
) -> list[list[Comparison]]:
    """For each of `firsts`, its comparison with each of `seconds`."""
    table: list[list[Comparison]] = [[] for _ in firsts]
    for a, b, *figures in _compared(database, [*firsts, *seconds], len(firsts))["pairs"]:
        if b >= len(firsts):
            table[a].append(Comparison(*figures))
    return table


def cohesion(database: "Database", documents: Sequence[Entry] | Sequence[Report], sample: int = SAMPLE) -> Cohesion:
    """The mean F of pairs of distinct texts. Origins are hashes, so the lowest ones are a fair sample."""
    named = sorted((d.origin, d.id if isinstance(d, Entry) else d.document.id, d.key) for d in documents)
    texts = {origin: (id, key) for origin, id, key in reversed(named)}
    chosen = sorted(texts[origin] for origin in sorted(texts)[:sample])
    if len(chosen) < 2:
        return Cohesion(None, "similar", len(texts), None, [])
    row = _compared(database, [key for _, key in chosen], len(chosen))
    mean = round(row["mean_f"], 9)
    pairs = [Pair(chosen[a][0], chosen[b][0], f) for a, b, *_, f in row["pairs"]]
    sampled = len(chosen) if len(chosen) < len(texts) else None
    return Cohesion(mean, "similar" if mean >= SIMILAR_FROM else "diverse", len(texts), sampled, pairs)


def _compared(database: "Database", graphs: Sequence[str | Graph], firsts: int) -> dict[str, Any]:
    given = [
        {"key": graph}
        if isinstance(graph, str)
        else {"concepts": graph.concepts, "relations": [list(edge.relation) for edge in graph.relations]}
        for graph in graphs
    ]
    return database.read("graphs/compare", graphs=given, firsts=firsts)[0]
