// Delete a reader with their interests and history.
MATCH (reader:Reader {name: $name})
FOREACH (part IN [(reader)-[:HAS]->(part) | part] | DETACH DELETE part)
DETACH DELETE reader
RETURN count(*) AS readers
