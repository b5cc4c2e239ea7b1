"""Every named query, with its answer on a small collection. Those of entities and events are in test_typed.py."""

from unittest.mock import ANY

import pytest

from graphstore import GraphStore
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Document
from graphstore.store import guard, named

CLOSED = "A fire closed the busy port."
NINE, TWELVE = "The fire killed 9 workers.", "The fire killed 12 workers."
CRANE = "A crane hit the tanker."
DOCUMENTS = [
    # Earlier than "wire" in real time, though its clock reads later.
    Document(id="post", source="Post", date="2026-03-03T12:00:00+09:00", text=f"{CLOSED} {NINE}"),
    Document(id="wire", source="Wire", date="2026-03-03T08:00:00+00:00", text=f"{CLOSED} {NINE}"),
    Document(id="star", source="Star", date="2026-03-04", text=f"{CLOSED} {TWELVE} The workers drove a crane."),
    Document(id="blog", text=f"{CRANE} The old oil tanker sank."),
]
LINKS = [
    ("star", 0, "identity", "post", 0),
    ("post", 0, "identity", "wire", 0),
    ("post", 1, "contradiction", "star", 1),
    ("star", 1, "fulfillment", "post", 1),
    ("star", 2, "follow_up", "post", 1),
]
DAY1, DAY2 = "2026-03-03", "2026-03-04"
CASES = [
    ("concepts", {"containing": "PORT"}, [("busy port", 2, 3), ("port", 2, 3)]),
    ("contradictions", {"concept": "worker"}, [(0.5, "post", NINE, "star", TWELVE)]),
    ("contradictions", {"concept": "port"}, []),
    ("copies", {}, [("post", ["wire"])]),
    ("corroborated", {}, [(1, "post", CLOSED)]),
    ("difference", {"document": "star", "other": "post"}, [("crane", 1)]),
    (
        "differences",
        {},
        [
            (ANY, "workers dead in the fire", "update", True, "9", "superseded", ["post", "wire"], NINE),
            (ANY, "workers dead in the fire", "update", True, "12", "current", ["star"], TWELVE),
        ],
    ),
    ("elsewhere", {"concept": "crane"}, [("port", 2, DAY2, DAY2), ("town", 1, None, None)]),
    ("emerging", {"since": DAY2}, [("crane", DAY2, 1)]),
    (
        "exclusive",
        {"top": 1},
        [("blog", "blog", ["oil", "old oil tanker", "tanker"], "The old oil tanker sank.")],
    ),
    ("exclusive", {"source": "Star"}, []),
    ("first-reported", {"concept": "fire", "with": "worker", "top": "1"}, [(DOCUMENTS[0].date, "Post", "post", NINE)]),
    ("follow-ups", {"document": "post"}, [(NINE, "follow_up", DAY2, "star", "The workers drove a crane.")]),
    ("kinds", {"concept": "Tanker"}, [("old oil tanker", 1, 1)]),
    (
        "path",
        {"concept": "worker", "to": "tanker"},
        [
            (1, "worker", "related_to", "crane", "star", "The workers drove a crane."),
            (2, "crane", "related_to", "tanker", "blog", CRANE),
        ],
    ),
    (
        "quantities",
        {"what": "dead"},
        [(DAY1, 9, "exact", "post", NINE), (DAY1, 9, "exact", "wire", NINE), (DAY2, 12, "exact", "star", TWELVE)],
    ),
    ("related", {"concept": "worker"}, [("fire", 2), ("crane", 1)]),
    ("similar", {"document": "post"}, [("wire", 1.0, 4, None), ("star", 0.889, 4, None)]),
    (
        "sources",
        {},
        [("Post", 1, 1, DAY1, DAY1), ("Star", 1, 1, DAY2, DAY2), ("Wire", 1, 1, DAY1, DAY1), (None, 1, 1, None, None)],
    ),
    (
        "timeline",
        {"concept": "fire"},
        [(DAY1, "Post", "post", CLOSED), (DAY1, "Post", "post", NINE), (DAY2, "Star", "star", TWELVE)],
    ),
    ("trend", {"concept": "crane"}, [(DAY1, 0, 2), (DAY2, 1, 1)]),
    ("unseen", {"reader": "ada", "concept": "fire"}, [(DAY2, "star", TWELVE)]),
]


@pytest.fixture(scope="module")
def port(neo4j, wipe):
    """The links are set here, so that the answers do not hang on their detection. The town is there to be left out."""
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest(DOCUMENTS, "port")
        store.ingest(Document(id="post", text="A worker saw the big tanker. A fire hit the crane."), "town")
        store.judge("port", "fulfillment", source=("star", 1), target=("post", 1), judge="kim", verdict="rejected")
        store.query("MATCH ()-[link:CST]->() DELETE link", write=True)
        store.query(
            """UNWIND $links AS link
            MATCH (:Collection {name: 'port'})<-[:IN]-({id: link[0]})-[:HAS_SENTENCE]->(a {position: link[1]})
            MATCH (:Collection {name: 'port'})<-[:IN]-({id: link[3]})-[:HAS_SENTENCE]->(b {position: link[4]})
            CREATE (a)-[:CST {type: link[2], confidence: 0.5}]->(b)""",
            {"links": LINKS},
            write=True,
        )
        store.mark_read("ada", "port", ["wire"])
        yield store


@pytest.mark.parametrize(("name", "parameters", "answer"), CASES, ids=[case[0] for case in CASES])
def test_answer(port, name, parameters, answer):
    scope = {} if name == "elsewhere" else {"collection": "port"}
    assert [tuple(row.values()) for row in port.query(name, scope | parameters)] == answer


def test_each_is_tested_documented_and_declares_what_it_uses(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "cypher.md").read_text(encoding="utf-8")
    assert {case[0] for case in CASES} | {"entities", "events", "together"} == set(named.names())
    for query in map(named.load, named.names()):
        assert {parameter.name for parameter in query.parameters} == set(guard.parameters(query.cypher))
        assert f"| `{query.name}` |" in page


@pytest.mark.parametrize(
    ("name", "parameters", "error", "said"),
    [
        ("simlar", {}, NotFoundError, "Did you mean similar"),
        ("similar", {"collection": "port"}, UsageError, "needs --param document"),
        ("sources", {"colection": "port"}, UsageError, "no parameter 'colection'"),
        ("concepts", {"collection": "port", "top": "many"}, UsageError, "must be a number"),
        ("sources", {"collection": "prot"}, NotFoundError, "no collection 'prot'"),
        ("similar", {"collection": "port", "document": 7}, NotFoundError, "no document '7'"),
        ("unseen", {"collection": "port", "reader": "bob"}, NotFoundError, "no reader 'bob'"),
    ],
)
def test_a_mistake_does_not_pass_for_an_empty_answer(port, name, parameters, error, said):
    with pytest.raises(error, match=said):
        port.query(name, parameters)


def test_listing_and_showing_need_no_server(command):
    assert [query["name"] for query in command("query", "--format", "json").json["queries"]] == named.names()
    assert command("query", "kinds", "--show").stdout == named.load("kinds").cypher


def test_py2neo(port):
    assert port.py2neo_graph().nodes.match("Document", id="blog").first()["text"] == DOCUMENTS[3].text
    graph = port.graph("port:blog")
    own = port.py2neo_subgraph(graph)
    assert sorted(node["name"] for node in own.nodes) == graph.concepts
    edges = {(r.start_node["name"], type(r).__name__.lower(), r.end_node["name"]) for r in own.relationships}
    assert edges == {edge.relation for edge in graph.relations}
    core = port.py2neo_subgraph(port.core("port"))
    assert {node["name"]: node["votes"] for node in core.nodes}["fire"] == 2
    assert {edge["votes"] for edge in core.relationships} == {2}
