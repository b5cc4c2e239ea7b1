// Replace a reader's interests, and make the reader if there is none.
MERGE (reader:Reader {name: $name})
FOREACH (old IN [(reader)-[:HAS]->(interest:Interest) | interest] | DETACH DELETE old)
FOREACH (row IN $interests | CREATE (reader)-[:HAS]->(interest:Interest) SET interest = row)
