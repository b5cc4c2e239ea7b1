// Record $pairs as compared, and write their $links. Both name a document by its index in $keys.
// A pair is [a, b, is a copy, matches of claims].
// A link is [source, position, target, position, type, confidence, evidence].
CALL () {
  UNWIND range(0, size($keys) - 1) AS i
  MATCH (document:Document {key: $keys[i]})
  WITH i, document ORDER BY i
  RETURN collect(document) AS documents
}
CALL (documents) {
  UNWIND $pairs AS pair
  WITH documents[pair[0]] AS a, documents[pair[1]] AS b, nullIf(pair[2], false) AS copy, pair[3] AS matches
  CREATE (a)-[:COMPARED {copy: copy, matches: matches}]->(b)
}
WITH [document IN documents |
      COLLECT { MATCH (document)-[:HAS_SENTENCE]->(sentence) RETURN sentence ORDER BY sentence.position }] AS sentences
UNWIND $links AS link
WITH sentences[link[0]][link[1]] AS source, sentences[link[2]][link[3]] AS target, link
CREATE (source)-[:CST {type: link[4], confidence: link[5], evidence: link[6]}]->(target)
