// Let all readers' histories follow documents from $collection to $target. $ids maps old ids to any new ones.
MATCH (:Reader)-[:HAS]->(seen:Seen {collection: $collection})
WHERE $target <> $collection OR $ids[seen.document] IS NOT NULL
SET seen.collection = $target, seen.document = coalesce($ids[seen.document], seen.document)
