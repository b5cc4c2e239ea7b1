// Pairs of sentences that contradict each other, as people's judgements have corrected them.
// $collection: the collection to look in
// $concept = "": only where one of the two mentions this
MATCH (:Collection {name: $collection})<-[:IN]-(a:Document)-[:HAS_SENTENCE]->(one:Sentence)
MATCH (one)-[link:CST {type: 'contradiction'}]->(two:Sentence)<-[:HAS_SENTENCE]-(b:Document)
WHERE $concept = '' OR any(side IN [one, two] WHERE EXISTS { (side)-[:MENTIONS]->(:Concept {name: toLower($concept)}) })
WITH *
ORDER BY link.confidence DESC, a.id, one.position, b.id, two.position
RETURN link.confidence AS confidence, a.id AS document, one.text AS text, b.id AS other, two.text AS other_text
