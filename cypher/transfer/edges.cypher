// Every relationship, with the numeric ids of its ends.
MATCH (source)-[edge]->(target)
RETURN id(source) AS source, id(target) AS target, type(edge) AS type, properties(edge) AS properties
