// The sentences that name the entity with the $key in $collection, oldest first, each with the other entities in it.
// Of a much-named entity, only the first and the last $most and the sentence that gives its role.
MATCH (:Collection {name: $collection})-[:HAS_ENTITY]->(entity)
WHERE entity.key = $key
MATCH (entity)<-[names:NAMES]-(sentence)<-[:HAS_SENTENCE]-(document)
WITH * ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position
WITH entity, collect([document, sentence, names]) AS found
UNWIND [i IN range(0, size(found) - 1) WHERE i < $most OR i >= size(found) - $most OR found[i][2].gives_role | found[i]] AS row
WITH entity, row[0] AS document, row[1] AS sentence, row[2] AS names
RETURN [document.id, document.source, document.date, sentence.start, sentence.end, sentence.text] AS sentence,
       document.origin AS origin, sentence.position AS position,
       names.says IS NOT NULL AS says, names.gives_role IS NOT NULL AS gives_role,
       [(sentence)-[:NAMES]->(other) WHERE other <> entity | [other.name, other.kind]] AS others
