// The $most sentences of $collection that most other texts seem to say too, each with the sentences that seem to.
MATCH (collection:Collection {name: $collection})
USING INDEX SEEK collection:Collection(name)
MATCH (collection)<-[:IN]-(document)-[:HAS_SENTENCE]->(sentence)-[link:CST]-(source)<-[:HAS_SENTENCE]-(other)
WHERE sentence.kind = 'body' AND other.origin <> document.origin
  AND (link.type IN ['identity', 'equivalence'] OR link.type = 'subsumption' AND endNode(link) = sentence)
WITH document, sentence, count(DISTINCT other.origin) AS others, sum(link.confidence) AS confidence,
     collect(DISTINCT [other.key, source.position]) AS sources
RETURN document.key AS key, sentence.position AS position, sources
ORDER BY round(confidence, 2) DESC, others DESC, key, position
LIMIT $most
