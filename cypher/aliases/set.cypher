// Let $name mean $concept in $collection, or nothing special if $concept is null. Mark for rebuilding the documents
// that have the name, as a concept or a short form, or the concept that it meant until now ($before).
CALL () { MATCH (alias:Alias {collection: $collection, name: $name}) DELETE alias }
CALL () {
  WITH $concept AS concept WHERE concept IS NOT NULL
  CREATE (:Alias {collection: $collection, name: $name, concept: concept})
}
MATCH (store:Store {name: 'graphstore'}), (collection:Collection {name: $collection})
REMOVE collection.resolution
WITH store, collection
CALL (collection) {
  MATCH (concept:Concept)<-[:HAS_CONCEPT]-(document:Document)-[:IN]->(collection)
  WHERE concept.name IN [$name, $before]
  RETURN document
  UNION
  MATCH (collection)<-[:IN]-(document:Document)-[:HAS_ANALYSIS]->(analysis:Analysis)
  WHERE $name IN analysis.short_forms
  RETURN document
}
MERGE (document)-[:OUTDATED]->(store)
RETURN count(document) AS documents
