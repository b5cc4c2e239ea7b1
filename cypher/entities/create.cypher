// Write $entities into $collection. Each of $documents has a key and its edges: a sentence's position, an index into
// $entities, and the properties of the edge. Returns the new nodes' element ids.
MATCH (collection:Collection {name: $collection})
CALL (collection) {
  UNWIND $entities AS row
  CREATE (collection)-[:HAS_ENTITY]->(entity:Entity)
  SET entity = row.properties
  WITH entity, row
  CALL (entity, row) {
    UNWIND row.concepts AS name
    MATCH (concept:Concept {name: name})
    USING INDEX SEEK concept:Concept(name)
    CREATE (entity)-[:KNOWN_AS]->(concept)
  }
  RETURN collect(entity) AS entities
}
CALL (entities) {
  UNWIND $documents AS row
  MATCH (document:Document {key: row.key})
  USING INDEX SEEK document:Document(key)
  WITH row, COLLECT { MATCH (document)-[:HAS_SENTENCE]->(s) RETURN s ORDER BY s.position } AS sentences
  UNWIND row.edges AS edge
  WITH sentences[edge[0]] AS sentence, entities[edge[1]] AS entity, edge[2] AS properties
  CREATE (sentence)-[names:NAMES]->(entity)
  SET names = properties
}
RETURN [entity IN entities | elementId(entity)] AS ids
