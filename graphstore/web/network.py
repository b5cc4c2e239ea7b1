"""Chooses a readable part of a collection's graph, and lays it out."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import chain, zip_longest
from math import hypot
from typing import Literal
from unicodedata import east_asian_width

import networkx as nx
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from graphstore.model.documents import Relation
from graphstore.model.graphs import Vote
from graphstore.model.readers import Focus
from graphstore.text.english import word_set

WIDE, UPRIGHT = (900, 520), (360, 980)
"""The canvas for a desk and that for a phone."""
CONCEPTS = 28
EXPANDED = 12
LONGEST_LABEL = 38
_IN_ANY_NEWS = word_set(
    "people person man woman resident official authority government spokesman spokeswoman spokesperson source service "
    "report reporter statement country province region area city town decade afp reuters xinhua"
) | {"associated press", "agence france-presse"}
_GAP = np.array([24.0, 22.0])
_CURL = 0.8
"""Below 1, long chains bend and leave more room for each edge."""
_ROUNDS = 100

Array = NDArray[np.float64]
Role = Literal["core", "common", "interest", "reached"]


class Node(Struct, frozen=True):
    """A concept's box, by its centre."""

    name: str
    label: str
    role: Role
    votes: int
    x: float
    y: float
    width: float
    height: float
    size: float


class Connector(Struct, frozen=True):
    """An edge, from the rim of one box to the rim of the other."""

    relation: Relation
    ends: tuple[float, float, float, float]
    thickness: float
    expanded: bool


class Drawing(Struct, frozen=True):
    nodes: list[Node]
    lines: list[Connector]
    width: int
    height: int


def leading(vote: Vote, things: Sequence[str], names: Sequence[str]) -> list[str]:
    """Named people and bodies in turn with telling things, and no part of a longer name that has the same votes."""
    votes = {concept.name: concept.votes for concept in vote.concepts if concept.votes >= min(2, vote.origins)}
    named = [name.lower() for name in names if name.lower() in votes]
    mixed = chain.from_iterable(zip_longest(named, (thing for thing in things if thing in votes)))
    found = [name for name in dict.fromkeys(mixed) if name and name not in _IN_ANY_NEWS]
    return [
        name
        for name in found
        if not any(
            f" {name} " in f" {other} " and 0 <= votes[name] - votes[other] <= 1 for other in found if other != name
        )
    ]


def draw(
    vote: Vote,
    focus: Focus | None,
    chosen: str | None = None,
    first: Sequence[str] = (),
    canvas: tuple[int, int] = WIDE,
) -> Drawing:
    """The `first` concepts (or the most voted), those that the focus reaches and the chosen one, with their edges."""
    votes = {concept.name: concept.votes for concept in vote.concepts}
    roles: dict[str, Role] = {}
    walked: dict[Relation, None] = {}
    if focus:
        liked = [name for name, weight in focus.concepts.items() if weight > 0]
        for name in nsmallest(EXPANDED, liked, key=lambda n: (-focus.concepts[n] * votes.get(n, 1) ** 0.5, n)):
            walked |= dict.fromkeys(focus.routes[name].steps)
            for on in (name, *chain.from_iterable((s.source, s.target) for s in focus.routes[name].steps)):
                roles[on] = "reached" if on not in focus.routes or focus.routes[on].steps else "interest"
    for name in list(first or votes)[: max(CONCEPTS - len(roles), CONCEPTS // 2)]:
        if roles.get(name) != "interest":
            roles[name] = "core" if 2 * votes[name] > vote.origins else roles.get(name, "common")
    if chosen in votes:
        roles.setdefault(chosen, "common")

    strength = {r.relation: r.votes for r in vote.relations if r.source in roles and r.target in roles}
    graph = _backbone(roles, [*walked, *strength])
    most = max((votes.get(name, 1) for name in roles), default=1)
    names = list(roles)
    labels = [name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…" for name in names]
    sizes = [round(13 + 4 * votes.get(name, 1) / most, 1) for name in names]
    boxes = np.array([(_ems(label) * size + 22, size + 14) for label, size in zip(labels, sizes, strict=True)])
    places = _place(graph, boxes, np.array(canvas, dtype=np.float64)).round(1).tolist() if names else []
    nodes = {
        name: Node(name, label, roles[name], votes.get(name, 1), x, y, round(width, 1), height, size)
        for name, label, size, (x, y), (width, height) in zip(names, labels, sizes, places, boxes.tolist(), strict=True)
    }
    drawn: list[Relation] = [data["relation"] for _, _, data in graph.edges(data=True)]
    lines = [
        Connector(
            edge,
            (*_rim(nodes[edge.source], nodes[edge.target]), *_rim(nodes[edge.target], nodes[edge.source])),
            round(1 + 3 * strength.get(edge, 1) / most, 1),
            edge in walked,
        )
        for edge in drawn
    ]
    return Drawing(list(nodes.values()), lines, *canvas)


def _backbone(names: Iterable[str], ranked: Sequence[Relation]) -> "nx.Graph[str]":
    """The best edges that hold the concepts together, and a few of the best of the rest."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(names)
    for edge in ranked:
        if not nx.has_path(graph, edge.source, edge.target):
            graph.add_edge(edge.source, edge.target, relation=edge)
    for edge in ranked[: 2 * len(graph) // 3]:
        if edge.source != edge.target and not graph.has_edge(edge.source, edge.target):
            graph.add_edge(edge.source, edge.target, relation=edge)
    return graph


def _place(graph: "nx.Graph[str]", boxes: Array, canvas: Array) -> Array:
    """Kamada-Kawai positions, turned and stretched to fill the canvas, with boxes pushed off each other and edges."""
    hops = dict(nx.all_pairs_shortest_path_length(graph))
    apart = max(3, *(max(row.values()) for row in hops.values())) ** _CURL
    lengths = {a: {b: hops[a][b] ** _CURL if b in hops[a] else apart for b in graph} for a in graph}
    layout = nx.kamada_kawai_layout(graph, dist=lengths)
    places: Array = np.array([layout[name] for name in graph], dtype=np.float64)
    places[:] = places @ np.linalg.eigh(places.T @ places).eigenvectors[:, :: -1 if canvas[0] > canvas[1] else 1]
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    room = (canvas - (130, 50)) * min(1.0, (len(graph) / 16) ** 0.5)
    places[:] = canvas / 2 + room * places / np.maximum(np.ptp(places, axis=0), 0.5)
    index = {name: number for number, name in enumerate(graph)}
    edges = np.array([(index[a], index[b]) for a, b in graph.edges], dtype=int).reshape(-1, 2)
    for turn in range(_ROUNDS):
        push = _off_boxes(places, boxes)
        # The last rounds are for the boxes alone, since an overlap does more harm than an edge behind a box.
        if turn < _ROUNDS // 2:
            push += _off_edges(places, boxes, edges)
        places[:] = (places + push).clip(boxes / 2 + 4, canvas - boxes / 2 - 4)
    return places


def _off_boxes(places: Array, boxes: Array) -> Array:
    order = np.sign(np.subtract.outer(*[np.arange(len(places))] * 2))[..., None]
    offset = places[:, None] - places[None] + 1e-6 * order
    overlap = (boxes[:, None] + boxes[None]) / 2 + _GAP - np.abs(offset)
    pushed = (overlap > 0).all(axis=2, keepdims=True) & (order != 0) & (overlap == overlap.min(axis=2, keepdims=True))
    return np.asarray((np.sign(offset) * overlap * pushed).sum(axis=1) / 2)


def _off_edges(places: Array, boxes: Array, edges: NDArray[np.int_]) -> Array:
    """An edge that ran behind a box would seem to end there."""
    start, along = places[edges[:, 0]], places[edges[:, 1]] - places[edges[:, 0]]
    length = np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1)
    normal = along[:, ::-1] * (1, -1) / length
    offset = places[:, None] - start
    share, side = (offset * along / length**2).sum(axis=2), (offset * normal).sum(axis=2)
    depth = np.maximum(0, boxes / 2 @ np.abs(normal).T + 4 - np.abs(side))
    foreign = (np.arange(len(places))[:, None, None] != edges).all(axis=2)
    return np.asarray(0.3 * (np.copysign(depth, side) * (foreign & (share > 0) & (share < 1))) @ normal)


def _ems(label: str) -> float:
    """About how wide a label is. The browser's font is not known here."""
    wide = sum(east_asian_width(letter) in "WF" for letter in label)
    return wide + 0.56 * (len(label) - wide) + 0.25 * sum(map(label.count, "mw")) - 0.22 * sum(map(label.count, "il t"))


def _rim(node: Node, toward: Node) -> tuple[float, float]:
    across, down = toward.x - node.x, toward.y - node.y
    share = 1 / max(abs(across) / (node.width / 2), abs(down) / (node.height / 2), 2) + 1 / max(hypot(across, down), 1)
    return round(node.x + share * across, 1), round(node.y + share * down, 1)
