// Each entity of $collection with the concepts that stand for it, and how many distinct texts of $keys name it.
MATCH (:Collection {name: $collection})-[:HAS_ENTITY]->(entity)
WITH entity, COUNT {
  MATCH (entity)<-[:NAMES]-()<-[:HAS_SENTENCE]-(document) WHERE document.key IN $keys RETURN DISTINCT document.origin
} AS votes
WHERE votes > 0
RETURN entity.name AS name, entity.kind AS kind, entity.role AS role, votes,
       COLLECT { MATCH (entity)-[:KNOWN_AS]->(concept) RETURN concept.name ORDER BY concept.name } AS concepts
ORDER BY entity.weight DESC, name, kind
