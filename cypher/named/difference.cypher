// The concepts that one document has and another lacks.
// $collection: the collection to look in
// $document: the first document's id
// $other: the second one's
MATCH (given:Document {id: $document})-[:IN]->(collection:Collection {name: $collection})
MATCH (collection)<-[:IN]-(other:Document {id: $other})
MATCH (given)-[has:HAS_CONCEPT]->(concept:Concept)
WHERE NOT (other)-[:HAS_CONCEPT]->(concept)
RETURN concept.name AS concept, has.weight AS sentences
ORDER BY sentences DESC, concept
