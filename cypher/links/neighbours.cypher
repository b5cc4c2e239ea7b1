// For each of the filed documents $keys: its nearest $window on either side under each of its keys, and those that it
// was compared with. A place is a key, a space, a date and the document's key, so one index gives the order.
UNWIND $keys AS key
MATCH (document:Document {key: key})-[:IN]->(collection)
WHERE collection.window = $window
MATCH (document)-[filed:FILED]->()
WITH document, filed.place AS place, split(filed.place, ' ')[0] AS bucket
CALL (place, bucket) {
  MATCH (other)-[near:FILED]->()
  USING INDEX SEEK near:FILED(place)
  WHERE place <= near.place < bucket + '!'
  RETURN other ORDER BY near.place LIMIT $window + 1
  UNION ALL
  MATCH (other)-[near:FILED]->()
  USING INDEX SEEK near:FILED(place)
  WHERE bucket < near.place < place
  RETURN other ORDER BY near.place DESC LIMIT $window
}
WITH document, collect(DISTINCT other) AS others
RETURN document.key AS key, document.hash + toString(document.ingested_at) AS version,
       [other IN others WHERE other <> document | [other.key, other.hash + toString(other.ingested_at)]] AS wanted,
       COLLECT { MATCH (document)-[:COMPARED]-(other) RETURN other.key } AS compared,
       document.origin <> document.text_hash AS merged
