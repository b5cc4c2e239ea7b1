// Concepts that first appear on or after a day, by the number of distinct texts that have them.
// $collection: the collection to look in
// $since: a day, such as 2026-03-06
// $top = 30: how many to give
MATCH (collection:Collection {name: $collection})<-[:IN]-(document)-[has:HAS_CONCEPT]->(concept)
WHERE document.day IS NOT NULL
WITH collection, concept, min(document.day) AS first_day, count(DISTINCT document.origin) AS texts,
     sum(has.weight) AS sentences
WHERE first_day >= date($since)
WITH *, [(concept)<-[:KNOWN_AS]-(entity)<-[:HAS_ENTITY]-(own) WHERE own = collection | entity] AS entities
// A new form of a known name is not new.
WHERE none(entity IN entities
           WHERE any(day IN [(entity)<-[:NAMES]-()<-[:HAS_SENTENCE]-(d) | d.day] WHERE day < date($since)))
WITH * ORDER BY texts DESC, entities = [] AND NOT concept.name CONTAINS ' ', sentences DESC, first_day, concept.name
LIMIT $top
RETURN concept.name AS concept, first_day, texts
