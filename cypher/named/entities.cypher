// The people, organisations and places, most important first, with the days on which reports name them.
// $collection: the collection to look in
// $kind = "": only `person`, `organisation` or `place`
// $top = 30: how many to give
MATCH (:Collection {name: $collection})-[:HAS_ENTITY]->(entity)
WHERE $kind IN ['', entity.kind]
WITH entity ORDER BY entity.weight DESC, entity.name, entity.kind LIMIT $top
MATCH (entity)<-[:NAMES]-()<-[:HAS_SENTENCE]-(document)
WITH entity, min(document.day) AS first_day, max(document.day) AS last_day
ORDER BY entity.weight DESC, entity.name, entity.kind
RETURN entity.name AS name, entity.kind AS kind, entity.texts AS texts, first_day, last_day, entity.role AS role
