"""Graphs and connections for py2neo, which is an optional extra."""

from types import ModuleType
from typing import Any

from msgspec.structs import asdict

from graphstore.errors import SetupError, UsageError
from graphstore.model.graphs import Graph, Vote
from graphstore.settings import Connection


def _py2neo() -> ModuleType:
    try:
        import py2neo
    except ImportError as error:
        raise SetupError("py2neo is not installed; install graphstore with its `py2neo` extra.") from error
    module: ModuleType = py2neo
    return module


def connected(server: Connection) -> Any:
    return _py2neo().Graph(server.uri, auth=(server.username, server.password), name=server.database)


def subgraph(graph: Graph | Vote) -> Any:
    py2neo = _py2neo()
    concepts = [{"name": concept} if isinstance(concept, str) else asdict(concept) for concept in graph.concepts]
    if not concepts:
        raise UsageError("This graph has no concepts, and a py2neo Subgraph cannot be empty.")
    nodes = {concept["name"]: py2neo.Node("Concept", **concept) for concept in concepts}
    edges = []
    for relation in map(asdict, graph.relations):
        source, kind, target = (relation.pop(field) for field in ("source", "kind", "target"))
        edges.append(py2neo.Relationship(nodes[source], kind.upper(), nodes[target], **relation))
    return py2neo.Subgraph(nodes.values(), edges)
