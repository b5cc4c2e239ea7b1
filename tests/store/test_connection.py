import socket

import pytest
from msgspec.structs import replace
from neo4j import GraphDatabase

from graphstore import Connection, Document, GraphStore
from graphstore.errors import DatabaseError, UsageError
from graphstore.store import database, schema

FIRE = Document(id="a", text="A fire closed the docks.")


@pytest.fixture
def bare(store, neo4j):
    """A driver on a database with no store in it. The store is put back afterwards."""
    run = store.driver.execute_query
    run("MATCH (n) DETACH DELETE n")
    yield run
    run("MATCH (n) DETACH DELETE n")
    store.init()


def test_other_data_needs_consent_and_is_left_alone(bare, neo4j):
    bare("CREATE (:Customer {name: 'fire'})-[:IN]->(:City)")
    with GraphStore(neo4j) as store:
        with pytest.raises(DatabaseError, match="init --share"):
            store.ingest(FIRE, "c")
        assert bare("MATCH (n) RETURN count(n)").records[0][0] == 2
        store.init(share=True)
        store.ingest(FIRE, "c")
        store.remove("c")
    assert bare("MATCH (:Customer {name: 'fire'})-[r:IN]->(:City) RETURN count(r)").records[0][0] == 1


def test_other_data_with_our_labels_is_refused(bare, neo4j):
    bare("CREATE (:Document {title: 'theirs'}), (:Store {name: 'High Street'})")
    with GraphStore(neo4j) as store, pytest.raises(DatabaseError, match=r"labels \(Document, Store\)"):
        store.init(share=True)


def test_a_newer_store_is_refused(bare, neo4j):
    bare("CREATE (:Store {name: 'graphstore', version: $v, analysis: 1})", v=len(schema.MIGRATIONS) + 1)
    with GraphStore(neo4j) as store, pytest.raises(DatabaseError, match="newer graphstore"):
        store.collections()


def test_graphs_of_older_rules_are_rebuilt_from_the_text(store, neo4j):
    store.ingest(FIRE, "c")
    store.driver.execute_query(
        """MATCH (s:Store), (d:Document)-[:HAS_ANALYSIS]->(a), (c:Concept {name: 'fire'})
        SET s.analysis = 0, d.analysis = 0, a.data = 'in an older form', c.name = 'blaze'"""
    )
    with GraphStore(neo4j) as reopened:
        assert reopened.graph("c:a").concepts == ["dock", "fire"]
        assert [
            row["name"] for row in reopened.query("MATCH (c:Concept) RETURN c.name AS name ORDER BY name").rows
        ] == ["dock", "fire"]


def test_a_wrong_password(neo4j):
    with pytest.raises(DatabaseError, match="NEO4J_PASSWORD"):
        GraphStore(replace(neo4j, password="wrong")).collections()


def test_a_missing_database(neo4j):
    with pytest.raises(DatabaseError, match="NEO4J_DATABASE"):
        GraphStore(replace(neo4j, database="elsewhere")).collections()


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down(scheme):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(DatabaseError, match="does not answer"):
            GraphStore(Connection(f"{scheme}://127.0.0.1:{unheard.getsockname()[1]}")).collections()


@pytest.mark.parametrize("uri", ["localhost:7687", "http://127.0.0.1", "bolt://127.0.0.1:port"])
def test_a_bad_address(uri):
    with pytest.raises(UsageError, match="not an address"):
        GraphStore(Connection(uri)).collections()


def test_a_server_that_is_too_old(neo4j, monkeypatch):
    monkeypatch.setattr(database, "OLDEST_SERVER", (9999, 0))
    with pytest.raises(DatabaseError, match="or later"):
        GraphStore(neo4j).collections()


def test_routing_and_a_driver_of_ones_own(store, neo4j):
    with GraphDatabase.driver(neo4j.uri.replace("bolt:", "neo4j:"), auth=(neo4j.username, neo4j.password)) as driver:
        with GraphStore(driver=driver) as routed:
            assert routed.ingest(FIRE, "c").added == 1
        assert driver.execute_query("MATCH (d:Document) RETURN count(d)").records[0][0] == 1
