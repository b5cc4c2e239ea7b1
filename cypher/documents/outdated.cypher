// Up to $limit documents whose graphs must be built again.
MATCH (:Store {name: 'graphstore'})<-[:OUTDATED]-(document:Document)
WITH document LIMIT $limit
RETURN collect(document.key) AS keys
