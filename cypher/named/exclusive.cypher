// What only one source says: the sentences with most concepts that no other source has.
// $collection: the collection to look in
// $source = "": only this source; a document with no source stands for itself, under its id
// $top = 20: how many to give
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_CONCEPT]->(concept:Concept)
WITH concept, collect(DISTINCT coalesce(document.source, document.id)) AS sources, collect(document) AS documents
WHERE size(sources) = 1 AND $source IN ['', sources[0]]
UNWIND documents AS document
MATCH (document)-[:HAS_SENTENCE]->(sentence:Sentence {kind: 'body'})-[:MENTIONS]->(concept)
WITH sources[0] AS source, document, sentence, concept.name AS name ORDER BY name
WITH source, document, sentence, collect(name) AS concepts
ORDER BY size(concepts) DESC, document.id, sentence.position
LIMIT $top
RETURN source, document.id AS document, concepts, sentence.text AS text
