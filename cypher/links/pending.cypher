// The pending documents of the collection $name by date, and whether each is filed.
MATCH (:Collection {name: $name})<-[:PENDING]-(document)
RETURN document.key AS key, document.hash + toString(document.ingested_at) AS version,
       EXISTS { (document)-[:FILED]->() } AS filed
ORDER BY document.date, key
