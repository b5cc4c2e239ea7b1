// Every node. Numeric ids are used because an array can map millions of them.
MATCH (node)
RETURN id(node) AS id, labels(node) AS labels, properties(node) AS properties
