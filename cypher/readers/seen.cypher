// What a reader has seen of the documents with these ids, in any collection.
MATCH (:Reader {name: $name})-[:HAS]->(seen:Seen)
WHERE seen.document IN $documents
RETURN properties(seen) AS seen
