// Record whether each source says its claim, on a CHECKED edge and on the CST links that assert as much.
// A sentence is [document key, position, text], so that a verdict never lands on a document that was edited meanwhile.
UNWIND $verdicts AS row
CALL (row) {
  MATCH (document:Document {key: row.claim[0]})
  USING INDEX SEEK document:Document(key)
  MATCH (document)-[:HAS_SENTENCE]->(claim)
  WHERE claim.position = row.claim[1] AND claim.text = row.claim[2]
  RETURN claim
}
CALL (row) {
  MATCH (document:Document {key: row.source[0]})
  USING INDEX SEEK document:Document(key)
  MATCH (document)-[:HAS_SENTENCE]->(source)
  WHERE source.position = row.source[1] AND source.text = row.source[2]
  RETURN source
}
MERGE (source)-[check:CHECKED]->(claim)
SET check.held = row.held, check.by = row.by
WITH source, claim, row
MATCH (source)-[link:CST]-(claim)
WHERE link.type IN ['identity', 'equivalence'] OR link.type = 'subsumption' AND startNode(link) = source
SET link.held = row.held OR link.type <> 'subsumption' AND EXISTS { (claim)-[:CHECKED {held: true}]->(source) }
