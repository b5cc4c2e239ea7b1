// Mark the documents $keys to be built again.
MATCH (store:Store {name: 'graphstore'})
UNWIND $keys AS key
MATCH (document:Document {key: key})
MERGE (document)-[:OUTDATED]->(store)
