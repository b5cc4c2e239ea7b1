"""Generated reports that share many concepts, in any amount."""

import json
import random

_WHO = ["harbour master", "fire crew", "water board", "dock worker", "ferry captain", "town council", "rescue team"]
_DID = ["inspected", "closed", "repaired", "searched", "reopened", "flooded", "guarded", "sold"]
_WHAT = ["fuel store", "sea wall", "grain silo", "rail bridge", "pump house", "ferry ramp", "customs shed", "crane"]
_WHERE = ["Brell", "Orsk", "Tamvik", "Lunde", "Port Hale", "Averne", "Skarra", "Dovrin", "Melby"]


def write_corpus(path, count, seed=0, per_collection=10, sentences=40):
    pick = random.Random(seed).choice

    def sentence():
        who = f"The {pick(_WHO)} of {pick(_WHERE)}"
        return f"{who} {pick(_DID)} the {pick(_WHAT)} near the {pick(_WHAT)} at {pick(_WHERE)}."

    rows = (
        {
            "id": str(i),
            "collection": f"{path.stem}-{i // per_collection}",
            "text": " ".join(sentence() for _ in range(sentences)),
        }
        for i in range(count)
    )
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path
