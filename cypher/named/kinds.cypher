// The kinds of a thing: down to three steps of `isa`, and the longer names that end in its name.
// $collection: the collection to look in
// $concept: a concept, or a list of them
WITH [name IN [] + $concept | toLower(name)] AS names
MATCH (:Collection {name: $collection})<-[:IN]-(document)-[:HAS_CONCEPT]->(thing)
CALL (names, document, thing) {
  WITH document.key AS key WHERE thing.name IN names
  MATCH (thing)<-[steps:ISA*1..3 {document: key}]-(kind)
  RETURN kind, size(steps) AS depth
  UNION
  WITH thing WHERE any(name IN names WHERE name CONTAINS ' ' AND thing.name ENDS WITH ' ' + name)
  RETURN thing AS kind, 1 AS depth
}
WITH * WHERE NOT kind.name IN names
RETURN kind.name AS kind, min(depth) AS depth, count(DISTINCT document.origin) AS texts
ORDER BY texts DESC, depth, kind
