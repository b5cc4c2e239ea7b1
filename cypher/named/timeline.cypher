// What was said of a concept, oldest first. A sentence that was copied is given once.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
MATCH (:Concept {name: toLower($concept)})<-[:MENTIONS]-(sentence:Sentence)<-[:HAS_SENTENCE]-(document:Document)
WHERE (document)-[:IN]->(:Collection {name: $collection})
WITH sentence, document ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position
WITH sentence.hash AS hash, collect([document, sentence])[0] AS first
WITH first[0] AS document, first[1] AS sentence
ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position
RETURN document.day AS day, document.source AS source, document.id AS document, sentence.text AS text
