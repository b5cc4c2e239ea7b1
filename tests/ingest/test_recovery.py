"""After a kill or a race in any step that derives something, the graph is that of a clean build."""

from pathlib import Path

import pytest
from processes import assert_all_succeed, kill_after, on_store
from snapshot import snapshot

from graphstore import GraphStore
from graphstore.store import documents

EXAMPLES = Path(__file__).parents[2] / "examples"
REPORTS = [EXAMPLES / name for name in ("03-meridian-wire.txt", "04-calvery-ledger.txt", "04-brennock-courier.md")]
DERIVE = "store.entities('c'); store.query('corroborated', {'collection': 'c'})"


def derive(store):
    store.entities("c")
    store.query("corroborated", {"collection": "c"})
    return snapshot(store)


@pytest.fixture(scope="module")
def clean(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest(REPORTS, "c")
        graph = derive(store)
    assert all(kind in repr(graph) for kind in ("CHECKED", "GIVES", "Entity", "Event"))
    return graph


def test_kills_while_claims_entities_and_verdicts_are_written(clean, store, neo4j):
    store.ingest(REPORTS, "c", links=False)
    for query in ("claims/write", "claims/create", "events/create", "verdicts/save"):
        kill_after(query, neo4j, DERIVE)
    assert derive(store) == clean


def test_commands_that_derive_at_once_beside_a_removal(clean, store, neo4j):
    store.ingest([*REPORTS, EXAMPLES / "10-meridian-wire.txt"], "c", links=False)
    store.remove("c", ["10-meridian-wire.txt"])
    store.ingest(EXAMPLES / "07-coast-observer.txt", "c", links=False)
    # Verdicts are kept for the pairs that were asked about, so they are asked for once the collection is settled.
    ready = "print(store.collections() and 'ready', flush=True)"
    racers = [on_store(neo4j, f"{ready}; store.entities('c')") for _ in range(2)]
    assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 2
    store.remove("c", ["07-coast-observer.txt"])
    assert_all_succeed(racers)
    assert_all_succeed([on_store(neo4j, DERIVE) for _ in range(2)])
    assert snapshot(store) == clean


def test_a_first_ingest_that_is_killed_leaves_nothing(store, neo4j):
    kill_after("documents/create", neo4j, f"store.ingest({str(REPORTS[0])!r})")
    assert not snapshot(store)


def test_two_folders_of_one_name_stored_at_once_stay_apart(store, tmp_path, monkeypatch):
    for place in ("north", "south"):
        (tmp_path / place / "news").mkdir(parents=True)
        (tmp_path / place / "news/a.txt").write_text(f"A storm closed the {place} docks.")
    save = documents.save

    def after_the_other(*arguments):
        monkeypatch.setattr(documents, "save", save)
        store.ingest(tmp_path / "north/news", links=False)
        return save(*arguments)

    monkeypatch.setattr(documents, "save", after_the_other)
    result = store.ingest(tmp_path / "south/news", links=False)
    assert (result.added, result.skipped, result.collections) == (1, [], {"south-news": ["a.txt"]})
    assert "north" in store.reports("news")[0].document.text
