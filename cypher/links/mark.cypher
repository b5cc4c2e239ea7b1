// Mark the documents $keys as pending.
UNWIND $keys AS key
MATCH (document:Document {key: key})-[:IN]->(collection)
WHERE NOT (document)-[:PENDING]->()
CREATE (document)-[:PENDING]->(collection)
