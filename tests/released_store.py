"""Put the store that version 1 wrote in place of what a server holds."""

import json
from base64 import b64decode
from datetime import date, datetime
from pathlib import Path

HERE = Path(__file__).parent / "released"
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
