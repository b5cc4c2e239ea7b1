// For each day, how many documents have a concept, out of how many.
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
WITH collect(DISTINCT document) AS having
MATCH (:Collection {name: $collection})<-[:IN]-(document)
WHERE document.day IS NOT NULL
RETURN document.day AS day, count(CASE WHEN document IN having THEN 1 END) AS documents, count(*) AS out_of
ORDER BY day
