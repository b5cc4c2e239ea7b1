// Write $differences, each with its properties and statements, and $links. Both name a document by its key.
// A statement is [key, position, properties], and a link is [key, position, key, position, properties].
CALL () {
  UNWIND $differences AS row
  CREATE (difference:Difference)
  SET difference = row.properties
  WITH difference, row
  UNWIND row.statements AS statement
  MATCH (document:Document {key: statement[0]})
  USING INDEX SEEK document:Document(key)
  MATCH (document)-[:HAS_SENTENCE]->(sentence)
  WHERE sentence.position = statement[1]
  CREATE (sentence)-[gives:GIVES]->(difference)
  SET gives = statement[2]
}
UNWIND $links AS row
MATCH (a:Document {key: row[0]})
USING INDEX SEEK a:Document(key)
MATCH (a)-[:HAS_SENTENCE]->(source)
WHERE source.position = row[1]
WITH row, source
MATCH (b:Document {key: row[2]})
USING INDEX SEEK b:Document(key)
MATCH (b)-[:HAS_SENTENCE]->(target)
WHERE target.position = row[3]
CREATE (source)-[link:CST]->(target)
SET link = row[4]
