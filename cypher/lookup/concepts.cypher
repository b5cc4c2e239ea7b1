// The concepts of $collection whose names hold any of $parts, most used first, each with the entities that go by it.
MATCH (collection:Collection {name: $collection})<-[:IN]-()-[has:HAS_CONCEPT]->(concept)
WHERE any(part IN $parts WHERE concept.name CONTAINS part)
WITH collection, concept, sum(has.weight) AS sentences ORDER BY sentences DESC, concept.name
RETURN collect([concept.name,
  [(concept)<-[:KNOWN_AS]-(entity)<-[:HAS_ENTITY]-(own) WHERE own = collection | [entity.key, entity.kind]]]) AS concepts
