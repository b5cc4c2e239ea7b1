// The key and id of each entity and event of $collection. No row means that the work with this $token is out of date.
MATCH (collection:Collection {name: $collection})
WHERE collection.resolution = $token
RETURN COLLECT { MATCH (collection)-[:HAS_ENTITY|HAS_EVENT]->(node) RETURN [node.key, elementId(node)] } AS nodes
