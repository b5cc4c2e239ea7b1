// The vote of the documents $keys: for each concept and relation with at least $least votes, the number of distinct
// texts that have it. Where there is only one text, its sentences vote. Units come as columns, by falling votes.
MATCH (document:Document) WHERE document.key IN $keys
WITH collect(document) AS documents, count(DISTINCT document.origin) AS origins
CALL (documents, origins) {
  UNWIND documents AS document
  WITH document, document.origin AS origin
  MATCH (document)-[has:HAS_CONCEPT]->(concept)
  WITH concept, count(DISTINCT origin) AS texts, max(CASE origins WHEN 1 THEN has.weight END) AS sentences
  WITH concept, coalesce(sentences, texts) AS votes WHERE votes >= $least
  WITH concept.name AS name, votes ORDER BY votes DESC, name
  RETURN collect(name) AS concepts, collect(votes) AS concept_votes
}
CALL (documents, origins) {
  UNWIND documents AS document
  WITH document.key AS key, document.origin AS origin
  CALL (key) {
    MATCH (a)-[r:ISA {document: key}]->(b) RETURN a, 'isa' AS kind, b, r
    UNION ALL
    MATCH (a)-[r:RELATED_TO {document: key}]->(b) RETURN a, 'related_to' AS kind, b, r
  }
  WITH a, kind, b, count(DISTINCT origin) AS texts, max(CASE origins WHEN 1 THEN size(r.sentences) END) AS sentences
  WITH a, kind, b, coalesce(sentences, texts) AS votes WHERE votes >= $least
  WITH a.name AS source, kind, b.name AS target, votes ORDER BY votes DESC, source, kind, target
  RETURN collect(source) AS sources, collect(kind) AS kinds, collect(target) AS targets, collect(votes) AS relation_votes
}
RETURN origins, concepts, concept_votes, sources, kinds, targets, relation_votes
