// What changed and where sources differ: a row for each version, with the most important difference first.
// $collection: the collection to look in
MATCH (:Collection {name: $collection})<-[:IN]-(document)-[:HAS_SENTENCE]->(sentence)-[gives:GIVES]->(difference)
WITH * ORDER BY document.day, document.id, sentence.position
WITH difference, gives.version AS version, gives.value AS value, gives.status AS status,
     collect(DISTINCT document.id) AS documents, collect(sentence.text)[0] AS text
ORDER BY difference.sure DESC, difference.importance DESC, difference.id, version
RETURN difference.id AS id, difference.label AS label, difference.kind AS kind, difference.sure AS sure,
       value, status, documents, text
