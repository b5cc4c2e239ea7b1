// What was said of a concept, oldest first. A sentence that was copied is given once.
// $collection: the collection to look in
// $concept: a concept or an entity, or a list of their exact names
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
WITH sentence, document ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position
WITH sentence.hash AS hash, collect([document, sentence])[0] AS first
WITH first[0] AS document, first[1] AS sentence
ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position
RETURN document.day AS day, document.source AS source, document.id AS document, sentence.text AS text
