// What a reader has not seen: sentences that they have read in no document, newest first.
// $collection: the collection to look in
// $reader: the reader's name
// $concept = "": only sentences that mention this
MATCH (reader:Reader {name: $reader})
WITH COLLECT { MATCH (reader)-[:HAS]->(seen:Seen) UNWIND seen.sentences AS hash RETURN DISTINCT hash } AS known,
     [name IN [] + $concept | CASE name WHEN $concept THEN toLower(name) ELSE name END] + $concept AS names
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_SENTENCE]->(sentence:Sentence {kind: 'body'})
WHERE NOT sentence.hash IN known
  AND ($concept = '' OR any(name IN [(sentence)-[:MENTIONS|NAMES]->(named) | named.name] WHERE name IN names))
WITH document, sentence ORDER BY document.day IS NULL, document.day DESC, document.id, sentence.position
RETURN document.day AS day, document.id AS document, sentence.text AS text
