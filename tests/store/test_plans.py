"""No query that works on a part of the store may read all of it, whatever the statistics that it is planned by."""

import re
from pathlib import Path

import pytest
from corpus import write_corpus

from graphstore import Document
from graphstore.store.statements import folder

EXAMPLES = Path(__file__).parents[2] / "examples"
# These are about the whole store, or run once in its life.
WHOLE = re.compile(
    r"schema/(migration|occupants|await)|documents/(collections|outdate_all)|readers/(names|move_seen)|transfer/|search/(index|ready)"
)
SCANS = re.compile(
    r"AllNodesScan|\w*LabelsScan|NodeByLabelScan|\w+RelationshipTypeScan|\w*AllRelationshipsScan|\w+Index\w*Scan"
)


def scans(plan):
    own = [plan["args"].get("Details", "")] if SCANS.match(plan["operatorType"]) else []
    return own + [found for child in plan.get("children", []) for found in scans(child)]


def all_scans(store):
    """Each query's scans, when it is planned anew by the store's present statistics."""
    store.driver.execute_query("CALL db.prepareForReplanning()")
    found = {}
    for path in sorted(folder().glob("*/*.cypher")):
        name = f"{path.parent.name}/{path.stem}"
        if not WHOLE.match(name):
            plan = store.driver.execute_query(f"EXPLAIN {path.read_text(encoding='utf-8')}").summary.plan
            found[name] = [scan for scan in scans(plan) if not re.search(r":(Store|Collection)\b", scan)]
    assert len(found) > 50
    return {name: own for name, own in found.items() if own}


def empty(store, _):
    store.init()


def one_document(store, _):
    store.ingest([Document(id="a", text="The ferry left Brell at noon.")], "one")


def small(store, _):
    store.ingest(EXAMPLES, "crash")
    store.mark_read("ann", "crash")
    store.alias("crash", "express", "train")
    first, second = (entry.id for entry in store.documents("crash")[:2])
    store.judge("crash", "overlap", (first, 1), (second, 1), judge="ann")


def large(store, tmp_path):
    store.ingest(write_corpus(tmp_path / "large.jsonl", 300, per_collection=10, sentences=3))


@pytest.mark.parametrize("fill", [empty, one_document, small, large])
def test_no_query_scans_a_whole_label_or_index(store, tmp_path, fill):
    fill(store, tmp_path)
    assert all_scans(store) == {}


def hits(profile):
    return profile["dbHits"] + sum(map(hits, profile.get("children", [])))


def test_plans_made_for_a_small_store_do_no_more_work_once_it_has_grown(store, tmp_path):
    store.ingest(EXAMPLES, "crash")
    keys = [entry.key for entry in store.documents("crash")]
    ((window,),) = store.driver.execute_query("MATCH (c:Collection) RETURN c.window").records
    given = {"keys": keys, "window": window, "collection": "crash", "containing": "rail", "top": 5}
    store.driver.execute_query("CALL db.prepareForReplanning()")

    def work():
        # With replan=skip, the server keeps the plan that it has cached.
        return {
            name: hits(store.driver.execute_query(f"CYPHER replan=skip PROFILE {text}", given).summary.profile)
            for name in ("links/copies", "links/neighbours", "named/concepts", "named/corroborated")
            for text in [(folder() / f"{name}.cypher").read_text(encoding="utf-8")]
        }

    before = work()
    large(store, tmp_path)
    assert all(before.values())
    assert work() == pytest.approx(before, rel=0.1)
