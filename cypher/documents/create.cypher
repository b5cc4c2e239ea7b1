// Write a batch of documents with their sentences and graphs. $concepts has the batch's distinct names. A document
// names its concepts by index into that list, and its sentences and relations name them by index into the document's.
CALL () {
  UNWIND $concepts AS name
  MERGE (concept:Concept {name: name})
  RETURN collect(concept) AS shared
}
UNWIND $documents AS row
MERGE (collection:Collection {name: row.collection})
CREATE (document:Document)-[:IN]->(collection), (document)-[:PENDING]->(collection),
       (document)-[:HAS_ANALYSIS]->(:Analysis {data: row.analysis, short_forms: row.short_forms, findings: row.findings})
SET document = row.properties, document.day = date(left(row.properties.date, 10)), document.ingested_at = datetime()
REMOVE collection.resolution
WITH document, row, row.properties.key AS key, [i IN row.concepts | shared[i]] AS concepts
CALL (document, row, concepts) {
  UNWIND range(0, size(concepts) - 1) AS i
  WITH concepts[i] AS concept, row.weights[i] AS weight
  CREATE (document)-[:HAS_CONCEPT {weight: weight}]->(concept)
}
CALL (document, row, concepts) {
  UNWIND row.sentences AS s
  CREATE (document)-[:HAS_SENTENCE]->
         (sentence:Sentence {position: s[0], start: s[1], end: s[2], kind: s[3], text: s[4], hash: s[5]})
  WITH sentence, s
  UNWIND s[6] AS i
  WITH sentence, concepts[i] AS concept
  CREATE (sentence)-[:MENTIONS]->(concept)
}
CALL (key, row, concepts) {
  UNWIND row.isa AS r
  WITH concepts[r[0]] AS source, concepts[r[1]] AS target, r[2] AS sentences
  CREATE (source)-[:ISA {document: key, sentences: sentences}]->(target)
}
CALL (key, row, concepts) {
  UNWIND row.related_to AS r
  WITH concepts[r[0]] AS source, concepts[r[1]] AS target, r[2] AS sentences
  CREATE (source)-[:RELATED_TO {document: key, sentences: sentences}]->(target)
}
