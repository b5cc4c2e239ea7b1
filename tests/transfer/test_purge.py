"""`db purge` and the other `db` commands, on a private server of their own."""

import pytest

from graphstore import GraphStore
from graphstore.model.documents import Document
from graphstore.runtime import private

SECRET = "zyxwvutorium"
EVERYTHING = """
MATCH (a) OPTIONAL MATCH (a)-[r]->(b)
RETURN labels(a) AS labels, properties(a) AS a, type(r) AS type, properties(r) AS r, properties(b) AS b
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHSTORE_HOME", str(tmp_path))
    yield tmp_path
    private.stop(tmp_path)


def holders(home, word):
    return [path for path in home.rglob("*") if path.is_file() and word.encode() in path.read_bytes().lower()]


def contents(store):
    schema = store.query("SHOW INDEXES YIELD name, state, type WHERE type <> 'LOOKUP'").rows
    return sorted(map(repr, [*store.query(EVERYTHING, limit=None), *schema]))


def test_purge_leaves_no_trace_of_a_removed_word_and_loses_nothing_else(home, command):
    assert command("db", "start", "--keep", "--format", "json").json["keep"]
    with GraphStore() as store:
        gone = Document(id=SECRET, title=SECRET, text=f"The {SECRET} burned on Tuesday. Crews fought the fire.")
        store.ingest([gone, Document(id="kept", date="2026-03-04", text="Crews fought the fire.")], "port")
        store.query("CREATE (:Note:Mine {on: date()})-[:`ABOUT IT` {n: [1.5]}]->()", write=True)
        assert store.search(SECRET).total == 1
        store.remove("port", [SECRET])
        store.export(home / "before.jsonl")
        times = "MATCH (d:Document) RETURN toString(d.ingested_at)"
        ingested = store.query(times)
        before, address = contents(store), store.server_status(password=True)
        assert holders(home, SECRET)

        assert command("db", "purge").code == 0

        assert not holders(home, SECRET)
        after = command("db", "status", "--show-password", "--format", "json").json
        assert (after["uri"], after["password"], after["keep"]) == (address.uri, address.password, True)
        assert address.password not in command("db", "status").stdout
        assert contents(store) == before
        assert store.query(times) == ingested
        store.export(home / "after.jsonl")
        assert (home / "after.jsonl").read_bytes() == (home / "before.jsonl").read_bytes()
        assert store.search("fire").total == 1
    assert command("db", "stop", "--format", "json").json == {"stopped": True}


def test_commands_on_an_unused_home_start_nothing(home, command):
    assert "was not running" in command("db", "stop").stdout
    assert command("db", "status", "--format", "json").json["running"] is False
    assert command("db", "purge").code == 0
    assert not list(home.iterdir())


def test_another_server_is_described_and_never_controlled(cli):
    status = cli("db", "status", "--format", "json").json
    assert (status["private"], status["running"], status["password"]) == (False, True, None)
    for action in ("start", "stop", "purge"):
        refused = cli("db", action)
        assert (refused.code, "NEO4J_URI" in refused.stderr) == (2, True)
