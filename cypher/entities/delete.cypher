// Delete the entities and events with the element ids $ids.
UNWIND $ids AS id
MATCH (node) WHERE elementId(node) = id
DETACH DELETE node
