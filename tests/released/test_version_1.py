"""What commit 5ab4de5 stored opens whole.

That commit wrote both files, and they never change. `store-1.jsonl` lists its store's schema, then every node, and then
every edge, whose ends are counted among the nodes.
"""

import json
from base64 import b64decode
from datetime import date, datetime
from pathlib import Path

import pytest
from snapshot import snapshot

from graphstore import Document, GraphStore

HERE = Path(__file__).parent
TYPES = {"bytes": b64decode, "date": date.fromisoformat, "datetime": datetime.fromisoformat}


def typed(value):
    return next((TYPES[kind](text) for kind, text in value.items() if kind in TYPES and len(value) == 1), value)


def from_store(store):
    run = store.driver.execute_query
    run("MATCH (n) DETACH DELETE n")
    for kind, listing in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "INDEXES")):
        for (name,) in run(f"SHOW {listing} YIELD name WHERE name STARTS WITH 'graphstore'").records:
            run(f"DROP {kind} {name}")
    lines = (HERE / "store-1.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line, object_hook=typed) for line in lines]
    for row in rows:
        if "schema" in row:
            run(row["schema"])
    run(
        """UNWIND $nodes AS row CREATE (n:$(row.label)) SET n = row.properties WITH collect(n) AS nodes
        UNWIND $edges AS row WITH row, nodes[row.ends[0]] AS a, nodes[row.ends[1]] AS b
        CREATE (a)-[r:$(row.type)]->(b) SET r = row.properties""",
        nodes=[row for row in rows if "label" in row],
        edges=[row for row in rows if "ends" in row],
    )
    run("CALL db.awaitIndexes()")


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
