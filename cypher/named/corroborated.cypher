// The sentences that most other texts say too, in the same words or in others, by the test that citations pass.
// $collection: the collection to look in
// $top = 20: how many to give
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_SENTENCE]->(sentence:Sentence)
MATCH (sentence)-[link:CST]-(source)<-[:HAS_SENTENCE]-(other)
WHERE other.origin <> document.origin
  AND (link.type IN ['identity', 'equivalence'] OR link.type = 'subsumption' AND endNode(link) = sentence)
  AND true IN COLLECT { MATCH (source)-[check:CHECKED]->(sentence) RETURN check.held }
CALL (document, sentence, other, source, link) {
  MATCH (j:Judgement {collection: $collection})
  USING INDEX SEEK j:Judgement(collection)
  WITH j, [h IN j.source_sentences | [j.source_document, h]] + [h IN j.target_sentences | [j.target_document, h]] AS ends
  WHERE j.type = link.type AND [document.id, sentence.hash] IN ends AND [other.id, source.hash] IN ends
  RETURN sum(CASE j.verdict WHEN 'confirmed' THEN 1 ELSE -1 END) AS support
}
WITH * WHERE support >= 0
WITH document, sentence, count(DISTINCT other.origin) AS others
ORDER BY others DESC, document.id, sentence.position
WITH sentence.hash AS hash, collect({other_texts: others, document: document.id, text: sentence.text})[0] AS first
RETURN first.other_texts AS other_texts, first.document AS document, first.text AS text
ORDER BY other_texts DESC, document, text
LIMIT $top
