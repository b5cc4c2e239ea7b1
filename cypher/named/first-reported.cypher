// Who first reported a fact: the documents that name two concepts in one sentence, or just one, oldest first.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
// $with = "": a second concept
// $top = 5: how many documents to give
MATCH (:Concept {name: toLower($concept)})<-[:MENTIONS]-(sentence:Sentence)<-[:HAS_SENTENCE]-(document:Document)
WHERE (document)-[:IN]->(:Collection {name: $collection}) AND document.date IS NOT NULL
  AND ($with = '' OR EXISTS { (sentence)-[:MENTIONS]->(:Concept {name: toLower($with)}) })
WITH document, sentence ORDER BY sentence.position
WITH document, collect(sentence.text)[0] AS text
ORDER BY datetime(document.date).epochSeconds, document.id
LIMIT $top
RETURN document.date AS date, document.source AS source, document.id AS document, text
