// Delete the differences of the documents $keys, their links, and those of their marks that have one of $stamps.
UNWIND $keys AS key
MATCH (document:Document {key: key})
USING INDEX SEEK document:Document(key)
CALL (document) {
  MATCH (document)-[mark:UNSETTLED]->()
  WHERE mark.stamp IN $stamps
  DELETE mark
}
MATCH (document)-[:HAS_SENTENCE]->(sentence)
CALL (sentence) {
  MATCH (sentence)-[link:CST]-()
  WHERE link.type IN ['contradiction', 'follow_up']
  DELETE link
}
CALL (sentence) {
  MATCH (sentence)-[:GIVES]->(difference)
  DETACH DELETE difference
}
