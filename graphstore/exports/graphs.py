"""A graph as GraphML or CSV, for Gephi, Cytoscape, yEd, networkx and spreadsheets."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from graphstore.exports.tables import csv_text
from graphstore.model.entities import EntityVote
from graphstore.model.graphs import Vote
from graphstore.saving import check_free, created

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_graphml(vote: Vote, entities: Sequence[EntityVote], path: Path, overwrite: bool) -> list[Path]:
    """A directed graph. Nodes have a `label` and `votes`, and edges a `kind` and `votes`.

    A concept that stands for one entity also has its `entity`, `kind` and `role`. An entity that has no such concept
    is a node of its own.
    """
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    ids = {concept.name: f"n{i}" for i, concept in enumerate(vote.concepts)}
    for concept in vote.concepts:
        graph.add_node(ids[concept.name], label=_NOT_XML.sub("\ufffd", concept.name), votes=concept.votes)
    bearers = Counter([name for entity in entities for name in entity.concepts])
    for i, entity in enumerate(entities):
        name, role = (_NOT_XML.sub("\ufffd", text) for text in (entity.name, entity.role or ""))
        if not (nodes := [ids[concept] for concept in entity.concepts if concept in ids and bearers[concept] == 1]):
            graph.add_node(f"x{i}", label=name, votes=entity.votes)
        for node in nodes or [f"x{i}"]:
            graph.nodes[node].update({"entity": name, "kind": entity.kind} | ({"role": role} if role else {}))
    for i, edge in enumerate(vote.relations):
        graph.add_edge(ids[edge.source], ids[edge.target], f"e{i}", kind=edge.kind, votes=edge.votes)
    with created(path, overwrite) as file:
        networkx.write_graphml(graph, file, named_key_ids=True)
    return [path]


def write_csv(vote: Vote, path: Path, overwrite: bool) -> list[Path]:
    """The relations at `path`, and the concepts beside it in `NAME.concepts.csv`."""
    beside = path.with_suffix(f".concepts{path.suffix}")
    check_free(beside, overwrite)
    relations = ((edge.source, edge.kind, edge.target, edge.votes) for edge in vote.relations)
    concepts = ((concept.name, concept.votes) for concept in vote.concepts)
    for target, text in [
        (path, csv_text(("source", "kind", "target", "votes"), relations)),
        (beside, csv_text(("id", "votes"), concepts)),
    ]:
        with created(target, overwrite) as file:
            # Excel takes a file for UTF-8 only if it starts with this mark.
            file.write(text.encode("utf-8-sig"))
    return [path, beside]
