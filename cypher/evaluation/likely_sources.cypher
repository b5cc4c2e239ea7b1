// For each list of concepts in $sentences, the $each documents of $collection that have most of its rarest ones.
MATCH (collection:Collection {name: $collection})
UNWIND $sentences AS names
CALL (collection, names) {
  UNWIND names AS name
  MATCH (concept:Concept {name: name})
  WITH concept, COUNT { (concept)<-[:HAS_CONCEPT]-() } AS holders
  ORDER BY holders, concept.name LIMIT 12
  MATCH (concept)<-[:HAS_CONCEPT]-(document)-[:IN]->(collection)
  WITH document, sum(toInteger(1000 * log(1 + 1.0 * $documents / holders))) AS weight
  ORDER BY weight DESC, document.id LIMIT $each
  RETURN document.id AS id
}
RETURN DISTINCT id ORDER BY id
