// The documents most like one, by the concepts that they share (Dice's coefficient).
// $collection: the collection to look in
// $document: the document's id
// $top = 10: how many to give
MATCH (collection:Collection {name: $collection})<-[:IN]-(given:Document {id: $document})
MATCH (given)-[:HAS_CONCEPT]->(:Concept)<-[:HAS_CONCEPT]-(other:Document)
WITH collection, given, other, count(*) AS shared
WHERE (other)-[:IN]->(collection)
WITH other, shared, COUNT { (given)-[:HAS_CONCEPT]->() } + COUNT { (other)-[:HAS_CONCEPT]->() } AS both
RETURN other.id AS document, round(2.0 * shared / both, 3) AS similarity, shared, other.title AS title
ORDER BY similarity DESC, document
LIMIT $top
