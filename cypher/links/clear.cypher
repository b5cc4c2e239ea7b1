// The documents $keys are no longer pending.
UNWIND $keys AS key
MATCH (:Document {key: key})-[pending:PENDING]->()
DELETE pending
