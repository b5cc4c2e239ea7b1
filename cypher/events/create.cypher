// Write $events into $collection, each with the element ids of its entities. Each of $documents has a key and its
// edges: a sentence's position, an index into $events, and the edge's properties.
MATCH (collection:Collection {name: $collection})
CALL (collection) {
  UNWIND $events AS row
  CREATE (collection)-[:HAS_EVENT]->(event:Event)
  SET event = row.properties
  WITH event, row
  CALL (event, row) {
    UNWIND row.entities AS id
    MATCH (entity) WHERE elementId(entity) = id
    CREATE (event)-[:INVOLVES]->(entity)
  }
  RETURN collect(event) AS events
}
UNWIND $documents AS row
MATCH (document:Document {key: row.key})
USING INDEX SEEK document:Document(key)
WITH events, row, COLLECT { MATCH (document)-[:HAS_SENTENCE]->(s) RETURN s ORDER BY s.position } AS sentences
UNWIND row.edges AS edge
WITH sentences[edge[0]] AS sentence, events[edge[1]] AS event, edge[2] AS properties
CREATE (sentence)-[tells:TELLS]->(event)
SET tells = properties
