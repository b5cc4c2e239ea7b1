// The links among the documents $keys, as columns in one row.
MATCH (a:Document)-[:HAS_SENTENCE]->(source)
WHERE a.key IN $keys
WITH a.id AS from, source, source.position AS from_position
MATCH (source)-[link:CST]->(target)
MATCH (b:Document)-[:HAS_SENTENCE]->(target)
USING JOIN ON target
WHERE b.key IN $keys
RETURN collect(link.type) AS types, collect(from) AS sources, collect(from_position) AS source_positions,
       collect(b.id) AS targets, collect(target.position) AS target_positions, collect(link.confidence) AS confidences
