// Make relationships from rows of [source id, target id, type, properties].
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[edge:$(row[2])]->(target)
SET edge = row[3]
