// Who first reported a fact: the documents that name two concepts in one sentence, or just one, oldest first.
// $collection: the collection to look in
// $concept: a concept or an entity, or a list of their exact names
// $with = "": a second one
// $top = 5: how many documents to give
MATCH (collection:Collection {name: $collection})
CALL (collection) {
  UNWIND [] + $concept AS name
  MATCH (concept:Concept {name: CASE name WHEN $concept THEN toLower(name) ELSE name END})
        <-[:MENTIONS]-(sentence)<-[:HAS_SENTENCE]-(document)
  USING INDEX SEEK concept:Concept(name)
  WHERE [(document)-[:IN]->(own) | own] = [collection]
  RETURN document, sentence
  UNION
  MATCH (collection)-[:HAS_ENTITY]->(entity)<-[:NAMES]-(sentence)<-[:HAS_SENTENCE]-(document)
  WHERE entity.name IN [] + $concept
  RETURN document, sentence
  UNION
  // The parse may cut a phrase in two, so the first name is also looked for as it is written.
  WITH toLower(([] + $concept)[0]) AS phrase WHERE phrase CONTAINS ' '
  MATCH (collection)<-[:IN]-(document)-[:HAS_SENTENCE]->(sentence)
  WHERE toLower(sentence.text) CONTAINS phrase AND sentence.kind <> 'debris'
    AND sentence.text =~ '(?isU).*\\b\\Q' + phrase + '\\E(e?s)?\\b.*'
  RETURN document, sentence
}
WITH document, sentence,
     [name IN [] + $with | CASE name WHEN $with THEN toLower(name) ELSE name END] + $with AS others
WHERE document.date IS NOT NULL
  AND ($with = '' OR any(name IN [(sentence)-[:MENTIONS|NAMES]->(named) | named.name] WHERE name IN others)
       OR others[0] CONTAINS ' ' AND toLower(sentence.text) CONTAINS toLower(others[0]))
WITH document, sentence ORDER BY sentence.position
WITH document, collect(sentence.text)[0] AS text
ORDER BY datetime(document.date).epochSeconds, document.id
LIMIT $top
RETURN document.date AS date, document.source AS source, document.id AS document, text
