// Pairs of sentences that contradict each other, less those that most judges rejected.
// $collection: the collection to look in
// $concept = "": only where one of the two mentions this
MATCH (:Collection {name: $collection})<-[:IN]-(a:Document)-[:HAS_SENTENCE]->(one:Sentence)
MATCH (one)-[link:CST {type: 'contradiction'}]->(two:Sentence)<-[:HAS_SENTENCE]-(b:Document)
WHERE $concept = '' OR any(side IN [one, two] WHERE EXISTS { (side)-[:MENTIONS]->(:Concept {name: toLower($concept)}) })
CALL (a, b, one, two) {
  MATCH (j:Judgement {collection: $collection, type: 'contradiction'})
  WITH j, [h IN j.source_sentences | [j.source_document, h]] + [h IN j.target_sentences | [j.target_document, h]] AS ends
  WHERE [a.id, one.hash] IN ends AND [b.id, two.hash] IN ends
  RETURN sum(CASE j.verdict WHEN 'confirmed' THEN 1 ELSE -1 END) AS support
}
WITH * WHERE support >= 0
ORDER BY link.confidence DESC, a.id, one.position, b.id, two.position
RETURN link.confidence AS confidence, a.id AS document, one.text AS text, b.id AS other, two.text AS other_text
