// Delete the documents $keys with all that is derived from them, and the concepts that only they had.
// The documents that were compared with them need their links made again.
// The entities and events that they name go too, with those entities' events, until they are resolved again.
CALL () {
  UNWIND $keys AS key
  MATCH (document:Document {key: key})-[:IN]->(collection)
  USING INDEX SEEK document:Document(key)
  REMOVE collection.resolution
  WITH document
  MATCH (document)-[:HAS_SENTENCE]->()-[:NAMES|TELLS]->(named)
  WITH DISTINCT named
  UNWIND [(named)<-[:INVOLVES]-(event) | event] + named AS node
  WITH DISTINCT node
  DETACH DELETE node
}
UNWIND $keys AS key
MATCH (document:Document {key: key})
CALL (document) {
  MATCH (document)-[:COMPARED]-(other:Document)-[:IN]->(collection:Collection)
  WHERE NOT (other)-[:PENDING]->()
  WITH DISTINCT other, collection
  CREATE (other)-[:PENDING]->(collection)
}
CALL (key) { MATCH ()-[relation:ISA {document: key}]->() DELETE relation }
CALL (key) { MATCH ()-[relation:RELATED_TO {document: key}]->() DELETE relation }
CALL (document) { MATCH (document)-[:HAS_SENTENCE]->()-[:STATES|GIVES]->(part:Figure|Difference) DETACH DELETE part }
CALL (document) { MATCH (document)-[:HAS_SENTENCE|HAS_ANALYSIS]->(part:Sentence|Analysis) DETACH DELETE part }
WITH document, COLLECT { MATCH (document)-[:HAS_CONCEPT]->(concept) RETURN concept } AS concepts
DETACH DELETE document
WITH collect(concepts) AS lists
UNWIND lists AS concepts
UNWIND concepts AS concept
WITH DISTINCT concept
WHERE NOT (concept)<-[:HAS_CONCEPT]-()
DETACH DELETE concept
