// The stored verdicts on $pairs, each [claim's document key, position, source's document key, position].
UNWIND $pairs AS pair
WITH pair[0] AS key, pair[1] AS position, collect(pair) AS asked
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
CALL (document, position) {
  MATCH (document)-[:HAS_SENTENCE]->(claim)
  WHERE claim.position = position
  RETURN COLLECT {
    MATCH (claim)<-[check:CHECKED]-(source)<-[:HAS_SENTENCE]-(other)
    RETURN [other.key, source.position, check.held, check.by]
  } AS checks
}
UNWIND checks AS check
WITH [key, position] + check[..2] AS pair, check, asked
WHERE pair IN asked
RETURN pair, check[2] AS held, check[3] AS by
