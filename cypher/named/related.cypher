// The concepts that are related to one, in either direction. The forms of an entity's name count as one.
// $collection: the collection to look in
// $concept: a concept, or a list of them
// $top = 30: how many to give
WITH [name IN [] + $concept | toLower(name)] AS names
UNWIND names AS name
MATCH (concept:Concept {name: name})-[relation:RELATED_TO]-(other)
USING INDEX SEEK concept:Concept(name)
WHERE NOT other.name IN names
MATCH (document:Document {key: relation.document})-[:IN]->(collection)
USING INDEX SEEK document:Document(key)
WHERE collection.name = $collection
WITH collection, other, collect(document.origin) AS origins
WITH other, origins,
     [(other)<-[:KNOWN_AS]-(entity)<-[:HAS_ENTITY]-(own) WHERE own = collection | toLower(entity.name)] AS entities
UNWIND origins AS origin
RETURN CASE size(entities) WHEN 1 THEN entities[0] ELSE other.name END AS concept, count(DISTINCT origin) AS texts
ORDER BY texts DESC, concept
LIMIT $top
