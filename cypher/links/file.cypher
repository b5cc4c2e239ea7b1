// File each of $documents at its places, unless it has changed or is filed, and return the keys of those filed.
UNWIND $documents AS row
MATCH (document:Document {key: row.key})-[:IN]->(collection)
WHERE collection.window = $window AND document.hash + toString(document.ingested_at) = row.version
  AND NOT (document)-[:FILED]->()
FOREACH (place IN row.places | CREATE (document)-[:FILED {place: place}]->(collection))
RETURN row.key AS key
