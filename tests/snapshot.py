"""The whole graph as plain values, for comparing two stores."""

from collections import Counter

# When and from where a thing came is not part of what it is.
_INCIDENTAL = {"ingested_at", "root", "story_label", "story_texts"}


def _frozen(entity):
    return tuple(sorted((key, repr(value)) for key, value in entity.items() if key not in _INCIDENTAL))


def snapshot(store):
    found = store.driver.execute_query("MATCH (n) WHERE NOT n:Store RETURN n").records
    nodes = {node.element_id: (tuple(sorted(node.labels)), _frozen(node)) for (node,) in found}
    edges = store.driver.execute_query("MATCH (a)-[r]->(b) RETURN elementId(a), r, elementId(b)").records
    return Counter(nodes.values()) + Counter((nodes[a], r.type, _frozen(r), nodes.get(b)) for a, r, b in edges)
