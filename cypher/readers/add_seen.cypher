// Add to a reader's history, and make the reader if there is none.
MERGE (reader:Reader {name: $name})
FOREACH (row IN $seen | CREATE (reader)-[:HAS]->(seen:Seen) SET seen = row)
