// For each day, how many documents have a concept, out of how many.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)
WHERE document.day IS NOT NULL
WITH document, EXISTS { (document)-[:HAS_CONCEPT]->(:Concept {name: toLower($concept)}) } AS has
RETURN document.day AS day, count(CASE WHEN has THEN 1 END) AS documents, count(*) AS out_of
ORDER BY day
