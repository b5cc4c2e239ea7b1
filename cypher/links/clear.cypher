// The documents $keys are no longer pending, and their differences are to be found anew.
UNWIND $keys AS key
MATCH (document:Document {key: key})-[pending:PENDING]->(collection)
DELETE pending
CREATE (document)-[:UNSETTLED {stamp: randomUUID()}]->(collection)
