"""The clusters whose differences are labelled, and how a found difference is checked against them."""

import json
from functools import cache
from itertools import combinations
from pathlib import Path

from graphstore.text.words import letters, stems
from training import common

LABELS = Path(__file__).with_name("labels")
_QUALIFIERS = set(stems("a about around at least more most nearly of over some than the to up"))


def clusters(folder, split):
    """Each cluster of a split (`fitted` or `held`) with the name of its group, in the rows of `newsdiff`."""
    if split == "fitted":
        for name in ("newsdiff", "desks"):
            yield from ((name, cluster) for cluster in common.rows(folder, name))
    for row in _rows("differences", split):
        documents = _documents(folder, row["set"])
        docs = {id: documents[row["cluster"], id] for id in row["documents"]}
        differences = [
            difference | {"versions": [_quoted(version, docs) for version in difference["versions"]]}
            for difference in row["differences"]
        ]
        yield row["group"], {"docs": list(docs.values()), "differences": differences}
    yield from (("piles", pile) for pile in _rows("piles", split))


def _rows(name, split):
    lines = (LABELS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if row["split"] == split]


@cache
def _documents(folder, name):
    """A set's documents by cluster and id. Reuters has no clusters."""
    found = {}
    for row in common.rows(folder, name):
        if "docs" in row:
            found |= {(row["id"], doc["id"]): doc for doc in [*row.get("prior_docs", []), *row["docs"]]}
        else:
            found[None, row["id"]] = row
    return found


def _quoted(version, docs):
    return {"statements": [{"document": id, "quote": docs[id]["text"][start:end]} for id, start, end in version]}


def quotes(version, document, sentence):
    """The quotes of a labelled version that a sentence holds."""
    own = (one["quote"] for one in version["statements"] if one["document"] == document)
    return [quote for quote in own if letters(quote) in letters(sentence)]


def is_found(found, labelled):
    """Whether two found versions are two labelled ones. A number must also be the one that was labelled."""
    pairs = []
    for theirs, version in enumerate(labelled["versions"]):
        words = set(stems(" ".join(one["quote"] for one in version["statements"]))) - _QUALIFIERS
        for ours, step in enumerate(found.versions):
            is_stated = any(quotes(version, one.document, one.sentence) for one in step.statements)
            if is_stated and (labelled["about"] not in ("toll", "quantity") or words.intersection(stems(step.text))):
                pairs.append((ours, theirs))
    return any(a[0] != b[0] and a[1] != b[1] for a, b in combinations(pairs, 2))
