// The most important events, by the day, month or year in which they happened.
// $collection: the collection to look in
// $entity = "": only those that involve the entity of this name
// $since = "": only from this day on
// $until = "": only up to this day
// $top = 30: how many to give
MATCH (:Collection {name: $collection})-[:HAS_EVENT]->(event)
WHERE left($since, size(event.date)) <= event.date AND ($until = '' OR event.date <= $until)
  AND ($entity = '' OR $entity IN [(event)-[:INVOLVES]->(entity) | entity.name])
WITH event ORDER BY event.minor, event.weight DESC, event.date, event.key LIMIT $top
MATCH (event)<-[tells:TELLS]-(sentence)<-[:HAS_SENTENCE]-(document)
WHERE tells.role = 'shown'
WITH * ORDER BY event.date, document.date, document.id, sentence.position
RETURN event.date AS date, event.status AS status, event.texts AS texts, document.id AS document, sentence.text AS text
