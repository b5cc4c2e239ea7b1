// Every stated figure of one thing, oldest first.
// $collection: the collection to look in
// $what: what is counted: dead, injured, missing, or a noun in the singular
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_SENTENCE]->(sentence:Sentence)
UNWIND [(sentence)-[:STATES]->(stated) WHERE stated.what = toLower($what) | stated] AS figure
WITH * ORDER BY datetime(document.date).epochSeconds, document.id, sentence.position, figure.value
RETURN document.day AS day, figure.value AS value, figure.bound AS bound, document.id AS document, sentence.text AS text
