// The documents of those of the collections $names in which all pairs are compared, and those they were compared with.
UNWIND $names AS name
MATCH (collection:Collection {name: name})
WHERE collection.window IS NULL AND COUNT { (collection)<-[:IN]-() } <= $most
MATCH (collection)<-[:IN]-(document)
RETURN name, document.key AS key, document.hash + toString(document.ingested_at) AS version,
       COLLECT { MATCH (document)-[:COMPARED]-(other) RETURN other.key } AS compared,
       document.origin <> document.text_hash AS merged
