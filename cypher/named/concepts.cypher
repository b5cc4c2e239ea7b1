// Concepts whose names hold some text, by the number of distinct texts that have them.
// $collection: the collection to look in
// $containing = "": part of a name
// $top = 30: how many to give
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[has:HAS_CONCEPT]->(concept)
WHERE concept.name CONTAINS toLower($containing)
RETURN concept.name AS concept, count(DISTINCT document.origin) AS texts, sum(has.weight) AS sentences
ORDER BY texts DESC, sentences DESC, concept
LIMIT $top
