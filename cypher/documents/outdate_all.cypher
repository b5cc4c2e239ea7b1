// The rules of analysis have changed to $version: mark the documents of older rules to be built again.
MATCH (store:Store {name: 'graphstore'})
SET store.analysis = $version
WITH store
MATCH (document:Document)-[:HAS_ANALYSIS]->()
WHERE document.analysis < $version
MERGE (document)-[:OUTDATED]->(store)
