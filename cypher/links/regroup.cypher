// Give the collection $name a new $window, so that all its documents are looked at again. 0 compares all pairs.
MATCH (collection:Collection {name: $name})
SET collection.window = nullIf($window, 0)
WITH collection
CALL (collection) {
  MATCH (collection)<-[filed:FILED]-()
  WHERE $window = 0
  DELETE filed
}
MATCH (collection)<-[:IN]-(document)
WHERE NOT (document)-[:PENDING]->()
CREATE (document)-[:PENDING]->(collection)
