// A shortest way from one concept to another, of up to six steps, with a sentence that states each step.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
// $to: the other concept
MATCH (from:Concept {name: toLower($concept)}), (to:Concept {name: toLower($to)})
WHERE from <> to
WITH from, to, COLLECT { MATCH (:Collection {name: $collection})<-[:IN]-(document) RETURN document.key } AS keys
MATCH path = shortestPath((from)-[:ISA|RELATED_TO*..6]-(to))
WHERE all(relation IN relationships(path) WHERE relation.document IN keys)
UNWIND range(1, length(path)) AS step
WITH step, relationships(path)[step - 1] AS relation
MATCH (document:Document {key: relation.document})-[:HAS_SENTENCE]->(sentence:Sentence {position: relation.sentences[0]})
RETURN step, startNode(relation).name AS source, toLower(type(relation)) AS kind, endNode(relation).name AS target,
       document.id AS document, sentence.text AS text
ORDER BY step
