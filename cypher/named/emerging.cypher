// Concepts that first appear on or after a day, by the number of distinct texts that have them.
// $collection: the collection to look in
// $since: a day, as YYYY-MM-DD
// $top = 30: how many to give
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_CONCEPT]->(concept:Concept)
WHERE document.day IS NOT NULL
WITH concept, min(document.day) AS first_day, count(DISTINCT document.origin) AS texts
WHERE first_day >= date($since)
RETURN concept.name AS concept, first_day, texts
ORDER BY texts DESC, first_day, concept
LIMIT $top
