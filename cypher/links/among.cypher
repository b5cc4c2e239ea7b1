// The links among the documents $keys, in one row. Every sentence is listed with its document and position, and the
// links name their ends by element id, which is far quicker than walking from each end back to its document.
CALL () {
  UNWIND $keys AS key
  MATCH (document:Document {key: key})
  UNWIND COLLECT { MATCH (document)-[:HAS_SENTENCE]->(sentence) RETURN sentence } AS sentence
  RETURN collect(sentence) AS sentences, collect(document.id) AS documents
}
CALL (sentences) {
  UNWIND range(0, size(sentences) - 1) AS i
  WITH i, sentences[i] AS source
  MATCH (source)-[link:CST]->(target)
  RETURN collect(i) AS sources, collect(elementId(target)) AS targets, collect(link.type) AS types,
         collect(link.confidence) AS confidences
}
RETURN documents, [sentence IN sentences | sentence.position] AS positions,
       [sentence IN sentences | elementId(sentence)] AS ids, sources, targets, types, confidences
