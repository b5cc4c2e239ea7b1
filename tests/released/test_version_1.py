"""What commit 5ab4de5 stored opens whole.

That commit wrote both files, and they never change. `store-1.jsonl` lists its store's schema, then every node, and then
every edge, whose ends are counted among the nodes.
"""

from pathlib import Path

import pytest
from processes import assert_all_succeed, kill_after, on_store
from released_store import from_store
from snapshot import snapshot

from graphstore import Document, GraphStore

HERE = Path(__file__).parent


def from_backup(store):
    store.import_(HERE / "backup-1.jsonl")


@pytest.mark.parametrize("restore", [from_store, from_backup])
def test_documents_reader_alias_and_judgement_are_all_there(store, neo4j, wipe, restore):
    restore(store)
    with GraphStore(neo4j) as opened:
        monday, tuesday = opened.reports("harbour")
        assert (monday.document.title, monday.document.date) == ("Fire closes Port Ellin docks", "2026-03-02")
        assert tuesday.sentences[2].text == "Ferries now leave from a fishing pier."
        assert [(alias.name, alias.concept) for alias in opened.aliases("harbour")] == [("blaze", "fire")]
        assert "blaze" not in monday.sentences[1].concepts
        (judgement,) = opened.judgements("harbour")
        assert (judgement.judge, judgement.type, judgement.intact) == ("ben", "elaboration", True)
        assert [link.judged for link in opened.links("harbour", types=["elaboration"])] == [True]
        ann = opened.reader("ann")
        assert ([interest.name for interest in ann.interests], [read.sentences for read in ann.read]) == (
            ["ferry"],
            [3],
        )
        news = [line.text for line in opened.summarize("harbour", reader="ann").sentences]
        assert sorted(news) == sorted([tuesday.sentences[0].text, tuesday.sentences[2].text])
        assert len(opened.search("crane").hits) == 2


def test_an_upgraded_store_has_the_graph_of_a_clean_build(store, neo4j, wipe):
    from_store(store)
    with GraphStore(neo4j) as opened:
        opened.entities("harbour")
        upgraded, reader = snapshot(opened), opened.export_reader("ann")
        fields = ("id", "title", "date", "text", "source")
        documents = [Document(**{f: getattr(r.document, f) for f in fields}) for r in opened.reports("harbour")]
        wipe()
        opened.ingest(documents, "harbour")
        opened.import_reader(reader)
        opened.alias("harbour", "blaze", "fire")
        opened.judge("harbour", "elaboration", ("tuesday", 2), ("monday", 0), judge="ben")
        opened.entities("harbour")
        assert snapshot(opened) == upgraded


def test_an_upgrade_that_is_killed_and_then_raced_ends_as_an_undisturbed_one(store, neo4j):
    from_store(store)
    with GraphStore(neo4j) as opened:
        opened.entities("harbour")
        undisturbed = snapshot(opened)
    from_store(store)
    for query in ("documents/outdate_all", "documents/create"):
        kill_after(query, neo4j, "store.init()")
    assert_all_succeed([on_store(neo4j, "store.entities('harbour'); assert store.search('crane').hits") for _ in "ab"])
    assert snapshot(store) == undisturbed
