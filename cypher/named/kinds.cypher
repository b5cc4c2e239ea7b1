// The kinds of a thing, down to three steps of `isa`.
// $collection: the collection to look in
// $concept: a concept's name, as `graphstore core` or the query `concepts` gives it
MATCH (:Collection {name: $collection})<-[:IN]-(document:Document)-[:HAS_CONCEPT]->(thing:Concept {name: toLower($concept)})
WITH thing, document.key AS key, document.origin AS origin
MATCH (thing)<-[steps:ISA*1..3 {document: key}]-(kind:Concept)
RETURN kind.name AS kind, min(size(steps)) AS depth, count(DISTINCT origin) AS texts
ORDER BY texts DESC, depth, kind
