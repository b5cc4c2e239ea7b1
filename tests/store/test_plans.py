"""No query that works on a part of the store may read all of it."""

import re

from graphstore.store.statements import folder

# These are about the whole store, or run once in its life.
WHOLE = re.compile(
    r"schema/(migration|occupants|await)|documents/(collections|outdate_all)|readers/names|transfer/|search/(index|ready)"
)
SCANS = re.compile(
    r"AllNodesScan|\w*LabelsScan|NodeByLabelScan|\w+RelationshipTypeScan|\w*AllRelationshipsScan|\w+IndexScan"
)


def scans(plan):
    own = [plan["args"].get("Details", "")] if SCANS.match(plan["operatorType"]) else []
    return own + [found for child in plan.get("children", []) for found in scans(child)]


def test_no_query_scans_a_whole_label(store):
    found = {}
    for path in sorted(folder().glob("*/*.cypher")):
        name = f"{path.parent.name}/{path.stem}"
        if not WHOLE.match(name):
            plan = store.driver.execute_query(f"EXPLAIN {path.read_text(encoding='utf-8')}").summary.plan
            found[name] = [scan for scan in scans(plan) if not re.search(r":(Store|Collection)\b", scan)]
    assert len(found) > 50
    assert {name: own for name, own in found.items() if own} == {}
