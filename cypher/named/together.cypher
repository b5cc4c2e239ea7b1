// The entities that share sentences with one, each with the shortest such sentence.
// $collection: the collection to look in
// $entity: an entity's name
// $top = 20: how many to give
MATCH (:Collection {name: $collection})-[:HAS_ENTITY]->(entity)
WHERE entity.name = $entity
MATCH (entity)<-[:NAMES]-(sentence)-[:NAMES]->(other), (document)-[:HAS_SENTENCE]->(sentence)
WITH * ORDER BY size(sentence.text), document.id, sentence.position
WITH other, count(DISTINCT document.origin) AS texts, count(DISTINCT sentence.hash) AS sentences,
     collect([document.id, sentence.text])[0] AS first
RETURN other.name AS name, other.kind AS kind, texts, first[0] AS document, first[1] AS text
ORDER BY texts DESC, sentences DESC, name
LIMIT $top
