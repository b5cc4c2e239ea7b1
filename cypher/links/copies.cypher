// The documents that share an origin and a collection with one of the documents $keys, each with its copies.
UNWIND $keys AS key
MATCH (seed:Document {key: key})-[:IN]->(collection)
WITH DISTINCT seed.origin AS origin, collection
MATCH (document:Document {origin: origin})
USING INDEX SEEK document:Document(origin)
WHERE COLLECT { MATCH (document)-[:IN]->(own) RETURN own } = [collection]
RETURN document.key AS key, origin, document.text_hash AS text_hash,
       COLLECT { MATCH (document)-[:COMPARED {copy: true}]-(copy) RETURN copy.key } AS copies
