"""The whole graph as plain values, for comparing two stores."""

from collections import Counter

# When and from where a thing came is not part of what it is.
_INCIDENTAL = {"ingested_at", "root", "story_label", "story_texts"}
_GRAPH = """
RETURN COLLECT { MATCH (n) WHERE NOT n:Store RETURN [elementId(n), labels(n), properties(n)] },
       COLLECT { MATCH (a)-[r]->(b) RETURN [elementId(a), type(r), properties(r), elementId(b)] }
"""


def _frozen(properties):
    return repr(sorted(item for item in properties.items() if item[0] not in _INCIDENTAL))


def snapshot(store):
    ((found, edges),) = store.driver.execute_query(_GRAPH).records
    nodes = {id: f"{sorted(labels)} {_frozen(properties)}" for id, labels, properties in found}
    return Counter(nodes.values()) + Counter((nodes[a], kind, _frozen(r), nodes.get(b)) for a, kind, r, b in edges)
