// Take out of a reader's history what matches each of $mark, $collection and $documents that is not null.
// A veto goes only by its mark.
MATCH (:Reader {name: $name})-[:HAS]->(seen:Seen)
WHERE ($mark IS NULL AND seen.vetoed IS NULL OR seen.mark = $mark)
  AND ($collection IS NULL OR seen.collection = $collection)
  AND ($documents IS NULL OR seen.document IN $documents)
WITH seen, [seen.collection, seen.document] AS document
DETACH DELETE seen
RETURN count(DISTINCT document) AS documents
